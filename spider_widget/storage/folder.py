"""The store on JupyterLite's drive, where any tab may write at any time and there is no lock.

One rule makes that safe: a file is never changed, and is deleted only when a newer one has all that
it held. So a change to a game writes a new `game` file, and then deletes the one before.

Each file takes a slow request to read, and slows others too. So when there are many, their records
go into one `pack` file, and their summaries into one `list` file, which replaces the last list.
"""

from __future__ import annotations

import json
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from ..common import drive
from ..common.errors import SpiderError
from ..engine.record import Record
from ..formats import read_record, record_text
from .database import TICK_SECONDS, StorageError, open_in_memory
from .drill_files import DrillFiles
from .drill_log import DrillLog, log_in_tables
from .drive_files import VERSION, new_name, read_new_files, reading, write_json
from .journal import GONE, Journal, grew_from
from .listing import Standing
from .reviews import GameReview
from .rows import stored_record
from .summaries import (
    NOTHING,
    REMOVED,
    Fact,
    StoredGame,
    Summary,
    fill_tables,
    key_from,
    merged,
    summary_of_database,
)

if TYPE_CHECKING:
    import sqlite3

FOLDER: Final = "saved-games"
MOST_FILES: Final = 25  # apart from the packs and the drills


class FolderStore:
    """The folder lies beside the database in which earlier releases kept every game."""

    def __init__(self, database: Path) -> None:
        self._database, self._folder = database, database.with_name(FOLDER)
        self._summaries: dict[str, Summary] = {}  # by the name of the file
        self._all = NOTHING  # at the last look, which a table takes when it gets a game
        self._names: set[str] = set()  # of all the files then
        self._latest = 0.0
        self._listed = NOTHING, b""  # the summary in the list file, and tables filled from it
        self._drills = DrillFiles(self._folder)

    def tables(self) -> sqlite3.Connection:
        self._look()
        with suppress(FileNotFoundError):  # another tab is at work on these files
            self._pack()
        with reading(self._folder):
            listed, content = self._tables_of_list()
            db = open_in_memory(self._database, content)
            fill_tables(db, self._all, listed)
        return db

    def load(self, key: int) -> Record:
        tried = None
        while (entry := self._entry(key)) and entry != tried:
            with suppress(FileNotFoundError):  # it has just gone into another file
                return self._record(entry)
            tried = entry
        raise StorageError(GONE)

    def forget(self, key: int) -> None:
        if entry := self._entry(key):
            self.write(new_name("game"), Summary([entry._replace(file=REMOVED)], []))

    def journal(self, record: Record) -> Journal:
        return _FileJournal(record, self)

    def add_review(self, review: GameReview) -> None:
        self._look()
        if not any(event.fields == review for event in self._all.events):
            self.write(new_name("game"), Summary([], [Fact(self.next_time(), "cost", review)]))

    def drill_log(self) -> DrillLog:
        self._look()  # a database may have come, with drills of its own
        return self._drills.read()

    def add_to_drill_log(self, new: DrillLog) -> None:
        self._drills.add(new)

    def write(self, name: str, summary: Summary, record: Record | None = None) -> None:
        """A game's file has the fields of its record too, so it opens like any other save."""
        fields = json.loads(record_text(record)) if record else {}
        write_json(self._folder / name, {"saved": [VERSION, *summary], **fields})

    def delete(self, name: str) -> None:
        drive.delete(self._folder / name)

    def next_time(self) -> float:
        self._latest = max(time.time(), self._latest + TICK_SECONDS)
        return self._latest

    def removals(self, record: Record, new_key: int) -> list[StoredGame]:
        """The entries that remove each copy of a game from which this record grew."""
        entries = []
        for key in [old.key for old in self._all.entries if old.id == record.id and old.is_kept]:
            with suppress(StorageError, FileNotFoundError):
                entry = self._entry(key)
                if entry and grew_from(record.history, self._record(entry).history):
                    entries.append(entry._replace(file=REMOVED, new_key=new_key))
        return entries

    def _tables_of_list(self) -> tuple[Summary, bytes]:
        """Nearly all is in the list file, which seldom changes, so its tables are made once."""
        lists = (summary for name, summary in self._summaries.items() if name.startswith("list"))
        listed = next(lists, NOTHING)
        if listed.events != self._all.events[: len(listed.events)]:
            listed = NOTHING  # another tab has stored something that comes between them
        if listed is not self._listed[0]:
            with closing(open_in_memory(self._database)) as db:
                fill_tables(db, listed, NOTHING)
                db.commit()
                self._listed = listed, db.serialize()
        return self._listed

    def _entry(self, key: int) -> StoredGame | None:
        """A game gets a new key each time that it is resumed. The old ones still lead to it."""
        self._look()
        entries = {entry.key: entry for entry in self._all.entries}
        while (entry := entries.pop(key, None)) and entry.new_key:
            key = entry.new_key
        return entry if entry and entry.is_kept else None

    def _record(self, entry: StoredGame) -> Record:
        with reading(self._folder / entry.file):
            fields = self._fields(entry)
        try:
            return read_record(json.dumps(fields))
        except SpiderError as error:
            raise StorageError(f"the saved game is damaged: {error}") from error

    def _fields(self, entry: StoredGame) -> Any:
        fields = json.loads(drive.read(self._folder / entry.file))
        if entry.file.startswith("pack"):
            return fields[str(entry.key)]
        del fields["saved"]
        return fields

    def _look(self) -> None:
        names = read_new_files(self._folder, ("game", "list"), self._summaries, Summary.from_json)
        if names != self._names:
            with reading(self._folder):
                self._all = entries, events = merged(self._summaries.values(), names)
                times = [entry.saved_at for entry in entries] + [event.time for event in events]
                self._latest, self._names = max([self._latest, *times]), names
        stamp = drive.stamp(self._database)
        if stamp and (copied := Fact(0, "database", (stamp,))) not in self._all.events:
            self._copy_database(copied)
            self._look()

    def _pack(self) -> None:
        """If this is cut short, or done by two tabs at once, some games are merely stored twice."""
        if len(self._summaries) <= MOST_FILES:
            return
        pack, records, entries = new_name("pack"), {}, []
        for entry in self._all.entries:
            if entry.file.startswith("game"):
                with reading(self._folder / entry.file):
                    records[entry.key] = self._fields(entry)
            entries.append(entry._replace(file=pack) if entry.key in records else entry)
        write_json(self._folder / pack, records)
        self.write(new_name("list"), Summary(entries, self._all.events))
        for name in self._summaries:
            self.delete(name)

    def _copy_database(self, copied: Fact) -> None:
        """The database is left as it is, and copied again if it changes."""
        path, pack, entries = self._database, new_name("pack"), []
        records: dict[int, object] = {}
        with reading(path), closing(open_in_memory(path, drive.read(path))) as db:
            summary, log = summary_of_database(db, pack), log_in_tables(db)
            for entry in summary.entries:
                key = key_from(f"{entry.id} {entry.key}")
                entries.append(entry._replace(key=key))
                records[key] = {}  # a game that is damaged there says so here too
                with suppress(SpiderError):
                    records[key] = json.loads(record_text(stored_record(db, entry.key)))
        self._drills.write(log)
        write_json(self._folder / pack, records)
        self.write(new_name("list"), Summary(entries, [copied, *summary.events]))


class _FileJournal(Journal):
    def __init__(self, record: Record, store: FolderStore) -> None:
        super().__init__(record)
        self._store = store
        self._key = key_from(uuid.uuid4().hex)
        self._name: str | None = None
        self._entry: StoredGame | None = None
        self._removals: list[StoredGame] = []
        self._results: list[Fact] = []  # the first, for the game's place, and the latest

    @property
    def key(self) -> int | None:
        return self._entry.key if self._entry else None

    def write(self) -> None:
        record, store, entry = self.record, self._store, self._entry
        if not (self.is_behind or (entry and entry.seconds != record.seconds)):
            return
        name, old_name = new_name("game"), self._name
        if self.result and not (self._results and self._results[-1].fields == self.result):
            self._results[1:] = [Fact(store.next_time(), "result", self.result)]
        if self.is_behind:
            self._removals = self._removals if entry else store.removals(record, self._key)
            entry = self._entry_in(name, store.next_time())
        elif entry:
            entry = entry._replace(file=name, seconds=record.seconds)
        entries = [entry, *self._removals] if entry else []
        store.write(name, Summary(entries, self._results), record)
        self._name, self._entry, self.is_behind = name, entry, False
        if old_name:
            store.delete(old_name)

    def _entry_in(self, file: str, saved_at: float) -> StoredGame:
        record, standing = self.record, Standing.of(self.record)
        return StoredGame(
            *(file, self._key, record.id, record.suits, record.deal.text if record.deal else None),
            *(record.seconds, *record.help_used),
            *(standing.moves, standing.score, record.history.win is not None, saved_at),
            *(standing.stuck, standing.comments),
        )
