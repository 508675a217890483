"""What a search returns: its outcome, and the trace of how it got there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol, overload

from ...common.printing import printable
from ...common.wording import counted
from ...draw.trees.tree import Tree
from ...engine.moves import Move, MoveList
from ..drawing import Drawable
from ..states import Action
from .log import Event, Log


class Stop(StrEnum):
    """Why a search stopped. Only "exhausted" proves that there is no win."""

    WON = "won"
    EXHAUSTED = "exhausted"
    LIMIT = "limit"
    GAVE_UP = "gave up"
    FAILED = "failed"


def _find_moves_by_text(result: Result | ChanceTree) -> None:
    """Let `"deal" in result.moves` be true of a line in Spider, as it is of a hint's moves."""
    if result.moves and all(isinstance(move, Move) for move in result.moves):
        object.__setattr__(result, "moves", MoveList(result.moves))


class Story(Protocol):
    """Turns the record of a search into a tree with steps, once somebody wants to see it."""

    def tree(self) -> Tree: ...


class Trace(Drawable, Sequence[Event]):
    """All that a search did, as a sequence of events `(step, mark, node)`.

    The mark is "frontier" (the node was generated), "expanded", "repeated", "pruned", "dead"
    (it has no moves) or "winning". A step is one expansion and all that follows from it.
    """

    def __init__(self, log: Log, story: Story) -> None:
        self._log, self._story = log, story

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        return self._log.events[index]

    def __len__(self) -> int:
        return len(self._log.events)

    def __repr__(self) -> str:
        return f"<Trace of {self._log.title}: {counted(len(self), 'event')}>"

    def _repr_tree_(self) -> Tree:
        return self._story.tree()


@dataclass(frozen=True, eq=False, repr=False)
class Result(Drawable):
    """The outcome of a search. In a notebook it draws the tree that was searched."""

    moves: list[Action] | None
    """The winning line, or None."""
    stopped: Stop
    """Why the search stopped: "won", "exhausted", "limit", "gave up" or "failed"."""
    expanded: int
    """How often the moves of a node were listed. The winning node is not expanded."""
    generated: int
    """How many children were made, repeated ones too. The start is not counted."""
    trace: Trace
    """Every step."""
    cost: float | None = None
    """Of the winning line, or None."""
    complaint: str | None = None
    """What `traced` found wrong with the function, or None."""
    error: BaseException | None = None
    """The exception behind the complaint, if there is one. Raise it to see its traceback."""

    def __post_init__(self) -> None:
        _find_moves_by_text(self)

    def __repr__(self) -> str:
        return printable(f"<{self.trace._log.title}: {self.trace._log.summary}>")

    def _repr_tree_(self) -> Tree:
        return self.trace._repr_tree_()


@dataclass(frozen=True, eq=False, repr=False)
class ChanceTree(Drawable):
    """The outcome of a search of a game. In a notebook it draws the game tree."""

    value: Any
    """The worth of the game to the player at the root. In Spider a win is 1 and a loss is 0."""
    moves: list[Action] | None
    """The line of best play, up to a chance node. In Spider, the best plan if there is one."""
    plans: list[tuple[list[Action], Any]]
    """Each move or plan that was searched from the start, with its value."""
    expanded: int
    """How often the moves or the possible cards of a position were listed, within plans too."""
    evaluated: int
    """How many leaves had their worth read."""
    _heading: str
    _story: Story
    complaint: str | None = None
    """What `traced` found wrong with the function, or None."""
    error: BaseException | None = None
    """The exception behind the complaint, if there is one. Raise it to see its traceback."""

    def __post_init__(self) -> None:
        _find_moves_by_text(self)

    def __repr__(self) -> str:
        return printable(f"<{self._heading}>")

    def _repr_tree_(self) -> Tree:
        return self._story.tree()
