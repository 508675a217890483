"""Monte Carlo tree search: grow the tree where random play has gone best."""

from collections import defaultdict
from functools import partial
from math import inf, log, sqrt
from random import Random

from ..engine.errors import SpiderError, whole_number
from ..pictures.tree import Mark
from .bookkeeping import LIMIT, Search, child_node, stops_at_limit
from .problem import Heuristic, Node, Problem, is_number
from .results import Result


@stops_at_limit
def mcts(
    problem: Problem,
    h: Heuristic | None = None,
    *,
    exploration: float = 0.5,
    rollout: int = 20,
    seed: int = 0,
    graph: bool = True,
    limit: int = LIMIT,
) -> Result:
    """Monte Carlo tree search (UCT), until a rollout of at most `rollout` random moves wins."""
    search = Search("Monte Carlo tree search", problem, graph, limit)
    tree = Rollouts(search, h, exploration, rollout, seed)
    while tree.is_alive:
        node = tree.root
        while node in tree.children:  # select
            node = max(tree.children[node], key=tree.upper_bound)
        end = tree.roll_out(node)  # simulate
        if problem.goal_test(end.state):
            return tree.won(node, end)
        tree.grow(node, [c for c in search.expand(node) if search.is_new(c)])  # expand
        tree.back_up(node, tree.reward(end))  # back up
    return search.ran_out()


class Rollouts:
    """The tree that Monte Carlo search has grown, and how the rollouts through each node went."""

    def __init__(
        self, search: Search, h: Heuristic | None, exploration: float, length: int, seed: int
    ) -> None:
        if not is_number(exploration) or not 0 <= exploration < inf:
            raise SpiderError(f"exploration must be a number, 0 or more, not {exploration!r}")
        self.search = search
        self.h = search.heuristic(h, with_cost=False)
        self.exploration = exploration
        self.length = whole_number("rollout", length, 0)
        self.random = Random(whole_number("seed", seed, 0))
        self.root = search.start()
        self.children: dict[Node, list[Node]] = {}
        self.visits: dict[Node | None, int] = defaultdict(int)
        self.total: dict[Node, float] = defaultdict(float)
        search.log.labels = partial(_labels, self.visits, self.total)

    @property
    def is_alive(self) -> bool:
        return self.children.get(self.root) != []

    def upper_bound(self, node: Node) -> float:
        """UCB1: the mean reward, and a bonus for having been tried less than its siblings."""
        visits = self.visits[node]
        if not visits:
            return inf
        bonus = sqrt(log(self.visits[node.parent]) / visits)
        return self.total[node] / visits + self.exploration * bonus

    def roll_out(self, node: Node) -> Node:
        """Where random moves lead."""
        problem = self.search.problem
        for _ in range(self.length):
            if problem.goal_test(node.state) or not (moves := list(problem.actions(node.state))):
                break
            node = child_node(problem, node, self.random.choice(moves))
        return node

    def reward(self, end: Node) -> float:
        """From 0 to 1: the share of the start's h that the rollout has worked off."""
        before, after = self.h(self.root), max(self.h(end), 0)
        return 1 - after / before if after < before else 0

    def back_up(self, node: Node, reward: float) -> None:
        for ancestor in node.path():
            self.visits[ancestor] += 1
            self.total[ancestor] += reward

    def grow(self, node: Node, children: list[Node]) -> None:
        """Add the children. A branch with nothing left to try is cut, so as not to be chosen."""
        self.children[node] = children
        while node.parent and not self.children[node]:
            self.children[node.parent].remove(node)
            node = node.parent

    def won(self, node: Node, end: Node) -> Result:
        """The result, with the winning rollout added to the trace."""
        self.back_up(node, 1)
        for played in end.path()[node.depth + 1 :]:
            self.search.mark(played, Mark.FRONTIER)
        return self.search.won(end)


def _labels(
    visits: dict[Node | None, int], total: dict[Node, float], node: Node
) -> dict[str, object]:
    count = visits.get(node)
    return {"n": count, "mean": round(total[node] / count, 2)} if count else {}
