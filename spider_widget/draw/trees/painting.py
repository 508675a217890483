"""The paths and texts of a layout at one step, and their legend."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...engine.position import Position
from ..cards.thumbnail import chips_for, thumbnail
from ..parts import Part
from ..svg import number, text_at
from .contents import Image
from .excerpt import Excerpt
from .labels import is_bold
from .layout import Layout
from .shapes import Point, Shape
from .styles import LAYERS, LINE_HEIGHT, MOST_LINKS, SIGNS, TEXT_STYLES
from .tree import Link, Mark, NodeKind, Step, Tree

_SMALL_SYMBOLS = {
    NodeKind.MAX: "m0-6l6.5 11.5h-13z",
    NodeKind.MIN: "m0 6l6.5-11.5h-13z",
    NodeKind.CHANCE: SIGNS["dot"],
}
_LINK_SAMPLE, _NUMBER_SAMPLE = "M-8 0H9", "M-1-4l-2 8M3-4l-2 8M-3.5-1.5h8M-4.5 1.5h8"
# Of a user's function we know what it did with a node, and not why.
_TRACED_MARKS = {Mark.UNVISITED: "not expanded"}


class Painting:
    """Nodes keep their size while their places are stretched. One without room is only its icon.

    With the `news` of the step, it also shows the focus, the path, the rollout and what changed.
    """

    def __init__(
        self, excerpt: Excerpt, layout: Layout, stretch: Point, step: int, news: Step | None
    ) -> None:
        self.paths: dict[str, str] = defaultdict(str)  # by layer
        self.texts: list[tuple[float, float, str, list[str]]] = []
        self.pictures: list[tuple[float, float, Image | Position, bool]] = []

        self._excerpt, self._layout, self._step, self._news = excerpt, layout, step, news
        present = {i: node for i, node in excerpt.nodes.items() if node.first_step <= step}
        self._marks = {index: node.mark_at(step) for index, node in present.items()}
        self._points = {i: (x * stretch[0], y * stretch[1]) for i, (x, y) in layout.places.items()}
        across, along = stretch[::-1] if layout.is_sideways else stretch
        self._shapes = {
            i: layout.shapes[i] for i in present if along > 0.9 and layout.crowding[i] <= across
        }
        for link in excerpt.links if len(excerpt.links) <= MOST_LINKS else ():
            self._add_link(link)
        for index, node in present.items():
            if node.parent is not None:
                self._add_edge(node.parent, index)
            self._add_node(index)
        if news and news.focus is not None and news.focus in present:
            self._add_focus(news.focus, has_rollout=news.rollout is not None)

    def svg(self) -> str:
        paths = "".join(
            _path_svg(pen, self.paths[name]) for name, pen in LAYERS.items() if name in self.paths
        )
        cards = [picture for _, _, picture, _ in self.pictures if isinstance(picture, Position)]
        pictures = "".join(_picture_svg(*each) for each in self.pictures)
        texts = "".join(
            text_at(x, y, text, _attributes(*(TEXT_STYLES[style] for style in styles)))
            for x, y, text, styles in self.texts
        )
        return (
            f'<g stroke-linecap="round" stroke-linejoin="round">{paths}</g>'
            f'{chips_for(cards) if cards else ""}{pictures}<g text-anchor="middle">{texts}</g>'
        )

    def _add_link(self, link: Link) -> None:
        # A repeat is not given away before the search has noticed it.
        is_known = link.move or self._marks.get(link.source) is Mark.REPEATED
        if is_known and link.source in self._marks and link.target in self._marks:
            (x0, y0), (x, y) = self._points[link.source], self._points[link.target]
            bend = (x0 + x) / 2 + (60 if abs(x - x0) < 30 else 0), (y0 + y) / 2 + 24
            self.paths["links"] += f"M{_at(x0, y0)}Q{_at(*bend)} {_at(x, y)}"

    def _add_edge(self, parent: int, index: int) -> None:
        (x0, y0), (x, y) = self._end(parent, 1), self._end(index, -1)
        # The line is the search's answer, so it is not given away before the last step.
        if index in self._excerpt.line and self._step == self._excerpt.last_step:
            layer = "line"
        elif self._news and index in self._news.path:
            layer = "path"
        else:
            layer = "pruned edges" if self._marks[index] is Mark.PRUNED else "edges"
        self.paths[layer] += f"M{_at(x0, y0)}L{_at(x, y)}"
        # A move of the line is spelled out even where its node has no room.
        lines = self._excerpt.contents[index].lines
        if layer == "line" and lines and index not in self._shapes and y - y0 > 1.5 * LINE_HEIGHT:
            for styles in ["bold", "halo"], ["bold"]:
                self.texts.append(((x0 + x) / 2, (y0 + y) / 2 + 4, lines[0].text, styles))

    def _add_node(self, index: int) -> None:
        (x, y), shape = self._points[index], self._shapes.get(index)
        mark = self._marks[index] or "unmarked"
        if shape:
            self.paths[f"{mark} shapes"] += f"M{_at(x, y)}{shape.outline}"
            self._add_contents(index, shape)
        if self._marks[index] or not shape:
            right, down = shape.icon if shape else (0, 0)
            self.paths[f"{mark} icons"] += f"M{_at(x + right, y + down)}{SIGNS[mark]}"

    def _add_contents(self, index: int, shape: Shape) -> None:
        excerpt, (x, y) = self._excerpt, self._points[index]
        lines, picture = excerpt.contents[index].lines, excerpt.contents[index].picture
        is_pruned = self._marks[index] is Mark.PRUNED
        for (text, style), baseline in zip(lines, shape.baselines, strict=False):
            self.texts.append((x, y + baseline, text, [style, *["pruned"] * is_pruned]))
        labels, (right, down) = excerpt.labels(index, self._step), shape.labels
        before = excerpt.labels(index, self._step - 1) if self._news and self._step else labels
        for row, text in enumerate(labels):
            is_new, is_unnamed = text not in before, is_bold(text)
            styles = {"pruned": is_pruned, "beside": right, "new": is_new, "bold": is_unnamed}
            baseline = y + down + row * LINE_HEIGHT
            self.texts.append((x + right, baseline, text, [s for s in styles if styles[s]]))
        if picture and shape.picture is not None:
            self.pictures.append((x, y + shape.picture, picture, is_pruned))
        if excerpt.incomplete_from(index) <= self._step:
            x, y = self._end(index, 1)
            x, y = (x + 8, y + 4) if self._layout.is_sideways else (x, y + 8)
            self.texts.append((x, y, "…", []))

    def _add_focus(self, index: int, has_rollout: bool) -> None:
        outline = self._shapes[index].outline if index in self._shapes else SIGNS["dot"]
        self.paths["focus"] = f"M{_at(*self._points[index])}{outline}"
        if has_rollout:
            arrow = SIGNS["rollout right" if self._layout.is_sideways else "rollout down"]
            self.paths["rollout"] = f"M{_at(*self._end(index, 1))}{arrow}"

    def _end(self, index: int, side: int) -> Point:
        """Where the edges to a node's children start (1), or where its own edge arrives (-1)."""
        (x, y), shape = self._points[index], self._shapes.get(index)
        if not shape:
            return x, y
        if self._layout.is_sideways:
            return x + side * shape.wide[side > 0], y
        return x, y + side * shape.tall[side > 0]


class LegendEntry(NamedTuple):
    """A meaning, the layer and the path of its sample, and the step at which it is first needed."""

    meaning: str
    layer: str
    path: str
    since: int = 0


def legend_of(excerpt: Excerpt, step: int | None) -> list[tuple[str, str, str]]:
    """What is needed by a step, since the rest would tell what is to come. None is the outcome."""
    entries = legend_entries(excerpt, is_outcome=step is None)
    return [entry[:3] for entry in entries if step is None or entry.since <= step]


def legend_entries(excerpt: Excerpt, *, is_outcome: bool = False) -> Iterator[LegendEntry]:
    nodes = excerpt.nodes.values()
    changes = [change for node in nodes for change in node.changes[-1 if is_outcome else 0 :]]
    if excerpt.may_cut and not is_outcome:
        changes += [(0, Mark.EXPANDED), (0, Mark.PRUNED)]
    yield from mark_entries(excerpt.tree, changes)
    repeats = [step for step, mark in changes if mark is Mark.REPEATED]
    for kind, outline in _SMALL_SYMBOLS.items():
        if steps := [node.first_step for node in nodes if node.kind is kind]:
            yield LegendEntry(kind.value, "unmarked shapes", f"M0 0{outline}", min(steps))
    if excerpt.tree.links and excerpt.links:
        yield LegendEntry("other moves", "links", _LINK_SAMPLE)
    elif excerpt.links and repeats:
        same = "same position" if excerpt.nodes[0].position else "same state"
        yield LegendEntry(same, "links", _LINK_SAMPLE, min(repeats))
    if excerpt.label_name:
        yield LegendEntry(str(excerpt.label_name), "unmarked icons", _NUMBER_SAMPLE)


def mark_entries(tree: Tree, changes: list[tuple[int, Mark]]) -> list[LegendEntry]:
    """An entry for each mark that is given at some step."""
    firsts = {mark: step for step, mark in sorted(changes, reverse=True)}
    words = _TRACED_MARKS if tree.has_own_labels else {}
    return [
        LegendEntry(
            words.get(mark, mark.value), f"{mark} icons", f"M0 0{SIGNS[mark]}", firsts[mark]
        )
        for mark in filter(firsts.__contains__, Mark)
    ]


def sample_of(layer: str, path: str) -> Part:
    """The sample of an entry of the legend."""
    pen = LAYERS[layer] | {"stroke-opacity": "1", "transform": "translate(7 10)"}
    return Part(_path_svg(pen, path), 19, 15)


def _path_svg(pen: Mapping[str, str], path: str) -> str:
    return f'<path {_attributes(pen)} d="{path}"/>'


def _picture_svg(middle: float, top: float, picture: Image | Position, is_pruned: bool) -> str:
    if isinstance(picture, Position):
        drawn = thumbnail(picture, middle, top)
    else:
        width, height = picture.size
        place = f'x="{number(middle - width / 2)}" y="{number(top)}"'
        drawn = f'<image {place} width="{width}" height="{height}" href="{picture.address}"/>'
    return f'<g opacity=".4">{drawn}</g>' if is_pruned else drawn


def _attributes(*styles: Mapping[str, str]) -> str:
    return " ".join(f'{name}="{value}"' for style in styles for name, value in style.items())


def _at(x: float, y: float) -> str:
    return f"{number(x)} {number(y)}"
