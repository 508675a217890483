"""What a better plan has that the played one lacks, in a player's words.

Each sentence is a fact about the two tables that the plans end in. It is no proof that this
fact is what cost the chance.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ...common.wording import counted
from ...engine.lines import turned_columns
from ...engine.moves import Move
from ...engine.position import Position
from ..planning.facts import (
    cards_in_columns,
    empty_columns,
    end_table,
    finished_suits,
    links,
    sets_named,
)

__all__ = ["Difference", "Kind", "differences", "end_table"]


class Kind(StrEnum):
    """What kind of thing a better plan has that the played one lacks. It is a string."""

    MISSED_SET = "missed set"
    EARLY_DEAL = "early deal"
    MISSED_CARD = "missed card"
    EMPTY_COLUMN = "empty column"
    MISSED_JOIN = "missed join"
    UNCLEAR = "no plain difference"


class Difference(NamedTuple):
    kind: Kind
    sentence: str


def differences(
    start: Position, played: Sequence[Move], better: Sequence[Move]
) -> list[Difference]:
    """The weightiest fact first. The last always says that no plain fact tells the plans apart."""
    mine, best = end_table(start, played), end_table(start, better)
    found = []
    if len(best.done) > len(mine.done):
        sets = sets_named(finished_suits(start, best) - finished_suits(start, mine))
        found.append(Difference(Kind.MISSED_SET, f"The better plan finishes {sets}."))
    if (turned := turned_columns(start, best)) and not turned_columns(start, mine):
        cards = cards_in_columns(turned)
        if any(move.is_deal for move in played):
            found.append(Difference(Kind.EARLY_DEAL, f"You dealt while {cards} could be turned."))
        else:
            found.append(Difference(Kind.MISSED_CARD, f"The better plan turns {cards}."))
    if (more := len(empty_columns(best)) - len(empty_columns(mine))) > 0:
        sentence = f"The better plan ends with {counted(more, 'more empty column')}."
        found.append(Difference(Kind.EMPTY_COLUMN, sentence))
    if (more := links(best, in_suit=True).total() - links(mine, in_suit=True).total()) > 0:
        sentence = f"The better plan ends with {counted(more, 'more join')} in suit."
        found.append(Difference(Kind.MISSED_JOIN, sentence))
    return [*found, Difference(Kind.UNCLEAR, "No plain fact tells the two plans apart.")]
