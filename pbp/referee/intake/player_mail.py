"""Reads a player's mail."""

from dataclasses import replace

from parsers.mail import Mail, attachment_bytes
from pbp.referee.game.keys import own_subject, without_keys
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import players
from pbp.referee.intake.senders import Sender
from pbp.referee.intake.understanding import Reader, Said, takes_verbatim
from pbp.store.messages import Message
from pbp.store.seats import Seat

DUPLICATE = "delivered twice"
MOST_KEPT = 20
"""How many of a mail's files go with its orders. The receipt names any others."""


def read(game: LoadedGame, seat: Seat, message: Message, mail: Mail, sender: Sender, reader: Reader) -> str:
    said, envelope = said_in(mail, seat, sender), mail.envelope
    message.sender, message.link, message.text = envelope.sender, envelope.message_id, said.words.text
    message.game_id, message.seat_id, message.phase_id = game.id, seat.id, game.phase.id
    message.vouched = sender.authentic
    if not game.store.messages.file_unless_copy(message):
        return DUPLICATE
    if sender.authentic and (seat.bouncing or not seat.confirmed):
        game.store.seats.update(seat, bouncing=False, confirmed=True)
    if mail.unread and takes_verbatim(game, seat):
        kept = mail.unread[:MOST_KEPT]
        files = (
            game.store.files.keep(file.name, attachment_bytes(message.raw, file.number)) for file in kept
        )
        game.store.messages.update(message, attachments=tuple(files))
        said = replace(said, attachments=said.attachments[MOST_KEPT:])
    return players.take(game, seat, message, said, reader)


def said_in(mail: Mail, seat: Seat, sender: Sender) -> Said:
    return Said(
        replace(mail.words, text=without_keys(mail.words.text, seat.key)),
        sender.authentic,
        without_keys(own_subject(mail.envelope.subject), seat.key),
        sender.answered,
        [attachment.name for attachment in mail.unread],
    )
