"""Problems that are small enough to be quoted in feedback, and solved on paper."""

from collections.abc import Callable, Hashable, Iterator
from random import Random
from typing import Final

from ...common.printing import printable
from ..classics.base import no_such_move
from ..classics.graph import Graph

START, GOAL = "S", "G"
TOWNS: Final = "ABCDEFHIJK"
# Ties, free roads, fractions that add up exactly, and costs for those who take 999 for infinity.
COSTS: Final = range(1, 10), range(1, 10), range(4), (0.25, 0.5, 1, 1.5, 4), (1, 600, 1500)


class RoadMap(Graph):
    """One-way roads with costs, from town S to town G.

    A move is a road, such as "S→A", so that a search which takes states for moves is found out.
    """

    def __init__(self, roads: dict[str, float], goal: str = GOAL) -> None:
        edges: dict[str, dict[str, float]] = {START: {}, goal: {}}
        for road, cost in roads.items():
            edges.setdefault(road[0], {})[road[-1]] = cost
        super().__init__(edges, START, goal)
        self.roads = roads

    def actions(self, state: Hashable) -> list[Hashable]:
        return [road for road in self.roads if road[0] == state]

    def result(self, state: Hashable, action: Hashable) -> str:
        if not isinstance(action, str) or action not in self.roads or action[0] != state:
            raise no_such_move(state, action)
        return action[-1]

    def action_cost(self, state: Hashable, action: Hashable, next_state: Hashable) -> float:
        if (end := self.result(state, action)) != next_state:
            raise ValueError(f"{action} leads to {end!r}, and not to {next_state!r:.40}")
        return self.edges[state][end]

    def __repr__(self) -> str:
        roads = ", ".join(f"{road} {cost}" for road, cost in self.roads.items())
        return printable(f"the roads [{roads}] from {START} to {self.goal}")


def road_maps(lots: Callable[[int], list[Random]]) -> Iterator[RoadMap]:
    """One for each well-known trap, and then random ones that grow. Many have no win."""
    yield RoadMap({"S→A": 1, "A→G": 1})
    yield RoadMap({"S→A": 1, "A→S": 1}, goal=START)
    yield RoadMap({"S→A": 1, "A→B": 1, "B→S": 1})  # a circle, and no win
    yield RoadMap({"S→G": 5, "S→A": 1, "A→G": 1})  # the first win to be generated is dear
    yield RoadMap({"S→B": 4, "S→A": 1, "A→B": 1, "B→G": 1})  # a better way to a waiting town
    yield RoadMap({"S→A": 0, "A→S": 0, "A→B": 0, "B→G": 2})  # a circle that costs nothing
    yield RoadMap({"S→A": 1, "S→B": 1, "A→C": 1, "B→C": 1, "C→D": 1, "D→G": 1})  # ties
    yield RoadMap({"S→B": 4, "S→A": 1, "S→C": 2.5, "A→B": 1.75, "B→G": 5})  # B is not yet cheapest
    # A town is put on a stack twice, whichever end of the moves goes on last.
    yield RoadMap({"S→A": 1, "S→B": 1, "A→B": 1, "B→A": 1, "A→C": 1, "B→D": 1})
    yield RoadMap({"S→A": 0, "A→S": 0})  # back at the start for nothing, and no win
    # To take out the entry of I, which has a better way, leaves a list that is no heap.
    fan = dict(zip("ABCDEFHI", (29, 5, 8, 13, 7, 9, 25, 18), strict=True))
    yield RoadMap({f"S→{town}": cost for town, cost in fan.items()} | {"B→I": 5})
    for size in 2, 3, 4, 5, 6, 8, 10:
        for random in lots(40):
            yield _random_map(random, START + TOWNS[:size] + GOAL)
    yield from map(_fan, lots(70))


def _fan(random: Random) -> RoadMap:
    """Every town waits from the start and many get better ways, which tries a heap hard."""
    costs: dict[str, float] = {f"{START}→{town}": random.randint(1, 30) for town in TOWNS}
    for town in TOWNS:
        for end in random.sample(TOWNS.replace(town, ""), 3):
            costs[f"{town}→{end}"] = random.randint(1, 9)
    return RoadMap(costs | {f"{TOWNS[-1]}→{GOAL}": 30})


def _random_map(random: Random, towns: str) -> RoadMap:
    ends = towns if random.random() < 0.7 else towns.removesuffix(GOAL)
    costs = random.choice(COSTS)
    toll = random.choice((0, 3 * max(costs)))  # puts the win off, so that better ways turn up
    return RoadMap(
        {
            f"{town}→{end}": random.choice(costs) + toll * (end == GOAL)
            for town in towns
            for end in random.sample(ends, random.choice((1, 2, 3, 3, min(5, len(ends)))))
            if end != town
        }
    )
