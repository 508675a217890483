"""Many deals, and one player or several: how often does each win?"""

from collections.abc import Iterable, Mapping

from ..common.errors import SpiderError, as_int, switch, whole_number
from ..common.slices import progress_bar
from ..engine.position import Position
from .comparison import Comparison
from .referee import Played, Player, Referee
from .results import Evaluation
from .starts import Start, starts_from
from .workers import play_all

__all__ = ["Comparison", "Evaluation", "compare", "evaluate"]


def evaluate(
    player: Player,
    suits: int | None = None,
    seeds: Iterable[int] | None = None,
    jobs: int | None = None,
    *,
    positions: Iterable[Position] | None = None,
    numbering: str | None = None,
    deal_on_empty: bool | None = None,
    max_moves: int = 5000,
    patience: int | None = 60,
    progress: bool = True,
) -> Evaluation:
    """Let a player play each deal, without undo and without seeing a hidden card.

    A fault loses that deal alone, and its row says why. `suits`, `numbering` and `deal_on_empty`
    are those of `Game`.

    Args:
        player: A function from a masked position to a move, several moves (a list, their text or
            a `Hint`), or None to resign.
        seeds: The deal numbers, by default 1 to 100. None may be given twice.
        jobs: The number of processes; -1 takes every core. Left out, it follows
            `joblib.parallel_config`, which by default means this process alone.
        positions: Starts whose cards are all known, in place of `suits`, `seeds` and `numbering`.
            Each counts as an independent draw, as those of `position.sample` are.
        max_moves: The most moves in a game.
        patience: The most seconds of processor time for one answer. It needs signals, so it has
            no effect on Windows, in a browser, or on a worker that uses threads, as Dask's do.
        progress: Whether to show a progress bar.

    >>> from spider_widget import players
    >>> result = evaluate(players.greedy, suits=1, seeds=range(1, 6), progress=False)
    >>> [row["seed"] for row in result.rows]
    [1, 2, 3, 4, 5]
    >>> result.game(3).score == result.rows[2]["score"]
    True
    """
    referee = _referee(player, max_moves, patience)
    starts = starts_from(suits, seeds, numbering, positions, deal_on_empty)
    return Evaluation(_games(referee, starts, jobs, progress))


def compare(
    players: Mapping[str, Player],
    suits: int | None = None,
    seeds: Iterable[int] | None = None,
    jobs: int | None = None,
    *,
    positions: Iterable[Position] | None = None,
    numbering: str | None = None,
    deal_on_empty: bool | None = None,
    max_moves: int = 5000,
    patience: int | None = 60,
    progress: bool = True,
) -> Comparison:
    """Evaluate players, given by name, on the same deals. The other arguments are `evaluate`'s.

    >>> from spider_widget.players import greedy, tips
    >>> both = compare({"tips": tips, "greedy": greedy}, seeds=range(1, 6), progress=False)
    >>> gap, low, high = both.difference("tips", "greedy")
    >>> low < 0 < high  # five deals are too few to tell
    True
    """
    is_named = isinstance(players, Mapping) and all(isinstance(name, str) for name in players)
    if not is_named or len(players) < 2:
        raise SpiderError(
            "players must be a dict of two or more players by name, "
            f"such as {{'mine': mine, 'tips': spider.players.tips}}, not {players!r:.60}"
        )
    referees = {name: _referee(player, max_moves, patience) for name, player in players.items()}
    starts = starts_from(suits, seeds, numbering, positions, deal_on_empty)
    return Comparison(
        {name: _games(each, starts, jobs, progress, name) for name, each in referees.items()}
    )


def _referee(player: Player, max_moves: int, patience: int | None) -> Referee:
    if isinstance(player, type) or not callable(player):
        raise SpiderError(f"a player is a function of a position, not {player!r:.60}")
    return Referee(
        player,
        whole_number("max_moves", max_moves, 1),
        None if patience is None else whole_number("patience", patience, 1, 10**6),
    )


def _games(
    referee: Referee, starts: list[Start], jobs: int | None, progress: bool, name: str = ""
) -> list[Played]:
    if jobs is not None and as_int(jobs) != -1:
        jobs = whole_number("jobs", jobs, 1)
    hidden = not switch("progress", progress)
    games = []
    with progress_bar(total=len(starts), desc=name, unit="deal", delay=0.5, disable=hidden) as bar:
        for game in play_all(referee, starts, jobs):
            games.append(game)
            bar.update()
    return games
