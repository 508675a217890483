"""The one measure of text, and text that is cut to fit. Widths and sizes are in pixels."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate
from unicodedata import east_asian_width

TEXT_SIZE = 11

# Widths in ems, in DejaVu Sans, the font of a PNG. Other fonts are narrower.
_NARROW = dict.fromkeys(" .,:;'|!/()[]-fijlrtIJ", 0.37)
_WIDE = dict.fromkeys("=+<>≤≥∞\N{MINUS SIGN}#%&@mwMW♠♥♦♣→…", 0.88)
_EMS = _NARROW | _WIDE
_FIXED_EMS = 0.61
_BOLD_RATIO = 1.13


@lru_cache(maxsize=4096)
def text_width(
    text: str, size: float = TEXT_SIZE, *, bold: bool = False, monospace: bool = False
) -> float:
    """Enough room for a line of text."""
    ems = len(text) * _FIXED_EMS if monospace else sum(map(_ems, text))
    return size * ems * (_BOLD_RATIO if bold else 1)


def _ems(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.1
    return _EMS.get(letter, 0.72 if letter.isupper() else 0.64)


def clipped(text: str, most_letters: int) -> str:
    """A text of at most so many letters, which ends in "…" if it was longer."""
    return text if len(text) <= most_letters else text[: most_letters - 1] + "…"


def fitted(text: str, width: float, size: float = TEXT_SIZE, *, bold: bool = False) -> str:
    """As much of a line as fits in a width. It ends in "…" if that is not all of it.

    >>> fitted("Rimnicu Vilcea", 60), fitted("Arad", 60)
    ('Rimnicu…', 'Arad')
    """
    if _letters_in(text, width, size, bold) == len(text):
        return text
    return (
        text[: _letters_in(text, width - text_width("…", size, bold=bold), size, bold)].rstrip()
        + "…"
    )


def wrapped(
    text: str, width: float, size: float = TEXT_SIZE, most_lines: int = 20, *, bold: bool = False
) -> list[str]:
    """Text in lines that fit in a width. If it needs too many, the last one ends in "…".

    >>> wrapped("Expand the node with the least f, and then the next", 110, most_lines=2)
    ['Expand the node', 'with the least f,…']
    >>> wrapped("ab1 cd1 ef1", 50, most_lines=1)
    ['ab1…']
    """
    lines, rest = list[str](), " ".join(text.split())
    while rest and len(lines) < most_lines:
        end = max(_letters_in(rest, width, size, bold), 1)
        if end < len(rest) and " " in rest[: end + 1]:  # a word is broken only if it is too long
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    if rest:
        last = lines.pop()
        if _letters_in(last + "…", width, size, bold) <= len(last):
            last = last.rsplit(" ", 1)[0]
        lines.append(fitted(last + "…", width, size, bold=bold))
    return lines


def _letters_in(text: str, width: float, size: float, bold: bool) -> int:
    """How many of a text's first letters fit in a width."""
    ends, ems = accumulate(map(_ems, text)), width / size / (_BOLD_RATIO if bold else 1)
    return next((count for count, end in enumerate(ends) if end > ems + 1e-9), len(text))
