"""Runs a student's search on one problem, and keeps the order in which it expands states."""

from collections import Counter, defaultdict
from math import inf
from typing import Any, Final, NamedTuple

from ...engine.position import Position
from ..states import Action, State
from ..steps.graph import StateGraph
from ..watching.answers import line_in
from ..watching.watcher import Ask, Watcher
from .trial import MOST_LINES, Trial, one_line

# Room for a frontier that is a plain list, and is searched with a loop at every step.
LINES_FOR_EACH_PAIR_OF_STATES: Final = 100


class Expansion(NamedTuple):
    """`cost` is the least known at the time, and was known from expansion number `since` on."""

    state: State
    cost: float
    since: int


class Expansions(Watcher):
    """Stops the search at the line where it expands a state too often."""

    def __init__(self, trial: Trial, problem: Any, graph: StateGraph, *, may_repeat: bool) -> None:
        """With `may_repeat`, a state may be expanded once for each cost at which it is reached."""
        super().__init__(problem)
        self.trial, self.problem, self.may_repeat = trial, problem, may_repeat
        self.graph = graph
        self.least_cost = self.graph.distance(problem.initial)
        self.times = Counter[State]()
        self.costs: dict[State, set[float]] = defaultdict(set, {problem.initial: {0}})
        self.waiting: dict[State, int] = {problem.initial: 0}
        """The states that are not yet expanded at their least known cost, and since when."""
        self.order: list[Expansion] = []
        self.children: dict[State, set[State]] = defaultdict(set)
        self.last: State = None
        self.has_reached_goal = False

    def run(self, case: str, *more: Any) -> float | None:
        """The cost of the search's line, which is replayed; None if it found none."""
        start = self.problem.initial
        line = self.trial.run(
            case,
            (self.problem, *more),
            lambda: line_in(self.trial.answer(self.problem, *more), start),
            MOST_LINES + LINES_FOR_EACH_PAIR_OF_STATES * len(self.graph) ** 2,
            self,
        )
        return None if line is None else self._replay(line)

    def asks(self, ask: Ask) -> None:
        # To list the moves twice in a row is one expansion.
        if ask.role == "actions" and (state := ask.arguments[0]) != self.last:
            self._expand(state, self.problem.actions(state))

    def _expand(self, state: State, actions: list[Action]) -> None:
        stop = self.trial.supervisor.stop
        if state not in self.costs:
            raise stop(
                f"it lists the moves of {state!r:.40}, which is not a state that it has reached"
            )
        self.last = state
        self.times[state] += 1
        if self.times[state] > (len(self.costs[state]) if self.may_repeat else 1):
            if self.has_reached_goal:  # it may be rebuilding its line
                return
            again = "again, with no new cost" if self.may_repeat else "twice"
            raise stop(f"it expands {state_name(state)} {again}: to list its moves is to expand it")
        cost = min(self.costs[state])
        if state in self.waiting:
            self.order.append(Expansion(state, cost, self.waiting.pop(state)))
        for action in actions:
            child = self.problem.result(state, action)
            total = cost + self.problem.action_cost(state, action, child)
            if total < min(self.costs[child], default=inf):
                self.waiting[child] = len(self.order)
            self.costs[child].add(total)
            self.children[state].add(child)
            self.has_reached_goal |= self.problem.is_goal(child)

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
