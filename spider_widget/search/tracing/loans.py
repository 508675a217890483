"""Finds out which nodes a traced function has dropped.

Its frontier can't be seen, and a node that it has not expanded may still be waiting there. But each
state is lent to it as an object of its own, and Python knows when nobody holds an object any more.
"""

import sys
from collections import Counter
from collections.abc import Hashable
from typing import Final, NamedTuple

from ..nodes import Node
from ..states import State, key_if_any
from ..steps.log import Event, Log, MarkName

REVIEWED_EACH_STEP: Final = 200
# The variable of a loop keeps the last child until the next expansion has made one.
LINGERS: Final = 1


class Loan(NamedTuple):
    state: State
    node: Node
    step: int


def _holders(loan: Loan) -> int:
    return sys.getrefcount(loan.state)


class Loans:
    """The states that the function may still hold."""

    def __init__(self) -> None:
        self.out: dict[int, Loan] = {}
        self.number: Counter[Node] = Counter()
        self.let_go: dict[Node, int] = {}  # and at which step
        self.tell_nothing = not hasattr(sys, "getrefcount")
        """True if the function keeps copies of states, so that letting go means nothing."""
        self._reviewed_at = 0

    def lend(self, state: State, node: Node, step: int) -> None:
        if state is not node.state:
            self.out[id(state)] = Loan(state, node, step)
            self.number[node] += 1
            self.let_go.pop(node, None)

    def node_of(self, state: State) -> Node | None:
        loan = self.out.get(id(state))
        return loan.node if loan else None

    def review_now_and_then(self, step: int) -> None:
        if (step - self._reviewed_at) * REVIEWED_EACH_STEP >= len(self.out):
            self.review(step)

    def review(self, step: int) -> None:
        """Take back the states that nobody else holds."""
        if self.tell_nothing:
            return
        only_us = _holders(Loan(object(), Node(None), 0))
        for key in [key for key, loan in self.out.items() if _holders(loan) == only_us]:
            _, node, lent_at = self.out.pop(key)
            self.number[node] -= 1
            if not self.number[node]:
                self.let_go[node] = lent_at if lent_at + LINGERS >= self._reviewed_at else step
        self._reviewed_at = step


def mark_dropped(log: Log, loans: Loans, *, is_finished: bool) -> None:
    """Mark what a function let go of unexpanded: as repeated if that is why, and else as pruned.

    It is why only in a function that drops nothing but repeats, and expands none without a gain.
    """
    kept = {node for _, mark, node in log.events if mark != "frontier"}
    kept |= {node.parent for _, _, node in log.events if node.parent}
    is_graph_search = not _expands_repeats(log)
    first: dict[Hashable, Node] = {}
    dropped: list[tuple[int, Node, Node]] = []
    for step, mark, node in log.events:
        if mark != "frontier":
            continue
        if not node.parent:
            first = {}
        twin = first.setdefault(key_if_any(node.state), node)
        at = None if loans.tell_nothing else loans.let_go.get(node)
        if at is None and is_finished and is_graph_search:
            at = step  # it has ended with nothing left to try
        if node not in kept and at is not None:
            dropped.append((at, node, twin))
    why: MarkName = "pruned"
    if is_graph_search and all(twin is not node for _, node, twin in dropped):
        why, log.twins = "repeated", {node: twin for _, node, twin in dropped}
    events = log.events + [Event(at, why, node) for at, node, _ in dropped]
    log.events = sorted(events, key=lambda event: event.step)


def _expands_repeats(log: Log) -> bool:
    expanded: dict[Hashable, Node] = {}
    for _, mark, node in log.events:
        if mark == "frontier" and not node.parent:
            expanded = {}
        elif mark == "expanded":
            before = expanded.get(key := key_if_any(node.state))
            if before and before.path_cost <= node.path_cost and before.depth <= node.depth:
                return True
            expanded[key] = node
    return False
