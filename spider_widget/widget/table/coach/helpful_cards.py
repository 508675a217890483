"""Which cards would help, of those that the hint on the table may turn."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from ....advice.hint import Hint, turned_by
from ....advice.odds.odds import Basis
from ....advice.odds.outcomes import CardOutcome, TurnedCard, mean_chance
from ....common.wording import counted, listed, percent
from ....engine.cards import rank_name
from ...link.inbox import Json
from .jobs import Adviser, Job, Runner, in_full_slices
from .plans import Plans

_GAIN: Final = 1.25  # in the odds of winning: from 50% to 56%, or from 90% to 92%
_NEEDS_NO_HELP: Final = 0.95
_MOST_NAMED: Final = 5


class HelpfulCards(Adviser):
    """It costs a hint for each card, so it starts once the hint is showing, and comes last."""

    def __init__(self, plans: Plans, runner: Runner) -> None:
        self._plans, self._runner = plans, runner
        self._plan: Hint | None = None
        self._words: str | None = None
        self._chore = runner.add_chore(self._weigh, lambda: _can_be_helped(self._plans.shown))

    def follow_game(self) -> None:
        self._plan = self._words = None

    def follow_plans(self) -> None:
        """Start again if another plan is showing."""
        if self._plan is not self._plans.shown:
            self._plan, self._words = self._plans.shown, None
            self._runner.restart(self._chore)

    def view(self) -> Json:
        return {"helpfulCards": self._words}

    def _weigh(self) -> Job:
        if (plan := self._plan) and (turned := turned_by(plan)):
            outcomes = yield from in_full_slices(turned.outcomes())
            self._words = helpful_cards(plan.chance, turned, outcomes)


def _can_be_helped(plan: Hint | None) -> bool:
    return bool(plan and turned_by(plan) and plan.chance and plan.chance <= _NEEDS_NO_HELP)


def helpful_cards(
    chance: float | None, turned: TurnedCard, outcomes: Sequence[CardOutcome]
) -> str | None:
    """A sentence, if any card raises the odds above both the plan's and those of the mean card.

    An estimate says "should", and only a proof says "would".
    """
    if chance is None or (mean := mean_chance(outcomes)) is None:
        return None
    is_exact = all(odds.basis is Basis.EXACT for odds in turned.odds.values())
    verb = "would" if is_exact else "should"
    usual = max(chance, mean)
    least = _GAIN * usual / (_GAIN * usual + 1 - usual)
    helpful = [each for each in outcomes if (each.chance or 0) > least]
    if not helpful:
        return None
    names: dict[str, float] = {}
    for rank, group in groupby(helpful, key=lambda each: each.card.rank):
        cards = list(group)
        if len(cards) == sum(each.card.rank == rank for each in outcomes) > 1:
            names[f"any {rank_name(rank)}"] = mean_chance(cards) or 0
        else:
            names |= {repr(each.card): each.chance or 0 for each in cards}
    best_first = listed(sorted(names, key=names.__getitem__, reverse=True), "or", _MOST_NAMED)
    unseen = turned.position.unseen
    copies = sum(unseen[each.card] for each in helpful)
    share = f"{copies} of {counted(unseen.total(), 'unseen card')}"
    return f"{best_first} {verb} help: {share}, {percent(copies / unseen.total())}."
