"""Teams' private threads."""

from pbp.store.rows import Record, Rows


class TeamThread(Record, kw_only=True):
    game_id: int
    team: str
    url: str
    bookmark: str
    """Where it stood at the present phase's opening."""


class TeamThreads(Rows[TeamThread]):
    def of_game(self, game_id: int) -> list[TeamThread]:
        return self._where("game_id = ? ORDER BY id", game_id)
