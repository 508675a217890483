"""The drills, shipped and the player's own, and the order in which to practise them.

The order follows from the attempts alone, so a restart changes nothing.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Final, NamedTuple

from .advice.drills.drill import Drill
from .advice.drills.shipped import shipped_drills
from .advice.planning.goals import Goal
from .common.errors import one_of, switch
from .common.wording import counted, listed
from .engine.deck import STANDARD_DECKS
from .storage.drills import Attempt, own_drills

FIRST_WAIT: Final = 3  # other drills, before a failed one comes back


class DrillList(list[Drill]):
    """A list of drills that prints as one line."""

    __slots__ = ()

    def __repr__(self) -> str:
        goals = Counter(drill.goal for drill in self)
        parts = [f"{goals[goal]} for a {goal}" for goal in Goal if goals[goal]]
        return f"<{counted(len(self), 'drill')}{': ' + listed(parts) if parts else ''}>"


def drills(suits: int | None = None, mine: bool = False, goal: str | None = None) -> list[Drill]:
    """The drills that come with the package, easiest first.

    Args:
        suits: Only those with 1, 2 or 4 suits.
        mine: In their place, the drills from the mistakes in your own reviewed games.
        goal: Only those whose goal is "card", "column" or "set".
    """
    suits = one_of("suits", suits, [*STANDARD_DECKS, None])
    goal = one_of("goal", goal, [*map(str, Goal), None])
    is_mine = switch("mine", mine)
    every = sorted(own_drills(), key=lambda own: len(own.moves)) if is_mine else shipped_drills()
    return DrillList(d for d in every if suits in (None, d.suits) and goal in (None, d.goal))


class Progress(NamedTuple):
    """Of `total` drills, how many were ever solved, and how many will come back after a failure."""

    solved: int
    total: int
    to_repeat: int


def progress(among: Sequence[Drill], attempts: Sequence[Attempt]) -> Progress:
    """How far the player is with some drills. The attempts come oldest first."""
    names = {drill.id for drill in among}
    solved = {attempt.drill for attempt in attempts if attempt.solved}
    failed = {name for name, standing in _standings(attempts).items() if standing.failures}
    return Progress(len(names & solved), len(names), len(names & failed))


def next_drill(among: Sequence[Drill], attempts: Sequence[Attempt]) -> Drill | None:
    """A failed drill that is due; else the first new one; else the one that has waited longest.

    Among new drills, the player's own take turns with the shipped ones.
    """
    tried = _standings(attempts)
    old = sorted((d for d in among if d.id in tried), key=lambda drill: -tried[drill.id].since)
    due = [drill for drill in old if tried[drill.id].is_due]
    last_was_own = bool(old and old[-1].source)
    new = [drill for drill in among if drill.id not in tried]
    new.sort(key=lambda drill: bool(drill.source) == last_was_own)
    return next(iter(due + new + old), None)


class _Standing(NamedTuple):
    since: int  # how many drills were tried after this one
    failures: int  # in a row

    @property
    def is_due(self) -> bool:
        """Each failure doubles the wait, so that a few hard drills can't shut out the rest."""
        return self.failures > 0 and self.since >= FIRST_WAIT * 2 ** (self.failures - 1)


def _standings(attempts: Sequence[Attempt]) -> dict[str, _Standing]:
    """For each drill that was tried. To solve one straight after failing it is still a failure."""
    in_a_row = groupby(attempts, lambda attempt: attempt.drill)
    visits = [(name, all(each.solved for each in same)) for name, same in in_a_row]
    found: dict[str, _Standing] = {}
    for number, (name, solved) in enumerate(visits, 1):
        failures = found[name].failures if name in found else 0
        found[name] = _Standing(len(visits) - number, 0 if solved else failures + 1)
    return found
