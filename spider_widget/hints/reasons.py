"""Says in a sentence what a plan gains, from the positions before and after it."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from ..engine.cards import Card
from ..engine.columns import run_length
from ..engine.moves import Move, column_letter
from ..engine.position import Position
from ..engine.wording import counted, listed, named
from ..solver.lines import positions_along
from .sight import turned_columns

_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def reason_for(start: Position, moves: list[Move]) -> str:
    deals = moves[-1].is_deal
    positions = positions_along(start, moves[:-1] if deals else moves)
    end = positions[-1]
    if end.is_won:
        return f"Nothing is hidden any more, and this wins in {counted(len(moves), 'move')}."
    found = [gain for gain in _gains(start, end) if gain]
    gains = listed(found) if found else ""
    if deals:
        sentence = _dealing(start, gains, is_prepared=len(moves) > 1)
    else:
        sentence = gains + _price(positions[-2], moves[-1], is_whole_plan=len(moves) == 1)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _gains(start: Position, end: Position) -> list[str]:
    finished = [_SUIT_NAMES[suit] for suit in end.done[len(start.done) :]]
    turned = turned_columns(start, end)
    columns = enumerate(zip(start.columns, end.columns, strict=True))
    emptied = [i for i, (old, new) in columns if old and not new]
    has_more_room = end.columns.count(()) > start.columns.count(())
    return [
        f"finishes a set of {listed(finished)}" if finished else "",
        f"turns a card in {_columns(turned)}" if turned else "",
        f"empties {_columns(emptied)}" if has_more_room else "",
        "" if finished else _joins(start, end),
    ]


def _joins(start: Position, end: Position) -> str:
    before, after = _links(start), _links(end)
    gained = after.total() - before.total()
    in_suit = " in suit" if len({*start.sets}) > 1 else ""
    if gained == 1 and (after - before).total() == 1:
        ((upper, lower),) = after - before
        return f"joins {lower} to {upper}{in_suit}"
    return f"makes {counted(gained, 'join')}{in_suit}" if gained > 0 else ""


def _links(position: Position) -> Counter[tuple[Card, Card]]:
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return Counter((upper, lower) for upper, lower in pairs if upper == lower + 1)


def _dealing(start: Position, gains: str, is_prepared: bool) -> str:
    if not is_prepared:
        return "nothing better than to deal"
    if not start.deal_on_empty and not all(start.columns):
        return f"{gains}{', then ' if gains else ''}fills every column so as to deal"
    return f"{gains or 'rearranges the runs'}, then deals"


def _price(before: Position, move: Move, is_whole_plan: bool) -> str:
    """What the move that ends a plan gives up, if anything."""
    head, target = before.columns[move.source][-move.count], before.columns[move.target]
    if not target:
        return f", moving {head} to an empty column"
    if target[-1].suit == head.suit:
        return ""
    build = f"{head} on {target[-1]}"
    other_heads = {
        before.columns[other.source][-other.count].rank
        for other in before.legal_moves()
        if other.count == run_length(before.columns[other.source]) > 0
        and before.columns[other.target]
    }
    if is_whole_plan and len(other_heads) > 1 and head.rank == max(other_heads):
        return f", building on the higher card first ({build})"
    return f", with a mixed build ({build}) to reach the buried card"


def _columns(indices: list[int]) -> str:
    return named("column", [column_letter(index) for index in indices])
