"""Numbers and lists as they stand in a sentence."""

from collections.abc import Iterable, Sequence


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


def _inflected(noun: str, number: int) -> str:
    return noun if number == 1 else f"{noun}s"
