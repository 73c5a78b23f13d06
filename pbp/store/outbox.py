"""The mails, posts and private messages that we send. No row is ever deleted."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from engines.attachments import Attachment
from parsers.orders.order import Order
from pbp.store.messages import Medium
from pbp.store.rows import Record, Rows


class Purpose(StrEnum):
    """In the order of sending."""

    NOTICE = auto()
    RELAY = auto()
    GM = auto()
    NEWS = auto()
    BULLETIN = auto()
    RECEIPT = auto()
    LOOKUP = auto()  # an answer that repeats what the seat knows, and so is no part of its history
    SHRUG = auto()  # an answer to a mail that held no order


class Outgoing(Record, kw_only=True):
    medium: Medium
    purpose: Purpose
    rank: int
    game_id: int | None = None
    seat_id: int | None = None
    phase_id: int | None = None
    recipient: str
    """A mail address, a forum account's, or the thread."""
    tag: str = ""
    """The recipient's key and the mail's number. The Message-ID is made from it."""
    title: str
    body: str
    """Plain text, but our markup for a post."""
    markup: str = ""
    """A private message's words, as they are sent. For a post, the remarks in it, as JSON."""
    picture: bytes | None = None
    picture_text: str = ""
    """In our markup, for a forum that takes no pictures."""
    attachments: tuple[Attachment, ...] = ()
    in_reply_to: str = ""
    answer: Order | None = None
    review_ids: tuple[int, ...] = ()
    from_gm: bool = False
    """It carries the GM's own words to one player, so a reply is for the GM."""
    created_at: datetime
    parts_sent: int = 0
    tried_after: str = ""
    """Of a try whose outcome isn't known: the thread's bookmark before it, or a private message's time."""
    part_ids: str = ""
    """The forum's ids for a private message's parts, with spaces between."""
    conversation: str = ""
    """The one that it went in. Until then, that of the message which it answers."""
    riders: str = ""
    """The ids of earlier private messages whose words go with it, with spaces between."""
    bare: bool = False
    """The forum refused it, so it goes without files and links."""
    held: bool = False
    """The post waits for a moderator."""
    attempts: int = 0
    retry_at: datetime | None = None
    error: str = ""
    sent_at: datetime | None = None
    blocked_at: datetime | None = None
    """When our own provider last blocked it, until it is known to have got through."""
    withdrawn: bool = False
    """The GM took it back before it was sent."""
    link: str = ""


class Slip(NamedTuple):
    """What the daily cap needs to know of a mail."""

    id: int
    recipient: str
    purpose: str
    rank: int
    asks: bool


URGENT = -1
"""The rank of an alarm about the sending itself."""
ON_TRIAL = "sent again, and watched for another block"
"""The `error` of a blocked mail that the server has taken again. Its `retry_at` is when."""

_UNSENT = "sent_at IS NULL AND NOT withdrawn"
# A retry set further off than we ever set one was set by a wrong clock.
_DUE = f"{_UNSENT} AND medium = ? AND (retry_at IS NULL OR retry_at <= ? OR retry_at > ?)"
_MAIL_DUE = f"{_DUE} AND recipient != '' AND error != '{ON_TRIAL}'"
# Answers of every kind share a place, so that a player's mails are answered in the order of their coming.
_IN_TURN = f"ORDER BY min(rank, {list(Purpose).index(Purpose.RECEIPT)}), id"
_HANDED_OVER = (
    f"medium = ?1 AND (sent_at > ?2 AND sent_at <= ?3 OR sent_at IS NULL AND error = '{ON_TRIAL}' "
    "AND retry_at > ?2)"
)
_SAME = "id = ? AND tag = ? AND recipient = ?"
_AMONG = "IN (SELECT value FROM json_each(?))"


class Outbox(Rows[Outgoing]):
    def mails_due(self, now: datetime, horizon: datetime, limit: int) -> list[int]:
        """Ids alone, here and for posts, so that a row that can't be read stops no other."""
        return self._column("id", f"{_MAIL_DUE} {_IN_TURN} LIMIT ?", Medium.MAIL, now, horizon, limit)

    def any_mail_due(self, now: datetime, horizon: datetime) -> bool:
        return self._exists(_MAIL_DUE, Medium.MAIL, now, horizon)

    def slips_due(self, now: datetime, horizon: datetime) -> list[Slip]:
        return self._slips(f"{_MAIL_DUE} {_IN_TURN}", Medium.MAIL, now, horizon)

    def slips_sent(self, since: datetime, until: datetime) -> list[Slip]:
        return self._slips(_HANDED_OVER, Medium.MAIL, since, until)

    def count_mailed_seats(self) -> int:
        """How many mails one round of every running game's results takes."""
        sql = (
            "SELECT count(*) FROM games JOIN seats ON game_id = games.id "
            "WHERE NOT over AND address != '' AND standing != 'removed'"
        )
        return int(self._run(sql).fetchone()[0])

    def note_outage(self, now: datetime, horizon: datetime, error: str) -> None:
        """Each mail that is due stays so, and shows why it has not gone."""
        self._update(_MAIL_DUE, Medium.MAIL, now, horizon, error=error, retry_at=now)

    def note_damaged(self, number: int, error: str, retry_at: datetime) -> bool:
        """Without reading it. Returns whether that is news about some game's message."""
        is_news = self._exists("id = ? AND error != ? AND game_id NOT NULL", number, error)
        self._update("id = ?", number, error=error, retry_at=retry_at)
        return is_news

    def is_retry_asked(self) -> bool:
        return self._exists(f"{_UNSENT} AND medium = ? AND error != '' AND retry_at IS NULL", Medium.MAIL)

    def refused(self, sent_since: datetime) -> list[Outgoing]:
        """The mails that have yet to go or have lately gone, and that a server has said something against."""
        where = (
            "(sent_at IS NULL OR sent_at > ?) AND medium = ? AND NOT withdrawn AND error != '' ORDER BY id"
        )
        return self._readable(where, sent_since, Medium.MAIL)

    def blocked(self, since: datetime) -> list[Outgoing]:
        return self._readable(f"{_UNSENT} AND blocked_at > ? AND recipient != ''", since)

    def on_trial_since(self, latest: datetime) -> list[Outgoing]:
        return self._readable("sent_at IS NULL AND error = ? AND retry_at <= ?", ON_TRIAL, latest)

    def posts_due(self, now: datetime, horizon: datetime) -> list[int]:
        """A thread's posts go out in sequence, though not behind one that waits for a moderator."""
        first = f"SELECT min(id) FROM outbox WHERE {_UNSENT} AND medium = ? AND NOT held GROUP BY game_id"
        where = f"{_DUE} AND (held OR id IN ({first})) ORDER BY id"
        return self._column("id", where, Medium.POST, now, horizon, Medium.POST)

    def pms_due(self, now: datetime, horizon: datetime) -> list[tuple[int, str]]:
        """Each one's id and recipient. One that is partly sent comes first."""
        order = _IN_TURN.replace("BY", "BY parts_sent = 0,")
        sql = f"SELECT id, recipient FROM outbox WHERE {_DUE} AND recipient != '' {order}"
        return list(self._run(sql, Medium.PM, now, horizon))

    def pms_tried(self) -> list[Outgoing]:
        return self._readable(f"{_UNSENT} AND medium = ? AND tried_after != ''", Medium.PM)

    def put_off(self, numbers: Sequence[int], error: str, until: datetime) -> None:
        self._update(f"id {_AMONG}", numbers, error=error, retry_at=until)

    def part_ids_to(self, address: str) -> set[str]:
        sent = self._column("part_ids", "recipient = ? AND part_ids != ''", address)
        return set(" ".join(sent).split())

    def with_part(self, address: str, part_id: str) -> Outgoing | None:
        return self._first("recipient = ? AND instr(' ' || part_ids || ' ', ?)", address, f" {part_id} ")

    def numbered(self, address: str, number: str) -> list[Outgoing]:
        """At most one for each seat."""
        return self._where("recipient = ? AND tag LIKE ? AND part_ids != ''", address, f"%.{number}")

    def latest_in_conversation(self, address: str, conversation: str, by: datetime) -> list[Outgoing]:
        where = "recipient = ? AND conversation = ? AND +sent_at <= ? ORDER BY sent_at DESC, id DESC LIMIT 20"
        return self._where(where, address, conversation, by)

    def readers_of(self, conversation: str, board: str) -> set[int | None]:
        """The seats that we have written to in it. None stands for anyone else."""
        where = "medium = ? AND conversation = ? AND part_ids != '' AND substr(recipient, -length(?3)) = ?3"
        return set(self._column("seat_id", where, Medium.PM, conversation, board))

    def relays_in(self, address: str, conversation: str) -> bool:
        return self._exists("recipient = ? AND conversation = ? AND answer NOT NULL", address, conversation)

    def last_conversation_like(self, letter: Outgoing) -> str:
        """Of the same seat and for the same chat. One in which the GM was asked something is left to that."""
        asked_gm = "review_ids != '[]' OR tag IN (SELECT value FROM letters, json_each(mails))"
        where = (
            "recipient = ? AND seat_id IS ? AND answer IS ? AND part_ids != '' "
            f"AND NOT (seat_id IS NULL AND ({asked_gm})) ORDER BY id DESC LIMIT 1"
        )
        found = self._column("conversation", where, letter.recipient, letter.seat_id, letter.answer)
        return max(found, default="")

    def unsent(self) -> list[Outgoing]:
        return self._readable(f"{_UNSENT} ORDER BY id")

    def unsent_to(self, seat_id: int) -> list[Outgoing]:
        return self._where(f"seat_id = ? AND {_UNSENT}", seat_id)

    def count_unsent(self, game_id: int) -> int:
        return self._count(f"{_UNSENT} AND game_id = ? AND recipient != ''", game_id)

    def has_unsent_bulletin(self, game_id: int, held_since: datetime) -> bool:
        where = f"{_UNSENT} AND medium = ? AND game_id = ? AND purpose = ? AND (NOT held OR created_at > ?)"
        return self._exists(where, Medium.POST, game_id, Purpose.BULLETIN, held_since)

    def bulletins_to_post(self, game_id: int) -> list[Outgoing]:
        """Those of which the forum is known to have no part."""
        untried = "NOT held AND parts_sent = 0 AND tried_after = ''"
        where = f"{_UNSENT} AND medium = ? AND game_id = ? AND purpose = ? AND {untried}"
        return self._readable(f"{where} ORDER BY id", Medium.POST, game_id, Purpose.BULLETIN)

    def failed(self) -> list[Outgoing]:
        return self._readable(f"{_UNSENT} AND error != '' ORDER BY id")

    def retry(self, number: int | None = None) -> int:
        """Makes one failed message, or all of them, due now. Returns how many."""
        where = f"{_UNSENT} AND retry_at NOT NULL AND error != ? AND id = coalesce(?, id)"
        return self._update(where, ON_TRIAL, number, retry_at=None, held=False)

    def is_still_wanted(self, letter: Outgoing) -> bool:
        """False if, since it was loaded, it was withdrawn or its seat got another address."""
        return self._exists(f"{_SAME} AND NOT withdrawn", letter.id, letter.tag, letter.recipient)

    def note_try(self, letter: Outgoing, **changes: object) -> None:
        """If it was readdressed while it was on its way, it has yet to be tried at the new address."""
        for name, value in changes.items():
            setattr(letter, name, value)
        self._update(_SAME, letter.id, letter.tag, letter.recipient, **changes)

    def withdraw_unsent(self, phase_id: int) -> None:
        self._update("phase_id = ? AND sent_at IS NULL AND parts_sent = 0", phase_id, withdrawn=True)

    def withdraw_failed(self, seat_id: int) -> None:
        self._update("seat_id = ? AND sent_at IS NULL AND error != ''", seat_id, withdrawn=True)

    def last_to_a_seat_at(self, address: str) -> Outgoing | None:
        return self._first("recipient = ? AND recipient != '' AND seat_id NOT NULL ORDER BY id DESC", address)

    def with_tag(self, tag: str) -> Outgoing | None:
        return self._first("tag = ?", tag)

    def body_with_tag(self, tag: str) -> list[str]:
        return self._column("body", "tag = ? LIMIT 1", tag)

    def latest_bodies(self, address: str, limit: int) -> list[str]:
        return self._column(
            "body", "recipient = ? AND NOT withdrawn ORDER BY id DESC LIMIT ?", address, limit
        )

    def tags_of_game(self, game_id: int) -> list[str]:
        return self._column("tag", "game_id = ? AND tag != ''", game_id)

    def after(self, number: int) -> list[Outgoing]:
        return self._where("id > ? ORDER BY id", number)

    def of_phase(self, phase_id: int | None, *purposes: Purpose) -> list[Outgoing]:
        return self._where(
            f"phase_id = ? AND purpose {_AMONG} AND NOT withdrawn ORDER BY id", phase_id, purposes
        )

    def of_seat(self, seat_id: int, *purposes: Purpose) -> list[Outgoing]:
        return self._where(
            f"seat_id = ? AND +purpose {_AMONG} AND NOT withdrawn ORDER BY id", seat_id, purposes
        )

    def latest_to_seat(self, seat_id: int, limit: int) -> list[Outgoing]:
        return self._where(
            "seat_id = ? AND NOT withdrawn ORDER BY created_at DESC, id DESC LIMIT ?", seat_id, limit
        )

    def asking_about_reviews(self, address: str) -> list[Outgoing]:
        return self._where("recipient = ? AND review_ids != '[]' ORDER BY id", address)

    def reports_posted_after(self, number: int) -> list[Outgoing]:
        where = "medium = ? AND purpose = ? AND sent_at NOT NULL AND id > ? ORDER BY id"
        return self._where(where, Medium.POST, Purpose.NOTICE, number)

    def count_mails_sent(self, since: datetime, until: datetime) -> int:
        return self._count(_HANDED_OVER, Medium.MAIL, since, until)

    def count_to_seat(self, seat_id: int, purpose: Purpose, since: datetime) -> int:
        return self._count("seat_id = ? AND +purpose = ? AND created_at > ?", seat_id, purpose, since)

    def count_to_address(self, address: str, purpose: Purpose, since: datetime) -> int:
        return self._count("recipient = ? AND purpose = ? AND created_at > ?", address, purpose, since)

    def count_to_outsiders(self, since: datetime) -> int:
        where = "seat_id IS NULL AND purpose = ? AND phase_id IS NULL AND created_at > ?"
        return self._count(where, Purpose.SHRUG, since)

    def _slips(self, where: str, *values: object) -> list[Slip]:
        sql = f"SELECT id, recipient, purpose, rank, review_ids != '[]' FROM outbox WHERE {where}"
        return [Slip(*row) for row in self._run(sql, *values)]
