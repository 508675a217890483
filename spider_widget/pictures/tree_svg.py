"""A tree as a static picture."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator

from ..engine.errors import switch, whole_number
from . import looks
from .layout import Layout, Spot, as_tree, first_step, mark_at, text_width
from .looks import RADIUS, TEXT_LINE, TEXT_SIZE
from .svg import Svg, checked_width, document, number, text_at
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
    page: int = PAGE_WIDTH,
) -> Svg:
    """Draw a `Tree`, or anything that has one, as it stood at `step` (by default the last).

    A tree too big to be read is drawn as an overview: an icon for each node, and text only where
    there is room. `positions` draws each node's cards; by default that is done where they fit.
    Without a `width`, the picture takes as much of the `page` as it needs.
    """
    width = checked_width(width)
    positions = None if positions is None else switch("positions", positions)
    layout = Layout(as_tree(source), max_nodes)
    step = layout.last_step if step is None else whole_number("step", step, 0)
    drawing = _Drawing(layout, min(step, layout.last_step), width, page, positions)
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

    def __init__(
        self, layout: Layout, step: int, width: int | None, page: int, cards: bool | None
    ) -> None:
        self.layout, self.step = layout, step
        self.shown = {i: s for i, s in enumerate(layout.spots) if first_step(s.node) <= step}
        self.links = layout.links if len(layout.links) <= looks.MOST_LINKS else []
        self.places = layout.places()
        slots, rows = max(self.places).across + 1, max(spot.depth for spot in layout.spots) + 1
        page = width or page
        room = page / looks.LEGIBLE_SCALE - 2 * MARGIN

        sizes = [thumbnail_size(s.node.position) for s in layout.spots if s.node.position]
        across, down = map(max, zip((0.0, 0.0), *sizes, strict=True)) if sizes else (0.0, 0.0)
        if cards is None:
            cards = len(sizes) <= MOST_THUMBNAILS and down < 110 and slots * (across + 10) <= room
        self.has_cards = bool(cards and sizes)
        self.slot = max(layout.slot, across + 10) if self.has_cards else layout.slot
        self.row = layout.row + (down + 4 if self.has_cards else 0)
        is_short = rows * self.row <= PAGE_HEIGHT * 1.5
        if self.has_cards or (is_short and slots * self.slot <= room):
            self.width = max(slots * self.slot + 2 * MARGIN, NARROWEST)
            self.pixels = width or min(self.width, max(page, self.width * looks.LEGIBLE_SCALE))
            self.detailed = set(self.shown)
        else:
            self.width = max(min(slots * self.slot + 2 * MARGIN, page), NARROWEST)
            self.pixels = width or self.width
            self.slot = min(self.slot, (self.width - 2 * MARGIN - layout.slot) / slots)
            is_short = rows * self.row <= PAGE_HEIGHT * 0.7
            self.row = self.row if is_short else min(OVERVIEW_ROW, PAGE_HEIGHT / 2 / rows)
            self.detailed = {
                i for i in self.shown if is_short and self.places[i].room * self.slot >= layout.slot
            }
        self.height = (rows - 1) * self.row + max(self.row - TEXT_LINE, 3 * MARGIN)
        self.left = (self.width - (slots - 1) * self.slot) / 2
        self.zoom = max(self.width / self.pixels, 1)

    def point(self, index: int) -> tuple[float, float]:
        down = self.layout.spots[index].depth * self.row + self.layout.above
        return self.left + self.places[index].across * self.slot, down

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
        return x, y + (stack if index in self.detailed else 0)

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
                if index in self.detailed:
                    y -= self.layout.above if spot.edge else RADIUS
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
                side = (RADIUS - 2 if link.target in self.detailed else 3) * (1 if x > x0 else -1)
                is_above = abs(x - x0) < 2 * RADIUS
                x0, x = x0 + side, x + (side if is_above else -side)
                bend = (x0 + x) / 2 + (3 * side if is_above else 0), (y0 + y) / 2 + self.row / 4
                path += f"M{_at(x0, y0)}Q{_at(*bend)} {_at(x, y)}"
        return self._dashed(path, 0.6 if len(self.links) < 40 else 0.35)

    def _dashed(self, path: str, opacity: float) -> str:
        paint = f'stroke="{looks.MARKS[Mark.REPEATED].colour}" stroke-opacity="{opacity}"'
        return f'<path fill="none" {paint} stroke-dasharray="3 4" d="{path}"/>'

    def _nodes(self) -> str:
        shapes, icons = defaultdict(list), defaultdict(list)
        for index, spot in self.shown.items():
            mark, at = mark_at(spot.node, self.step), f"M{_at(*self.point(index))}"
            if index in self.detailed:
                shapes[mark].append(at + looks.SHAPES[spot.node.kind])
            if mark or index not in self.detailed:
                icons[mark].append(at)
        return "".join(
            paint(mark, paths[mark])
            for mark in looks.MARKS
            for paint, paths in ((_shapes, shapes), (_icons, icons))
            if mark in paths
        )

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
            if index in self.detailed:
                weight = 'font-weight="700"' if self.is_bold(spot) else f'fill="{FAINT}"'
                if spot.edge:
                    yield text_at(x, y - RADIUS - 2, spot.edge, weight)
                y += RADIUS + self.cards_height(spot) - 3
                lines = spot.lines if spot.node.labelled_at <= self.step else []
                for row, text in enumerate(lines + ["⋯"] * spot.is_cut, start=1):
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
        for text, size, style in (
            (tree.title, 14 * self.zoom, 'font-weight="700"'),
            (summary, 12 * self.zoom, f'fill="{FAINT}"'),
            (omission.strip(), 12 * self.zoom, f'fill="{FAINT}" font-style="italic"'),
        ):
            for line in textwrap.wrap(text, max(int((self.width - 2 * MARGIN) / size / 0.56), 8)):
                y += round(size * 1.35)
                drawn += text_at(MARGIN, y, line, f'font-size="{number(size)}" {style}')
        return drawn, y + MARGIN / 2

    def _legend_entries(self) -> Iterator[tuple[str, str]]:
        """A sample drawn around the origin, and its meaning."""
        marks = {mark_at(spot.node, self.step) for spot in self.shown.values()}
        yield from ((_icons(mark, ["M0 0"]), mark.value) for mark in Mark if mark in marks)
        kinds = {self.shown[index].node.kind for index in self.detailed} - {Kind.PLAIN}
        for kind in filter(kinds.__contains__, Kind):
            shape = _shapes(None, ["M0 0" + looks.SHAPES[kind]])
            yield f'<g transform="scale(.55)">{shape}</g>', kind.value
        if self.links:
            yield self._dashed("M-8 0H8", 1), self.layout.link_name
        if self.layout.label_name and self.detailed:
            yield text_at(0, 4, "#", 'text-anchor="middle"'), self.layout.label_name

    def legend(self) -> tuple[str, float]:
        drawn, x, y = "", float(MARGIN), MARGIN / 2
        for sample, meaning in self._legend_entries():
            across = 30 + text_width(meaning)
            if x > MARGIN and x + across > self.width / self.zoom:
                x, y = MARGIN, y + 18
            words = text_at(12, 4, meaning, f'fill="{FAINT}"')
            drawn += f'<g transform="translate({_at(x + 8, y)})">{sample}{words}</g>'
            x += across
        return f'<g transform="scale({self.zoom:.3g})">{drawn}</g>', (y + MARGIN + 2) * self.zoom
