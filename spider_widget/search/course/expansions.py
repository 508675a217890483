"""Runs a student's search on one problem, and keeps the order in which it expands states."""

from collections import Counter, defaultdict
from typing import Any, Final

from ...engine.moves import Move
from ...engine.position import Position
from ..problems.graph import state_graph
from ..states import Action, State
from ..tracing.problem_watcher import line_in
from ..tracing.stand_ins import WatchedPosition, with_members
from .trial import MOST_LINES, Trial, one_line

# Room for a frontier that is a plain list, and is searched with a loop at every step.
LINES_FOR_EACH_PAIR_OF_STATES: Final = 100


class Expansions:
    """Stops the search at the line where it expands a state too often."""

    def __init__(self, trial: Trial, problem: Any, *, may_repeat: bool) -> None:
        """With `may_repeat`, a state may be expanded once for each cost at which it is reached."""
        self.trial, self.problem, self.may_repeat = trial, problem, may_repeat
        self.graph = state_graph(problem)
        self.least_cost = self.graph.distance(problem.initial)
        self.times = Counter[State]()
        self.costs: dict[State, set[float]] = defaultdict(set, {problem.initial: {0}})
        self.order: dict[State, float] = {}
        """The states by their first expansion, each with the least cost known at that time."""
        self.children: dict[State, set[State]] = defaultdict(set)
        self.last: State = None

    def run(self, case: str, *more: Any) -> float | None:
        """The cost of the search's line, which is replayed; None if it found none."""
        start = self.problem.initial
        members = {"initial": self._lent(start), "actions": self.actions, "result": self.result}
        watched = with_members(self.problem, members)
        line = self.trial.run(
            case,
            (self.problem, *more),
            lambda: line_in(self.trial.answer(watched, *more), start),
            MOST_LINES + LINES_FOR_EACH_PAIR_OF_STATES * len(self.graph) ** 2,
        )
        return None if line is None else self._replay(line)

    def actions(self, state: State) -> list[Action]:
        state = _plain(state)
        actions: list[Action] = self.problem.actions(state)
        if state != self.last:  # to list the moves twice in a row is one expansion
            self._expand(state, actions)
        return actions

    def result(self, state: State, action: Action) -> State:
        return self._lent(self.problem.result(_plain(state), action))

    # A position reports here too, so a search may use its methods in place of the problem's.
    def legal_moves(self, position: Position) -> list[Move]:
        return self.actions(position)

    def after(self, position: Position, move: Move | str) -> Any:
        return self.result(position, move)

    def is_won(self, position: Position) -> bool:
        return bool(_plain(position).is_won)

    def _lent(self, state: State) -> State:
        return WatchedPosition(state, self) if isinstance(state, Position) else state

    def _expand(self, state: State, actions: list[Action]) -> None:
        stop = self.trial.supervisor.stop
        if state not in self.costs:
            raise stop(
                f"it lists the moves of {state!r:.40}, which is not a state that it has reached"
            )
        self.last = state
        self.times[state] += 1
        if self.times[state] > (len(self.costs[state]) if self.may_repeat else 1):
            again = "again, with no new cost" if self.may_repeat else "twice"
            raise stop(f"it expands {state_name(state)} {again}")
        cost = min(self.costs[state])
        self.order.setdefault(state, cost)
        for action in actions:
            child = self.problem.result(state, action)
            self.children[state].add(child)
            self.costs[child].add(cost + self.problem.action_cost(state, action, child))

    def _replay(self, line: list[Action]) -> float:
        state, cost = self.problem.initial, 0.0
        for number, action in enumerate(line, 1):
            try:
                child = self.problem.result(state, action)
            except ValueError as error:
                raise self.trial.wrong(f"move {number} of its line is illegal: {error}") from None
            state, cost = child, cost + self.problem.action_cost(state, action, child)
        if not self.problem.is_goal(state):
            raise self.trial.wrong(f"it returns {line!r:.80}, which does not end at a goal")
        self.trial.require(self.order or not line, "it has a line without having listed a move")
        return cost


def state_name(state: State) -> str:
    return one_line(state) if isinstance(state, Position) else str(state)


def _plain(state: State) -> State:
    return state.plain if isinstance(state, WatchedPosition) else state
