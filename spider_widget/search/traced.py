"""Trace somebody else's search, by watching what it asks of the problem."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from ..engine.errors import SpiderError
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import legal_move
from ..pictures.tree import Mark
from .bookkeeping import LIMIT, LimitReached, Search, child_node
from .problem import Node, Problem
from .results import Result, Stop


def traced(
    function: Callable[..., Any],
    problem: Problem,
    /,
    *arguments: Any,
    limit: int = LIMIT,
    **options: Any,
) -> Result:
    """Run your own search, `function(problem, ...)`, and get its counts and its trace.

    It has to get its moves from `problem.actions`, which counts as expanding a node, and its
    positions from `problem.result`. It may return a list of moves, a node as in the book, or None.
    A line that it returns is replayed, and has to win.

    >>> def first_moves(problem):
    ...     state, moves = problem.initial, []
    ...     while not problem.goal_test(state):
    ...         moves.append(problem.actions(state)[0])
    ...         state = problem.result(state, moves[-1])
    ...     return moves
    >>> traced(first_moves, Problem(Position.from_text("ranks: 3\\na: 3S 2S\\nb: AS")))
    <first_moves: won in 1 move; 1 expanded, 1 generated>
    """
    if not callable(function):
        raise SpiderError(f"traced takes a search function and a problem, not {function!r:.40}")
    watcher = Watcher(Search(getattr(function, "__name__", "search"), problem, True, limit))
    watched = copy(problem)
    vars(watched).update(actions=watcher.actions, result=watcher.result, h=problem.h)
    try:
        result = watcher.outcome(_moves_in(function(watched, *arguments, **options)))
    except LimitReached as stop:
        result = stop.result
    watcher.mark_repeats()
    return result


class Watcher:
    """Stands between a search and its problem, and works out the tree from the calls."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.root = search.start()
        # Each call of `result` makes a new object, so identity tells apart two ways to a position.
        self.by_identity = {id(self.root.state): self.root}
        self.by_position = {self.root.state: self.root}
        self.moves: dict[Node, list[Move]] = {}
        self.children: dict[tuple[Node, Move], Node] = {}
        self.just_expanded: Node | None = None

    def actions(self, state: Position) -> list[Move]:
        node = self.node_of(state)
        if node is not self.just_expanded:
            if node is self.root and node in self.moves:
                node = self.start_over()
            self.moves[node] = self.search.moves(node)
            self.just_expanded = node
        return list(self.moves[node])

    def result(self, state: Position, action: Move) -> Position:
        node, move = self.node_of(state), legal_move(state, action)
        child = self.children[node, move] = self.search.child(node, move)
        self.by_identity[id(child.state)] = child
        self.by_position.setdefault(child.state, child)
        self.just_expanded = None
        return child.state

    def node_of(self, state: Position) -> Node:
        node = self.by_identity.get(id(state))
        if node is None and isinstance(state, Position):
            node = self.by_position.get(state)
        if node is None:
            raise SpiderError(
                f"{state!r:.60} is neither problem.initial nor a position from problem.result"
            )
        return node

    def start_over(self) -> Node:
        rounds = self.search.log.rounds
        rounds.setdefault(self.root, "round 1")
        self.root = self.search.start(f"round {len(rounds) + 1}")
        self.by_identity[id(self.root.state)] = self.root
        self.by_position = {self.root.state: self.root}
        return self.root

    def outcome(self, moves: list[Move | str] | None) -> Result:
        search = self.search
        if moves is None:
            return search.result(Stop.EXHAUSTED if self.has_proof() else Stop.GAVE_UP)
        node = self.root
        for written in moves:
            move = legal_move(node.state, written)
            if (node, move) not in self.children:
                self.children[node, move] = child_node(search.problem, node, move)
                search.mark(self.children[node, move], Mark.FRONTIER)
            node = self.children[node, move]
        if not search.problem.goal_test(node.state):
            raise SpiderError("the moves that the search returned are legal, but they do not win")
        return search.won(node)

    def has_proof(self) -> bool:
        """Whether every move of every position that it met was tried, and none of them won."""
        finished = {
            node.state
            for node, moves in self.moves.items()
            if all((node, move) in self.children for move in moves)
        }
        met = {node.state for node in self.by_identity.values()}
        return met <= finished and not any(map(self.search.problem.goal_test, met))

    def mark_repeats(self) -> None:
        """Only at the end does it show which repeated positions the search dropped."""
        log = self.search.log
        kept = {*self.moves, *(node for _, mark, node in log.events if mark is Mark.WINNING)}
        events, log.events = log.events, []
        first: dict[Position, Node] = {}
        for event in events:
            log.events.append(event)
            if event.mark is Mark.FRONTIER:
                if not event.node.parent:
                    first = {}
                twin = first.setdefault(event.node.state, event.node)
                if twin is not event.node and event.node not in kept:
                    log.twins[event.node] = twin
                    log.events.append(event._replace(mark=Mark.REPEATED))


def _moves_in(answer: Any) -> list[Move | str] | None:
    """The line in a search's answer. The book's searches fail with None, "cutoff" or a node."""
    if answer is None or (isinstance(answer, str) and answer in ("cutoff", "failure")):
        return None
    if hasattr(answer, "state") and hasattr(answer, "parent"):
        if not isinstance(answer.state, Position):
            return None
        moves = []
        while answer.parent is not None:
            moves.append(answer.action)
            answer = answer.parent
        return moves[::-1]
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return list(answer)
    raise SpiderError(f"a search must return a list of moves, a node or None, not {answer!r:.40}")
