"""The steps of minimax, alpha-beta and expectimax: enter, read, move a bound, cut, return."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from string import ascii_uppercase
from typing import Any, NamedTuple

from ...draw.trees.tree import Kind, Labels, Lazy, Mark, Question, Step, Tree, TreeNode
from ...engine.position import Position
from ..nodes import Branch, Leaf
from ..states import is_number
from ..words import children_text, name_of, number_text


class Idea(Enum):
    BEGIN = auto()
    ENTER = auto()
    READ = auto()
    """A value without a search below it: a leaf's, a remembered one, or one too deep to draw."""
    BOUND = auto()
    CUT = auto()
    RETURN = auto()


class Beat(NamedTuple):
    """What one step is made from."""

    idea: Idea
    node: Branch
    counts: tuple[int, int]
    window: tuple[Any, ...] = ()


@dataclass(eq=False)
class GameStory:
    """The whole tree is there from the first step, and the search walks over it."""

    title: str
    summary: str
    root: Branch
    line: list[Branch]
    unfold: Callable[[Branch], bool] | None
    is_lettered: bool = False
    is_spider: bool = False
    is_traced: bool = False
    """Then the steps say only what the function was seen to do, and give no reasons for it."""
    ending: str = ""
    """Why a traced function did not finish."""
    levels: int = 10**9
    omitted: int = 0
    _nodes: list[TreeNode] = field(default_factory=list)
    _index: dict[Branch, int] = field(default_factory=dict)
    _parents: dict[Branch, Branch] = field(default_factory=dict)
    _beats: list[Beat] = field(default_factory=list)
    _is_whole: bool = False

    def tree(self) -> Tree:
        if not self._beats:
            self._build()
        shown = [self._index[node] for node in self.line if node in self._index]
        tree = Tree(self._nodes, self.title, self.summary, shown[-1] if shown else None)
        tree.omitted, tree.steps = self.omitted, Lazy(len(self._beats), self._step)
        if self._is_whole:
            tree.shape = tuple((node.parent, node.move) for node in self._nodes)
        return tree

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the finished tree, and none of the user's functions."""
        self._unfold()
        return vars(self)

    def _unfold(self) -> None:
        if self.unfold:
            self._is_whole = self.unfold(self.root) and not self.omitted
            self.unfold = None

    def _build(self) -> None:
        self._unfold()
        self._nodes, self._index = [], {}
        for node in self._below(self.root):
            parent = self._index.get(self._parents.get(node, node))
            move = "" if parent is None or self.is_lettered else str(node.action)
            self._index[node] = len(self._nodes)
            drawn = TreeNode(parent, move, None, {}, node.kind, node.probability, state=node.state)
            drawn.changes, drawn.label_changes = [(0, Mark.UNVISITED)], []
            self._nodes.append(drawn)
            self._parents.update(dict.fromkeys(self._children(node), node))
        if self.is_lettered:
            self._give_letters()
        beats = [Beat(Idea.BEGIN, self.root, (0, 0)), *self._walk()]
        for step, beat in enumerate(beats):
            self._apply(step, beat)
        self._beats = beats

    def _children(self, node: Branch) -> list[Branch]:
        return node.children if node.depth < self.levels else []

    def _below(self, top: Branch) -> Iterator[Branch]:
        """A node and its descendants, in the order in which minimax visits them."""
        waiting = [top]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(self._children(node))

    def _give_letters(self) -> None:
        """As in the book: A for the root, and on from there, level by level."""
        waiting, number = deque([self.root]), 0
        while waiting:
            node = waiting.popleft()
            waiting += self._children(node)
            if isinstance(node.state, list | tuple):
                lap, letter = divmod(number, len(ascii_uppercase))
                self._nodes[self._index[node]].state = f"{ascii_uppercase[letter]}{lap or ''}"
                number += 1

    def _walk(self) -> Iterator[Beat]:
        """Without recursion, since a traced function may have overflowed the stack."""
        stack = [self._visit(self.root)]
        while stack:
            if (item := next(stack[-1], None)) is None:
                stack.pop()
            elif isinstance(item, Branch):
                stack.append(self._visit(item))
            else:
                yield item

    def _visit(self, node: Branch) -> Iterator[Beat | Branch]:
        if not self._children(node) or node.leaf or node.twin:
            yield Beat(Idea.READ, node, node.counts_out)
            return
        window = node.window
        yield Beat(Idea.ENTER, node, node.counts_in, window)
        for child, following in zip(node.searched, [*node.searched[1:], None], strict=False):
            yield child
            if (moved := self._moved(node, window, child, following)) != window:
                yield Beat(Idea.BOUND, node, child.counts_out, window := moved)
        if node.value is None and self.ending:
            return
        if len(node.searched) < len(node.children):
            yield Beat(Idea.CUT, node, node.counts_out, window)
        yield Beat(Idea.RETURN, node, node.counts_out, window)

    def _moved(
        self, node: Branch, window: tuple[Any, ...], child: Branch, following: Branch | None
    ) -> tuple[Any, ...]:
        """The node's α and β once a child has returned."""
        if not window:
            return window
        if self.is_traced:
            if not following and len(node.searched) < len(node.children):
                return node.last_window or window  # which shows why it cuts
            # Only a function that hands its window on as it is shows what it has become.
            is_handed_on = node.searched[0].window == node.window
            return following.window if is_handed_on and following and following.window else window
        alpha, beta = window
        if not alpha < child.value < beta:
            return window
        return (child.value, beta) if node.kind is Kind.MAX else (alpha, child.value)

    def _apply(self, step: int, beat: Beat) -> None:
        """Write a beat into the marks and labels of the nodes."""
        node, drawn = beat.node, self._nodes[self._index[beat.node]]
        labels: Labels = dict(zip("αβ", beat.window, strict=False))
        if beat.idea is Idea.CUT:
            for child in self._cut_children(node):
                for below in self._below(child):
                    self._nodes[self._index[below]].changes.append((step, Mark.PRUNED))
        if beat.idea in (Idea.BEGIN, Idea.CUT):
            return
        if beat.idea in (Idea.ENTER, Idea.READ):
            for marked in self._below(node) if node.twin else [node]:
                self._nodes[self._index[marked]].changes.append((step, _mark(node)))
            drawn.same_as = self._index.get(node.twin) if node.twin else None
        is_its_own_value = self.is_lettered and is_number(node.state) and node.state == node.value
        if beat.idea in (Idea.READ, Idea.RETURN) and node.value is not None:
            labels |= {} if is_its_own_value else {"value": _value_label(node)}
        if labels:
            drawn.labels, drawn.labelled_at = labels, step
            drawn.label_changes = [*drawn.label_changes, (step, labels)]

    def _cut_children(self, node: Branch) -> list[Branch]:
        searched = set(node.searched)
        return [child for child in node.children if child not in searched]

    def _step(self, step: int) -> Step:
        beat = self._beats[step]
        path = [beat.node]
        while path[-1] in self._parents:
            path.append(self._parents[path[-1]])
        text = self._sentence(beat)
        if step == len(self._beats) - 1 and self.ending:
            text += f" The search ends: {self.ending.removesuffix('.')}."
        return Step(
            text,
            self._index[beat.node],
            dict(zip(("expanded", "evaluated"), beat.counts, strict=True)),
            path=[self._index[node] for node in reversed(path)],
            question=self._question(step),
        )

    def _name(self, node: Branch) -> str:
        name = name_of(self._nodes, self._index[node])
        return f"the leaf {name}" if self.is_lettered and node.leaf is Leaf.TERMINAL else name

    def _sentence(self, beat: Beat) -> str:
        node, name = beat.node, self._name(beat.node)
        match beat.idea:
            case Idea.BEGIN:
                return f"The search is about to find the value of {name}."
            case Idea.ENTER:
                window = f", with {_window_text(beat.window)}" if beat.window else ""
                return f"Enter {name}, where {self._chooser(node)}{window}."
            case Idea.READ:
                return self._reading(node, name)
            case Idea.BOUND:
                return self._bound(beat, name)
            case Idea.CUT:
                return self._cut(beat)
            case Idea.RETURN:
                return self._return(node, name)

    def _chooser(self, node: Branch) -> str:
        if node.kind is Kind.CHANCE:
            return "a card is turned" if self.is_spider else "chance chooses"
        return f"{node.kind.upper()} chooses"

    def _reading(self, node: Branch, name: str) -> str:
        if node.value is None:
            return f"Visit {name}."
        value = number_text(node.value)
        if node.twin:
            return f"The state at {name} has been searched before: its value is {value}."
        if node.leaf is Leaf.HORIZON:
            return f"Look no further than {name}: it is estimated at {value}."
        if node.leaf is Leaf.NO_ACTIONS:
            why = "no move is left" if _mark(node) is Mark.DEAD else "no line turns a card or wins"
            return f"At {name} {why}, so its value is {value}."
        if not node.leaf:
            return f"Search below {name}, which is too much to draw: it returns {value}."
        if self.is_lettered:
            return f"Read {name}{'' if node.state == node.value else f': it is worth {value}'}."
        return f"The game is {'won' if self.is_spider else 'over'} at {name}: it is worth {value}."

    def _bound(self, beat: Beat, name: str) -> str:
        if self.is_traced:
            return f"At {name} the function now has {_window_text(beat.window)}."
        alpha, beta = map(number_text, beat.window)
        if beat.node.kind is Kind.MAX:
            return f"MAX can have {alpha} at {name}, so α rises to {alpha}."
        return f"MIN can hold the value to {beta} at {name}, so β falls to {beta}."

    def _cut(self, beat: Beat) -> str:
        node = beat.node
        number = len(node.children) - len(node.searched)
        others = f"the other {'child' if number == 1 else children_text(number)}"
        if self.is_traced:
            return f"The function does not look at {others} of {self._name(node)}."
        if not beat.window:
            return f"Nothing is better than a sure win, so {others} can't matter."
        value, (alpha, beta) = number_text(node.value), map(number_text, beat.window)
        test = f"≥ β = {beta}" if node.kind is Kind.MAX else f"≤ α = {alpha}"
        return f"{value} {test}, so {others} can't matter."

    def _return(self, node: Branch, name: str) -> str:
        if node.value is None:
            return f"Leave {name}."
        value = number_text(node.value)
        if self.is_traced:
            return f"The function returns {value} for {name}."
        if node.low != node.high:
            side = "most" if node.value == node.high else "least"
            return (
                f"Return {value} from {name}: after a cut, it is known to be worth at {side} that."
            )
        how = {Kind.MAX: "highest", Kind.MIN: "lowest"}.get(node.kind, "weighted mean")
        return f"Return {value} from {name}: the {how} of its children's values."

    def _question(self, step: int) -> Question | None:
        if step + 1 == len(self._beats):
            return None
        now, coming = self._beats[step : step + 2]
        if coming.idea is Idea.CUT and (coming.window or self.is_traced):
            child = self._cut_children(coming.node)[0]
            return Question(self._is_it_cut(child), self._index[child], self._cut(coming), True)
        node = coming.node
        if coming.idea not in (Idea.ENTER, Idea.READ) or node is self.root:
            return None
        parent, index = self._parents[node], self._index[node]
        is_first = now.idea is Idea.ENTER
        if node.window and not is_first and not self.is_traced:
            return Question(self._is_it_cut(node), index, _why_not_cut(parent, node), False)
        which = f"it is the {'first' if is_first else 'next'} child of {self._name(parent)}"
        why = "that is where the function went" if self.is_traced else which
        return Question(
            "Which node is visited next?", index, f"The answer was {self._name(node)}: {why}."
        )

    def _is_it_cut(self, node: Branch) -> str:
        return f"Is the next child of {self._name(self._parents[node])} cut?"


def _why_not_cut(parent: Branch, child: Branch) -> str:
    values = [each.value for each in parent.searched[: parent.searched.index(child)]]
    alpha, beta = map(number_text, child.window)
    if parent.kind is Kind.MAX:
        test = f"The highest value so far is {number_text(max(values))} < β = {beta}"
    else:
        test = f"The lowest value so far is {number_text(min(values))} > α = {alpha}"
    return f"{test}, so the next child may still matter."


def _mark(node: Branch) -> Mark:
    """A position is dead only if it has no move, however hopeless it is."""
    if node.twin:
        return Mark.REPEATED
    if isinstance(node.state, Position) and node.leaf and node.leaf is not Leaf.HORIZON:
        if node.state.is_won:
            return Mark.WINNING
        if not node.state.legal_moves():
            return Mark.DEAD
    return Mark.EXPANDED


def _value_label(node: Branch) -> object:
    if node.low == node.high:
        return node.value
    return f"{'≤' if node.value == node.high else '≥'} {number_text(node.value)}"


def _window_text(window: tuple[Any, ...]) -> str:
    alpha, beta = map(number_text, window)
    return f"α = {alpha} and β = {beta}"
