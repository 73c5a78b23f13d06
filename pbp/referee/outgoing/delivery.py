"""What is noted when a message has gone out, or has not."""

import sqlite3
from collections.abc import Iterable
from datetime import timedelta

from pbp.faults import log_fault
from pbp.referee import Referee
from pbp.referee.outgoing import outbox
from pbp.store.outbox import Outgoing, Purpose
from pbp.store.seats import Standing

FIRST_RETRY = timedelta(minutes=1)
LAST_RETRY = timedelta(hours=6)
GIVEN_UP = timedelta(days=7)
TOLD_OF_DAMAGE = "damaged message told on"


def note_sent(referee: Referee, letter: Outgoing, link: str = "") -> None:
    with referee.store.transaction():
        referee.store.outbox.note_try(letter, sent_at=referee.clock(), withdrawn=False, error="", link=link)
        if letter.purpose is Purpose.NOTICE:
            referee.store.games.wake(letter.game_id, referee.clock())


def note_failed(referee: Referee, letter: Outgoing, error: str, wait: timedelta | None = None) -> None:
    """It is tried again, less and less often, until it is sent."""
    wait = min(wait or FIRST_RETRY * 2 ** min(letter.attempts, 20), LAST_RETRY)
    referee.store.outbox.note_try(
        letter, attempts=letter.attempts + 1, error=error, retry_at=referee.clock() + wait
    )


def give_up_on(referee: Referee, letter: Outgoing) -> bool:
    """For one that can't be delivered: if it is a stranger's, or is old and its player has left."""
    store = referee.store
    seat = store.seats.get(letter.seat_id) if letter.seat_id else None
    is_old = referee.clock() - letter.created_at > GIVEN_UP
    has_left = seat and (seat.standing is Standing.REMOVED or store.games.get(seat.game_id).over)
    if (has_left and is_old) or (seat is None and letter.purpose is Purpose.SHRUG):
        # Kept, like mail for a seat with no address, so that it still counts towards the daily limits.
        store.outbox.update(letter, recipient="", error="", retry_at=None)
    return not letter.recipient


def load(referee: Referee, numbers: Iterable[int]) -> list[Outgoing]:
    """Those that can be read. The others are put off."""
    letters = []
    for number in numbers:
        try:
            letters.append(referee.store.outbox.get(number))
        except sqlite3.OperationalError:
            raise
        except Exception as fault:
            note_damaged(referee, number, fault)
    return letters


def note_damaged(referee: Referee, number: int, fault: Exception) -> None:
    """The GM hears of it once, and of however many at most once a day."""
    store, now, error = referee.store, referee.clock(), referee.say("damaged", fault=type(fault).__name__)
    with store.transaction():
        if not store.outbox.note_damaged(number, str(error), now + LAST_RETRY):
            return
        log_fault(f"outgoing message {number} was put off", fault)
        if store.memos.recall(TOLD_OF_DAMAGE) != f"{now:%Y-%m-%d}":
            store.memos.remember(TOLD_OF_DAMAGE, f"{now:%Y-%m-%d}")
            outbox.write_to_gm(referee, referee.say("gm_damaged", number=number, error=error))
