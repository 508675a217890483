"""Follows the nodes that go into and out of a function's lists, deques, sets and dicts."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from dataclasses import dataclass, field
from operator import is_
from typing import Any

from .entries import Entries
from .record import Call, Function, SeenNode
from .tree import SeenTree
from .variables import CONTAINERS

# The work of a whole run, counted in items that are compared.
MOST_ITEMS, ITEMS_FOR_A_LINE = 1_000_000, 40

Place = tuple[Function, str]  # a variable


@dataclass(eq=False, slots=True)
class Stay:
    """The time that a node has spent in one container."""

    node: SeenNode
    came: int
    is_in_list: bool  # or in a deque
    may_be_a_move: bool  # as a town is, on a map whose roads are named after where they lead
    left: int | None = None
    was_taken: bool = False  # out of it; else the container itself was let go of
    outlived_call: bool = False  # it was still there when the last call that had it returned


@dataclass(eq=False)
class Container:
    value: Any
    items: tuple[Any, ...] = ()
    now: list[Stay | None] = field(default_factory=list)  # for each item
    stays: list[Stay] = field(default_factory=list)
    places: set[Place] = field(default_factory=set)
    names: int = 0  # how many variables of open calls it has
    has_shrunk: bool = False


class Containers:
    """Compares each container with what it was after the line before."""

    def __init__(self, tree: SeenTree, entries: Entries) -> None:
        self.tree, self.entries = tree, entries
        self.compared = 0
        self.ended: int | None = None  # the step from which they were too large to follow
        self.may_start_again = False
        self._all: dict[int, Container] = {}
        self._variables: dict[Call, dict[str, Any]] = defaultdict(dict)
        self._replaced: set[Place] = set()
        self._starts: set[Place] = set()

    def look(self, call: Call, variables: dict[str, Any]) -> None:
        before, self._variables[call] = self._variables[call], variables
        changed = {name: new for name, new in variables.items() if before.get(name) is not new}
        for end in filter(None, map(self.entries.spelt_by, changed.values())):
            self.tree.taken[id(end.state)] = end
        for name, value in variables.items():
            if self.is_container(value):
                self._compare(value, (call.function, name), is_new=name in changed)
        for name, value in changed.items():
            if node := self.entries.tied_to(value):
                self.tree.taken[id(node.state)] = node
            if id(before.get(name)) in self._all:
                self._replaced.add((call.function, name))
                self._let_go(before[name])
        self.compared += ITEMS_FOR_A_LINE
        if self.compared > MOST_ITEMS:
            self.ended, self.tree.is_followed = self.tree.step, False
            self.tree.taken.clear()

    def end(self, call: Call) -> None:
        for value in self._variables.pop(call, {}).values():
            self._let_go(value, is_end_of_call=True)

    def is_container(self, value: object) -> bool:
        """Not a state, nor the line in an entry."""
        is_other = self.tree.is_state(value) or self.entries.tied_to(value)
        return isinstance(value, CONTAINERS) and not is_other

    def nodes_in(self, value: object) -> list[SeenNode | None]:
        """For each item."""
        container = self._all.get(id(value))
        return [stay.node if stay else None for stay in container.now] if container else []

    def stays(self) -> tuple[list[Stay], list[Stay]]:
        """Those in frontiers, and those in other lists.

        A frontier is a container that nodes were taken out of. Where there is none, it is a list
        that the function goes through, as a beam does its layers. A set that only grows is neither.
        """
        containers = [each for each in self._all.values() if not self.entries.tied_to(each.value)]
        frontiers = {each for each in containers if each.has_shrunk} or self._layers(containers)
        waits = [stay for each in containers if each in frontiers for stay in each.stays]
        others = (stay for each in containers if each not in frontiers for stay in each.stays)
        return waits, [stay for stay in others if stay.is_in_list]

    def _layers(self, containers: list[Container]) -> set[Container]:
        """The lists of the variables from which nodes went on to be expanded."""
        times = sorted(node.expanded_at for node in self.tree.nodes if node.expanded_at is not None)
        last: dict[SeenNode, tuple[int, Container]] = {}
        for each in containers:
            for stay in each.stays:
                turn = stay.node.expanded_at or 0
                if not (stay.is_in_list and stay.came < turn <= (stay.left or turn)):
                    continue
                # Neither is true of a list of moves, or of the nodes that are done.
                has_waited = bisect_left(times, turn) > bisect_right(times, stay.came)
                gives_way = each.places & self._replaced and not stay.may_be_a_move
                if (has_waited or gives_way) and stay.came >= last.get(stay.node, (0,))[0]:
                    last[stay.node] = stay.came, each
        places = {place for _, each in last.values() for place in each.places}
        return {each for each in containers if each.places & places}

    def _compare(self, value: Any, place: Place, *, is_new: bool) -> None:
        container = self._all.get(id(value)) or self._all.setdefault(id(value), Container(value))
        container.places.add(place)
        container.names += is_new
        old, new = container.items, tuple(value)
        self.compared += len(new) // 10
        if len(old) == len(new) and all(map(is_, old, new)):
            return
        self.compared += len(new)
        if len(new) == 1 and not container.stays:
            self._note_start(new[0], place)
        pool: dict[int, deque[Stay | None]] = defaultdict(deque)
        pairs = list(zip(old, container.now, strict=True))
        # Of two equal items, the one that has gone is the first only if the front has gone.
        gone = len(old) - len(new)
        front = gone if gone > 0 and all(map(is_, old[gone:], new)) else 0
        front *= not all(map(is_, old, new)) or isinstance(value, deque)
        for item, stay in pairs[front:] + pairs[:front]:
            pool[id(item)].append(stay)
        if len(new) > len(old) + 1:  # the newest node is no likelier for one item than for another
            self.tree.last_made = None
        container.items, there = new, {stay.node for stay in container.now if stay}
        container.now = [
            pool[id(item)].popleft() if pool.get(id(item)) else self._enter(container, item, there)
            for item in new
        ]
        for stay in (stay for stays in pool.values() for stay in stays if stay):
            container.has_shrunk = stay.was_taken = True
            self._leave(stay)
            self.tree.taken[id(stay.node.state)] = stay.node

    def _note_start(self, entry: object, place: Place) -> None:
        """A round begins when the variable that the search began in holds only the start again."""
        if self.may_start_again and self.entries.is_only_the_start(entry):
            if not self.tree.root.is_expanded:
                self._starts.add(place)
            elif place in self._starts:
                self.tree.start_again()

    def _enter(self, container: Container, item: object, there: set[SeenNode]) -> Stay | None:
        if not (node := self.entries.node_of(item, there)):
            return None
        is_list = isinstance(container.value, list | deque)
        container.stays.append(stay := Stay(node, self.tree.step, is_list, item is node.action))
        if is_list:
            self.tree.kept[node] = self.tree.kept.get(node, 0) + 1
        return stay

    def _leave(self, stay: Stay) -> None:
        stay.left, kept = self.tree.step, self.tree.kept
        if stay.is_in_list and (others := kept.pop(stay.node) - 1):
            kept[stay.node] = others

    def _let_go(self, value: object, *, is_end_of_call: bool = False) -> None:
        if not (container := self._all.get(id(value))):
            return
        container.names = max(container.names - 1, 0)
        if not container.names:
            for stay in filter(None, container.now):
                stay.outlived_call = is_end_of_call
                self._leave(stay)
            container.items, container.now = (), []
