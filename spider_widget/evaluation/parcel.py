"""A referee and its player, packed for another process."""

import io
import pickle
import sys
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from typing import Any, Final

import cloudpickle
import numpy as np
from numpy.typing import NDArray

from ..common.errors import SpiderError
from .referee import Played, Referee
from .starts import Start

_CACHED_FUNCTION: Final = type(cache(abs))


@dataclass(frozen=True)
class Parcel:
    """The worker's own code unpacks it, because a task that can't be unpickled ends the worker."""

    data: NDArray[np.uint8] = field(compare=False)  # joblib sends a large array only once
    run: uuid.UUID = field(default_factory=uuid.uuid4)

    def play(self, start: Start) -> Played:
        return _unpack(self).play(start)


def pack(referee: Referee) -> Parcel:
    file = io.BytesIO()
    try:
        _Pickler(file).dump(referee)
    except Exception as error:
        raise SpiderError(
            f"the player holds something that can't be sent to another process ({error}): "
            "make that inside the player, or use jobs=1"
        ) from error
    return Parcel(np.frombuffer(file.getvalue(), np.uint8))


@lru_cache(maxsize=1)  # so that a player's own caches last from game to game
def _unpack(parcel: Parcel) -> Referee:
    try:
        referee: Referee = pickle.loads(parcel.data.data)
    except Exception as error:
        raise SpiderError(
            f"another process can't rebuild the player ({type(error).__name__}: {error}): "
            "use jobs=1"
        ) from error
    return referee


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """A cached function is otherwise sent by its name, which no worker knows of a cell's."""
        if isinstance(value, _CACHED_FUNCTION) and not _can_be_imported(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _can_be_imported(function: Any) -> bool:
    path = getattr(function, "__qualname__", "").split(".")
    module: object = sys.modules.get(function.__module__)
    found = reduce(lambda owner, name: getattr(owner, name, None), path, module)
    return found is function and function.__module__ != "__main__"


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)
