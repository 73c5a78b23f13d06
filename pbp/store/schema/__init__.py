"""The schema, as the numbered migrations in this folder. A released one is never changed: add another."""

from functools import cache
from pathlib import Path

from sqlite_utils import Database, Migrations

migrations = Migrations("pbp")


def _register(path: Path) -> None:
    @migrations(name=path.stem.partition("_")[2])
    def migrate(db: Database) -> None:
        db.executescript(path.read_text(encoding="utf-8"))


for script in sorted(Path(__file__).parent.glob("*.sql")):
    _register(script)


def bring_up_to_date(db: Database) -> None:
    """In the caller's transaction."""
    if db.table_names():
        migrations.apply(db)
    else:
        for statement in _finished_schema():
            db.execute(statement)


@cache
def _finished_schema() -> list[str]:
    """`pbp play` makes a database for each scenario, and the migrations take longer than most scenarios."""
    db = Database(memory=True)
    migrations.apply(db)
    _begin, *statements, _commit = db.conn.iterdump()
    return statements
