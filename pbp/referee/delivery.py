"""Which messages go out next, and what is noted when they have or haven't."""

from datetime import datetime, timedelta

from pbp.mail.compose import compose
from pbp.referee import Referee, outbox
from pbp.store.records import Game, Medium, Outgoing, Purpose, Seat, Standing

FIRST_RETRY = timedelta(minutes=1)
LAST_RETRY = timedelta(hours=6)
PUT_OFF_TOO_LONG = timedelta(days=1)
GIVEN_UP = timedelta(days=7)

# A retry set further off than we ever set one was set by a wrong clock.
_DUE = "sent_at IS NULL AND medium = ? AND (retry_at IS NULL OR retry_at <= ? OR retry_at > ?)"


def due(referee: Referee, limit: int) -> list[Outgoing]:
    """The mails to send next. Results go ahead of receipts."""
    where = f"{_DUE} AND recipient != '' ORDER BY rank, id LIMIT ?"
    return referee.store.outbox.all(where, *_due_values(referee, Medium.MAIL), limit)


def next_post(referee: Referee, game: Game) -> Outgoing | None:
    return next((letter for letter in _posts_due(referee) if letter.game_id == game.id), None)


def games_with_posts(referee: Referee) -> list[Game]:
    return [referee.store.games.get(game) for game in {letter.game_id for letter in _posts_due(referee)}]


def _posts_due(referee: Referee) -> list[Outgoing]:
    """A thread's posts go out in sequence, though not behind one that waits for a moderator."""
    first = "SELECT min(id) FROM outbox WHERE sent_at IS NULL AND medium = ? AND NOT held GROUP BY game_id"
    where = f"{_DUE} AND (held OR id IN ({first})) ORDER BY id"
    return referee.store.outbox.all(where, *_due_values(referee, Medium.POST), Medium.POST)


def _due_values(referee: Referee, medium: Medium) -> tuple[Medium, datetime, datetime]:
    now = referee.clock()
    return medium, now, now + 2 * LAST_RETRY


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
    wait = min(wait or FIRST_RETRY * 2 ** min(letter.attempts, 20), LAST_RETRY)
    referee.store.outbox.update(
        letter, attempts=letter.attempts + 1, error=error, retry_at=referee.clock() + wait
    )


def note_deferred(referee: Referee, letter: Outgoing, error: str) -> None:
    """A mailbox that says "later" for a whole day, as a full one may, is as good as dead."""
    if letter.attempts and referee.clock() - letter.created_at > PUT_OFF_TOO_LONG:
        note_undeliverable(referee, letter, error)
    else:
        note_failed(referee, letter, error)


def note_undeliverable(referee: Referee, letter: Outgoing, error: str) -> None:
    """It is still tried now and then while its game lasts, since mailboxes get mended."""
    store = referee.store
    with store.transaction():
        seat = store.seats.get(letter.seat_id) if letter.seat_id else None
        is_old = referee.clock() - letter.created_at > GIVEN_UP
        has_left = seat and (seat.standing is Standing.REMOVED or store.games.get(seat.game_id).over)
        if (has_left and is_old) or (seat is None and letter.purpose is Purpose.SHRUG):
            # Kept, like mail for a seat with no address, so that it still counts towards the daily limits.
            store.outbox.update(letter, recipient="", error="", retry_at=None)
        else:
            note_failed(referee, letter, error, LAST_RETRY)
            if seat and not seat.bouncing:
                flag_bouncing(referee, seat, error)


def note_held(referee: Referee, game: Game, letter: Outgoing, error: str) -> None:
    """From now on it is only looked for."""
    with referee.store.transaction():
        if not letter.held:
            outbox.mail_gm(referee, referee.say("gm_post_held", game=game.name, error=error))
        referee.store.outbox.update(letter, held=True)
        note_failed(referee, letter, error)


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
    return referee.store.outbox.update_all(where, letter_id, retry_at=None, held=False)
