"""What an evaluation found."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from ..common.errors import SpiderError, as_int
from ..common.intervals import wilson_interval
from ..common.printing import printable
from ..engine.history import HistoryTree
from ..engine.record import Record, score_of
from ..game import Game, game_of
from .referee import Played

_FAULTS: Final = ("error", "illegal", "loop")


class Evaluation:
    """A row for each deal, the win rate, and every game for replay."""

    def __init__(self, games: list[Played]) -> None:
        self._games = games

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One dict for each deal, in the order of the seeds: ready for `pandas.DataFrame`.

        The keys are seed, suits, won, outcome, reason, moves, sets, score and seconds. The seed of
        a position that was given is its index. The outcome is "won", "stuck", "resigned",
        "illegal", "error" if the player raised, or "loop" if it came to one position 25 times or
        passed `max_moves` or `patience`.
        """
        return [
            {
                "seed": game.start.seed,
                "suits": len({*game.start.position.sets, *game.start.position.done}),
                "won": game.outcome == "won",
                "outcome": game.outcome,
                "reason": game.reason,
                "moves": len(game.moves),
                "sets": game.sets,
                "score": score_of(len(game.moves), game.sets),
                "seconds": game.seconds,
            }
            for game in self._games
        ]

    @property
    def wins(self) -> int:
        """How many deals were won."""
        return sum(game.outcome == "won" for game in self._games)

    @property
    def win_rate(self) -> float:
        """The share of the deals that were won, from 0 to 1."""
        return self.wins / len(self)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the win rate, by Wilson's method."""
        return wilson_interval(self.wins, len(self))

    def game(self, seed: int) -> Game:
        """The game played on a deal, standing at its end: undo it, or put it on a table."""
        played = next((game for game in self._games if game.start.seed == as_int(seed)), None)
        if played is None:
            if self._games[0].start.deal is None:
                raise SpiderError(
                    f"the positions count from 0 to {len(self) - 1}, not {seed!r:.40}"
                )
            raise SpiderError(f"deal {seed!r:.40} was not among the seeds")
        game = game_of(Record(HistoryTree(played.start.position), played.start.deal))
        game.play(played.moves)
        return game

    def __len__(self) -> int:
        return len(self._games)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __repr__(self) -> str:
        low, high = self.interval
        text = f"won {self.wins:,} of {len(self):,}, {self.win_rate:.1%}"
        text += f" (95% interval {low:.1%} to {high:.1%})"
        faults = faults_in(self._games)
        return printable(f"<Evaluation: {text}{'; ' if faults else ''}{faults}>")


def faults_in(games: list[Played]) -> str:
    """How many games were lost by faults, and the first. A bug should not pass for bad play."""
    faults = [game for game in games if game.outcome in _FAULTS]
    if not faults:
        return ""
    counts = Counter(game.outcome for game in faults)
    tally = ", ".join(f"{name}: {count:,}" for name, count in counts.items())
    return f"lost by {tally}; {faults[0].start}: {faults[0].reason}"
