"""The cards that a plan may turn, and the chance of winning after each."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ...common.slices import Sliced
from ...engine.cards import Card
from ...engine.chance import Turn, turns_at
from ...engine.lines import turned_columns
from ...engine.position import Position
from .chances import odds_of
from .odds import Odds


class CardOutcome(NamedTuple):
    """One card that a plan may turn.

    Attributes:
        card: The card, face up.
        probability: Its share of the cards that are not in sight, as a `Fraction`.
        chance: The chance of winning that `analyse` gives once it has come, which may be None.
    """

    card: Card
    probability: Fraction
    chance: float | None


class TurnedCard:
    """An exposed ?? of a masked position. It keeps the odds that have been worked out so far."""

    def __init__(self, position: Position, column: int) -> None:
        self.position, self.column = position, column
        self.odds: dict[Card, Odds] = {}

    @cached_property
    def turns(self) -> dict[Card, Turn]:
        """For each card that it can be, by rank and then by suit."""
        top = len(self.position.columns[self.column]) - 1
        turns = turns_at(self.position, self.column, top)
        return {turn.card: turn for turn in sorted(turns, key=lambda t: (t.card.rank, t.card))}

    def share_done(self) -> float:
        return len(self.odds) / len(self.turns)

    def outcomes(self) -> Sliced[list[CardOutcome]]:
        for card, _, end in self.turns.values():
            if card not in self.odds:
                self.odds[card] = yield from odds_of(end)
                yield
        return [
            CardOutcome(card, probability, self.odds[card].chance)
            for card, probability, _ in self.turns.values()
        ]


def card_turned(seen: Position, end: Position) -> TurnedCard | None:
    """The card that moves have turned, or the leftmost of several. A deal has too many to list."""
    columns = turned_columns(seen, end) if len(end.stock) == len(seen.stock) else []
    return TurnedCard(end, columns[0]) if columns else None


def mean_chance(outcomes: Iterable[CardOutcome]) -> float | None:
    """The chance if one of these cards comes. It is known only if each of theirs is."""
    weighted, total = Fraction(0), Fraction(0)
    for _, probability, chance in outcomes:
        if chance is None:
            return None
        weighted, total = weighted + probability * Fraction(chance), total + probability
    return float(weighted / total)
