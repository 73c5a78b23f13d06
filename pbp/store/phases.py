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
    told_deadline: datetime | None = None
    """The last one that was announced."""
    version: int
    """Of the rules under which its states are stored."""
    replay_due: bool = False
    """The rules have changed, and its inputs have yet to be played under the new ones."""
    opening: bytes
    state: bytes
    """The opening with the inputs so far applied."""
    completed_at: datetime | None = None
    bookmark: str = ""
    """Where the thread stood at the opening."""
    notified: bool = False
    reminded: bool = False
    graced: bool = False
    """It has had its grace period, or is to have none."""
    told_late: bool = False
    """The players have heard that it has closed, and that its result is still to come."""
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
    news: str = ""
    """What was made public while it was open, in our markup."""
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

    def numbers_standing(self, game_id: int) -> dict[int, int]:
        """Each phase's number by its id, but for those that a rollback has gone back past."""
        sql = (
            "SELECT id, number FROM phases AS one WHERE game_id = ?1 AND NOT EXISTS "
            "(SELECT 1 FROM phases WHERE game_id = ?1 AND id > one.id AND number < one.number)"
        )
        return dict(self._run(sql, game_id).fetchall())

    def earlier_one_at(self, present: PhaseRecord, at: datetime) -> PhaseRecord | None:
        """The one that was open then, or the latest if none had opened yet."""
        return self._first(
            "game_id = ? AND id < ? ORDER BY opened_at > ?, id DESC", present.game_id, present.id, at
        )

    def past_from(self, game_id: int, number: int) -> list[PhaseRecord]:
        where = "game_id = ? AND number >= ? AND resolved_at NOT NULL AND rolled_back_at IS NULL"
        return self._where(f"{where} ORDER BY number", game_id, number)

    def games_closed(self, now: datetime) -> set[int]:
        """The games that are due, and whose present phase has closed."""
        due = "id IN (SELECT phase_id FROM games WHERE wake_at <= ?1 AND NOT over)"
        return set(self._column("game_id", f"{due} AND (completed_at NOT NULL OR deadline <= ?1)", now))

    def hold_present(self, game_id: int, kind: str, text: str) -> str | None:
        """Reads no record, since one may be damaged. Returns the phase's name, if the hold is new."""
        where = "id = (SELECT phase_id FROM games WHERE id = ?) AND hold != ?"
        names = self._column("name", where, game_id, kind)
        self._update(where, game_id, kind, hold=kind, hold_text=text)
        return names[0] if names else None
