"""All that there is to know about one game: what a save holds."""

from __future__ import annotations

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..common.wording import counted
from .deals import DealNumber
from .history import HistoryNode, HistoryTree


def _new_id() -> str:
    return uuid.uuid4().hex


def score_of(moves: int, sets: int) -> int:
    return 500 - moves + 100 * sets


@dataclass
class Record:
    history: HistoryTree
    deal: DealNumber | None = None  # None for a game that began from a given position
    seconds: float = 0.0  # time played up to the last change or `Session.save_clock`
    undos: int = 0
    hints: int = 0
    solves: int = 0  # how often the solver, which sees the hidden cards, was asked
    id: str = field(default_factory=_new_id)

    @property
    def suits(self) -> int:
        start = self.history.root.position
        return len({*start.sets, *start.done})

    @property
    def score(self) -> int:
        return self.score_at(self.history.current)

    def score_at(self, node: HistoryNode) -> int:
        """500, less 1 for each move on the way to a node, plus 100 for each set finished on it."""
        return score_of(node.depth, len(node.position.done) - len(self.history.root.position.done))

    @property
    def summary(self) -> str:
        deal = f", {self.deal.program} deal {self.deal.text}" if self.deal else ""
        now = self.history.current
        state = f"{counted(now.depth, 'move')}, score {self.score}, {now.position.status}"
        return f"{counted(self.suits, 'suit')}{deal}, {state}"

    @property
    def help_used(self) -> tuple[int, int, int]:
        return self.undos, self.hints, self.solves

    def keep_help(self, used: Iterable[int]) -> None:
        """Count no less help than another copy of this game has used."""
        self.undos, self.hints, self.solves = map(max, self.help_used, used)

    def forked(self) -> Record:
        """This record under a new id, so that a copy of a game is never saved over the original."""
        return replace(self, id=_new_id())
