"""How bad a fall in the chance of winning is, and how that is said."""

from __future__ import annotations

import math
from enum import StrEnum
from typing import Final


class Grade(StrEnum):
    """How costly a choice is estimated to be: "inaccuracy", "mistake" or "blunder"."""

    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least severity of each grade. docs/performance.md compares them with playouts.
THRESHOLDS: Final = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.1, Grade.INACCURACY: 0.05}
# Added to both sides of the odds, so that a proved win or loss is not infinitely far away.
_MARGIN: Final = 0.02


def severity(before: float, after: float) -> float:
    """The fall in log-odds, in units that make it the plain cost in an even game.

    Far ahead or far behind it is more than the plain cost, and it is never less.

    >>> [round(severity(*fall), 2) for fall in [(0.55, 0.45), (0.99, 0.89), (0.04, 0.01)]]
    [0.1, 0.41, 0.19]
    """
    return (_log_odds(before) - _log_odds(after)) * (0.5 + _MARGIN) / 2


def grade_of(severity: float) -> Grade | None:
    shown = round(severity, 2)  # so that a cost shown as 20 points has the grade of 20
    return next((grade for grade, least in THRESHOLDS.items() if shown >= least), None)


def _log_odds(chance: float) -> float:
    return math.log((chance + _MARGIN) / (1 - chance + _MARGIN))
