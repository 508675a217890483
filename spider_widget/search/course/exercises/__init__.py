"""For each exercise of the course, a function that praises an answer or raises what is wrong."""

from collections.abc import Callable
from typing import Final

from ..trial import Trial
from . import agents, chance, games, heuristics, monte_carlo, positions, searches

EXERCISES: Final[dict[str, Callable[[Trial], str]]] = {
    "escape the trap": positions.escape_the_trap,
    "perft": positions.perft,
    "count lines": positions.count_lines,
    "symmetry": positions.symmetry,
    "verifier": positions.verifier,
    "odds of a rank": positions.odds_of_a_rank,
    "near certainty": positions.near_certainty,
    "breadth first": searches.breadth_first,
    "depth first": searches.depth_first,
    "uniform cost": searches.uniform_cost,
    "a star": searches.a_star,
    "counterexample": heuristics.counterexample,
    "consistency": heuristics.consistency,
    "sharper heuristic": heuristics.sharper_heuristic,
    "narrow beam": heuristics.narrow_beam,
    "minimax": games.minimax,
    "alpha-beta game": games.alpha_beta_game,
    "depth limit": games.depth_limit,
    "alpha-beta": games.alpha_beta,
    "expectimax": chance.expectimax,
    "expectiminimax": chance.expectiminimax,
    "ucb1": monte_carlo.ucb1,
    "mcts": monte_carlo.mcts,
    "own player": agents.own_player,
    "td update": agents.td_update,
}
