"""What the statistics keep of each game that was reviewed, in the order of play."""

from __future__ import annotations

import zlib
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from ..engine.position import Position
from ..engine.record import Record
from .database import StorageError
from .results import counts_in_statistics

if TYPE_CHECKING:
    import sqlite3

    from ..advice.review.report import Report


class GameReview(NamedTuple):
    """The player's part in one line of a game. Earlier releases kept only the first four fields."""

    id: str
    suits: int
    cost: float  # the chance of winning that the player's choices gave away, in all
    decisions: int
    error_rate: float | None = None
    mistakes: tuple[tuple[int, str], ...] = ()  # the position of each, as a hash, and its kind

    @classmethod
    def of(cls, record: Record, report: Report) -> GameReview | None:
        """None if the report has nothing for the statistics."""
        decisions = sum(not decision.by_solver for decision in report.decisions)
        if report.loss is None or not decisions or not counts_in_statistics(record):
            return None
        mistakes = tuple((_hash(each.node.position), str(each.kind)) for each in report.mistakes)
        return cls(record.id, record.suits, report.loss, decisions, report.error_rate, mistakes)


class ReviewFigures(NamedTuple):
    mistake_costs: tuple[float, ...]
    error_rates: tuple[float, ...]
    mistake_kinds: dict[str, int]


def store_review(db: sqlite3.Connection, review: GameReview) -> None:
    """A game keeps the figures of its costliest line, and one mistake for each position.

    So a line that goes on replaces its beginning, a better second try erases nothing, and to store
    a review again changes nothing.
    """
    # A game takes the place of its result. One that was played elsewhere has none, and comes
    # between the games that were begun before now and those that are still to come.
    db.execute(
        """INSERT INTO costs (id, suits, cost, decisions, place)
        VALUES (:id, :suits, :cost, :decisions, coalesce(
            (SELECT number FROM results WHERE id = :id),
            (SELECT coalesce(max(number), 0) + 0.5 FROM results)))
        ON CONFLICT (id) DO UPDATE SET cost = :cost, decisions = :decisions
        WHERE (:cost, :decisions) >= (cost, decisions)""",
        fields := review._asdict(),
    )
    if review.error_rate is not None:  # apart, since an earlier release may have written the cost
        db.execute(
            """INSERT INTO error_rates VALUES (:id, :cost, :decisions, :error_rate)
            ON CONFLICT (id) DO UPDATE SET cost = :cost, decisions = :decisions,
                error_rate = :error_rate
            WHERE (:cost, :decisions) >= (cost, decisions)""",
            fields,
        )
    db.executemany(
        "INSERT OR IGNORE INTO mistakes VALUES (?, ?, ?)",
        [(review.id, *mistake) for mistake in review.mistakes],
    )


def stored_reviews(db: sqlite3.Connection) -> list[tuple[float, GameReview]]:
    """One for each game, oldest first, each after its place among the results."""
    mistakes = defaultdict(list)
    for game, *mistake in db.execute("SELECT id, position, kind FROM mistakes").fetchall():
        mistakes[game].append(tuple(mistake))
    rows = db.execute(
        """SELECT place, id, suits, costs.cost, costs.decisions, error_rate
        FROM costs LEFT JOIN error_rates USING (id) ORDER BY place, number"""
    ).fetchall()
    return [(place, GameReview._make([*row, tuple(mistakes[row[0]])])) for place, *row in rows]


def review_figures(db: sqlite3.Connection, suits: int) -> ReviewFigures:
    rows = db.execute(
        """SELECT costs.cost, error_rate FROM costs LEFT JOIN error_rates USING (id)
        WHERE suits = ? ORDER BY place, number""",
        (suits,),
    ).fetchall()
    costs = tuple(cost for cost, _ in rows)
    rates = tuple(rate for _, rate in rows if rate is not None)
    if not all(isinstance(figure, float) for figure in costs + rates):
        raise StorageError("the stored statistics are damaged")
    kinds = db.execute(
        """SELECT kind, count(*) FROM costs CROSS JOIN mistakes USING (id)
        WHERE suits = ? GROUP BY kind ORDER BY count(*) DESC, kind""",
        (suits,),
    ).fetchall()
    return ReviewFigures(costs, rates, dict(kinds))


def _hash(position: Position) -> int:
    return zlib.crc32(position.masked().to_text().encode())
