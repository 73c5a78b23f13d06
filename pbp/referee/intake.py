"""Stores what arrives, raw, and then reads it in the order of the server's time."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta

from parsers.limits import MAX_MAIL_BYTES, Unreadable
from parsers.mail import Envelope, Mail, read_envelope, read_mail
from pbp.faults import log_fault
from pbp.mail.inbox import Arrival
from pbp.referee import Referee, delivery, gm_mail, player_mail, posts, set_aside, signup, sources, strangers
from pbp.referee.keys import tags_of
from pbp.referee.play import Play
from pbp.referee.senders import Sender, identify, names_game
from pbp.store.records import Medium, Message, Progress, Standing

BATCH = 200
NEXT_BATCH = f"""id IN (
    SELECT id FROM (
        SELECT id, sum(size) OVER (ORDER BY at, id) - size AS bytes_before FROM (
            SELECT id, at, length(raw) AS size FROM messages WHERE progress = ? ORDER BY at, id LIMIT {BATCH}
        )
    ) WHERE bytes_before < {MAX_MAIL_BYTES}
) ORDER BY at, id"""
"""The oldest messages, as many as are light enough to hold in memory."""
ECHOES = 3
"""How many of our last mails to look for in a reply."""


def receive_mail(referee: Referee, arrivals: Iterable[Arrival], cursor: str) -> None:
    """The mails and the cursor that passes them are committed together."""
    store = referee.store
    with store.transaction():
        for mail in arrivals:
            if not store.messages.count("uid = ?", mail.uid):
                store.messages.add(
                    Message(
                        uid=mail.uid, medium=Medium.MAIL, at=mail.at, raw=mail.raw, oversize=mail.oversize
                    )
                )
        sources.note(store, sources.INBOX, cursor=cursor)


def read_pending(referee: Referee) -> int:
    """Reads one batch, and returns how many it held."""
    store = referee.store
    if not store.messages.count("progress = ?", Progress.PENDING):
        return 0
    with store.transaction():
        pending = store.messages.all(NEXT_BATCH, Progress.PENDING)
        batch = "id IN (SELECT value FROM json_each(?))"
        store.messages.update_all(batch, [message.id for message in pending], progress=Progress.DONE)
        mails = _parse_ahead(referee, pending)
        for message in pending:
            try:
                with store.transaction():
                    outcome = (
                        _read_mail(referee, message, mails.get(message.id))
                        if message.medium is Medium.MAIL
                        else posts.read(referee, message)
                    )
            except sqlite3.OperationalError:
                raise  # the disk's fault and not the message's, so it stays pending
            except Exception as fault:
                if not isinstance(fault, Unreadable):
                    log_fault(f"message {message.id} was set aside", fault)
                outcome = set_aside.keep(referee, store.messages.get(message.id), fault)
            store.messages.update(message, outcome=outcome)
    return len(pending)


def _parse_ahead(referee: Referee, pending: Sequence[Message]) -> dict[int, Mail]:
    """Parsing is quicker in one run. A mail that fails here fails again in its turn, and is set aside."""
    mails = {}
    for message in pending:
        if message.medium is Medium.MAIL:
            with suppress(Exception):
                mails[message.id] = _parse(referee, message)
    return mails


def _parse(referee: Referee, message: Message) -> Mail:
    trusted = referee.office.trusted_server
    return read_mail(message.raw, trusted_server=trusted, sent_before=lambda e: _sent_to(referee, e))


def _read_mail(referee: Referee, message: Message, parsed: Mail | None) -> str:
    office = referee.office
    if message.oversize:
        if read_envelope(message.raw).automatic:
            return "automatic"
        raise Unreadable(f"the mail is larger than {MAX_MAIL_BYTES // 1_000_000} MB")
    mail = parsed or _parse(referee, message)
    envelope = mail.envelope
    if envelope.automatic or envelope.sender == office.address:
        _flag_bounces(referee, mail.bounced)
        return "automatic"
    referee.store.messages.update(
        message, sender=envelope.sender, text=mail.words.text, link=envelope.message_id
    )
    senders = identify(referee, envelope)
    if seat := signup.newcomer_by_mail(referee, message, mail, senders):
        senders = [Sender(seat, envelope.dmarc == "pass")]
    if len(senders) > 1:
        senders = _in_the_named_game(referee, mail, senders)
    if len(senders) != 1:
        return strangers.answer(referee, message, envelope, senders)
    (sender,) = senders
    if sender.seat is None:
        return gm_mail.read(referee, message, sender)
    play = Play.load(referee, sender.seat.game_id)
    if message.at < play.game.created_at - timedelta(minutes=1):
        return "older than the game"
    return player_mail.read(play, sender.seat, message, mail, sender)


def _sent_to(referee: Referee, envelope: Envelope) -> list[str]:
    letters = referee.store.outbox.all("recipient = ? ORDER BY id DESC LIMIT ?", envelope.sender, ECHOES)
    answered = (referee.store.outbox.first("tag = ?", str(tag)) for tag in tags_of(envelope))
    return list(dict.fromkeys(letter.body for letter in [*filter(None, answered), *letters]))


def _in_the_named_game(referee: Referee, mail: Mail, senders: Sequence[Sender]) -> list[Sender]:
    text = f"{mail.envelope.subject}\n{mail.words.text}"
    named = [s for s in senders if s.seat and names_game(text, referee.store.games.get(s.seat.game_id))]
    return named if len(named) == 1 else list(senders)


def _flag_bounces(referee: Referee, addresses: Sequence[str]) -> None:
    for address in addresses:
        where = "address = ? AND standing != ? AND NOT bouncing"
        for seat in referee.store.seats.all(where, address.lower(), Standing.REMOVED):
            delivery.flag_bouncing(referee, seat, "")
