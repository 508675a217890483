"""A drill: a position, a goal, and one line that reaches it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, Final

from ...common.display import ShownAsPicture
from ...common.errors import SpiderError, whole_number
from ...common.printing import printable
from ...common.wording import counted
from ...draw.parts import as_part, heading, paragraph, sheet, stacked
from ...draw.svg import Svg
from ...engine.cards import HIDDEN, KING
from ...engine.chance import is_turning
from ...engine.deck import STANDARD_DECKS, in_suit_order
from ...engine.moves import MOST_COLUMNS, Move, MoveList, parse_move
from ...engine.position import Position
from ...formats.text import Moves
from ..planning.goals import Goal, is_reached, up_to_goal
from .wording import fault_in, nudge_for, task_of

# Each level, with the fewest moves that an answer has there.
LEVELS: Final = {"gentle": 1, "easy": 4, "medium": 6, "hard": 9, "very hard": 13}


@dataclass(frozen=True, repr=False)
class Drill(ShownAsPicture):
    """A position with a goal that the cards in sight are sure to reach, without a deal.

    Get one from `drills()`. It draws itself with its task, and without its answer.

    Attributes:
        position: Full-size and masked. `Game(position=drill.position)` is a game to try it in.
        goal: "card" is to turn one, "column" to end with more empty ones, "set" to finish one.
        from_move: In a drill from your own game, the number of the move that was to come.
    """

    position: Position
    goal: Goal
    _moves: tuple[Move, ...]
    from_move: int | None = None

    def __post_init__(self) -> None:
        if not can_start_a_drill(self.position):
            raise SpiderError("a drill needs a full-size masked position with no ?? in sight")
        if up_to_goal(self.goal, self.position, self._moves) != self.moves:
            raise SpiderError("a drill's moves must end where they first reach its goal")

    @property
    def moves(self) -> list[Move]:
        """One answer. It is short, and none of its moves can be left out."""
        return MoveList(self._moves)

    @cached_property
    def id(self) -> str:
        """A name that follows from the cards in sight and the goal, and so never changes."""
        table = b"\0".join(map(bytes, self.position.columns))
        deck = "".join(self.position.sets).encode()
        return f"{self.goal}-{sha256(table + deck).hexdigest()[:10]}"

    @property
    def suits(self) -> int:
        """How many different suits the deck has."""
        return len({*self.position.sets, *self.position.done})

    @property
    def level(self) -> int:
        """From 1 to 5, by the length of the answer: up to 3, 5, 8 or 12 moves, or more."""
        return bisect_right(list(LEVELS.values()), len(self._moves))

    @property
    def label(self) -> str:
        """Its suits and its level in words, as in "2 suits, hard"."""
        return f"{counted(self.suits, 'suit')}, {list(LEVELS)[self.level - 1]}"

    @property
    def source(self) -> str:
        """For a drill of your own, a text such as "From your game, move 42"; otherwise empty."""
        return f"From your game, move {self.from_move}" if self.from_move else ""

    @property
    def task(self) -> str:
        """The goal in a sentence."""
        return task_of(self.goal, self.position)

    @property
    def nudge(self) -> str:
        """A sentence on where the answer leads and how long it is, which names no move."""
        return nudge_for(self.goal, self.position, self._moves)

    def is_reached(self, position: Position) -> bool:
        """Whether the goal is reached in a position that moves from the drill have led to."""
        return is_reached(self.goal, self.position, position)

    def check(self, line: Moves) -> bool:
        """Whether a line ends at the goal. If not, it prints what is wrong.

        The line may be whatever `Game.play` takes. A card that turns on the way stays unknown, so
        it neither moves nor takes a card.
        """
        if fault := fault_in(self.goal, self.position, line):
            print(printable(fault))
        return fault is None

    def svg(self, *, width: int | None = None) -> Svg:
        """Draw the position below its task."""
        cards = as_part(self.position.svg())
        words = heading(self.task, cards.width), paragraph(self._caption, cards.width, 1)
        return sheet(stacked(*words, cards, gap=4), width, self.task)

    @property
    def _caption(self) -> str:
        return f"{self.source}: {self.label}" if self.source else self.label

    def __str__(self) -> str:
        return f"{self.task} ({self._caption})\n{self.position}"

    def __repr__(self) -> str:
        return f"<Drill: {self.task} ({self._caption})>"


def can_start_a_drill(position: Position) -> bool:
    """Whether a position is full-size and masked, with every face-up card known."""
    return (
        (len(position.columns), position.ranks) == (MOST_COLUMNS, KING)
        and in_suit_order(position.sets + position.done) in STANDARD_DECKS.values()
        and position == position.masked()
        and not is_turning(position)
    )


def drill_to_data(drill: Drill) -> dict[str, Any]:
    """Plain data for JSON. Each column is the numbers of its cards, in hexadecimal."""
    position = drill.position
    return {
        "goal": str(drill.goal),
        "moves": " ".join(map(str, drill.moves)),
        "columns": [bytes(column).hex() for column in position.columns],
        "deals": len(position.stock),
        "sets": "".join(position.sets),
        "done": "".join(position.done),
        "deal_on_empty": position.deal_on_empty,
        "from_move": drill.from_move,
    }


def drill_from_data(data: Mapping[str, Any]) -> Drill:
    """Read what `drill_to_data` wrote, and replay its answer. Damage raises a `SpiderError`."""
    try:
        position = Position.from_cards(
            [list(bytes.fromhex(column)) for column in data["columns"]],
            [[HIDDEN] * MOST_COLUMNS] * whole_number("deals", data["deals"], 0, MOST_COLUMNS),
            sets=data["sets"],
            done=data["done"],
            deal_on_empty=data["deal_on_empty"],
        )
        parts = map(parse_move, data["moves"].split())
        moves = tuple(Move(source, target, count or 0) for source, target, count in parts)
        number = data["from_move"]
        from_move = None if number is None else whole_number("from_move", number, 1)
        return Drill(position, Goal(data["goal"]), moves, from_move)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise SpiderError(f"a stored drill is damaged: {error}") from None
