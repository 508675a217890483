"""The steps of a search that takes one node at a time from a frontier."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cache, cached_property
from math import inf
from typing import Final

from ...common.wording import listed, number_text, sum_sign
from ...draw.trees.tree import MOST_WAITING, Labels, Question, Step, TreeNode, Waiting
from ..nodes import Node
from ..states import key_if_any
from ..words import children_text, sentence
from .base import Row, Steps, plain
from .log import Event, Log, MarkName
from .orders import LOWEST_F, Order

_ACTIONS: Final = {"frontier": "begin", "expanded": "expand", "winning": "goal"}


class FrontierSteps(Steps):
    """A step is one expansion, and all that follows from it."""

    def __init__(self, log: Log, order: Order) -> None:
        super().__init__(log)
        self.order = order

    def last_step(self) -> int:
        return self.log.step

    def figures(self, node: Node) -> Labels:
        return labels_of(node, (name for name in self.order.shown if name != "depth"))

    def label(self, node: Node, drawn: TreeNode) -> None:
        """A node without figures shows its place in the order of expansion."""
        drawn.labels = self.figures(node)
        if not drawn.labels and node in self._turns:
            drawn.labels["order"], drawn.labelled_at = self._turns[node]

    def step(self, number: int) -> Step:
        subject, text, counts = self._summary(number)
        waiting = self.frontier(number)
        rows = [self._waiting(node) for node in waiting[:MOST_WAITING]]
        question = self._question(number, waiting)
        focus = self.index[subject.node]
        return Step(text, focus, counts, rows, len(waiting), question=question)

    def rows(self) -> list[Row]:
        """In one pass, since to ask for each `frontier` would take the square of the time."""
        changes: dict[float, list[int]] = defaultdict(list)
        for rank, (came, left, _) in enumerate(self._waits):
            changes[came].append(rank)
            changes[left].append(rank)
        label_of, rows = cache(self.label_of), []
        waiting: list[int] = []
        for number in range(self.last_step() + 1):
            for rank in changes[number]:
                if self._waits[rank][0] == number:
                    insort(waiting, rank)
                else:
                    del waiting[bisect_left(waiting, rank)]
            (_, mark, node), text, counts = self._summary(number)
            figures = labels_of(node, ("depth", "g", "h", "f"))
            row = self.row_about(number, node, text) | {"action": _ACTIONS[mark]}
            row |= {name: plain(figures.get(name)) for name in ("depth", "g", *self.order.shown)}
            row["frontier"] = [label_of(self._waits[rank][2]) for rank in waiting[:MOST_WAITING]]
            rows.append(row | {"waiting": len(waiting)} | counts)
        return rows

    def frontier(self, step: int) -> list[Node]:
        """The nodes that wait after a step, in the order in which they will be taken."""
        return [node for came, left, node in self._waits if came <= step < left]

    def why_first(self, node: Node, waiting: list[Node]) -> str:
        if waiting[0] is not node:
            return "it is a goal, and a whole layer is tested before any of it is expanded"
        if len(waiting) == 1:
            return "it is alone on the frontier"
        texts = {name: number_text(value) for name, value in labels_of(node, "ghf").items()}
        reason = self.order.reason.format(**texts, sign=sum_sign(*texts.values()))
        own, second = (labels_of(each, self.order.by) for each in waiting[:2])
        if own and own == second:
            return f"{reason}, and of the nodes that tie it is the oldest"
        if self.order == LOWEST_F and own["f"] == second["f"]:
            return f"{reason}, and of the nodes that tie it has the lowest h"
        return reason

    @cached_property
    def _turns(self) -> dict[Node, tuple[int, int]]:
        """For an expanded node, its place in the order of expansion, and the step."""
        events = (event for event in self.log.events if event.mark == "expanded")
        return {node: (turn, step) for turn, (step, _, node) in enumerate(events, 1)}

    @cached_property
    def _reopened(self) -> set[Node]:
        """The nodes whose state a best-first search had expanded before."""
        firsts: dict[Hashable, Node] = {}
        turns = self._turns if self.order.replaces else ()
        return {n for n in turns if firsts.setdefault(key_if_any(n.state), n) is not n}

    @cached_property
    def _waits(self) -> list[tuple[int, float, Node]]:
        """Each node that waited, in the search's order, with the steps when it came and left."""
        waits = []
        for node, ((came, _), *later) in self.marks.items():
            if came < (left := later[0][0] if later else inf):
                waits.append((came, left, node))
        if self.order.is_stack:
            return sorted(waits, key=lambda wait: -wait[0])
        return sorted(waits, key=lambda wait: tuple(labels_of(wait[2], self.order.by).values()))

    def _summary(self, number: int) -> tuple[Event, str, dict[str, int]]:
        events = self._events_of(number)
        subject, text = _subject(events), self._sentence(events)
        if number == self.log.step and subject.mark != "winning":
            text += f" The search ends: {self.log.outcome.removesuffix('.')}."
        counts = dict(zip(("expanded", "generated"), self.log.counts[number], strict=True))
        return subject, text, counts

    def _waiting(self, node: Node) -> Waiting:
        return Waiting(self.index[node], self.name(node), labels_of(node, self.order.shown))

    def _events_of(self, step: int) -> list[Event]:
        events = self.log.events
        start, end = (bisect_left(events, at, key=lambda e: e.step) for at in (step, step + 1))
        return events[start:end]

    def _sentence(self, events: list[Event]) -> str:
        _, mark, node = _subject(events)
        name = self.name(node)
        if mark == "winning":
            return f"Take {name}. It is a goal: {self.log.outcome}."
        marked: dict[MarkName, list[Node]] = defaultdict(list)
        for event in events[1:]:
            marked[event.mark].append(event.node)
        born, repeated = set(marked["frontier"]), set(marked["repeated"])
        caption = self.log.rounds and self.log.rounds[node.path()[0]]
        if mark == "expanded":
            name += " again" * (node in self._reopened) + f" ({caption})" * bool(caption)
        if mark == "frontier":
            opening = f"a round begins ({caption})" if caption else "the search begins"
            parts = [opening, f"its only node so far is {name}"]
        elif marked["dead"]:
            parts = [f"expand {name}: it has no moves"]
        else:
            news = children_text(len(born - repeated), "new" if born & repeated else "")
            if born & repeated:
                news += f", and {children_text(len(born & repeated), 'repeated')} dropped"
            parts = [f"expand {name}: {news}"]
        if stale := [each for each in marked["repeated"] if each not in born]:
            parts.append(f"a cheaper way replaces the waiting {self._names(stale)}")
        if pruned := marked["pruned"]:
            parts.append(f"{self.order.pruning} {self._names(pruned)}")
        return " ".join(map(sentence, parts))

    def _names(self, nodes: list[Node]) -> str:
        return f"{len(nodes):,} nodes" if len(nodes) > 3 else listed(map(self.name, nodes))

    def _question(self, step: int, waiting: list[Node]) -> Question | None:
        if step == self.log.step:
            return None
        node = _subject(self._events_of(step + 1)).node
        if self.marks[node][0][0] > step:  # it is not there yet to be clicked
            return None
        reason = f"The answer was {self.name(node)}: {self.why_first(node, waiting)}."
        return Question("Which node is taken next?", self.index[node], reason)


def labels_of(node: Node, names: Iterable[str]) -> Labels:
    known: Labels = {"depth": node.depth, "g": node.path_cost}
    if node.h is not None:
        known |= {"h": node.h, "f": node.path_cost + node.h}
    return {name: known[name] for name in names if name in known}


def _subject(events: list[Event]) -> Event:
    """The event that a step is about."""
    return events[-1] if events[-1].mark == "winning" else events[0]
