"""Where a read of a thread ended."""

from datetime import datetime

import msgspec


class Bookmark(msgspec.Struct, frozen=True, omit_defaults=True):
    page: str = ""
    anchor: int = 0
    """The position of the last post seen. The next read goes back at least this far."""
    origin: int = 0
    """Posts before this position are older than the game."""
    read_at: datetime | None = None
    entry: str = ""
    """The first page, as we then read it. A guest and a key's holder may read different pages."""

    @classmethod
    def parse(cls, text: str) -> "Bookmark":
        return msgspec.json.decode(text or "{}", type=cls)

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()
