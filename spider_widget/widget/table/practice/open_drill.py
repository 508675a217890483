"""One drill on a table: a game of its own that nothing saves, with a nudge and the answer."""

from __future__ import annotations

from itertools import accumulate
from typing import Final

from ....advice.drills.drill import Drill
from ....advice.drills.ways import way_on
from ....advice.drills.wording import nudge_for
from ....advice.hint import as_hint
from ....advice.planning.facts import in_words
from ....advice.planning.goal_search import Way
from ....advice.planning.steps import steps_of
from ....common.errors import SpiderError
from ....common.wording import counted
from ....engine.errors import IllegalMoveError
from ....engine.history import HistoryTree
from ....engine.lines import positions_along
from ....engine.moves import column_letter
from ....engine.position import Position
from ....engine.record import Record
from ....engine.revealing import unnamed_columns
from ....session import Session
from ...link.inbox import Json
from ..coach import Coach
from ..coach.jobs import Job, Runner
from ..coach.plans import Plans
from ..gestures import play_gesture
from ..view import game_view
from .log import PracticeLog

_RULE: Final = "Any line that gets there is right. Undo and Nudge are free."


class OpenDrill:
    """It is noted in the log once: as solved at the goal, unless the answer was shown before."""

    def __init__(self, drill: Drill, log: PracticeLog) -> None:
        self.drill, self._log = drill, log
        self.session = Session(Record(HistoryTree(drill.position)))
        self.is_noted = self._saw_answer = self._shows_answer = False
        self._nudged_at: int | None = None  # the version
        self._before = [each.solved for each in log.attempts if each.drill == drill.id]
        self._answer = positions_along(drill.position, drill.moves)
        self._ways: dict[Position, Way] = {}
        self._runner = Runner()
        self._runner.add_chore(self._search, self._wants_way)
        self.session.subscribe(self._follow)

    @property
    def is_thinking(self) -> bool:
        return self._runner.is_busy

    def close(self) -> None:
        if len(self.session.record.history) > 1:
            self._note(solved=False)

    def apply(self, gesture: Json) -> None:
        """Nothing is said in reply, since that would cover the news that the goal is reached."""
        session = self.session
        match gesture:
            case {"type": "tick"}:
                self._runner.run_slice()
            case {"type": "nudge"}:
                self._nudged_at, self._shows_answer = session.version, False
            case {"type": "answer"}:
                if not self._is_on_answer:
                    session.goto(session.line[0])
                self._saw_answer |= not self.is_noted
                self._shows_answer = True
                self._note(solved=False)
            case {"type": "playHint"}:
                if not self._is_answering:
                    raise SpiderError("the answer is not showing: press Answer to see it")
                session.move(self.drill.moves[self._answer.index(session.position)])
            case {"type": "hush"}:
                self._shows_answer = False
            case {"type": "restart"}:
                self._shows_answer = False
                play_gesture(session, gesture)
            case {"type": "deal"}:
                raise IllegalMoveError("a drill is solved without a deal")
            case {"type": "move"}:
                self._check_move(gesture)
                play_gesture(session, gesture)
            case {"type": "undo" | "redo" | "goto"}:
                play_gesture(session, gesture)
            case _:
                raise SpiderError("that is no part of a drill: press My game first")

    def table_view(self, options: dict[str, bool]) -> Json:
        """The cards, and a coach whose switches are all off and who draws only the answer."""
        session, off = self.session, dict.fromkeys(options, False)
        plans = Plans(session, off, Runner())
        if self._is_answering:
            rest = self.drill.moves[self._answer.index(session.position) :]
            plans.show(as_hint(session.position, rest), None)
        coach = Coach(session, off).view() | plans.view()
        never_ends = {"status": "playing", "following": False, "clockStopsIn": 0}
        return {**game_view(session), **never_ends, "coach": coach}

    def view(self) -> Json:
        state, message = self._state()
        return {"task": self.drill.task, "state": state, "message": message}

    @property
    def _is_reached(self) -> bool:
        return self.drill.is_reached(self.session.position)

    @property
    def _is_on_answer(self) -> bool:
        return self.session.position in self._answer[:-1]

    @property
    def _is_answering(self) -> bool:
        return self._shows_answer and self._is_on_answer

    @property
    def _way(self) -> Way | None:
        """What the search found from here. No move leads out of a proved dead end."""
        for node in self.session.line[: self.session.current.depth]:
            if self._ways.get(node.position) == Way(None, is_proved=True):
                return self._ways[node.position]
        return self._ways.get(self.session.position)

    def _wants_way(self) -> bool:
        return self._way is None

    def _search(self) -> Job:
        position = self.session.position
        self._ways[position] = yield from way_on(self.drill, position)

    def _follow(self) -> None:
        self._runner.clear()
        if self._is_reached:
            self._note(solved=True)

    def _note(self, solved: bool) -> None:
        if not self.is_noted:
            self.is_noted = True
            self._log.note(self.drill, solved)

    def _check_move(self, gesture: Json) -> None:
        if self._is_reached:
            raise IllegalMoveError("the goal is reached: take the next drill, or restart this one")
        for index in unnamed_columns(self.session.position):
            if index in (gesture.get("column"), gesture.get("target")):
                raise IllegalMoveError(
                    f"the card that turned in column {column_letter(index)} stays unknown in a "
                    "drill, so it neither moves nor takes a card"
                )

    def _state(self) -> tuple[str, str]:
        session = self.session
        if self._is_reached:
            return "reached", self._praise()
        if self._is_answering:
            return "answering", self._next_of_answer()
        if self._way == Way(None, is_proved=True):
            return "outOfReach", "The goal is out of reach: no line gets there from here."
        if self._nudged_at == session.version:
            return "trying", self._nudge()
        if len(session.record.history) > 1:
            return "trying", ""
        if not self._before:
            return "trying", _RULE
        news = "You have solved this one before." if self._before[-1] else "This one has come back."
        return "trying", f"{news} {_RULE}"

    def _praise(self) -> str:
        if self._saw_answer:
            return "That reaches the goal. You saw the answer, so this drill will come back later."
        moves, known = self.session.current.depth, len(self.drill.moves)
        return f"Solved, in {counted(moves, 'move')}!" + f" It can be done in {known}." * (
            known < moves
        )

    def _nudge(self) -> str:
        if (way := self._way) is None:
            return "Looking for a way from here…"
        if way.moves:
            return nudge_for(self.drill.goal, self.session.position, way.moves)
        doubt = "No way was found from here, though there may be one."
        return f"{doubt} From the start: {self.drill.nudge}"

    def _next_of_answer(self) -> str:
        position, moves = self.session.position, self.drill.moves
        done, steps = self._answer.index(position), steps_of(self.drill.position, moves)
        step = sum(end <= done for end in accumulate(len(each.moves) for each in steps))
        name = f"Answer, step {step + 1} of {len(steps)}" if len(steps) > 1 else "Answer"
        way = in_words(position, moves[done])
        return f"{name}: {steps[step].words}. Move {done + 1} of {len(moves)}: {way}."
