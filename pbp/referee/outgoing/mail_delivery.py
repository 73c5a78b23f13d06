"""Which mails go out next, and what is done about those that do not arrive."""

from datetime import timedelta

from pbp.mail.compose import compose
from pbp.referee import Referee
from pbp.referee.outgoing import outbox
from pbp.referee.outgoing.delivery import LAST_RETRY, give_up_on, note_failed, note_sent
from pbp.store.outbox import ON_TRIAL, Outgoing
from pbp.store.seats import Seat

PUT_OFF_TOO_LONG = timedelta(days=1)


def any_due(referee: Referee) -> bool:
    now = referee.clock()
    return referee.store.outbox.any_mail_due(now, now + 2 * LAST_RETRY)


def sent_within(referee: Referee, period: timedelta) -> int:
    now = referee.clock()
    return referee.store.outbox.count_mails_sent(now - period, now)


def as_mail(referee: Referee, letter: Outgoing) -> bytes:
    """The same bytes on every try. The key stands in three places, since providers rewrite each of them."""
    settings, key = referee.settings, letter.tag.partition(".")[0]
    mailbox, _, domain = settings.address.partition("@")
    message_id = f"<{letter.tag}@{domain}>"
    return compose(
        sender=settings.address,
        sender_name=settings.name,
        recipient=letter.recipient,
        reply_to=f"{mailbox}+{key}@{domain}" if settings.plus_addresses else settings.address,
        subject=f"{letter.title} (#{letter.tag})",
        text=letter.body,
        message_id=message_id,
        date=letter.created_at,
        in_reply_to=letter.in_reply_to,
        references=(message_id.replace("@", "@ref.", 1), *filter(None, [letter.in_reply_to])),
        answer=bool(letter.in_reply_to),
        pictures={"map.png": letter.picture} if letter.picture else {},
        files=[(file.name, referee.store.files.content_of(file)) for file in letter.attachments],
    )


def note_taken(referee: Referee, letter: Outgoing) -> None:
    """The SMTP server has taken it."""
    store = referee.store
    with store.transaction():
        if store.outbox.get(letter.id).blocked_at != letter.blocked_at:
            return  # its bounce was quicker than we were
        if letter.blocked_at:
            store.outbox.note_try(letter, error=ON_TRIAL, retry_at=referee.clock())
            return
        if letter.attempts and clear_address(referee, letter.recipient):
            for other in store.outbox.unsent_to(letter.seat_id or 0):
                store.outbox.retry(other.id)
        note_sent(referee, letter)


def note_outage(referee: Referee, error: str) -> None:
    now = referee.clock()
    referee.store.outbox.note_outage(now, now + 2 * LAST_RETRY, error)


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
        if not give_up_on(referee, letter):
            seat = store.seats.get(letter.seat_id) if letter.seat_id else None
            note_failed(referee, letter, error, LAST_RETRY)
            if seat and not seat.bouncing:
                flag_bouncing(referee, seat, error)


def flag_address(referee: Referee, address: str, error: str) -> None:
    for seat in referee.store.seats.at_address(address):
        if not seat.bouncing:
            flag_bouncing(referee, seat, error)


def clear_address(referee: Referee, address: str) -> bool:
    """Returns whether it was flagged."""
    flagged = [seat for seat in referee.store.seats.at_address(address) if seat.bouncing]
    for seat in flagged:
        referee.store.seats.update(seat, bouncing=False)
    return bool(flagged)


def flag_bouncing(referee: Referee, seat: Seat, error: str) -> None:
    referee.store.seats.update(seat, bouncing=True)
    game = referee.store.games.get(seat.game_id)
    if not game.over:
        outbox.write_to_gm(referee, referee.say("gm_bounce", game=game.name, seat=seat, error=error))
