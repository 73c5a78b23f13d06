"""Powers over a game's clock."""

from datetime import datetime

from parsers.limits import Unreadable
from parsers.times import read_length, read_time
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.game.schedule import whole_minute
from pbp.referee.gm.powers import require_running
from pbp.referee.orders import queue
from pbp.referee.outgoing import outbox


def extend(game: LoadedGame, by_or_until: str) -> str:
    """By a length ("12h"), counted from the deadline or from now if that has passed, or until a time."""
    require_running(game)
    if game.phase.completed_at:
        raise Problem(f"{game.phase.name} was closed by an order. Cancel that order to open it again.")
    try:
        deadline = max(game.phase.deadline, game.now) + read_length(by_or_until)
    except Unreadable:
        deadline = read_time(by_or_until, game.now, game.zone)
    if deadline <= game.phase.deadline:
        raise Problem(f"that is no later than the deadline, {game.when(game.phase.deadline)}.")
    queue.set_deadline(game, whole_minute(deadline))
    _announce(game, "extended")
    return done(game, "extend", phase=game.phase.name, deadline=game.when(game.phase.deadline))


def pause(game: LoadedGame) -> str:
    """Orders are still taken, but nothing resolves."""
    require_running(game)
    if game.record.paused_at:
        raise Problem(f"{game.name} is already paused.")
    game.store.games.update(game.record, paused_at=game.now)
    _announce(game, "paused")
    return done(game, "pause")


def resume(game: LoadedGame) -> str:
    """The phase gets back the time that it had left."""
    require_running(game)
    paused_at, deadline = game.record.paused_at, game.phase.deadline
    if paused_at is None:
        raise Problem(f"{game.name} is not paused.")
    game.store.games.update(game.record, paused_at=None, wake_at=game.now)
    if paused_at < deadline:
        queue.set_deadline(game, whole_minute(game.now + (deadline - paused_at)))
    _announce(game, "resumed")
    return done(game, "resume", deadline=game.when(game.phase.deadline))


def resolve_now(game: LoadedGame, phase: str, *, go_on: bool = False) -> str:
    """Moves the deadline to now. With `go_on` it no longer waits for a source, a notice or a review."""
    require_running(game, phase)
    if game.record.paused_at:
        raise Problem(f"{game.name} is paused. Resume it first.")
    game.store.phases.update(game.phase, deadline=min(game.now, game.phase.deadline))
    if go_on:
        game.store.phases.update(game.phase, waived=True)
    return done(game, "resolve", phase=game.phase.name, go_on=go_on)


def hold_for_clock(referee: Referee, last_seen: datetime) -> None:
    """The system clock has jumped, so every game is paused as of the last time that could be trusted."""
    with referee.store.transaction():
        games = [game for game in referee.store.games.running() if not game.paused_at]
        for game in games:
            referee.store.games.update(game, paused_at=last_seen, wake_at=referee.clock())
            done(LoadedGame(referee, game), "hold_for_clock")
        if games:
            times = {
                "before": f"{last_seen:%Y-%m-%d %H:%M} UTC",
                "after": f"{referee.clock():%Y-%m-%d %H:%M} UTC",
            }
            outbox.mail_gm(
                referee, referee.say("gm_clock_jump", games=[game.name for game in games], **times)
            )


def _announce(game: LoadedGame, macro: str) -> None:
    words = game.say(macro, phase=game.phase.name, deadline=outbox.deadline_line(game))
    outbox.tell_all(game, words, mail_too=True)
