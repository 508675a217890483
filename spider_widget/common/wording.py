"""Numbers and lists as they stand in a sentence."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf, isclose
from numbers import Real
from typing import Any

MOST_TYPED_DIGITS = 9


def number_text(value: Any) -> str:
    """A figure in any picture or sentence: as it was typed or, if it is too long for that, rounded.

    >>> [number_text(v) for v in (3.0, 12345.6, 0.1 + 0.2, Fraction(1, 3), 2 / 3, 200**0.5, -inf)]
    ['3', '12345.6', '0.3', '1/3', '0.6667', '14.14', '-∞']
    """
    is_short = isinstance(value, Fraction) and value.denominator < 10_000
    if is_short or isinstance(value, int) or not isinstance(value, Real):
        return str(value)
    number = float(value)
    if number in (inf, -inf):
        return "∞" if number > 0 else "-∞"
    typed = number if number.is_integer() else float(f"{number:.{MOST_TYPED_DIGITS}g}")
    if isclose(typed, number, rel_tol=1e-13):  # adding floats leaves an error
        return str(typed or 0).removesuffix(".0")
    return f"{number:.2f}" if abs(number) >= 1 else f"{number:#.4g}"


def sum_sign(*figures: str) -> str:
    """What stands before the last figure: "=" only if the others add up to it as they are printed.

    >>> sum_sign("0.1", "0.2", "0.3"), sum_sign("1.41", "1.41", "2.83"), sum_sign("1", "∞", "∞")
    ('=', '≈', '=')
    """
    *terms, total = figures
    try:
        return "=" if sum(map(Fraction, terms)) == Fraction(total) else "≈"
    except ValueError:
        return "=" if total in terms else "≈"


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 deal", "2 deals"."""
    return f"{number:,} {_inflected(noun, number)}"


def listed(items: Iterable[object], joiner: str = "and", most: int | None = 12) -> str:
    """Items as a phrase: "2, 5 and 9". Past `most`, the rest are only counted."""
    *others, last = map(str, items)
    if most is not None and len(others) >= most:
        others, last = others[: most - 1], f"{len(others) + 2 - most} more"
    return f"{', '.join(others)} {joiner} {last}" if others else last


def named(noun: str, items: Sequence[object]) -> str:
    """Items with their noun: "column a", "lines 2, 5 and 9"."""
    return f"{_inflected(noun, len(items))} {listed(items)}"


def percent(chance: float | None) -> str:
    """A chance in whole per cent. Only a certainty reads as "0%" or "100%".

    >>> percent(0), percent(0.004), percent(0.5), percent(0.996), percent(1)
    ('0%', '<1%', '50%', '>99%', '100%')
    """
    if chance is None:
        return "unknown"
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def signed(figure: float, decimals: int) -> str:
    """A difference with its sign. It gets more decimals if it would otherwise read as none.

    >>> signed(17.54, 1), signed(-0.004, 1), signed(0, 1)
    ('+17.5', '-0.004', '0')
    """
    while figure and not round(figure, decimals):
        decimals += 1
    return f"{figure:+.{decimals}f}" if figure else "0"


def _inflected(noun: str, number: int) -> str:
    return noun if number == 1 else f"{noun}s"
