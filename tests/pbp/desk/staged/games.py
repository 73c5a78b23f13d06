"""Any game, brought to its first phase with the sheets of its simulated players."""

from random import Random

from pbp.catalog import find_engine
from pbp.referee.orders import settling


def begin(stage, kind):
    """Returns the players."""
    cast, chance = find_engine(kind).cast, Random(1)
    stage.start(kind, cast.players, {}, None)
    if signup := stage.game.signup:
        for name in cast.players:
            for sheet in cast.entry(signup.table, name, chance):
                stage.mail(name, sheet.text)
        stage.run_to_deadline()
    while stage.game.signup:
        settling.pick(stage.referee, stage.reviews[0].id, 1)
        stage.settle()
    return cast.players


def play_to_a_ruling(stage):
    cast, chance = stage.game.engine.cast, Random(1)
    if stage.game.engine.id == "underdark":  # whose simulated players keep to the rules
        stage.mail(stage.game.phase.turn_of, "Flood the lower tunnels.")
        return _ruling(stage)
    for _ in range(100):
        for name in (seat.name for seat in stage.game.seats()):
            for said in cast.speak(name, stage.game.view(name), chance):
                (stage.post if said.in_thread else stage.mail)(name, said.text)
                if ruling := _ruling(stage):
                    return ruling
        stage.run_to_deadline()
        if ruling := _ruling(stage):
            return ruling
    raise AssertionError("the game asked for no ruling")


def _ruling(stage):
    return next((review for review in stage.reviews if review.kind == "ruling"), None)
