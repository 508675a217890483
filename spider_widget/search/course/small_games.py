"""Spider positions on which to try an answer."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Final

from ...common.errors import SpiderError
from ...engine.moves import Move
from ...engine.position import Position
from ..problems.graph import state_graph
from ..steps.graph import StateGraph
from .generator import shuffled

# Sets, ranks, columns, deals and face-down cards. Two sets of a suit undo many an argument.
SHAPES: Final = (
    ("SS", 3, 3, 0, 0),
    ("SH", 3, 3, 1, 0),
    ("SS", 3, 3, 1, 0),
    ("S", 5, 3, 0, 2),
    ("SH", 4, 3, 0, 1),
    ("SS", 4, 3, 1, 2),
    ("SSH", 3, 3, 1, 0),
    ("SS", 3, 2, 2, 0),
)
MOST_POSITIONS: Final = 300


def small_games(random: Random, number: int) -> Iterator[tuple[Position, StateGraph]]:
    """Shuffles of each shape in turn, with their graphs. Some have no win."""
    while number:
        start = shuffled(random, *SHAPES[-number % len(SHAPES)])
        with suppress(SpiderError):  # too big
            if len(graph := state_graph(start, limit=MOST_POSITIONS)) > 2:
                number -= 1
                yield start, graph


def random_line(random: Random, position: Position, length: int) -> tuple[list[Move], Position]:
    """Random moves, fewer if the game ends first, and where they lead."""
    line: list[Move] = []
    while len(line) < length and (moves := position.legal_moves()):
        line.append(random.choice(moves))
        position = position.after(line[-1])
    return line, position
