"""Which node of nested lists a call is about."""

from ..games.nested_lists import NestedLists
from .calls import Subjects
from .entries import Entries
from .record import Call, SeenNode
from .tree import SeenTree

MOST_DRAWN = 3_000  # nested lists up to this size are drawn whole


class ListSubjects(Subjects):
    """Lists are asked nothing, so only the calls show where a function goes."""

    def __init__(self, tree: SeenTree, entries: Entries, rules: NestedLists) -> None:
        super().__init__(tree, entries, rules.initial)
        self.rules = rules
        self._goes_backwards = False  # as it last did where the children could be told apart
        self._names: set[str] = set()  # of the parameters that have been given a list of the tree
        self.unfold()

    def begin(self, call: Call) -> None:
        above = call.subject()
        if not (above and above.node):
            levels = [[self.tree.root], self.children(self.tree.root)]
        else:
            children = self.children(above.node)
            levels = [children, [above.node], [n for c in children for n in self.children(c)]]
        for nodes in levels:
            if node := self._among(nodes, call):
                self._give(call, node)
                self.children(call.node or node)
                return

    def unfold(self) -> bool:
        """Make the nodes before the function can change the lists. False if they are too many."""
        for node in self.tree.nodes:  # which grow meanwhile
            if len(self.tree.nodes) > MOST_DRAWN:
                return False
            self.children(node)
        return True

    def children(self, node: SeenNode) -> list[SeenNode]:
        if node.moves is None:
            node.moves = [] if self.rules.is_terminal(node.state) else list(range(len(node.state)))
            for move in node.moves:
                self.tree.add(self.rules.result(node.state, move), node, move)
        return list(node.children.values())

    def _is_below(self, node: SeenNode, other: SeenNode) -> bool:
        """A level of chance is often summed in place, with no call of its own."""
        return other in node.path()[-3:-1]

    def _among(self, nodes: list[SeenNode], call: Call) -> SeenNode | None:
        for place, (name, value) in enumerate(call.arguments.items()):
            same = [node for node in nodes if node.state is value]
            if isinstance(value, list | tuple):  # which may be a copy
                same = same or [
                    n for n in nodes if type(n.state) is type(value) and n.state == value
                ]
            if same and isinstance(value, list | tuple):
                self._names.add(name)
            # A number may as well be α, unless it comes where nodes come.
            if same and (name in self._names or (call.function.is_given and not place)):
                new = [n for n in nodes if all(c.function is not call.function for c in n.calls)]
                if len(same) == 1 and len(new) > 1:
                    self._goes_backwards = same[0] is new[-1]
                same = [node for node in same if node in new] or same
                return same[-1 if self._goes_backwards else 0]
        return None
