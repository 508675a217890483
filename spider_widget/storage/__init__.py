"""Autosave, saved games, statistics and the player's drills, kept in the user's data folder.

There are two stores: `rows.py` keeps games in SQLite, and `folder.py` on JupyterLite's drive.
Cells use `games`, `resume` and `statistics`. The other names are for the table.
"""

import datetime

from ..common.errors import SpiderError
from ..game import Game
from .autosave import Autosave
from .bursts import write_waiting
from .figures import Statistics, statistics
from .saved import SavedGame, games, saved_games, unfinished_games
from .stores import forget_game, load_game

__all__ = [
    "Autosave",
    "SavedGame",
    "Statistics",
    "deal_of_the_day",
    "forget_game",
    "games",
    "load_game",
    "resume",
    "saved_games",
    "statistics",
    "unfinished_games",
    "write_waiting",
]


def resume() -> Game:
    """The unfinished game that a table saved last, with its history, clock and counts.

    Show it with `SpiderWidget(resume())` to play on and go on saving.
    """
    unfinished = unfinished_games(count=1)
    if not unfinished:
        raise SpiderError("there is no unfinished game to resume: only a table saves its game")
    return unfinished[0].open()


def deal_of_the_day(day: datetime.date | None = None) -> int:
    """The seed that everyone shares on a day: its date, as in 20270131."""
    return int(f"{day or datetime.date.today():%Y%m%d}")
