"""The schema, as the numbered migrations in this folder. A released one is never changed: add another."""

from pathlib import Path

from sqlite_utils import Database, Migrations

migrations = Migrations("pbp")


def _register(path: Path) -> None:
    @migrations(name=path.stem.partition("_")[2])
    def migrate(db: Database) -> None:
        db.executescript(path.read_text(encoding="utf-8"))


for script in sorted(Path(__file__).parent.glob("*.sql")):
    _register(script)
