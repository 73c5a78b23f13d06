"""Keeps a message that could not be read, for the GM or until its game is mended."""

import sqlite3
from contextlib import suppress

from engines.events import PUBLIC
from parsers.limits import Unreadable
from parsers.mail import read_envelope
from pbp.faults import log_fault
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import pms, posts, strangers, team_posts
from pbp.referee.intake.senders import identify
from pbp.referee.orders import reviews
from pbp.referee.orders.admission import MOST_OPEN_PER_SEAT
from pbp.referee.outgoing import outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.referee.sources import threads
from pbp.store.messages import Medium, Message, Progress
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Seat

SET_ASIDE, STRANDED = "set aside", "waits for its game"


def keep(referee: Referee, message: Message, fault: Exception) -> str:
    game_id = _game_of(referee, message)
    if game_id and not _can_load(referee, game_id):
        referee.store.messages.update(message, progress=Progress.STRANDED, game_id=game_id)
        referee.store.games.wake(game_id, referee.clock())  # which tells the GM of the fault
        return STRANDED
    cause = str(fault) if isinstance(fault, Unreadable) else ""
    try:
        with referee.store.transaction():
            _put_to_gm(referee, message, cause)
    except sqlite3.OperationalError:
        raise
    except Exception as second:  # the game itself is broken, and that must not stop the other games
        log_fault(f"message {message.id} could not be put to review", second)
        outbox.write_to_gm(referee, referee.say("gm_set_aside", number=message.id, cause=cause))
    return SET_ASIDE


def release_stranded(referee: Referee) -> None:
    for game_id in referee.store.messages.games_with_stranded():
        if _can_load(referee, game_id):
            with referee.store.transaction():
                referee.store.messages.unstrand(game_id)


def _can_load(referee: Referee, game_id: int) -> bool:
    try:
        game = LoadedGame.load(referee, game_id)
        game.view(PUBLIC), game.seats(), game.open_reviews(), game.inputs()
    except sqlite3.OperationalError:
        raise
    except Exception:
        return False
    return True


def _game_of(referee: Referee, message: Message) -> int | None:
    if message.medium not in (Medium.MAIL, Medium.PM):
        return message.game_id
    with suppress(Exception):  # It is met again, and logged, when the message is put to the GM.
        if message.medium is Medium.PM:
            (sender,) = pms.identify(referee, message)
            return sender.seat.game_id if sender.seat else None
        envelope = read_envelope(message.raw, trusted_server=referee.settings.trusted_server)
        (sender,) = identify(referee, envelope)
        return sender.seat.game_id if sender.seat and not envelope.automatic else None
    return None


def _put_to_gm(referee: Referee, message: Message, cause: str) -> None:
    seat = _seat_of(referee, message)
    if seat is None:
        return
    game = LoadedGame.load(referee, seat.game_id)
    if game.over:
        return
    waiting = referee.store.reviews.open_for_seat(game.phase.id, seat.id)
    if sum(review.kind is ReviewKind.UNREADABLE for review in waiting) >= MOST_OPEN_PER_SEAT:
        receipts.answer(game, seat, message, Verdict(VerdictKind.TALK, game.say("too_many")), verified=False)
        return
    why = game.say("why_unreadable", cause=cause, number=message.id)
    referee.store.messages.update(message, game_id=game.id, seat_id=seat.id, phase_id=game.phase.id)
    reviews.open_review(game, ReviewKind.UNREADABLE, seat, message, why)
    receipts.answer(game, seat, message, Verdict(VerdictKind.UNSURE, game.say("unreadable", cause=cause)))


def _seat_of(referee: Referee, message: Message) -> Seat | None:
    if message.in_thread:
        return posts.author_of(LoadedGame.load(referee, message.game_id), message, threads.post_of(message))
    if message.medium is Medium.TEAM_POST:
        return team_posts.member_behind(LoadedGame.load(referee, message.game_id), message)
    if message.medium is not Medium.MAIL:
        known = pms.identify(referee, message) if message.medium is Medium.PM else None
        if known and len(known) == 1 and known[0].seat:
            return known[0].seat
        if known != []:
            outbox.write_to_gm(referee, referee.say("gm_set_aside", number=message.id, cause=""))
        return None
    envelope = read_envelope(message.raw, trusted_server=referee.settings.trusted_server)
    referee.store.messages.update(message, sender=envelope.sender, link=envelope.message_id)
    senders = [] if envelope.automatic else identify(referee, envelope)
    if not senders:
        strangers.tell_gm(referee, envelope)
    elif len(senders) > 1 or senders[0].seat is None:
        outbox.write_to_gm(referee, referee.say("gm_set_aside", number=message.id, cause=""))
    return senders[0].seat if len(senders) == 1 else None
