"""What is known of each source: how far it has been read, and whether it works."""

from datetime import datetime, timedelta

from pbp.faults import log
from pbp.referee import Referee
from pbp.referee.game.addresses import account_at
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


def team_thread_of(game: Game, team: str) -> str:
    return f"{team} thread of {game.name}"


def locking_of(game: Game) -> str:
    return f"locking of the thread of {game.name}"


def inbox_at(board: str) -> str:
    return f"forum inbox at {board}"


def sending_at(board: str) -> str:
    return f"sending of private messages at {board}"


def room_at(board: str) -> str:
    return f"room in the forum inbox at {board}"


def boards_in_use(referee: Referee) -> list[str]:
    """The forums on which private messages are read."""
    accounts = filter(None, map(account_at, referee.settings.gm_addresses))
    return sorted(referee.store.games.boards() | {account.board for account in accounts})


def names_for(store: Store, game: Game) -> list[str]:
    """Those of one game alone."""
    teams = [team_thread_of(game, thread.team) for thread in store.team_threads.of_game(game.id)]
    locking = [locking_of(game)] if game.policy.get("lock_at_night") else []
    return [thread_of(game), posting_of(game), *teams, *locking] if game.thread else []


def failing(referee: Referee) -> list[Source]:
    """Of those that are in use."""
    names = [INBOX, SENDING, ACCOUNT, CAP] if referee.settings.address else []
    names += [name for game in referee.store.games.with_threads() for name in names_for(referee.store, game)]
    names += [name(board) for board in boards_in_use(referee) for name in (inbox_at, sending_at, room_at)]
    return [source for source in map(referee.store.sources.named, names) if source.failing_since]


def note(store: Store, name: str, **changes: object) -> None:
    with store.transaction():
        store.sources.note(name, **changes)


def note_success(referee: Referee, name: str, **reads: datetime) -> None:
    with referee.store.transaction():
        known = referee.store.sources.named(name)
        if known.told:
            outbox.write_to_gm(referee, referee.say("source_back", source=name))
        if known.failing_since:
            log.info("%s: works again", name)
        if reads or known.error or not known.id:
            note(referee.store, name, error="", failing_since=None, told=False, **reads)


def note_failure(
    referee: Referee, name: str, error: str, *, urgent: bool = False, minor: bool = False
) -> None:
    """The GM hears once: at once if waiting can't help, else when it has lasted a while.

    Of a `minor` source they don't hear, if they have been told of the same error at another.
    """
    with referee.store.transaction():
        known, now = referee.store.sources.named(name), referee.clock()
        since = min(known.failing_since or now, now)  # the clock may have been put back
        tell = not known.told and (urgent or now - since >= PATIENCE)
        tell = tell and not (minor and referee.store.sources.any_told_of(error))
        note(referee.store, name, error=error, failing_since=since, told=known.told or tell)
        if error != known.error:
            log.warning("%s: %s", name, error)
        if tell:
            outbox.write_to_gm(referee, referee.say("source_failing", source=name, error=error))
