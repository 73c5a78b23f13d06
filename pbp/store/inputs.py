"""What each phase has accepted."""

from datetime import datetime

from pbp.store.moves import Move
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
