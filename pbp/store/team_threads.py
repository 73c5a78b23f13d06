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

    def is_another_teams(self, url: str, game_id: int, team: str) -> bool:
        running = "game_id IN (SELECT id FROM games WHERE NOT over)"
        return self._exists(f"url = ? AND NOT (game_id = ? AND team = ?) AND {running}", url, game_id, team)
