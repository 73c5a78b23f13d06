"""Plays a whole game at a `World` or a `Rig`, in a way that doesn't depend on how fast the daemon is."""

import hashlib
from datetime import timedelta
from itertools import count
from random import Random

from pbp.catalog import find_engine
from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.new_game import Plan
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.orders import settling
from pbp.rehearsal.world import NAME
from pbp.store.messages import Progress

FOR_THE_GM = "reviews", "rulings", "tie"


def play_through(table, kind, seed, until, asleep):
    cast, chance, store = find_engine(kind).cast, Random(seed), table.referee.store
    secrets = (hashlib.sha256(f"{seed} {number}".encode()).digest() for number in count())
    table.referee.new_secret = lambda: next(secrets)
    table.create(Plan(NAME, kind), cast.players)
    said = 0

    def all_is_dealt_with():
        read = sum(row.progress is Progress.DONE for row in store.messages.all())
        return read == said and not store.outbox.unsent()

    while until(all_is_dealt_with) and not (game := table.game()).over:
        if cast.phases and game.phase.number > cast.phases:
            with locked_game(table.referee, NAME) as ending:
                end_game(ending)
            continue
        with asleep():
            for name, utterance in utterances(game, cast, chance):
                table.clock.now += timedelta(minutes=2)
                (table.board.post_as if utterance.in_thread else table.write)(name, utterance.text)
                said += 1
            table.clock.now = game.phase.deadline + timedelta(minutes=1)
        until(lambda: _is_resolved(table.referee, game.phase.id))


def utterances(game, cast, chance):
    """They depend only on how the phase opened, so equal games get equal messages."""
    for name in (seat.name for seat in game.seats()):
        if game.signup:
            yield from ((name, words) for words in cast.entry(game.state.table, name, chance))
        else:
            yield from ((name, words) for words in cast.speak(name, game.view(name), chance))


def _is_resolved(referee, phase_id):
    """The GM acts only when the game waits for them, and then takes each first choice."""
    phase = referee.store.phases.get(phase_id)
    if phase.hold in FOR_THE_GM and referee.store.reviews.waiting_for_gm():
        with referee.store.transaction():
            while waiting := referee.store.reviews.waiting_for_gm():
                settling.pick(referee, waiting[0].id, 1)
    return phase.resolved_at
