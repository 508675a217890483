"""A whole picture of a tree: its heading, the painting, the panel beside it and the legend."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from ...common.errors import SpiderError, switch
from ..cards.thumbnail import thumbnail_size
from ..looks import QUIET
from ..parts import MARGIN, Part, heading, in_a_row, paragraph, sheet, stacked
from ..svg import Svg, checked_width, text_at
from ..text import TEXT_SIZE, text_width
from .excerpt import Excerpt
from .layout import Layout, best_layout, layouts_of
from .listing import idle_code, listing
from .painting import Painting, legend_of, sample_of
from .panel import MOST_ROWS, Panel, counts_text, panel_of
from .styles import LEGIBLE_SCALE, MOST_LINKS, MOST_STRETCH, SMALL_TREE
from .tree import Question, Step

MAX_NODES = 400
PAGE_WIDTH, NARROWEST, NARROWEST_WITH_STEP = 880, 380, 560
SCREEN_HEIGHT, PAGE_HEIGHT = 520, 1300
# A slide is drawn small and shown large, which makes all its type large.
SLIDE_SIZE, SLIDE_PIXELS = (720, 405), 1280
SLIDE_SCALE = 0.55  # the least that can be read from the back of a room
TRACE_SLIDE_SCALE = 0.4  # a trace has half the room, and takes smaller type rather than move
MOST_THUMBNAILS, TALLEST_THUMBNAIL = 24, 110
MOST_MEASURED = 100  # steps, for the width of the panel
SLIDE_HEADING = 70  # the slide of a step keeps room for a sentence of two lines
MOST_LINES, GAP = 10, 6
# A listing stands beside its tree if the picture is wide enough, and otherwise below it.
LISTING_PAGE_WIDTH, LISTING_BESIDE, LISTING_SHARE, WIDEST_LISTING = 1000, 640, 0.45, 720
SLIDE_LISTING_SCALE, TALLEST_LISTING = 0.78, 760


@dataclass(frozen=True)
class Options:
    """How to draw a tree, as `Svg` describes it."""

    max_nodes: int = MAX_NODES
    width: int | None = None
    positions: bool | None = None
    slide: bool = False
    predict: bool = False
    show: str | None = None

    def __post_init__(self) -> None:
        checked_width(self.width)
        switch("slide", self.slide)
        switch("predict", self.predict)
        if self.positions is not None:
            switch("positions", self.positions)
        if self.show not in (None, "map", "tree", "both"):
            raise SpiderError(f'show must be "map", "tree" or "both", not {self.show!r:.40}')


class Page:
    """Gives each part of the picture one place for all of some steps. None is the outcome.

    `share` is the number of pictures that will stand side by side.
    """

    def __init__(
        self, excerpt: Excerpt, options: Options, steps: Sequence[int | None], share: int = 1
    ) -> None:
        self.excerpt, self.options, self.steps, self.share = excerpt, options, steps, share
        tree = excerpt.tree
        self.is_small = len(tree.nodes) <= SMALL_TREE
        self.news: dict[int | None, Step] = {
            step: tree.steps[step] for step in steps if step is not None and tree.steps
        }
        panels = [panel.drawn() for step in steps if (panel := self._panel(step))]
        # The panel of a small search is as wide at every step, so that its slides line up.
        others = tree.steps[:MOST_MEASURED] if self.news and self.is_small else []
        every = [*panels, *(panel.drawn() for step in others if (panel := panel_of(step)))]
        self.panel_room = max((panel.width + GAP for panel in every), default=0)

        self.idle_code = idle_code(tree) if self.news else None

        shrink = 1 + (share - 1) / 3  # pictures that share a row get smaller type
        usual = LISTING_PAGE_WIDTH if self.idle_code else PAGE_WIDTH
        whole = SLIDE_SIZE[0] if options.slide else max(options.width or usual, NARROWEST)
        self.width = whole * shrink / share - 2 * MARGIN
        is_beside = self.idle_code is not None and self.width >= LISTING_BESIDE and share == 1
        self.left = min(self.width * LISTING_SHARE, WIDEST_LISTING) + MARGIN if is_beside else 0
        if options.slide:
            around = self._heading_height() + self._legend().height + 2 * (GAP + MARGIN)
            self.body_room = self.tree_room = SLIDE_SIZE[1] * shrink - around
            if self.idle_code and not is_beside:
                self.tree_room *= 1 - LISTING_SHARE
            self._fit(self.tree_room, self.tree_room, SLIDE_SCALE, most_scale=1.5)
        else:
            tallest = inf if options.positions else PAGE_HEIGHT
            self._fit(SCREEN_HEIGHT, tallest, LEGIBLE_SCALE, most_scale=1.15)
            narrowest = (NARROWEST_WITH_STEP if self.news else NARROWEST) - 2 * MARGIN
            if not self.idle_code:
                self.width = max(self.tree_size[0] + self.panel_room, min(self.width, narrowest))
            self.tree_room = max([self.tree_size[1], *(panel.height for panel in panels)])
            self.body_room = max(self.tree_room, *(self._listing(step).height for step in steps))
        self.heading_room = self._heading_height()

    @property
    def is_crowded(self) -> bool:
        """Whether this is a slide of a small tree that has tiny type or has lost its boards."""
        least = TRACE_SLIDE_SCALE if self.idle_code else SLIDE_SCALE
        is_poor = self.scale < least or self.has_lost_states
        return self.options.slide and self.is_small and is_poor

    def draw(self, step: int | None) -> Svg:
        excerpt, options, news = self.excerpt, self.options, self.news.get(step)
        question = self._question(step)
        if news and question and question.is_cut is not None:
            news = replace(news, focus=question.node)
        moment = excerpt.last_step if step is None else step
        painting = Painting(excerpt, self.layout, self.stretch, moment, news).svg()
        right, (width, height) = self.width - self.panel_room, self.tree_size
        top = (self.tree_room - height) / 2 if options.slide else 0
        left = (self.left + right - width) / 2
        body = Part(painting, width, height).scaled(self.scale).at(left, top)
        body += self._listing(step).body
        if panel := self._panel(step):
            body += panel.drawn(self.panel_room - GAP).at(right + GAP, 0)
        content = stacked(
            self._heading(step)._replace(height=self.heading_room),
            Part(f'<g font-size="{TEXT_SIZE}">{body}</g>', self.width, self.body_room),
            self._legend()._replace(width=self.width),
            gap=GAP,
        )
        pixels = options.width or (SLIDE_PIXELS // self.share if options.slide else None)
        words = excerpt.tree.title or "Tree", self._sentence(step) or excerpt.tree.summary
        return sheet(content, pixels, ". ".join(filter(None, words)), has_border=not options.slide)

    def _layouts(self) -> list[Layout]:
        """Unless they are asked for, Spider's cards are tried only in a few small nodes."""
        excerpt, states = self.excerpt, self.options.positions
        layouts = layouts_of(excerpt, list(excerpt.nodes), states)
        sizes = [thumbnail_size(node.position) for node in excerpt.nodes.values() if node.position]
        are_few = 0 < len(sizes) <= MOST_THUMBNAILS
        if states is None and are_few and all(height < TALLEST_THUMBNAIL for _, height in sizes):
            layouts += layouts_of(excerpt, list(excerpt.nodes), states=True)
        return layouts

    def _fit(self, height: float, tallest: float, least_scale: float, most_scale: float) -> None:
        """Choose the layout, the scale of its nodes, and how far their places are stretched.

        The tree should be `height` tall, but may grow to `tallest` rather than have small type.
        """
        width, layouts = self.width - self.left - self.panel_room, self._layouts()
        box, is_slide = (width, tallest), self.options.slide
        if self.options.positions or (is_slide and self.is_small):
            # Here small type is better than nodes that are only icons.
            least_scale = min(least_scale, max(each.scale_in(*box) for each in layouts))
        # On a page, it is worth smaller type to keep the tree upright and its states in sight.
        full = [each for each in layouts if each.has_states and not (each.is_sideways or is_slide)]
        if best := best_layout(full, box, least_scale) or best_layout(layouts, box, least_scale):
            wanted = min(max(best.scale_in(width, height), 0.9), most_scale)
            self.layout, self.scale = best, min(best.scale_in(*box), wanted)
        else:
            self.layout, self.scale = layouts[0], least_scale * 1.2
        self.has_lost_states = layouts[0].has_states and not self.layout.has_states
        across, down = (side * self.scale for side in self.layout.size)
        height = max(height, down) if round(down) <= tallest else height
        most_down = MOST_STRETCH + (across > width)  # a squeezed tree needs longer edges
        self.stretch = min(width / across, MOST_STRETCH), min(height / down, most_down)
        self.tree_size = across * self.stretch[0], down * self.stretch[1]

    def _question(self, step: int | None) -> Question | None:
        return self.news[step].question if self.options.predict and step in self.news else None

    def _panel(self, step: int | None) -> Panel | None:
        if step not in self.news:
            return None
        rows = 8 if self.options.slide else MOST_ROWS
        return panel_of(self.news[step], is_asking=bool(self._question(step)), most_rows=rows)

    def _listing(self, step: int | None) -> Part:
        """The function at a step, in its place. Its height counts from the top of the tree."""
        if not self.idle_code:
            return Part("", 0, 0)
        width, top = (self.left - MARGIN, 0.0) if self.left else (self.width, self.tree_room + GAP)
        scale, height = 1.0, float(TALLEST_LISTING)
        if self.options.slide:
            scale, height = SLIDE_LISTING_SCALE, self.body_room - top
        code = self.news[step].code or self.idle_code
        drawn = listing(code, width / scale, height / scale).scaled(scale)
        return Part(drawn.at(0, top), width, top + drawn.height)

    def _sentence(self, step: int | None) -> str:
        said, question = self.news[step].sentence if step in self.news else "", self._question(step)
        return f"{said} {question.text}" if question else said

    def _heading(self, step: int | None) -> Part:
        tree, last = self.excerpt.tree, self.excerpt.last_step
        status = tree.summary
        if step is not None and step < last:
            counts = counts_text(self.news[step]) if self.news else ""
            status = "; ".join(filter(None, [f"Step {step:,} of {last:,}", counts]))
        return stacked(
            heading(tree.title, self.width),
            paragraph(status, self.width, MOST_LINES, QUIET),
            paragraph(self._sentence(step), self.width, MOST_LINES, size=13),
        )

    def _heading_height(self) -> float:
        least = SLIDE_HEADING if self.options.slide and self.news else 0
        return max(least, *(self._heading(step).height for step in self.steps))

    def _legend(self) -> Part:
        excerpt, entries = self.excerpt, []
        for meaning, layer, path in legend_of(excerpt, is_outcome=self.steps[0] is None):
            if layer == "links" and len(excerpt.links) > MOST_LINKS:
                entries.append(_note(f"{len(excerpt.links):,} cross links left out."))
            else:
                entries.append(in_a_row(sample_of(layer, path), _note(meaning)))
        rows: list[list[Part]] = [[]]
        for entry in [*entries, _note(excerpt.omission)] if excerpt.omission else entries:
            if rows[-1] and in_a_row(*rows[-1], entry, gap=12).width > self.width:
                rows.append([])
            rows[-1].append(entry)
        return stacked(*(in_a_row(*row, gap=12) for row in rows))


def _note(text: str) -> Part:
    return Part(text_at(0, 14, text, f'font-size="{TEXT_SIZE}" {QUIET}'), text_width(text), 15)
