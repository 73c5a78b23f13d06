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
    answer_id: int | None = None
    """Our message that carries a private answer."""
    former_address: str | None = None
    """Where its writer is reached, once the seat has gone to somebody else. Empty if nowhere."""


class Letters(Rows[Letter]):
    def open(self) -> list[Letter]:
        """Of all games, oldest first."""
        return self._readable("closed_at IS NULL ORDER BY id")

    def of_holder(self, seat_id: int) -> list[Letter]:
        """Those written by whoever has the seat now."""
        return self._where("seat_id = ? AND former_address IS NULL ORDER BY id", seat_id)

    def has(self, seat_id: int, message_id: int, text: str) -> bool:
        """Whether the message is a letter already, or an open one says the same."""
        where = (
            "seat_id = ? AND former_address IS NULL AND (message_id = ? OR closed_at IS NULL AND text = ?)"
        )
        return self._exists(where, seat_id, message_id, text)

    def any_untold(self) -> bool:
        return self._exists("closed_at IS NULL AND mails = '[]'")

    def untold(self) -> list[Letter]:
        return self._readable("closed_at IS NULL AND mails = '[]' ORDER BY id")

    def carried_by(self, tag: str) -> list[Letter]:
        return self._where("? IN (SELECT value FROM json_each(mails)) ORDER BY id", tag)
