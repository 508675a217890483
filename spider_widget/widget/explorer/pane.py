"""One tree of an explorer, as the page is told it. js/src/explorer/protocol.ts has the formats."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import replace
from operator import itemgetter

from ...draw import looks
from ...draw.cards.position import describe, position_svg
from ...draw.svg import data_address
from ...draw.trees.arrangement import Arrangement, forms_for
from ...draw.trees.boards import board_rows
from ...draw.trees.history import history_tree, nodes_near_present, tree_of
from ...draw.trees.labels import clipped, edge_text, value_text
from ...draw.trees.layout import Layout, Spot, as_tree, first_step, path_to
from ...draw.trees.narration import counts_text, panel_of
from ...draw.trees.states import state_image
from ...draw.trees.tree import Kind, Lazy, Mark, Step, Tree, state_text
from ...engine.history import History, tree_behind
from ...game import Game
from ..link.inbox import Json

MOST_MOVES_LISTED = 14
LONGEST_STATE = 2000
# A long search is told in stretches. The next one is sent before the page reaches its end.
STRETCH, LOOK_AHEAD = 240, 40
STAGE_SIZES = 15, 30, 60, 120, 240, 480, 960

LOOKS = {
    "marks": [(mark or "", look._asdict()) for mark, look in looks.MARKS.items()],
    "shapes": {kind.value: shape for kind, shape in looks.SHAPES.items()},
    "dot": looks.DOT,
    "waves": looks.WAVES,
    "lineColour": looks.LINE_COLOUR,
    "textSize": looks.TEXT_SIZE,
    "textLine": looks.TEXT_LINE,
    "legibleScale": looks.LEGIBLE_SCALE,
    "mostStretch": looks.MOST_STRETCH,
    "smallTree": looks.SMALL_TREE,
    "mostLinks": looks.MOST_LINKS,
}


class Pane:
    """A tree as it was at one moment. Gestures name its nodes by key.

    A key is a node's index in its tree or, where that tree is part of a history, in the history.
    """

    def __init__(self, source: object, max_nodes: int) -> None:
        shown = source.history if isinstance(source, Game) else source
        self.history = tree_behind(shown) if isinstance(shown, History) else None
        if self.history:
            nodes = nodes_near_present(self.history, max_nodes)
            self.layout = Layout(tree_of(self.history, nodes), max_nodes)
            self.keys = [self.history.number(node) for node in nodes]
            self.present = self.history.number(self.history.current)
            self.root_depth = nodes[0].depth
        else:
            self.layout = Layout(as_tree(source), max_nodes)
            self.keys = [spot.index for spot in self.layout.spots]
            self.present, self.root_depth = -1, 0
        self.spots = dict(zip(self.keys, self.layout.spots, strict=True))
        self.asks = True

    @property
    def static_tree(self) -> Tree:
        return history_tree(self.history) if self.history else self.layout.tree

    @property
    def aptness_for_questions(self) -> tuple[bool, bool]:
        """Whether it is a search at all, and whether it is one of a game that cuts."""
        is_game = self.layout.spots[0].node.kind is not Kind.PLAIN
        marks = (mark for spot in self.layout.spots for _, mark in spot.node.changes)
        return bool(self.layout.tree.steps), is_game and Mark.PRUNED in marks

    def stop_asking(self) -> None:
        tree = self.layout.tree
        steps = Lazy(len(tree.steps), lambda step: replace(tree.steps[step], question=None))
        self.layout.tree, self.asks = replace(tree, steps=steps), False

    def first_choice(self, step: int) -> int:
        """Where a game or an unfinished search stands, or else the first node with a state."""
        if self.present >= 0:
            return self.present
        steps = self.layout.tree.steps
        focus = steps[step].focus if step < len(steps) - 1 else None
        with_state = (key for key, spot in self.spots.items() if spot.node.state is not None)
        return (
            focus if focus is not None and focus in self.spots else next(with_state, self.keys[0])
        )

    def above_present(self) -> set[int]:
        """The keys of the nodes that would hide the present if they were folded."""
        if not self.history:
            return set()
        return {self.keys[i] for i in path_to(self.layout.tree, self.layout.tree.line_end)[:-1]}

    def scene(self) -> Json:
        """The whole tree. It holds no positions: the page asks for them one at a time."""
        layout, position = self.layout, self.layout.spots[0].node.position
        return {
            "title": layout.tree.title,
            "summary": layout.tree.summary,
            "omission": layout.omission,
            "labelName": str(layout.label_name),
            "linkName": layout.link_name,
            "columns": len(position.columns) if position else 0,
            "lastStep": layout.last_step,
            "asks": self.asks,
            "present": self.present,
            "rootDepth": self.root_depth,
            "nodes": [self._packed(key, spot) for key, spot in self.spots.items()],
            "images": [(i, *spot.image) for i, spot in enumerate(layout.spots) if spot.image],
            "links": [(link.source, link.target, link.move) for link in layout.links],
        }

    def arrangements(self, folded: Collection[int]) -> list[Json]:
        """The tree at each stage, in each form. The page takes the one that suits it."""
        closed = {index for index, key in enumerate(self.keys) if key in folded}
        last = self.layout.last_step
        return [
            {"until": until, **_packed_arrangement(Arrangement(spots, form, closed))}
            for until, spots in self._stages()
            for form in forms_for(spots)
            # A tree that grows should not turn on its side as it does.
            if not (form.is_sideways and (self.history or until < last))
        ]

    def stretch_for(self, step: int, sent: range | None) -> range:
        """The steps that the page should hold at a step: those that it has, if they will do."""
        count = len(self.layout.tree.steps)
        needed = min(step, count - 1), min(step + LOOK_AHEAD, count - 1)
        if sent is not None and all(each in sent for each in needed):
            return sent
        first = max(min(step - LOOK_AHEAD, count - STRETCH), 0)
        return range(first, min(first + STRETCH, count))

    def story(self, steps: range) -> Json:
        """What happens in some steps, and the labels that change in them."""
        layout, labels = self.layout, []
        for index, spot in enumerate(layout.spots):
            if changes := spot.node.label_changes:
                start, end = (
                    bisect_right(changes, step, key=itemgetter(0))
                    for step in (steps.start - 1, steps.stop - 1)
                )
                moments = [steps.start - 1, *(step for step, _ in changes[start:end])]
                labels.append((index, [(step, layout.labels(spot, step)) for step in moments]))
        told = [self._packed_step(layout.tree.steps[step]) for step in steps]
        return {"first": steps.start, "steps": told, "labels": labels}

    def detail(self, key: int, step: int) -> Json:
        """One node as a player would see it."""
        tree, spot = self.layout.tree, self.spots[key]
        node = spot.node
        edges = [text for i in path_to(tree, spot.index) if (text := edge_text(tree.nodes[i]))]
        listed = ["…"] * (len(edges) > MOST_MOVES_LISTED) + edges[-MOST_MOVES_LISTED:]
        if node.position:
            image = data_address(position_svg(node.position))
            description = describe(node.position)
        else:
            drawn = state_image(node.state)
            image = drawn.address if drawn else ""
            text = "\n".join([*board_rows(node.state), state_text(node.state)])
            description = clipped(text, LONGEST_STATE)
        return {
            "image": image,
            "description": description,
            "comment": node.comment,
            "moves": ", ".join(listed),
            "labels": [(str(name), value_text(v)) for name, v in node.labels_at(step).items()],
        }

    def _stages(self) -> list[tuple[int, list[Spot]]]:
        """Steps, each with the spots that are there by then.

        Laid out as it will be in the end, a big search would begin with its siblings far apart.
        """
        spots = self.layout.spots
        births = [first_step(spot.node) for spot in spots]
        is_staged = births == sorted(births)
        ends = {births[size] - 1 for size in STAGE_SIZES if is_staged and size < len(spots)}
        early = [(end, spots[: bisect_right(births, end)]) for end in sorted(ends - {-1})]
        return [*early, (self.layout.last_step, spots)]

    def _packed(self, key: int, spot: Spot) -> tuple[object, ...]:
        node = spot.node
        flags = {"line": spot.on_line, "cut": spot.is_cut, "varies": bool(node.label_changes)}
        return (
            key,
            -1 if spot.parent is None else spot.parent,
            [tuple(line) for line in spot.lines],
            self.layout.labels(spot, max(self.layout.last_step, node.labelled_at)),
            node.labelled_at,
            node.kind.value,
            [(step, mark.value) for step, mark in node.changes],
            {name: True for name, is_on in flags.items() if is_on},
        )

    def _packed_step(self, step: Step) -> Json:
        panel, question = panel_of(step), step.question
        if question and question.node not in self.spots:
            question = None
        return {
            "sentence": step.sentence,
            "counts": counts_text(step),
            "focus": -1 if step.focus is None else step.focus,
            "path": list(step.path),
            "hasRollout": step.rollout is not None,
            "panel": panel and panel._asdict(),
            "question": question
            and {
                "text": question.text,
                "key": question.node,
                "reason": question.reason,
                "isCut": question.is_cut,
            },
        }


def _packed_arrangement(arrangement: Arrangement) -> Json:
    """Most nodes have the same figure as some other, so each figure is sent once."""
    numbers = {figure: number for number, figure in enumerate(dict.fromkeys(arrangement.figures))}
    return {
        "merit": arrangement.form.merit,
        "isSideways": arrangement.form.is_sideways,
        "size": arrangement.size,
        "figures": [figure._asdict() | {"baselines": list(figure.baselines)} for figure in numbers],
        "places": [
            (round(x), round(y), round(crowding, 3), numbers[figure])
            for (x, y), crowding, figure in zip(
                arrangement.points, arrangement.crowding, arrangement.figures, strict=True
            )
        ],
    }
