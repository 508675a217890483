"""The result of a function that was traced on a problem: its line is replayed and compared."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import isclose
from typing import Any, Final

from ...common.errors import SpiderError
from ...common.wording import number_text
from ...engine.moves import Move
from ...engine.position import Position
from ...engine.rules import legal_move
from ..nodes import Node
from ..problems.informed import uniform_cost
from ..problems.problem import AnyProblem
from ..states import Action, State, key_if_any
from ..steps.log import Event, map_of
from ..steps.results import Result, Stop, Trace
from ..watching.answers import line_in
from ..words import length_text
from .marks import ProblemMarks
from .record import SeenNode, is_figure
from .run import CHANGED, Run
from .steps import NextNode, TracedSteps

COMPARED: Final = 10_000  # expansions, or as many as the function took


class ProblemTrace:
    """What is known of the function's answer."""

    def __init__(self, run: Run, problem: AnyProblem, *, compares: bool) -> None:
        self.run, self.problem, self.compares = run, problem, compares
        self.tree = run.tracer.tree
        self.goal: SeenNode | None = None
        self.complaint, self.error = run.complaint, run.error

    def result(self) -> Result:
        run, tree = self.run, self.tree
        if run.is_at_limit:
            stopped, outcome, self.complaint = Stop.LIMIT, "stopped at the limit", None
        elif run.complaint:
            stopped, outcome = Stop.FAILED, f"failed: {run.complaint}"
        else:
            stopped, outcome = self._judge(run.answer)
        goal, log = self.goal, run.log(outcome)
        log.map = map_of(self.problem.owner)
        with suppress(Exception):  # a cost that can't be had is no reason to lose the trace
            self._price(tree.nodes)
        marks = ProblemMarks(run.tracer, self._kept(stopped), has_returned=not run.complaint)
        events = [*marks.events(), *([Event(log.step, "winning", goal)] if goal else [])]
        log.events = sorted(events, key=lambda event: event.step)
        log.twins, log.line_end = marks.twins, goal
        turns = {step - 1: NextNode(node) for step, node in marks.turns()}
        steps = TracedSteps(log, run.tracer.timeline.moments, tree.nodes, turns)
        return Result(
            steps,
            goal.solution() if goal else None,
            goal.path_cost if goal else None,
            stopped,
            tree.expanded,
            tree.generated,
            Trace(steps),
            complaint=self.complaint,
            error=self.error,
            answer=run.answer,
        )

    def _kept(self, stopped: Stop) -> list[SeenNode]:
        """The nodes that the answer may be about, which so have not been dropped."""
        if stopped is Stop.RETURNED:
            return [node for node in self.tree.nodes if self.problem.is_goal(node.state)]
        return self.goal.path() if self.goal else []

    def _judge(self, answer: Any) -> tuple[Stop, str]:
        try:
            stopped, outcome = self._read(answer)
        except SpiderError as error:
            self.complaint, self.error = str(error), error
            return Stop.FAILED, f"failed: {error}"
        if not self.tree.first_asked and not (self.goal and not self.goal.parent):
            self.complaint = self.run.saw_nothing
            outcome += f", but {self.complaint}"
        return stopped, outcome

    def _read(self, answer: Any) -> tuple[Stop, str]:
        """A line that does not win is certainly wrong. Anything else may be meant as it is."""
        text = self.run.tracer.debugger.text(answer)
        if answer is not None and self.tree.is_state(answer):
            goal = "a goal" if self.problem.is_goal(answer) else "no goal"
            return Stop.RETURNED, f"it returned {text}, which is a state, and {goal}"
        unread = f"it returned {text}, which was not read as a line, so nothing was checked"
        try:
            line = line_in(answer, self.problem.initial)
        except SpiderError:
            return Stop.RETURNED, unread
        if self.run.obstacle:
            unread = f"it returned {text}, and nothing was checked, since {self.run.obstacle}"
            with suppress(SpiderError):  # a search from the goal may still have found the way
                self.goal = self._replayed(line) if line else None
            return (Stop.WON, self._won(self.goal)) if self.goal else (Stop.RETURNED, unread)
        if not line and not (line == [] and self.problem.is_goal(self.problem.initial)):
            return self._without_a_win()
        errors = []
        for moves in self._readings(line or []):
            try:
                self.goal = self._replayed(moves)
                return Stop.WON, self._won(self.goal)
            except SpiderError as error:
                errors.append(error)
        if self._is_surely_a_line(answer, line or []):
            raise errors[0]
        return Stop.RETURNED, unread

    def _readings(self, line: list[Any]) -> Iterator[list[Action]]:
        """As moves, as states with or without the start, or as either beside its cost."""
        yield line
        has_start = line[:1] and key_if_any(line[0]) == key_if_any(self.problem.initial)
        for states in [line[1:]] * bool(has_start) + [line]:
            if moves := self._moves_along(states):
                yield moves
        if len(line) == 2 and any(map(is_figure, line)):
            for part in line:
                yield from self._readings(list(part)) if isinstance(part, list | tuple) else ()

    def _is_surely_a_line(self, answer: Any, line: list[Any]) -> bool:
        """Not a list of states, nor a pair of a line and its cost."""
        if self.run.is_yielded or isinstance(answer, set | dict):
            return False
        if key_if_any(line[0]) == key_if_any(self.problem.initial):
            return False
        moves = {key_if_any(move) for node in self.tree.nodes for move in node.moves or ()}
        if all(key_if_any(item) in moves for item in line):
            return True
        if any(self.tree.nodes_of(item) for item in line):
            return False
        return isinstance(answer, list) and not any(isinstance(each, list | tuple) for each in line)

    def _moves_along(self, states: list[Any]) -> list[Action] | None:
        """The cheapest moves through these states, if they follow on from the start."""
        node, problem = Node(self.problem.initial), self.problem
        for key in map(key_if_any, states):
            children = (problem.child(node, move) for move in problem.actions(node.state))
            if not (ways := [child for child in children if key_if_any(child.state) == key]):
                return None
            node = min(ways, key=lambda child: child.path_cost)
        return node.solution()

    def _replayed(self, line: list[Action]) -> SeenNode:
        """The nodes of the line that the function did not make are added at the last step."""
        seen, rest = self.tree.root, list(line)
        while rest and (child := seen.children.get(key_if_any(rest[0]))):
            if seen.moves is None or key_if_any(rest[0]) not in map(key_if_any, seen.moves):
                break
            seen, rest = child, rest[1:]  # this move was seen to be listed and made
        node: Node = seen
        for written in rest:
            try:
                move = self._legal(node.state, written)
                node = Node(self.problem.result(node.state, move), node, move, depth=node.depth + 1)
            except SpiderError as error:
                raise SpiderError(
                    f"move {node.depth + 1} of its line is illegal: {error}"
                ) from None
        if not self.problem.is_goal(node.state):
            raise SpiderError("the moves that the search returned are legal, but they do not win")
        for each in node.path()[seen.depth + 1 :]:
            child = seen.children.get(key_if_any(each.action))
            seen = child or self.tree.add(each.state, seen, each.action)
        self._price(seen.path())
        return seen

    def _legal(self, state: State, move: Action) -> Action:
        """In Spider a move may be given as its text."""
        if isinstance(state, Position) and isinstance(move, str | Move):
            move = legal_move(state, move)
        if key_if_any(move) not in map(key_if_any, self.problem.actions(state)):
            raise SpiderError(f"{move!r:.40} is not among the actions there")
        return move

    def _price(self, nodes: Iterable[SeenNode]) -> None:
        for node in nodes:
            if node.parent:
                node.path_cost = self.problem.cost(node.parent, node.action, node.state)

    def _won(self, goal: Node) -> str:
        outcome, best = f"won {length_text(goal.depth, goal.path_cost)}", self._cheapest()
        if not best or best.moves is None or best.cost is None:
            return outcome + ", which was not compared with the cheapest win" * self.compares
        if best.cost >= goal.path_cost or isclose(best.cost, goal.path_cost):
            return outcome
        if best.cost == len(best.moves) and goal.path_cost == goal.depth:
            return f"{outcome}, but the shortest win takes {best.cost}"
        return f"{outcome}, but the cheapest win costs {number_text(best.cost)}"

    def _without_a_win(self) -> tuple[Stop, str]:
        if self._has_proof():
            return Stop.EXHAUSTED, "there is no win"
        best = self._cheapest()
        if best and best.moves is not None:
            return (
                Stop.GAVE_UP,
                f"gave up, but there is a win {length_text(len(best.moves), best.cost)}",
            )
        return Stop.GAVE_UP, "gave up"

    def _cheapest(self) -> Result | None:
        if not self.compares or self.run.obstacle == CHANGED:
            return None
        try:
            return uniform_cost(self.problem.owner, limit=max(self.tree.expanded, COMPARED))
        except Exception:  # in a part of the problem that the function did not need
            return None

    def _has_proof(self) -> bool:
        """Whether every move of every state that it met was tried, and none of them won."""
        met = {key_if_any(node.state): node.state for node in self.tree.nodes}
        finished = {
            key_if_any(node.state)
            for node in self.tree.nodes
            if node.is_expanded and all(key_if_any(m) in node.children for m in self._moves(node))
        }
        return met.keys() <= finished and not any(map(self.problem.is_goal, met.values()))

    def _moves(self, node: SeenNode) -> list[Action]:
        return self.problem.actions(node.state) if node.moves is None else node.moves
