"""Spider positions on which to try an answer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import cycle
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
    ("S", 4, 2, 0, 1),
    ("SS", 3, 3, 0, 0),
    ("SH", 3, 3, 1, 0),
    ("SS", 3, 3, 1, 0),
    ("S", 5, 3, 0, 2),
    ("SH", 4, 3, 0, 1),
    ("SS", 4, 3, 1, 2),
    ("SSH", 3, 3, 1, 0),
    ("SS", 3, 2, 2, 0),
    ("SH", 2, 4, 0, 0),
    ("SH", 3, 2, 1, 0),
    ("SH", 3, 3, 0, 1),
    ("S", 6, 2, 1, 1),
    ("SS", 2, 2, 1, 0),
)
MOST_POSITIONS: Final = 150


def small_games(lots: Iterable[Random]) -> Iterator[tuple[Random, Position, StateGraph]]:
    """A shuffle of each shape in turn, with its source of chance and its graph. Some are lost."""
    for random, shape in zip(lots, cycle(SHAPES)):
        while not (graph := _small_graph(start := shuffled(random, *shape))):
            pass
        yield random, start, graph


@lru_cache(maxsize=2048)  # a student runs a check many times, and on the same games
def _small_graph(start: Position) -> StateGraph | None:
    try:
        graph = state_graph(start, limit=MOST_POSITIONS)
    except SpiderError:
        return None
    return graph if len(graph) > 2 else None


def random_line(random: Random, position: Position, length: int) -> tuple[list[Move], Position]:
    """Random moves, fewer if the game ends first, and where they lead."""
    line: list[Move] = []
    while len(line) < length and (moves := position.legal_moves()):
        line.append(random.choice(moves))
        position = position.after(line[-1])
    return line, position
