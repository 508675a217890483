"""A whole picture: its heading, the map and the tree, the panel beside them and the legend."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from ...common.errors import one_of, switch
from ..looks import QUIET
from ..parts import MARGIN, Part, heading, in_a_row, paragraph, sheet, stacked
from ..svg import Svg, checked_width
from ..text import TEXT_SIZE
from .excerpt import Excerpt
from .fitting import BOARD_SCALE, FittedMap, FittedTree, Space, fit_map, fit_tree, has_boards
from .legend import ROW, legend
from .listing import idle_code, listing
from .map_view import MapView
from .painting import Painting, legend_of, sample_of
from .panel import MOST_ROWS, Panel, counts_text, panel_of
from .styles import LEGIBLE_SCALE, MOST_LINKS, SLIDE_PIXELS, SLIDE_SIZE, SMALL_TREE
from .tree import Question, Step

MAX_NODES = 400
PAGE_WIDTH, NARROWEST, NARROWEST_WITH_STEP = 880, 380, 560
SCREEN_HEIGHT, PAGE_HEIGHT = 520, 1300
SLIDE_SCALE = 0.55  # the least that can be read from the back of a room
TRACE_SLIDE_SCALE = 0.4  # a trace has half the room, and takes smaller type rather than move
MOST_MEASURED = 100  # steps, for the width of the panel
SLIDE_HEADING = 70  # the slide of a step keeps room for a sentence of two lines
MOST_LINES, GAP = 10, 6
# A listing stands beside its tree if the picture is wide enough, and otherwise below it.
LISTING_PAGE_WIDTH, LISTING_BESIDE, LISTING_SHARE, WIDEST_LISTING = 1000, 640, 0.45, 720
SLIDE_LISTING_SCALE, TALLEST_LISTING = 0.78, 760
# Unasked, a tree stands beside its map only if it has few nodes and both keep a good scale.
MOST_BESIDE, BESIDE_SCALE, MAP_SHARES = 40, 0.72, (0.4, 0.5, 0.6)
ROWS_BELOW, PANEL_BELOW = 3, 118  # of two maps side by side, each has its frontier below it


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
        one_of("show", self.show, ("map", "tree", "both", None))

    def keeps_room(self, steps: Sequence[int | None]) -> bool:
        """Whether to keep room for later steps. Slides must line up, but a gap is a clue."""
        return not self.predict and (self.slide or list(steps) != [0])


class Page:
    """Gives each part of the picture one place for all of some steps. None is the outcome.

    `share` is the number of pictures that will stand side by side. With a `view`, it has a map.
    """

    tree: FittedTree | None = None
    map: FittedMap | None = None

    def __init__(
        self,
        excerpt: Excerpt,
        options: Options,
        steps: Sequence[int | None],
        share: int = 1,
        view: MapView | None = None,
    ) -> None:
        self.excerpt, self.options, self.steps, self.share = excerpt, options, steps, share
        tree, self.view = excerpt.tree, None if view and view.refusal else view
        self.refusal = f"No map: {view.refusal}." if view and view.refusal else ""
        self.keeps_room = options.keeps_room(steps)
        self.is_small = (len(tree.nodes) if self.keeps_room else excerpt.total) <= SMALL_TREE
        self.news: dict[int | None, Step] = {
            step: tree.steps[step] for step in steps if step is not None and tree.steps
        }
        self.idle_code = idle_code(tree) if self.news else None
        self.is_panel_below = share > 1 and self.view is not None and options.show != "both"
        self._arrange(with_tree=not self.view)
        has_few = self.is_small and len(excerpt.nodes) <= MOST_BESIDE
        may_have_both = not options.show and share == 1 and has_few
        if self.map and (options.show == "both" or may_have_both):
            self._add_tree(beside=self.map)

    @property
    def is_crowded(self) -> bool:
        """Whether this is a slide of a small tree that has tiny type or has lost its boards."""
        least = TRACE_SLIDE_SCALE if self.idle_code else SLIDE_SCALE
        is_poor = self.tree is not None and (self.tree.scale < least or self.tree.has_lost_states)
        return self.options.slide and self.is_small and is_poor

    @property
    def lacks_boards(self) -> bool:
        """Whether this is a slide of a puzzle that has too many nodes to show their boards."""
        tree, options = self.tree, self.options
        is_free = options.slide and options.positions is None and not self.idle_code
        if not (tree and is_free and has_boards(self.excerpt)):
            return False
        return tree.has_lost_states or not tree.is_whole or tree.scale < BOARD_SCALE

    def draw(self, step: int | None) -> Svg:
        excerpt, options = self.excerpt, self.options
        drawn, right = self._paintings(step), self.width - self.panel_room
        body = self._listing(step).body
        left = (self.left + right - in_a_row(*drawn, gap=MARGIN).width) / 2
        for part in drawn:
            is_centred = options.slide or len(drawn) > 1
            body += part.at(left, (self.tree_room - part.height) / 2 if is_centred else 0)
            left += part.width + MARGIN
        if (panel := self._panel(step)) and self.is_panel_below:
            table = panel.drawn()
            body += table.at((self.width - table.width) / 2, self.tree_room + GAP)
        elif panel:
            body += panel.drawn(self.panel_room - GAP).at(right + GAP, 0)
        content = stacked(
            self._heading(step)._replace(height=self.heading_room),
            Part(f'<g font-size="{TEXT_SIZE}">{body}</g>', self.width, self.body_room),
            self._legend(step, self.legend_room)._replace(height=self.legend_room),
            gap=GAP,
        )
        pixels = options.width or (SLIDE_PIXELS // self.share if options.slide else None)
        words = excerpt.tree.title or "Tree", self._sentence(step) or excerpt.tree.summary
        return sheet(content, pixels, ". ".join(filter(None, words)), has_border=not options.slide)

    def _paintings(self, step: int | None) -> list[Part]:
        excerpt, news, question = self.excerpt, self.news.get(step), self._question(step)
        if news and question and question.is_cut is not None:
            news = replace(news, focus=question.node)
        moment, parts = excerpt.last_step if step is None else step, []
        if self.view and self.map:
            line = sorted(excerpt.line) if moment == excerpt.last_step else []
            (layout, scale), focus = self.map, news.focus if news else None
            parts.append(self.view.painting(layout, moment, focus, line).part().scaled(scale))
        if tree := self.tree:
            body = Painting(excerpt, tree.layout, tree.stretch, moment, news).svg()
            parts.append(Part(Part(body, 0, 0).scaled(tree.scale).body, *tree.size))
        return parts

    def _add_tree(self, beside: FittedMap) -> None:
        """Unasked, only if it is whole on one screen, and the map keeps its figures."""

        def merit(map_share: float) -> tuple[bool, float]:
            self._arrange(with_tree=True, map_share=map_share)
            tree, map = self.tree, self.map
            if not (tree and map and tree.is_whole):
                return False, 0
            scale, is_low = min(tree.scale, map.scale), tree.size[1] <= SCREEN_HEIGHT + 1
            return is_low and scale >= BESIDE_SCALE and map.has_figures == beside.has_figures, scale

        (is_good, _), map_share = max((merit(each), each) for each in MAP_SHARES)
        self._arrange(is_good or self.options.show == "both", map_share)

    def _arrange(self, with_tree: bool, map_share: float = 1) -> None:
        options, share = self.options, self.share
        self.has_tree, self.tree = with_tree, None
        panels = [panel.drawn() for step in self.steps if (panel := self._panel(step))]
        every = [*panels, *(panel.drawn() for step in self._others() if (panel := panel_of(step)))]
        widths = (panel.width + GAP for panel in every if not self.is_panel_below)
        self.panel_room = max(widths, default=0)
        below = PANEL_BELOW if panels and self.is_panel_below else 0

        shrink = 1 + (share - 1) / 3  # pictures that share a row get smaller type
        usual = LISTING_PAGE_WIDTH if self.idle_code or (self.view and with_tree) else PAGE_WIDTH
        whole = SLIDE_SIZE[0] if options.slide else max(options.width or usual, NARROWEST)
        self.width = whole * shrink / share - 2 * MARGIN
        is_beside = self.idle_code is not None and self.width >= LISTING_BESIDE and share == 1
        self.left = min(self.width * LISTING_SHARE, WIDEST_LISTING) + MARGIN if is_beside else 0
        free = self.width - self.left - self.panel_room
        if options.slide:
            self.legend_room = self._legend_height()
            around = self._heading_height() + self.legend_room + 2 * (GAP + MARGIN)
            self.body_room = SLIDE_SIZE[1] * shrink - around
            self.tree_room = self.body_room - below
            if self.idle_code and not is_beside:
                self.tree_room *= 1 - LISTING_SHARE
            self._fit(Space(free, self.tree_room, self.tree_room, SLIDE_SCALE, 1.5), map_share)
        else:
            tallest = inf if options.positions else PAGE_HEIGHT
            self._fit(Space(free, SCREEN_HEIGHT, tallest, LEGIBLE_SCALE, 1.15), map_share)
            sizes = [each.size for each in (self.map, self.tree) if each]
            needed = sum(width + MARGIN for width, _ in sizes) - MARGIN + self.panel_room
            narrowest = (NARROWEST_WITH_STEP if self.news else NARROWEST) - 2 * MARGIN
            if not self.idle_code:
                self.width = max(needed, min(self.width, narrowest))
            beside = [panel.height for panel in panels if not below]
            self.tree_room = max([*(height for _, height in sizes), *beside])
            listings = (self._listing(step).height for step in self.steps)
            self.body_room = max(self.tree_room + below, *listings)
            self.legend_room = self._legend_height()
        self.heading_room = self._heading_height()

    def _others(self) -> Sequence[Step]:
        """Steps for whose panels room is kept, so that slides line up."""
        steps = self.excerpt.tree.steps
        if self.news and self.view:
            return [self.view.with_widest_row(steps[0])]
        return steps[:MOST_MEASURED] if self.news and self.is_small and self.keeps_room else []

    def _fit(self, space: Space, map_share: float) -> None:
        options = self.options
        if self.view:
            width = space.width * (map_share if self.has_tree else 1)
            self.map = fit_map(self.view, space._replace(width=width))
            space = space._replace(width=max(space.width - self.map.size[0] - MARGIN, 1))
        if self.has_tree:
            self.tree = fit_tree(
                self.excerpt,
                space,
                options.positions,
                is_slide=options.slide,
                is_small=self.is_small,
            )

    def _question(self, step: int | None) -> Question | None:
        return self.news[step].question if self.options.predict and step in self.news else None

    def _panel(self, step: int | None) -> Panel | None:
        if step not in self.news:
            return None
        rows = ROWS_BELOW if self.is_panel_below else 8 if self.options.slide else MOST_ROWS
        return panel_of(self.news[step], is_asking=self.options.predict, most_rows=rows)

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
            # The number of steps tells how much will be cut, or how soon a goal is found.
            total = f" of {last:,}" if step and not self.options.predict else ""
            status = "; ".join(filter(None, [f"Step {step:,}{total}", counts]))
        return stacked(
            heading(tree.title, self.width),
            paragraph(status, self.width, MOST_LINES, QUIET),
            paragraph(self._sentence(step), self.width, MOST_LINES, size=13),
        )

    def _heading_height(self) -> float:
        least = SLIDE_HEADING if self.options.slide and self.news else 0
        return max(least, *(self._heading(step).height for step in self.steps))

    def _legend_height(self) -> float:
        """A legend grows as a search goes on. With a map or a question, its room is no clue."""
        options, steps = self.options, self.steps
        if options.slide and self.view:
            return ROW * self.share
        if options.slide and self.news and self.keeps_room:
            steps = [self.excerpt.last_step]
        return self._legend(max(steps, key=lambda step: step or 0)).height

    def _legend(self, step: int | None, room: float = inf) -> Part:
        excerpt, samples, notes = self.excerpt, {}, [self.refusal]
        for meaning, layer, path in legend_of(excerpt, step) if self.has_tree else ():
            if layer == "links" and len(excerpt.links) > MOST_LINKS:
                notes.append(f"{len(excerpt.links):,} cross links left out.")
            else:
                samples[meaning] = sample_of(layer, path)
        if self.view:
            samples |= {m: each for m, each in self.view.legend(step).items() if m not in samples}
            if self.map and self.map.has_figures and "order" not in samples:
                notes.append(self.view.note)
        return legend(samples, [*notes, excerpt.omission * self.has_tree], self.width, room)
