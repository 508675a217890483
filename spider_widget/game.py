"""A game of Spider, as cells see it."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from .common.display import ShownAsPicture
from .common.errors import SpiderError, switch
from .engine.deals import DealNumber
from .engine.history import History, HistoryNode, HistoryTree
from .engine.limits import DEFAULT_SECONDS
from .engine.lines import positions_along
from .engine.moves import DEAL, Move, MoveList, SolverMoves
from .engine.position import Position, Status, check_position, under_rule
from .engine.record import Record
from .engine.revealing import unnamed_columns
from .formats import load_record, save_record
from .formats.text import Moves, line_to_play
from .session import Session

if TYPE_CHECKING:
    from .advice.analysis import Analysis
    from .advice.hint import Hint
    from .advice.review.report import Report
    from .draw.svg import Svg
    from .solver import Solution
    from .solver.review import Review


class Game(ShownAsPicture):
    """A game with its whole history. Any table of the game follows what a cell does to it.

    `copy.copy(game)` is a separate game with the same history.

    Args:
        suits: 1, 2 or 4. The default is 1.
        seed: The deal number. By default it is drawn at random.
        numbering: Whose deal numbers these are: "kpat", the default, or "pysol".
        deal_on_empty: Whether a deal is allowed while a column is empty. By default it is not,
            unless the given position allows it.
        position: A position to start from, in place of `suits`, `seed` and `numbering`.
        winnable: Draw deals until the solver wins one, or refuse a given one unless it does.

    >>> game = Game(suits=2, seed=1)
    >>> game.move("if")
    >>> game.moves, game.score
    ([<Move if1>], 499)
    """

    # For a saved game that a cell has opened: the nodes that are saved, and what keeps a report
    # on a line of those.
    _saved: tuple[set[HistoryNode], Callable[[Record, Report], None]] | None = None

    def __init__(
        self,
        suits: int | None = None,
        seed: int | str | None = None,
        *,
        numbering: str | None = None,
        deal_on_empty: bool | None = None,
        position: Position | None = None,
        winnable: bool = False,
    ) -> None:
        if isinstance(suits, Position):
            raise SpiderError("to start from a position, name it: Game(position=position)")
        deal = None
        if position is None:
            deal = DealNumber.checked(
                1 if suits is None else suits, seed, "kpat" if numbering is None else numbering
            )
            start = deal.position(False if deal_on_empty is None else deal_on_empty)
        elif any(given is not None for given in (suits, seed, numbering)):
            raise SpiderError("give either a position, or suits, seed and numbering: not both")
        else:
            start = check_position(position)
            if deal_on_empty is not None:
                start = under_rule(start, deal_on_empty)
        if switch("winnable", winnable):
            from .solver.winnable import draw_winnable_deal, require_winnable

            if deal and seed is None:
                deal = draw_winnable_deal(deal, start.deal_on_empty)
                start = deal.position(start.deal_on_empty)
            else:
                require_winnable(start)
        self._session = Session(Record(HistoryTree(start), deal))

    @property
    def position(self) -> Position:
        """Where the cards lie now."""
        return self._session.position

    @property
    def history(self) -> History:
        """The tree of every line that was tried."""
        return self._session.record.history.view

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to here. `in` finds one by its text, as in `legal_moves`."""
        with self._session.lock:
            played = self._session.line[: self._session.current.depth + 1]
        return MoveList(node.move for node in played if node.move)

    @property
    def score(self) -> int:
        """500, less 1 for each move or deal on the current line, plus 100 for each set finished."""
        return self._session.record.score

    @property
    def status(self) -> Status:
        """Whether the game is "playing", "won" or "stuck"."""
        return self.position.status

    @property
    def suits(self) -> int:
        """How many different suits the deck has."""
        return self._session.record.suits

    @property
    def seed(self) -> int | None:
        """The deal number; None for a game that began from a position."""
        deal = self._session.record.deal
        return deal.seed if deal else None

    @property
    def numbering(self) -> str | None:
        """Whose number it is: "kpat", "pysol" or "pysol-ms"; None if it began from a position."""
        deal = self._session.record.deal
        return deal.numbering if deal else None

    @property
    def seconds(self) -> float:
        """Time played since the first move. A pause counts for five minutes at most."""
        return self._session.seconds

    @property
    def undo_count(self) -> int:
        """How often moves were taken back, by `undo`, `restart` or `goto`. A jump counts once."""
        return self._session.record.undos

    @property
    def hint_count(self) -> int:
        """How often a hint was asked for."""
        return self._session.record.hints

    def legal_moves(self) -> list[Move]:
        """Every legal move, in the fixed order of `Position.legal_moves`.

        The deal is left out while an exposed card waits to be named with `reveal`.
        """
        position = self.position
        moves = position.legal_moves()
        if moves and moves[-1] is DEAL and unnamed_columns(position):
            moves.pop()
        return moves

    def move(self, move: Move | str) -> None:
        """Play a `Move` or its text: "ed", "ab3", "deal". A refused move changes nothing."""
        with self._session.lock:
            self._session.move(move, by_solver=self._session.is_advised([move]))

    def deal(self) -> None:
        """Deal one card from the stock onto every column."""
        self._session.move(DEAL)

    def play(self, moves: Moves) -> None:
        """Play several moves: all of them, or none if one fails.

        Give a list, a text such as "ed, hj AB2 deal", a hint, or a solution or search result that
        holds a win. A review is refused, since its `moves` are those already played.

        The moves of a solution, or of a review's `winning_line`, are recorded as the solver's, so
        a report does not grade them.
        """
        is_solution, line = (
            isinstance(getattr(moves, "moves", moves), SolverMoves),
            line_to_play(moves),
        )
        with self._session.lock:
            self._session.play(line, by_solver=is_solution or self._session.is_advised(line))

    def undo(self) -> None:
        """Take back the last move. It stays in the history."""
        self._session.undo()

    def redo(self) -> None:
        """Play again the move that was last taken back from here."""
        self._session.redo()

    def restart(self) -> None:
        """Go back to the starting position. The lines played stay in the history."""
        self._session.goto(self.history.root)

    def goto(self, node: HistoryNode) -> None:
        """Jump to any node of `history`."""
        self._session.goto(node)

    def reveal(self, where: str | int, card: str | None = None, *, correct: bool = False) -> None:
        """Name an unknown card that has turned up, to follow a game in another program.

        `reveal("c", "7H")` names column c's card. `reveal("7H 2S ...")` names every exposed
        unknown card, left to right, such as a row just dealt. A card stays known through undo
        and in saves. `correct=True` replaces an exposed card that was named wrongly, and drops
        the moves of other lines that the right card makes impossible, with their comments.

        >>> game = Game(position=Position.from_text("ranks: 3\\na: (??) 2S\\nb: 3S"))
        >>> game.move("ab")
        >>> game.reveal("a", "AS")
        >>> game.legal_moves()
        [<Move ab1>]
        """
        self._session.reveal(where, card, switch("correct", correct))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game, with its hidden cards and whole history, to a JSON file.

        A file that is there already is replaced in one step, or not at all.
        """
        with self._session.lock:
            save_record(self._session.snapshot(), path)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Open a file that `save` wrote, a Spider game saved by KPat, or a typed position."""
        return game_of(load_record(path), cls)

    def hint(self) -> Hint | None:
        """The best plan that can be seen from here, as `spider_widget.hint` gives it."""
        return next(iter(self.hints(1)), None)

    def hints(self, n: int = 3) -> list[Hint]:
        """Up to `n` different plans, best first. None of them uses a hidden card."""
        from .advice.hint import hints

        found = hints(self.position, n)
        self._session.count_help("hints")
        return found

    def analyse(
        self,
        plans: Iterable[Moves] | None = None,
        *,
        playouts: int | None = None,
        jobs: int | None = None,
    ) -> Analysis:
        """The odds from here, as `spider_widget.analyse` gives them. It counts as a hint."""
        from .advice.analysis import analyse

        analysis = analyse(self.position, plans, playouts=playouts, jobs=jobs)
        self._session.count_help("hints")
        return analysis

    def report(self) -> Report:
        """Estimate what each decision up to here cost, and what luck gave or took.

        Each is judged by the cards that were in sight then. Moves that `redo` would play are left
        out, and the report says so. Unless the game is won, this counts as a hint.
        """
        from .advice.review.report import report

        with self._session.lock:
            record = self._session.record
            line = self._session.line[: self._session.current.depth + 1]
            beyond = len(self._session.line) - len(line)
        found = replace(report(line), moves_beyond=beyond)
        with self._session.lock:
            is_same_game = self._session.record is record  # a table may have dealt another
            if is_same_game and self._session.saver:
                self._session.note_report(found)
            elif self._saved and line[-1] in self._saved[0]:
                self._saved[1](record, found)
        if not line[-1].position.is_won:
            self._session.count_help("hints")
        return found

    def solve(
        self,
        seconds: float | None = DEFAULT_SECONDS,
        nodes: int | None = None,
        shorten: bool = False,
    ) -> Solution:
        """Solve the current position with `spider_widget.solve`, which sees every card."""
        from .solver import solve

        solution = solve(start := self.position, seconds, nodes, shorten)
        self._session.note_advice(start, solution.moves)
        return solution

    def review(self, nodes: int = 100_000) -> Review:
        """Find where on the current line the win was lost, with the solver, which sees every card.

        `nodes` is its budget for each position that it tries, and those that decide the answer get
        ten times as much. So a badly played game takes much longer to review than to solve.
        """
        from .solver.review import review

        with self._session.lock:
            start, moves = self.history.root.position, self.moves
        verdicts = review(start, moves, nodes)
        last_winnable = positions_along(start, moves[: verdicts.last_winnable or 0])[-1]
        self._session.note_advice(last_winnable, verdicts.winning_line)
        return verdicts

    def svg(
        self,
        *,
        arrows: Moves = (),
        show_hidden: bool = False,
        width: int | None = None,
    ) -> Svg:
        """Draw the current position, as `Position.svg` does."""
        return self.position.svg(arrows=arrows, show_hidden=show_hidden, width=width)

    def __getstate__(self) -> Record:
        return self._session.snapshot()

    def __setstate__(self, record: Record) -> None:
        self._session = Session(record.forked())

    def __copy__(self) -> Game:
        return copy.deepcopy(self)

    def __str__(self) -> str:
        return f"{self._session.record.summary}\n{self.position}"

    def __repr__(self) -> str:
        return f"<Game: {self._session.record.summary}>"


# Functions rather than methods, since every plain member of a Game is public.


def game_of(
    record: Record,
    kind: type[Game] = Game,
    on_report: Callable[[Record, Report], None] | None = None,
) -> Game:
    """The game that goes on from a record. `on_report` hears of reports on the lines it has now."""
    game = kind.__new__(kind)
    game._session = Session(record)
    game._saved = on_report and ({*record.history}, on_report)
    return game


def session_of(game: Game) -> Session:
    """What a widget needs to follow and play a user's game."""
    return game._session
