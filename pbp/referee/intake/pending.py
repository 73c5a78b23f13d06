"""Reads the stored messages, in the order of the server's time."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from parsers.limits import MAX_MAIL_BYTES, Unreadable
from parsers.mail import Envelope, Mail, read_envelope, read_mail
from pbp.faults import log_fault
from pbp.referee import Referee
from pbp.referee.game.keys import tags_of
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import gm_mail, newcomers, player_mail, posts, set_aside, strangers
from pbp.referee.intake.senders import Sender, identify, names_game
from pbp.referee.outgoing import mail_delivery
from pbp.store.messages import Medium, Message

BATCH = 200

ECHOES = 3
"""How many of our last mails to look for in a reply."""


def read_pending(referee: Referee) -> int:
    """Reads one batch, and returns how many it held."""
    store = referee.store
    if not store.messages.any_pending():
        return 0
    with store.transaction():
        pending = store.messages.next_batch(BATCH, MAX_MAIL_BYTES)
        store.messages.mark_done(pending)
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
    trusted = referee.settings.trusted_server
    return read_mail(message.raw, trusted_server=trusted, sent_before=lambda e: _sent_to(referee, e))


def _read_mail(referee: Referee, message: Message, parsed: Mail | None) -> str:
    settings = referee.settings
    if message.oversize:
        if read_envelope(message.raw).automatic:
            return "automatic"
        raise Unreadable(f"the mail is larger than {MAX_MAIL_BYTES // 1_000_000} MB")
    mail = parsed or _parse(referee, message)
    envelope = mail.envelope
    if envelope.automatic or envelope.sender == settings.address:
        _flag_bounces(referee, mail.bounced)
        return "automatic"
    referee.store.messages.update(
        message, sender=envelope.sender, text=mail.words.text, link=envelope.message_id
    )
    senders = identify(referee, envelope)
    if seat := newcomers.newcomer_by_mail(referee, message, mail, senders):
        senders = [Sender(seat, envelope.dmarc == "pass")]
    if len(senders) > 1:
        senders = _in_the_named_game(referee, mail, senders)
    if len(senders) != 1:
        return strangers.answer(referee, message, envelope, senders)
    (sender,) = senders
    if sender.seat is None:
        return gm_mail.read(referee, message, sender)
    game = LoadedGame.load(referee, sender.seat.game_id)
    if message.at < game.record.created_at - timedelta(minutes=1):
        return "older than the game"
    return player_mail.read(game, sender.seat, message, mail, sender)


def _sent_to(referee: Referee, envelope: Envelope) -> list[str]:
    letters = referee.store.outbox.latest_to_address(envelope.sender, ECHOES)
    answered = (referee.store.outbox.with_tag(str(tag)) for tag in tags_of(envelope))
    return list(dict.fromkeys(letter.body for letter in [*filter(None, answered), *letters]))


def _in_the_named_game(referee: Referee, mail: Mail, senders: Sequence[Sender]) -> list[Sender]:
    text = f"{mail.envelope.subject}\n{mail.words.text}"
    named = [s for s in senders if s.seat and names_game(text, referee.store.games.get(s.seat.game_id))]
    return named if len(named) == 1 else list(senders)


def _flag_bounces(referee: Referee, addresses: Sequence[str]) -> None:
    for address in addresses:
        for seat in referee.store.seats.at_address(address.lower()):
            if not seat.bouncing:
                mail_delivery.flag_bouncing(referee, seat, "")
