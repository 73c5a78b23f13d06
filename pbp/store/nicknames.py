"""The names that a game has learnt."""

from pbp.store.rows import Record, Rows


class Nickname(Record, kw_only=True):
    game_id: int
    seat_id: int | None
    """Set if it was learnt from a secret order, and so is known for that seat alone."""
    typed: str
    value: str


class Nicknames(Rows[Nickname]):
    def known_to(self, game_id: int, seat_id: int) -> list[Nickname]:
        return self._where("game_id = ? AND (seat_id IS NULL OR seat_id = ?)", game_id, seat_id)
