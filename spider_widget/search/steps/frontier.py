"""The steps of a search that takes one node at a time from a frontier."""

from bisect import bisect_left, insort
from collections import defaultdict
from functools import cached_property
from typing import Any

from ...common.wording import listed
from ...draw.trees.tree import (
    MOST_WAITING,
    Labels,
    Lazy,
    Mark,
    Question,
    Step,
    Tree,
    TreeNode,
    Waiting,
)
from ..problems.problem import Node
from ..words import children_text, number_text, sentence
from .base import Nodes
from .log import Event, Log
from .orders import BY_LAYER, LOWEST_F, NEWEST_WITH_F, Order

Entry = tuple[tuple[Any, ...], int, Node]


class FrontierStory:
    """Without an order it tells of a traced function, whose frontier can't be seen."""

    def __init__(self, log: Log, order: Order | None) -> None:
        self.log, self.order = log, order
        self.notes: dict[Node, Labels] = defaultdict(dict)  # more labels, from a traced function
        self._frontier: list[Entry] = []
        self._events_done = 0

    def tree(self) -> Tree:
        tree = self._nodes.tree(self.log.summary)
        tree.steps = Lazy(self.log.step + 1, self._step)
        return tree

    @cached_property
    def _nodes(self) -> Nodes:
        return Nodes(self.log, self._label)

    @cached_property
    def _turns(self) -> dict[Node, tuple[int, int]]:
        """For an expanded node, its place in the order of expansion, and the step."""
        events = (event for event in self.log.events if event.mark is Mark.EXPANDED)
        return {node: (turn, step) for turn, (step, _, node) in enumerate(events, 1)}

    def _label(self, node: Node, drawn: TreeNode) -> None:
        if self.order and self.order.columns != ("depth",):
            drawn.labels = _labels(node, [name for name in self.order.columns if name != "depth"])
            return
        if node.h is not None:
            drawn.labels = _labels(node, ["g", "h", "f"])
        drawn.labels |= self.notes.get(node, {})
        if not drawn.labels and node in self._turns:
            drawn.labels["order"], drawn.labelled_at = self._turns[node]

    def _step(self, step: int) -> Step:
        events = self._events_of(step)
        expanded, generated = self.log.counts[step]
        text = self._sentence(events)
        if step == self.log.step and events[-1].mark is not Mark.WINNING:
            text += f" The search ends: {self.log.outcome.removesuffix('.')}."
        rows = None
        if self.order:
            self._move_frontier_to(step)
            rows = [
                Waiting(index, self._nodes.name(node), _labels(node, list(self.order.columns)))
                for _, index, node in self._frontier[:MOST_WAITING]
            ]
        return Step(
            text,
            self._nodes.index[_subject(events).node],
            {"expanded": expanded, "generated": generated},
            rows,
            len(self._frontier),
            question=self._question(step),
        )

    def _first_event(self, step: int) -> int:
        return bisect_left(self.log.events, step, key=lambda event: event.step)

    def _events_of(self, step: int) -> list[Event]:
        return self.log.events[self._first_event(step) : self._first_event(step + 1)]

    def _move_frontier_to(self, step: int) -> None:
        """Replay or take back events, so that the next step or the one before costs little."""
        end, done = self._first_event(step + 1), self._events_done
        is_forward = end >= done
        events = self.log.events[done:end] if is_forward else self.log.events[end:done][::-1]
        for _, mark, node in events:
            if mark is Mark.DEAD or not (entry := self._entry(node)):
                continue
            if (mark is Mark.FRONTIER) == is_forward:
                insort(self._frontier, entry)
            else:
                del self._frontier[bisect_left(self._frontier, entry)]
        self._events_done = end

    def _entry(self, node: Node) -> Entry | None:
        """None for a node that left the frontier in the step in which it came."""
        index = self._nodes.index[node]
        came, later = self._nodes.came[index], self._nodes.later.get(node)
        if not self.order or (later and later[0][0] == came):
            return None
        return self.order.key(node, came), index, node

    def _sentence(self, events: list[Event]) -> str:
        _, mark, node = _subject(events)
        name = self._nodes.name(node)
        if mark is Mark.WINNING:
            verb = "Take" if self.order else "The line that was returned leads to"
            return f"{verb} {name}. It is a goal: {self.log.outcome}."
        marked: dict[Mark, list[Node]] = defaultdict(list)
        for event in events[1:]:
            marked[event.mark].append(event.node)
        born, repeated = set(marked[Mark.FRONTIER]), set(marked[Mark.REPEATED])
        if mark is Mark.FRONTIER:
            caption = self.log.rounds.get(node)
            opening = f"a round begins ({caption})" if caption else "the search begins"
            parts = [opening, f"its only node so far is {name}"]
        elif marked[Mark.DEAD]:
            parts = [f"expand {name}: it has no moves"]
        else:
            news = children_text(len(born - repeated), "new" if born & repeated else "")
            if born & repeated:
                news += f", and {children_text(len(born & repeated), 'repeated')} dropped"
            parts = [f"expand {name}: {news}"]
        if stale := [each for each in marked[Mark.REPEATED] if each not in born]:
            why = "a cheaper way replaces the waiting" if self.order else "it drops the repeated"
            parts.append(f"{why} {self._names(stale)}")
        if pruned := marked[Mark.PRUNED]:
            parts.append(f"{self._why_pruned()} {self._names(pruned)}")
        return " ".join(map(sentence, parts))

    def _names(self, nodes: list[Node]) -> str:
        if len(nodes) > 3:
            return f"{len(nodes):,} nodes"
        return listed(map(self._nodes.name, nodes))

    def _why_pruned(self) -> str:
        if self.order is None:
            return "it lets go of"
        if self.order == BY_LAYER:
            return "the beam has no room for"
        return f"the bound on {'f' if self.order == NEWEST_WITH_F else 'the depth'} prunes"

    def _question(self, step: int) -> Question | None:
        if step == self.log.step:
            return None
        node = _subject(self._events_of(step + 1)).node
        index = self._nodes.index[node]
        if self._nodes.came[index] > step:  # it is not there yet to be clicked
            return None
        reason = f"The answer was {self._nodes.name(node)}: {self._why_first(node)}."
        return Question("Which node is taken next?", index, reason)

    def _why_first(self, node: Node) -> str:
        order = self.order
        if order is None:
            return "that is the one that the function took"
        (key, _, first), *others = self._frontier[:2]
        if first is not node:
            return "it is a goal, and a whole layer is tested before any of it is expanded"
        if not others:
            return "it is alone on the frontier"
        labels = _labels(node, ["g", "h", "f"])
        reason = order.reason.format_map({name: number_text(labels[name]) for name in labels})
        if order.replaces or order == BY_LAYER:
            if others[0][0] == key:
                return f"{reason}, and of the nodes that tie it is the oldest"
            if order == LOWEST_F and others[0][0][0] == key[0]:
                return f"{reason}, and of the nodes that tie it has the lowest h"
        return reason


def _subject(events: list[Event]) -> Event:
    """The event that a step is about."""
    return events[-1] if events[-1].mark is Mark.WINNING else events[0]


def _labels(node: Node, names: list[str]) -> Labels:
    known: Labels = {"depth": node.depth, "g": node.path_cost}
    if node.h is not None:
        known |= {"h": node.h, "f": node.path_cost + node.h}
    return {name: known[name] for name in names if name in known}
