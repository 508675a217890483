"""Tic-tac-toe, or noughts and crosses."""

import re
from collections.abc import Iterable
from typing import Any, Final

from ...common.display import ShownAsPicture
from ...common.errors import SpiderError, one_of
from ...draw.boards import boards_svg
from ...draw.svg import Svg
from .base import no_such_move

LINES: Final = (
    *((0, 1, 2), (3, 4, 5), (6, 7, 8)),
    *((0, 3, 6), (1, 4, 7), (2, 5, 8)),
    *((0, 4, 8), (2, 4, 6)),
)
OTHER: Final = {"X": "O", "O": "X"}


class TicTacToe(ShownAsPicture):
    """Tic-tac-toe. A state is the nine squares as text, and a move is a square from 0 to 8.

    X begins. Whoever is to move on the first board is "MAX", and the other is "MIN".

    >>> game = TicTacToe("X.. .O. ...")
    >>> game.result(game.initial, 8), game.evaluate(game.initial)
    ('X...O...X', -0.1)

    Args:
        board: X, O or . for each square, as text or as a list, flat or in rows.
    """

    def __init__(self, board: str | Iterable[Any] = ".........") -> None:
        self.initial = _read(board)
        _check_legal(self.initial)
        first = _next_mark(self.initial)
        self.marks = {"MAX": first, "MIN": OTHER[first], "X": "X", "O": "O"}

    def to_move(self, state: str) -> str:
        """Either "MAX" or "MIN"."""
        return "MAX" if _next_mark(state) == self.marks["MAX"] else "MIN"

    def actions(self, state: str) -> list[int]:
        """The empty squares in order, or none once the game is won."""
        return [] if winner(state) else [square for square in range(9) if state[square] == "."]

    def result(self, state: str, action: int) -> str:
        """The board with one more mark."""
        if action not in self.actions(state):
            raise no_such_move(state, action)
        return state[:action] + _next_mark(state) + state[action + 1 :]

    def is_terminal(self, state: str) -> bool:
        """Whether there are three in a line, or the board is full."""
        return winner(state) is not None or "." not in state

    def terminal_test(self, state: str) -> bool:
        """The third edition's name for `is_terminal`."""
        return self.is_terminal(state)

    def utility(self, state: str, player: str) -> int:
        """1 for a win, -1 for a loss and 0 for a draw. `player` is "MAX", "MIN", "X" or "O"."""
        mark = self._mark(player)
        return {mark: 1, OTHER[mark]: -1, None: 0}[winner(state)]

    def evaluate(self, state: str, player: str = "MAX") -> float:
        """A tenth for each line that is still open to the player, less those open to the other.

        So an estimate lies between a loss and a win. A game that is over is worth its utility.
        """
        if self.is_terminal(state):
            return self.utility(state, player)
        mark, lines = self._mark(player), [state[a] + state[b] + state[c] for a, b, c in LINES]
        return sum((OTHER[mark] not in line) - (mark not in line) for line in lines) / 10

    def svg(self, *, width: int | None = None) -> Svg:
        """Draw the first board, with the number of each move on its square."""
        board = self.initial
        ending = f"{winner(board)} has won" if winner(board) else "A draw"
        caption = ending if self.is_terminal(board) else f"{_next_mark(board)} to move"
        signs = [sign.strip(".") for sign in board]
        return boards_svg({caption: signs}, 3, width, numbered=self.actions(board))

    def __repr__(self) -> str:
        return f"TicTacToe({self.initial!r})"

    def _mark(self, player: str) -> str:
        return self.marks[one_of("player", player, self.marks)]


def winner(board: str) -> str | None:
    """The mark that has three in a line, or None."""
    for a, b, c in LINES:
        if "." != board[a] == board[b] == board[c]:
            return board[a]
    return None


def _next_mark(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


def _read(given: Any) -> str:
    if isinstance(given, str):
        parts = re.split(r"[\s|/]+", given.strip())
    elif isinstance(given, list | tuple):
        parts = [_squares(part) for part in given]
    else:
        raise SpiderError(f"a board must be text such as 'X...O....', not {given!r:.40}")
    board = re.sub("[-_]", ".", "".join(parts).upper())
    if unknown := re.search("[^XO.]", board):
        raise SpiderError(f"the board has the unknown sign {unknown[0]!r}: write X, O or .")
    if len(board) != 9 or len(set(map(len, parts))) > 1:
        raise SpiderError(
            f"a board must be three rows of three, with . for an empty square, not {given!r:.60}"
        )
    return board


def _squares(part: Any) -> str:
    """In a list, None and a space are empty squares too."""
    if isinstance(part, list | tuple):
        return "".join(map(_squares, part))
    return "." if part is None else str(part).replace(" ", ".") or "."


def _check_legal(board: str) -> None:
    crosses, noughts = board.count("X"), board.count("O")
    waiting = _next_mark(board)
    if crosses - noughts not in (0, 1):
        fault = f"X begins and the players take turns, but it has {crosses} X and {noughts} O"
    elif winner(board.replace(OTHER[waiting], ".")):
        fault = f"{OTHER[waiting]} has moved after {waiting} had three in a line"
    else:
        return
    raise SpiderError(f"no game leads to the board {board!r}: {fault}")
