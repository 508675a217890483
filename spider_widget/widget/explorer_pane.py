"""One tree of an explorer: what the page is told about it, and how to take a game to a node."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from ..engine.errors import SpiderError
from ..engine.history import History, tree_behind
from ..engine.position import Position
from ..game import Game, session_of
from ..pictures import looks
from ..pictures.history import history_tree, nodes_near_present, tree_of
from ..pictures.layout import Layout, as_tree, edge_text, path_to, value_text
from ..pictures.position import describe, position_svg
from ..pictures.tree import Tree

MOST_MOVES_LISTED = 40

LOOKS = {
    "marks": [(mark or "", look._asdict()) for mark, look in looks.MARKS.items()],
    "shapes": {kind.value: shape for kind, shape in looks.SHAPES.items()},
    "lineColour": looks.LINE_COLOUR,
    "radius": looks.RADIUS,
    "textSize": looks.TEXT_SIZE,
    "textLine": looks.TEXT_LINE,
    "legibleScale": looks.LEGIBLE_SCALE,
    "mostLinks": looks.MOST_LINKS,
}


class Pane:
    """A tree as it was at one moment. The page names its nodes by key.

    A key is a node's index in its tree or, where that tree is part of a history, in the history.
    The formats are set out in js/src/explorer/protocol.ts.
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

    @property
    def first_choice(self) -> int:
        """The key of the node to begin on: where the game stands, or else the first position."""
        with_cards = (key for key, spot in self.spots.items() if spot.node.position)
        return self.present if self.present >= 0 else next(with_cards, self.keys[0])

    @property
    def static_tree(self) -> Tree:
        return history_tree(self.history) if self.history else self.layout.tree

    def scene(self) -> dict[str, Any]:
        """The whole tree. It holds no positions: the page asks for them one at a time."""
        layout, position = self.layout, self.spots[self.first_choice].node.position
        nodes = [
            (
                key,
                -1 if spot.parent is None else spot.parent,
                spot.edge,
                spot.lines,
                spot.node.labelled_at,
                spot.node.kind.value,
                [(step, mark.value) for step, mark in spot.node.changes],
                {name: True for name, on in (("line", spot.on_line), ("cut", spot.is_cut)) if on},
            )
            for key, spot in self.spots.items()
        ]
        return {
            "title": layout.tree.title,
            "summary": layout.tree.summary,
            "omission": layout.omission,
            "labelName": str(layout.label_name),
            "linkName": layout.link_name,
            "columns": len(position.columns) if position else 0,
            "lastStep": layout.last_step,
            "present": self.present,
            "rootDepth": self.root_depth,
            "slot": layout.slot,
            "row": layout.row,
            "above": layout.above,
            "nodes": nodes,
            "links": [(link.source, link.target, link.move) for link in layout.links],
        }

    def places(self, folded: Collection[int]) -> list[tuple[float, float]]:
        closed = {index for index, key in enumerate(self.keys) if key in folded}
        return [(round(x, 2), round(room, 1)) for x, room in self.layout.places(closed)]

    def detail(self, key: int) -> dict[str, Any]:
        """One node as a player would see it."""
        tree, spot = self.layout.tree, self.spots[key]
        position = spot.node.position
        edges = [text for i in path_to(tree, spot.index) if (text := edge_text(tree.nodes[i]))]
        listed = ["…"] * (len(edges) > MOST_MOVES_LISTED) + edges[-MOST_MOVES_LISTED:]
        return {
            "svg": str(position_svg(position)) if position else "",
            "description": describe(position) if position else "",
            "moves": ", ".join(listed),
            "labels": [(str(name), value_text(value)) for name, value in spot.node.labels.items()],
        }

    def game_at(self, key: int, game: Game) -> Game:
        """Take the game to a node if its line leads there; otherwise begin another game."""
        if self.history and self.history.view is game.history:
            game.goto(self.history.nodes[key])
            return game
        start, moves = self._line_to(key)
        with session_of(game).lock:
            node = next((node for node in session_of(game).line if node.position == start), None)
            if node is None:
                game = Game(position=start)
                node = game.history.root
            if moves:  # so that a win reached this way does not count as unaided
                session_of(game).count_help("solves")
            session_of(game).goto(node, then=moves)
        return game

    def _line_to(self, key: int) -> tuple[Position, list[str]]:
        """The earliest position from which moves alone lead to a node, and those moves."""
        tree, node = self.layout.tree, self.spots[key].node
        if node.position is None:
            raise SpiderError("this node has no position to show")
        start, moves = node.position, []
        while node.parent is not None:
            before = tree.nodes[node.parent].position
            if before is None or not _leads(before, node.move, start):
                break
            moves.append(node.move)
            start, node = before, tree.nodes[node.parent]
        return start, moves[::-1]


def _leads(before: Position, edge: str, after: Position) -> bool:
    """Whether an edge is a move. It may be a card that chance turns up, or a new round."""
    try:
        return before.after(edge) == after
    except SpiderError:
        return False
