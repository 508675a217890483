"""Sample data and random games that many tests use."""

import json
import random
from pathlib import Path
from unittest.mock import patch

from hypothesis import strategies as st

from spider_widget import Game
from spider_widget.engine.cards import turned_down
from spider_widget.engine.deck import cards_of
from spider_widget.engine.position import make_position

DATA = Path(__file__).parent / "data"
DEALS, WINS, SMALL_GAMES = (
    json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("deals", "wins", "small-games")
)

# Game(4, 3) badly played. A quick solve wins after moves 9 and 19, but not after move 10.
BADLY_PLAYED = (
    "cj1 gb1 jf1 bg1 deal ch1 bf1 hf2 he1 deal fa1 fj2 eb1 jf2 deal "
    "ca1 ba1 fd1 cb1 deal ie1 gi1 fg1 fc2 deal ad1 id1 gi1 hd1"
)

# For tests that hold whether or not the hints' expectimax gives up: it then does so sooner.
short_expectimax = patch("spider_widget.advice.exact._LONG", 3_000)


def replay(position, moves):
    for move in moves:
        position = position.after(move)
    return position


def wander(position, steps, seed):
    """The position after some random moves."""
    chooser = random.Random(seed)
    for _ in range(steps):
        if moves := position.legal_moves():
            position = position.after(chooser.choice(moves))
    return position


def small_position(seed, most_cards=12):
    """A random small game of any shape: empty columns, face-down cards, either dealing rule."""
    chooser = random.Random(seed)
    ranks, width = chooser.randint(2, 5), chooser.randint(2, 4)
    sets = chooser.choices("SHD", k=chooser.randint(1, most_cards // ranks))
    cards = cards_of("".join(sets), ranks)
    chooser.shuffle(cards)
    deals = chooser.randint(0, min(2, len(cards) // width))
    stock = [[cards.pop() for _ in range(width)] for _ in range(deals)]
    columns = [[] for _ in range(width)]
    for card in cards:
        chooser.choice(columns).append(card)
    for column in columns:
        hidden = chooser.randint(0, len(column))
        column[:hidden] = map(turned_down, column[:hidden])
    return make_position(columns, stock, ranks=ranks, deal_on_empty=chooser.random() < 0.5)


@st.composite
def positions(draw):
    """Positions from full games and small ones, at any stage."""
    seed = draw(st.integers(1, 10**6))
    kind = draw(st.sampled_from(["small", "random play", "good play"]))
    if kind == "small":
        return wander(small_position(seed, most_cards=20), draw(st.integers(0, 8)), seed)
    rule = draw(st.booleans())
    if kind == "random play":
        start = Game(draw(st.sampled_from([1, 2, 4])), seed, deal_on_empty=rule).position
        return wander(start, draw(st.integers(0, 150)), seed)
    win = draw(st.sampled_from(WINS))
    start = Game(win["suits"], win["seed"], deal_on_empty=rule).position
    middle = replay(start, win["moves"].split()[: draw(st.integers(0, 170))])
    return wander(middle, draw(st.integers(0, 5)), seed)
