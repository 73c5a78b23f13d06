"""Alarms for messages that wait though the server works, such as a provider's block or our own cap."""

from datetime import datetime, timedelta

from markupsafe import Markup

from pbp.faults import log
from pbp.referee import Referee, sources
from pbp.referee.outgoing import outbox
from pbp.referee.sources import ACCOUNT, CAP
from pbp.store.outbox import URGENT
from pbp.store.sources import Source

TOLD_EVERY = timedelta(days=1)


def failures(referee: Referee) -> list[Source]:
    """What now keeps mail from going out."""
    return [source for source in map(referee.store.sources.named, (ACCOUNT, CAP)) if source.failing_since]


def note_cap(referee: Referee, per_day: int, *, holds_mail: bool) -> bool:
    """Returns whether that is news."""
    if not holds_mail:
        lower(referee, CAP)
    if not holds_mail or referee.store.sources.named(CAP).failing_since:
        return False
    error = referee.say("cap_reached", per_day=per_day).unescape()
    raise_alarm(referee, CAP, error, referee.say("gm_cap_reached", per_day=per_day))
    return True


def raise_alarm(referee: Referee, name: str, error: str, to_gm: Markup) -> None:
    """The GM hears once, and of one that comes and goes once a day."""
    store, now = referee.store, referee.clock()
    with store.transaction():
        known = store.sources.named(name)
        store.sources.note(name, error=error, failing_since=known.failing_since or now)
        store.memos.remember(f"{name} raised at", now.isoformat())
        if known.failing_since:
            return
        log.warning("%s: %s", name, error)
        if _since(referee, f"{name} told at") >= TOLD_EVERY:
            store.memos.remember(f"{name} told at", now.isoformat())
            before = store.outbox.last_id()
            outbox.write_to_gm(referee, to_gm)
            for letter in store.outbox.after(before):
                store.outbox.update(letter, rank=URGENT)


def lower(referee: Referee, name: str, *, if_quiet_for: timedelta = timedelta()) -> None:
    if (
        referee.store.sources.named(name).failing_since
        and _since(referee, f"{name} raised at") >= if_quiet_for
    ):
        sources.note_success(referee, name)


def _since(referee: Referee, memo: str) -> timedelta:
    noted = referee.store.memos.recall(memo)
    return abs(referee.clock() - datetime.fromisoformat(noted)) if noted else timedelta.max
