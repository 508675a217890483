"""Shares the games of an experiment among processes, whichever backend joblib is set to."""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from typing import Final

import joblib
from joblib.parallel import get_active_backend

from ..common.errors import SpiderError
from .parcel import pack
from .referee import Played, Referee
from .starts import Start

_GAMES_A_ROUND: Final = 16  # for each process


def play_all(referee: Referee, starts: list[Start], jobs: int | None) -> Iterator[Played]:
    """The games in the order of their starts, each soon after it has ended."""
    backend, usual_jobs = get_active_backend()
    processes = joblib.effective_n_jobs(usual_jobs if jobs is None else jobs)
    if processes == 1:
        yield from map(referee.play, starts)
        return
    play = referee.play if getattr(backend, "uses_threads", False) else pack(referee).play
    if not backend.supports_return_generator:
        yield from _in_rounds(play, starts, processes)
        return
    try:
        yield from joblib.Parallel(jobs, return_as="generator")(map(joblib.delayed(play), starts))
    except BrokenExecutor as error:
        raise SpiderError(
            "a process ended in the middle of a game: the player crashed or quit Python, or ran "
            f"out of memory. Look for the fault with jobs=1. From joblib: {error}"
        ) from error


def _in_rounds(
    play: Callable[[Start], Played], starts: list[Start], processes: int
) -> Iterator[Played]:
    """For the "multiprocessing" backend, which answers only with whole lists."""
    size = _GAMES_A_ROUND * processes
    with joblib.Parallel(processes) as parallel:
        for first in range(0, len(starts), size):
            yield from parallel(map(joblib.delayed(play), starts[first : first + size]))
