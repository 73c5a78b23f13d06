import inspect
import lzma
import re
import sqlite3
import stat
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from sqlite_utils import Database

from parsers.orders.order import Order
from pbp.problem import Problem
from pbp.store import Store
from pbp.store.lock import daemon_lock
from pbp.store.messages import Medium, Message, Progress
from pbp.store.schema import migrations

NOON = datetime(2030, 1, 7, 12, tzinfo=UTC)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "pbp.db")


def message(uid="1", at=NOON, **fields):
    return Message(uid=uid, medium=Medium.MAIL, at=at, raw=b"\xff\0raw", **fields)


def test_a_record_comes_back_as_it_went_in(store):
    orders = (Order("ping", {"target": "Åse", "message": "'); DROP TABLE games; --"}),)
    stored = store.messages.add(message(orders=orders, progress=Progress.PARKED, vouched=True, slack=0.5))
    assert Store(store.path).messages.get(stored.id) == stored


def test_times_compare_as_moments_whatever_their_zone(store):
    in_oslo = NOON.astimezone(timezone(timedelta(hours=1)))
    store.messages.add(message("later", NOON + timedelta(microseconds=1)))
    store.messages.add(message("earlier", in_oslo))
    assert [one.uid for one in store.messages.next_batch(2, 1000)] == ["earlier", "later"]


def test_a_failed_step_is_undone_and_the_rest_of_its_transaction_stands(store):
    with store.transaction():
        store.memos.remember("before", "kept")
        with pytest.raises(Problem), store.transaction():
            with store.transaction():
                store.memos.remember("within", "lost")
            raise Problem("no")
        store.memos.remember("after", "kept")
    assert [memo.name for memo in store.memos.all()] == ["before", "after"]


def test_a_trial_leaves_nothing(store):
    with store.trial():
        store.memos.remember("tried", "yes")
        assert store.memos.recall("tried") == "yes"
    assert store.memos.recall("tried") == ""


def test_two_threads_that_read_and_then_write_lose_no_update(store):
    def count():
        for _ in range(25):
            with store.transaction():
                store.memos.remember("count", str(int(store.memos.recall("count") or 0) + 1))

    threads = [threading.Thread(target=count) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert store.memos.recall("count") == "50"


def test_the_database_its_journal_and_a_backup_are_for_their_owner_alone(store, tmp_path):
    store.memos.remember("secret", "yes")
    store.back_up(tmp_path / "copy.db")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    assert modes == dict.fromkeys(["pbp.db", "pbp.db-wal", "pbp.db-shm", "copy.db"], 0o600)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text("name,address\n" * 100)
    with pytest.raises(Problem, match=r"roster\.csv cannot be opened"):
        Store(path)
    assert path.read_text() == "name,address\n" * 100


def test_a_new_database_has_the_schema_that_the_migrations_give(store):
    migrated, new = Database(memory=True), Database(store.path)
    migrations.apply(migrated)
    schema = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    assert new.execute(schema).fetchall() == migrated.execute(schema).fetchall()
    assert migrations.pending(new) == []


def test_a_database_from_a_newer_version_is_refused(store):
    with closing(sqlite3.connect(store.path)) as connection, connection:
        connection.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('pbp', 'to_come')")
    with pytest.raises(Problem, match="written by a newer pbp"):
        Store(store.path)


def test_no_database_is_migrated_under_a_running_daemon(tmp_path):
    path, released = tmp_path / "pbp.db", Path(__file__).with_name("kept") / "1" / "crown.db.xz"
    path.write_bytes(lzma.decompress(released.read_bytes()))
    with daemon_lock(path):
        with pytest.raises(Problem, match="an older pbp is running"):
            Store(path)
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("SELECT name FROM _sqlite_migrations").fetchall() == [("first_schema",)]
    Store(path).close()
    with daemon_lock(path):
        assert Store(path).games.count() == 1


def test_no_sql_stands_outside_the_store():
    package = Path(inspect.getfile(Store)).parent
    sql = re.compile(
        r"\b(SELECT|UPDATE|DELETE FROM|INSERT INTO|ORDER BY|PRAGMA|IS NULL|NOT NULL)\b|= \?|\._where\("
    )
    outside = [path for path in package.parent.rglob("*.py") if package not in path.parents]
    assert [path.name for path in outside if sql.search(path.read_text("utf-8"))] == []
