"""Numbers as a student reads them. A key is worked out from these, and not from floats."""

from fractions import Fraction
from math import inf, isclose
from numbers import Rational
from typing import Any, Final

Number = Fraction | float  # a float only if it is infinite

MOST_DIGITS: Final = 6
LARGEST_DENOMINATOR: Final = 1_000


def exact(value: Any) -> Number | None:
    """The short decimal or the simple fraction that a number stands for, if there is one.

    >>> exact(0.1 + 0.2), exact(1 / 3), exact(2**0.5)
    (Fraction(3, 10), Fraction(1, 3), None)
    """
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if abs(value := float(value)) == inf:
        return float(value)
    decimal = Fraction(value if value.is_integer() else f"{value:.{MOST_DIGITS}g}")
    guesses = decimal, Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return next((guess for guess in guesses if isclose(guess, value, rel_tol=1e-13)), None)


def exact_text(value: Number, *, as_fraction: bool = False) -> str:
    """It is never rounded.

    >>> exact_text(Fraction(5, 4)), exact_text(Fraction(5, 4), as_fraction=True), exact_text(-inf)
    ('1.25', '5/4', '-∞')
    """
    if isinstance(value, float):
        return "∞" if value > 0 else "-∞"
    decimal = f"{float(value):.{MOST_DIGITS}f}".rstrip("0")
    is_decimal = value.denominator > 1 and not as_fraction and Fraction(decimal) == value
    return decimal if is_decimal else str(value)


def as_json(value: Number) -> int | float | str:
    """JSON has no infinity, so that is "inf" or "-inf", which `float` reads."""
    if isinstance(value, float):
        return str(value)
    return int(value) if value.denominator == 1 else float(value)
