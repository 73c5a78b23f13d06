"""One round of the referee's work: read what has arrived, tend the games that are due, tell the GM."""

import sqlite3
from datetime import timedelta

from pbp.faults import log_fault
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm import review_mail
from pbp.referee.intake import pending
from pbp.referee.phases import deadlines
from pbp.referee.phases.holds import Hold

AFTER_A_FAULT = timedelta(minutes=10)
GAMES_AT_ONCE = 50


def tick(referee: Referee) -> bool:
    """Returns whether anything happened that may give the next round work."""
    busy = False
    with referee.store.in_bulk():
        while pending.read_pending(referee):
            busy = True
    due = referee.store.games.due(referee.clock())
    for start in range(0, len(due), GAMES_AT_ONCE):
        with referee.store.transaction():
            for game_id in due[start : start + GAMES_AT_ONCE]:
                busy |= _tend(referee, game_id)
    review_mail.send_reviews(referee)
    return busy


def _tend(referee: Referee, game_id: int) -> bool:
    """A bug in one game holds that game alone."""
    try:
        with referee.store.transaction():
            return deadlines.tend(LoadedGame.load(referee, game_id))
    except sqlite3.OperationalError:
        raise
    except Exception as fault:
        game = referee.store.games.get(game_id)
        log_fault(f"game {game.name} is held", fault)
        hold = Hold("fault", referee.say("hold_fault", fault=type(fault).__name__))
        deadlines.note_hold(referee, game, referee.store.phases.get(game.phase_id), hold)
        referee.store.games.update(game, wake_at=referee.clock() + AFTER_A_FAULT)
        return False
