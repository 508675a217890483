"""Monte Carlo tree search: grow the tree where random play has gone best."""

from typing import Any

from ..problems.bookkeeping import LIMIT, stops_at_limit
from ..problems.problem import Heuristic
from ..steps.results import ChanceTree, Result
from .phases import Settings, rollout_tree


@stops_at_limit
def mcts(
    problem: Any,
    h: Heuristic | None = None,
    *,
    exploration: float = 0.5,
    rollout: int | None = None,
    iterations: int | None = None,
    seed: int = 0,
    graph: bool = True,
    limit: int = LIMIT,
) -> Result | ChanceTree:
    """Monte Carlo tree search (UCT): of a problem until a rollout wins, or of a game for a move."""
    tree = rollout_tree(problem, h, Settings(exploration, rollout, iterations, seed, graph, limit))
    while tree.goes_on():
        node = tree.root
        while children := tree.open_children(node):  # select
            node = tree.draw(children) or max(children, key=tree.upper_bound)
        children = tree.expand(node)  # expand
        leaf = tree.pick(children) if children else node
        rollout_end = tree.roll_out(leaf)  # simulate
        tree.back_up(leaf, rollout_end)  # back up
    return tree.result()
