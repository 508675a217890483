"""Works out the game tree of a traced minimax or alpha-beta from its calls."""

import sys
from collections.abc import Callable, Hashable
from functools import partial, wraps
from math import inf
from types import FrameType
from typing import Any, Final

from ...common.errors import SpiderError
from ...common.printing import printable
from ..games.game import TERMINAL_TESTS
from ..games.nested_lists import NestedLists, has_odds
from ..games.recorder import Recorder
from ..nodes import MinimaxNode, Side, Window
from ..states import Action, State, is_number, key_if_any
from ..steps.log import Log
from ..steps.results import GameSearchResult
from ..watching.complaints import complaint_about
from ..words import number_text
from .stand_ins import distinct, watched_call, watched_node, with_members
from .steps import TracedGameSteps
from .true_value import complaint_about_answer

# The true value is looked for with this many expansions, or with as many as the function took.
CHECKING_LIMIT: Final = 20_000

_QUESTIONS: Final = "to_move", *TERMINAL_TESTS
_WINDOWS: Final = ("alpha", "beta"), ("α", "β"), ("a", "b")


class TooManyCalls(BaseException):
    """Not an `Exception`, so that the function does not catch it by mistake."""


CALLS_FOR_EACH_EXPANSION = 200


class GameWatcher:
    """Stands between a search and its game.

    The calls to the game show where the function goes. What it passes down and returns shows only
    in its own calls, which Python's profiling hook reports.
    """

    def __init__(self, title: str, source: Any, limit: int) -> None:
        self.title, self.source, self.limit = title, source, limit
        self.against_chance = "expect" in title.lower() or has_odds(source)
        self.recorder = Recorder(source, opponent=Side.CHANCE if self.against_chance else Side.MIN)
        self.game, self.root = self.recorder.game, self.recorder.root
        self.game.limit = inf  # the function has its own
        self.values_for_root = isinstance(self.game, NestedLists)  # or perhaps for its opponent
        self.lent: dict[int, tuple[State, MinimaxNode]] = {}
        self.by_value: dict[Hashable, MinimaxNode] = {}
        self.last_windows: dict[MinimaxNode, Window] = {}
        self.visited: set[MinimaxNode] = set()
        self.frames: dict[FrameType, MinimaxNode] = {}
        self.inside: set[MinimaxNode] = set()
        self.last_leaf: MinimaxNode | None = None
        self.expanded = self.calls = 0

    def run(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> GameSearchResult:
        call = watched_call(function, (self._watched(), *arguments), options, self._scoring)
        is_hook_free = sys.getprofile() is None
        try:
            try:
                if is_hook_free:
                    sys.setprofile(self._on_call)
                answer = call()
            finally:
                if is_hook_free:
                    sys.setprofile(None)
            value, moves = self._read(answer)
            return self._result(value, moves, self._fault_in(value, moves), has_answered=True)
        except TooManyCalls:
            return self._result(None, None, f"it was stopped at the limit of {self.limit:,}")
        except (Exception, SystemExit) as error:
            return self._result(None, None, complaint_about(error), error)

    def actions(self, state: State) -> list[Action]:
        return list(self._listed(self._node_of(state)).actions)

    def result(self, state: State, action: Action) -> State:
        node = self._listed(self._node_of(state))
        for index, child in enumerate(node.children):
            if child.action == action:
                return self._lend(self._child(node, index))
        raise SpiderError(f"{action!r:.40} is not among the actions of {node.state!r:.60}")

    def utility(self, state: State, player: object) -> Any:
        node = self._node_of(state)
        value = self.game.utility(node.state, player)
        self.values_for_root |= player == self.game.first_player
        self._note(node, value)
        return value

    def _watched(self) -> Any:
        start = self._lend(self.root)
        if isinstance(self.game, NestedLists):
            return start
        members = {"actions": self.actions, "result": self.result, "utility": self.utility}
        # These may call `actions` themselves, which is no expansion.
        for name in _QUESTIONS:
            if hasattr(self.source, name):
                members[name] = getattr(self.source, name)
        return with_members(self.source, {"initial": start, **members})

    def _lend(self, node: MinimaxNode) -> State:
        if not isinstance(self.game, NestedLists):
            state = distinct(node.state)
            self.by_value[key_if_any(state)] = node
        elif node.leaf:  # a number can't report, so to take it out is to read it
            self.last_leaf = node
            self._visit(node)
            node.value = node.state if is_number(node.state) else None
            return node.state
        else:
            state = watched_node(node.state, partial(self._take, node))
        self.lent[id(state)] = state, node
        return state

    def _take(self, node: MinimaxNode, index: int) -> State:
        child = self._child(self._listed(node), index)
        is_paired = self.game.is_chance(node.state)
        return (child.probability, self._lend(child)) if is_paired else self._lend(child)

    def _node_of(self, state: State) -> MinimaxNode:
        if id(state) in self.lent:
            return self.lent[id(state)][1]
        if node := self.by_value.get(key_if_any(state)):
            return node
        raise SpiderError(f"{state!r:.60} is neither game.initial nor a state from game.result")

    def _listed(self, node: MinimaxNode) -> MinimaxNode:
        self.calls += 1
        if self.calls > CALLS_FOR_EACH_EXPANSION * (self.limit + 10):
            raise TooManyCalls
        if not node.children:
            if self.expanded == self.limit:
                raise TooManyCalls
            actions = list(self.game.actions(node.state))
            children = [self.recorder.child(node, action, len(actions)) for action in actions]
            self._visit(node)
            node.actions, node.children = actions, children
            if children:  # also past the end of the game, if that is where the function goes
                node.leaf = None
                self.expanded += 1
        return node

    def _child(self, node: MinimaxNode, index: int) -> MinimaxNode:
        child = node.children[index]
        if child.state is None:
            self.recorder.place(child, self.game.result(node.state, child.action))
        return child

    def _visit(self, node: MinimaxNode) -> None:
        if node not in self.visited:
            self.visited.add(node)
            if node.parent:
                node.parent.searched.append(node)

    def _note(self, node: MinimaxNode, answer: Any) -> None:
        """A value, or a pair of a value and a move."""
        if isinstance(answer, tuple) and len(answer) == 2:
            answer = answer[0] if is_number(answer[0]) else answer[1]
        if is_number(answer) and not isinstance(answer, bool):
            self._visit(node)
            node.value = answer

    def _scoring(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """A function that may give the worth of a leaf."""

        @wraps(function)
        def scoring(*arguments: Any, **options: Any) -> Any:
            value = function(*arguments, **options)
            if arguments and id(arguments[0]) in self.lent:
                self._note(self._node_of(arguments[0]), value)
            elif arguments and self.last_leaf and arguments[0] is self.last_leaf.state:
                self._note(self.last_leaf, value)
            return value

        return scoring

    def _on_call(self, frame: FrameType, event: str, answer: Any) -> None:
        """Follow the outermost call that takes a node's state."""
        if event == "return" and (node := self.frames.pop(frame, None)):
            self.inside.discard(node)
            self._note(node, answer)
            self.last_windows[node] = _window_in(frame)
        elif event == "call" and _is_the_functions_own(frame):
            code, given = frame.f_code, frame.f_locals
            states = (given[name] for name in code.co_varnames[: code.co_argcount])
            lent = (self.lent[id(state)][1] for state in states if id(state) in self.lent)
            if (node := next(lent, None)) and node not in self.inside:
                self.inside.add(node)
                self.frames[frame] = node
                node.window = _window_in(frame) or node.window

    def _read(self, answer: Any) -> tuple[Any, list[Action] | None]:
        """The value and the move in an answer, which may be either or both."""
        root = self.root
        if not root.children and not root.leaf:
            raise SpiderError(
                "the trace saw nothing: use game.actions and game.result from game.initial, or "
                "for nested lists tell a node from a leaf with isinstance(node, list)"
            )
        moves = [child.action for child in root.children]
        values = {child: child.value for child in root.searched if child.value is not None}
        best = max(values.values(), default=None)
        # In nested lists a move is a number too, and is taken for one only if it leads to the best.
        leads_to_best = answer in [child.action for child in values if values[child] == best]
        is_a_value = is_number(answer) and (
            answer == best or (isinstance(self.game, NestedLists) and not leads_to_best)
        )
        if not is_a_value and answer in moves:
            return root.children[moves.index(answer)].value, [answer]
        if is_number(answer):
            return answer, [c.action for c, value in values.items() if value == answer][:1] or None
        if isinstance(answer, tuple | list) and len(answer) == 2:
            for value, move in answer, answer[::-1]:
                if is_number(value) and (move is None or move in moves):
                    return value, None if move is None else [move]
        raise SpiderError(f"it must return a value, a move or both, not {answer!r:.40}")

    def _fault_in(self, value: Any, moves: list[Action] | None) -> str | None:
        """A function that stops above the end of the game only estimates, so it can't be wrong."""
        stops_early = any(not (node.children or node.leaf) for _, node in self.lent.values())
        rescores = isinstance(self.game, NestedLists) and any(
            node.leaf and node.value != node.state for node in self.visited
        )
        if stops_early or rescores or not self.values_for_root:
            return None
        limit = max(self.expanded, CHECKING_LIMIT)
        return complaint_about_answer(
            self.source, value, moves, against_chance=self.against_chance, limit=limit
        )

    def _result(
        self,
        value: Any,
        moves: list[Action] | None,
        complaint: str | None = None,
        error: BaseException | None = None,
        *,
        has_answered: bool = False,
    ) -> GameSearchResult:
        root = self.root
        root.value = value
        expanded, evaluated = self._count()
        if complaint:
            complaint = printable(complaint)
            outcome = f"{'wrong' if has_answered else 'failed'}: {complaint}"
        elif value is None and moves:
            outcome = f"it chooses {moves[0]}"
        else:
            outcome = f"it says that the value is {number_text(value)}"
        log = Log(self.title, outcome, expanded, f"{evaluated:,} evaluated")
        log.line_end = next((c for c in root.children if moves and c.action == moves[0]), None)
        steps = TracedGameSteps(log, root, self.game, self.recorder.unfold)
        steps.ending, steps.last_windows = complaint or "", self.last_windows
        plans = [([child.action], child.value) for child in root.searched]
        return GameSearchResult(
            steps, moves, value, plans, expanded, evaluated, complaint=complaint, error=error
        )

    def _count(self) -> tuple[int, int]:
        """Give each node its running counts, and each node that was not expanded its reason."""
        expanded = evaluated = 0
        waiting = [(self.root, False)]
        while waiting:
            node, is_done = waiting.pop()
            if is_done:
                node.counts_out = expanded, evaluated
                continue
            if node.children:
                expanded += 1
            else:
                node.leaf = node.leaf or "horizon"
                evaluated += node.value is not None
            node.counts_in = expanded, evaluated
            waiting += [(node, True), *((child, False) for child in reversed(node.searched))]
        return expanded, evaluated


def _window_in(frame: FrameType) -> Window:
    windows = (tuple(frame.f_locals.get(name) for name in names) for names in _WINDOWS)
    return next((window for window in windows if all(map(is_number, window))), ())


def _is_the_functions_own(frame: FrameType) -> bool:
    """Whether a call is part of the search, and not one of ours or a question to the game."""
    if _is_ours(frame) or frame.f_code.co_name in _QUESTIONS:
        return False
    caller = frame.f_back
    return not (caller and _is_ours(caller) and caller.f_code is not GameWatcher.run.__code__)


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("spider_widget.")
