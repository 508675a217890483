"""The points that a puzzle can make, each under the name of the puzzle that first made it."""

from collections.abc import Callable
from math import inf
from typing import Final

from ...common.errors import SpiderError
from ...engine.columns import run_length
from ...engine.moves import Move
from ...engine.position import Position
from ..problems.informed import astar, greedy
from ..spider.heuristics import missing_links
from ..spider.problem import Problem
from ..steps.results import Result, Stop


class UndecidedError(SpiderError):
    """A search reached its limit, so it has proved nothing."""


def length(result: Result) -> float:
    if result.stopped == Stop.LIMIT:
        raise UndecidedError("games of this shape are too big to prove a point on: try fewer cards")
    return inf if result.moves is None else len(result.moves)


def distance(position: Position) -> float:
    return length(astar(Problem(position)))


def winning_moves(start: Position) -> list[Move]:
    return [move for move in start.legal_moves() if distance(start.after(move)) < inf]


def is_a_trap(start: Position) -> bool:
    return len(start.legal_moves()) >= 3 and len(winning_moves(start)) == 1


def must_deal_now(start: Position) -> bool:
    moves = start.legal_moves()
    if len(moves) < 2 or not any(move.is_deal for move in moves):
        return False
    return all((distance(start.after(m)) < inf) == m.is_deal for m in moves)


def must_deal_later(start: Position) -> bool:
    early = [start, *(start.after(move) for move in start.legal_moves() if not move.is_deal)]
    return distance(start) < inf and all(
        all(position.columns) and distance(position.after("deal")) == inf for position in early
    )


class KeepRuns(Problem):
    def actions(self, state: Position) -> list[Move]:
        moves = state.legal_moves()
        return [m for m in moves if m.is_deal or m.count == run_length(state.columns[m.source])]


def must_break_a_run(start: Position) -> bool:
    return distance(start) < inf and length(astar(KeepRuns(start))) == inf


def misleads_greedy(start: Position) -> bool:
    return distance(start) + 3 <= length(greedy(Problem(start))) < inf


def links_with_the_stock(position: Position) -> int:
    """Tempting, and not admissible."""
    in_stock = sum(card.rank < position.ranks for deal in position.stock for card in deal)
    return missing_links(position) - len(position.stock) + in_stock


def punishes_overestimates(start: Position) -> bool:
    return distance(start) < length(astar(Problem(start), links_with_the_stock)) < inf


POINTS: Final[dict[str, Callable[[Position], bool]]] = {
    "trap": is_a_trap,
    "false-friend": misleads_greedy,
    "break-a-run": must_break_a_run,
    "deal-now": must_deal_now,
    "deal-later": must_deal_later,
    "lucky-deal": punishes_overestimates,
}
ABOUT_DEALING: Final = "deal-now", "deal-later", "lucky-deal"
