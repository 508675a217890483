"""Monte Carlo tree search: grow the tree where random play has gone best."""

from typing import Any

from ...engine.position import Position
from ..games.game import is_game
from ..nodes import Side
from ..problems.bookkeeping import LIMIT, stops_at_limit
from ..problems.problem import Heuristic
from ..steps.results import GameSearchResult, Result
from .phases import GamePhases, MonteCarloOptions, ProblemPhases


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
) -> Result | GameSearchResult:
    """Monte Carlo tree search (UCT): of a problem until a rollout wins, or of a game for a move.

    It selects the child with the highest UCB1, `mean + exploration * sqrt(ln N / n)`, where the
    child has had `n` visits and its parent `N`. An unvisited child's is infinite, and of equals
    it takes the first.

    In a game, each node counts the utility of the player who moved to it. The result's `moves`
    follow the most visits, its `value` is the first move's mean reward, which is not a chance of
    winning, and `evaluated` counts the rollouts. In Spider a rollout earns the share of the links
    made, or 0 without a move. In nested lists MIN earns the negative of a leaf, or 1 minus the
    leaf if all lie from 0 to 1. Chance draws by its odds, and the node that it leads to counts for
    the player who moved last.

    On a problem, a rollout that wins ends the search. Any other earns the share of the start's `h`
    that it worked off. Branches with nothing left to try are not selected again.

    Args:
        problem: A problem as for `bfs`, or a game as for `expectiminimax`.
        h: For a problem, the heuristic as in `astar`, if there is one.
        exploration: The weight of UCB1's bonus. In a game other than Spider, it is multiplied by
            the range of the rewards that the parent has seen. With chance, up to 100 more random
            games first show that range, and count for nothing else.
        rollout: The most moves in a rollout: by default 20 on a problem, and in Spider, where the
            cards are guessed. In another game it is 1,000, and the rollout must end the game.
        iterations: The most iterations: by default 1,000 in a game, and no bound on a problem.
        seed: The same seed gives the same search.
        graph: On a problem, whether to drop a child whose state was generated before.
        limit: The most expansions. Reaching it ends the search, and the result says so.
    """
    options = MonteCarloOptions(exploration, rollout, iterations, seed, graph, limit)
    is_a_game = is_game(problem) or isinstance(problem, Position)
    tree = GamePhases(problem, h, options) if is_a_game else ProblemPhases(problem, h, options)
    while tree.goes_on():
        # Select: follow the highest upper bounds down to a node with no child left to try.
        node = tree.root
        while children := node.open_children():
            is_chance = node.side is Side.CHANCE
            node = tree.random_child(node) if is_chance else max(children, key=tree.upper_bound)
        # Expand it, and simulate random play from one of its new children.
        tree.expand(node)
        leaf = tree.random_child(node) if node.children else node
        rewards = tree.simulate(node, leaf)
        # Back up: each node on the path has a reward of its own, for the player who moved to it.
        for visited, reward in zip(leaf.path(), rewards, strict=True):
            tree.count_visit(visited, reward)
    return tree.result()
