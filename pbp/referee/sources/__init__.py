"""What is known of each source: how far it has been read, and whether it works."""

from datetime import datetime, timedelta

from pbp.faults import log
from pbp.referee import Referee
from pbp.referee.outgoing import outbox
from pbp.store import Store
from pbp.store.games import Game
from pbp.store.sources import Source

INBOX = "inbox"
SENDING = "outgoing mail"
ACCOUNT = "mail account"
CAP = "daily cap"
PATIENCE = timedelta(minutes=10)


def thread_of(game: Game) -> str:
    return f"thread of {game.name}"


def posting_of(game: Game) -> str:
    return f"posting for {game.name}"


def failing(referee: Referee) -> list[Source]:
    """Of those that are in use."""
    games = referee.store.games.with_threads()
    names = [INBOX, SENDING, ACCOUNT, CAP, *map(thread_of, games), *map(posting_of, games)]
    return [source for source in map(referee.store.sources.named, names) if source.failing_since]


def note(store: Store, name: str, **changes: object) -> None:
    with store.transaction():
        store.sources.note(name, **changes)


def note_success(referee: Referee, name: str, **reads: datetime) -> None:
    with referee.store.transaction():
        known = referee.store.sources.named(name)
        if known.told:
            outbox.mail_gm(referee, referee.say("source_back", source=name))
        if known.failing_since:
            log.info("%s: works again", name)
        if reads or known.error or not known.id:
            note(referee.store, name, error="", failing_since=None, told=False, **reads)


def note_failure(referee: Referee, name: str, error: str, *, urgent: bool = False) -> None:
    """The GM hears once: at once if waiting can't help, else when it has lasted a while."""
    with referee.store.transaction():
        known, now = referee.store.sources.named(name), referee.clock()
        since = min(known.failing_since or now, now)  # the clock may have been put back
        tell = not known.told and (urgent or now - since >= PATIENCE)
        note(referee.store, name, error=error, failing_since=since, told=known.told or tell)
        if error != known.error:
            log.warning("%s: %s", name, error)
        if tell:
            outbox.mail_gm(referee, referee.say("source_failing", source=name, error=error))
