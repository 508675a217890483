"""The drill log on JupyterLite's drive, under the rule of `folder.py`.

It has files of its own, so that a table reads none of them until the player practises.
"""

from __future__ import annotations

from operator import attrgetter
from pathlib import Path
from typing import Any, Final

from ..common import drive
from .drill_log import Attempt, DrillLog, StoredDrill
from .drive_files import VERSION, new_name, read_new_files, write_json

MOST_FILES: Final = 10


class DrillFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._logs: dict[str, DrillLog] = {}  # by the name of the file

    def read(self) -> DrillLog:
        read_new_files(self._folder, ("drills",), self._logs, _log_from_json)
        logs, by_time = self._logs.values(), attrgetter("at")
        drills: dict[str, StoredDrill] = {}
        for drill in sorted((drill for log in logs for drill in log.drills), key=by_time):
            drills.setdefault(drill.id, drill)
        attempts = dict.fromkeys(attempt for log in logs for attempt in log.attempts)
        return DrillLog(list(drills.values()), sorted(attempts, key=by_time))

    def add(self, new: DrillLog) -> None:
        """When there are many files, the new one takes over all that they hold."""
        old = self.read()
        known = {drill.id for drill in old.drills}
        new = new._replace(drills=[drill for drill in new.drills if drill.id not in known])
        drills, attempts = new.dated_after(max((part[-1].at for part in old if part), default=0.0))
        if len(self._logs) < MOST_FILES:
            self.write(DrillLog(drills, attempts))
            return
        self.write(DrillLog([*old.drills, *drills], [*old.attempts, *attempts]))
        for name in self._logs:
            drive.delete(self._folder / name)

    def write(self, log: DrillLog) -> None:
        """Store entries as they are. One that is stored twice is read once."""
        if any(log):
            write_json(self._folder / new_name("drills"), {"saved": [VERSION, *log]})


def _log_from_json(drills: Any, attempts: Any) -> DrillLog:
    return DrillLog(
        [StoredDrill(str(name), str(data), float(at)) for name, data, at in drills],
        [Attempt(str(drill), bool(solved), float(at)) for drill, solved, at in attempts],
    )
