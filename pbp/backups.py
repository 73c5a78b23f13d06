"""Copies of the database, and what must be done when one is put back."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from pbp.problem import Problem
from pbp.referee import Referee, sources
from pbp.referee.game import log
from pbp.referee.outgoing import outbox
from pbp.store import OWNER_ONLY, Store, copies
from pbp.store.messages import Medium
from pbp.texts.plain import plain

TAKEN_AT = "backup taken at"
"""Only a backup has this memo, so it is known for one even if it is copied back by hand."""
JOURNALS = "-wal", "-shm"
SPARE_NUMBERS = 1000


def back_up(referee: Referee, target: Path) -> None:
    if target.exists():
        raise Problem(f"{target} is already there, and is left as it is.")
    with _partial(target) as partial:
        referee.store.back_up(partial)
        copies.add_memo(partial, TAKEN_AT, referee.clock().isoformat())
        partial.rename(target)


def put_back(backup: Path, database: Path, now: datetime) -> Path | None:
    """No daemon may be running. Returns where the database that was there is kept."""
    written_at = datetime.fromtimestamp(backup.stat().st_mtime, now.tzinfo)
    with _partial(database) as partial:
        try:
            copies.copy_if_sound(backup, partial)
            copies.add_memo(partial, TAKEN_AT, written_at.isoformat())
            Store(partial).close()
        except (sqlite3.DatabaseError, Problem) as fault:
            why = str(fault).replace(str(partial), str(backup))
            raise Problem(f"{backup} cannot be restored, and nothing was changed: {why}") from None
        kept = _set_aside(database, now)
        partial.rename(database)
    return kept


def take_up(referee: Referee) -> list[str]:
    """If the database is a backup, pauses its games and returns their names: the world has moved on."""
    store, now = referee.store, referee.clock()
    with store.transaction():
        if not (noted := store.memos.recall(TAKEN_AT)):
            return []
        store.memos.forget(TAKEN_AT)
        taken_at = datetime.fromisoformat(noted)
        _skip_mail_numbers(store, SPARE_NUMBERS + abs(int((now - taken_at).total_seconds())))
        _doubt_unsent_posts(store, taken_at)
        taken, games = f"{taken_at:%Y-%m-%d %H:%M} UTC", store.games.running()
        for game in games:
            # As of now and not of the backup, or orders for later phases would count in the backup's.
            store.games.update(game, paused_at=game.paused_at or now)
            store.games.wake(game.id, now)
            log.note(referee, game.id, "restore", plain(referee.say("did_restore", taken=taken)))
        names = [game.name for game in games]
        if names:
            outbox.write_to_gm(referee, referee.say("gm_restored", taken=taken, games=names))
        return names


def _skip_mail_numbers(store: Store, count: int) -> None:
    """With a number used twice, a provider drops the second mail, or a reply answers the wrong one."""
    for seat in store.seats.all():
        store.seats.update(seat, mails=seat.mails + count)
    store.memos.remember("mails to gm", str(int(store.memos.recall("mails to gm") or 0) + count))


def _doubt_unsent_posts(store: Store, since: datetime) -> None:
    """They have probably gone out since, so they are looked for first."""
    for post in store.outbox.unsent():
        if post.medium is Medium.POST and not post.tried_after:
            thread = store.sources.named(sources.thread_of(store.games.get(post.game_id)))
            store.outbox.update(post, tried_after=thread.cursor)
        elif post.medium is Medium.PM and not post.tried_after:
            store.outbox.update(post, tried_after=since.isoformat())


def _set_aside(database: Path, now: datetime) -> Path | None:
    """Its journal goes too. Left behind, it would be played into the backup."""
    kept = database.with_name(f"{database.name}.replaced-{now:%Y%m%d-%H%M%S}")
    for ending in "", *JOURNALS:
        if (file := Path(f"{database}{ending}")).exists():
            file.rename(f"{kept}{ending}")
    return kept if kept.exists() else None


@contextmanager
def _partial(target: Path) -> Iterator[Path]:
    """So that no half-written file ever has the target's name."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(OWNER_ONLY)
    try:
        yield partial
    finally:
        for ending in "", "-journal", ".lock", *JOURNALS:
            Path(f"{partial}{ending}").unlink(missing_ok=True)
