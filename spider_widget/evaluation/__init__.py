"""Many deals, one player: how often does it win?"""

import pickle
from collections.abc import Iterable

import joblib
import numpy as np

from ..engine.deals import DealNumber
from ..engine.errors import SpiderError, as_int, switch, whole_number
from ..slices import progress_bar
from .referee import Player, Referee
from .results import Evaluation

__all__ = ["Evaluation", "evaluate"]


def evaluate(
    player: Player,
    suits: int = 1,
    seeds: Iterable[int] = range(1, 101),
    jobs: int | None = None,
    *,
    numbering: str = "kpat",
    deal_on_empty: bool = False,
    max_moves: int = 5000,
    patience: int | None = 60,
    progress: bool = True,
) -> Evaluation:
    """Let a player play each deal, without undo and without seeing a hidden card.

    The player is a function from a masked position to a move, several moves (a list, their text
    or a `Hint`), or None to resign. If it raises, plays illegally, goes round in circles, passes
    `max_moves`, or computes one answer for `patience` seconds, it loses that deal alone.

    `jobs` is the number of processes; -1 takes every core. Left out, it follows
    `joblib.parallel_config`, which by default means this process alone.

    >>> from spider_widget import players
    >>> result = evaluate(players.greedy, suits=1, seeds=range(1, 6), progress=False)
    >>> [row["seed"] for row in result.rows]
    [1, 2, 3, 4, 5]
    >>> result.game(3).score == result.rows[2]["score"]
    True
    """
    if isinstance(player, type) or not callable(player):
        raise SpiderError(f"a player is a function of a position, not {player!r:.60}")
    deals = _deals(suits, seeds, numbering)
    referee = Referee(
        player,
        switch("deal_on_empty", deal_on_empty),
        whole_number("max_moves", max_moves, 1),
        None if patience is None else whole_number("patience", patience, 1, 10**6),
    )
    if jobs is not None and as_int(jobs) != -1:
        jobs = whole_number("jobs", jobs, 1)
    games = []
    hidden = not switch("progress", progress)
    try:
        with progress_bar(total=len(deals), unit="deal", delay=0.5, disable=hidden) as bar:
            parallel = joblib.Parallel(jobs, return_as="generator")
            for game in parallel(joblib.delayed(referee.play)(deal) for deal in deals):
                games.append(game)
                bar.update()
    except pickle.PicklingError as error:
        raise SpiderError(
            "the player holds something that can't be sent to another process, such as an "
            "open file or a widget: use jobs=1"
        ) from error
    return Evaluation(games, referee.deal_on_empty)


def _deals(suits: int, seeds: Iterable[int], numbering: str) -> list[DealNumber]:
    if isinstance(seeds, str | bytes) or not np.iterable(seeds):
        raise SpiderError(f"seeds must be deal numbers, such as range(1, 101), not {seeds!r:.40}")
    deals = [DealNumber.checked(suits, whole_number("seed", seed, 1), numbering) for seed in seeds]
    if not deals:
        raise SpiderError("seeds is empty: give at least one deal number")
    return deals
