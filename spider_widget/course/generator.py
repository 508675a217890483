"""Small games made from a seed."""

from random import Random
from typing import Final

from ..engine.cards import KING, SUITS, turned_down
from ..engine.deck import cards_of
from ..engine.errors import SpiderError, whole_number
from ..engine.moves import MOST_COLUMNS
from ..engine.position import Position, make_position
from ..search.informed import astar
from ..search.spider import Problem

ATTEMPTS: Final = 300
EXPANSIONS_TO_PROVE: Final = 20_000


def random_puzzle(
    seed: int,
    *,
    ranks: int = 5,
    suits: int = 2,
    columns: int = 3,
    deals: int = 1,
    face_down: int = 0,
) -> Position:
    """A small game with one set of each suit, which A* has won. A seed always gives the same one.

    >>> print(random_puzzle(1).to_text())
    ranks: 5
    a: 5H 4S 2H
    b: 4H AH
    c: AS 5S
    stock: 2S 3H 3S
    """
    random = Random(whole_number("seed", seed, 0))
    ranks = whole_number("ranks", ranks, 2, KING)
    sets = SUITS[: whole_number("suits", suits, 1, len(SUITS))]
    cards = ranks * len(sets)
    columns = whole_number("columns", columns, 2, min(cards, MOST_COLUMNS))
    deals = whole_number("deals", deals, 0, cards // columns - 1)
    face_down = whole_number("face_down", face_down, 0, cards - columns * (deals + 1))
    budget = EXPANSIONS_TO_PROVE
    for _ in range(ATTEMPTS):
        position = shuffled(random, sets, ranks, columns, deals, face_down)
        result = astar(Problem(position), limit=budget)
        if result.moves and not position.done:
            return position
        budget -= result.expanded
    raise SpiderError(
        "found no game of this shape that A* can win: try fewer cards or more columns"
    )


def shuffled(
    random: Random, sets: str, ranks: int, columns: int, deals: int, face_down: int
) -> Position:
    """Cards dealt round the columns, the first of them face down. It may have no win."""
    # Of a generator's methods, only `random` is promised to be the same in every Python.
    cards = sorted(cards_of(sets, ranks), key=lambda _: random.random())
    stock = [[cards.pop() for _ in range(columns)] for _ in range(deals)]
    cards[:face_down] = map(turned_down, cards[:face_down])
    return make_position([cards[index::columns] for index in range(columns)], stock, ranks=ranks)
