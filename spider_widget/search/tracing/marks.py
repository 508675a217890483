"""Which nodes of a problem waited or were dropped. Where that was not seen, there is no mark."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice
from math import inf

from ..nodes import Node
from ..states import key_if_any
from ..steps.log import Event, MarkName
from .containers import Stay
from .record import SeenNode
from .tracer import Tracer


class ProblemMarks:
    """`kept` are the nodes of the line that the function returned."""

    def __init__(self, tracer: Tracer, kept: list[SeenNode], *, has_returned: bool) -> None:
        self.tree, self.kept, self.has_returned = tracer.tree, set(kept), has_returned
        waits, others = tracer.containers.stays()
        self.followed_until = tracer.containers.ended or inf
        expanded = (node for node in self.tree.nodes if node.parent and node.is_expanded)
        self.seen = [node for node in expanded if node.made_at < self.followed_until]
        calls = (call for node in self.tree.nodes for call in node.searches())
        calls_itself = any(
            c.function is call.function for call in calls for c in islice(call.stack(), 1, 3)
        )
        self.is_recursive = calls_itself and all(map(_is_within_parents_call, self.seen))
        # The list that a recursion adds to and takes from is its line, and no frontier.
        self.waits, self.others = _by_node([] if self.is_recursive else waits), _by_node(others)
        self.has_layers = not any(stay.was_taken for stay in waits)
        self.fillings = sorted(stay.came for stay in waits)
        self.expansions = sorted(
            node.expanded_at for node in self.tree.nodes if node.expanded_at is not None
        )
        self.twins: dict[Node, Node] = {}

    def events(self) -> Iterator[Event]:
        dropped = self._dropped()
        twins = self._twins(dropped)
        # To drop a repeated state and a new one alike, as a depth limit does, is to prune both.
        why: MarkName = "repeated" if twins.keys() == dropped.keys() else "pruned"
        self.twins = twins if why == "repeated" else {}
        for node in self.tree.nodes:
            end = dropped.get(node, inf) if node.expanded_at is None else node.expanded_at
            changes = [(step, mark) for step, mark in self._waiting(node) if step < end]
            if not changes or changes[0][0] > node.made_at:
                yield Event(node.made_at, "unvisited", node)
            yield from (Event(step, mark, node) for step, mark in changes)
            if node.expanded_at is not None:
                yield Event(node.expanded_at, "expanded", node)
                if node.moves == []:
                    yield Event(node.expanded_at, "dead", node)
            elif node in dropped:
                yield Event(dropped[node], why, node)

    def turns(self) -> Iterator[tuple[int, SeenNode]]:
        """Each node that was expanded or won, and the step at which the function turned to it."""
        for node in self.tree.nodes:
            if node.parent and (node.is_expanded or node in self.kept):
                taken = [stay.left for stay in self.waits[node] if stay.was_taken]
                if steps := [step for step in (*taken, node.asked_at) if step is not None]:
                    yield min(steps), node

    def _waiting(self, node: SeenNode) -> list[tuple[int, MarkName]]:
        """When it came into a frontier, and when it was in none any more."""
        changes: list[tuple[int, MarkName]] = []
        for stay in sorted(self.waits[node], key=lambda stay: stay.came):
            left = min(self._left(stay), self.followed_until)
            if changes and stay.came <= changes[-1][0]:
                left = max(left, changes.pop()[0])
            else:
                changes.append((stay.came, "frontier"))
            changes.append((left, "unvisited"))  # type: ignore[arg-type]
        return changes

    def _left(self, stay: Stay) -> float:
        """A frontier that ends with the search has not lost its nodes."""
        if stay.left is None or (stay.outlived_call and not self._expands_after(stay.left)):
            return inf
        return stay.left

    def _expands_after(self, step: float) -> bool:
        return bool(self.expansions) and self.expansions[-1] > step

    def _dropped(self) -> dict[SeenNode, int]:
        """Only where every expanded node came the same way is a node that misses it dropped."""
        nodes = [node for node in self.tree.nodes if node.parent]
        if any(node.rivals for node in self.seen):
            return {}
        if self.is_recursive:
            when = self._left_recursion
        elif any(self.waits.values()) and all(self.waits[node] for node in self.seen):
            when = self._left_frontier
        else:
            return {}
        steps = {node: when(node) for node in nodes if not (node.is_expanded or node in self.kept)}
        return {node: int(step) for node, step in steps.items() if step < inf}

    def _left_frontier(self, node: SeenNode) -> float:
        """One that was taken out just before the limit might yet have been expanded."""
        index = bisect_right(self.fillings, node.made_at)
        later = self.fillings[index : index + 1]
        if self.has_layers and self.others[node] and not self.waits[node] and later:
            step: float = later[0]  # the next layer was made without it
        elif stays := self.waits[node] + self.others[node]:
            step = max(map(self._left, stays))
            step = step if self.has_returned or self._expands_after(step) else inf
        else:
            step = self._passed_over(node)
        return step if step < self.followed_until else inf

    def _passed_over(self, node: SeenNode) -> float:
        """When the function went on from a node that it never put in."""
        if self._decides_at_once and (sibling := _next_sibling(node)):
            return sibling.made_at
        index = bisect_right(self.expansions, node.made_at)
        if index < len(self.expansions):
            return self.expansions[index]
        return self.tree.step if self.has_returned else inf

    @cached_property
    def _decides_at_once(self) -> bool:
        """Whether it puts a child in before it makes the next."""
        firsts = ((stays[0].came, _next_sibling(n)) for n, stays in self.waits.items() if stays)
        return any(sibling and came < sibling.made_at for came, sibling in firsts)

    def _left_recursion(self, node: SeenNode) -> float:
        if (calls := node.searches()) and calls[-1].ended:
            return calls[-1].ended
        calls = node.parent.searches() if node.parent else []
        ends = [inf if call.ended is None else call.ended for call in calls]
        return max(node.made_at, *ends) if ends else inf

    def _twins(self, dropped: dict[SeenNode, int]) -> dict[Node, Node]:
        """For each dropped node, one of its round with the same state that was not dropped."""
        firsts: dict[tuple[int, Hashable], SeenNode] = {}
        keys, rounds = {}, 0
        starts = set(self.tree.rounds)
        for node in self.tree.nodes:
            rounds += node in starts
            keys[node] = rounds, key_if_any(node.state)
            if node not in dropped:
                firsts.setdefault(keys[node], node)
        return {node: firsts[keys[node]] for node in dropped if keys[node] in firsts}


def _next_sibling(node: SeenNode) -> SeenNode | None:
    siblings = node.parent.children.values() if node.parent else ()
    return next((each for each in siblings if each.made_at > node.made_at), None)


def _is_within_parents_call(node: SeenNode) -> bool:
    step, calls = node.expanded_at or 0, node.parent.searches() if node.parent else []
    return any(call.began <= step <= (call.ended or inf) for call in calls)


def _by_node(stays: list[Stay]) -> dict[SeenNode, list[Stay]]:
    grouped = defaultdict(list)
    for stay in stays:
        grouped[stay.node].append(stay)
    return grouped
