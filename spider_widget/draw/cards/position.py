"""A position as a picture."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...common.errors import switch
from ...common.wording import counted
from ...engine.cards import RANK_LETTERS, Card, card_text
from ...engine.moves import column_letter
from ...engine.position import Position
from ...formats.text import Moves
from ..looks import FELT, INK
from ..svg import Svg, checked_width, document, number, text_at
from .arrows import Arrow, Point, arrow_svg, read_arrows

# In the units of the sprite.
CARD_WIDTH, CARD_HEIGHT = 100, 140
FACE_STRIP, BACK_STRIP = 29, 11
GAP, MARGIN = 12, 18
LETTERS_HEIGHT = 32
PILE_SCALE, PILE_STEP = 0.56, 20
PILE_WIDTH, PILE_HEIGHT = CARD_WIDTH * PILE_SCALE, CARD_HEIGHT * PILE_SCALE
PIXELS_PER_UNIT = 0.62

CHALK = 'fill="#e9f5ee" font-size="21" text-anchor="middle"'


def position_svg(
    position: Position,
    *,
    arrows: Moves = (),
    show_hidden: bool = False,
    width: int | None = None,
    keeps_tray: bool = False,
    is_line: bool = False,
    lit: Collection[int] = (),
) -> Svg:
    """Draw a position. `arrows` are moves to choose from, or a line to play in order.

    `keeps_tray` leaves room for the stock and the finished sets, even if there are none just now.
    `is_line` numbers the arrows as a line, even if each of them could be played now.
    The columns in `lit` lie on lighter felt.
    """
    width = checked_width(width)
    # Masking first means that nothing below can give a hidden card away.
    seen = position if switch("show_hidden", show_hidden) else position.masked()
    scene = _Scene(seen, keeps_tray)
    pointers = read_arrows(scene.position, arrows, is_line)
    ends = [scene.ends(arrow) for arrow in pointers]
    bottom = max([scene.bottom, *(y + CARD_HEIGHT * 0.3 for pair in ends for _, y in pair)])
    stock, bottom = scene.open_stock(bottom)
    size = scene.width, bottom + MARGIN
    felt = f'<rect width="{number(size[0])}" height="{number(size[1])}" rx="14" fill="{FELT}"/>'
    drawn = [arrow_svg(arrow, *pair) for pair, arrow in zip(ends, pointers, strict=True)]
    bands = [scene.band(column, size[1]) for column in lit]
    body = "".join([felt, *bands, scene.piles(), scene.columns(), stock, *drawn])
    return document(body, size, width or scene.width * PIXELS_PER_UNIT, describe(position))


def describe(position: Position) -> str:
    """What a player sees, in words."""
    if position.is_won:
        return "Spider position: won."
    columns = []
    for index, column in enumerate(position.columns):
        faces = [repr(card) for card in column if card.face_up]
        hidden = [f"{len(column) - len(faces)} face down,"] if len(faces) < len(column) else []
        columns.append(f"{column_letter(index)}: {' '.join(hidden + faces) or 'empty'}")
    return f"Spider position. {'; '.join(columns)}. {counted(len(position.stock), 'deal')} left."


def _use(name: str, x: float, y: float, scale: float = 1) -> str:
    ink = f' color="{INK[name[1]]}"' if len(name) == 2 else ""
    return (
        f'<use href="#spider-card-{name}" x="{number(x)}" y="{number(y)}" '
        f'width="{number(CARD_WIDTH * scale)}" height="{number(CARD_HEIGHT * scale)}"{ink}/>'
    )


def _outline(x: float, y: float, paint: str) -> str:
    return (
        f'<rect x="{number(x)}" y="{number(y)}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" '
        f'rx="8" {paint}/>'
    )


def _card(card: Card, x: float, y: float) -> str:
    if not card.is_known:
        return _use("unknown" if card.face_up else "back", x, y)
    veil = "" if card.face_up else _outline(x, y, 'fill="#27448a" opacity=".3"')
    return _use(card_text(card), x, y) + veil


def _pile_width(cards: int) -> float:
    return PILE_WIDTH + PILE_STEP * (cards - 1) if cards else 0


def _offset(column: Sequence[Card], index: int) -> float:
    """How far down its column a card lies, or would lie."""
    backs = sum(not card.face_up and not card.is_known for card in column[:index])
    return backs * BACK_STRIP + (index - backs) * FACE_STRIP


class _Scene:
    """Stock and finished sets along the top, then the letters, then the columns."""

    def __init__(self, position: Position, keeps_tray: bool) -> None:
        self.position = position
        columns = len(position.columns) * (CARD_WIDTH + GAP) - GAP
        piles = _pile_width(len(position.done)) + GAP + _pile_width(len(position.stock))
        self.width = max(columns, piles) + 2 * MARGIN
        self.left = (self.width - columns) / 2
        has_piles = keeps_tray or bool(position.done or position.stock)
        self.top = LETTERS_HEIGHT + (MARGIN + PILE_HEIGHT if has_piles else MARGIN / 3)
        deepest = max(_offset(column, max(len(column) - 1, 0)) for column in position.columns)
        self.bottom = self.top + deepest + CARD_HEIGHT

    def x(self, column: int) -> float:
        return self.left + column * (CARD_WIDTH + GAP)

    def band(self, column: int, bottom: float) -> str:
        left, top = self.x(column) - GAP / 2, self.top - LETTERS_HEIGHT
        outline = f"M{number(left)} {number(top)}h{CARD_WIDTH + GAP}V{number(bottom - GAP)}"
        return f'<path class="lit" d="{outline}H{number(left)}z" fill="#fff" opacity=".28"/>'

    def piles(self) -> str:
        """As on the table: the stock on the left, and finished sets on the right."""
        highest = RANK_LETTERS[self.position.ranks]
        done, deals = self.position.done, len(self.position.stock)
        # Finished sets lie side by side where there is room, so that their suits show.
        room = self.width - 2 * MARGIN - _pile_width(deals)
        step = PILE_WIDTH + GAP / 2 if len(done) * (PILE_WIDTH + GAP / 2) <= room else PILE_STEP
        first = self.width - MARGIN - PILE_WIDTH - (len(done) - 1) * step
        cards = [(highest + suit, first + index * step) for index, suit in enumerate(done)]
        cards += [("back", MARGIN + index * PILE_STEP) for index in range(deals)]
        return "".join(_use(name, x, MARGIN, PILE_SCALE) for name, x in cards)

    def columns(self) -> str:
        letters, cards = [], []
        for index, column in enumerate(self.position.columns):
            x = self.x(index)
            letters.append(text_at(x + CARD_WIDTH / 2, self.top - 9, column_letter(index)))
            cards += [_card(c, x, self.top + _offset(column, i)) for i, c in enumerate(column)]
            if not column and not self.position.is_won:
                paint = 'fill="#000" fill-opacity=".14" stroke="#fff" stroke-opacity=".4"'
                cards.append(_outline(x, self.top, paint))
        if self.position.is_won:
            middle = self.top + CARD_HEIGHT / 2 + 14
            letters.append(text_at(self.width / 2, middle, "Won", 'font-size="40"'))
        return f"{''.join(cards)}<g {CHALK}>{''.join(letters)}</g>"

    def open_stock(self, top: float) -> tuple[str, float]:
        """Any known stock cards, each below the column that it will land on; and where they end."""
        stock = self.position.stock
        if not any(card.is_known for row in stock for card in row):
            return "", top
        top += LETTERS_HEIGHT + GAP
        cards = [
            _card(card, self.x(column), top + index * FACE_STRIP)
            for index, row in enumerate(stock)
            for column, card in enumerate(row)
        ]
        heading = text_at(self.width / 2, top - 10, "stock, next deal first", CHALK)
        return heading + "".join(cards), top + (len(stock) - 1) * FACE_STRIP + CARD_HEIGHT

    def ends(self, arrow: Arrow) -> tuple[Point, Point]:
        """Where an arrow starts and where it points."""
        if arrow.move.is_deal:
            x = MARGIN + max(_pile_width(len(self.position.stock)), PILE_WIDTH) - PILE_WIDTH / 2
            end = min(x + 1.5 * CARD_WIDTH, self.width - MARGIN), MARGIN + PILE_HEIGHT
            return (x, MARGIN + PILE_HEIGHT / 2), end

        def point(column: int, index: int, down: float) -> Point:
            top = self.top + _offset(self.position.columns[column], index)
            return self.x(column) + CARD_WIDTH / 2, top + down

        # Arrows keep below the strips with the ranks, unless one has to say where a run begins.
        down = CARD_HEIGHT * 0.45 if arrow.move.count == 1 else FACE_STRIP / 2
        return (
            point(arrow.move.source, arrow.leaves_from, down),
            point(arrow.move.target, max(arrow.lands_at - 1, 0), CARD_HEIGHT * 0.7),
        )
