"""Autosave, unfinished games and statistics, kept in the user's data folder.

There are two stores: `rows.py` keeps games in SQLite, and `folder.py` on JupyterLite's drive.
Cells use `resume` and `statistics`. The other names are for the table.
"""

import datetime

from ..common.errors import SpiderError
from ..game import Game, game_of
from .autosave import Autosave
from .bursts import write_waiting
from .figures import Statistics, statistics
from .games import SavedGame, forget_game, load_game, unfinished_games

__all__ = [
    "Autosave",
    "SavedGame",
    "Statistics",
    "deal_of_the_day",
    "forget_game",
    "load_game",
    "resume",
    "statistics",
    "write_waiting",
]


def resume() -> Game:
    """The unfinished game that a table saved last, with its history, clock and counts.

    Show it with `SpiderWidget(resume())` to play on and go on saving.
    """
    games = unfinished_games()
    if not games:
        raise SpiderError("there is no unfinished game to resume: only a table saves its game")
    return game_of(load_game(games[0].key))


def deal_of_the_day(day: datetime.date | None = None) -> int:
    """The seed that everyone shares on a day: its date, as in 20270131."""
    return int(f"{day or datetime.date.today():%Y%m%d}")
