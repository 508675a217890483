"""A tree as a static picture: its heading and sentence, the tree, its frontier and its legend."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from ...common.errors import switch, whole_number
from .. import looks
from ..cards.thumbnail import thumbnail_size
from ..looks import FAINT, PAPER, TEXT, TEXT_SIZE
from ..svg import Svg, checked_width, document, number, text_at
from .arrangement import WITH_CARDS, WITHOUT_STATES, Arrangement, best_for, forms_for
from .figures import Form
from .labels import clipped, text_width
from .layout import Layout, as_tree, first_step, last_step_of, mark_at
from .narration import MOST_ROWS, Panel, counts_text, panel_of
from .tree import Kind, Mark, Step, Tree
from .tree_drawing import BOLD, Drawing, dashed, icons, shapes

MAX_NODES = 400
PAGE_WIDTH, NARROWEST = 880, 380
SCREEN_HEIGHT, PAGE_HEIGHT = 520, 1300
# A slide is drawn small and shown large, which makes all its type large.
SLIDE_SIZE, SLIDE_PIXELS = (720, 405), 1280
MOST_THUMBNAILS, TALLEST_THUMBNAIL = 24, 110
MARGIN, ROW = 14, 17
NARROWEST_PANEL, WIDEST_PANEL, MOST_MEASURED = 150, 215, 100
SLIDE_SCALE = 0.55  # the least that can be read from the back of a room
TITLE_SIZE, SENTENCE_SIZE = 15, 13


@dataclass(frozen=True)
class Options:
    """How to draw a tree, as `svg()` describes it."""

    max_nodes: int = MAX_NODES
    width: int | None = None
    positions: bool | None = None
    slide: bool = False
    predict: bool = False
    share: int = 1
    """How many pictures will stand side by side."""

    def __post_init__(self) -> None:
        checked_width(self.width)
        switch("slide", self.slide)
        switch("predict", self.predict)
        if self.positions is not None:
            switch("positions", self.positions)


def tree_svg(source: object, options: Options | None = None, step: int | None = None) -> Svg:
    """Draw anything that has a tree: its outcome or, with a `step`, what happened at that step."""
    return trees_svg([as_tree(source)], options or Options(), step)[0]


def trees_svg(trees: Sequence[Tree], options: Options, step: int | None) -> list[Svg]:
    """Draw trees that are to be compared. Those of one shape are laid out alike."""
    step = None if step is None else whole_number("step", step, 0)
    layouts = [layout_for(tree, options, step) for tree in trees]
    layouts[0].match(layouts[-1])
    steps = [None if step is None else min(step, layout.last_step) for layout in layouts]
    pictures = []
    for layout, at in zip(layouts, steps, strict=True):
        page = Page(layout, options, [at])
        if page.is_crowded and any(first_step(spot.node) for spot in layout.spots):
            page = Page(Layout(layout.tree, options.max_nodes, at, one_round=True), options, [at])
        pictures.append(page.draw(at))
    return pictures


def layout_for(tree: Tree, options: Options, step: int | None) -> Layout:
    """A small tree keeps one layout at every step. A big one is laid out as far as it has grown."""
    is_small = len(tree.nodes) <= looks.SMALL_TREE
    until = None if is_small or step is None else min(step, last_step_of(tree))
    return Layout(tree, options.max_nodes, until)


class Page:
    """Gives each part of the picture the same place at all of some steps. None is the outcome."""

    def __init__(self, layout: Layout, options: Options, steps: Sequence[int | None]) -> None:
        self.layout, self.options = layout, options
        told = layout.tree.steps
        self.news: dict[int | None, Step] = {
            step: told[step] for step in steps if step is not None and told
        }
        self.panel_rows = 8 if options.slide else MOST_ROWS
        panels = [panel for step in steps if (panel := self._panel(step))]
        self.is_small = len(layout.tree.nodes) <= looks.SMALL_TREE
        # The panel of a small search is as wide at every step, so that its slides line up.
        every = (
            [panel_of(step) for step in told[:MOST_MEASURED]] if self.is_small and panels else []
        )
        self.panel_width = max(map(_panel_width, filter(None, [*panels, *every])), default=0)
        self.aside = self.panel_width + MARGIN if panels else 0

        shrink = 1 + (options.share - 1) / 3  # pictures that share a row get smaller type
        page = max(options.width or PAGE_WIDTH, NARROWEST)
        self.width = (SLIDE_SIZE[0] if options.slide else page) * shrink / options.share
        if options.slide:
            self.height = SLIDE_SIZE[1] * shrink
            self._place_texts(steps)
            room = self.height - self.top - self.foot
            self._fit(room, room, SLIDE_SCALE, most_scale=1.5)
        else:
            self._fit(SCREEN_HEIGHT, PAGE_HEIGHT, looks.LEGIBLE_SCALE, most_scale=1.15)
            narrowest = min(self.width, 560 if self.news else NARROWEST)
            self.width = max(self.size[0] + 2 * MARGIN + self.aside, narrowest)
            self._place_texts(steps)
            room = max([self.size[1], *((len(panel.rows) + 3.5) * ROW for panel in panels)])
            self.height = self.top + room + self.foot

    @property
    def is_crowded(self) -> bool:
        """Whether this is a slide of a small tree that has tiny type or has lost its boards."""
        lacks_states = not self.arrangement.form.has_states and self.options.positions is None
        return self.options.slide and self.is_small and (self.scale < SLIDE_SCALE or lacks_states)

    def draw(self, step: int | None) -> Svg:
        layout, tree, news = self.layout, self.layout.tree, self.news.get(step)
        drawing = Drawing(
            layout, self.arrangement, self.stretch, layout.last_step if step is None else step
        )
        ringed = news.focus if news else None
        if news and news.question and self._is_asking(news) and news.question.is_cut is not None:
            ringed = news.question.node
        beside = self.width - self.aside
        left = (beside - self.size[0]) / 2
        spare = self.height - self.top - self.foot - self.size[1] if self.options.slide else 0
        place = f"translate({number(left)} {number(self.top + spare / 2)})scale({self.scale:.4g})"
        border = "" if self.options.slide else 'rx="8" stroke="#d5d9df"'
        size = f'width="{number(self.width)}" height="{number(self.height)}"'
        panel = self._panel(step)
        body = (
            f'<rect {size} fill="{PAPER}" {border}/>'
            f'<g fill="{TEXT}" font-size="{TEXT_SIZE}">{"".join(self._heading(step))}'
            f'<g transform="{place}">{drawing.svg(news, ringed)}</g>'
            f"{_panel_svg(panel, beside, self.top, self.panel_width) if panel else ''}"
            f'<g transform="translate(0 {number(self.height - self.foot)})">{self.legend}</g></g>'
        )
        options = self.options
        pixels = options.width or (SLIDE_PIXELS / options.share if options.slide else self.width)
        said = self._sentence(step) or tree.summary
        description = ". ".join(filter(None, [tree.title or "Tree", said]))
        return document(body, (self.width, self.height), pixels, description)

    def _forms(self) -> list[Form]:
        if self.options.positions is not None:
            return [WITH_CARDS] if self.options.positions else self._forms_without_states()
        positions = [spot.node.position for spot in self.layout.spots if spot.node.position]
        is_small = 0 < len(positions) <= MOST_THUMBNAILS and all(
            thumbnail_size(position)[1] < TALLEST_THUMBNAIL for position in positions
        )
        return forms_for(self.layout.spots) + [WITH_CARDS] * is_small

    def _forms_without_states(self) -> list[Form]:
        is_spider = any(spot.node.position for spot in self.layout.spots)
        return forms_for(self.layout.spots) if is_spider else list(WITHOUT_STATES)

    def _fit(
        self, height: float, most_height: float, least_scale: float, most_scale: float
    ) -> None:
        """Choose the form, the scale of the nodes, and how far their places are stretched."""
        width = self.width - 2 * MARGIN - self.aside
        tries = [Arrangement(self.layout.spots, form) for form in self._forms()]
        cards = [each for each in tries if each.form.has_cards]
        upright = [each for each in tries if not each.form.is_sideways and each.form.has_states]
        # On a page, it is worth some scrolling to have the cards, or to keep the tree upright.
        choices = [(cards, most_height), (upright, height), (upright, most_height)]
        choices = [*([] if self.options.slide else choices), (tries, most_height)]
        if self.options.slide and self.is_small:  # small type is better than no labels
            least_scale = min(least_scale, max(each.scale_for(width, height) for each in tries))
        for candidates, room in choices:
            if best := best_for(candidates, width, room, least_scale):
                fills_screen = best.scale_for(width, height)
                self.scale = min(best.scale_for(width, room), max(fills_screen, 0.9), most_scale)
                break
        else:
            best, room, self.scale = tries[0], height, min(least_scale * 1.2, 1)
            if self.options.positions:  # cards that were asked for are drawn, however small
                room = most_height if self.options.slide else best.size[1]
                self.scale = best.scale_for(width, room)
            elif best.size[1] * self.scale <= most_height:
                room = max(height, best.size[1] * self.scale)
        across, down = best.size[0] * self.scale, best.size[1] * self.scale
        self.arrangement = best
        self.stretch = (
            min(width / across, looks.MOST_STRETCH),
            min(max(height / down, 1), room / down, looks.MOST_STRETCH + (across > width)),
        )
        self.size = across * self.stretch[0], down * self.stretch[1]

    def _place_texts(self, steps: Sequence[int | None]) -> None:
        # Slides of one search are saved one by one, so each keeps room for a long sentence.
        least = 2 if self.options.slide and self.news else 0
        lines = max(
            least, *(len(self._wrap(self._sentence(step), SENTENCE_SIZE)) for step in steps)
        )
        self.status_lines = max(len(self._status_lines(step)) for step in steps)
        self.top = MARGIN + (1 + self.status_lines + lines) * ROW + 8
        self.legend, self.foot = self._legend()

    def _is_asking(self, news: Step) -> bool:
        return self.options.predict and news.question is not None

    def _panel(self, step: int | None) -> Panel | None:
        news = self.news.get(step)
        if news is None:
            return None
        return panel_of(news, is_asking=self._is_asking(news), most_rows=self.panel_rows)

    def _sentence(self, step: int | None) -> str:
        news = self.news.get(step)
        if news and news.question and self.options.predict:
            return f"{news.sentence} {news.question.text}"
        return news.sentence if news else ""

    def _status_lines(self, step: int | None) -> list[str]:
        last, status = self.layout.last_step, self.layout.tree.summary
        if step is not None and step < last:
            counts = counts_text(self.news[step]) if self.news else ""
            status = "; ".join(filter(None, [f"Step {step:,} of {last:,}", counts]))
        return self._wrap(status, 12)

    def _wrap(self, text: str, size: float) -> list[str]:
        letter = text_width(text) / max(len(text), 1) * size / TEXT_SIZE
        return textwrap.wrap(text, max(int((self.width - 2 * MARGIN) / (letter or 1) * 0.95), 8))

    def _heading(self, step: int | None) -> Iterator[str]:
        y = MARGIN + 10
        title = clipped(self.layout.tree.title, int((self.width - 2 * MARGIN) / TITLE_SIZE / 0.62))
        if title:
            yield text_at(MARGIN, y, title, f'font-size="{TITLE_SIZE}" {BOLD}')
        for row, line in enumerate(self._status_lines(step), start=1):
            yield text_at(MARGIN, y + row * ROW, line, f'font-size="12" fill="{FAINT}"')
        for row, line in enumerate(self._wrap(self._sentence(step), SENTENCE_SIZE), start=1):
            down = y + (self.status_lines + row) * ROW + 2
            yield text_at(MARGIN, down, line, f'font-size="{SENTENCE_SIZE}"')

    def _legend_entries(self) -> Iterator[tuple[str, str]]:
        """A sample drawn around the origin, and its meaning. It is the same at every step."""
        layout = self.layout
        nodes = [spot.node for spot in layout.spots]
        marks = {mark_at(node, layout.last_step) for node in nodes}
        if self.news or any(first_step(node) for node in nodes):
            marks |= {mark for node in nodes for _, mark in node.changes}
        yield from ((icons(mark, ["M0 0"]), mark.value) for mark in Mark if mark in marks)
        for kind in Kind.MAX, Kind.MIN, Kind.CHANCE:
            if any(node.kind is kind for node in nodes):
                shape = shapes(None, ["M0 0" + looks.SHAPES[kind]])
                yield f'<g transform="scale(.45)">{shape}</g>', kind.value
        if len(layout.links) > looks.MOST_LINKS:
            yield "", f"{len(layout.links):,} cross links left out."
        elif layout.links:
            yield dashed("M-8 0H8", 1), layout.link_name
        if layout.label_name:
            yield text_at(0, 4, "#", f'text-anchor="middle" {BOLD}'), str(layout.label_name)
        if layout.omission:
            yield "", layout.omission

    def _legend(self) -> tuple[str, float]:
        drawn, x, y = "", float(MARGIN), 16.0
        for sample, meaning in self._legend_entries():
            indent = 19 if sample else 0
            across = indent + text_width(meaning) + 12
            if x > MARGIN and x + across > self.width:
                x, y = MARGIN, y + ROW
            drawn += f'<g transform="translate({number(x + 7)} {number(y)})">{sample}</g>'
            drawn += text_at(x + indent, y + 4, meaning, f'fill="{FAINT}"')
            x += across
        return drawn, y + MARGIN


def _panel_width(panel: Panel) -> int:
    columns = zip(*[panel.head] * bool(panel.head), *panel.rows, strict=True)
    table = sum(max(map(text_width, column)) + 9 for column in columns) + 8
    return ceil(min(max(table, text_width(panel.foot) + 16, NARROWEST_PANEL), WIDEST_PANEL))


def _panel_svg(panel: Panel, left: float, top: float, width: int) -> str:
    table = [panel.head] * bool(panel.head) + panel.rows
    height = (len(table) + 1 + bool(panel.foot)) * ROW + 10
    drawn = f'<rect width="{width}" height="{height}" rx="6" fill="#f0f2f5"/>'
    drawn += text_at(8, ROW, panel.title, BOLD)
    # The numbers take the room that they need, from the right, and the names get the rest.
    columns = list(zip(*table, strict=True))
    right = width - 8.0
    for column in reversed(columns[1:]):
        for row, text in enumerate(column, start=2):
            drawn += text_at(right, row * ROW, text, 'text-anchor="end"')
        right -= max(map(text_width, column)) + 9
    for row, name in enumerate(columns[0] if columns else (), start=2):
        while len(name) > 2 and text_width(name) > right - 8:
            name = clipped(name, len(name) - 1)
        drawn += text_at(8, row * ROW, name) if name else ""
    if panel.foot:
        drawn += text_at(8, (len(table) + 2) * ROW, panel.foot, f'fill="{FAINT}"')
    return f'<g transform="translate({number(left)} {number(top)})">{drawn}</g>'
