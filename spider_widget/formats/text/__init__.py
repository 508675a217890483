"""Reading positions and move lists as people type them and as their programs save them."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any, Final, Protocol, TypeVar

from ...common.errors import SpiderError
from ...engine.errors import NotationError
from ...engine.moves import Move
from ...engine.position import Position
from .assembly import assemble
from .decoding import decoded, plain_lines
from .draft import Place
from .lines import read_lines
from .one_line import is_one_line, parts_of
from .words import SEPARATORS

MOST_POSITION_TEXT: Final = 100_000
MOST_MOVES: Final = 1_000_000
MOST_MOVE_TEXT: Final = 8_000_000

_Move = TypeVar("_Move")
_COMMENT: Final = re.compile(r"(?:#|//).*|^```(?:te?xt)?$", re.MULTILINE)
_MOVE_NUMBER: Final = re.compile(r"(?<!\w)(?<![0-9]-)[0-9]++[.):]|<Move (?=\w+>)")
_ARROW: Final = r" ?(?:->|[->→\u2013]| to ) ?"
_BETWEEN_LETTERS: Final = re.compile(rf"(?<=\b[a-zA-Z]){_ARROW}(?=[a-zA-Z][0-9]*+\b)")
_BETWEEN_NUMBERS: Final = re.compile(rf"(?:(?<=\b[0-9])|(?<=\b10)){_ARROW}(?=[0-9])")
_MOVE_WORD: Final = re.compile(rf"[^{SEPARATORS}\[\]<>]+")


class HasMoves(Protocol):
    """A hint, a solution or the result of a search."""

    @property
    def moves(self) -> list[Move] | None: ...


Moves = str | bytes | Move | HasMoves | Iterable[Move | str]


def read_position(text: str | bytes, deal_on_empty: bool | None = None) -> Position:
    lines = plain_lines(decoded(text, "a position", MOST_POSITION_TEXT))
    numbered = ((line, Place(number)) for number, line in enumerate(lines, start=1))
    try:  # first, because a title or a comment may look like a position on one line
        return assemble(read_lines(numbered), deal_on_empty)
    except NotationError:
        if not is_one_line(lines):
            raise
    return assemble(read_lines(parts_of(lines)), deal_on_empty)


def moves_in(given: Moves) -> Iterable[Move | str]:
    """The moves of an argument, in whichever form they come. The rules have yet to check each."""
    moves: Any = getattr(given, "moves", given)
    if isinstance(moves, str | bytes | bytearray):
        return split_moves(moves)
    if isinstance(moves, Move):
        return [moves]
    if isinstance(moves, set | frozenset) and len(moves) > 1:
        raise NotationError("a set has no order: give the moves as a list")
    try:
        each: Iterable[Move | str] = iter(moves)
    except TypeError:
        raise NotationError(
            f"expected moves, such as ['ed', 'deal'] or 'ed deal', not {given!r:.60}"
        ) from None
    return each


def move_list(given: Moves) -> list[Move | str]:
    """All the moves of an argument, so that too many are refused before any is tried."""
    return _within_limit(moves_in(given))


def line_to_play(given: Moves) -> list[Move | str]:
    """As `move_list`, but not from an answer whose `moves` are no way forward."""
    if hasattr(given, "winning_line"):
        raise SpiderError(
            "a review's moves are those already played: go back to the position after "
            "review.last_winnable moves, and play review.winning_line"
        )
    if getattr(given, "verdict", "winnable") != "winnable" or getattr(given, "moves", ()) is None:
        raise NotationError(f"no win was found, so there is nothing to play: {given!r:.100}")
    return move_list(given)


def split_moves(text: str | bytes | bytearray) -> list[str]:
    """The words of a move list, each to be read as one move.

    Comments, move numbers ("12."), arrows ("e-d") and the brackets of a printed list are dropped.
    An arrow between column numbers becomes a hyphen.
    """
    plain = "\n".join(plain_lines(decoded(text, "a list of moves", MOST_MOVE_TEXT)))
    bare = _COMMENT.sub("", plain).strip()
    if bare.startswith("(") and bare.endswith(")"):
        bare = bare[1:-1]  # only round the whole list: round one move, they may mean an aside
    bare = _BETWEEN_LETTERS.sub("", _MOVE_NUMBER.sub(" ", _BETWEEN_NUMBERS.sub("-", bare)))
    return _within_limit(word[0].removesuffix(".") for word in _MOVE_WORD.finditer(bare))


def _within_limit(moves: Iterable[_Move]) -> list[_Move]:
    found = list(islice(moves, MOST_MOVES + 1))
    if len(found) > MOST_MOVES:
        raise NotationError(f"too many moves: the limit is {MOST_MOVES:,}")
    return found
