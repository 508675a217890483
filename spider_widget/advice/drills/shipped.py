"""The drills that come with the package. `tuning/drills/find.py` writes their file."""

import json
from functools import cache
from importlib.resources import files

from .drill import Drill, drill_from_data


@cache
def shipped_drills() -> tuple[Drill, ...]:
    """Easiest first."""
    text = files(__package__).joinpath("shipped.jsonl").read_text("utf-8")
    return tuple(drill_from_data(json.loads(line)) for line in text.splitlines())
