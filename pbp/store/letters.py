"""What players have written for the GM in person."""

from datetime import datetime

from pbp.store.rows import Record, Rows


class Letter(Record, kw_only=True):
    game_id: int
    seat_id: int
    message_id: int
    at: datetime
    text: str
    """The whole message."""
    in_thread: bool = False
    verified: bool = True
    mails: tuple[str, ...] = ()
    """The tags of our mails to the GM that carry it."""
    draft: str = ""
    """An answer by mail that waits for the GM's "send"."""
    closed_at: datetime | None = None
    answer: str = ""


class Letters(Rows[Letter]):
    def open(self) -> list[Letter]:
        """Of all games, oldest first."""
        return self._where("closed_at IS NULL ORDER BY id")

    def has_open(self, seat_id: int, text: str) -> bool:
        return self._exists("closed_at IS NULL AND seat_id = ? AND text = ?", seat_id, text)

    def untold(self) -> list[Letter]:
        return self._where("closed_at IS NULL AND mails = '[]' ORDER BY id")

    def carried_by(self, tag: str) -> list[Letter]:
        return self._where("? IN (SELECT value FROM json_each(mails)) ORDER BY id", tag)
