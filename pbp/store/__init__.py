"""One SQLite file for all games."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from pbp.problem import Problem
from pbp.store import records
from pbp.store.rows import Rows
from pbp.store.schema import migrations

OWNER_ONLY = 0o600
LOCK_WAIT_SECONDS = 60
BULK_CACHE_KIB = 24_000


class Store:
    """Each thread gets a connection of its own. With no path, the store is in memory and for one thread."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._local = threading.local()
        self.games = Rows(self._database, "games", records.Game)
        self.seats = Rows(self._database, "seats", records.Seat)
        self.phases = Rows(self._database, "phases", records.PhaseRecord)
        self.messages = Rows(self._database, "messages", records.Message)
        self.inputs = Rows(self._database, "inputs", records.Input)
        self.reviews = Rows(self._database, "reviews", records.Review)
        self.outbox = Rows(self._database, "outbox", records.Outgoing)
        self.remarks = Rows(self._database, "remarks", records.Remark)
        self.sources = Rows(self._database, "sources", records.Source)
        self.posts = Rows(self._database, "posts", records.SeenPost)
        self.nicknames = Rows(self._database, "nicknames", records.Nickname)
        self.acts = Rows(self._database, "acts", records.Act)
        self.memos = Rows(self._database, "memos", records.Memo)
        if path:
            _make_private(path)
        try:
            self._migrate()
        except sqlite3.DatabaseError as fault:
            raise Problem(f"the database {path} cannot be opened: {fault}") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. It takes the write lock first, since a read that turns into a write can fail."""
        db = self._database()
        if db.conn.in_transaction:
            yield from _savepoint(db)
            return
        db.execute("BEGIN IMMEDIATE")
        try:
            yield
            db.commit()
        finally:
            db.rollback()

    @contextmanager
    def trial(self) -> Iterator[None]:
        """A transaction that is always undone, to see what an operation would do."""
        with self.transaction():
            self._database().execute("SAVEPOINT trial")
            yield
            self._database().execute("ROLLBACK TO trial")

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """A backlog touches every game. A cache that large is not kept, since each thread has its own."""
        db = self._database()
        (usual,) = db.execute("PRAGMA cache_size").fetchone()
        db.execute(f"PRAGMA cache_size = -{BULK_CACHE_KIB}")
        try:
            yield
        finally:
            db.execute(f"PRAGMA cache_size = {usual}")

    def recall(self, name: str) -> str:
        memo = self.memos.first("name = ?", name)
        return memo.value if memo else ""

    def remember(self, name: str, value: str) -> None:
        with self.transaction():
            if not self.memos.update_all("name = ?", name, value=value):
                self.memos.add(records.Memo(name=name, value=value))

    def back_up(self, target: Path) -> None:
        """Writes a consistent copy, even while the daemon runs."""
        _make_private(target)
        with closing(sqlite3.connect(target)) as copy:
            self._database().conn.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        """Closes this thread's connection."""
        self._database().close()
        del self._local.database

    def _database(self) -> Database:
        if not hasattr(self._local, "database"):
            connection = sqlite3.connect(self.path or ":memory:", timeout=LOCK_WAIT_SECONDS)
            db = Database(connection, execute_plugins=False)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA temp_store = MEMORY")  # for the savepoints' journal
            db.execute("PRAGMA secure_delete = OFF")  # as upstream: some builds wipe each page that is freed
            self._local.database = db
        database: Database = self._local.database
        return database

    def _migrate(self) -> None:
        db = self._database()
        db.enable_wal()
        if migrations.pending(db):
            with self.transaction():
                migrations.apply(db)
        if len(migrations.applied(db)) > len(migrations.pending(Database(memory=True))):
            raise Problem(f"the database {self.path} was written by a newer pbp. Upgrade pbp to open it.")


def _savepoint(db: Database) -> Iterator[None]:
    """`Database.atomic` names each savepoint anew, which drives every other statement from the cache."""
    db.execute("SAVEPOINT step")
    try:
        yield
    except BaseException:
        if db.conn.in_transaction:  # a full disk may have undone all of it already
            db.execute("ROLLBACK TO step")
            db.execute("RELEASE step")
        raise
    db.execute("RELEASE step")


def _make_private(path: Path) -> None:
    """SQLite gives its journal files the mode of the database."""
    if not path.exists():
        path.touch(OWNER_ONLY)
    path.chmod(OWNER_ONLY)
