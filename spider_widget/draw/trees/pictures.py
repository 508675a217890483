"""Draws a tree as a picture, and saves a tree or a game's history as a picture or an animation."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...common.errors import SpiderError, whole_number
from ...common.files import FilePath
from ...engine.history import HistoryNode, HistoryTree
from ..cards.position import position_svg
from ..export import chosen_steps, file_kind, pixel_size, save_animation
from ..looks import FELT
from ..svg import Svg, document, nested, text_at
from ..text import wrapped
from .excerpt import Excerpt
from .history import history_tree
from .page import SLIDE_PIXELS, Options, Page
from .styles import SMALL_TREE
from .tree import Tree

CAPTION_SIZE = 14


def tree_svg(tree: Tree, options: Options | None = None, step: int | None = None) -> Svg:
    """Draw a tree's outcome or, with a `step`, what happened at that step."""
    return trees_svg([tree], options or Options(), step)[0]


def trees_svg(trees: Sequence[Tree], options: Options, step: int | None) -> list[Svg]:
    """Draw trees that are to be compared. Those of one shape are laid out alike."""
    step = None if step is None else whole_number("step", step, 0)
    excerpts = [_excerpt_for(tree, options, step) for tree in trees]
    excerpts[0].match(excerpts[-1])
    pictures = []
    for excerpt in excerpts:
        at = None if step is None else min(step, excerpt.last_step)
        page = Page(excerpt, options, [at])
        if page.is_crowded and any(node.first_step for node in excerpt.nodes.values()):
            page = Page(Excerpt(excerpt.tree, options.max_nodes, at, one_round=True), options, [at])
        pictures.append(page.draw(at))
    return pictures


def _excerpt_for(tree: Tree, options: Options, step: int | None) -> Excerpt:
    """A small tree keeps one layout at every step. A big one is laid out as far as it has grown."""
    return Excerpt(tree, options.max_nodes, None if len(tree.nodes) <= SMALL_TREE else step)


def save_tree(path: FilePath, tree: Tree, options: Options, steps: object, seconds: float) -> None:
    if _is_still(path, steps):
        tree_svg(tree, options).save(path)
        return
    chosen = chosen_steps(steps, tree.last_step)
    page = Page(_excerpt_for(tree, options, max(chosen)), options, chosen)
    # Slides have one size anyway, so on a crowded one each step can have a layout of its own.
    draw = partial(tree_svg, tree, options) if page.is_crowded else page.draw
    save_animation(path, draw, chosen, seconds)


def save_history(
    path: FilePath, history: HistoryTree, options: Options, steps: object, seconds: float
) -> None:
    """The frames are the positions up to the current one, each with an arrow for the next move."""
    if _is_still(path, steps):
        tree_svg(history_tree(history), options).save(path)
        return
    line = history.line[: history.current.depth + 1]
    chosen = chosen_steps(steps, len(line) - 1)
    tables = {
        depth: position_svg(
            line[depth].position,
            arrows=[node.move for node in line[depth + 1 : depth + 2] if node.move],
            keeps_tray=bool(line[0].position.stock) or bool(line[-1].position.done),
        )
        for depth in chosen
    }
    sizes = [pixel_size(table) for table in tables.values()]
    across, down = max(360, *(width for width, _ in sizes)), max(height for _, height in sizes)
    captions = {depth: _caption(line, depth, across) for depth in chosen}
    top = 1.4 * CAPTION_SIZE * max(map(len, captions.values())) + 10
    size = across + 0.0, down + top
    if options.slide:
        size = max(size[0], size[1] * 16 / 9), max(size[1], size[0] * 9 / 16)
    pixels = options.width or (SLIDE_PIXELS if options.slide else size[0])

    def draw(depth: int) -> Svg:
        body = f'<rect width="100%" height="100%" fill="{FELT}"/>'
        style = f'fill="#fff" font-size="{CAPTION_SIZE}" text-anchor="middle"'
        for row, text in enumerate(captions[depth], start=1):
            body += text_at(size[0] / 2, 1.4 * CAPTION_SIZE * row + 2, text, style)
        body += nested(tables[depth], (size[0] - pixel_size(tables[depth])[0]) / 2, top)
        return document(body, size, pixels, captions[depth][0])

    save_animation(path, draw, chosen, seconds)


def _is_still(path: FilePath, steps: object) -> bool:
    is_still = file_kind(path, ".gif", ".svg", ".png") != ".gif"
    if is_still and steps is not None:
        raise SpiderError("steps are for a .gif file: save one step with svg(step=3).save(path)")
    return is_still


def _caption(line: list[HistoryNode], depth: int, width: float) -> list[str]:
    last = len(line) - 1
    heading = (
        f"Move {depth + 1} of {last}: {line[depth + 1].move}"
        if depth < last
        else f"After move {last}"
    )
    return [heading, *wrapped(line[depth].comment, width - 10, CAPTION_SIZE, most_lines=2)]
