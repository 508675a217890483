"""Hints and verdicts on the table.

Every search is a generator. The page asks for one slice at a time, so thinking needs no thread
and stops when the page stops asking. All thoughts belong to one version of the game, and are
dropped together when it changes.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Final

from ..engine.errors import SpiderError, one_of, switch
from ..engine.history import Node
from ..engine.moves import Move
from ..engine.position import Position
from ..hints import hinting
from ..session import Session
from ..solver import Verdict, solving
from ..solver.review import Review, reviewing
from .findings import Findings
from .inbox import Json
from .view import arrows

Job = Generator[None, None, None]

PLANS: Final = 4
VERDICT_SECONDS: Final = 4.0


@dataclass
class _Plan:
    moves: list[Move]
    reason: str


@dataclass
class _Thoughts:
    version: int
    node: Node
    plans: list[_Plan] | None = None
    shown: _Plan | None = None
    request: tuple[str, Job] | None = None  # what the player is waiting for, and its caption
    chores: dict[Callable[[], Job], Job | None] = field(default_factory=dict)  # None when done


class Coach:
    GESTURES: Final = (
        "tick",
        "option",
        "hint",
        "playHint",
        "hush",
        "review",
        "rescue",
        "playSolution",
    )

    def __init__(self, session: Session, options: dict[str, bool]) -> None:
        self._session, self._options = session, options
        self._findings = Findings(session.record.history)
        self._thoughts = _Thoughts(session.version, session.current)
        self._review: tuple[Review, Node] | None = None  # with the end of the line it judged

    @property
    def is_thinking(self) -> bool:
        self._catch_up()
        return self._thoughts.request is not None or self._next_chore() is not None

    def stop(self) -> None:
        self._thoughts = _Thoughts(self._session.version, self._session.current)

    def request(self, caption: str, job: Job) -> None:
        """Put a job before all others. It is dropped if the position changes first."""
        self._catch_up()
        self._thoughts.request = caption, job

    def apply(self, gesture: Json) -> None:
        self._catch_up()
        thoughts = self._thoughts
        match gesture["type"]:
            case "tick":
                self._think()
            case "option":
                name = one_of("option", gesture.get("name"), self._options)
                self._options[name] = switch(name, gesture.get("on"))
                self._count_standing_help()
            case "hint" if thoughts.plans is not None:
                self._show_next_plan()
            case "hint":
                if not _can_plan(self._session.position):
                    raise SpiderError(_why_no_hint(self._session.position))
                self.request("Looking for a hint…", self._hint())
            case "playHint":
                if thoughts.shown is None:
                    raise SpiderError("no hint is showing: ask for one first")
                self._session.move(thoughts.shown.moves[0])
            case "hush":
                thoughts.shown = thoughts.request = self._review = None
            case "review":
                self.request("Reviewing the game…", self._reviewed())
            case "rescue":
                self.request("Looking for the last winnable position…", self._rescue())
            case "playSolution":
                if (move := self._findings.winning_move(self._session.position)) is None:
                    raise SpiderError("no win is known from here")
                self._count_solver()
                self._session.move(move)

    def view(self) -> Json:
        self._catch_up()
        thoughts, position = self._thoughts, self._session.position
        shown, verdict = thoughts.shown, self._findings.verdict()
        strip = {
            "winnableTo": self._findings.winnable_to(),
            "lostFrom": self._findings.lost_from(),
            "summary": self._review and f"Review: {self._review[0]}.",
        }
        return {
            "working": thoughts.request and thoughts.request[0],
            "hint": shown and {"steps": arrows(position, shown.moves), "reason": shown.reason},
            "marks": [arrows(position, [move])[0] for move in self._marked()],
            "verdict": self._running_verdict(verdict),
            "review": strip if self._options["verdict"] or self._review else None,
            "canFinish": verdict is Verdict.WINNABLE and _is_open(position),
            "notice": self._notice(verdict),
        }

    def _running_verdict(self, verdict: Verdict | None) -> str | None:
        if not self._options["verdict"]:
            return None
        if verdict is None and self._is_wanted(self._judge) and self._is_to_do(self._judge):
            return "thinking"
        return (verdict or Verdict.UNKNOWN).value

    def _notice(self, verdict: Verdict | None) -> str | None:
        if verdict is Verdict.UNWINNABLE and _is_open(self._session.position):
            return "Nothing is hidden, and no line wins from here."
        return _why_no_plan(self._session.position) if self._thoughts.plans == [] else None

    def _marked(self) -> list[Move]:
        if self._review and self._review[0].last_winnable == self._session.current.depth:
            return self._review[0].winning_line[:1]
        plans = self._thoughts.plans if self._options["instantHints"] else None
        marks: dict[tuple[int, int], Move] = {}
        for move in (plan.moves[0] for plan in plans or []):
            # One mark to a card, and the stock only where no card has a better move.
            if not (move.is_deal and marks):
                marks.setdefault((move.source, move.count), move)
        return list(marks.values())

    def _catch_up(self) -> None:
        session, old = self._session, self._thoughts
        if old.version == session.version:
            return
        node = session.current
        self._thoughts = _Thoughts(session.version, node)
        if not self._findings.is_about(session.record.history):
            self._findings, self._review = Findings(session.record.history), None
        if self._review and self._review[1] is not session.line[-1]:
            self._review = None
        # Whoever follows a plan keeps the rest of it.
        plan = old.shown
        if plan and node.parent is old.node and node.move == plan.moves[0] and plan.moves[1:]:
            self._thoughts.shown = _Plan(plan.moves[1:], plan.reason)

    def _think(self) -> None:
        thoughts = self._thoughts
        # A job is put back only after a slice that neither ended it nor raised.
        if request := thoughts.request:
            thoughts.request = None
            thoughts.request = request if _goes_on(request[1]) else None
        elif chore := self._next_chore():
            job, thoughts.chores[chore] = thoughts.chores.get(chore) or chore(), None
            thoughts.chores[chore] = job if _goes_on(job) else None

    def _next_chore(self) -> Callable[[], Job] | None:
        chores = self._plan, self._judge
        return next((c for c in chores if self._is_to_do(c) and self._is_wanted(c)), None)

    def _is_to_do(self, chore: Callable[[], Job]) -> bool:
        return self._thoughts.chores.get(chore, True) is not None

    def _is_wanted(self, chore: Callable[[], Job]) -> bool:
        position = self._session.position
        if chore == self._judge:
            is_asked = self._options["verdict"] or _is_open(position)
            return is_asked and position.is_known and self._findings.verdict() is None
        # With no deal to fall back on, the player should hear when nothing helps.
        is_last_stretch = _has_no_deal(position) and not _is_open(position)
        is_asked = self._options["instantHints"] or is_last_stretch
        return is_asked and self._thoughts.plans is None and _can_plan(position)

    def _plan(self) -> Job:
        hints = yield from hinting(self._session.position.masked(), PLANS)
        self._thoughts.plans = [_Plan(hint.moves, hint.reason) for hint in hints]
        self._count_standing_help()

    def _judge(self) -> Job:
        node = self._session.current
        solution = yield from solving(node.position, seconds=VERDICT_SECONDS)
        self._findings.note(node, solution.verdict, solution.moves)
        self._count_standing_help()

    def _hint(self) -> Job:
        yield from self._plan()
        self._show_next_plan()

    def _show_next_plan(self) -> None:
        thoughts = self._thoughts
        if not (plans := thoughts.plans):
            raise SpiderError(_why_no_plan(self._session.position))
        following = plans.index(thoughts.shown) + 1 if thoughts.shown in plans else 0
        thoughts.shown = plans[following % len(plans)]
        self._session.count_help("hints")

    def _reviewed(self) -> Job:
        line = list(self._session.line)
        review = yield from reviewing(line[0].position, [node.move for node in line if node.move])
        if review.last_winnable is not None:
            self._findings.note(line[review.last_winnable], Verdict.WINNABLE, review.winning_line)
        if review.first_unwinnable is not None:
            self._findings.note(line[review.first_unwinnable], Verdict.UNWINNABLE, [])
        self._review = review, line[-1]
        self._count_solver()

    def _rescue(self) -> Job:
        depth = self._findings.winnable_to()
        if not self._review and (depth is None or depth + 1 != self._findings.lost_from()):
            yield from self._reviewed()
        if (depth := self._findings.winnable_to()) is None:
            raise SpiderError("no position of this game is known to be winnable")
        self._session.goto(self._session.line[depth])

    def _count_standing_help(self) -> None:
        """Help that comes without asking counts once in a game."""
        if self._options["instantHints"] and not self._session.record.hints:
            self._session.count_help("hints")
        if self._options["verdict"]:
            self._count_solver()

    def _count_solver(self) -> None:
        if not self._session.record.solves:
            self._session.count_help("solves")


def _goes_on(job: Job) -> bool:
    """Run one slice, and say whether there are more."""
    return next(job, False) is None


def _is_open(position: Position) -> bool:
    """Whether cards are left and the player can see them all."""
    return not position.is_won and not position.stock and position.masked().is_known


def _has_no_deal(position: Position) -> bool:
    too_few = sum(map(len, position.columns)) < len(position.columns)
    return not position.stock or (too_few and not position.deal_on_empty)


def _can_plan(position: Position) -> bool:
    return bool(position.legal_moves()) and all(c[-1].is_known for c in position.columns if c)


def _why_no_plan(position: Position) -> str:
    if not position.stock:
        deal = "the stock is empty"
    elif _has_no_deal(position):
        deal = "too few cards are left to deal onto"
    else:
        deal = "none to fill the columns for a deal"
    return f"No useful move: no way was found to turn a card or finish a set, and {deal}."


def _why_no_hint(position: Position) -> str:
    return "fill in the unknown card first" if position.status == "playing" else "the game is over"
