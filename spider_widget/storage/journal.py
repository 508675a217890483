"""What the two stores have in common: what is to be written of a game, and over which copy."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Final, Protocol

from ..engine.history import HistoryTree
from ..engine.record import Record
from .drill_log import DrillLog
from .results import GameResult, counts_in_statistics
from .reviews import GameReview

if TYPE_CHECKING:
    import sqlite3

GONE: Final = "that game is no longer among the saved ones"


class Store(Protocol):
    def tables(self) -> sqlite3.Connection:
        """For the list of games and the statistics. The caller closes it."""

    def load(self, key: int) -> Record: ...

    def forget(self, key: int) -> None: ...

    def journal(self, record: Record) -> Journal: ...

    def add_review(self, review: GameReview) -> None: ...

    def drill_log(self) -> DrillLog: ...

    def add_to_drill_log(self, new: DrillLog) -> None: ...


class Journal(ABC):
    """Keeps one record's stored copy up to date.

    A stored game has one writer. A journal takes the place of another copy only if that has no
    move or comment of its own, so two kernels that play on from one save both keep their lines.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        # A deal that nobody touched is not worth storing.
        self.is_behind = len(record.history) > 1 or bool(record.history.root.comment)
        self.result: GameResult | None = None
        # A game that was won before it came to the table is no win of this table's.
        self._counts = counts_in_statistics(record) and not record.history.win

    @property
    @abstractmethod
    def key(self) -> int | None:
        """The stored copy's, once there is one."""

    @abstractmethod
    def write(self) -> None:
        """Store all that is new. If this fails or is interrupted, it can be done again."""

    def note_change(self) -> None:
        history = self.record.history
        if len(history) > 1 or self.key or not history.root.position.is_known:
            self.is_behind = True
        if self._counts and len(history) > 1 and not (self.result and self.result.won):
            self.result = GameResult.of(self.record)


def grew_from(history: HistoryTree, earlier: HistoryTree) -> bool:
    """Whether a history has every move and comment of an earlier one."""
    comments_had = {(history.number(node), text) for node, text in history.comment_log}
    return (
        len(earlier) <= len(history)
        and earlier.root.position == history.root.position
        and comments_had.issuperset(earlier.comments().items())
        and all(
            (old.move, old.by_solver) == (new.move, new.by_solver)
            and earlier.number(old.parent) == history.number(new.parent)
            for old, new in zip(earlier, history, strict=False)
            if old.parent and new.parent
        )
    )
