"""Which messages go out next, and what is noted when they have or haven't."""

from datetime import timedelta

from pbp.mail.compose import compose
from pbp.referee import Referee, outbox
from pbp.store.records import Medium, Outgoing, Purpose, Seat

FIRST_RETRY = timedelta(minutes=1)
LAST_RETRY = timedelta(hours=6)


def due(referee: Referee, medium: Medium, limit: int = -1) -> list[Outgoing]:
    """Results go ahead of receipts. A retry set further off than we ever set one was set by a wrong clock."""
    now = referee.clock()
    where = (
        "sent_at IS NULL AND medium = ? AND recipient != ''"
        " AND (retry_at IS NULL OR retry_at NOT BETWEEN ? AND ?) ORDER BY rank, id LIMIT ?"
    )
    return referee.store.outbox.all(
        where, medium, now + timedelta(microseconds=1), now + 4 * LAST_RETRY, limit
    )


def sent_within(referee: Referee, period: timedelta) -> int:
    now = referee.clock()
    return referee.store.outbox.count(
        "sent_at > ? AND sent_at <= ? AND medium = ?", now - period, now, Medium.MAIL
    )


def as_mail(referee: Referee, letter: Outgoing) -> bytes:
    """The same bytes on every try. The key stands in three places, since providers rewrite each of them."""
    office, key = referee.office, letter.tag.partition(".")[0]
    mailbox, _, domain = office.address.partition("@")
    message_id = f"<{letter.tag}@{domain}>"
    return compose(
        sender=office.address,
        sender_name=office.name,
        recipient=letter.recipient,
        reply_to=f"{mailbox}+{key}@{domain}" if office.plus_addresses else office.address,
        subject=f"{letter.title} (#{letter.tag})",
        text=letter.body,
        message_id=message_id,
        date=letter.created_at,
        in_reply_to=letter.in_reply_to,
        references=(message_id.replace("@", "@ref.", 1), *filter(None, [letter.in_reply_to])),
        answer=bool(letter.in_reply_to),
        pictures={"map.png": letter.picture} if letter.picture else {},
    )


def note_sent(referee: Referee, letter: Outgoing, link: str = "") -> None:
    with referee.store.transaction():
        referee.store.outbox.update(letter, sent_at=referee.clock(), error="", link=link)
        if letter.purpose is Purpose.NOTICE:
            referee.store.games.update_all("id = ?", letter.game_id, wake_at=referee.clock())


def note_failed(referee: Referee, letter: Outgoing, error: str, wait: timedelta | None = None) -> None:
    """It is tried again, less and less often, until it is sent."""
    wait = min(FIRST_RETRY * 2 ** min(letter.attempts, 20) if wait is None else wait, LAST_RETRY)
    referee.store.outbox.update(
        letter, attempts=letter.attempts + 1, error=error, retry_at=referee.clock() + wait
    )


def note_undeliverable(referee: Referee, letter: Outgoing, error: str) -> None:
    with referee.store.transaction():
        if letter.purpose is Purpose.SHRUG and letter.seat_id is None:
            referee.store.outbox.delete("id = ?", letter.id)
            return
        note_failed(referee, letter, error, LAST_RETRY)
        if letter.seat_id and not (seat := referee.store.seats.get(letter.seat_id)).bouncing:
            flag_bouncing(referee, seat, error)


def flag_bouncing(referee: Referee, seat: Seat, error: str) -> None:
    referee.store.seats.update(seat, bouncing=True)
    game = referee.store.games.get(seat.game_id)
    if not game.over:
        outbox.mail_gm(referee, referee.say("gm_bounce", game=game.name, seat=seat, error=error))


def failed(referee: Referee) -> list[Outgoing]:
    return referee.store.outbox.all("sent_at IS NULL AND error != '' ORDER BY id")


def retry(referee: Referee, letter_id: int | None = None) -> int:
    """Tries one failed message, or all of them, again now. Returns how many."""
    where = "sent_at IS NULL AND retry_at NOT NULL AND id = coalesce(?, id)"
    return referee.store.outbox.update_all(where, letter_id, retry_at=None)
