"""How far each source has been read, and whether it works."""

from datetime import datetime

from pbp.store.rows import Record, Rows


class Source(Record, kw_only=True):
    """An inbox, a thread, or a way of sending."""

    name: str
    cursor: str = ""
    read_from: datetime | None = None
    """When the last complete read began."""
    reread_from: datetime | None = None
    """When the last complete read of all the phase's pages began."""
    error: str = ""
    failing_since: datetime | None = None
    told: bool = False


class Sources(Rows[Source]):
    def named(self, name: str) -> Source:
        """One that was never read is not stored yet."""
        return self._first("name = ?", name) or Source(name=name)

    def any_told_of(self, error: str) -> bool:
        return self._exists("told AND error = ?", error)

    def note(self, name: str, **changes: object) -> None:
        """Call it in a transaction."""
        if not self._update("name = ?", name, **changes):
            self.update(self.add(Source(name=name)), **changes)
