"""The database's tables, and the migrations that bring an older file up to date."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    import sqlite3

# A game is a record, as `Game.save` writes it, and one row for each change since.
_VERSION_1: Final = """
CREATE TABLE IF NOT EXISTS {schema}.games (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    writer TEXT NOT NULL,
    suits INTEGER NOT NULL,
    seed TEXT,
    record TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS {schema}.games_by_id ON games (id);
CREATE TABLE IF NOT EXISTS {schema}.changes (
    key INTEGER NOT NULL,
    number INTEGER NOT NULL,
    lines TEXT NOT NULL,
    current INTEGER NOT NULL,
    seconds REAL NOT NULL,
    undos INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    solves INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    saved_at REAL NOT NULL,
    PRIMARY KEY (key, number)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {schema}.results (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    suits INTEGER NOT NULL,
    won INTEGER NOT NULL,
    score INTEGER NOT NULL,
    seconds REAL NOT NULL,
    undos INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    solves INTEGER NOT NULL
)
"""

# The comments that were set since a game's record was stored, and what each game's mistakes cost.
# It only adds tables, so a kernel that opened the file as version 1 can go on saving to it.
_VERSION_2: Final = """
CREATE TABLE IF NOT EXISTS {schema}.comments (
    key INTEGER NOT NULL,
    node INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (key, node)
);
CREATE TABLE IF NOT EXISTS {schema}.costs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    suits INTEGER NOT NULL,
    cost REAL NOT NULL,
    decisions INTEGER NOT NULL,
    place REAL NOT NULL
)
"""

# Version 3 too only adds tables. A kernel of an earlier release does not keep `standings` up to
# date, so a row there holds only while its `saved_at` is that of the game's last change.
_VERSION_3: Final = """
CREATE TABLE IF NOT EXISTS {schema}.standings (
    key INTEGER PRIMARY KEY,
    saved_at REAL NOT NULL,
    moves INTEGER,
    score INTEGER,
    stuck INTEGER NOT NULL,
    comments INTEGER,
    reviewed INTEGER
);
CREATE TABLE IF NOT EXISTS {schema}.error_rates (
    id TEXT PRIMARY KEY,
    cost REAL NOT NULL,
    decisions INTEGER NOT NULL,
    error_rate REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {schema}.mistakes (
    id TEXT NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (id, position)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {schema}.drills (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    data TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS {schema}.attempts (
    number INTEGER PRIMARY KEY,
    drill TEXT NOT NULL,
    solved INTEGER NOT NULL,
    at REAL NOT NULL
)
"""

_MIGRATIONS: Final = _VERSION_1, _VERSION_2, _VERSION_3
VERSION: Final = len(_MIGRATIONS)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Bring a file of an older version up to date, inside the caller's transaction."""
    _add_tables(db, version, "main")
    db.execute(f"PRAGMA user_version = {VERSION}")


def stand_in_for_migration(db: sqlite3.Connection, version: int) -> None:
    """Let a reader see the tables that an older file lacks as empty, and leave the file alone."""
    _add_tables(db, version, "temp")


def _add_tables(db: sqlite3.Connection, version: int, schema: str) -> None:
    for script in _MIGRATIONS[version:]:
        for statement in script.format(schema=schema).split(";"):  # executescript would commit
            db.execute(statement)
