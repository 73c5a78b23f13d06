"""What each phase has accepted."""

from datetime import datetime

from pbp.store.moves import Move
from pbp.store.phases import PhaseRecord
from pbp.store.rows import Record, Rows


class Input(Record, kw_only=True):
    phase_id: int
    at: datetime
    move: Move
    message_id: int | None = None
    """None for what the GM enters."""
    announced: bool = False
    refused: bool = False


class Inputs(Rows[Input]):
    def of_phase(self, phase_id: int) -> list[Input]:
        return self._where("phase_id = ? ORDER BY id", phase_id)

    def of_seat(self, phase: PhaseRecord, seat: str) -> list[Input]:
        """Its accepted orders and their cancellings. In a game of turns, all since its last turn."""
        own = "NOT refused AND json_extract(move, '$.seat') = ?1"
        if phase.turn_of is None:
            return self._where(f"phase_id = ?2 AND {own}", seat, phase.id)
        standing = "FROM phases WHERE game_id = ?2 AND rolled_back_at IS NULL"
        last_turn = f"SELECT max(number) {standing} AND number < ?3 AND coalesce(turn_of, ?1) = ?1"
        since = f"SELECT id {standing} AND number <= ?3 AND number > ({last_turn})"
        return self._where(f"phase_id IN ({since}) AND {own}", seat, phase.game_id, phase.number)

    def is_latest(self, entry: Input) -> bool:
        """Whether no other input comes after it, or is of the same message."""
        # Mail is stamped by the second, so many an order shares its time with the one before.
        later = "at > ?3 OR (at = ?3 AND coalesce(message_id > ?4, 1))"
        in_the_way = f"phase_id = ?1 AND id != ?2 AND ({later} OR message_id = ?4)"
        return not self._exists(in_the_way, entry.phase_id, entry.id, entry.at, entry.message_id)

    def delete_of_message(self, phase_id: int, message_id: int, *, but: int = 0) -> None:
        self._delete("phase_id = ? AND message_id = ? AND id != ?", phase_id, message_id, but)

    def move(self, phase_id: int, message_id: int, to: datetime) -> None:
        self._update("phase_id = ? AND message_id = ?", phase_id, message_id, at=to)
