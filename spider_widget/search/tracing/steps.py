"""The steps of a traced function: what each line was seen to do, with no reasons for it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Final, NamedTuple

from ...common.wording import counted, listed
from ...draw.trees.tree import Code, Entry, Labels, Question, Step, Tree, TreeNode, Variable
from ..nodes import Node
from ..states import is_number
from ..steps.base import Steps
from ..steps.log import Event, Log
from .record import Moment, SeenNode, is_figure

MOST_NAMED: Final = 3


class NextNode(NamedTuple):
    """What the function does next, as an answer in predict mode."""

    node: Node
    is_cut: bool | None = None


class TracedSteps(Steps):
    """`turns` are by the step before the one that shows them."""

    def __init__(
        self, log: Log, moments: list[Moment], nodes: list[SeenNode], turns: dict[int, NextNode]
    ) -> None:
        super().__init__(log)
        self.moments, self.turns = moments, turns
        self.labels = {node: labels for node in nodes if (labels := _labels_of(node))}
        self.evaluated: list[int] | None = None  # in a game, the step of each
        self.is_whole = False  # whether the nodes are those of the library's own searches

    def last_step(self) -> int:
        return len(self.moments) - 1

    def tree(self) -> Tree:
        tree = super().tree()
        tree.has_own_labels = True
        if any(not caption.startswith("round") for caption in self.log.rounds.values()):
            tree.rounds = ()  # its roots grow side by side
        if self.is_whole:
            tree.structure = tuple((node.parent, node.move) for node in tree.nodes)
        return tree

    def label(self, node: SeenNode, drawn: TreeNode) -> None:
        if self.letters:
            drawn.move, drawn.state = "", self.letters.get(node, node.state)
        changes = self.labels.get(node, [])
        if not self.labels and node in self._order and self.evaluated is None:
            changes = [(node.expanded_at or 0, {"#": self._order[node]})]
        if changes:
            drawn.label_changes = changes
            drawn.labelled_at, drawn.labels = changes[-1]

    def step(self, number: int) -> Step:
        moment, events = self.moments[number], self._events[number]
        counts = {"expanded": moment.expanded, "generated": moment.generated}
        if self.evaluated is not None:
            done = sum(step <= number for step in self.evaluated)
            counts = {"expanded": moment.expanded, "evaluated": done}
        news = [node for _, mark, node in events if mark in ("expanded", "winning")]
        focus = moment.node or (news[-1] if news else self._last_taken(number))
        return Step(
            self._sentence(number, moment, events),
            self.index.get(focus) if focus else None,
            counts,
            path=[self.index[node] for node in moment.node.path()] if moment.node else [],
            question=self._question(number),
            code=self._code(moment),
        )

    @cached_property
    def _events(self) -> dict[int, list[Event]]:
        events = defaultdict(list)
        for event in self.log.events:
            events[event.step].append(event)
        return events

    @cached_property
    def _order(self) -> dict[Node, int]:
        expanded = (node for _, mark, node in self.log.events if mark == "expanded")
        return {node: turn for turn, node in enumerate(expanded, 1)}

    def _last_taken(self, number: int) -> Node | None:
        if self.evaluated is not None:
            roots = (root for root in self.log.rounds if self.marks[root][0][0] <= number)
            return [self.log.events[0].node, *roots][-1]  # outside all calls, a game is there
        before = max((step for step in self.turns if step < number), default=None)
        return None if before is None else self.turns[before].node

    def _code(self, moment: Moment) -> Code | None:
        if not (function := moment.function):
            return None
        variables = [
            Variable(name, text, None if entries is None else self._entries(entries), is_changed)
            for name, text, entries, is_changed in moment.variables
        ]
        return Code(function.name, function.lines, moment.line, variables, moment.depth)

    def _entries(self, entries: list[tuple[str, SeenNode | None]]) -> list[Entry]:
        return [Entry(text, self.index.get(node) if node else None) for text, node in entries]

    def _sentence(self, number: int, moment: Moment, events: list[Event]) -> str:
        if not number:
            return f"{self.log.title} is about to be called."
        if number == self.last_step():
            return f"The search ends: {self.log.outcome.removesuffix('.')}."
        about = f" for {self.name(moment.node)}" if moment.node else ""
        done, doubts = list(self._deeds(events)), self._doubts(events)
        if not moment.function:
            made = [deed for deed in done if deed.startswith(("expand", "generate"))]
            return f"{'; '.join(['The function runs on', *made])}.{doubts}"
        if moment.is_call:
            return f"{'; '.join([f'Call {moment.function.name}{about}', *done])}.{doubts}"
        if moment.ending:
            about *= moment.function.searches
            done.insert(0, f"{moment.function.name} {moment.ending}{about}")
        else:
            plain = (each for each in moment.variables if each.is_changed and each.entries is None)
            done += [f"{each.name} is now {each.text}" for each in plain if len(each.text) < 20][:2]
        line = f"Line {(moment.line or 0) + 1}"
        return f"{line}: {'; '.join(done)}.{doubts}" if done else f"{line} runs."

    def _deeds(self, events: list[Event]) -> Iterable[str]:
        nodes: dict[str, list[Node]] = defaultdict(list)
        for step, mark, node in events:
            changes = self.marks[node]
            if changes[0] == (step, mark) and node.parent:
                nodes["made"].append(node)
            if mark != "unvisited" or changes[0] != (step, mark):
                nodes[mark].append(node)
        cut = set(nodes["pruned"])
        if self.evaluated is not None:  # a game's nodes are visited by calls, which say so
            if tops := [node for node in nodes["pruned"] if node.parent not in cut]:
                yield f"it has not searched {self._names(tops)}"
            return
        for deed, words in _DEEDS.items():
            if nodes[deed]:
                yield words.format(self._names(nodes[deed]))

    def _doubts(self, events: list[Event]) -> str:
        nodes: list[Any] = [node for _, mark, node in events if mark == "expanded"]
        return "".join(
            f" Nothing shows which of the {node.rivals + 1:,} nodes with this state is meant, so it"
            " may be drawn in the wrong place."
            for node in nodes
            if node.rivals
        )

    def _names(self, nodes: list[Node]) -> str:
        many = len(nodes) > MOST_NAMED
        return counted(len(nodes), "node") if many else listed(map(self.name, nodes), "and")

    def _question(self, number: int) -> Question | None:
        node, is_cut = self.turns.get(number, (None, None))
        if not node or node not in self.marks or self.marks[node][0][0] > number:
            return None  # it is not there yet to be clicked
        if is_cut is None or not node.parent:
            reason = f"The answer was {self.name(node)}: that is where the function goes."
            return Question("Which node does the function turn to next?", self.index[node], reason)
        text = f"Is the next child of {self.name(node.parent)} cut?"
        reason = f"The function {'returns without it' if is_cut else 'goes on to it'}."
        return Question(text, self.index[node], reason, is_cut)


_DEEDS: Final = {
    "unvisited": "take {} out of the frontier",
    "expanded": "expand {}",
    "dead": "it has no moves",
    "made": "generate {}",
    "frontier": "put {} into the frontier",
    "repeated": "drop the repeated {}",
    "pruned": "drop {} unexpanded",
}


def _labels_of(node: SeenNode) -> list[tuple[int, Labels]]:
    """The numbers of the call about a node, what it returned, and what helpers said of the node."""
    news: list[tuple[int, bool, Labels]] = [(s, False, {n: v}) for s, n, v in node.figures]
    callers = {call.caller for call in node.searches()}  # which only start the search
    for call in node.calls:
        is_search = call.function.searches
        if is_search and not call.is_general and not node.leaf:
            for step, numbers in call.numbers:
                others = {
                    n: v
                    for n, v in numbers.items()
                    if [n] not in (["_"], call.function.node_parameters)
                }
                news.append((step, True, others))
        name = "returns" if is_search or call in callers else call.function.name
        if call.ended and is_figure(call.answer) and not call.is_general and name != "lambda":
            news.append((call.ended, False, {name: call.answer}))
    variables: Labels = {}
    figures: Labels = {}
    changes = []
    for step, are_variables, labels in sorted(news, key=lambda each: each[0]):
        if are_variables:
            variables = labels
            figures.pop("returns", None)  # it is being searched again
        else:
            figures |= labels
        changes.append((step, _without_echoes(node, variables | figures | variables)))
    return changes if any(labels for _, labels in changes) else []


def _without_echoes(node: SeenNode, labels: Labels) -> Labels:
    """A leaf shows its number once."""
    if "returns" in labels and labels.get("utility") == labels["returns"]:
        del labels["utility"]
    is_own_value = node.leaf and is_number(node.state) and "utility" not in labels
    return {
        name: value for name, value in labels.items() if not is_own_value or value != node.state
    }
