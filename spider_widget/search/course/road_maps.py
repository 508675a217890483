"""Problems that are small enough to be quoted in feedback, and solved on paper."""

from collections.abc import Iterator
from random import Random
from typing import Final

from ...common.printing import printable

START, GOAL = "S", "G"
TOWNS: Final = "ABCDEF"


class RoadMap:
    """One-way roads with costs, from town S to town G. A move is a road, such as "S→A"."""

    initial = START

    def __init__(self, costs: dict[str, int], goal: str = GOAL) -> None:
        self.costs, self.goal = costs, goal

    def actions(self, state: str) -> list[str]:
        return [road for road in self.costs if road[0] == state]

    def result(self, state: str, action: str) -> str:
        if action not in self.actions(state):
            raise ValueError(f"{action!r:.40} is not among the actions of {state!r:.40}")
        return action[-1]

    def is_goal(self, state: str) -> bool:
        return state == self.goal

    goal_test = is_goal

    def action_cost(self, state: str, action: str, next_state: str) -> int:
        return self.costs[action]

    def path_cost(self, c: float, state: str, action: str, next_state: str) -> float:
        return c + self.costs[action]

    def __repr__(self) -> str:
        roads = ", ".join(f"{road} {cost}" for road, cost in self.costs.items())
        return printable(f"the roads [{roads}] from {START} to {self.goal}")


def road_maps(random: Random) -> Iterator[RoadMap]:
    """One for each well-known trap, and then random ones that grow."""
    yield RoadMap({"S→A": 1, "A→G": 1})
    yield RoadMap({"S→A": 1, "A→S": 1}, goal=START)
    yield RoadMap({"S→A": 1, "A→B": 1, "B→S": 1})  # a circle, and no win
    yield RoadMap({"S→G": 5, "S→A": 1, "A→G": 1})  # the first win to be generated is dear
    yield RoadMap({"S→B": 4, "S→A": 1, "A→B": 1, "B→G": 1})  # a better way to a waiting town
    yield RoadMap({"S→A": 0, "A→S": 0, "A→B": 0, "B→G": 2})  # a circle that costs nothing
    yield RoadMap({"S→A": 1, "S→B": 1, "A→C": 1, "B→C": 1, "C→D": 1, "D→G": 1})  # ties
    for size in range(2, len(TOWNS) + 1):
        towns = START + TOWNS[:size] + GOAL
        roads = [f"{a}→{b}" for a in towns[:-1] for b in towns if a != b]
        for _ in range(12):
            chosen = sorted(random.sample(roads, 2 * size + 1), key=roads.index)
            yield RoadMap({road: random.randint(1, 9) for road in chosen})
