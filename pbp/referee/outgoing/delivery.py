"""What is noted when a mail or a post has gone out, or has not."""

from datetime import timedelta

from pbp.referee import Referee
from pbp.store.outbox import Outgoing, Purpose

FIRST_RETRY = timedelta(minutes=1)
LAST_RETRY = timedelta(hours=6)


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
