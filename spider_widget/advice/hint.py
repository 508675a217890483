"""Hints: the best plans of a position, each with a reason and a chance."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..common.errors import whole_number
from ..common.printing import printable
from ..common.slices import Sliced, finish, with_progress
from ..engine.lines import positions_along
from ..engine.moves import Move, MoveList
from ..engine.plans import Plan
from ..engine.position import Position, check_position
from .odds.chances import weighed_plans
from .odds.odds import NOT_KNOWN, Basis, Odds
from .odds.outcomes import CardOutcome, TurnedCard, card_turned
from .planning.reasons import reasons_for
from .planning.steps import PlanStep, steps_of


@dataclass(frozen=True, repr=False)
class Hint:
    """A plan, with a reason and a chance. `game.play(hint)` plays it.

    Attributes:
        plan: The moves up to the next card turned, or through the next deal, with their `end`.
        reason: What the moves gain, and what they give up.
        chance: The chance of winning after the plan, or None where that is not known.
        interval: The 95% confidence interval of a chance that comes from samples; otherwise None.
        basis: What the chance rests on: "exact", "estimated", "played out" or "unknown".
        steps: The plan in a few steps, each with its `words` and its `moves`.
    """

    plan: Plan
    reason: str
    chance: float | None = field(default=None, compare=False)
    interval: tuple[float, float] | None = field(default=None, compare=False)
    basis: Basis = field(default=Basis.UNKNOWN, compare=False)
    steps: list[PlanStep] = field(default_factory=list, compare=False)
    _turned: TurnedCard | None = field(default=None, compare=False)

    @property
    def moves(self) -> list[Move]:
        """The moves of the plan."""
        return MoveList(self.plan)

    @property
    def move(self) -> Move:
        """The first move of the plan."""
        return self.plan[0]

    @property
    def outcomes(self) -> list[CardOutcome]:
        """`(card, probability, chance)` for each card that the plan may turn, from ace to king.

        It is empty if the plan turns no card, or deals. Of several cards, it is about the leftmost.
        The first use takes as long as a hint for each card.

        >>> from spider_widget import Position
        >>> hint(Position.from_text("ranks: 3\\na: (3S) AS\\nb: 2S")).outcomes
        [CardOutcome(card=3♠, probability=Fraction(1, 1), chance=1.0)]
        """
        if (turned := self._turned) is None:
            return []
        return with_progress(turned.outcomes(), "Weighing the cards", turned.share_done)

    def __str__(self) -> str:
        return printable(f"{self.plan}: {self.reason}")

    def __repr__(self) -> str:
        return f"<Hint {self}>"


def turned_by(plan: Hint) -> TurnedCard | None:
    """The card of a plan's `outcomes`, for whoever works them out in slices."""
    return plan._turned


def hint(position: Position) -> Hint | None:
    """The best plan that can be seen, or None if no way forward is found.

    Positions that look the same get the same hint, and following hints never goes in circles.

    >>> from spider_widget import Position
    >>> hint(Position.from_text("ranks: 3\\na: (3S) AS\\nb: 2S"))
    <Hint ab1: Turns a card in column a and joins A♠ to 2♠.>
    """
    return next(iter(hints(position, 1)), None)


def hints(position: Position, n: int = 3) -> list[Hint]:
    """Up to `n` different plans, best first, each with its chance of winning."""
    return finish(hinting(position, n))


def hinting(position: Position, n: int) -> Sliced[list[Hint]]:
    """`hints` in short slices."""
    found = yield from weighed_plans(check_position(position).masked(), whole_number("n", n, 1))
    return as_hints(position, found)


def as_hints(position: Position, plans: Sequence[tuple[Sequence[Move], Odds]]) -> list[Hint]:
    """Plans that are shown together, so that their reasons must tell them apart."""
    seen = position.masked()
    reasons = reasons_for(seen, [moves for moves, _ in plans])
    ends = [positions_along(seen, moves)[-1] for moves, _ in plans]
    return [
        Hint(
            Plan(moves, end),
            reason,
            steps=steps_of(seen, moves),
            _turned=card_turned(seen, end),
            **odds._asdict(),
        )
        for (moves, odds), reason, end in zip(plans, reasons, ends, strict=True)
    ]


def as_hint(position: Position, moves: Sequence[Move], odds: Odds = NOT_KNOWN) -> Hint:
    return as_hints(position, [(moves, odds)])[0]
