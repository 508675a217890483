"""The SQLite file: where it is, how it is opened, and what to say when it can't be used."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Final
from urllib.parse import quote

import platformdirs

from ..common.drive import MOUNT
from ..common.errors import SpiderError
from . import schema

try:
    import sqlite3
except ImportError:  # it is an optional part of Python, and a table can be played without it
    _HAS_SQLITE = False
else:
    _HAS_SQLITE = True

# How long to wait for another kernel, whose writes each take some milliseconds at most.
BUSY_SECONDS: Final = 1.0
# Each change is dated at least this much after the latest, even if the system clock was set back.
TICK_SECONDS: Final = 1e-5
# In a browser, the folder that JupyterLite keeps. All others are lost with the page.
DRIVE: Final = Path(MOUNT) if sys.platform == "emscripten" else None
# In SQLite's header these two bytes name the kind of journal. A copy in memory can't have a log.
_JOURNAL_BYTES: Final = slice(18, 20)
_ROLLBACK_JOURNAL: Final = b"\x01\x01"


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
    path.parent.mkdir(parents=True, exist_ok=True)
    if _is_there(path):
        _check_is_writable(path)
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        # With less, a power cut could undo the last commit or, on macOS, reorder its writes.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        version = _version(db, path)
        _use_rollback_journal(db)
        if version < schema.VERSION:
            with db:
                db.execute("BEGIN IMMEDIATE")
                schema.migrate(db, _version(db, path))  # another kernel may have been first
        # Apart from the schema, since a file of the same version may lack them.
        db.execute("CREATE INDEX IF NOT EXISTS wins ON changes (key) WHERE won")
        db.execute("CREATE INDEX IF NOT EXISTS changes_by_time ON changes (saved_at)")
    except BaseException:
        db.close()
        raise
    return db


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Nothing is created or migrated.

    Call `fetchall` at once: a cursor that an interrupt leaves unread would keep every writer out.
    """
    _require_sqlite()
    if not _is_there(path):
        return open_in_memory(path)
    # Even to read a file that an earlier release left in WAL mode, SQLite makes a log beside it,
    # and leaves it there if the file is read-only. Where it can't write, nobody is writing either.
    has_journal = any(Path(f"{path}-{kind}").exists() for kind in ("journal", "wal"))
    is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    uri = _uri(path) + "?immutable=1" * (not is_writable and not has_journal)
    return _with_every_table(sqlite3.connect(uri, timeout=BUSY_SECONDS, uri=True), path)


def open_in_memory(path: Path, content: bytes = b"") -> sqlite3.Connection:
    """A copy of a file that has this content, or else empty tables."""
    _require_sqlite()
    db = sqlite3.connect(":memory:")
    if content:
        copy = bytearray(content)
        copy[_JOURNAL_BYTES] = _ROLLBACK_JOURNAL
        db.deserialize(copy)
    else:
        schema.migrate(db, 0)
    return _with_every_table(db, path)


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


def check_is_not_newer(path: Path, version: int, latest_known: int) -> None:
    if version > latest_known:
        raise StorageError(f"{path} was written by a newer spider-widget: upgrade to use it")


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


def _check_is_writable(path: Path) -> None:
    """SQLite gives its log the file's mode. A read-only log would outlast that and block writes."""
    if not os.access(path, os.W_OK):
        raise OSError("it is read-only")
    for kind in "wal", "shm":
        with suppress(OSError):
            shutil.copymode(path, f"{path}-{kind}")


def _with_every_table(db: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    try:
        db.execute("PRAGMA temp_store = MEMORY")
        schema.stand_in_for_migration(db, _version(db, path))
    except BaseException:
        db.close()
        raise
    return db


def _uri(path: PurePath) -> str:
    """`Path.as_uri` would make the server of a UNC path an authority, which SQLite refuses."""
    return "file:" + quote(os.fsencode(path), safe="")


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    check_is_not_newer(path, version, schema.VERSION)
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
