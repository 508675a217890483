"""Takes down a call's variables after each line, as a debugger shows them."""

from collections import deque
from itertools import islice
from types import FrameType
from typing import Any, Final

from ...engine.position import Position
from ..words import line_text
from .containers import Containers
from .record import Call, Function, SeenNode, SeenVariable, is_figure
from .variables import text_of, variables_of

FIRST_ITEMS, LAST_ITEMS = 7, 3
MOVES_IN_A_NAME: Final = 3


class Debugger:
    """Reads values. Of the user's code it calls only such methods as `__repr__` and `__hash__`."""

    def __init__(self, containers: Containers, source: object) -> None:
        self.containers, self.source = containers, source
        self.tree, self.entries = containers.tree, containers.entries
        self._listed: set[tuple[Function, str]] = set()
        self._names: dict[SeenNode, str] = {}
        self._globals: dict[int, int] = {}  # the size that each had at first
        self._changed_globals: set[int] = set()

    def variables(self, frame: FrameType) -> dict[str, Any]:
        """Without the problem, which is no news."""
        variables = variables_of(frame, self._is_opaque)
        is_state = self.tree.is_state(self.source)
        return {n: v for n, v in variables.items() if is_state or v is not self.source}

    def shown(
        self, call: Call, frame: FrameType, variables: dict[str, Any]
    ) -> tuple[SeenVariable, ...]:
        """Also notes the numbers among them, for the call's node."""
        own = frame.f_locals
        variables = {
            name: value
            for name, value in variables.items()
            if name.partition(".")[0] in own or self._has_changed(value)
        }
        numbers: dict[str, object] = {
            name: value for name, value in variables.items() if is_figure(value)
        }
        if not call.numbers or call.numbers[-1][1] != numbers:
            call.numbers.append((self.tree.step, numbers))
        before, shown = call.texts, []
        call.texts = {}
        for name, value in variables.items():
            text, entries = call.texts[name] = self._view(value, (call.function, name))
            is_changed = call.line is not None and before.get(name) != (text, entries)
            shown.append(SeenVariable(name, text, entries, is_changed))
        return tuple(shown)

    def text(self, value: object) -> str:
        return text_of(value, self._name_of)

    def _view(
        self, value: Any, place: tuple[Function, str]
    ) -> tuple[str, list[tuple[str, SeenNode | None]] | None]:
        """A list of plain values, such as a line of moves, stays on one line."""
        if not self.containers.is_container(value):
            return self.text(value), None
        nodes = self.containers.nodes_in(value) if self.tree.is_followed else []
        if isinstance(value, list) and place not in self._listed:
            if not any(nodes) and not any(isinstance(item, list | tuple) for item in value[:1]):
                return self.text(value), None
            self._listed.add(place)
        size = len(value)
        items = enumerate(value.items() if isinstance(value, dict) else value)
        shown = [*islice(items, FIRST_ITEMS), *deque(items, LAST_ITEMS)]
        entries = [
            (
                ": ".join(map(self.text, item)) if isinstance(value, dict) else self.text(item),
                nodes[index] if len(nodes) == size else None,
            )
            for index, item in shown
        ]
        if size > len(shown):
            entries.insert(FIRST_ITEMS, (f"… {size - len(shown):,} more", None))
        return f"{type(value).__name__} of {size:,}", entries

    def _is_opaque(self, value: object) -> bool:
        return bool(
            value is self.source or self.tree.is_state(value) or self.entries.tied_to(value)
        )

    def _has_changed(self, value: Any) -> bool:
        """A global is shown once it has grown or shrunk: until then it may be a mere table."""
        if self._globals.setdefault(id(value), len(value)) != len(value):
            self._changed_globals.add(id(value))
        return id(value) in self._changed_globals

    def _name_of(self, position: Position) -> str:
        """By the moves that led to it, as the edges of the tree show them."""
        nodes = self.tree.nodes_of(position)
        if not nodes:
            return "<a position>"
        if nodes[0] not in self._names:
            self._names[nodes[0]] = self._way_to(nodes[0])
        return self._names[nodes[0]]

    def _way_to(self, node: SeenNode) -> str:
        moves = deque[object]()
        while node.parent and len(moves) < MOVES_IN_A_NAME:
            moves.appendleft(node.action)
            node = node.parent
        if not moves:
            return "<start>" if node in self.tree.rounds else "<a position>"
        return f"<after {'… ' * bool(node.parent)}{line_text(moves)}>"
