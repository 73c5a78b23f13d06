"""What the GM has written of a turn's results."""

from engines.attachments import Attachment
from pbp.store.rows import Record, Rows


class Draft(Record, kw_only=True):
    game_id: int
    number: int
    """The phase's, so that the draft is there again after a rollback."""
    key: str
    """The question's."""
    text: str = ""
    attachments: tuple[Attachment, ...] = ()


class Drafts(Rows[Draft]):
    def of_turn(self, game_id: int, number: int) -> dict[str, Draft]:
        return {draft.key: draft for draft in self._where("game_id = ? AND number = ?", game_id, number)}

    def put(self, draft: Draft) -> None:
        self._delete("game_id = ? AND number = ? AND key = ?", draft.game_id, draft.number, draft.key)
        self.add(draft)
