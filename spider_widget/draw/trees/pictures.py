"""Draws a tree as a picture, and saves a tree or a game's history as a picture or an animation."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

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
from .page import SLIDE_PIXELS, Options, Page
from .styles import SMALL_TREE
from .tree import Tree


def tree_svg(tree: Tree, options: Options | None = None, step: int | None = None) -> Svg:
    """Draw a tree's outcome or, with a `step`, what happened at that step."""
    return trees_svg([tree], options or Options(), step)


def trees_svg(trees: Sequence[Tree], options: Options, step: int | None) -> Svg:
    """Draw trees side by side. Those of one shape are laid out alike."""
    step = None if step is None else whole_number("step", step, 0)
    excerpts = [_excerpt_for(tree, options, step) for tree in trees]
    excerpts[0].match(excerpts[-1])
    pictures = []
    for excerpt in excerpts:
        at = None if step is None else min(step, excerpt.last_step)
        page = Page(excerpt, options, [at], len(trees))
        if page.is_crowded and any(node.first_step for node in excerpt.nodes.values()):
            so_far = Excerpt(excerpt.tree, options.max_nodes, at, one_round=True)
            page = Page(so_far, options, [at], len(trees))
        pictures.append(page.draw(at))
    return side_by_side(
        pictures, 0 if options.slide else 12, listed([t.title for t in trees], "and")
    )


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
