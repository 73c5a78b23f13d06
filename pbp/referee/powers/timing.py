"""Powers over a game's clock."""

from datetime import datetime

from parsers.limits import Unreadable
from parsers.times import read_length, read_time
from pbp.problem import Problem
from pbp.referee import Referee, outbox, queue
from pbp.referee.play import Play
from pbp.referee.powers import done, require_running
from pbp.referee.schedule import whole_minute


def extend(play: Play, by_or_until: str) -> str:
    """By a length ("12h"), counted from the deadline or from now if that has passed, or until a time."""
    require_running(play)
    if play.phase.completed_at:
        raise Problem(f"{play.phase.name} was closed by an order. Cancel that order to open it again.")
    try:
        deadline = max(play.phase.deadline, play.now) + read_length(by_or_until)
    except Unreadable:
        deadline = read_time(by_or_until, play.now, play.zone)
    if deadline <= play.phase.deadline:
        raise Problem(f"that is no later than the deadline, {play.when(play.phase.deadline)}.")
    queue.set_deadline(play, whole_minute(deadline))
    _announce(play, "extended")
    return done(play, "extend", phase=play.phase.name, deadline=play.when(play.phase.deadline))


def pause(play: Play) -> str:
    """Orders are still taken, but nothing resolves."""
    require_running(play)
    if play.game.paused_at:
        raise Problem(f"{play.game.name} is already paused.")
    play.store.games.update(play.game, paused_at=play.now)
    _announce(play, "paused")
    return done(play, "pause")


def resume(play: Play) -> str:
    """The phase gets back the time that it had left."""
    require_running(play)
    paused_at, deadline = play.game.paused_at, play.phase.deadline
    if paused_at is None:
        raise Problem(f"{play.game.name} is not paused.")
    play.store.games.update(play.game, paused_at=None, wake_at=play.now)
    if paused_at < deadline:
        queue.set_deadline(play, whole_minute(play.now + (deadline - paused_at)))
    _announce(play, "resumed")
    return done(play, "resume", deadline=play.when(play.phase.deadline))


def resolve_now(play: Play, phase: str, *, go_on: bool = False) -> str:
    """Moves the deadline to now. With `go_on` it no longer waits for a source, a notice or a review."""
    require_running(play, phase)
    if play.game.paused_at:
        raise Problem(f"{play.game.name} is paused. Resume it first.")
    play.store.phases.update(play.phase, deadline=min(play.now, play.phase.deadline))
    if go_on:
        play.store.phases.update(play.phase, waived=True)
    return done(play, "resolve", phase=play.phase.name, go_on=go_on)


def hold_for_clock(referee: Referee, last_seen: datetime) -> None:
    """The system clock has jumped, so every game is paused as of the last time that could be trusted."""
    with referee.store.transaction():
        games = referee.store.games.all("NOT over AND paused_at IS NULL")
        for game in games:
            referee.store.games.update(game, paused_at=last_seen, wake_at=referee.clock())
            done(Play(referee, game), "hold_for_clock")
        if games:
            times = {
                "before": f"{last_seen:%Y-%m-%d %H:%M} UTC",
                "after": f"{referee.clock():%Y-%m-%d %H:%M} UTC",
            }
            outbox.mail_gm(
                referee, referee.say("gm_clock_jump", games=[game.name for game in games], **times)
            )


def _announce(play: Play, macro: str) -> None:
    words = play.say(macro, phase=play.phase.name, deadline=outbox.deadline_line(play))
    outbox.tell_all(play, words, mail_too=True)
