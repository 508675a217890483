"""Draws a tree as a picture, and saves a tree or a game's history as a picture or an animation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...common.errors import SpiderError, whole_number
from ...common.files import FilePath
from ...common.wording import listed
from ...engine.history import HistoryNode, HistoryTree
from ..cards.position import position_svg
from ..export import chosen_steps, file_kind, save_animation
from ..looks import CENTRED, FELT
from ..parts import Part, as_part, paragraph, side_by_side, stacked
from ..svg import Svg, document
from .excerpt import Excerpt
from .history import history_tree
from .map_view import MapView, map_views
from .page import Options, Page
from .styles import SLIDE_PIXELS, SMALL_TREE
from .tree import Tree

MOST_BOARDS, ROOM_FOR_CHILDREN = 32, 4

Views = Sequence[MapView | None]


def tree_svg(tree: Tree, options: Options | None = None, step: int | None = None) -> Svg:
    """Draw a tree's outcome or, with a `step`, what happened at that step."""
    return trees_svg([tree], options or Options(), step)


def trees_svg(trees: Sequence[Tree], options: Options, step: int | None) -> Svg:
    """Draw trees side by side. Those of one shape are laid out alike, and so are their maps."""
    step = None if step is None else whole_number("step", step, 0)
    return _drawn(trees, map_views(trees, options.show), options, step)


def save_trees(
    path: FilePath, trees: Sequence[Tree], options: Options, steps: object, seconds: float
) -> None:
    """Save trees side by side. In an animation, one that has ended waits for the others."""
    if _is_still(path, steps):
        trees_svg(trees, options, None).save(path)
        return
    chosen = chosen_steps(steps, max(tree.last_step for tree in trees))
    views = map_views(trees, options.show)
    if is_layered := any(tree.is_layered for tree in trees):
        options = replace(options, slide=True)  # the frames have different layers, and one size
    pages = _pages(trees, views, options, chosen)

    def draw(step: int) -> Svg:
        # Slides have one size anyway, so each step can have a layout of its own if need be.
        is_poor = any(page.is_crowded or page.lacks_boards for page in pages)
        if options.slide and (options.predict or is_poor or is_layered):
            return _drawn(trees, views, options, step)
        return _in_a_row(pages, step)

    save_animation(path, draw, chosen, seconds)


def _drawn(trees: Sequence[Tree], views: Views, options: Options, step: int | None) -> Svg:
    pages = _pages(trees, views, options, [step])
    for index, page in enumerate(pages):
        if page.lacks_boards and (fewer := _with_boards(page)):
            pages[index] = fewer
        elif page.is_crowded and any(node.first_step for node in page.excerpt.nodes.values()):
            so_far = Excerpt(page.excerpt.tree, options.max_nodes, page.steps[0], one_round=True)
            pages[index] = Page(so_far, options, page.steps, len(pages), page.view)
    return _in_a_row(pages, step)


def _with_boards(page: Page) -> Page | None:
    """Leave out nodes until the boards of the rest can be read, but keep the way to the focus."""
    tree, options, step = page.excerpt.tree, page.options, page.steps[0]
    focus = tree.line_end if step is None else tree.steps[step].focus

    def page_of(most: int) -> Page:
        excerpt = Excerpt(tree, min(most, options.max_nodes), step, one_round=True, around=focus)
        return Page(excerpt, options, page.steps, page.share, page.view)

    least = len(tree.path_to(focus)) + ROOM_FOR_CHILDREN
    if least > MOST_BOARDS or (fewest := page_of(least)).lacks_boards:
        return None
    pages = map(page_of, range(MOST_BOARDS, least, -2))
    return next((each for each in pages if not each.lacks_boards), fewest)


def _pages(
    trees: Sequence[Tree], views: Views, options: Options, steps: Sequence[int | None]
) -> list[Page]:
    owns = [[_capped(step, tree) for step in steps] for tree in trees]
    excerpts = [_excerpt_for(tree, options, own) for tree, own in zip(trees, owns, strict=True)]
    excerpts[0].match(excerpts[-1])
    parts = zip(excerpts, owns, views, strict=True)
    return [Page(excerpt, options, own, len(trees), view) for excerpt, own, view in parts]


def _excerpt_for(tree: Tree, options: Options, steps: Sequence[int | None]) -> Excerpt:
    """A small tree keeps one layout at every step. A big one is laid out as far as it has grown."""
    is_whole = len(tree.nodes) <= SMALL_TREE and options.keeps_room(steps)
    until = max((step for step in steps if step is not None), default=tree.last_step)
    return Excerpt(tree, options.max_nodes, None if is_whole else until)


def _in_a_row(pages: Sequence[Page], step: int | None) -> Svg:
    trees = [page.excerpt.tree for page in pages]
    pictures = [page.draw(_capped(step, page.excerpt.tree)) for page in pages]
    gap = 0 if pages[0].options.slide else 12
    return side_by_side(pictures, gap, listed([tree.title for tree in trees], "and"))


def _capped(step: int | None, tree: Tree) -> int | None:
    return None if step is None else min(step, tree.last_step)


def save_history(
    path: FilePath, history: HistoryTree, options: Options, steps: object, seconds: float
) -> None:
    """The frames are the positions up to the current one, each with an arrow for the next move."""
    if _is_still(path, steps):
        tree_svg(history_tree(history), options).save(path)
        return
    line = history.line[: history.current.depth + 1]
    chosen = chosen_steps(steps, len(line) - 1)
    keeps_tray = bool(line[0].position.stock or line[-1].position.done)
    moves = [node.move for node in line[1:] if node.move]
    tables = {
        n: as_part(position_svg(line[n].position, arrows=moves[n : n + 1], keeps_tray=keeps_tray))
        for n in chosen
    }
    width = max(360, *(table.width for table in tables.values()))
    captions = {depth: _caption(line, depth, width - 10) for depth in chosen}
    top = max(caption.height for caption in captions.values()) + 12
    height = top + max(table.height for table in tables.values())
    if options.slide:
        width, height = max(width, height * 16 / 9), max(height, width * 9 / 16)
    pixels = options.width or (SLIDE_PIXELS if options.slide else width)

    def draw(depth: int) -> Svg:
        body = f'<rect width="100%" height="100%" fill="{FELT}"/>'
        body += f'<g fill="#fff" {CENTRED}>{captions[depth].at(width / 2, 7)}</g>'
        body += tables[depth].at((width - tables[depth].width) / 2, top)
        return document(body, (width, height), pixels, "A position of the game")

    save_animation(path, draw, chosen, seconds)


def _is_still(path: FilePath, steps: object) -> bool:
    is_still = file_kind(path, ".gif", ".svg", ".png") != ".gif"
    if is_still and steps is not None:
        raise SpiderError("steps are for a .gif file: save one step with svg(step=3).save(path)")
    return is_still


def _caption(line: list[HistoryNode], depth: int, width: float) -> Part:
    last = len(line) - 1
    title = f"After move {last}"
    if depth < last:
        title = f"Move {depth + 1} of {last}: {line[depth + 1].move}"
    return stacked(*(paragraph(text, width, 2, size=14) for text in (title, line[depth].comment)))
