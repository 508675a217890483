"""The drills from the player's own games, and the attempts at any drill."""

from __future__ import annotations

import json
import logging
import time
from functools import cache

from ..advice.drills.drill import Drill, drill_from_data
from ..common.errors import SpiderError
from .drill_log import Attempt, DrillLog
from .stores import current_store

__all__ = ["Attempt", "attempts", "own_drills", "store_attempt"]


def own_drills() -> list[Drill]:
    """Those of every game that was reviewed, oldest first, even if it has been deleted since."""
    with current_store() as store:
        stored = store.drill_log().drills
    return [drill for each in stored if (drill := _drill(each.id, each.data))]


def store_attempt(drill_id: str, solved: bool) -> None:
    """This never touches the statistics. It raises a `SpiderError` if it can't be stored."""
    with current_store() as store:
        store.add_to_drill_log(DrillLog(attempts=[Attempt(drill_id, bool(solved), time.time())]))


def attempts() -> list[Attempt]:
    """Oldest first."""
    with current_store() as store:
        return list(store.drill_log().attempts)


@cache
def _drill(name: str, data: str) -> Drill | None:
    """Each answer is replayed only once in a kernel. One damaged drill spares the others."""
    try:
        return drill_from_data(json.loads(data))
    except (SpiderError, ValueError, TypeError) as error:
        logging.getLogger("spider_widget").warning("The drill %s is left out: %s.", name, error)
        return None
