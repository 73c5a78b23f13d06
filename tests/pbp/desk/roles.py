"""The desk's games roll real dice, so a test has to look up who has which role."""

from tests.players import PLAYERS


def dod_of(world):
    game = world.game()
    return next(name for name in PLAYERS if game.view(name)["me"]["is_dod"])


def victim_of(dod):
    return next(name for name in PLAYERS if name != dod)
