"""A chance of winning, with what it rests on."""

from enum import StrEnum
from typing import Final, NamedTuple

from ...common.wording import percent


class Basis(StrEnum):
    """What a chance rests on. Each member equals its text, such as "played out".

    Attributes:
        EXACT: The solver or expectimax has proved it, for the best play.
        PLAYED_OUT: It was counted, by following the hints in samples of the hidden cards.
        ESTIMATED: It is the networks' value, fitted to the hints' results in standard games.
        UNKNOWN: A proof is too much work and no estimate was measured, so the chance is None.
    """

    EXACT = "exact"
    PLAYED_OUT = "played out"
    ESTIMATED = "estimated"
    UNKNOWN = "unknown"


class Odds(NamedTuple):
    chance: float | None
    basis: Basis
    interval: tuple[float, float] | None = None  # of a chance that comes from samples


NOT_KNOWN: Final = Odds(None, Basis.UNKNOWN)


def interval_text(interval: tuple[float, float] | None) -> str:
    """Empty without playouts, and for a figure that was proved."""
    if interval is None or interval[0] == interval[1]:
        return ""
    return " to ".join(map(percent, interval))
