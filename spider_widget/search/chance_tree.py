"""The record of a search over hidden cards, and what it returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Concatenate, Final, ParamSpec

from ..engine.errors import SpiderError, switch, whole_number
from ..engine.moves import Move
from ..engine.position import Position, check_position
from ..pictures.tree import Kind, Mark, Tree, TreeNode
from .drawing import Drawable
from .problem import line_text
from .turns import is_turning, list_plans, list_turns

LIMIT: Final = 50_000
LOSS: Final = Fraction(0)
WIN: Final = Fraction(1)

Window = ParamSpec("Window")


@dataclass(frozen=True, eq=False, repr=False)
class ChanceTree(Drawable):
    """The outcome of `expectimax` or `minimax`. In a notebook it draws the game tree."""

    value: Fraction
    """The chance of winning; for minimax, 1 if the win is guaranteed and else 0."""
    moves: list[Move] | None
    """The shortest of the best plans. None if the value is 0, or a card has to be named first."""
    plans: list[tuple[list[Move], Fraction]]
    """Each plan that was searched from the start, with its value."""
    expanded: int
    """How often the moves or the possible cards of a position were listed, within plans too."""
    _drawing: Tree

    def __repr__(self) -> str:
        return f"<{self._drawing.title}: {self._drawing.summary}>"

    def _repr_tree_(self) -> Tree:
        return self._drawing


@dataclass(slots=True)
class Branch:
    """A node of the game tree, reached by a plan's `moves` or by a card with a `probability`."""

    index: int
    position: Position
    is_turning: bool
    moves: list[Move] = field(default_factory=list)
    probability: Fraction = WIN
    value: Fraction | None = None
    children: list[Branch] = field(default_factory=list)


class Recorder:
    """Grows the tree that an algorithm asks for, counts, and remembers values by position."""

    def __init__(
        self, title: str, turner: Kind, position: Position, graph: bool, limit: int
    ) -> None:
        self.turner = turner
        self.graph = switch("graph", graph)
        self.limit = whole_number("limit", limit, 0)
        self.drawing = Tree([], title if graph else f"{title} (tree search)")
        self.step = self.expanded = 0
        self.solved: dict[Position, Branch] = {}
        self.root = self._add(None, "", check_position(position).masked())

    def plans(self, node: Branch) -> list[Branch]:
        """A child for each plan that the player has."""
        for moves, end in list_plans(node.position, self._moves):
            self._add(node, line_text(moves), end).moves = moves
        return node.children

    def cards(self, node: Branch) -> list[Branch]:
        """A child for each card that may be turned."""
        self._count()
        for card, probability, position in list_turns(node.position):
            child = self._add(node, repr(card), position)
            child.probability = probability
            if self.turner is Kind.CHANCE:
                self.drawing.nodes[child.index].probability = probability
        return node.children

    def records(
        self, value: Callable[Concatenate[Branch, Window], Fraction]
    ) -> Callable[Concatenate[Branch, Window], Fraction]:
        """Wrap an algorithm's value function."""

        def recorded(node: Branch, /, *window: Window.args, **more: Window.kwargs) -> Fraction:
            self.step += 1
            drawn = self.drawing.nodes[node.index]
            twin = self.solved.get(node.position)
            if twin and twin.value is not None:
                node.value, drawn.same_as = twin.value, twin.index
                self._mark(node, Mark.REPEATED)
            else:
                self._mark(node, Mark.WINNING if node.position.is_won else Mark.EXPANDED)
                node.value = value(node, *window, **more)
                self._close(node)
            drawn.labels["value"], drawn.labelled_at = node.value, self.step
            return node.value

        return recorded

    def result(self, value: Fraction) -> ChanceTree:
        root = self.root
        plans = [(c.moves, c.value) for c in root.children if c.moves and c.value is not None]
        best = next((c for c in root.children if c.moves and value and c.value == value), None)
        if self.turner is Kind.CHANCE:
            outcome = f"the chance of winning is {value}"
        else:
            outcome = f"the win is {'' if value else 'not '}guaranteed"
        self.drawing.summary = f"{outcome}; {self.expanded:,} expanded"
        self.drawing.line_end = best.index if best else None
        moves = best.moves if best else [] if root.position.is_won else None
        return ChanceTree(value, moves, plans, self.expanded, self.drawing)

    def _close(self, node: Branch) -> None:
        if node.position.is_won:
            return
        if self.graph:
            self.solved[node.position] = node
        if not node.children:
            self._mark(node, Mark.DEAD)
        for child in node.children:
            if child.value is None:
                self._mark(child, Mark.PRUNED)

    def _add(self, parent: Branch | None, edge: str, position: Position) -> Branch:
        node = Branch(len(self.drawing.nodes), position, is_turning(position))
        kind = self.turner if node.is_turning else Kind.PLAIN if position.is_won else Kind.MAX
        self.drawing.nodes.append(
            TreeNode(parent.index if parent else None, edge, position, kind=kind)
        )
        self._mark(node, Mark.FRONTIER)
        if parent:
            parent.children.append(node)
        return node

    def _mark(self, node: Branch, mark: Mark) -> None:
        self.drawing.nodes[node.index].changes.append((self.step, mark))

    def _moves(self, position: Position) -> list[Move]:
        self._count()
        return position.legal_moves()

    def _count(self) -> None:
        if self.expanded == self.limit:
            raise SpiderError(
                f"an exact value takes more than {self.limit:,} expansions: "
                "take a position with fewer hidden cards, or raise the limit"
            )
        self.expanded += 1
