"""The games."""

from datetime import datetime

from parsers.settings import Setting
from pbp.store.rows import Record, Rows


class Game(Record, kw_only=True):
    name: str
    engine: str
    version: int
    time_zone: str
    thread: str = ""
    can_post: bool = False
    """False where the GM pastes our posts into the thread."""
    rules: dict[str, Setting]
    """The engine's house rules."""
    policy: dict[str, Setting]
    """The referee's house rules."""
    seed: bytes
    secret: bytes
    """Keys come from this. Unlike the seed, it is never revealed."""
    created_at: datetime
    phase_id: int | None = None
    over: bool = False
    paused_at: datetime | None = None
    wake_at: datetime | None = None
    """When the referee next has something to do here."""
    bulletin: str = ""
    bulletin_at: datetime | None = None


class Games(Rows[Game]):
    def named(self, name: str) -> Game | None:
        return self._first("name = ?", name)

    def running(self) -> list[Game]:
        return self._where("NOT over ORDER BY name")

    def finished(self) -> list[Game]:
        """The newest first."""
        return self._where("over ORDER BY id DESC")

    def running_first(self) -> list[Game]:
        return self._where("1 ORDER BY over, name")

    def with_threads(self) -> list[Game]:
        return self._where("thread != '' AND NOT over")

    def in_thread(self, url: str) -> Game | None:
        return self._first("thread = ? AND NOT over", url)

    def signing_up(self) -> list[Game]:
        return self._where(
            "id IN (SELECT game_id FROM phases WHERE number = 0 AND resolved_at IS NULL) AND NOT over"
        )

    def due(self, now: datetime) -> list[int]:
        """Ids alone, so that a row that can't be read stops no other game."""
        return self._column("id", "wake_at <= ? ORDER BY wake_at", now)

    def next_wake(self, after: datetime) -> datetime | None:
        game = self._first("wake_at > ? ORDER BY wake_at", after)
        return game.wake_at if game else None

    def wake(self, game_id: int | None, at: datetime) -> None:
        self._update("id = ?", game_id, wake_at=at)

    def oldest(self) -> Game | None:
        return self._first("1 ORDER BY created_at")
