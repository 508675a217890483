"""The problem and the game that the projects give to the student.

The projects print the source of `Trip` and `Noughts` as their statement of what a search may ask,
so these two are written out, where `search.Graph` and `search.TicTacToe` would otherwise do.
"""

from typing import Final

from ..search.classics.tic_tac_toe import winner

ROADS: Final[dict[str, dict[str, int]]] = {
    "Ash": {"Elm": 9, "Oak": 2, "Yew": 3},
    "Oak": {"Ash": 2, "Fir": 2},
    "Fir": {"Oak": 2, "Elm": 3},
    "Yew": {"Ash": 3},
    "Elm": {},
}


class Trip:
    """From Ash to a town. A state is a town, and so is a move: the one to go to."""

    initial = "Ash"

    def __init__(self, goal: str) -> None:
        self.goal = goal

    def __repr__(self) -> str:
        return f"Trip({self.goal!r})"

    def actions(self, state: str) -> list[str]:
        return list(ROADS[state])

    def result(self, state: str, action: str) -> str:
        return action

    def is_goal(self, state: str) -> bool:
        return state == self.goal

    def action_cost(self, state: str, action: str, next_state: str) -> int:
        return ROADS[state][action]


class Noughts:
    """A state is the nine squares as text, row by row. A move is the number of a square."""

    def __init__(self, initial: str = ".........") -> None:
        self.initial = initial

    def __repr__(self) -> str:
        return f"Noughts({self.initial!r})"

    def to_move(self, state: str) -> str:
        return "MAX" if state.count("X") == state.count("O") else "MIN"

    def actions(self, state: str) -> list[int]:
        return [square for square in range(9) if state[square] == "."]

    def result(self, state: str, action: int) -> str:
        mark = "X" if self.to_move(state) == "MAX" else "O"
        return state[:action] + mark + state[action + 1 :]

    def is_terminal(self, state: str) -> bool:
        return winner(state) is not None or "." not in state

    def utility(self, state: str, player: str) -> int:
        value = {"X": 1, "O": -1, None: 0}[winner(state)]
        return value if player == "MAX" else -value
