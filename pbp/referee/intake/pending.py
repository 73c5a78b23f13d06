"""Reads the stored messages, in the order of the server's time."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from parsers.limits import MAX_MAIL_BYTES, Unreadable
from parsers.mail import Envelope, Mail, read_envelope, read_mail
from pbp.faults import log_fault
from pbp.referee import Referee
from pbp.referee.game.keys import gm_key, tags_of, without_keys
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import (
    gm_mail,
    newcomers,
    player_mail,
    players,
    pms,
    posts,
    private_edits,
    set_aside,
    strangers,
    team_posts,
)
from pbp.referee.intake.senders import Sender, identify, in_the_named_game, is_too_old
from pbp.referee.intake.understanding import Reader
from pbp.referee.sources import bounces
from pbp.referee.sources.threads import post_of
from pbp.store.messages import Medium, Message

BATCH = 200
CHARACTERS_A_LOCK = 10_000

ECHOES = 3
"""How many of our last mails to look for in a reply."""


def read_pending(referee: Referee) -> int:
    """Reads one batch, and returns how many it held. All that is slow is done before the lock is taken."""
    store = referee.store
    set_aside.release_stranded(referee)
    if not store.messages.any_pending():
        return 0
    pending = store.messages.next_batch(BATCH, MAX_MAIL_BYTES)
    mails, reader = _parse_ahead(referee, pending), Reader()
    for run, length in _runs(pending, mails):
        if length > CHARACTERS_A_LOCK:
            with suppress(Exception):  # It fails again in its turn, and is set aside.
                _read_ahead(referee, run[0], mails.get(run[0].id), reader)
        with store.transaction():
            for message in store.messages.claim(run):
                outcome = _read(referee, message, mails.get(message.id), reader)
                store.messages.update(message, outcome=outcome)
    return len(pending)


def _runs(pending: Sequence[Message], mails: Mapping[int, Mail]) -> Iterator[tuple[list[Message], int]]:
    """As many as one transaction may read, with their length. A long message is a run of its own."""
    run, total = list[Message](), 0
    for message in pending:
        length = len(mails[message.id].words.text) if message.id in mails else len(message.raw)
        if run and total + length > CHARACTERS_A_LOCK:
            yield run, total
            run, total = [], 0
        run.append(message)
        total += length
    yield run, total


def _read(referee: Referee, message: Message, mail: Mail | None, reader: Reader) -> str:
    try:
        with referee.store.transaction():
            match message.medium:
                case Medium.MAIL:
                    return _read_mail(referee, message, mail, reader)
                case Medium.PM:
                    return pms.read(referee, message, reader)
                case Medium.TEAM_POST:
                    return team_posts.read(referee, message, reader)
                case Medium.PRIVATE_EDIT:
                    return private_edits.read(referee, message, reader)
            return posts.read(referee, message, reader)
    except sqlite3.OperationalError:
        raise  # the disk's fault and not the message's, so it stays pending
    except Exception as fault:
        if not isinstance(fault, Unreadable):
            log_fault(f"message {message.id} was set aside", fault)
        return set_aside.keep(referee, referee.store.messages.get(message.id), fault)


def _read_ahead(referee: Referee, message: Message, mail: Mail | None, reader: Reader) -> None:
    if message.medium in (Medium.POST, Medium.PASTE):
        game, post = LoadedGame.load(referee, message.game_id), post_of(message)
        if seat := posts.author_of(game, message, post):
            players.read_ahead(game, seat, message, posts.said_in(message, post, seat), reader)
    elif message.medium is Medium.EDIT:
        game = LoadedGame.load(referee, message.game_id)
        if seat := posts.author_of(game, message, post_of(message)):
            posts.readings_of_edit(game, seat, message, reader)
    elif message.medium is Medium.TEAM_POST:
        game = LoadedGame.load(referee, message.game_id)
        if seat := team_posts.member_behind(game, message):
            team_posts.read_ahead(game, seat, message, reader)
    elif message.medium is Medium.PRIVATE_EDIT:
        private_edits.read_ahead(LoadedGame.load(referee, message.game_id), message, reader)
    elif message.medium is Medium.PM:
        senders = pms.identify(referee, message)
        if len(senders) == 1 and (seat := senders[0].seat):
            said = pms.said_in(referee, message, seat, senders[0])
            players.read_ahead(LoadedGame.load(referee, seat.game_id), seat, message, said, reader)
    elif mail and not mail.envelope.automatic:
        senders = in_the_named_game(referee, _all_words(mail), identify(referee, mail.envelope))
        if len(senders) == 1 and (seat := senders[0].seat):
            said = player_mail.said_in(mail, seat, senders[0])
            players.read_ahead(LoadedGame.load(referee, seat.game_id), seat, message, said, reader)


def _parse_ahead(referee: Referee, pending: Sequence[Message]) -> dict[int, Mail]:
    """A mail that fails here fails again in its turn, and is set aside."""
    mails = {}
    for message in pending:
        if message.medium is Medium.MAIL:
            with suppress(Exception):
                mails[message.id] = _parse(referee, message)
    return mails


def _parse(referee: Referee, message: Message) -> Mail:
    trusted = referee.settings.trusted_server
    return read_mail(message.raw, trusted_server=trusted, sent_before=lambda e: _sent_to(referee, e))


def _read_mail(referee: Referee, message: Message, parsed: Mail | None, reader: Reader) -> str:
    settings = referee.settings
    if message.oversize:
        if read_envelope(message.raw).automatic:
            return "automatic"
        raise Unreadable(f"the mail is larger than {MAX_MAIL_BYTES // 1_000_000} MB")
    mail = parsed or _parse(referee, message)
    envelope = mail.envelope
    if envelope.automatic or envelope.sender == settings.address:
        bounces.note_bounce(referee, mail, message.at)
        return "automatic"
    senders = identify(referee, envelope)
    if seat := newcomers.newcomer_by_mail(referee, message, mail, senders):
        senders = [Sender(seat, envelope.dmarc == "pass")]
    senders = in_the_named_game(referee, _all_words(mail), senders)
    seat = senders[0].seat if len(senders) == 1 else None
    game = LoadedGame.load(referee, seat.game_id) if seat else None
    if seat and game and not is_too_old(game, message):
        return player_mail.read(game, seat, message, mail, senders[0], reader)
    text = without_keys(mail.words.text, gm_key(referee))
    referee.store.messages.update(message, sender=envelope.sender, text=text, link=envelope.message_id)
    if len(senders) != 1:
        return strangers.answer(referee, message, envelope, senders)
    if seat:
        return "older than the game"
    files = [file.name for file in mail.unread]
    return gm_mail.read(referee.acting_as(envelope.sender), message, senders[0], files)


def _sent_to(referee: Referee, envelope: Envelope) -> list[str]:
    outbox = referee.store.outbox
    answered = [body for tag in dict.fromkeys(tags_of(envelope)) for body in outbox.body_with_tag(str(tag))]
    return [*answered, *outbox.latest_bodies(envelope.sender, ECHOES)]


def _all_words(mail: Mail) -> str:
    return f"{mail.envelope.subject}\n{mail.words.text}"
