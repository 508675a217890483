"""A drill with so few lines that a test can try them all."""

from spider_widget import Position
from spider_widget.advice.drills.drill import Drill
from spider_widget.advice.planning.goals import Goal
from spider_widget.engine.moves import Move

_COVERED = dict(
    zip("bcdefghij", ["8H", "6S", "7S", "3S 2H", "3D", "KS", "KH", "KD", "KC"], strict=True)
)
_TEXT = "\n".join(
    [
        "suits: 4",
        "a: 5S 7H",
        *(f"{c}: {'(??) ' * (10 if c == 'j' else 4)}{cards}" for c, cards in _COVERED.items()),
        "stock: 5 deals",
    ]
)
SMALL = Drill(Position.from_text(_TEXT), Goal.COLUMN, (Move(0, 1, 1), Move(0, 2, 1)))
OTHER_WAY = "ef1 ab1 ac1"
DEAD_END = "db1"  # it takes the only eight, and turns a card in column d
