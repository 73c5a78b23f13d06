"""Each game's phases, with their states."""

from datetime import datetime

from pbp.store.rows import Record, Rows

READING = "reading"
"""The hold that every phase passes through. It is no news to the GM."""


class PhaseRecord(Record, kw_only=True):
    """Phase 0 is the sign-up. A finished game has a last one that holds its final state."""

    game_id: int
    number: int
    name: str
    turn_of: str | None = None
    opened_at: datetime
    deadline: datetime
    opening: bytes
    state: bytes
    """The opening with the inputs so far applied."""
    completed_at: datetime | None = None
    bookmark: str = ""
    """Where the thread stood at the opening."""
    notified: bool = False
    reminded: bool = False
    due_since: datetime | None = None
    """When the referee first found it closed."""
    hold: str = ""
    hold_text: str = ""
    waived: bool = False
    """The GM has said to go on without what it waits for."""
    approved: bool = False
    ended_by_gm: bool = False
    resolved_at: datetime | None = None
    rolled_back_at: datetime | None = None
    report: str = ""
    """The public report of its resolution, in our markup."""


class Phases(Rows[PhaseRecord]):
    def of_game(self, game_id: int) -> list[PhaseRecord]:
        return self._where("game_id = ? ORDER BY id", game_id)

    def resolved(self, game_id: int) -> list[PhaseRecord]:
        """With those that were rolled back."""
        return self._where("game_id = ? AND resolved_at NOT NULL ORDER BY id", game_id)

    def past(self, game_id: int) -> list[PhaseRecord]:
        """Those whose results stand."""
        return self._where(
            "game_id = ? AND resolved_at NOT NULL AND rolled_back_at IS NULL ORDER BY number", game_id
        )

    def earlier_one_at(self, present: PhaseRecord, at: datetime) -> PhaseRecord | None:
        """The one that was open then, or the latest if none had opened yet."""
        return self._first(
            "game_id = ? AND id < ? ORDER BY opened_at > ?, id DESC", present.game_id, present.id, at
        )
