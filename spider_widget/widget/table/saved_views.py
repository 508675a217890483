"""What the page is told of the saved games and the statistics."""

from __future__ import annotations

from typing import Final

from ...common.wording import counted
from ...storage import SavedGame, saved_games, statistics
from ..link.inbox import Json

PAGE_SIZE: Final = 25
_KINDS_SHOWN: Final = 3
_STATUSES: Final = {"won": "Won", "stuck": "No move left", "unfinished": "Unfinished"}
_STATISTICS: Final = {
    "played": "Played",
    "won": "Won",
    "streak": "Streak",
    "best_streak": "Best streak",
    "best_score": "Best score",
    "best_seconds": "Best time",
    "won_unaided": "Won without help",
    "best_unaided_streak": "Best streak without help",
    "best_unaided_score": "Best score without help",
    "best_unaided_seconds": "Best time without help",
    "won_with_undo": "Won with undo",
    "won_with_hints": "Won with hints",
    "won_with_solver": "Won with the solver",
}


def games_page(which: str, start: int, on_table: int | None) -> Json:
    """The games from `start` on; or the last page, if games were deleted and none is there."""
    games, total = saved_games(which, start, PAGE_SIZE)
    if start and not games:
        return games_page(which, max(total - 1, 0) // PAGE_SIZE * PAGE_SIZE, on_table)
    rows = [game_row(game) for game in games]
    return {"rows": rows, "start": start, "total": total, "size": PAGE_SIZE, "onTable": on_table}


def game_row(game: SavedGame) -> Json:
    deal = "a custom position" if game.seed is None else f"deal {game.seed}"
    return {
        "key": game.key,
        "title": f"{counted(game.suits, 'suit')}, {deal}",
        "status": _STATUSES[game.status],
        "moves": game.moves,
        "comments": game.comments or 0,
        "seconds": game.seconds,
        "savedAt": game.last_played.timestamp(),
    }


def statistics_view() -> Json:
    levels = {counted(suits, "suit"): figures for suits, figures in statistics().items()}
    rows = [
        [label, *(_figure(name, getattr(figures, name)) for figures in levels.values())]
        for name, label in _STATISTICS.items()
    ]
    trends = [
        {
            "title": title,
            "errorRates": list(figures.error_rates),
            "kinds": list(figures.mistake_kinds.items())[:_KINDS_SHOWN],
        }
        for title, figures in levels.items()
        if figures.error_rates
    ]
    return {"table": [["", *levels], *rows], "trends": trends}


def _figure(name: str, value: float | None) -> str:
    if value is None:
        return "\N{EN DASH}"
    return "{}:{:02}".format(*divmod(int(value), 60)) if name.endswith("seconds") else str(value)
