import pytest

from pbp.referee.gm.powers.orders import announce, cancel_orders, decree, enter_order
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.gm.powers.rollback import roll_back
from pbp.referee.gm.powers.seats import change_address, remove_player, replace_player
from pbp.referee.gm.powers.timing import resume
from tests.pbp.chronicle.games import Game
from tests.players import PLAYERS

SCRIPT = "<script>alert('hi')</script>"


@pytest.fixture(scope="session")
def eventful(tmp_path_factory):
    """Trekongedommer, with all that a GM can do to a game. Returns it and its files."""
    folder = tmp_path_factory.mktemp("eventful")
    game = Game("trekongedommer", PLAYERS, folder / "pbp.sqlite")
    game.post("Hakon", "[b]vote Mira[/b]")
    game.post("Hakon", "[b]vote Milo[/b]")
    game.post("Helga", "[b]vote Mira or Mona[/b]")
    game.post("Hugo", "[b]vote Erik[/b]")
    game.settle_reviews()
    game.mail("Hans", "vote Egil")
    game.use(cancel_orders, "Hans")
    game.close_phase()

    game.use(roll_back, "Day 1", f"My mistake. {SCRIPT}")
    game.use(enter_order, "Hilde", "vote Mira")
    game.use(resume)
    game.use(replace_player, "Elsa", "Zelda", "zelda@elsewhere.example")
    game.use(change_address, "Egil", "egil@moved.example")
    game.use(announce, "Write to me at keeper@home.example.")
    game.close_phase()

    game.use(remove_player, "Espen")
    game.use(decree, f"A comet passes. {SCRIPT}")
    game.close_phase()
    game.use(end_game)
    return game, game.export(folder)


@pytest.fixture(scope="session")
def ruled(tmp_path_factory):
    """The files of a game that has dice and rulings."""
    game = Game("paigeturne")
    game.finish(most_phases=3)
    return game.export(tmp_path_factory.mktemp("ruled"))
