"""A whole picture of a tree: its heading, the painting, the panel beside it and the legend."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from ...common.errors import switch
from ..cards.thumbnail import thumbnail_size
from ..looks import FAINT, PAPER, TEXT
from ..svg import Svg, checked_width, document, moved, number, text_at
from ..text import TEXT_SIZE, fitted, text_width, wrapped
from .excerpt import Excerpt
from .layout import Layout, best_layout, layouts_of
from .painting import Painting, legend_of, path_svg
from .panel import MOST_ROWS, ROW, Panel, counts_text, panel_of
from .styles import LEGIBLE_SCALE, MOST_LINKS, MOST_STRETCH, SMALL_TREE
from .tree import Step

MAX_NODES = 400
PAGE_WIDTH, NARROWEST, NARROWEST_WITH_STEP = 880, 380, 560
SCREEN_HEIGHT, PAGE_HEIGHT = 520, 1300
# A slide is drawn small and shown large, which makes all its type large.
SLIDE_SIZE, SLIDE_PIXELS = (720, 405), 1280
SLIDE_SCALE = 0.55  # the least that can be read from the back of a room
MOST_THUMBNAILS, TALLEST_THUMBNAIL = 24, 110
MOST_MEASURED = 100
MARGIN = 14


@dataclass(frozen=True)
class Options:
    """How to draw a tree, as `Svg` describes it."""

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


class Page:
    """Gives each part of the picture one place for all of some steps. None is the outcome."""

    def __init__(self, excerpt: Excerpt, options: Options, steps: Sequence[int | None]) -> None:
        self.excerpt, self.options, tree = excerpt, options, excerpt.tree
        self.steps, self.is_small = steps, len(tree.nodes) <= SMALL_TREE
        self.news: dict[int | None, Step] = {
            step: tree.steps[step] for step in steps if step is not None and tree.steps
        }
        panels = [panel.size for step in steps if (panel := self._panel(step))]
        if self.news and self.is_small:  # slides that are saved one by one have to line up
            others = filter(None, map(panel_of, tree.steps[:MOST_MEASURED]))
            panels += [(panel.size[0], 0) for panel in others]
        self.aside = max((width + MARGIN for width, _ in panels), default=0)

        shrink = 1 + (options.share - 1) / 3  # pictures that share a row get smaller type
        if options.slide:
            self.width, self.height = SLIDE_SIZE[0] * shrink / options.share, SLIDE_SIZE[1] * shrink
            self.room = self.height - self._top() - self._legend()[1]
            self._fit(self.room, self.room, SLIDE_SCALE, most_scale=1.5)
        else:
            self.width = max(options.width or PAGE_WIDTH, NARROWEST) * shrink / options.share
            tallest = inf if options.positions else PAGE_HEIGHT
            self._fit(SCREEN_HEIGHT, tallest, LEGIBLE_SCALE, most_scale=1.15)
            narrowest = min(self.width, NARROWEST_WITH_STEP if self.news else NARROWEST)
            self.width = max(self.size[0] + 2 * MARGIN + self.aside, narrowest)
            self.room = max([self.size[1], *(height for _, height in panels)])
            self.height = self._top() + self.room + self._legend()[1]
        self.top = self._top()

    @property
    def is_crowded(self) -> bool:
        """Whether this is a slide of a small tree that has tiny type or has lost its boards."""
        is_poor = self.scale < SLIDE_SCALE or self.has_lost_states
        return self.options.slide and self.is_small and is_poor

    def draw(self, step: int | None) -> Svg:
        excerpt, options, news = self.excerpt, self.options, self.news.get(step)
        if news and news.question and options.predict and news.question.is_cut is not None:
            news = replace(news, focus=news.question.node)
        moment = excerpt.last_step if step is None else step
        painting = Painting(excerpt, self.layout, self.stretch, moment, news).svg()
        beside, panel = self.width - self.aside, self._panel(step)
        left, spare = (beside - self.size[0]) / 2, (self.room - self.size[1]) * options.slide
        parts = [
            *(text_at(MARGIN, MARGIN + 10 + row * ROW, *line) for row, line in self._heading(step)),
            moved(painting, left, self.top + spare / 2, self.scale),
            moved(panel.svg(self.aside - MARGIN), beside, self.top) if panel else "",
            moved(self._legend()[0], 0, self.top + self.room),
        ]
        border = "" if options.slide else 'rx="8" stroke="#d5d9df"'
        size = f'width="{number(self.width)}" height="{number(self.height)}"'
        body = f'<rect {size} fill="{PAPER}" {border}/>'
        body += f'<g fill="{TEXT}" font-size="{TEXT_SIZE}">{"".join(parts)}</g>'
        pixels = options.width or (SLIDE_PIXELS / options.share if options.slide else self.width)
        words = excerpt.tree.title or "Tree", self._sentence(step) or excerpt.tree.summary
        return document(body, (self.width, self.height), pixels, ". ".join(filter(None, words)))

    def _layouts(self) -> list[Layout]:
        """Unless they are asked for, Spider's cards are tried only in a few small nodes."""
        excerpt, states = self.excerpt, self.options.positions
        indices = list(excerpt.nodes)
        cards = [node.position for node in excerpt.nodes.values() if node.position]
        if states is not None or not cards:
            return layouts_of(excerpt, indices, states)
        layouts = layouts_of(excerpt, indices, states=False)
        tallest = max(thumbnail_size(position)[1] for position in cards)
        if len(cards) <= MOST_THUMBNAILS and tallest < TALLEST_THUMBNAIL:
            layouts += layouts_of(excerpt, indices, states=True)
        return layouts

    def _fit(self, height: float, tallest: float, least_scale: float, most_scale: float) -> None:
        """Choose the layout, the scale of its nodes, and how far their places are stretched.

        The tree should be `height` tall, but may grow to `tallest` rather than have small type.
        """
        width, layouts = self.width - 2 * MARGIN - self.aside, self._layouts()
        if self.options.positions or (self.options.slide and self.is_small):
            # Here small type is better than nodes that are only icons.
            least_scale = min(least_scale, max(each.scale_in(width, tallest) for each in layouts))
        if best := best_layout(layouts, (width, tallest), least_scale):
            wanted = min(max(best.scale_in(width, height), 0.9), most_scale)
            self.layout, self.scale = best, min(best.scale_in(width, tallest), wanted)
        else:
            self.layout, self.scale = layouts[0], least_scale * 1.2
        self.has_lost_states = layouts[0].has_states and not self.layout.has_states
        across, down = (side * self.scale for side in self.layout.size)
        height = max(height, down) if round(down) <= tallest else height
        most_down = MOST_STRETCH + (across > width)  # a squeezed tree needs longer edges
        self.stretch = min(width / across, MOST_STRETCH), min(height / down, most_down)
        self.size = across * self.stretch[0], down * self.stretch[1]

    def _top(self) -> float:
        """Where the tree begins. A slide of a step keeps room for a sentence of two lines."""
        rows = [row + 1 for step in self.steps for row, _ in self._heading(step)]
        return MARGIN + max([*rows, 4 if self.options.slide and self.news else 1]) * ROW + 8

    def _panel(self, step: int | None) -> Panel | None:
        if step not in self.news:
            return None
        is_asking = self.options.predict and self.news[step].question is not None
        rows = 8 if self.options.slide else MOST_ROWS
        return panel_of(self.news[step], is_asking=is_asking, most_rows=rows)

    def _sentence(self, step: int | None) -> str:
        news = self.news.get(step)
        if news and news.question and self.options.predict:
            return f"{news.sentence} {news.question.text}"
        return news.sentence if news else ""

    def _heading(self, step: int | None) -> list[tuple[int, tuple[str, str]]]:
        """The row, text and style of each line: the title, the status and the sentence."""
        tree, last, width = self.excerpt.tree, self.excerpt.last_step, self.width - 2 * MARGIN
        status = tree.summary
        if step is not None and step < last:
            counts = counts_text(self.news[step]) if self.news else ""
            status = "; ".join(filter(None, [f"Step {step:,} of {last:,}", counts]))
        lines = [(fitted(tree.title, width, 15, bold=True), 'font-size="15" font-weight="700"')]
        lines += [(line, f'font-size="12" fill="{FAINT}"') for line in wrapped(status, width, 12)]
        lines += [(line, 'font-size="13"') for line in wrapped(self._sentence(step), width, 13)]
        return [(row, line) for row, line in enumerate(lines) if line[0]]

    def _legend(self) -> tuple[str, float]:
        """The legend, and its height."""
        excerpt, is_outcome = self.excerpt, self.steps[0] is None
        entries = [
            ("", f"{len(excerpt.links):,} cross links left out.")
            if layer == "links" and len(excerpt.links) > MOST_LINKS
            else (path_svg(layer, path), meaning)
            for meaning, layer, path in legend_of(excerpt, is_outcome=is_outcome)
        ]
        drawn, x, y = "", float(MARGIN), 16.0
        for sample, meaning in entries + [("", excerpt.omission)] * bool(excerpt.omission):
            indent = 19 if sample else 0
            across = indent + text_width(meaning) + 12
            if x > MARGIN and x + across > self.width:
                x, y = MARGIN, y + ROW
            drawn += moved(sample, x + 7, y)
            drawn += text_at(x + indent, y + 4, meaning, f'fill="{FAINT}"')
            x += across
        return drawn, y + MARGIN
