"""One round of the referee's work: read what has arrived, tend the games that are due, tell the GM."""

import sqlite3
from contextlib import suppress
from datetime import timedelta

from pbp.faults import log_fault
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm import review_mail
from pbp.referee.intake import pending
from pbp.referee.outgoing import outbox
from pbp.referee.phases import deadlines

AFTER_A_FAULT = timedelta(minutes=10)
GAMES_AT_ONCE = 50


def tick(referee: Referee) -> bool:
    """Returns whether anything happened that may give the next round work."""
    store, busy = referee.store, False
    with store.in_bulk():
        while pending.read_pending(referee):
            busy = True
    due, closed = store.games.due(referee.clock()), store.phases.games_closed(referee.clock())
    for game_id in due:
        if game_id in closed:
            busy |= _tend(referee, game_id, _prepared(referee, game_id))
    running = [game_id for game_id in due if game_id not in closed]
    for start in range(0, len(running), GAMES_AT_ONCE):
        with store.transaction():
            for game_id in running[start : start + GAMES_AT_ONCE]:
                busy |= _tend(referee, game_id)
    review_mail.send_reviews(referee)
    return busy


def _prepared(referee: Referee, game_id: int) -> LoadedGame | None:
    with suppress(Exception):  # a fault is met again under the lock, and is dealt with there
        game = LoadedGame.load(referee, game_id)
        deadlines.prepare(game)
        return game
    return None


def _tend(referee: Referee, game_id: int, prepared: LoadedGame | None = None) -> bool:
    try:
        with referee.store.transaction():
            if prepared:
                prepared.reload()
            return deadlines.tend(prepared or LoadedGame.load(referee, game_id))
    except sqlite3.OperationalError:
        raise
    except Exception as fault:
        _hold(referee, game_id, fault)
        return False


def _hold(referee: Referee, game_id: int, fault: Exception) -> None:
    """A fault in one game holds that game alone. Nothing is loaded here, since that may be what failed."""
    store = referee.store
    name = store.games.name_of(game_id)
    log_fault(f"game {name} is held", fault)
    why = referee.say("hold_fault", fault=str(fault) if isinstance(fault, Problem) else type(fault).__name__)
    with store.transaction():
        if phase := store.phases.hold_present(game_id, "fault", why):
            outbox.write_to_gm(referee, referee.say("gm_hold", game=name, phase=phase, why=why))
        store.games.wake(game_id, referee.clock() + AFTER_A_FAULT)
