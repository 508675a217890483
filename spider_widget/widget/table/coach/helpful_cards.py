"""Which cards would help, of those that the hint on the table may turn."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from ....advice.hint import Hint, turned_by
from ....advice.odds.odds import Basis
from ....advice.odds.outcomes import CardOutcome, TurnedCard, mean_chance
from ....common.wording import counted, listed, percent
from ....engine.rules import a_rank
from ...link.inbox import Json
from .jobs import Adviser, Job, Runner, in_full_slices
from .plans import Plans

_GAIN: Final = 1.25  # in the odds of winning: from 50% to 56%, or from 90% to 92%
_NEEDS_NO_HELP: Final = 0.95
_MOST_NAMED: Final = 5
_WORKING: Final = "Working out which cards would help…"


class HelpfulCards(Adviser):
    """It costs a hint for each card, so it starts once the hint is showing, and comes last."""

    def __init__(self, plans: Plans, runner: Runner) -> None:
        self._plans, self._runner = plans, runner
        self._plan: Hint | None = None
        self._words: str | None = None
        self._chore = runner.add_chore(self._weigh, self._is_wanted)

    def follow_game(self) -> None:
        """What it knows holds for as long as the plan is followed, which `follow_plans` sees."""

    def follow_plans(self) -> None:
        """Start again if another plan is showing. The rest of a plan has no chance of its own."""
        plan, shown = self._plan, self._plans.shown
        is_rest = plan and shown and shown.chance is None and shown.plan.end == plan.plan.end
        if plan is not shown and not is_rest:
            self._plan, self._words = shown, None
            self._runner.restart(self._chore)

    def view(self) -> Json:
        return {"helpfulCards": _WORKING if self._runner.is_due(self._chore) else self._words}

    def _is_wanted(self) -> bool:
        return self._words is None and _can_be_helped(self._plan)

    def _weigh(self) -> Job:
        if (plan := self._plan) and (turned := turned_by(plan)):
            outcomes = yield from in_full_slices(turned.outcomes())
            self._words = helpful_cards(plan.chance, turned, outcomes)


def _can_be_helped(plan: Hint | None) -> bool:
    return bool(plan and turned_by(plan) and plan.chance and plan.chance <= _NEEDS_NO_HELP)


def helpful_cards(chance: float | None, turned: TurnedCard, outcomes: Sequence[CardOutcome]) -> str:
    """A sentence on the cards that raise the odds above both the plan's and those of the mean card.

    An estimate says "should", and only a proof says "would".
    """
    if chance is None or (mean := mean_chance(outcomes)) is None:
        return "Which cards would help is not known."
    is_exact = all(odds.basis is Basis.EXACT for odds in turned.odds.values())
    verb = "would" if is_exact else "should"
    usual = max(chance, mean)
    least = _GAIN * usual / (_GAIN * usual + 1 - usual)
    helpful = [each for each in outcomes if (each.chance or 0) > least]
    if not helpful:
        return "No card stands out as a help."
    names: dict[str, float] = {}
    for rank, group in groupby(helpful, key=lambda each: each.card.rank):
        cards = list(group)
        if len(cards) == sum(each.card.rank == rank for each in outcomes) > 1:
            names[a_rank(rank)] = mean_chance(cards) or 0
        else:
            names |= {repr(each.card): each.chance or 0 for each in cards}
    best = sorted(names, key=names.__getitem__, reverse=True)[:_MOST_NAMED]
    others = ", among others" * (len(best) < len(names))
    unseen = turned.position.unseen
    copies = sum(unseen[each.card] for each in helpful)
    share = f"{copies} of {counted(unseen.total(), 'unseen card')}"
    share += f", {percent(copies / unseen.total())}"
    return f"{listed(best, 'or', None)} {verb} help{others}: {share}."
