"""What a search returns: its outcome, and the trace of how it got there."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any, overload

from ...common.printing import printable
from ...common.wording import counted
from ...draw.trees.tree import Tree
from ...engine.moves import Move, MoveList
from ..drawing import Drawable
from ..states import Action
from .base import Row, Steps
from .log import Event


class Stop(StrEnum):
    """Why a search stopped.

    Attributes:
        WON: It found a goal.
        EXHAUSTED: It tried everything. Only this proves that there is no win.
        LIMIT: One more expansion would have passed the limit.
        GAVE_UP: It ran out of nodes, but had pruned some.
        FAILED: A traced function went wrong.
        RETURNED: A traced function returned something other than a line, such as a state.
    """

    WON = "won"
    EXHAUSTED = "exhausted"
    LIMIT = "limit"
    GAVE_UP = "gave up"
    FAILED = "failed"
    RETURNED = "returned"


class Trace(Drawable, Sequence[Event]):
    """All that a search did, as a sequence of events `(step, mark, node)`.

    The mark is "frontier" (the node was generated), "expanded", "repeated", "pruned", "dead"
    (it has no moves) or "winning". A step is one expansion and all that follows from it.

    For a function of your own, a step is one of its lines. A node is "unvisited" when it is
    generated, and "frontier" only while it is seen to wait in a queue, stack, heap or set.
    """

    def __init__(self, steps: Steps) -> None:
        self._steps = steps

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        return self._steps.log.events[index]

    def __len__(self) -> int:
        return len(self._steps.log.events)

    def __repr__(self) -> str:
        return f"<Trace of {self._steps.log.title}: {counted(len(self), 'event')}>"

    def _repr_tree_(self) -> Tree:
        return self._steps.tree()


@dataclass(frozen=True, eq=False, repr=False)
class _Result(Drawable):
    _steps: Steps
    moves: list[Action] | None
    _: KW_ONLY
    complaint: str | None = None
    error: BaseException | None = None
    answer: Any = None

    def __post_init__(self) -> None:
        """Let `"deal" in result.moves` be true of a line in Spider, as it is of a hint's moves."""
        if self.moves and all(isinstance(move, Move) for move in self.moves):
            object.__setattr__(self, "moves", MoveList(self.moves))

    @property
    def rows(self) -> list[Row]:
        """A dict of plain data for each step, to mark an answer with or for `pandas.DataFrame`.

        Each has the "step", its "sentence", the "node" that it is about, the "path" of moves to
        that node, and the counts so far. docs/searches.md lists what each search adds.
        """
        return self._steps.rows()

    def __repr__(self) -> str:
        return printable(f"<{self._steps.log.title}: {self._steps.log.summary}>")

    def _repr_tree_(self) -> Tree:
        return self._steps.tree()


@dataclass(frozen=True, eq=False, repr=False)
class Result(_Result):
    """The outcome of a search of a problem. In a notebook it draws the tree that was searched.

    The same call always gives the same counts. The moves of a rollout count in neither.

    Attributes:
        moves: The winning line, or None.
        cost: The cost of that line, or None.
        stopped: Why it stopped: "won", "exhausted", "limit" or "gave up", for example. See `Stop`.
        expanded: How often the moves of a node were listed. A dead end counts; the winning node
            and nodes beyond a bound don't. The rounds of a deepening search add up.
        generated: How many children were made, repeated ones too. The start is not counted.
        trace: Every event. It keeps each node that was generated, also in a depth-first search.
        complaint: What `traced` found wrong with the function, or None.
        error: The exception behind the complaint, if there is one. Raise it for its traceback.
        answer: What the function given to `traced` returned, as it is.
    """

    cost: float | None
    stopped: Stop
    expanded: int
    generated: int
    trace: Trace


@dataclass(frozen=True, eq=False, repr=False)
class GameSearchResult(_Result):
    """The outcome of a search of a game. In a notebook it draws the game tree.

    Minimax and alpha-beta draw the same tree, with what was cut marked in place, if it has at
    most 3,000 nodes. A search of more than 50,000 nodes keeps only its top levels.

    Attributes:
        value: The worth of the game to the player at the root. In Spider a win is 1 and a loss 0.
        moves: The line of best play, up to a chance node. In Spider it is the shortest of the best
            plans, or None if the value is 0. After 60,000 moves a search stops listing every plan;
            its value is still exact, but its plan may not be the shortest.
        plans: Each move or plan that was searched from the start, with its value. After a cut,
            that of a move which is not the best may be only a bound.
        expanded: How often the moves or the possible cards of a state were listed, in plans too.
        evaluated: How many leaves had their worth read.
        complaint: What `traced` found wrong with the function, or None.
        error: The exception behind the complaint, if there is one. Raise it for its traceback.
        answer: What the function given to `traced` returned, as it is.
    """

    value: Any
    plans: list[tuple[list[Action], Any]]
    expanded: int
    evaluated: int


def steps_of(result: Result | GameSearchResult) -> Steps:
    """What other modules need of a result, and users do not."""
    return result._steps
