"""Keeps a message that could not be read, for the GM."""

import sqlite3

from parsers.limits import Unreadable
from parsers.mail import read_envelope
from pbp.faults import log_fault
from pbp.referee import Referee, outbox, posts, receipts, reviews, strangers, threads
from pbp.referee.orders import MOST_OPEN_PER_SEAT
from pbp.referee.play import Play
from pbp.referee.receipts import Fate, Verdict
from pbp.referee.senders import identify
from pbp.store.records import Matter, Medium, Message, Seat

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
    play = Play.load(referee, seat.game_id)
    if play.game.over or sum(r.seat_id == seat.id for r in play.open_reviews()) >= MOST_OPEN_PER_SEAT:
        return
    why = play.say("why_unreadable", cause=cause, number=message.id)
    referee.store.messages.update(message, game_id=play.game.id, seat_id=seat.id, phase_id=play.phase.id)
    reviews.open_review(play, Matter.UNREADABLE, seat, message, why)
    receipts.answer(play, seat, message, Verdict(Fate.UNSURE, play.say("unreadable", cause=cause)))


def _seat_of(referee: Referee, message: Message) -> Seat | None:
    if message.medium is not Medium.MAIL:
        return posts.author_of(Play.load(referee, message.game_id), threads.post_of(message))
    envelope = read_envelope(message.raw, trusted_server=referee.office.trusted_server)
    referee.store.messages.update(message, sender=envelope.sender, link=envelope.message_id)
    senders = [] if envelope.automatic else identify(referee, envelope)
    if not senders:
        strangers.tell_gm(referee, envelope)
    elif len(senders) > 1 or senders[0].seat is None:
        outbox.mail_gm(referee, referee.say("gm_set_aside", number=message.id, cause=""))
    return senders[0].seat if len(senders) == 1 else None
