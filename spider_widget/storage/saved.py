"""The list of saved games, as cells and the table see it."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Final, Literal

from ..common.errors import one_of
from ..common.wording import counted
from ..engine.deals import DealNumber
from ..game import Game, game_of
from .database import StorageError
from .findings import keep_findings
from .listing import ListedGame, keys_in_order, listed_games
from .stores import forget_game, load_game, opened

_GAMES_PRINTED: Final = 10
# The values of "was it ever won" that each filter lets through.
_FILTERS: Final = {"all": (False, True), "unfinished": (False,), "won": (True,)}


@dataclass(frozen=True)
class SavedGame:
    """A game that a table has saved. It holds no card until you `open` it.

    Attributes:
        last_played: When it was last saved, in local time.
        suits: How many different suits the deck has.
        seed: The deal number, or text such as "ms100000"; None if it began from a position.
        status: "won" if any line of it wins, "stuck" if no move is left, and else "unfinished".
        moves, score, seconds: Those of its first win, or else of where it stands.
        undos, hints, solves: How often each kind of help was used.
        comments: How many positions have a comment; None if that is not known.
        error_rate: The one that the statistics have of it; None until it is reviewed.
        key: The store's number for it.
    """

    last_played: datetime
    suits: int
    seed: int | str | None
    status: Literal["won", "stuck", "unfinished"]
    moves: int
    score: int
    seconds: float
    undos: int
    hints: int
    solves: int
    comments: int | None
    error_rate: float | None
    key: int = field(repr=False)

    def open(self) -> Game:
        """The game as it is saved now, with its whole history and its comments.

        Its `report` counts as a review of the saved game. New moves and comments, and reports on
        those moves, are kept only while a table saves it.
        """
        return game_of(load_game(self.key), on_report=keep_findings)

    def delete(self) -> None:
        """Remove it for good. Its part in the statistics stays, and so do its drills."""
        forget_game(self.key)

    def __str__(self) -> str:
        deal = "a custom position" if self.seed is None else f"deal {self.seed}"
        comments = f", {counted(self.comments, 'comment')}" if self.comments else ""
        return (
            f"{self.last_played:%Y-%m-%d %H:%M}, {counted(self.suits, 'suit')}, {deal}, "
            f"{self.status}, {counted(self.moves, 'move')}, score {self.score}{comments}"
        )

    def __repr__(self) -> str:
        return f"<SavedGame: {self}>"


class SavedGames(list[SavedGame]):
    """A list that prints only its first few games."""

    def __repr__(self) -> str:
        lines = [f"[{index}] {game}" for index, game in enumerate(self[:_GAMES_PRINTED])]
        if len(self) > _GAMES_PRINTED:
            lines.append(f"... and {len(self) - _GAMES_PRINTED:,} more")
        return "\n".join(lines) or "No game is saved. Only a table saves its game."


def games() -> list[SavedGame]:
    """Every game that a table has saved, won ones too, the last played first.

    `games()[0].open()` gives a `Game`, and `pandas.DataFrame(games())` a row for each.
    """
    return SavedGames(saved_games()[0])


def saved_games(
    which: str = "all", start: int = 0, count: int | None = None, but: int | None = None
) -> tuple[list[SavedGame], int]:
    """One page of the list, and the length of the list, without the game whose key is `but`.

    `which` is "all", "won", or "unfinished" for all that were never won, stuck ones too.
    """
    wanted = _FILTERS[one_of("which", which, _FILTERS)]
    with opened() as db:
        keys = [(key, won) for key, won in keys_in_order(db) if won in wanted and key != but]
        return list(map(_saved_game, listed_games(db, keys[start:][:count]))), len(keys)


def unfinished_games(but: int | None = None, count: int | None = None) -> list[SavedGame]:
    return saved_games("unfinished", count=count, but=but)[0]


def unfinished_copy(deal: DealNumber, but: int | None) -> SavedGame | None:
    """The unfinished game of a deal that was played last, and that can be opened."""
    for game in unfinished_games(but):
        if (game.suits, str(game.seed)) == (deal.suits, deal.text):
            with suppress(StorageError):
                if load_game(game.key).deal == deal:  # only the record has the numbering
                    return game
    return None


def _saved_game(game: ListedGame) -> SavedGame:
    try:
        return SavedGame(
            datetime.fromtimestamp(min(game.saved_at, time.time())),
            game.suits,
            int(game.seed) if game.seed and game.seed.isdecimal() else game.seed,
            "won" if game.won else "stuck" if game.stuck else "unfinished",
            game.moves,
            game.score,
            game.seconds,
            game.undos,
            game.hints,
            game.solves,
            game.comments,
            game.error_rate,
            game.key,
        )
    except (TypeError, ValueError, OverflowError) as error:
        raise StorageError("the list of saved games is damaged") from error
