"""One run of a function under the tracer, and how it ended."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Final

from ...common.printing import printable
from ...common.wording import counted
from ..snapshots import Snapshot, is_filled_in
from ..steps.log import Log
from ..watching.complaints import complaint_about
from ..watching.supervisor import Stopped
from .tracer import Tracer

# Between two expansions, for each that the limit allows. Only a loop that goes nowhere needs more.
LINES_FOR_EACH_EXPANSION: Final = 500
CHANGED: Final = "it has changed the start"


class Run:
    """The function has run by the time that this is made."""

    saw_nothing = (
        "the trace saw nothing: get moves and states from the actions and result of what the "
        "function is given, or from legal_moves() and after()"
    )

    def __init__(self, title: str, tracer: Tracer, work: Callable[[], Any]) -> None:
        self.title, self.tracer = title, tracer
        self.answer: Any = None
        self.complaint: str | None = None
        self.error: BaseException | None = None
        self.is_at_limit = False
        self.is_yielded = False
        start = Snapshot(tracer.tree.root.state)
        lines = LINES_FOR_EACH_EXPANSION * (tracer.limit + 100)
        try:
            self.answer = tracer.supervisor.run(lambda: self._finished(work()), lines, tracer)
        except Stopped:
            self.is_at_limit = True
            self.complaint = f"it was stopped at the limit of {tracer.limit:,}"
        except (Exception, SystemExit) as error:
            self.complaint, self.error = printable(complaint_about(error)), error
        tracer.timeline.finish()
        self.obstacle = self._obstacle(start)

    def _finished(self, answer: Any) -> Any:
        """A generator does its work only when it is read."""
        self.is_yielded = isinstance(answer, Iterator)
        return list(answer) if self.is_yielded else answer

    def _obstacle(self, start: Snapshot) -> str | None:
        """Why the answer can't be held to what the problem says now, if it can't."""
        tree = self.tracer.tree
        now = Snapshot(tree.root.state)
        with suppress(Exception):  # a state may refuse to be copied
            if start.differs_from(now) and not is_filled_in(start.copy(), now.copy()):
                return CHANGED
        return "it began at another state" if tree.first_asked not in (None, *tree.rounds) else None

    def log(self, outcome: str) -> Log:
        """With the counts and the roots, but no events yet."""
        tree, fault = self.tracer.tree, self.tracer.fault
        if fault and not isinstance(self.error, RecursionError):
            outcome += f" (the trace broke off at a {type(fault).__name__})"
        if doubts := sum(bool(node.rivals) for node in tree.nodes if node.is_expanded):
            outcome += f" (the place of {counted(doubts, 'expansion')} in the tree is not known)"
        roots = [node for node in tree.nodes if not node.parent]
        if strays := len(roots) - len(tree.rounds):
            outcome += f" ({counted(strays, 'state')} not from result, drawn apart)"
        log = Log(self.title, outcome, tree.expanded, generated=tree.generated)
        log.step = len(self.tracer.timeline.moments) - 1
        if len(roots) > 1:
            log.rounds = dict.fromkeys(roots, "another start")
            for number, root in enumerate(tree.rounds, 1):
                log.rounds[root] = f"round {number}" if len(tree.rounds) > 1 else "the start"
        return log
