"""Which node a call is about: the one that it is given, or else the first that it asks about."""

from itertools import takewhile
from typing import Any

from ..states import State
from .entries import Entries
from .record import Call, Function, SeenNode
from .tree import SeenTree
from .variables import CONTAINERS

NO_PARAMETER = ""  # of a function that has been seen to get its state in another way


class Subjects:
    """For a problem or a game that is asked about its states."""

    def __init__(self, tree: SeenTree, entries: Entries, source: object) -> None:
        self.tree, self.entries, self.source = tree, entries, source

    def begin(self, call: Call) -> None:
        function, arguments = call.function, call.arguments
        for tied in filter(None, map(self.entries.tied_to, arguments.values())):
            if any(value is tied.state for value in arguments.values()):  # with its own line
                self._give(call, tied)
                return
        names = function.node_parameters or list(arguments)
        # A state itself says more than an object that holds one.
        for name in sorted(names, key=lambda name: not self.tree.is_state(arguments.get(name))):
            value = arguments.get(name)
            # A number may as well be a depth, until the function asks the problem about it.
            is_sure = function.node_parameters == [name] or (function.is_given and name == names[0])
            if is_sure or not isinstance(value, int):
                node = self._node_of(name, value, call)
            else:
                node = self._below(value, call) if function.node_parameters else None
            if node:
                self._give(call, node)
                return

    def asked(self, call: Call | None, state: State, *, to_expand: bool = False) -> SeenNode:
        """The node that a call asks about. A call that has none yet is about that one."""
        if call and not call.has_asked:
            call.has_asked = True
            self._check_parameter(call, state)
        for each in reversed(list(takewhile(_is_unsettled, call.stack() if call else ()))):
            arguments, function = each.arguments, each.function
            names = [n for n in function.node_parameters or arguments if arguments.get(n) is state]
            function.node_parameters = names or function.node_parameters
            if not each.node and (names or each is call):
                below = self._below(state, each)
                self._give(each, below or self.tree.node_of(state, each, to_expand=to_expand))
        return self.tree.node_of(state, call, to_expand=to_expand)

    def expanded(self, call: Call | None, node: SeenNode) -> None:
        """A call that expands other nodes itself, as a loop over a frontier does, has none."""
        while call and (call := call.subject()):
            if call.node is node:
                call.has_listed, call.function.searches = True, not call.function.is_given
                return
            call.is_general = True

    def _check_parameter(self, call: Call, state: State) -> None:
        """A parameter that has seemed to hold the state may have been an equal depth."""
        values = list(map(call.arguments.get, call.function.node_parameters))
        if values and all(isinstance(value, int) and value is not state for value in values):
            call.function.node_parameters = [NO_PARAMETER]
            if call.node:
                call.node.calls.remove(call)
            call.node = None

    def _node_of(self, name: str, value: Any, call: Call) -> SeenNode | None:
        if self.tree.is_state(value):
            return self._below(value, call) or self.tree.node_of(value, call)
        # A queue, the problem or the object that searches may hold a state too, but is no node.
        is_plain = isinstance(value, CONTAINERS) or type(value) is tuple
        if is_plain or name == "self" or value is self.source:
            return self.entries.tied_to(value)
        return self.entries.node_of(value)

    def _below(self, state: State, call: Call) -> SeenNode | None:
        """The caller's child with this state. Of several, the first that is new to the function."""
        above = call.subject()
        children = above.node.children.values() if above and above.node else ()
        nodes = [node for node in children if node.state is state]
        if above and above.node and above.node.state is state and nodes:  # a move that stays put
            return nodes[0] if above.function is call.function else above.node
        new = (n for n in nodes if all(each.function is not call.function for each in n.calls))
        return next(new, nodes[0] if nodes else None)

    def _give(self, call: Call, node: SeenNode) -> None:
        above = call.subject()
        if above and above.node is node and above.function is call.function:
            return  # the argument is only handed on, as the whole tree may be
        root = self.tree.root
        is_kept = any(self.entries.tied_to(value) for value in call.arguments.values())
        if node.state is root.state and not is_kept and _has_been_searched(root, call.function):
            node = self.tree.start_again()
        call.node = node
        node.calls.append(call)
        if above and above.node and self._is_below(node, above.node):
            above.below.add(node)
            above.function.searches = not above.function.is_given
        elif above and node.parent and node is not above.node and above.node is root:
            above.is_general = True  # it was given the start, and hands any node to a helper

    def _is_below(self, node: SeenNode, other: SeenNode) -> bool:
        return node.parent is other


def _is_unsettled(call: Call) -> bool:
    return not call.node or (len(call.function.node_parameters) > 1 and not call.below)


def _has_been_searched(node: SeenNode, function: Function) -> bool:
    """Whether a function has gone below a node, and has come back from it."""
    calls = [call for call in node.calls if call.function is function]
    # A function that is called for each move in turn does none of these.
    went_through = (
        call.is_general
        or len(call.below) > 1
        or (call.has_listed and (call.below or call.has_called_itself))
        for call in calls
    )
    return any(went_through) and all(call.ended for call in calls)
