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
