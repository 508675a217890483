"""A tree as a static picture."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator

from ..engine.errors import whole_number
from . import looks
from .layout import CHARACTER_WIDTH, Layout, Spot, as_tree, first_step, mark_at
from .looks import RADIUS, TEXT_LINE, TEXT_SIZE
from .svg import Svg, check_width, document, number, text_at
from .thumbnail import chips_for, thumbnail, thumbnail_size
from .tree import Kind, Mark

MAX_NODES = 400
PAGE_WIDTH, PAGE_HEIGHT, NARROWEST = 960, 1500, 340
MOST_THUMBNAILS = 24
OVERVIEW_ROW = 64
MARGIN = 14
PAPER, TEXT, FAINT, EDGE = "#fdfdfb", "#22262e", "#5b6370", "#a9b0bb"


def tree_svg(
    source: object,
    *,
    step: int | None = None,
    max_nodes: int = MAX_NODES,
    width: int | None = None,
    positions: bool | None = None,
) -> Svg:
    """Draw a `Tree`, or anything with a `_tree()`, as it stood at `step` (by default the last).

    A tree too big to be read is drawn as an overview: an icon for each node, and text only along
    the bold line. `positions` draws each node's cards; by default that is done where they fit.
    """
    check_width(width)
    layout = Layout(as_tree(source), max_nodes)
    step = layout.last_step if step is None else whole_number("step", step, 0)
    drawing = _Drawing(layout, min(step, layout.last_step), width, positions)
    header, top = drawing.header()
    legend, legend_height = drawing.legend()
    bottom = top + drawing.height
    size = drawing.width, bottom + legend_height
    body = (
        f'<rect x=".5" y=".5" width="{number(size[0] - 1)}" height="{number(size[1] - 1)}" rx="8" '
        f'fill="{PAPER}" stroke="#d5d9df"/><g fill="{TEXT}" font-size="{TEXT_SIZE}">{header}'
        f'<g transform="translate(0 {number(top)})">{drawing.tree()}</g>'
        f'<g transform="translate(0 {number(bottom)})">{legend}</g></g>'
    )
    description = ". ".join(filter(None, [layout.tree.title or "Tree", layout.tree.summary]))
    return document(body, size, drawing.pixels, description)


def _at(x: float, y: float) -> str:
    return f"{number(x)} {number(y)}"


def _icons(mark: Mark | None, starts: list[str]) -> str:
    look = looks.MARKS[mark]
    paint = f'fill="{look.colour}"' if look.filled else 'fill="none" stroke-width="1.8"'
    return f'<path stroke="{look.colour}" {paint} d="{"".join(at + look.icon for at in starts)}"/>'


def _shapes(mark: Mark | None, outlines: list[str]) -> str:
    colour = looks.MARKS[mark].colour
    paint = f'fill="{colour}" fill-opacity=".14" stroke="{colour}" stroke-width="1.4"'
    return f'<path {paint} d="{"".join(outlines)}"/>'


class _Drawing:
    """A layout fitted to the page."""

    def __init__(self, layout: Layout, step: int, width: int | None, cards: bool | None) -> None:
        self.layout, self.step = layout, step
        self.shown = {i: s for i, s in enumerate(layout.spots) if first_step(s.node) <= step}
        self.links = layout.links if len(layout.links) <= looks.MOST_LINKS else []
        self.places = layout.places()
        slots, rows = max(self.places) + 1, max(spot.depth for spot in layout.spots) + 1
        page = width or PAGE_WIDTH
        room = page / looks.LEGIBLE_SCALE - 2 * MARGIN

        sizes = [thumbnail_size(s.node.position) for s in layout.spots if s.node.position]
        across, down = map(max, zip((0.0, 0.0), *sizes, strict=True)) if sizes else (0.0, 0.0)
        if cards is None:
            cards = len(sizes) <= MOST_THUMBNAILS and down < 110 and slots * (across + 10) <= room
        self.has_cards = bool(cards and sizes)
        self.slot = max(layout.slot, across + 10) if self.has_cards else layout.slot
        self.row = layout.row + (down + 4 if self.has_cards else 0)
        is_legible = slots * self.slot <= room and rows * self.row <= PAGE_HEIGHT * 1.5
        self.is_detailed = self.has_cards or is_legible
        self.above = layout.above if self.is_detailed else 0

        if self.is_detailed:
            self.width = max(slots * self.slot + 2 * MARGIN, NARROWEST)
            self.pixels = width or min(self.width, max(page, self.width * looks.LEGIBLE_SCALE))
            self.height = rows * self.row - looks.TEXT_LINE
        else:
            self.width = max(min(slots * self.slot + 2 * MARGIN, page), NARROWEST)
            self.pixels = width or self.width
            self.slot = min(self.slot, (self.width - 4 * MARGIN) / slots)
            self.row = min(OVERVIEW_ROW, PAGE_HEIGHT / 2 / rows)
            self.height = (rows - 1) * self.row + 3 * MARGIN
        self.left = (self.width - (slots - 1) * self.slot) / 2

    def point(self, index: int) -> tuple[float, float]:
        down = self.layout.spots[index].depth * self.row + (self.above or MARGIN)
        return self.left + self.places[index] * self.slot, down

    def is_bold(self, spot: Spot) -> bool:
        """The line is the search's answer, so it is not given away before the last step."""
        return spot.on_line and self.step == self.layout.last_step

    def cards_height(self, spot: Spot) -> float:
        position = spot.node.position
        return thumbnail_size(position)[1] + 3 if self.has_cards and position else 0

    def foot(self, index: int) -> tuple[float, float]:
        """Where the edges to a node's children start."""
        (x, y), spot = self.point(index), self.layout.spots[index]
        stack = RADIUS + self.cards_height(spot) + len(spot.lines) * TEXT_LINE
        return x, y + (stack if self.is_detailed else 0)

    def tree(self) -> str:
        texts = "".join(self._texts())
        halo = f'stroke="{PAPER}" stroke-width="3" stroke-linejoin="round" paint-order="stroke"'
        return (
            f'<g stroke-linecap="round">{self._links()}{self._edges()}{self._nodes()}</g>'
            f'{self._cards()}<g text-anchor="middle" {halo}>{texts}</g>'
        )

    def _edges(self) -> str:
        paths = {False: "", True: ""}
        for index, spot in self.shown.items():
            if spot.parent is not None:
                (x0, y0), (x, y) = self.foot(spot.parent), self.point(index)
                y -= self.above if spot.edge else min(self.above, RADIUS)
                paths[self.is_bold(spot)] += f"M{_at(x0, y0)}L{_at(x, y)}"
        return (
            f'<path stroke="{EDGE}" d="{paths[False]}"/>'
            f'<path stroke="{looks.LINE_COLOUR}" stroke-width="3" d="{paths[True]}"/>'
        )

    def _links(self) -> str:
        path = ""
        for link in self.links:
            if link.source in self.shown and link.target in self.shown:
                (x0, y0), (x, y) = self.point(link.source), self.point(link.target)
                side = (RADIUS - 2 if self.is_detailed else 0) * (1 if x > x0 else -1)
                is_above = abs(x - x0) < 2 * RADIUS
                x0, x = x0 + side, x + (side if is_above else -side)
                bend = (x0 + x) / 2 + (3 * side if is_above else 0), (y0 + y) / 2 + self.row / 4
                path += f"M{_at(x0, y0)}Q{_at(*bend)} {_at(x, y)}"
        return self._dashed(path, 0.6 if len(self.links) < 40 else 0.25)

    def _dashed(self, path: str, opacity: float) -> str:
        paint = f'stroke="{looks.MARKS[Mark.REPEATED].colour}" stroke-opacity="{opacity}"'
        return f'<path fill="none" {paint} stroke-dasharray="3 4" d="{path}"/>'

    def _nodes(self) -> str:
        marked = defaultdict(list)
        for index, spot in self.shown.items():
            marked[mark_at(spot.node, self.step)].append((f"M{_at(*self.point(index))}", spot))
        drawn = ""
        for mark in filter(marked.__contains__, looks.MARKS):
            if self.is_detailed:
                drawn += _shapes(mark, [at + looks.SHAPES[s.node.kind] for at, s in marked[mark]])
            if mark or not self.is_detailed:
                drawn += _icons(mark, [at for at, _ in marked[mark]])
        return drawn

    def _cards(self) -> str:
        if not self.has_cards:
            return ""
        positions = {i: s.node.position for i, s in self.shown.items() if s.node.position}
        drawn = chips_for(positions.values())
        for index, position in positions.items():
            x, y = self.point(index)
            drawn += thumbnail(position, x, y + RADIUS + 1)
        return drawn

    def _texts(self) -> Iterator[str]:
        for index, spot in self.shown.items():
            x, y = self.point(index)
            if self.is_detailed:
                weight = 'font-weight="700"' if self.is_bold(spot) else f'fill="{FAINT}"'
                if spot.edge:
                    yield text_at(x, y - RADIUS - 2, spot.edge, weight)
                y += RADIUS + self.cards_height(spot) - 3
                for row, text in enumerate(spot.lines + ["⋯"] * spot.is_cut, start=1):
                    yield text_at(x, y + row * TEXT_LINE, text)
            elif self.is_bold(spot) and spot.parent is not None and self.row > TEXT_LINE:
                x0, y0 = self.point(spot.parent)
                yield text_at((x0 + x) / 2, (y0 + y) / 2 + 4, spot.edge, 'font-weight="700"')

    def header(self) -> tuple[str, float]:
        layout, tree = self.layout, self.layout.tree
        is_midway = self.step < layout.last_step
        summary = f"Step {self.step:,} of {layout.last_step:,}" if is_midway else tree.summary
        lost_links = len(layout.links) - len(self.links)
        omission = layout.omission + f" {lost_links:,} cross links left out." * bool(lost_links)
        drawn, y = "", MARGIN - 4
        zoom = self.width / self.pixels if self.pixels < self.width else 1
        for text, size, style in (
            (tree.title, 14 * zoom, 'font-weight="700"'),
            (summary, 12 * zoom, f'fill="{FAINT}"'),
            (omission.strip(), 12 * zoom, f'fill="{FAINT}" font-style="italic"'),
        ):
            for line in textwrap.wrap(text, max(int((self.width - 2 * MARGIN) / size / 0.56), 8)):
                y += round(size * 1.35)
                drawn += text_at(MARGIN, y, line, f'font-size="{number(size)}" {style}')
        return drawn, y + MARGIN / 2

    def _legend_entries(self) -> Iterator[tuple[str, str]]:
        """A sample drawn around the origin, and its meaning."""
        marks = {mark_at(spot.node, self.step) for spot in self.shown.values()}
        yield from ((_icons(mark, ["M0 0"]), mark.value) for mark in Mark if mark in marks)
        kinds = {spot.node.kind for spot in self.shown.values()} - {Kind.PLAIN}
        for kind in filter(kinds.__contains__, Kind) if self.is_detailed else ():
            shape = _shapes(None, ["M0 0" + looks.SHAPES[kind]])
            yield f'<g transform="scale(.55)">{shape}</g>', kind.value
        if self.links:
            yield self._dashed("M-8 0H8", 1), "same position"
        if self.layout.label_name and self.is_detailed:
            yield text_at(0, 4, "#", 'text-anchor="middle"'), self.layout.label_name

    def legend(self) -> tuple[str, float]:
        drawn, x, y = "", float(MARGIN), MARGIN / 2
        for sample, meaning in self._legend_entries():
            across = 30 + len(meaning) * CHARACTER_WIDTH
            if x > MARGIN and x + across > self.width:
                x, y = MARGIN, y + 18
            words = text_at(12, 4, meaning, f'fill="{FAINT}"')
            drawn += f'<g transform="translate({_at(x + 8, y)})">{sample}{words}</g>'
            x += across
        return drawn, y + MARGIN + 2
