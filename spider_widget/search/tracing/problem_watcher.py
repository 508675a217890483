"""Works out the tree of a traced search from its calls to a problem."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import wraps
from typing import Any, Final

from ...common.errors import SpiderError
from ...engine.moves import Move
from ...engine.position import Position
from ...engine.rules import legal_move
from ..nodes import Node
from ..problems.bookkeeping import LimitReached, Search
from ..problems.problem import GOAL_TESTS
from ..spider.problem import Problem
from ..states import Action, State, is_number, key_if_any
from ..steps.results import Result, Stop
from ..watching.complaints import complaint_about
from .loans import Loans, mark_dropped
from .stand_ins import WatchedPosition, distinct, watched_call, with_members
from .steps import TracedProblemSteps

_NAMES_A_HEURISTIC: Final = re.compile(r"(^|_)h\d*($|_)|heur|estimat")
_SAW_NOTHING: Final = (
    "the trace saw nothing: start from problem.initial, and get moves and states from "
    "problem.actions and problem.result, or from legal_moves() and after()"
)
CALLS_FOR_EACH_EXPANSION = 200


class ProblemWatcher:
    """Stands between a search and its problem."""

    def __init__(self, title: str, source: Any, limit: int) -> None:
        self.source = source
        problem = Problem(source) if isinstance(source, Position) else source
        self.search = Search(title, problem, True, limit)
        self.problem, self.log = self.search.problem, self.search.log
        self.steps = self.search.steps = TracedProblemSteps(self.log)
        self.search.graph = False  # it is for the function to drop repeats
        self.root = self.search.start()
        self.start = self._stand_in(self.root.state)
        self.loans = Loans()
        self.unlisted: dict[Hashable, deque[Node]] = defaultdict(deque)  # by state, oldest first
        self.listed: dict[Hashable, Node] = {}  # by state, the last
        self.moves: dict[Node, list[Action]] = {}
        self.children: dict[Node, dict[Hashable, tuple[Node, int]]] = defaultdict(dict)
        self.calls = 0  # the clock by which children are made, and nodes visited and relisted
        self.visited: dict[Node, int] = {}  # tested for the goal, or expanded
        self.relisted: dict[Node, int] = {}
        self.is_watching = True

    def run(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> Result:
        call = watched_call(function, (self._watched(), *arguments), options, self._labelling)
        try:
            result = self._outcome(call())
        except LimitReached as stop:
            self.loans.review(self.log.step)
            result = stop.result
        except (Exception, SystemExit) as error:
            self.log.drop_unfinished_step()
            # A traceback holds what the function held, but one that has returned holds nothing.
            if self.is_watching:
                self.loans.review(self.log.step)
            complaint = complaint_about(error)
            result = replace(self.search.result(Stop.FAILED), complaint=complaint, error=error)
        finally:
            self.is_watching = False
        if result.complaint:
            self.log.outcome += (
                f", but {result.complaint}" if result.moves else f": {result.complaint}"
            )
        mark_dropped(self.log, self.loans, is_finished=result.stopped is Stop.EXHAUSTED)
        return result

    def actions(self, state: State) -> list[Action]:
        if not self.is_watching:
            return self.problem.actions(state)
        node = self._node_of(state, to_list=True)
        return self._list(node, self.problem.actions(node.state))

    def result(self, state: State, action: Action) -> State:
        if not self.is_watching:
            return self.problem.result(state, action)
        node = self._node_of(state)
        return self._make(node, _as_move(node.state, action))

    def is_goal(self, state: State) -> bool:
        node = self.loans.node_of(state)
        return self._tested(state, self.problem.is_goal(node.state if node else _plain(state)))

    def legal_moves(self, position: Position) -> list[Move]:
        moves = _plain(position).legal_moves()
        return self._list(self._node_of(position), moves) if self.is_watching else moves

    def after(self, position: Position, move: Move | str) -> Position:
        if not self.is_watching:
            return _plain(position).after(move)  # type: ignore[no-any-return]
        return self.result(position, move)  # type: ignore[no-any-return]

    def is_won(self, position: Position) -> bool:
        return self._tested(position, _plain(position).is_won)

    def _watched(self) -> Any:
        """What the function is given."""
        if isinstance(self.source, Position):
            return self.start
        members = {"initial": self.start, "actions": self.actions, "result": self.result}
        members |= {name: self.is_goal for name in GOAL_TESTS if hasattr(self.source, name)}
        if callable(h := getattr(self.source, "h", None)):
            members["h"] = self._labelling("h", h)
        return with_members(self.source, members)

    def _stand_in(self, state: State) -> State:
        return WatchedPosition(state, self) if isinstance(state, Position) else distinct(state)

    def _labelling(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """A function whose numbers for states or nodes are shown. A heuristic expands nothing."""
        is_h = bool(_NAMES_A_HEURISTIC.search(name))

        @wraps(function)
        def labelling(*arguments: Any, **options: Any) -> Any:
            was_watching, self.is_watching = self.is_watching, self.is_watching and not is_h
            try:
                value = function(*arguments, **options)
            finally:
                self.is_watching = was_watching
            state = getattr(arguments[0], "state", arguments[0]) if arguments else None
            node = self._lent(state)
            if node and is_number(value) and not isinstance(value, bool):
                if is_h:
                    node.h = value
                else:
                    self.steps.notes[node][name] = value
            return value

        return labelling

    def _lent(self, state: State) -> Node | None:
        return self.root if state is self.start else self.loans.node_of(state)

    def _node_of(self, state: State, to_list: bool = False) -> Node:
        if state is self.start and (state is not self.root.state or not self.moves):
            return self.root
        if node := self.loans.node_of(state):
            return node
        # The function has made its own copy, so only the value says which node is meant.
        key = key_if_any(state)
        last, waiting = self.listed.get(key), self.unlisted[key]
        while waiting and waiting[0] in self.moves:
            waiting.popleft()
        is_still_at_last = last and not (to_list and self.children[last])
        node = last if is_still_at_last or not waiting else waiting[0]
        if node is None and key == key_if_any(self.root.state):
            node = self.root
        if node is None:
            raise SpiderError(
                f"{state!r:.60} is neither problem.initial nor a state from problem.result"
            )
        if node.parent:
            self.loans.tell_nothing = True
        return node

    def _list(self, node: Node, moves: list[Action]) -> list[Action]:
        self._count_call()
        if node in self.moves:
            self.relisted[node] = self.calls
        else:
            self._expand(node, moves)
        return list(moves)

    def _expand(self, node: Node, moves: list[Action]) -> None:
        self.loans.review_now_and_then(self.log.step)
        self.search.count_expansion(node)
        if not moves:
            self.log.mark(node, "dead")
        self.moves[node], self.listed[key_if_any(node.state)] = moves, node
        self.visited[node] = self.calls

    def _make(self, node: Node, move: Action) -> State:
        """A move made twice is one child, unless a visit and a new listing came in between."""
        self._count_call()
        key = key_if_any(move)
        child, made_at = self.children[node].get(key, (None, 0))
        visits = (self.visited.get(each, 0) for each in (node, child) if each)
        if child and any(made_at < visit < self.relisted.get(node, 0) for visit in visits):
            node, child = self._begin_again(node), None
        if child:
            self.log.generated += 1
            self.log.counts[self.log.step] = self.log.expanded, self.log.generated
        else:
            child = self.search.child(node, move)
            self.children[node][key] = child, self.calls
            self.unlisted[key_if_any(child.state)].append(child)
        state = self._stand_in(child.state)
        self.loans.lend(state, child, self.log.step)
        return state

    def _begin_again(self, node: Node) -> Node:
        moves = self.moves[node]
        del self.relisted[node]
        if node is self.root:
            self.log.rounds.setdefault(node, "round 1")
            node = self.root = self.search.start(f"round {len(self.log.rounds) + 1}")
            self.unlisted.clear()
            self.listed.clear()
        self.children[node] = {}
        self._expand(node, moves)
        return node

    def _tested(self, state: State, is_goal: bool) -> bool:
        if self.is_watching:
            self._count_call()
            if node := self._lent(state):
                self.visited[node] = self.calls
            if is_goal:
                self.loans.review(self.log.step)
        return is_goal

    def _count_call(self) -> None:
        self.calls += 1
        if self.calls > CALLS_FOR_EACH_EXPANSION * (self.search.limit + 10) + 3 * len(
            self.log.events
        ):
            raise LimitReached(self.search.result(Stop.LIMIT))

    def _outcome(self, answer: Any) -> Result:
        self.is_watching = False
        moves = line_in(answer, self.problem.initial)
        is_unseen = not (self.log.expanded or self.log.generated) and moves != []
        if moves is None:
            result = self.search.result(Stop.EXHAUSTED if self._has_proof() else Stop.GAVE_UP)
        else:
            result = self.search.won(self._replayed(moves))
        return replace(result, complaint=_SAW_NOTHING) if is_unseen else result

    def _replayed(self, moves: list[Action]) -> Node:
        node = self.root
        for number, written in enumerate(moves, 1):
            try:
                move = _as_move(node.state, written)
                if move not in self.problem.actions(node.state):
                    raise SpiderError(f"{move!r:.40} is not among the actions there")
            except SpiderError as error:
                raise SpiderError(f"move {number} of its line is illegal: {error}") from None
            child, _ = self.children[node].get(key_if_any(move), (None, 0))
            if child is None:
                self.log.mark(child := self.problem.child(node, move), "frontier")
            node = child
        if not self.problem.is_goal(node.state):
            raise SpiderError("the moves that the search returned are legal, but they do not win")
        return node

    def _has_proof(self) -> bool:
        """Whether every move of every state that it met was tried, and none of them won."""
        finished = {
            key_if_any(node.state)
            for node, moves in self.moves.items()
            if all(key_if_any(move) in self.children[node] for move in moves)
        }
        met = {key_if_any(node.state): node.state for _, _, node in self.log.events}
        return met.keys() <= finished and not any(map(self.problem.is_goal, met.values()))


def _plain(state: State) -> State:
    return state.plain if isinstance(state, WatchedPosition) else state


def _as_move(state: State, action: Action) -> Action:
    """In Spider a move may be given as its text."""
    is_spiders = isinstance(state, Position) and isinstance(action, str | Move)
    return legal_move(state, action) if is_spiders else action


def line_in(answer: Any, start: State) -> list[Action] | None:
    """The line in a search's answer. The book's searches fail with None, "cutoff" or a node."""
    if answer is None or (isinstance(answer, str) and answer in ("cutoff", "failure")):
        return None
    if isinstance(answer, Result):
        return answer.moves
    if hasattr(answer, "state") and hasattr(answer, "parent"):
        moves = []
        while answer.parent is not None:
            moves.append(answer.action)
            answer = answer.parent
        return moves[::-1] if moves or key_if_any(answer.state) == key_if_any(start) else None
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return list(answer)
    raise SpiderError(f"a search must return a list of moves, a node or None, not {answer!r:.40}")
