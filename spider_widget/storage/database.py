"""The SQLite file: where it is, how it is opened, and what to say when it can't be used."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

import platformdirs

from ..engine.errors import SpiderError
from . import schema

# How long to wait for another kernel, whose writes each take well under a millisecond.
BUSY_SECONDS: Final = 1.0


class StorageError(SpiderError):
    """The saved games can't be read or written. They are left as they are."""


def database_path() -> Path:
    folder = os.environ.get("SPIDER_WIDGET_HOME") or platformdirs.user_data_dir(
        "spider-widget", appauthor=False
    )
    return Path(os.path.abspath(os.path.expanduser(folder)), "games.sqlite")  # noqa: PTH100, PTH111


def open_for_writing(path: Path) -> sqlite3.Connection:
    """A connection that commits each statement, unless a transaction is begun."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # The session's lock keeps threads apart.
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        version = _version(db, path)
        _use_write_ahead_log(db)
        if version < schema.VERSION:
            with db:
                db.execute("BEGIN IMMEDIATE")
                schema.migrate(db, _version(db, path))  # another kernel may have been first
        # Apart from the schema, since a file of the same version may lack it.
        db.execute("CREATE INDEX IF NOT EXISTS changes_by_time ON changes (saved_at)")
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def opened() -> Iterator[sqlite3.Connection]:
    """What is stored, as it stands at one moment. Nothing is created or migrated."""
    path = database_path()
    with explained(path), closing(_open_for_reading(path)) as db:
        db.execute("PRAGMA temp_store = MEMORY")
        db.execute("BEGIN")
        schema.stand_in_for_migration(db, _version(db, path))
        yield db


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the errors of the disk and of SQLite into one that names the file and the cause."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise StorageError(f"{path} can't be used ({error})") from error
    except (sqlite3.Error, UnicodeError) as error:
        raise StorageError(f"{path} is damaged ({error}): move it away to start afresh") from error


def _is_there(path: Path) -> bool:
    """Unlike `Path.exists`, this raises where the folder is not a folder."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _open_for_reading(path: Path) -> sqlite3.Connection:
    if not _is_there(path):
        return sqlite3.connect(":memory:")
    # Even a reader makes a log beside the file. Where it can't, nobody is writing either.
    is_frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    address = path.as_uri() + "?immutable=1" * is_frozen
    return sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > schema.VERSION:
        raise StorageError(f"{path} was written by a newer spider-widget: upgrade to use it")
    return version


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """With the log a commit is one append, which outlives a killed process and needs no sync."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            mode = db.execute("PRAGMA journal_mode = WAL").fetchone()[0]
            break
        except sqlite3.OperationalError as error:
            # Two kernels that make the file at once: here SQLite does not wait by itself.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    if mode == "wal":
        db.execute("PRAGMA synchronous = NORMAL")
