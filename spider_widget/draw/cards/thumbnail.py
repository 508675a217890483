"""A position small enough to stand in a node of a tree: each card is a chip with rank and suit."""

from __future__ import annotations

from collections.abc import Iterable

from ...engine.cards import Card, card_text
from ...engine.position import Position, cards_in
from ..looks import FELT, INK
from ..svg import number, text_at

CHIP_WIDTH, CHIP_HEIGHT = 25, 14
PADDING = 3


def thumbnail_size(position: Position) -> tuple[float, float]:
    rows = max(1, *map(len, position.columns)) + bool(position.stock)
    return len(position.columns) * CHIP_WIDTH + 2 * PADDING, rows * CHIP_HEIGHT + 2 * PADDING


def _chip_name(card: Card) -> str:
    if not card.face_up:
        return "back"
    return card_text(card) if card.is_known else "unknown"


def chips_for(positions: Iterable[Position]) -> str:
    """The definitions that the thumbnails of these positions use."""
    names = {_chip_name(card) for position in positions for card in cards_in(position)}
    return f"<defs>{''.join(map(_chip, sorted(names)))}</defs>"


def _chip(name: str) -> str:
    def paper(fill: str) -> str:
        size = f'width="{CHIP_WIDTH - 1}" height="{CHIP_HEIGHT - 1}"'
        return f'<rect x=".5" y=".5" {size} rx="2" {fill}/>'

    def glyph(part: str, x: float) -> str:
        pen = 'fill="none" stroke="currentColor" stroke-width="3.2" stroke-linejoin="round"'
        squeeze = 0.34 if part == "rank-T" else 0.46
        return f'<use href="#spider-{part}" transform="matrix({squeeze} 0 0 .48 {x} 3)" {pen}/>'

    if name == "back":
        face = paper('fill="#27448a" stroke="#c9d6f2" stroke-width=".7"')
    elif name == "unknown":
        face = paper('fill="#fff"') + glyph("query", 9)
    else:
        pip = f'<use href="#spider-pip-{name[1]}" transform="translate(18 7)scale(.1)"/>'
        face = paper('fill="#fff"') + glyph(f"rank-{name[0]}", 3.5) + pip
    return f'<g id="spider-chip-{name}" color="{INK.get(name[1:], INK["S"])}">{face}</g>'


def thumbnail(position: Position, middle: float, top: float) -> str:
    """Draw what a player sees. A stack at the bottom left has a card for each deal left."""
    width, height = thumbnail_size(position)
    places: list[tuple[str, float, float]] = [
        (_chip_name(card), across * CHIP_WIDTH, down * CHIP_HEIGHT)
        for across, column in enumerate(position.columns)
        for down, card in enumerate(column)
    ]
    bottom = height - 2 * PADDING - CHIP_HEIGHT + 1
    places += [("back", 4 * deal, bottom) for deal in range(len(position.stock))]
    chips = "".join(
        f'<use href="#spider-chip-{name}" x="{number(x)}" y="{number(y)}"/>'
        for name, x, y in places
    )
    if position.is_won:
        chips = text_at(width / 2 - PADDING, 11, "won", 'fill="#fff" text-anchor="middle"')
    return (
        f'<g transform="translate({number(middle - width / 2 + PADDING)} {number(top + PADDING)})">'
        f'<rect x="-{PADDING}" y="-{PADDING}" width="{width}" height="{height}" rx="4" '
        f'fill="{FELT}"/>{chips}</g>'
    )
