"""Answers to posts, kept for the bot's next one."""

from pbp.store.rows import Record, Rows


class Remark(Record, kw_only=True):
    game_id: int
    seat: str
    text: str
    routine: bool = False
    message_id: int | None = None


class Remarks(Rows[Remark]):
    def any_in(self, game_id: int) -> bool:
        return self._exists("game_id = ?", game_id)

    def any_about(self, message_id: int | None) -> bool:
        return self._exists("message_id = ?", message_id)

    def take(self, game_id: int) -> list[Remark]:
        remarks = self._where("game_id = ? ORDER BY id", game_id)
        self._delete("game_id = ?", game_id)
        return remarks

    def put(self, remark: Remark) -> None:
        """It takes the place of one with the same words, or about the same message."""
        self._delete(
            "game_id = ? AND (text = ? OR message_id = ?)", remark.game_id, remark.text, remark.message_id
        )
        self.add(remark)

    def drop_routine(self, game_id: int, seat: str | None) -> None:
        """One seat's, or everyone's."""
        self._delete("game_id = ? AND routine AND seat = coalesce(?, seat)", game_id, seat)
