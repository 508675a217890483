"""Positions as text: the exact format, and a grid for the eye."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING

from ...common.printing import printable
from ...common.wording import counted
from ...engine.cards import KING, SUIT_SYMBOLS, card_text
from ...engine.deck import STANDARD_DECKS, in_suit_order
from ...engine.moves import COLUMN_LETTERS

if TYPE_CHECKING:
    from ...engine.position import Position


def position_text(position: Position, one_line: bool) -> str:
    lines = _header_lines(position)
    # They tell the end of a standard game from a game with a smaller deck.
    if position.done and (one_line or position.ranks == KING or not position.is_known):
        lines.append(f"done: {' '.join(position.done)}")
    for letter, column in zip(COLUMN_LETTERS, position.columns, strict=False):
        cards = (card_text(card) if card.face_up else f"({card_text(card)})" for card in column)
        lines.append(" ".join([f"{letter}:", *cards]))
    lines += [" ".join(["stock:", *map(card_text, row)]) for row in position.stock]
    return f"[{' / '.join(lines)}]" if one_line else "\n".join(lines) + "\n"


def _header_lines(position: Position) -> list[str]:
    lines = []
    if position.ranks != KING:
        lines.append(f"ranks: {position.ranks}")
    if position.deal_on_empty:
        lines.append("deal_on_empty: yes")
    if not position.is_known:
        deck = in_suit_order(position.sets + position.done)
        suits = len(set(deck))
        is_standard = STANDARD_DECKS.get(suits) == deck
        lines.append(f"suits: {suits}" if is_standard else f"deck: {' '.join(deck)}")
    return lines


def position_grid(position: Position) -> str:
    """The table as a player sees it, with `##` for a face-down card."""
    columns = [
        [letter, *(repr(card) if card.face_up else "##" for card in column)]
        for letter, column in zip(COLUMN_LETTERS, position.columns, strict=False)
    ]
    rows = zip_longest(*columns, fillvalue="")
    lines = [" ".join(f"{cell:>3}" for cell in row).rstrip() for row in rows]
    footer = f"{counted(len(position.stock), 'deal')} left"
    if position.done:
        footer += ", finished: " + " ".join(SUIT_SYMBOLS[suit] for suit in position.done)
    return "\n".join([*lines, printable(footer)])
