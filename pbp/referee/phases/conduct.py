"""Prods players who fall silent in the thread, and flags to the GM those who stay so or speak out of turn."""

from datetime import datetime, timedelta

from pbp.referee.game import log
from pbp.referee.game.activity import talkers
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import outbox
from pbp.referee.sources import thread_of
from pbp.store.flags import Flag, FlagKind
from pbp.store.messages import Message
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat

LATEST_READ = timedelta(minutes=30)
"""Nobody is called silent on a read of the thread that is older than this."""


def note_post(game: LoadedGame, seat: Seat, post: Message) -> None:
    if game.policy.prod_hours and (seat.quiet_since is None or seat.quiet_since < post.at):
        game.store.seats.update(seat, quiet_since=post.at)
    present = game.present
    if present and post.at >= game.phase.opened_at:
        if seat.name in present.out and game.engine.hidden_roles:
            _flag(game, seat, FlagKind.POSTED_WHEN_OUT, post.link)
        elif present.silent:
            _flag(game, seat, FlagKind.POSTED_IN_SILENCE, post.link)


def prod_the_silent(game: LoadedGame) -> datetime | None:
    """Returns when to look again."""
    present = game.present
    if not game.policy.prod_hours or present is None or present.silent or game.record.paused_at:
        return None
    seats, patience = talkers(game), timedelta(hours=game.policy.prod_hours)
    for seat in seats:
        if seat.quiet_since is None:
            game.store.seats.update(seat, quiet_since=game.phase.opened_at)
    overdue = [seat for seat in seats if _quiet_since(seat) + patience <= game.now]
    if overdue and not _thread_is_read(game):
        return game.now + LATEST_READ
    for seat in overdue:
        _prod(game, seat)
    return min((_quiet_since(seat) + patience for seat in seats), default=None)


def excuse(game: LoadedGame, since: datetime) -> None:
    """A night or a pause ends now, and counts as nobody's silence."""
    for seat in game.seats() if game.policy.prod_hours else ():
        if seat.quiet_since:
            game.store.seats.update(seat, quiet_since=min(seat.quiet_since + (game.now - since), game.now))


def _quiet_since(seat: Seat) -> datetime:
    return max(filter(None, (seat.quiet_since, seat.away_until)))


def _thread_is_read(game: LoadedGame) -> bool:
    read_from = game.store.sources.named(thread_of(game.record)).read_from
    return read_from is not None and game.now - read_from <= LATEST_READ


def _prod(game: LoadedGame, seat: Seat) -> None:
    hours = game.policy.prod_hours
    game.store.seats.update(seat, quiet_since=game.now, prods=seat.prods + 1)
    if game.can_reach(seat):
        words = game.say("prod", hours=hours, thread=game.thread, deadline=outbox.deadline_line(game))
        outbox.write_to(game, seat, Purpose.NEWS, words)
    else:
        outbox.remark(game, seat.name, game.say("prod_in_thread", name=seat.name, hours=hours))
    log.done(game, "prod", macro="did_prod_for_silence", name=seat.name, hours=hours)
    if 0 < game.policy.prods_to_flag <= seat.prods:
        _flag(game, seat, FlagKind.INACTIVE)


def _flag(game: LoadedGame, seat: Seat, kind: FlagKind, link: str = "") -> None:
    """Once in a phase for each seat and kind."""
    flag = Flag(game_id=game.id, seat_id=seat.id, phase_id=game.phase.id, kind=kind, at=game.now, link=link)
    if game.store.flags.has_like(flag):
        return
    game.store.flags.add(flag)
    words = game.say(
        "gm_flag",
        game=game.name,
        phase=game.phase.name,
        kind=kind.value,
        seat=seat,
        link=link,
        waiting=game.waiting_list(),
    )
    outbox.write_to_gm(game.referee, words)
