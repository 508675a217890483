"""The watcher of `traced`: it follows a function's calls and lines as well as what it asks."""

import inspect
from collections.abc import Callable, Collection
from functools import partial
from types import CodeType, FrameType
from typing import Any

from ...engine.position import Position
from ...engine.rules import legal_move
from ..games.nested_lists import NestedLists
from ..states import is_number
from ..watching.complaints import is_users
from ..watching.supervisor import Supervisor
from ..watching.watcher import Ask, Watcher, arguments_of
from .calls import Subjects
from .containers import Containers
from .debugger import Debugger
from .entries import Entries
from .list_calls import ListSubjects
from .record import Call, Function, SeenNode
from .source import lines_of
from .timeline import Timeline
from .tree import SeenTree


class Tracer(Watcher):
    """One run of one function. `given` names the functions passed to it, by their code's id."""

    def __init__(
        self,
        source: Any,
        limit: int,
        given: dict[int, str],
        lists: NestedLists | None = None,
        *,
        is_problem: bool = False,
    ) -> None:
        super().__init__(source)
        self.limit, self.given = limit, given
        self.supervisor = Supervisor(is_strict=False)
        self.tree = tree = SeenTree(getattr(source, "initial", source))
        self.entries = entries = Entries(tree)
        self.containers = Containers(tree, entries)
        self.subjects = (
            ListSubjects(tree, entries, lists) if lists else Subjects(tree, entries, source)
        )
        self.containers.may_start_again = is_problem
        self.is_problem = is_problem
        self.debugger = Debugger(self.containers, source)
        self.has_lists = lists is not None
        self.timeline = Timeline(tree, self.debugger)
        self.fault: Exception | None = None  # that ended the watching
        self._functions: dict[int, tuple[CodeType, Function]] = {}
        self._calls: dict[FrameType, Call] = {}
        self._call: Call | None = None
        self._asked: SeenNode | None = None
        self._listed_at = 0
        self._has_gone_on: list[Call] = []  # those open at the last listing that have ended a line
        self._raised: BaseException | None = None
        # A heuristic may list moves, to count them. That is known only when it returns a number.
        self._scoring: Call | None = None
        self._held: list[Callable[[], None]] = []

    def on_call(self, frame: FrameType) -> bool:
        if super().on_call(frame):
            return True
        code = frame.f_code
        if self.is_answering or not (is_users(code.co_filename) or id(code) in self.given):
            return False
        self._guard(self._enter, frame)
        return True

    def on_event(self, frame: FrameType, event: str, argument: Any) -> None:
        super().on_event(frame, event, argument)
        call = self._calls.get(frame)
        if event == "return" and frame.f_code.co_name == "__init__" and not self.is_answering:
            self._guard(self.entries.note_new, next(iter(arguments_of(frame).values()), None))
        if call and (call.function.is_stepped or event == "return"):
            self._guard(self._follow, call, frame, event, argument)

    def asks(self, ask: Ask) -> None:
        self._in_turn(partial(self._locate, ask, self._call))

    def learns(self, ask: Ask, answer: Any) -> None:
        self._in_turn(partial(self._learn, ask, answer))

    def _guard(self, work: Callable[..., None], *arguments: Any) -> None:
        """Whatever goes wrong in the watching, the function must not feel it."""
        if not self.fault:
            try:
                work(*arguments)
            except Exception as error:
                self.fault = error

    def _in_turn(self, work: Callable[[], None]) -> None:
        if self._scoring:
            self._held.append(work)
        else:
            self._guard(work)

    def _locate(self, ask: Ask, call: Call | None) -> None:
        self._asked = None
        if not ask.arguments or ask.role == "other":
            return
        state = ask.arguments[0]
        if ask.role == "h":  # which the book calls with a node
            known = self.entries.node_of(state)
            self._asked = self.tree.node_of(state, call) if self.tree.is_state(state) else known
            return
        lists, moves = ask.role in ("actions", "chances"), ask.role in ("result", "outcome")
        node = self.subjects.asked(call, state, to_expand=lists)
        if ask.role == "outcome" and node.parent and node.parent.is_chance:
            node = node.parent  # the book's own loop puts each roll in the place of the last
        elif moves and not node.is_expanded:
            node = self.tree.listed(node.state) or node
        self.tree.first_asked = self.tree.first_asked or node
        # To make a node's moves is to expand it too, unless it may be a copy of one that is.
        is_own = node.parent or node in self.tree.rounds
        if lists or (moves and is_own and not node.is_expanded):
            self._expand(node, call)
            node.is_chance = ask.role in ("chances", "outcome")
        if node.asked_at is None:
            node.asked_at = self.tree.step
        self._asked = node

    def _expand(self, node: SeenNode, call: Call | None) -> None:
        if not node.is_expanded:
            if self.tree.expanded == self.limit:
                raise self.supervisor.stop("it has reached the limit")
            self.timeline.begin_expansion()
            self.supervisor.lines = 0
        # One line may expand a whole layer, and its children are seen only when it has ended.
        is_next_line = not self.tree.is_followed or any(each.frame for each in self._has_gone_on)
        if is_next_line and node is not self.tree.last_listed:
            self.tree.fresh.clear()
        self._listed_at, self._has_gone_on = self.tree.step, []
        self.tree.list_moves(node)
        self.subjects.expanded(call, node)

    def _learn(self, ask: Ask, answer: Any) -> None:
        if not (node := self._asked) or answer is None:
            return
        if ask.role in ("actions", "chances"):
            if isinstance(answer, Collection):  # an iterator can't be read
                node.moves = list(answer)
        elif ask.role in ("result", "outcome"):
            state, move, *_ = ask.arguments
            if isinstance(state, Position) and isinstance(move, str):
                move = legal_move(state, move)
            self.tree.make(node, move, answer)
        elif ask.role in ("utility", "h") and is_number(answer):
            node.figures.append((self.tree.step, ask.role, answer))

    def _enter(self, frame: FrameType) -> None:
        function, caller = self._function(frame.f_code), self._call
        is_special = caller and function.name.startswith("__") and function.name != "__call__"
        if self._scoring or is_special or ".0" in frame.f_code.co_varnames[:1]:
            return  # a comprehension or a special method is a part of the line that runs it
        depth = (caller.depth if caller else 0) + function.is_stepped
        call = Call(function, caller, depth, self.tree.step, frame)
        self._call = self._calls[frame] = call
        if caller and caller.function is function:
            caller.has_called_itself = True
        self.subjects.begin(call)
        if self.has_lists:
            self._enter_list(call)
        if function.is_given and call.node:
            self._scoring = call
        elif function.is_stepped and frame.f_lineno == function.first_line:  # not after a yield
            self._look(call, frame, is_call=True)

    def _enter_list(self, call: Call) -> None:
        """A call is all that is seen of nested lists, so to be given a list is to expand it."""
        for node in call.node.path() if call.node and not call.function.is_given else ():
            if node.moves and not node.is_expanded:
                self._expand(node, None)

    def _follow(self, call: Call, frame: FrameType, event: str, argument: Any) -> None:
        if event == "line":
            # Python reports a long statement, or a comprehension in it, several times over.
            line = call.function.line_at(frame.f_lineno)
            if call.line not in (None, line) and not call.is_raising:
                self._look(call, frame)
            call.line, call.is_raising = line, False
        elif event == "exception" and not isinstance(argument[1], StopIteration):
            if argument[1] is not self._raised:
                self._look(call, frame, ending=f"raises {argument[0].__name__}")
            call.is_raising, self._raised = True, argument[1]
        elif event == "return":
            self._leave(call, frame, argument)

    def _leave(self, call: Call, frame: FrameType, answer: Any) -> None:
        if call is self._scoring:
            held, self._held, self._scoring = self._held, [], None
            for work in () if is_number(answer) else held:
                work()
        if not call.is_raising:
            call.ended, call.answer = self.tree.step, answer
            if call.function.is_stepped:
                is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
                verb = "yields" if is_generator and answer is not None else "returns"
                text = "" if self.timeline.is_full else self.debugger.text(answer)
                self._look(call, frame, ending=f"{verb} {text}")
        self.containers.end(call)
        self._call, call.frame, call.texts = call.caller, None, {}
        del self._calls[frame]

    def _look(self, call: Call, frame: FrameType, **seen: Any) -> None:
        """A line has run, or a call has begun."""
        if call.began <= self._listed_at and call not in self._has_gone_on[-1:]:
            self._has_gone_on.append(call)
        is_full = self.timeline.is_full
        if is_full and not self.is_problem:  # a game's nodes do not wait
            self.tree.is_followed = False
        is_followed = self.tree.is_followed and not self.has_lists
        if self._scoring or (is_full and not is_followed):
            return
        variables = self.debugger.variables(frame)
        if is_followed:
            self.containers.look(call, variables)
        if not is_full:
            self.timeline.add_line(call, frame, variables, **seen)

    def _function(self, code: CodeType) -> Function:
        if id(code) not in self._functions:
            is_given = id(code) in self.given
            is_stepped = not is_given and (code.co_name != "<lambda>" or not self._call)
            name = self.given.get(id(code), code.co_name.strip("<>"))
            function = Function(name, lines_of(code), code.co_firstlineno, is_stepped, is_given)
            self._functions[id(code)] = code, function
        return self._functions[id(code)][1]
