"""One tree of an explorer, as the page is told it. js/src/explorer/protocol.ts has the formats."""

from __future__ import annotations

from dataclasses import replace

from ...common.errors import SpiderError
from ...common.wording import number_text
from ...draw.cards.position import describe, position_svg
from ...draw.svg import data_address
from ...draw.text import TEXT_SIZE, clipped
from ...draw.trees import styles
from ...draw.trees.boards import board_rows
from ...draw.trees.contents import Image, state_image
from ...draw.trees.excerpt import Excerpt
from ...draw.trees.history import history_tree, nodes_near_present, tree_of
from ...draw.trees.labels import edge_text, own_text
from ...draw.trees.layout import Layout, layouts_of
from ...draw.trees.listing import idle_code
from ...draw.trees.painting import LegendEntry, legend_entries
from ...draw.trees.tree import Lazy, Step, Tree, TreeNode, Unfolding, state_text
from ...engine.history import History, tree_behind
from ...game import Game
from ..link.inbox import Json

MOST_MOVES_LISTED = 14
LONGEST_STATE = 2000
STAGE_SIZES = 15, 30, 60, 120, 240, 480, 960

STYLES = {
    "layers": list(styles.LAYERS.items()),
    "signs": styles.SIGNS,
    "textSize": TEXT_SIZE,
    "lineHeight": styles.LINE_HEIGHT,
    "legibleScale": styles.LEGIBLE_SCALE,
    "mostStretch": styles.MOST_STRETCH,
    "smallTree": styles.SMALL_TREE,
    "mostLinks": styles.MOST_LINKS,
}


def tree_in(source: object) -> Tree:
    """The tree of anything that has one."""
    make = getattr(source, "_repr_tree_", None)
    tree = make() if callable(make) else source
    if not isinstance(tree, Tree):
        raise SpiderError(
            f"{type(source).__name__} is not a tree: give the result or trace of a search, "
            "a state graph, a chance tree, an analysis, a solution, a Game or its history"
        )
    return tree


class Pane:
    """A tree as it was at one moment. The page names its nodes by key.

    A key is a node's index in its tree or, where that tree is part of a history, in the history.
    """

    def __init__(self, source: object, max_nodes: int, title: str | None = None) -> None:
        self._max_nodes = max_nodes
        self.put_off: dict[int, Unfolding] = {}  # by key
        shown = source.history if isinstance(source, Game) else source
        self.history = tree_behind(shown) if isinstance(shown, History) else None
        if self.history:
            nodes = nodes_near_present(self.history, max_nodes)
            self.excerpt = Excerpt(tree_of(self.history, nodes), max_nodes)
            self.keys = dict(enumerate(map(self.history.number, nodes)))
            self.indices = {key: index for index, key in self.keys.items()}
            self.present = self.history.number(self.history.current)
            self.root_depth = nodes[0].depth
        else:
            self.take(tree_in(source))
            self.present, self.root_depth = -1, 0
        self.title = self.excerpt.tree.title if title is None else title
        self.asks, self.has_map = True, False
        self.folded = self.put_off.keys() - self.excerpt.line  # keys

    def take(self, tree: Tree) -> None:
        """Show a tree that is no history."""
        self.excerpt = Excerpt(tree, self._max_nodes)
        self.keys = self.indices = {index: index for index in self.excerpt.nodes}
        self.put_off = {i: n.unfolding for i, n in self.excerpt.nodes.items() if n.unfolding}

    def node(self, key: int) -> TreeNode:
        return self.excerpt.nodes[self.indices[key]]

    @property
    def static_tree(self) -> Tree:
        tree = history_tree(self.history) if self.history else self.excerpt.tree
        return replace(tree, title=self.title, steps=Lazy(len(tree.steps), self.step_at))

    def has(self, index: int | None, step: int) -> bool:
        """Whether a node is shown at a step."""
        return index in self.excerpt.nodes and self.excerpt.nodes[index].first_step <= step

    def step_at(self, number: int) -> Step:
        """A step, without a question that this pane does not ask or that no click could answer."""
        step = self.excerpt.tree.steps[number]
        can_answer = step.question and (self.has_map or self.has(step.question.node, number))
        return step if self.asks and can_answer else replace(step, question=None)

    def first_choice(self, step: int) -> int:
        """Where a game, a beam or an unfinished search stands; else the first node with a state."""
        if self.present >= 0:
            return self.present
        steps, nodes = self.excerpt.tree.steps, self.excerpt.nodes
        is_close_up = step < len(steps) - 1 or self.excerpt.tree.is_layered
        focus = steps[min(step, len(steps) - 1)].focus if is_close_up else None
        with_state = (index for index, node in nodes.items() if node.state is not None)
        return focus if focus is not None and self.has(focus, step) else next(with_state, 0)

    def above_present(self) -> set[int]:
        """The keys of the nodes that would hide the present if they were folded."""
        line = {self.keys[index] for index in self.excerpt.line} if self.history else set()
        return line - {self.present}

    def scene(self) -> Json:
        """The whole tree. It holds no positions: the page asks for them one at a time."""
        excerpt, position = self.excerpt, self.excerpt.nodes[0].position
        pictures = ((self.keys[index], each.picture) for index, each in excerpt.contents.items())
        return {
            "title": self.title,
            "summary": excerpt.tree.summary,
            "omission": excerpt.omission,
            "legend": list(map(self._packed_entry, legend_entries(excerpt))),
            "columns": len(position.columns) if position else 0,
            "lastStep": excerpt.last_step,
            "asks": self.asks,
            "hasCode": idle_code(excerpt.tree) is not None,
            "isLayered": excerpt.tree.is_layered,
            "present": self.present,
            "rootDepth": self.root_depth,
            "nodes": [self._packed_node(index) for index in excerpt.nodes],
            "images": [(key, *image) for key, image in pictures if isinstance(image, Image)],
            "links": [(link.source, link.target, link.move) for link in excerpt.links],
        }

    def grown_at(self, step: int) -> int | None:
        """The last step, up to this one, at which the tree has grown. None if it never does."""
        steps = (node.first_step for node in self.excerpt.nodes.values())
        return max(each for each in steps if each <= step) if self.excerpt.grows else None

    def layouts(self, now: int | None = None) -> list[Json]:
        """The layouts of what is not folded away. The page takes the one that suits it.

        A big search also has some for its early steps, or it would begin with siblings far apart.
        With `now`, they are for that step alone, so no gap shows where children are to come.
        """
        excerpt, last = self.excerpt, self.excerpt.last_step
        shown: dict[int, int] = {}  # the step at which each appears
        closed = {self.indices.get(key) for key in self.folded}
        for index, node in excerpt.nodes.items():
            if node.parent is None or (node.parent in shown and node.parent not in closed):
                shown[index] = node.first_step
        steps = [node.first_step for node in excerpt.nodes.values()]
        is_in_order = steps == sorted(steps)
        ends = {steps[size] - 1 for size in STAGE_SIZES if is_in_order and size < len(steps)}
        stages = [*sorted(ends - {steps[0] - 1}), last] if now is None else [now]
        return [
            self._packed_layout(layout, until)
            for until in stages
            for layout in layouts_of(excerpt, [i for i in shown if shown[i] <= until])
            # A tree that grows should not turn on its side as it does.
            if not (layout.is_sideways and (self.history or until < last or now is not None))
        ]

    def detail(self, key: int, step: int) -> Json:
        """One node as a player would see it."""
        tree, node = self.excerpt.tree, self.node(key)
        path = (tree.nodes[index] for index in tree.path_to(self.indices[key]))
        edges = list(filter(None, map(edge_text, path)))
        listed = ["…"] * (len(edges) > MOST_MOVES_LISTED) + edges[-MOST_MOVES_LISTED:]
        if node.position:
            image = data_address(position_svg(node.position))
            description = describe(node.position)
        else:
            drawn = state_image(node.state)
            image = drawn.address if drawn else ""
            text = "\n".join([*board_rows(node.state), state_text(node.state)])
            description = clipped(text, LONGEST_STATE)
        text_of = own_text if tree.has_own_labels else number_text
        return {
            "image": image,
            "description": description,
            "comment": node.note or node.comment * (not tree.is_layered),  # that is in its name
            "moves": ", ".join(listed),
            "labels": [(str(name), text_of(v)) for name, v in node.labels_at(step).items()],
        }

    def _packed_entry(self, entry: LegendEntry) -> tuple[object, ...]:
        is_partial = entry.layer == "links" and len(self.excerpt.links) > styles.MOST_LINKS
        return entry.meaning + " (of the chosen node)" * is_partial, *entry[1:]

    def _packed_node(self, index: int) -> tuple[object, ...]:
        excerpt, node = self.excerpt, self.excerpt.nodes[index]
        flags = {
            "onLine": index in excerpt.line,
            "varies": bool(node.label_changes),
            "unfolds": bool(node.unfolding),
        }
        return (
            self.keys[index],
            -1 if node.parent is None else self.keys[node.parent],
            [tuple(line) for line in excerpt.contents[index].lines],
            excerpt.labels(index, max(excerpt.last_step, node.labelled_at)),
            node.labelled_at,
            node.kind.value,
            [(step, mark.value) for step, mark in node.changes],
            excerpt.incomplete_from(index) if index in excerpt.incomplete else None,
            {name: True for name, is_on in flags.items() if is_on},
        )

    def _packed_layout(self, layout: Layout, until: int) -> Json:
        """Most nodes have the same shape as some other, so each shape is sent once."""
        shapes = layout.shapes
        numbers = {shape: number for number, shape in enumerate(dict.fromkeys(shapes.values()))}
        return {
            "until": until,
            "merit": layout.merit,
            "isSideways": layout.is_sideways,
            "size": layout.size,
            "shapes": [shape._asdict() | {"baselines": list(shape.baselines)} for shape in numbers],
            "places": [
                (self.keys[i], round(x), round(y), round(layout.crowding[i], 3), numbers[shapes[i]])
                for i, (x, y) in layout.places.items()
            ],
        }
