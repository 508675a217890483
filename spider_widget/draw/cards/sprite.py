"""Builds cards.svg, the sprite that the table and the pictures share, from parts.svg.

Run `python -m spider_widget.draw.cards.sprite` after changing either the parts or this file.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).parent
RANKS = "A23456789TJQK"
SUITS = "SHDC"

# The middle of the part of a card that lies below the index strip.
MIDDLE_X, MIDDLE_Y = 50, 81

# Pips as offsets from the middle. Those below it are drawn upside down.
_CORNERS = [(x, y) for x in (-23, 23) for y in (-36, 36)]
_SIX = [*_CORNERS, (-23, 0), (23, 0)]
_EIGHT = [*_CORNERS, *((x, y) for x in (-23, 23) for y in (-12, 12))]
PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -30), (0, 30)],
    "3": [(0, -33), (0, 0), (0, 33)],
    "4": [*_CORNERS],
    "5": [*_CORNERS, (0, 0)],
    "6": [*_SIX],
    "7": [*_SIX, (0, -18)],
    "8": [*_SIX, (0, -18), (0, 18)],
    "9": [*_EIGHT, (0, 0)],
    "T": [*_EIGHT, (0, -24), (0, 24)],
}

# For each suit, in the order of SUITS.
HAIR = {
    "K": ["#eceae4", "#d9a05b", "#c9c6c0", "#9a6238"],
    "Q": ["#54423f", "#e8b65f", "#b8592e", "#8a5630"],
    "J": ["#8a5630", "#e8b65f", "#54423f", "#c9773a"],
}
HELD = {
    "K": ["sword", "sceptre", "axe", "sceptre"],
    "Q": ["tulip", "flower", "tulip", "flower"],
    "J": ["spear", "axe", "sword", "spear"],
}

ROUND = 'stroke-linecap="round" stroke-linejoin="round"'
PEN = f'fill="none" stroke="currentColor" stroke-width="3.9" {ROUND}'


def _use(part: str, attributes: str = "") -> str:
    return f'<use href="#spider-{part}"{" " if attributes else ""}{attributes}/>'


def _pip(suit: str, x: float, y: float, size: float) -> str:
    scale = (-size if y > MIDDLE_Y else size) / 100
    return _use(f"pip-{suit}", f'transform="translate({x:g} {y:g})scale({scale:g})"')


def _index(glyph: str) -> str:
    return _use(glyph, f'transform="matrix(1.15 0 0 1 9 5.8)" {PEN}')


def _card(name: str, body: str) -> str:
    return f'<symbol id="spider-card-{name}" viewBox="0 0 100 140">{_use("paper")}{body}</symbol>'


def _half_court(rank: str, suit: str) -> str:
    look = SUITS.index(suit)
    mirror = ' transform="scale(-1 1)"' if suit in "HC" else ""
    figure = _use(f"court-{rank}", f'fill="{HAIR[rank][look]}"')
    held = f'<g transform="translate(29 -9)">{_use(HELD[rank][look])}{_use("hand")}</g>'
    return (
        f'<g id="spider-half-{rank}{suit}"{mirror}>{_pip(suit, -33, -38, 15)}'
        f'<g stroke="#33293a" stroke-width=".7" {ROUND}>{figure}{held}</g></g>'
    )


def _court(rank: str, suit: str) -> str:
    half = f"half-{rank}{suit}"
    halves = _use(half) + _use(half, 'transform="scale(-1)"')
    return f'<g transform="translate({MIDDLE_X} {MIDDLE_Y})">{halves}{_use("belt")}</g>'


def _web(reach: list[tuple[float, float]], rings: list[float]) -> str:
    """Path data for spokes from the origin to each point of `reach`, and sagging threads."""
    path = "".join(f"M0 0L{x:.1f} {y:.1f}" for x, y in reach)
    for ring in rings:
        points = [(x * ring, y * ring) for x, y in reach]
        path += "M{:.1f} {:.1f}".format(*points[-1])
        for (x0, y0), (x, y) in zip([points[-1], *points], points, strict=False):
            path += f"Q{(x0 + x) * 0.44:.1f} {(y0 + y) * 0.44:.1f} {x:.1f} {y:.1f}"
    return path.replace("-0.0", "0").replace(".0", "")


def _ace(suit: str) -> str:
    turns = [math.tau * spoke / 12 for spoke in range(12)]
    web = _web([(42 * math.sin(turn), 48 * math.cos(turn)) for turn in turns], [0.5, 0.7, 0.9])
    return (
        f'<path transform="translate({MIDDLE_X} {MIDDLE_Y})" fill="none" stroke="#d9bd7c" '
        f'stroke-width=".7" d="{web}"/>{_pip(suit, MIDDLE_X, MIDDLE_Y - 1, 52)}'
    )


def _face(rank: str, suit: str) -> str:
    if rank == "A":
        middle = _ace(suit)
    elif rank in PIPS:
        size = 21.5 if rank in "9T" else 24 if rank in "678" else 26
        middle = "".join(_pip(suit, MIDDLE_X + x, MIDDLE_Y + y, size) for x, y in PIPS[rank])
    else:
        middle = _court(rank, suit)
    strip = _index(f"rank-{rank}") + _pip(suit, 82, 14.3, 21.5)
    return _card(rank + suit, strip + _use("panel") + middle)


def _back() -> str:
    side = [(0, -61), (20, -61), (41, -61), (41, -27), (41, 0), (41, 27), (41, 61), (20, 61)]
    web = _web([*side, *((-x, -y) for x, y in side)], [0.44, 0.58, 0.72, 0.86, 1])
    return _card(
        "back",
        '<rect x="4" y="4" width="92" height="132" rx="4.5" fill="#27448a"/>'
        '<g transform="translate(50 70)" fill="none" stroke="#f3d488">'
        f'<path stroke="#9db6ea" stroke-width=".7" d="{web}"/>'
        '<rect x="-41.5" y="-61.5" width="83" height="123" rx="1.5" stroke-width="1.2"/>'
        '<circle r="22" fill="#1d3263" stroke-width="1.2"/><circle r="19.5" stroke-width=".4"/>'
        f"{_use('spider')}</g>",
    )


def _unknown() -> str:
    large = _use("query", f'transform="translate(29 55)scale(3)" {PEN}')
    return _card("unknown", f'{_use("panel")}<g color="#6b7280">{_index("query")}{large}</g>')


def _elements() -> Iterator[str]:
    """One element with an id for each line, so that a picture can pick the lines it needs."""
    parts = (FOLDER / "parts.svg").read_text(encoding="utf-8")
    parts = re.sub(r"<!--.*?-->|\n", "", parts.split("<defs>")[1].split("</defs>")[0])
    yield from re.split(r"(?=<\w+ id=)", parts)[1:]
    yield from (_half_court(rank, suit) for rank in HAIR for suit in SUITS)
    for suit in SUITS:
        pip = _pip(suit, 50, 50, 100)
        yield f'<symbol id="spider-suit-{suit}" viewBox="0 0 100 100">{pip}</symbol>'
    yield from (_face(rank, suit) for suit in SUITS for rank in RANKS)
    yield _back()
    yield _unknown()


def build_sprite() -> str:
    """The text of cards.svg."""
    head = '<svg xmlns="http://www.w3.org/2000/svg"><!-- Generated by deck.py --><defs>'
    return "\n".join([head, *_elements(), "</defs></svg>\n"])


if __name__ == "__main__":
    (FOLDER / "cards.svg").write_text(build_sprite(), encoding="utf-8", newline="\n")
