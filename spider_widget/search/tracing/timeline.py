"""The steps of a run, one after another, each with the line that ran and the variables it left."""

from types import FrameType
from typing import Any, Final

from .debugger import Debugger
from .record import Call, Moment
from .tree import SeenTree

MOST_LINES: Final = 2_000  # that are steps; from then on a step is an expansion


class Timeline:
    """It moves the tree's clock on: whatever happens belongs to the step that ends next."""

    def __init__(self, tree: SeenTree, debugger: Debugger) -> None:
        self.tree, self.debugger = tree, debugger
        self.moments: list[Moment] = []
        self._calls: list[Call | None] = []  # of each moment
        self._lines = 0
        self._has_expanded = False
        self._end_step()

    @property
    def is_full(self) -> bool:
        return self._lines == MOST_LINES

    def begin_expansion(self) -> None:
        """No step has two."""
        if self._has_expanded:
            self._end_step()
        self._has_expanded = True

    def add_line(
        self, call: Call, frame: FrameType, variables: dict[str, Any], **news: Any
    ) -> None:
        self._lines += 1
        self._end_step(
            call,
            function=call.function,
            line=call.function.line_at(frame.f_lineno) if call.line is None else call.line,
            depth=call.depth,
            variables=self.debugger.shown(call, frame, variables),
            **news,
        )
        for each in call.stack() if self.is_full else ():
            if each.ended is None:  # its numbers will change unseen
                each.numbers.append((self.tree.step, {}))

    def finish(self) -> None:
        """The last step shows the last line again, if that was followed."""
        last, tree = self.moments[-1], self.tree
        for step, call in enumerate(self._calls):  # a call's node may have shown only later
            if call and call.node and not call.is_general and call.node.made_at <= step:
                self.moments[step] = self.moments[step]._replace(node=call.node)
        if self.is_full:
            self._end_step()  # for what has happened since the last expansion
            last = self.moments[-1]
        self.moments.append(last._replace(expanded=tree.expanded, generated=tree.generated))

    def _end_step(self, call: Call | None = None, **news: Any) -> None:
        self.moments.append(Moment(self.tree.expanded, self.tree.generated, **news))
        self._calls.append(call)
        self.tree.step += 1
        self._has_expanded = False
