"""Each thread's posts as they last stood."""

from pbp.store.rows import Record, Rows


class SeenPost(Record, kw_only=True):
    game_id: int
    post_id: str
    position: int
    post: bytes
    team: str = ""
    """Empty in the game's own thread."""


class Posts(Rows[SeenPost]):
    def with_id(self, game_id: int, post_id: str) -> SeenPost | None:
        return self._first("game_id = ? AND post_id = ?", game_id, post_id)

    def ids_from(self, game_id: int, team: str, position: int) -> list[str]:
        return self._column("post_id", "game_id = ? AND team = ? AND position >= ?", game_id, team, position)

    def forget(self, game_id: int, post_id: str) -> None:
        self._delete("game_id = ? AND post_id = ?", game_id, post_id)

    def forget_team(self, game_id: int, team: str) -> None:
        self._delete("game_id = ? AND team = ?", game_id, team)
