"""One SQLite file for all games."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from sqlite_utils import Database

from pbp.problem import Problem
from pbp.store.acts import Act, Acts
from pbp.store.drafts import Draft, Drafts
from pbp.store.files import File, Files
from pbp.store.flags import Flag, Flags
from pbp.store.games import Game, Games
from pbp.store.inputs import Input, Inputs
from pbp.store.letters import Letter, Letters
from pbp.store.lock import daemon_lock
from pbp.store.memos import Memo, Memos
from pbp.store.messages import Message, Messages
from pbp.store.nicknames import Nickname, Nicknames
from pbp.store.outbox import Outbox, Outgoing
from pbp.store.phases import PhaseRecord, Phases
from pbp.store.posts import Posts, SeenPost
from pbp.store.remarks import Remark, Remarks
from pbp.store.reviews import Review, Reviews
from pbp.store.schema import bring_up_to_date, migrations
from pbp.store.seats import Seat, Seats
from pbp.store.settlements import Settlement, Settlements
from pbp.store.sources import Source, Sources
from pbp.store.team_threads import TeamThread, TeamThreads

OWNER_ONLY = 0o600
LOCK_WAIT_SECONDS = 60
BULK_CACHE_KIB = 24_000


class Store:
    """Each thread gets a connection of its own. With no path, the store is in memory and for one thread."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._local = threading.local()
        self.games = Games(self._connection, "games", Game)
        self.seats = Seats(self._connection, "seats", Seat)
        self.phases = Phases(self._connection, "phases", PhaseRecord)
        self.messages = Messages(self._connection, "messages", Message)
        self.inputs = Inputs(self._connection, "inputs", Input)
        self.reviews = Reviews(self._connection, "reviews", Review)
        self.outbox = Outbox(self._connection, "outbox", Outgoing)
        self.remarks = Remarks(self._connection, "remarks", Remark)
        self.sources = Sources(self._connection, "sources", Source)
        self.posts = Posts(self._connection, "posts", SeenPost)
        self.nicknames = Nicknames(self._connection, "nicknames", Nickname)
        self.acts = Acts(self._connection, "acts", Act)
        self.settlements = Settlements(self._connection, "settlements", Settlement)
        self.letters = Letters(self._connection, "letters", Letter)
        self.flags = Flags(self._connection, "flags", Flag)
        self.drafts = Drafts(self._connection, "drafts", Draft)
        self.files = Files(self._connection, "files", File)
        self.team_threads = TeamThreads(self._connection, "team_threads", TeamThread)
        self.memos = Memos(self._connection, "memos", Memo)
        if path:
            _make_private(path)
        try:
            self._migrate()
        except sqlite3.DatabaseError as fault:
            raise Problem(f"the database {path} cannot be opened: {fault}") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. It takes the write lock first, since a read that turns into a write can fail."""
        db = self._connection()
        if db.in_transaction:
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
            self._connection().execute("SAVEPOINT trial")
            yield
            self._connection().execute("ROLLBACK TO trial")

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """A backlog touches every game. A cache that large is not kept, since each thread has its own."""
        db = self._connection()
        (usual,) = db.execute("PRAGMA cache_size").fetchone()
        db.execute(f"PRAGMA cache_size = -{BULK_CACHE_KIB}")
        try:
            yield
        finally:
            db.execute(f"PRAGMA cache_size = {usual}")

    def back_up(self, target: Path) -> None:
        """Writes a consistent copy, even while the daemon runs."""
        _make_private(target)
        with closing(sqlite3.connect(target)) as copy:
            self._connection().backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        """Closes this thread's connection."""
        self._connection().close()
        del self._local.connection

    def _connection(self) -> sqlite3.Connection:
        """Outside a transaction, each statement commits by itself."""
        try:
            db: sqlite3.Connection = self._local.connection
        except AttributeError:
            db = sqlite3.connect(self.path or ":memory:", timeout=LOCK_WAIT_SECONDS, isolation_level=None)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA temp_store = MEMORY")  # for the savepoints' journal
            db.execute("PRAGMA secure_delete = OFF")  # as upstream: some builds wipe each page that is freed
            self._local.connection = db
        return db

    def _migrate(self) -> None:
        db = Database(self._connection(), execute_plugins=False)
        db.enable_wal()
        applied = {migration.name for migration in migrations.applied(db)}
        if applied - {migration.name for migration in migrations.pending(Database(memory=True))}:
            raise Problem(f"the database {self.path} was written by a newer pbp. Upgrade pbp to open it.")
        if migrations.pending(db):
            busy = f"an older pbp is running on {self.path}. Stop it, and start this version in its place."
            with daemon_lock(self.path, busy) if self.path and applied else nullcontext(), self.transaction():
                bring_up_to_date(db)


def _savepoint(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("SAVEPOINT step")
    try:
        yield
    except BaseException:
        if db.in_transaction:  # a full disk may have undone all of it already
            db.execute("ROLLBACK TO step")
            db.execute("RELEASE step")
        raise
    db.execute("RELEASE step")


def _make_private(path: Path) -> None:
    """SQLite gives its journal files the mode of the database."""
    if not path.exists():
        path.touch(OWNER_ONLY)
    path.chmod(OWNER_ONLY)
