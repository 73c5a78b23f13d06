"""Works on a copy of the database, of any version, without opening it as a store."""

import sqlite3
from contextlib import closing
from pathlib import Path


def copy_if_sound(source: Path, target: Path) -> None:
    """Raises `sqlite3.DatabaseError` if it is damaged."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def add_memo(path: Path, name: str, value: str) -> None:
    """One that is there already stays."""
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.execute("INSERT INTO memos (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING", (name, value))
