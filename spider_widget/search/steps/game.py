"""The steps of minimax and the searches like it: enter, read, move a bound, cut, return."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final, Literal, NamedTuple

from ...common.wording import number_text
from ...draw.trees.tree import Labels, Question, Step, Tree, TreeNode
from ..nodes import Leaf, MinimaxNode, Node, Side, Window
from ..rules import GameRules
from ..states import is_number
from ..words import children_text, letter_names
from .base import Row, Steps, plain
from .log import Log, MarkName

MOST_TERMS: Final = 4  # of a sum that a sentence spells out

_MARKS: Final[dict[Leaf | None, MarkName]] = {"won": "winning", "dead": "dead"}
_READINGS: Final[dict[Leaf | None, str]] = {
    "over": "The game is over at {name}: it is worth {value}.",
    "won": "The game is won at {name}: it is worth {value}.",
    "dead": "At {name} no move is left, so its value is {value}.",
    "lost": "At {name} no line turns a card or wins, so its value is {value}.",
    "horizon": "Look no further than {name}: it is estimated at {value}.",
    None: "Search below {name}, which is too much to draw: it returns {value}.",
}


class GameStep(NamedTuple):
    """A value is read if it is a leaf's, is remembered, or comes from too deep to draw."""

    verb: Literal["begin", "enter", "read", "bound", "cut", "return"]
    node: MinimaxNode
    counts: tuple[int, int]
    window: Window = ()


class GameSteps(Steps):
    """The whole tree is there from the first step, and the search walks over it.

    If what was cut or remembered could not be unfolded, the gaps would give it away. Such a tree
    grows instead.
    """

    labels_by_line = True
    levels = 10**9  # that are drawn
    omitted = 0  # the nodes below those

    def __init__(
        self,
        log: Log,
        root: MinimaxNode,
        game: GameRules,
        unfold: Callable[[], bool],
        depth: int | None = None,
    ) -> None:
        super().__init__(log)
        self.root, self.depth = root, depth
        self.is_lettered, self.chance_text = game.is_lettered, game.chance_text
        self._unfold: Callable[[], bool] | None = unfold
        self._is_whole = self._grows = False
        self._steps: list[GameStep] = []
        self._labels: dict[Node, list[tuple[int, Labels]]] = defaultdict(list)

    def tree(self) -> Tree:
        self._write_log()
        tree = super().tree()
        tree.title += "" if self.depth is None else f" to depth {self.depth}"
        tree.nodes, tree.omitted = list(tree.nodes), self.omitted
        if self._is_whole:
            tree.structure = tuple((node.parent, node.move) for node in tree.nodes)
        return tree

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the finished tree, and none of the user's functions."""
        self._unfold_once()
        return vars(self)

    def last_step(self) -> int:
        self._write_log()
        return len(self._steps) - 1

    def label(self, node: MinimaxNode, drawn: TreeNode) -> None:
        if self.is_lettered:
            drawn.move, drawn.state = "", self.letters.get(node, node.state)
        if changes := self._labels.get(node):
            drawn.label_changes = changes
            drawn.labelled_at, drawn.labels = changes[-1]

    def step(self, number: int) -> Step:
        now, *coming = self._steps[number : number + 2]
        return Step(
            self.sentence(now),
            self.index[now.node],
            dict(zip(("expanded", "evaluated"), now.counts, strict=True)),
            path=[self.index[node] for node in now.node.path()],
            question=self.question(now, *coming) if coming else None,
        )

    def row(self, number: int) -> Row:
        verb, node, counts, window = step = self._steps[number]
        has_value = verb in ("read", "return")
        row = self.row_about(number, node, self.sentence(step))
        row |= {"action": verb, "side": None if node.leaf else plain(node.side)}
        row["value"] = plain(node.value) if has_value else None
        if self.root.window:
            row["bound"] = bound_sign(node) if has_value else None
            row["alpha"], row["beta"] = map(plain, window or (None, None))
        row["cut"] = [self.label_of(child) for child in cut_children(node)] if verb == "cut" else []
        return row | dict(zip(("expanded", "evaluated"), counts, strict=True))

    def label_of(self, node: Node) -> str:
        self._write_log()
        return super().label_of(node)

    def sentence(self, step: GameStep) -> str:
        node, name = step.node, self.name(step.node)
        is_max = node.side is Side.MAX
        match step.verb:
            case "begin":
                return f"The search is about to find the value of {name}."
            case "enter":
                is_chance = node.side is Side.CHANCE
                who = self.chance_text if is_chance else f"{str(node.side).upper()} chooses"
                window = f", with {window_text(step.window)}" if step.window else ""
                return f"Enter {name}, where {who}{window}."
            case "read":
                return self._reading(node, name)
            case "bound":
                alpha, beta = map(number_text, step.window)
                if is_max:
                    return f"MAX can have {alpha} at {name}, so α rises to {alpha}."
                return f"MIN can hold the value to {beta} at {name}, so β falls to {beta}."
            case "cut":
                if not step.window:
                    return (
                        f"Nothing is better than a sure win, so {others_text(node)} can't matter."
                    )
                alpha, beta = map(number_text, step.window)
                return f"α = {alpha} ≥ β = {beta}, so {others_text(node)} can't matter."
            case "return":
                return f"Return {number_text(node.value)} from {name}: {_why_returned(node)}."

    def question(self, now: GameStep, coming: GameStep) -> Question | None:
        node, parent = coming.node, coming.node.parent
        if coming.verb == "cut" and coming.window:
            return self.ask_if_cut(node, cut_children(node)[0], self.sentence(coming), True)
        if coming.verb not in ("enter", "read") or not parent:
            return None
        if node.window and now.verb != "enter":
            return self.ask_if_cut(parent, node, _why_not_cut(node), False)
        place = "first" if now.verb == "enter" else "next"
        return self.ask_for(node, f"it is the {place} child of {self.name(parent)}")

    def ask_if_cut(self, node: Node, child: Node, reason: str, is_cut: bool) -> Question:
        text = f"Is the next child of {self.name(node)} cut?"
        return Question(text, self.index[child], reason, is_cut)

    def ask_for(self, node: Node, why: str) -> Question:
        reason = f"The answer was {self.name(node)}: {why}."
        return Question("Which node is visited next?", self.index[node], reason)

    def visit(self, node: MinimaxNode) -> Iterator[GameStep | MinimaxNode]:
        """The steps at a node, with each child in the place of its own steps."""
        if not self._children(node) or node.leaf or node.twin:
            yield GameStep("read", node, node.counts_out)
            return
        window = node.window
        yield GameStep("enter", node, node.counts_in, window)
        for number, child in enumerate(node.searched):
            yield child
            if window and (moved := self.window_after(node, window, number)) != window:
                yield GameStep("bound", node, child.counts_out, window := moved)
        if len(node.searched) < len(node.children):
            yield GameStep("cut", node, node.counts_out, window)
        yield GameStep("return", node, node.counts_out, window)

    def window_after(self, node: MinimaxNode, window: Window, child: int) -> Window:
        """A node's α and β once one of the children that it searched has returned."""
        (alpha, beta), value = window, node.searched[child].value
        return (max(alpha, value), beta) if node.side is Side.MAX else (alpha, min(beta, value))

    def _unfold_once(self) -> None:
        if self._unfold:
            self._is_whole, self._unfold = self._unfold() and not self.omitted, None

    def _write_log(self) -> None:
        if self._steps:
            return
        self._unfold_once()
        self.log.step, self.log.events = 0, []
        self._labels.clear()
        nodes = list(self._below(self.root))
        has_gaps = any(node.twin or len(node.searched) < len(node.children) for node in nodes)
        self._grows = has_gaps and not self._is_whole
        for node in nodes[:1] if self._grows else nodes:
            self.log.mark(node, "unvisited")
        self.letters = letters_for(nodes) if self.is_lettered else {}
        steps = [GameStep("begin", self.root, (0, 0)), *self._walk()]
        for number, step in enumerate(steps):
            self.log.step = number
            self._write(step)
        self._steps = steps

    def _children(self, node: MinimaxNode) -> list[MinimaxNode]:
        return node.children if node.depth < self.levels else []

    def _below(self, *tops: MinimaxNode) -> Iterator[MinimaxNode]:
        """Some nodes and their descendants, in the order in which minimax visits them."""
        waiting = list(reversed(tops))
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(self._children(node))

    def _walk(self) -> Iterator[GameStep]:
        """Without recursion, since the tree may be as deep as the stack."""
        stack = [self.visit(self.root)]
        while stack:
            if (item := next(stack[-1], None)) is None:
                stack.pop()
            elif isinstance(item, MinimaxNode):
                stack.append(self.visit(item))
            else:
                yield item

    def _write(self, step: GameStep) -> None:
        """Give the nodes the marks and labels of a step."""
        verb, node, _, window = step
        if verb == "cut":
            for below in self._below(*cut_children(node)):
                self.log.mark(below, "pruned")
            return
        if verb == "read" and node.twin:
            self.log.twins[node] = node.twin
            for below in self._below(node):
                self.log.mark(below, "repeated")
        elif verb in ("enter", "read"):
            self.log.mark(node, _MARKS.get(node.leaf, "expanded"))
            for child in self._children(node) if self._grows else ():
                self.log.mark(child, "unvisited")
        labels: Labels = dict(zip("αβ", window, strict=False))
        if verb in ("read", "return") and node.value is not None and not self._is_its_value(node):
            sign = bound_sign(node)
            labels["value"] = f"{sign} {number_text(node.value)}" if sign else node.value
        if labels:
            self._labels[node].append((self.log.step, labels))

    def _is_its_value(self, node: MinimaxNode) -> bool:
        return self.is_lettered and is_number(node.state) and node.state == node.value

    def _reading(self, node: MinimaxNode, name: str) -> str:
        value = number_text(node.value)
        if node.twin:
            return f"The state at {name} has been searched before: its value is {value}."
        if self.is_lettered and node.leaf == "over":
            return f"Read {name}{'' if self._is_its_value(node) else f': it is worth {value}'}."
        return _READINGS[node.leaf].format(name=name, value=value)


def letters_for(nodes: Iterable[Node]) -> dict[Node, str]:
    """For nested lists, as in the book: A for the root, and on from there, level by level."""
    inner = [node for node in nodes if isinstance(node.state, list | tuple)]
    return dict(zip(sorted(inner, key=lambda node: node.depth), letter_names(), strict=False))


def bound_sign(node: MinimaxNode) -> str | None:
    """None if the node's value is exact, and else how the true value stands to it."""
    if node.low == node.high:
        return None
    return "≤" if node.value == node.high else "≥"


def cut_children(node: MinimaxNode) -> list[MinimaxNode]:
    searched = set(node.searched)
    return [child for child in node.children if child not in searched]


def others_text(node: MinimaxNode) -> str:
    number = len(node.children) - len(node.searched)
    return f"the other {'child' if number == 1 else children_text(number)}"


def window_text(window: Window) -> str:
    alpha, beta = map(number_text, window)
    return f"α = {alpha} and β = {beta}"


def _why_returned(node: MinimaxNode) -> str:
    if node.low != node.high:
        side = "most" if node.value == node.high else "least"
        return f"after a cut, it is known to be worth at {side} that"
    if node.side is Side.CHANCE:
        if len(node.searched) > MOST_TERMS:
            return "the weighted mean of its children's values"
        terms = (f"{number_text(c.probability)} · {_bracketed(c.value)}" for c in node.searched)
        return f"the weighted mean, {' + '.join(terms)}"
    return f"the {'highest' if node.side is Side.MAX else 'lowest'} of its children's values"


def _bracketed(value: Any) -> str:
    return f"({number_text(value)})" if value < 0 else number_text(value)


def _why_not_cut(child: MinimaxNode) -> str:
    alpha, beta = map(number_text, child.window)
    return f"α = {alpha} is still below β = {beta}, so the next child may matter."
