"""Small games made from a seed."""

from hashlib import sha256
from math import inf
from random import Random
from typing import Final
from unicodedata import normalize

from ...common.errors import SpiderError, as_int, one_of, whole_number
from ...engine.cards import KING, SUITS, turned_down
from ...engine.deck import cards_of
from ...engine.moves import MOST_COLUMNS
from ...engine.position import Position, make_position
from ..problems.informed import astar
from ..spider.problem import Problem
from ..steps.results import Stop
from .points import ABOUT_DEALING, POINTS

ATTEMPTS: Final = 300
EXPANSIONS_TO_PROVE: Final = 20_000
# Most shuffles lack a wanted difficulty or point, so a wish gets this many times the effort.
EFFORT_FOR_A_WISH: Final = 20
# By how much the shortest win may be over par, which is one move for each link and each deal.
OVER_PAR: Final = {"easy": (-inf, -1), "medium": (0, 2), "hard": (3, inf)}


def random_puzzle(
    seed: int | str,
    *,
    ranks: int = 5,
    suits: int = 2,
    columns: int = 3,
    deals: int = 1,
    face_down: int = 0,
    difficulty: str | None = None,
    point: str | None = None,
) -> Position:
    """A small game with one set of each suit, which A* has won. A seed always gives the same one.

    The seed is a number or a name. `difficulty` compares the shortest win with par, which is one
    move for each link and each deal: "easy" is under par, "medium" is up to two moves over, and
    "hard" is more. `point` names the puzzle whose point the game has to make: "trap",
    "false-friend", "break-a-run", "deal-now", "deal-later" or "lucky-deal".

    >>> print(random_puzzle(1).to_text())
    ranks: 5
    a: 5H 4S 2H
    b: 4H AH
    c: AS 5S
    stock: 2S 3H 3S
    >>> random_puzzle("Ada Lovelace") == random_puzzle(" ada  LOVELACE")
    True
    """
    random = Random(seed_number(seed))
    ranks = whole_number("ranks", ranks, 2, KING)
    sets = SUITS[: whole_number("suits", suits, 1, len(SUITS))]
    cards = ranks * len(sets)
    columns = whole_number("columns", columns, 2, min(cards, MOST_COLUMNS))
    if cards < 2 * columns and deals == 1:  # the default, which the caller may not have in mind
        raise SpiderError(f"{cards} cards are too few to deal onto {columns} columns: give deals=0")
    deals = whole_number("deals", deals, 0, cards // columns - 1)
    face_down = whole_number("face_down", face_down, 0, cards - columns * (deals + 1))
    difficulty = one_of("difficulty", difficulty, [*OVER_PAR, None])
    point = one_of("point", point, [*POINTS, None])
    if point in ABOUT_DEALING and not deals:
        raise SpiderError(f"the point {point!r} needs a stock: give deals=1 or more")
    fewest, most = OVER_PAR[difficulty] if difficulty else (-inf, inf)
    par = cards - len(sets) + deals
    effort = EFFORT_FOR_A_WISH if difficulty or point else 1
    budget, has_won = effort * EXPANSIONS_TO_PROVE, False
    for _ in range(effort * ATTEMPTS):
        position = shuffled(random, sets, ranks, columns, deals, face_down)
        result = astar(Problem(position), limit=min(budget, EXPANSIONS_TO_PROVE))
        if result.moves and not position.done:
            has_won = True
            is_in_range = fewest <= len(result.moves) - par <= most
            if is_in_range and (point is None or POINTS[point](position)):
                return position
        budget -= result.expanded
        if not budget or (result.stopped == Stop.LIMIT and not has_won):
            break
    if not has_won:
        raise SpiderError(
            "found no game of this shape that A* can win: try fewer cards or more columns"
        )
    kind = f"{difficulty} game" if difficulty else "game"
    making = f" that makes the point {point!r}" if point else ""
    raise SpiderError(f"found no {kind} of this shape{making}: ask for less, or change the shape")


def seed_number(seed: object) -> int:
    """A name counts without its case, spaces and byte order mark. Digits count as their number."""
    if not isinstance(seed, str):
        if (number := as_int(seed)) is not None and number >= 0:
            return number
    elif name := "".join(normalize("NFKC", seed).casefold().replace("\ufeff", "").split()):
        if name.isdecimal() and len(name) < 100:
            return int(name)
        # Not `hash`, which differs from one run of Python to the next.
        return int.from_bytes(sha256(name.encode(errors="surrogatepass")).digest())
    raise SpiderError(f"seed must be a whole number, 0 or more, or a name, not {seed!r:.60}")


def shuffled(
    random: Random, sets: str, ranks: int, columns: int, deals: int, face_down: int
) -> Position:
    """Cards dealt round the columns, the first of them face down. It may have no win."""
    # Of a generator's methods, only `random` is promised to be the same in every Python.
    cards = sorted(cards_of(sets, ranks), key=lambda _: random.random())
    stock = [[cards.pop() for _ in range(columns)] for _ in range(deals)]
    cards[:face_down] = map(turned_down, cards[:face_down])
    return make_position([cards[index::columns] for index in range(columns)], stock, ranks=ranks)
