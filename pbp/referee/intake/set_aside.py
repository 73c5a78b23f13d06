"""Keeps a message that could not be read, for the GM."""

import sqlite3

from parsers.limits import Unreadable
from parsers.mail import read_envelope
from pbp.faults import log_fault
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import posts, strangers
from pbp.referee.intake.senders import identify
from pbp.referee.orders import reviews
from pbp.referee.orders.admission import MOST_OPEN_PER_SEAT
from pbp.referee.outgoing import outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.referee.sources import threads
from pbp.store.messages import Message
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Seat

SET_ASIDE = "set aside"


def keep(referee: Referee, message: Message, fault: Exception) -> str:
    cause = str(fault) if isinstance(fault, Unreadable) else ""
    try:
        with referee.store.transaction():
            _put_to_gm(referee, message, cause)
    except sqlite3.OperationalError:
        raise
    except Exception as second:  # the game itself is broken, and that must not stop the other games
        log_fault(f"message {message.id} could not be put to review", second)
        outbox.mail_gm(referee, referee.say("gm_set_aside", number=message.id, cause=cause))
    return SET_ASIDE


def _put_to_gm(referee: Referee, message: Message, cause: str) -> None:
    seat = _seat_of(referee, message)
    if seat is None:
        return
    game = LoadedGame.load(referee, seat.game_id)
    if game.over or sum(r.seat_id == seat.id for r in game.open_reviews()) >= MOST_OPEN_PER_SEAT:
        return
    why = game.say("why_unreadable", cause=cause, number=message.id)
    referee.store.messages.update(message, game_id=game.id, seat_id=seat.id, phase_id=game.phase.id)
    reviews.open_review(game, ReviewKind.UNREADABLE, seat, message, why)
    receipts.answer(game, seat, message, Verdict(VerdictKind.UNSURE, game.say("unreadable", cause=cause)))


def _seat_of(referee: Referee, message: Message) -> Seat | None:
    if message.in_thread:
        return posts.author_of(LoadedGame.load(referee, message.game_id), message, threads.post_of(message))
    envelope = read_envelope(message.raw, trusted_server=referee.settings.trusted_server)
    referee.store.messages.update(message, sender=envelope.sender, link=envelope.message_id)
    senders = [] if envelope.automatic else identify(referee, envelope)
    if not senders:
        strangers.tell_gm(referee, envelope)
    elif len(senders) > 1 or senders[0].seat is None:
        outbox.mail_gm(referee, referee.say("gm_set_aside", number=message.id, cause=""))
    return senders[0].seat if len(senders) == 1 else None
