"""The database on JupyterLite's drive, which holds the only files that outlive the page.

SQLite can't work on that drive: it has no locks, and a file reaches the browser's storage only as
it is closed. So SQLite works on a copy in memory, and each commit writes the whole copy back.

Nothing here may call `stat`, as `open` and `Path.exists` do. If the file has been deleted in the
file browser, the drive never answers that, and the kernel hangs.
"""

from __future__ import annotations

import os
import sqlite3
from pathlib import Path
from typing import Any, Final, Literal

# In SQLite's header these two bytes name the kind of journal. A copy in memory can't have a log.
_JOURNAL_BYTES: Final = slice(18, 20)
_ROLLBACK_JOURNAL: Final = b"\x01\x01"


class CopyInMemory(sqlite3.Connection):
    """The file as it is now. Each notebook has its own kernel, so a copy soon goes out of date."""

    def __init__(self, path: Path) -> None:
        content = _read(path)
        super().__init__(":memory:", isolation_level=None)
        self._path, self._stored_changes = path, 0
        if content:
            content[_JOURNAL_BYTES] = _ROLLBACK_JOURNAL
            self.deserialize(content)

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = super().execute(sql, parameters)
        self._store_what_is_committed()
        return cursor

    def __exit__(self, *error: Any) -> Literal[False]:
        super().__exit__(*error)
        self._store_what_is_committed()
        return False

    def _store_what_is_committed(self) -> None:
        if not self.in_transaction and self.total_changes != self._stored_changes:
            _write(self._path, self.serialize())
            self._stored_changes = self.total_changes


def _read(path: Path) -> bytearray:
    try:
        file = os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        return bytearray()
    try:
        return bytearray(os.pread(file, os.lseek(file, 0, os.SEEK_END), 0))
    finally:
        os.close(file)


def _write(path: Path, content: bytes) -> None:
    # To truncate would store an empty file first, and a reload just then would lose every game.
    try:
        file = os.open(path, os.O_WRONLY | os.O_CREAT)
    except FileNotFoundError as error:
        raise OSError(f"this browser keeps no files for Python in {path.parent}") from error
    try:
        os.write(file, content)
    finally:
        os.close(file)
