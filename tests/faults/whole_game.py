"""Plays a whole game at a `World` or a `Rig`, in a way that doesn't depend on how fast the daemon is."""

import hashlib
from datetime import timedelta
from itertools import count
from random import Random

from pbp.catalog import find_engine
from pbp.referee import reviews, settling
from pbp.referee.founding import Plan
from pbp.referee.play import playing
from pbp.referee.powers.phases import end_game
from pbp.rehearsal.world import NAME
from pbp.store.records import Progress

FOR_THE_GM = "reviews", "rulings", "tie"


def play_through(table, game, seed, until, asleep):
    cast, chance, store = find_engine(game).cast, Random(seed), table.referee.store
    secrets = (hashlib.sha256(f"{seed} {number}".encode()).digest() for number in count())
    table.referee.new_secret = lambda: next(secrets)
    table.create(Plan(NAME, game), cast.players)
    said = 0

    def all_is_dealt_with():
        read = store.messages.count("progress = ?", Progress.DONE)
        return read == said and not store.outbox.count("sent_at IS NULL")

    while until(all_is_dealt_with) and not (play := table.play()).game.over:
        if cast.phases and play.phase.number > cast.phases:
            with playing(table.referee, NAME) as ending:
                end_game(ending)
            continue
        with asleep():
            for name, utterance in utterances(play, cast, chance):
                table.clock.now += timedelta(minutes=2)
                (table.board.post_as if utterance.in_thread else table.mail)(name, utterance.text)
                said += 1
            table.clock.now = play.phase.deadline + timedelta(minutes=1)
        until(lambda: _is_resolved(table.referee, play.phase.id))


def utterances(play, cast, chance):
    """They depend only on how the phase opened, so equal games get equal messages."""
    for name in (seat.name for seat in play.seats()):
        if play.in_signup:
            yield from ((name, words) for words in cast.entry(play.state.table, name, chance))
        else:
            yield from ((name, words) for words in cast.speak(name, play.view(name), chance))


def _is_resolved(referee, phase_id):
    """The GM acts only when the game waits for them, and then takes each first choice."""
    phase = referee.store.phases.get(phase_id)
    if phase.hold in FOR_THE_GM and reviews.waiting_for_gm(referee.store):
        with referee.store.transaction():
            while waiting := reviews.waiting_for_gm(referee.store):
                settling.pick(referee, waiting[0].id, 1)
    return phase.resolved_at
