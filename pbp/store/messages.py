"""The mails, posts and private messages that have arrived."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum, auto

from engines.attachments import Attachment
from parsers.orders.order import Order
from pbp.store.rows import Record, Rows


class Medium(StrEnum):
    MAIL = auto()
    POST = auto()
    EDIT = auto()
    PASTE = auto()
    PM = auto()
    TEAM_POST = auto()
    PRIVATE_EDIT = auto()  # of either of those two


class Progress(StrEnum):
    PENDING = auto()
    PARKED = auto()  # came after the close, and waits for the phase to resolve or reopen
    STRANDED = auto()  # its game can't be loaded, and it waits until that is mended
    DONE = auto()


class Message(Record, kw_only=True):
    """Stored raw before anything reads it."""

    uid: str
    medium: Medium
    at: datetime
    slack: float = 0
    """The true time lies up to this many seconds after `at`."""
    raw: bytes
    oversize: bool = False
    progress: Progress = Progress.PENDING
    outcome: str = ""
    game_id: int | None = None
    seat_id: int | None = None
    phase_id: int | None = None
    sender: str = ""
    text: str = ""
    link: str = ""
    """Its address on the forum, or a mail's Message-ID."""
    conversation: str = ""
    """A private message's, on a forum that has them. For a post in a team's thread, the team."""
    orders: tuple[Order, ...] = ()
    vouched: bool = False
    """A mail's sender is verified, or has confirmed it."""
    told_of_wait: bool = False
    attachments: tuple[Attachment, ...] = ()
    """Kept only in a game that is verbatim."""

    @property
    def in_thread(self) -> bool:
        """Or else it came in private."""
        return self.medium in (Medium.POST, Medium.EDIT, Medium.PASTE)


class Messages(Rows[Message]):
    def with_uid(self, uid: str) -> Message | None:
        return self._first("uid = ?", uid)

    def has(self, uid: str) -> bool:
        return self._exists("uid = ?", uid)

    def any_pending(self) -> bool:
        return self._exists("progress = ?", Progress.PENDING)

    def any_pending_by(self, at: datetime | None) -> bool:
        return self._exists("progress = ? AND at <= ?", Progress.PENDING, at)

    def next_batch(self, most: int, most_bytes: int) -> list[Message]:
        """The oldest pending ones, as many as are light enough to hold in memory."""
        where = """id IN (
            SELECT id FROM (
                SELECT id, sum(size) OVER (ORDER BY at, id) - size AS bytes_before FROM (
                    SELECT id, at, length(raw) AS size FROM messages
                    WHERE progress = ? ORDER BY at, id LIMIT ?
                )
            ) WHERE bytes_before < ?
        ) ORDER BY at, id"""
        return self._where(where, Progress.PENDING, most, most_bytes)

    def claim(self, messages: Sequence[Message]) -> list[Message]:
        """Marks as done those that are still pending, and returns them."""
        where = "id IN (SELECT value FROM json_each(?)) AND +progress = ?"
        values = [message.id for message in messages], Progress.PENDING
        pending = set(self._column("id", where, *values))
        self._update(where, *values, progress=Progress.DONE)
        return [message for message in messages if message.id in pending]

    def file_unless_copy(self, message: Message) -> bool:
        """Saves whose it is and what it says, unless that seat has sent it before, and no less verified."""
        first = """SELECT 1 FROM messages AS first WHERE seat_id = ? AND link = ? AND link != ''
            AND id < messages.id AND vouched >= ? AND substr(text, length(text) - length(?) + 1) = ?"""
        names = "sender", "link", "text", "game_id", "seat_id", "phase_id", "vouched"
        same = message.seat_id, message.link, message.vouched, message.text, message.text
        changes = {name: getattr(message, name) for name in names}
        return bool(self._update(f"id = ? AND NOT EXISTS ({first})", message.id, *same, **changes))

    def words_before(self, message: Message, since: datetime, limit: int) -> list[str]:
        """The texts of its seat's last messages."""
        where = "seat_id = ? AND id < ? AND at > ? ORDER BY id DESC LIMIT ?"
        return self._column("text", where, message.seat_id, message.id, since, limit)

    def parked(self, game_id: int) -> list[Message]:
        return self._where("progress = ? AND game_id = ?", Progress.PARKED, game_id)

    def parked_untold(self, game_id: int) -> list[Message]:
        """The private ones whose senders have not heard that they wait."""
        where = "progress = ? AND game_id = ? AND medium IN (?, ?) AND NOT told_of_wait"
        return self._where(where, Progress.PARKED, game_id, Medium.MAIL, Medium.PM)

    def unpark(self, game_id: int) -> None:
        self._update("progress = ? AND game_id = ?", Progress.PARKED, game_id, progress=Progress.PENDING)

    def games_with_stranded(self) -> set[int]:
        return set(self._column("game_id", "progress = ?", Progress.STRANDED))

    def unstrand(self, game_id: int) -> None:
        self._update("progress = ? AND game_id = ?", Progress.STRANDED, game_id, progress=Progress.PENDING)

    def count_with_outcome(self, outcome: str, since: datetime) -> int:
        return self._count("progress = ? AND at > ? AND outcome = ?", Progress.DONE, since, outcome)

    def slack_of_inputs_at(self, phase_id: int, at: datetime) -> float:
        """How rough the time is of the messages that a phase took at one moment."""
        where = "id IN (SELECT message_id FROM inputs WHERE phase_id = ? AND at = ?)"
        return max(self._column("slack", where, phase_id, at), default=0.0)

    def last_post(self, game_id: int, team: str = "") -> Message | None:
        where = "game_id = ? AND medium = ? AND conversation = ? ORDER BY id DESC"
        return self._first(where, game_id, Medium.TEAM_POST if team else Medium.POST, team)

    def pms_of_closed_phases(self, board: str, now: datetime) -> list[str]:
        """Their uids."""
        closed = """SELECT phase_id FROM games JOIN phases ON phases.id = phase_id
            WHERE board = ?1 AND NOT over AND (completed_at NOT NULL OR deadline <= ?2)"""
        seats = "SELECT seats.id FROM games JOIN seats ON game_id = games.id WHERE board = ?1 AND NOT over"
        where = f"seat_id IN ({seats}) AND phase_id IN ({closed}) AND medium = ?3"
        return self._column("uid", where, board, now, Medium.PM)

    def follows_another(self, pm: Message) -> bool:
        """In its conversation. The uids of one forum's private messages start alike."""
        start = pm.uid.rpartition(" ")[0]
        where = "uid > ?1 || ' ' AND uid < ?1 || '!' AND conversation = ?2 AND id < ?3"
        return self._exists(where, start, pm.conversation, pm.id)

    def latest_from(self, seat_id: int, limit: int) -> list[Message]:
        return self._where("seat_id = ? ORDER BY at DESC, id DESC LIMIT ?", seat_id, limit)
