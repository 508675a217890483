"""Shares the games of an experiment among processes, whichever backend joblib is set to."""

import pickle
from collections.abc import Iterator
from typing import Final

import joblib
from joblib.parallel import get_active_backend

from ..engine.errors import SpiderError
from .referee import Played, Referee
from .starts import Start

_GAMES_A_ROUND: Final = 16  # for each process
_NOT_PICKLED: Final = (
    "the player holds something that can't be sent to another process, such as an "
    "open file or a widget: use jobs=1"
)


def play_all(referee: Referee, starts: list[Start], jobs: int | None) -> Iterator[Played]:
    """The games in the order of their starts, each soon after it has ended."""
    backend, usual_jobs = get_active_backend()
    processes = joblib.effective_n_jobs(usual_jobs if jobs is None else jobs)
    if processes == 1:
        yield from map(referee.play, starts)
    elif backend.supports_return_generator:
        parallel = joblib.Parallel(jobs, return_as="generator")
        try:
            yield from parallel(map(joblib.delayed(referee.play), starts))
        except pickle.PicklingError as error:
            raise SpiderError(_NOT_PICKLED) from error
    else:
        yield from _in_rounds(referee, starts, processes)


def _in_rounds(referee: Referee, starts: list[Start], processes: int) -> Iterator[Played]:
    """For the "multiprocessing" backend, which answers only with whole lists.

    It also uses plain pickle, which can't send a lambda unless that is wrapped.
    """
    play = joblib.wrap_non_picklable_objects(referee.play)
    try:
        pickle.dumps(play)
    except (pickle.PicklingError, TypeError) as error:
        raise SpiderError(_NOT_PICKLED) from error
    size = _GAMES_A_ROUND * processes
    with joblib.Parallel(processes) as parallel:
        for first in range(0, len(starts), size):
            yield from parallel(map(joblib.delayed(play), starts[first : first + size]))
