"""Powers over a game's clock."""

from datetime import datetime, timedelta

from parsers.limits import Unreadable
from parsers.times import read_length, read_time
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game import log
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.game.schedule import whole_minute
from pbp.referee.gm.powers import require_running
from pbp.referee.orders import queue
from pbp.referee.outgoing import outbox
from pbp.referee.phases import conduct
from pbp.texts.plain import plain


def extend(game: LoadedGame, by_or_until: str, reason: str = "") -> str:
    """By a length ("12h"), counted from the deadline or from now if that has passed, or until a time."""
    require_running(game)
    if game.phase.completed_at:
        raise Problem(f"{game.phase.name} was closed by an order. Cancel that order to open it again.")
    _bring_the_pause_up_to_now(game)
    try:
        deadline = max(game.phase.deadline, game.now) + read_length(by_or_until)
    except Unreadable:
        deadline = read_time(by_or_until, game.now, game.zone)
    if deadline <= game.phase.deadline:
        raise Problem(f"that is no later than the deadline, {game.when(game.phase.deadline)}.")
    queue.set_deadline(game, whole_minute(deadline))
    game.store.phases.update(game.phase, waived=False)
    outbox.announce_deadline(game, "extended", reason)
    if game.record.paused_at:
        hours = round((game.phase.deadline - game.now) / timedelta(hours=1), 1)
        return done(game, "extend", reason, macro="did_extend_paused", phase=game.phase.name, hours=hours)
    return done(game, "extend", reason, phase=game.phase.name, deadline=game.when(game.phase.deadline))


def pause(game: LoadedGame) -> str:
    """Orders are still taken, but nothing resolves."""
    require_running(game)
    if game.record.paused_at:
        raise Problem(f"{game.name} is already paused.")
    game.store.games.update(game.record, paused_at=game.now)
    outbox.announce_deadline(game, "paused")
    return done(game, "pause")


def resume(game: LoadedGame) -> str:
    """The phase gets back the time that it had left."""
    require_running(game)
    if game.record.paused_at is None:
        raise Problem(f"{game.name} is not paused.")
    if _bring_the_pause_up_to_now(game):
        queue.set_deadline(game, whole_minute(game.phase.deadline))
    game.store.games.update(game.record, paused_at=None, wake_at=game.now)
    outbox.announce_deadline(game, "resumed")
    return done(game, "resume", deadline=game.when(game.phase.deadline))


def resolve_now(game: LoadedGame, phase: str, *, go_on: bool = False) -> str:
    """Moves the deadline to now. With `go_on` it no longer waits for a source, a notice or a review."""
    require_running(game, phase)
    if game.record.paused_at:
        raise Problem(f"{game.name} is paused. Resume it first.")
    game.store.phases.update(game.phase, deadline=min(game.now, game.phase.deadline), graced=True)
    if go_on:
        game.store.phases.update(game.phase, waived=True)
    return done(game, "resolve", phase=game.phase.name, go_on=go_on)


def hold_for_clock(referee: Referee, last_seen: datetime) -> None:
    """The system clock has jumped, so every game is paused as of the last time that could be trusted."""
    with referee.store.transaction():
        games = [game for game in referee.store.games.running() if not game.paused_at]
        for game in games:
            referee.store.games.update(game, paused_at=last_seen, wake_at=referee.clock())
            log.note(referee, game.id, "hold_for_clock", plain(referee.say("did_hold_for_clock")))
        if games:
            times = {
                "before": f"{last_seen:%Y-%m-%d %H:%M} UTC",
                "after": f"{referee.clock():%Y-%m-%d %H:%M} UTC",
            }
            outbox.write_to_gm(
                referee, referee.say("gm_clock_jump", games=[game.name for game in games], **times)
            )


def _bring_the_pause_up_to_now(game: LoadedGame) -> bool:
    """So that the deadline lies as far ahead as the time that is left. Returns whether any is."""
    paused_at, deadline = game.record.paused_at, game.phase.deadline
    if paused_at is None:
        return False
    game.store.games.update(game.record, paused_at=game.now)
    if not (game.present and game.present.silent):
        conduct.excuse(game, since=paused_at)
    if paused_at < deadline:
        game.store.phases.update(game.phase, deadline=game.deadline_if_stopped(paused_at))
    return paused_at < deadline
