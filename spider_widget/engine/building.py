"""Positions from the cards, or the card numbers, that a script gives."""

from contextlib import suppress
from itertools import chain
from typing import Any

from ..common.errors import SpiderError, one_of
from .cards import KING, SUITS, Card
from .position import Position, make_position


def position_from_cards(
    columns: object,
    stock: object,
    ranks: int | None,
    deal_on_empty: bool,
    sets: object,
    done: object,
) -> Position:
    table, deals = _rows("columns", columns), _rows("stock", stock)
    cards = list(chain(*table, *deals))
    is_known = all(card.is_known for card in cards)
    if sets is None and not is_known:
        raise SpiderError("with unknown cards, give the suit of each set, as in sets='SSHH'")
    if ranks is None:
        ranks = max(2, *(card.rank for card in cards)) if cards and is_known else KING
    return make_position(
        table,
        deals,
        ranks=ranks,
        deal_on_empty=deal_on_empty,
        sets=None if sets is None else _suits("sets", sets),
        done=_suits("done", done),
    )


def _rows(name: str, rows: object) -> list[list[Card]]:
    shape = f"{name} must be a list of lists of cards"
    return [list(map(Card.from_number, _items(row, shape))) for row in _items(rows, shape)]


def _suits(name: str, given: object) -> list[str]:
    suits = given if isinstance(given, str) else _items(given, f"{name} must be suits, as 'SSHH'")
    return [one_of(f"each of {name}", suit, tuple(SUITS)) for suit in suits]


def _items(given: Any, rule: str) -> list[Any]:
    if not isinstance(given, str):
        with suppress(TypeError):
            return list(given)
    raise SpiderError(f"{rule}, but here is {given!r:.40}")
