"""The nodes and edges of a tree at one step, as SVG. js/src/explorer/painter.ts draws alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from .. import looks
from ..cards.thumbnail import chips_for, thumbnail
from ..looks import EDGE, FAINT, PAPER, TEXT_LINE
from ..svg import number, text_at
from .arrangement import Arrangement
from .layout import Layout, Spot, first_step, mark_at
from .tree import Mark, Step

Point = tuple[float, float]

BOLD = 'font-weight="700"'
STYLES = {
    "edge": f'fill="{FAINT}"',
    "state": "",
    "board": 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace"',
    "comment": 'font-style="italic"',
}


def icons(mark: Mark | None, starts: list[str]) -> str:
    look = looks.MARKS[mark]
    paint = f'fill="{look.colour}"' if look.filled else 'fill="none" stroke-width="1.6"'
    return f'<path stroke="{look.colour}" {paint} d="{"".join(at + look.icon for at in starts)}"/>'


def shapes(mark: Mark | None, outlines: list[str]) -> str:
    colour, path = looks.MARKS[mark].colour, "".join(outlines)
    tint = 'fill="none" stroke-dasharray="3 2"' if mark is Mark.PRUNED else f'fill="{colour}"'
    return (
        f'<path fill="{PAPER}" d="{path}"/>'
        f'<path {tint} fill-opacity=".13" stroke="{colour}" stroke-width="1.2" d="{path}"/>'
    )


def dashed(path: str, opacity: float) -> str:
    paint = f'stroke="{looks.MARKS[Mark.REPEATED].colour}" stroke-opacity="{opacity}"'
    return f'<path fill="none" {paint} stroke-dasharray="3 4" d="{path}"/>'


def _at(x: float, y: float) -> str:
    return f"{number(x)} {number(y)}"


class Drawing:
    """An arrangement whose nodes have their full size, and whose places are stretched.

    Where it is squeezed instead, a node without room shrinks to its icon.
    """

    def __init__(self, layout: Layout, arrangement: Arrangement, stretch: Point, step: int) -> None:
        self.layout, self.step, self.figures = layout, step, arrangement.figures
        self.form = arrangement.form
        self.points = [(x * stretch[0], y * stretch[1]) for x, y in arrangement.points]
        self.marks = {
            index: mark_at(spot.node, step)
            for index, spot in enumerate(layout.spots)
            if first_step(spot.node) <= step
        }
        across, along = stretch[::-1] if self.form.is_sideways else stretch
        self.detailed = {i for i in self.marks if along > 0.9 and arrangement.crowding[i] <= across}
        self.links = layout.links if len(layout.links) <= looks.MOST_LINKS else []

    def svg(self, news: Step | None, ringed: int | None) -> str:
        """With the `news` of the step, it also shows the path, the rollout and what changed."""
        spot_of = self.layout.spot_of
        path = {spot_of.get(index) for index in news.path} if news else set()
        ringed = None if ringed is None else spot_of.get(ringed)
        under = self._links() + self._edges(path) + self._ring(ringed, bool(news and news.rollout))
        texts = "".join(text for index in self.marks for text in self._texts(index, bool(news)))
        return (
            f'<g stroke-linecap="round" stroke-linejoin="round">{under}{self._nodes()}</g>'
            f'{self._pictures()}<g text-anchor="middle">{texts}</g>'
        )

    def _is_bold(self, spot: Spot) -> bool:
        """The line is the search's answer, so it is not given away before the last step."""
        return spot.on_line and self.step == self.layout.last_step

    def _end(self, index: int, *, is_foot: bool) -> Point:
        """Where the edges to a node's children start, or where its own edge arrives."""
        (x, y), figure = self.points[index], self.figures[index]
        if index not in self.detailed:
            return x, y
        if self.form.is_sideways:
            return x + (figure.right if is_foot else -figure.left), y
        return x, y + (figure.bottom if is_foot else -figure.top)

    def _edges(self, path: set[int | None]) -> str:
        edges: dict[str, str] = defaultdict(str)
        paints = {
            "cut": f'stroke="{EDGE}" stroke-opacity=".6" stroke-dasharray="2 3"',
            "plain": f'stroke="{EDGE}"',
            "path": f'stroke="{looks.FOCUS_COLOUR}" stroke-width="2.5"',
            "line": f'stroke="{looks.LINE_COLOUR}" stroke-width="3"',
        }
        for index, mark in self.marks.items():
            spot = self.layout.spots[index]
            if spot.parent is not None:
                kind = "path" if index in path else "cut" if mark is Mark.PRUNED else "plain"
                start, end = self._end(spot.parent, is_foot=True), self._end(index, is_foot=False)
                edges["line" if self._is_bold(spot) else kind] += f"M{_at(*start)}L{_at(*end)}"
        return "".join(f'<path {paints[k]} d="{edges[k]}"/>' for k in paints if k in edges)

    def _links(self) -> str:
        path = ""
        for link in self.links:
            if link.source in self.marks and link.target in self.marks:
                # A repeat is not given away before the search has noticed it.
                if not link.move and self.marks[link.source] is not Mark.REPEATED:
                    continue
                (x0, y0), (x, y) = self.points[link.source], self.points[link.target]
                bend = (x0 + x) / 2 + (60 if abs(x - x0) < 30 else 0), (y0 + y) / 2 + 24
                path += f"M{_at(x0, y0)}Q{_at(*bend)} {_at(x, y)}"
        return dashed(path, 0.55 if len(self.links) < 20 else 0.3)

    def _ring(self, index: int | None, has_rollout: bool) -> str:
        if index is None or index not in self.marks:
            return ""
        outline = self.figures[index].outline if index in self.detailed else looks.DOT
        paint = f'fill="none" stroke="{looks.FOCUS_COLOUR}"'
        ring = f'<path {paint} stroke-width="6" d="M{_at(*self.points[index])}{outline}"/>'
        wave = f"M{_at(*self._end(index, is_foot=True))}{looks.WAVES[self.form.is_sideways]}"
        return ring + f'<path {paint} stroke-width="1.6" d="{wave}"/>' * has_rollout

    def _nodes(self) -> str:
        outlines, starts = defaultdict(list), defaultdict(list)
        for index, mark in self.marks.items():
            (x, y), figure = self.points[index], self.figures[index]
            if index not in self.detailed:
                starts[mark].append(f"M{_at(x, y)}")
                continue
            outlines[mark].append(f"M{_at(x, y)}{figure.outline}")
            if mark:
                starts[mark].append(f"M{_at(x + figure.icon[0], y + figure.icon[1])}")
        return "".join(
            paint(mark, paths[mark])
            for paint, paths in ((shapes, outlines), (icons, starts))
            for mark in looks.MARKS
            if mark in paths
        )

    def _pictures(self) -> str:
        drawn, positions = "", []
        for index in sorted(self.detailed):
            (x, y), top, spot = (
                self.points[index],
                self.figures[index].picture,
                self.layout.spots[index],
            )
            if top is None:
                continue
            if spot.image:
                address, width, height = spot.image
                place = f'x="{number(x - width / 2)}" y="{number(y + top)}"'
                picture = f'<image {place} width="{width}" height="{height}" href="{address}"/>'
            elif spot.node.position:
                positions.append(spot.node.position)
                picture = thumbnail(spot.node.position, x, y + top)
            is_cut = self.marks[index] is Mark.PRUNED
            drawn += f'<g opacity=".4">{picture}</g>' if is_cut else picture
        return (chips_for(positions) if positions else "") + drawn

    def _texts(self, index: int, shows_changes: bool) -> Iterator[str]:
        (x, y), spot, figure = self.points[index], self.layout.spots[index], self.figures[index]
        if index not in self.detailed:
            yield from self._move_on_line(index)
            return
        grey = ' fill-opacity=".5"' * (self.marks[index] is Mark.PRUNED)
        for line, baseline in zip(spot.lines, figure.baselines, strict=True):
            if baseline is not None:
                yield text_at(x, y + baseline, line.text, STYLES[line.style] + grey)
        before = self.layout.labels(spot, self.step - 1) if shows_changes else None
        across, down = figure.labels
        for row, text in enumerate(self.layout.labels(spot, self.step)):
            style = ' text-anchor="start"' * bool(across) + grey
            style += f" {BOLD}" * ("=" not in text)  # the label that the legend names
            if before is not None and self.step and text not in before:
                style += f' fill="{looks.FOCUS_COLOUR}"'
            yield text_at(x + across, y + down + row * TEXT_LINE, text, style)
        if spot.is_cut:
            yield text_at(x, y + figure.bottom + 7, "…", f'fill="{FAINT}"')

    def _move_on_line(self, index: int) -> Iterator[str]:
        """In an overview, the moves of the bold line are still spelled out."""
        spot = self.layout.spots[index]
        if self._is_bold(spot) and spot.parent is not None and spot.lines:
            (x0, y0), (x, y), line = self.points[spot.parent], self.points[index], spot.lines[0]
            if y - y0 > 2 * TEXT_LINE:
                x, y, width = (x0 + x) / 2, (y0 + y) / 2, line.width * 1.15
                box = f'x="{number(x - width / 2)}" y="{number(y - 6)}" width="{number(width)}"'
                yield f'<rect {box} height="12" fill="{PAPER}"/>' + text_at(
                    x, y + 4, line.text, BOLD
                )
