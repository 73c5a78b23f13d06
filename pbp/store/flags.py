"""What the GM should know of a player's conduct. A flag holds nothing up."""

from datetime import datetime
from enum import StrEnum, auto

from pbp.store.rows import Record, Rows


class FlagKind(StrEnum):
    INACTIVE = auto()
    POSTED_WHEN_OUT = auto()
    POSTED_IN_SILENCE = auto()


class Flag(Record, kw_only=True):
    game_id: int
    seat_id: int
    phase_id: int
    kind: FlagKind
    at: datetime
    link: str = ""


class Flags(Rows[Flag]):
    def of_game(self, game_id: int) -> list[Flag]:
        """The newest first."""
        return self._where("game_id = ? ORDER BY id DESC", game_id)

    def has_like(self, flag: Flag) -> bool:
        where = "game_id = ? AND seat_id = ? AND phase_id = ? AND kind = ?"
        return self._exists(where, flag.game_id, flag.seat_id, flag.phase_id, flag.kind)
