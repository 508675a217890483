"""The solver on the table: the running verdict, the review, the way back and the solution."""

from __future__ import annotations

from typing import Final

from ....advice.planning.facts import in_words
from ....common.errors import SpiderError
from ....engine.history import HistoryNode
from ....engine.lines import positions_along, straightened
from ....engine.moves import Move
from ....engine.position import Position
from ....session import Session
from ....solver import Verdict, solving
from ....solver.review import reviewing
from ...link.inbox import Json
from .jobs import Adviser, Job, Runner
from .plans import is_open
from .verdict_cache import VerdictCache

VERDICT_SECONDS: Final = 4.0
SHORTENING_NODES: Final = 100_000

NEEDS_EVERY_CARD: Final = "The solver can't judge this game until every card in it is known."


class Verdicts(Adviser):
    """The part of the coach that sees every card."""

    def __init__(self, session: Session, options: dict[str, bool], runner: Runner) -> None:
        self._session, self._options, self._runner = session, options, runner
        self._cache = VerdictCache(session.record.history)
        self._reviewed_to: HistoryNode | None = None  # the end of the line that was reviewed last
        self._shows_review = False
        self._short_win: set[Position] = set()  # the positions on the win that was shortened last
        self._judging = runner.add_chore(self._judge, self._wants_verdict)
        self._shortening = runner.add_chore(self._shorten, self._wants_short_win)

    @property
    def knows_the_cards(self) -> bool:
        return self._session.line[0].position.is_known

    def follow_game(self) -> None:
        history = self._session.record.history
        if not self._cache.is_about(history):
            self._cache, self._reviewed_to, self._short_win = VerdictCache(history), None, set()
        if self._reviewed_to is not self._session.line[-1]:
            self._shows_review = False

    def hush(self) -> None:
        self._shows_review = False

    def view(self) -> Json:
        return {
            "verdict": self._running_verdict(),
            "review": self._strip() if self._options["verdict"] or self._shows_review else None,
            "canFinish": self._is_winnable() and is_open(self._session.position),
            "canWatch": self._can_watch(),
            "canRescue": self._can_rescue(),
            "canReview": len(self._session.line) > 1 and self.knows_the_cards,
        }

    def marks(self) -> list[Move]:
        """The move that keeps the win, at the last winnable position of a review."""
        if self._shows_review and self._cache.winnable_to() == self._session.current.depth:
            return self._cache.winning_line(self._session.position)[:1]
        return []

    def notice(self) -> str | None:
        if self._cache.verdict() is Verdict.UNWINNABLE and is_open(self._session.position):
            return "Nothing is hidden, and no line wins from here."
        return None

    def sees_trouble(self) -> bool:
        """Whether the game is proved lost, or the player has been told that it is in doubt."""
        if self._shows_review:
            return not self._is_winnable()
        is_doubtful = self._running_verdict() == Verdict.UNKNOWN and self.knows_the_cards
        return is_doubtful or self._cache.verdict() is Verdict.UNWINNABLE

    def review(self) -> None:
        self._request("Reviewing the game…", self._review())

    def rescue(self) -> None:
        self._request("Looking for the last winnable position…", self._rescue())

    def play_solution(self) -> None:
        position = self._session.position
        if not self._can_watch():
            raise SpiderError("no win is known from here")
        if position not in self._short_win:  # the player was quicker than the chore
            self._runner.run_to_end(self._shortening)
        self._count_solver()
        self._session.move(self._cache.winning_line(position)[0], by_solver=True)

    def _request(self, caption: str, job: Job) -> None:
        if not self.knows_the_cards:
            raise SpiderError(NEEDS_EVERY_CARD)
        self._runner.request(caption, job)

    def _is_winnable(self) -> bool:
        return self._cache.verdict() is Verdict.WINNABLE

    def _can_watch(self) -> bool:
        return self._is_winnable() and not self._session.position.is_won

    def _can_rescue(self) -> bool:
        """Not once a review of this line has found nowhere to go back to."""
        is_reviewed = self._reviewed_to is self._session.line[-1]
        is_hopeless = is_reviewed and self._cache.winnable_to() is None
        has_moved = self._session.current.depth > 0
        return self.knows_the_cards and has_moved and not (self._is_winnable() or is_hopeless)

    def _running_verdict(self) -> str | None:
        if not self._options["verdict"]:
            return None
        if self._runner.is_due(self._judging):
            return "thinking"
        return (self._cache.verdict() or Verdict.UNKNOWN).value

    def _strip(self) -> Json:
        won, lost = self._cache.winnable_to(), self._cache.lost_from()
        return {
            "winnableTo": won,
            "lostFrom": lost,
            "blamed": lost if won is not None and won + 1 == lost else None,
            "summary": self._summary() if self._shows_review else None,
        }

    def _summary(self) -> str:
        review = self._cache.review()
        if (lost := review.lost_at) and (better := review.better_move):
            before = self._session.line[lost - 1].position
            blame = f"move {lost} ({in_words(before, review.moves[lost - 1])}) lost the win"
            instead = f"{in_words(before, better)} would have kept it"
            return f"The solver has proved that {blame}, and that {instead}."
        if review.last_winnable == len(review.moves) > self._session.current.depth:
            return f"After move {review.last_winnable}, where this line ends, {review}."
        return f"{str(review).capitalize()}."

    def _wants_verdict(self) -> bool:
        position = self._session.position
        is_asked = self._options["verdict"] or is_open(position)
        return is_asked and position.is_known and self._cache.verdict() is None

    def _judge(self) -> Job:
        node = self._session.current
        solution = yield from solving(node.position, seconds=VERDICT_SECONDS)
        self._cache.note(node, solution.verdict, solution.moves)

    def _wants_short_win(self) -> bool:
        position = self._session.position
        is_offered = self._options["verdict"] or self._shows_review or is_open(position)
        is_needed = not position.is_won and position not in self._short_win
        return is_offered and is_needed and self._is_winnable()

    def _shorten(self) -> Job:
        """A known win may run through the player's own moves, detours and all."""
        node = self._session.current
        solution = yield from solving(node.position, nodes=SHORTENING_NODES, shorten=True)
        known, _ = straightened(node.position, self._cache.winning_line(node.position))
        for win in filter(None, (known, solution.moves)):
            self._cache.note(node, Verdict.WINNABLE, win)
        shortest = self._cache.winning_line(node.position)
        self._short_win = set(positions_along(node.position, shortest))

    def _review(self) -> Job:
        line, known = list(self._session.line), self._cache.review()
        if self._reviewed_to is not line[-1]:
            review = yield from reviewing(line[0].position, known.moves, known=known)
            if (last := review.last_winnable) is not None:
                self._cache.note(line[last], Verdict.WINNABLE, review.winning_line)
            if (lost := review.first_unwinnable) is not None:
                self._cache.note(line[lost], Verdict.UNWINNABLE, [])
        self._reviewed_to, self._shows_review = line[-1], True
        self._count_solver()

    def _rescue(self) -> Job:
        if not self._is_winnable():
            yield from self._review()
        self._count_solver()
        review = self._cache.review()
        if (last := review.last_winnable) is None:
            return f"There is no winnable position to go back to: {review}."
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

    def _count_solver(self) -> None:
        if not self._session.record.solves:
            self._session.count_help("solves")
