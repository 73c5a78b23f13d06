"""The log of the GM's powers."""

from datetime import datetime

from pbp.store.rows import Record, Rows


class Act(Record, kw_only=True):
    """One use of the GM's powers."""

    game_id: int
    at: datetime
    power: str
    detail: str = ""
    gm: str = ""
    """Who used it, where there are several GMs."""


class Acts(Rows[Act]):
    def of_game(self, game_id: int) -> list[Act]:
        return self._where("game_id = ? ORDER BY id", game_id)
