"""Reading positions and move lists as people type them and as their programs save them."""

import re
from collections.abc import Iterable
from typing import Any, Final, Protocol

from ..errors import NotationError
from ..moves import Move
from ..position import Position
from .assembly import assemble
from .decoding import decoded, plain_lines
from .lines import read_lines
from .words import SEPARATORS

MOST_POSITION_TEXT: Final = 100_000
MOST_MOVES: Final = 1_000_000
MOST_MOVE_TEXT: Final = 8_000_000

_COMMENT: Final = re.compile(r"(?:#|//).*")
_MOVE_NUMBER: Final = re.compile(r"(?<!\w)[0-9]++[.):]|<Move (?=\w+>)")
_ARROW: Final = re.compile(r"(?<=\b[a-zA-Z]) ?(?:->|[->→\u2013]) ?(?=[a-zA-Z][0-9]*+\b)")
_MOVE_WORD: Final = re.compile(rf"[^{SEPARATORS}\[\]>]+")


class HasMoves(Protocol):
    """A hint, a solution or the result of a search."""

    @property
    def moves(self) -> list[Move] | None: ...


Moves = str | bytes | Move | HasMoves | Iterable[Move | str]


def read_position(text: str | bytes, deal_on_empty: bool | None = None) -> Position:
    lines = plain_lines(decoded(text, "a position", MOST_POSITION_TEXT))
    return assemble(read_lines(lines), deal_on_empty)


def moves_in(given: Moves) -> Iterable[Move | str]:
    """The moves of an argument, in whichever form they come. The rules have yet to check each."""
    moves: Any = getattr(given, "moves", given)
    if isinstance(moves, str | bytes):
        return split_moves(moves)
    if isinstance(moves, Move):
        return [moves]
    try:
        each: Iterable[Move | str] = iter(moves)
    except TypeError:
        raise NotationError(
            f"expected moves, such as ['ed', 'deal'] or 'ed deal', not {given!r:.60}"
        ) from None
    return each


def split_moves(text: str | bytes) -> list[str]:
    """The words of a move list, each to be read as one move.

    Comments, move numbers ("12."), arrows ("e-d") and the brackets of a printed list are dropped.
    """
    plain = "\n".join(plain_lines(decoded(text, "a list of moves", MOST_MOVE_TEXT)))
    bare = _ARROW.sub("", _MOVE_NUMBER.sub(" ", _COMMENT.sub("", plain)))
    words = _MOVE_WORD.findall(bare)
    if len(words) > MOST_MOVES:
        raise NotationError(f"too many moves: the limit is {MOST_MOVES:,}")
    return [word.removesuffix(".") for word in words]
