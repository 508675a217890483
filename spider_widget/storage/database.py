"""The SQLite file: where it is, how it is opened, and what to say when it can't be used."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Final
from urllib.parse import quote

import platformdirs

from ..engine.errors import SpiderError
from . import schema

try:
    import sqlite3

    from .browser import CopyInMemory
except ImportError:  # it is an optional part of Python, and a table can be played without it
    _HAS_SQLITE = False
else:
    _HAS_SQLITE = True

# How long to wait for another kernel, whose writes each take some milliseconds at most.
BUSY_SECONDS: Final = 1.0
# In a browser, the folder that JupyterLite keeps. All others are lost with the page.
DRIVE: Final = Path("/drive") if sys.platform == "emscripten" else None


class StorageError(SpiderError):
    """The saved games can't be read or written. They are left as they are."""


def database_path() -> Path:
    folder = (
        os.environ.get("SPIDER_WIDGET_HOME")
        or DRIVE
        or platformdirs.user_data_dir("spider-widget", appauthor=False)
    )
    return Path(os.path.abspath(os.path.expanduser(folder)), "games.sqlite")  # noqa: PTH100, PTH111


def is_on_drive(path: Path) -> bool:
    return DRIVE is not None and path.is_relative_to(DRIVE)


def open_for_writing(path: Path) -> sqlite3.Connection:
    """A connection that commits each statement, unless a transaction is begun."""
    _require_sqlite()
    db = CopyInMemory(path) if is_on_drive(path) else _open_file(path)
    try:
        version = _version(db, path)
        _use_rollback_journal(db)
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
    """A connection for reading. Nothing is created or migrated.

    Use `fetchall`: a cursor that an interrupt leaves half read would keep every writer out.
    """
    path = database_path()
    with explained(path), closing(_open_for_reading(path)) as db:
        db.execute("PRAGMA temp_store = MEMORY")
        schema.stand_in_for_migration(db, _version(db, path))
        yield db


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the errors of the disk and of SQLite into one that names the file and the cause."""
    try:
        yield
    except StorageError:
        raise  # without looking up `sqlite3` below, which may be missing
    except (OSError, sqlite3.OperationalError) as error:
        raise StorageError(f"{path} can't be used ({error})") from error
    except (sqlite3.Error, UnicodeError) as error:
        raise StorageError(f"{path} is damaged ({error}): move it away to start afresh") from error


def _require_sqlite() -> None:
    if not _HAS_SQLITE:
        raise StorageError("this Python has no sqlite3 module, which saved games need")


def _is_there(path: Path) -> bool:
    """Unlike `Path.exists`, this raises where the folder is not a folder."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _open_file(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    # The session's lock keeps threads apart.
    return sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )


def _open_for_reading(path: Path) -> sqlite3.Connection:
    _require_sqlite()
    if is_on_drive(path):
        return CopyInMemory(path)
    if not _is_there(path):
        return sqlite3.connect(":memory:")
    # Even to read a file that an earlier release left in WAL mode, SQLite makes a log beside it.
    # Where it can't, nobody is writing either.
    has_journal = any(Path(f"{path}-{kind}").exists() for kind in ("journal", "wal"))
    is_frozen = not os.access(path.parent, os.W_OK) and not has_journal
    return sqlite3.connect(_uri(path) + "?immutable=1" * is_frozen, timeout=BUSY_SECONDS, uri=True)


def _uri(path: PurePath) -> str:
    """`Path.as_uri` would make the server of a UNC path an authority, which SQLite refuses."""
    return "file:" + quote(os.fsencode(path), safe="")


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > schema.VERSION:
        raise StorageError(f"{path} was written by a newer spider-widget: upgrade to use it")
    return version


def _use_rollback_journal(db: sqlite3.Connection) -> None:
    """Earlier releases chose the write-ahead log, which is not safe on a network file system.

    Leaving it moves what it holds into the file. That has to wait for a later connection if
    another kernel has the log open.
    """
    try:
        db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
