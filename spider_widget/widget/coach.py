"""Hints and verdicts on the table.

Every search is a generator. The page asks for one slice at a time, so thinking needs no thread
and stops when the page stops asking. All thoughts belong to one version of the game, and are
dropped together when it changes.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any, Final

from ..engine.errors import SpiderError, one_of, switch
from ..engine.history import Node
from ..engine.moves import Move, column_letter
from ..engine.position import Position
from ..hints import hinting
from ..hints.reasons import reason_for
from ..session import Session
from ..solver import Verdict, solving
from ..solver.lines import positions_along, straightened
from ..solver.progress import finish
from ..solver.review import Review, reviewing, way_back
from .findings import Findings
from .inbox import Json
from .view import arrows

Job = Generator[None, None, Any]  # one that ends with a string has that said to the player

PLANS: Final = 4
VERDICT_SECONDS: Final = 4.0
SHORTENING_NODES: Final = 100_000

_NEEDS_EVERY_CARD: Final = "The solver can't judge this game until every card in it is known."


@dataclass
class _Plan:
    moves: list[Move]
    reason: str
    number: int | None = None  # from 1; None for the rest of a plan that is being followed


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
        self._reviewed_to: Node | None = None  # the end of the line that was reviewed last
        self._shows_review = False
        self._short_win: set[Position] = set()  # the positions on the win that was shortened last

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

    def apply(self, gesture: Json) -> Json:
        self._catch_up()
        thoughts = self._thoughts
        match gesture["type"]:
            case "tick":
                if said := self._think():
                    return {"said": said}
            case "option":
                name = one_of("option", gesture.get("name"), self._options)
                self._options[name] = switch(name, gesture.get("on"))
                self._count_standing_help()
                if name == "verdict" and self._options[name] and not self._is_known:
                    return {"said": _NEEDS_EVERY_CARD}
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
                thoughts.shown = thoughts.request = None
                self._shows_review = False
            case "review" | "rescue" if not self._is_known:
                raise SpiderError(_NEEDS_EVERY_CARD)
            case "review":
                self.request("Reviewing the game…", self._review())
            case "rescue":
                self.request("Looking for the last winnable position…", self._rescue())
            case "playSolution":
                self._play_solution()
        return {}

    def view(self) -> Json:
        self._catch_up()
        thoughts, position = self._thoughts, self._session.position
        verdict = self._findings.verdict()
        running = self._running_verdict(verdict)
        is_unsure = running == Verdict.UNKNOWN and self._is_known
        is_doubtful = is_unsure or (self._shows_review and verdict is not Verdict.WINNABLE)
        is_lost = position.status == "stuck" or verdict is Verdict.UNWINNABLE
        return {
            "working": thoughts.request and thoughts.request[0],
            "hint": self._hint_view(),
            "marks": [arrows(position, [move])[0] for move in self._marked()],
            "verdict": running,
            "review": self._review_view(),
            "canFinish": verdict is Verdict.WINNABLE and _is_open(position),
            "canReview": len(self._session.line) > 1 and self._is_known,
            "inTrouble": is_lost or is_doubtful or thoughts.plans == [],
            "notice": self._notice(verdict),
        }

    @property
    def _is_known(self) -> bool:
        return self._session.line[0].position.is_known

    def _hint_view(self) -> Json | None:
        if (plan := self._thoughts.shown) is None:
            return None
        return {
            "steps": arrows(self._session.position, plan.moves),
            "reason": plan.reason,
            "number": plan.number,
            "of": plan.number and len(self._thoughts.plans or []),
        }

    def _review_view(self) -> Json | None:
        if not self._options["verdict"] and not self._shows_review:
            return None
        won, lost = self._findings.winnable_to(), self._findings.lost_from()
        return {
            "winnableTo": won,
            "lostFrom": lost,
            "blamed": lost if won is not None and won + 1 == lost else None,
            "summary": self._summary(self._findings.review()) if self._shows_review else None,
        }

    def _summary(self, review: Review) -> str:
        if (lost := review.lost_at) and (better := review.better_move):
            played = f"move {lost} ({review.moves[lost - 1]})"
            instead = _doing(self._session.line[lost - 1].position, better)
            return (
                f"The solver has proved that {played} lost the win. {instead} would have kept it."
            )
        if review.last_winnable == len(review.moves) > self._session.current.depth:
            return f"After move {review.last_winnable}, where this line ends, {review}."
        return f"{str(review).capitalize()}."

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
        position = self._session.position
        if self._shows_review and self._findings.winnable_to() == self._session.current.depth:
            return self._findings.winning_line(position)[:1]
        plans = self._thoughts.plans if self._options["instantHints"] else None
        marks: dict[tuple[int, int], Move] = {}
        for move in (plan.moves[0] for plan in plans or []):
            # The best hint never leads in a circle, and nor can a move with no way back.
            # The stock is marked only where no card has a better move.
            if not marks or not (move.is_deal or way_back(position.masked(), move)):
                marks.setdefault((move.source, move.count), move)  # one mark to a card
        return list(marks.values())

    def _catch_up(self) -> None:
        session, old = self._session, self._thoughts
        if old.version == session.version:
            return
        node = session.current
        self._thoughts = _Thoughts(session.version, node)
        if not self._findings.is_about(session.record.history):
            self._findings, self._reviewed_to = Findings(session.record.history), None
            self._short_win = set()
        if self._reviewed_to is not session.line[-1]:
            self._shows_review = False
        # Whoever follows a plan keeps the rest of it, unless a card must be named first.
        plan = old.shown
        is_followed = plan and node.parent is old.node and node.move == plan.moves[0]
        if plan and is_followed and (rest := plan.moves[1:]) and _can_plan(node.position):
            self._thoughts.shown = _Plan(rest, reason_for(node.position.masked(), rest))

    def _think(self) -> str | None:
        thoughts = self._thoughts
        # A job is put back only after a slice that neither ended it nor raised.
        try:
            if request := thoughts.request:
                thoughts.request = None
                next(request[1])
                thoughts.request = request
            elif chore := self._next_chore():
                job, thoughts.chores[chore] = thoughts.chores.get(chore) or chore(), None
                next(job)
                thoughts.chores[chore] = job
        except StopIteration as end:
            return end.value if isinstance(end.value, str) else None
        return None

    def _next_chore(self) -> Callable[[], Job] | None:
        chores = self._plan, self._judge, self._shorten
        return next((c for c in chores if self._is_to_do(c) and self._is_wanted(c)), None)

    def _is_to_do(self, chore: Callable[[], Job]) -> bool:
        return self._thoughts.chores.get(chore, True) is not None

    def _is_wanted(self, chore: Callable[[], Job]) -> bool:
        position = self._session.position
        if chore == self._shorten:
            is_offered = self._options["verdict"] or self._shows_review or _is_open(position)
            is_winnable = self._findings.verdict() is Verdict.WINNABLE and not position.is_won
            return is_offered and is_winnable and position not in self._short_win
        if chore == self._judge:
            is_asked = self._options["verdict"] or _is_open(position)
            return is_asked and position.is_known and self._findings.verdict() is None
        # With no deal to fall back on, the player should hear when nothing helps.
        is_last_stretch = _has_no_deal(position) and not _is_open(position)
        is_asked = self._options["instantHints"] or is_last_stretch
        return is_asked and self._thoughts.plans is None and _can_plan(position)

    def _plan(self) -> Job:
        hints = yield from hinting(self._session.position.masked(), PLANS)
        self._thoughts.plans = [
            _Plan(hint.moves, hint.reason, number) for number, hint in enumerate(hints, start=1)
        ]
        if self._options["instantHints"] and not self._session.record.hints:
            self._session.count_help("hints")

    def _judge(self) -> Job:
        node = self._session.current
        solution = yield from solving(node.position, seconds=VERDICT_SECONDS)
        self._findings.note(node, solution.verdict, solution.moves)
        if self._options["verdict"]:
            self._count_solver()

    def _hint(self) -> Job:
        yield from self._plan()
        self._show_next_plan()

    def _show_next_plan(self) -> None:
        thoughts = self._thoughts
        if not (plans := thoughts.plans):
            raise SpiderError(_why_no_plan(self._session.position))
        lines, shown = [plan.moves for plan in plans], thoughts.shown
        following = lines.index(shown.moves) + 1 if shown and shown.moves in lines else 0
        thoughts.shown = plans[following % len(plans)]
        self._session.count_help("hints")

    def _shorten(self) -> Job:
        """A known win may run through the player's own moves, detours and all."""
        node = self._session.current
        solution = yield from solving(node.position, nodes=SHORTENING_NODES, shorten=True)
        known, _ = straightened(node.position, self._findings.winning_line(node.position))
        for win in filter(None, (known, solution.moves)):
            self._findings.note(node, Verdict.WINNABLE, win)
        shortest = self._findings.winning_line(node.position)
        self._short_win = set(positions_along(node.position, shortest))

    def _play_solution(self) -> None:
        position = self._session.position
        if self._findings.verdict() is not Verdict.WINNABLE or position.is_won:
            raise SpiderError("no win is known from here")
        if position not in self._short_win:  # the player was quicker than the chore
            finish(self._thoughts.chores.get(self._shorten) or self._shorten())
        self._count_solver()
        self._session.move(self._findings.winning_line(position)[0])

    def _review(self) -> Job:
        line, known = list(self._session.line), self._findings.review()
        if self._reviewed_to is not line[-1]:
            review = yield from reviewing(line[0].position, known.moves, known=known)
            if (last := review.last_winnable) is not None:
                self._findings.note(line[last], Verdict.WINNABLE, review.winning_line)
            if (lost := review.first_unwinnable) is not None:
                self._findings.note(line[lost], Verdict.UNWINNABLE, [])
        self._reviewed_to, self._shows_review = line[-1], True
        self._count_solver()

    def _rescue(self) -> Job:
        if self._findings.verdict() is not Verdict.WINNABLE:
            yield from self._review()
        self._count_solver()
        review = self._findings.review()
        if (last := review.last_winnable) is None:
            raise SpiderError(f"there is no winnable position to go back to: {review}")
        if last >= self._session.current.depth:
            return "The game can still be won from here, so no move was taken back."
        self._session.goto(self._session.line[last])
        place = f"move {last}" if last else "the start"
        if review.lost_at:
            return f"Went back to {place}, because move {last + 1} lost the win."
        return (
            f"Went back to {place}, the last position that the solver can win. "
            f"It is not sure after move {last + 1}."
        )

    def _count_standing_help(self) -> None:
        """Help that comes without asking counts once in a game."""
        if self._options["instantHints"] and not self._session.record.hints:
            self._session.count_help("hints")
        if self._options["verdict"]:
            self._count_solver()

    def _count_solver(self) -> None:
        if not self._session.record.solves:
            self._session.count_help("solves")


def _doing(position: Position, move: Move) -> str:
    if move.is_deal:
        return "Dealing"
    source, target = column_letter(move.source), column_letter(move.target)
    return f"Moving {position.columns[move.source][-move.count]} from column {source} to {target}"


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
    if position.status == "playing":
        return "fill in the unknown card first"
    return "the game is won" if position.is_won else "no move is left"
