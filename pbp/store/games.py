"""The games."""

from datetime import datetime

from parsers.settings import Setting
from pbp.store.rows import Record, Rows


class Game(Record, kw_only=True):
    name: str
    engine: str
    version: int
    """Of the rules at its creation. Each phase has its own."""
    time_zone: str
    thread: str = ""
    can_post: bool = False
    """False where the GM pastes our posts into the thread."""
    board: str = ""
    """The forum whose private messages it uses, if any."""
    locked: bool = False
    """We have locked its thread."""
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
        return self._readable("NOT over ORDER BY name")

    def finished(self) -> list[Game]:
        """The newest first."""
        return self._readable("over ORDER BY id DESC")

    def names(self) -> list[str]:
        """Those that are running come first."""
        return self._column("name", "1 ORDER BY over, name")

    def ids(self) -> list[int]:
        return self._column("id", "1 ORDER BY id")

    def name_of(self, game_id: int) -> str:
        return str(self._column("name", "id = ?", game_id)[0])

    def with_threads(self) -> list[Game]:
        return self._readable("thread != '' AND NOT over")

    def boards(self) -> set[str]:
        """With those of finished games, whose players may still ask for their history."""
        return set(self._column("DISTINCT board", "board != ''"))

    def thread_at(self, board: str) -> str:
        return max(self._column("thread", "board = ? ORDER BY id DESC LIMIT 1", board), default="")

    def left_locked(self) -> list[Game]:
        return self._readable("locked AND over")

    def in_thread(self, url: str) -> Game | None:
        return self._first("thread = ? AND NOT over", url)

    def signing_up(self) -> list[Game]:
        return self._readable(
            "id IN (SELECT game_id FROM phases WHERE number = 0 AND resolved_at IS NULL) AND NOT over"
        )

    def due(self, now: datetime) -> list[int]:
        """Ids alone, so that a row that can't be read stops no other game."""
        return self._column("id", "wake_at <= ? ORDER BY wake_at", now)

    def next_wake(self, after: datetime) -> datetime | None:
        wakes = self._column("wake_at", "wake_at > ? ORDER BY wake_at LIMIT 1", after)
        return datetime.fromisoformat(wakes[0]) if wakes else None

    def wake(self, game_id: int | None, at: datetime) -> None:
        self._update("id = ?", game_id, wake_at=at)

    def oldest(self) -> Game | None:
        return next(iter(self._readable("1 ORDER BY created_at LIMIT 10")), None)
