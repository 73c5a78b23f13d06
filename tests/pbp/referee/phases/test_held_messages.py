"""Players can still talk while a result is held, where their game's rules let them."""

from datetime import timedelta

import pytest

from parsers.orders.order import Order
from pbp.referee.gm.powers import timing
from tests.pbp.chronicle.games import Game

WORDS = "the owl flies tonight"


def heard(game, name):
    return sum(WORDS in told.text for told in game.told if told.reader == name)


def hold(game):
    """The result waits for the GM's approval, or for a ruling."""
    game.use(
        lambda loaded: loaded.store.games.update(
            loaded.record, policy=loaded.record.policy | {"approve_results": True}
        )
    )
    game.use(timing.resolve_now, game.game.phase.name)
    assert game.game.phase.hold
    game.clock.now += timedelta(minutes=1)


@pytest.mark.parametrize("kind", ["crown", "echo-deep", "paigeturne", "freeform"])
def test_a_message_passes_at_once_and_only_once(kind):
    game = Game(kind)
    game.play_to(1)
    hold(game)
    sender, reader = game.players[:2]
    game.mail(sender, f'message {reader}: "{WORDS}"')
    assert (heard(game, reader), game.game.phase.number) == (1, 1)
    game.settle_reviews()
    assert heard(game, reader) == 1
    assert game.game.phase.number > 1


def test_a_message_that_may_be_forged_waits():
    game = Game("freeform")
    hold(game)
    game.mail("Avalon", f"message Brabant: {WORDS}", forged=True)
    assert heard(game, "Brabant") == 0


@pytest.mark.parametrize(("day_chat", "at_once"), [("yes", 1), ("no", 0)])
def test_the_mafia_talk_after_a_hammer_only_if_they_may_by_day(day_chat, at_once):
    game = Game("mafia", day_chat=day_chat, approve_results="yes")
    game.settle_reviews()
    town = game.game.state
    sender, reader = next(team.members for team in town.teams() if team.name == "mafia")[:2]
    victim = next(name for name in game.players if name not in (sender, reader))
    for name in game.players:
        if not game.game.phase.completed_at:
            game.post(name, f"[b]Vote: {victim}[/b]")
    game.mail(sender, f"mafia: {WORDS}")
    assert game.game.phase.hold and heard(game, reader) == at_once


@pytest.mark.parametrize(("kind", "verb"), [("trekongedommer", "reply"), ("underdark", "negotiate")])
def test_a_reply_that_ends_with_its_day_or_a_message_that_takes_a_turn_does_not_pass(kind, verb):
    game = Game(kind)
    game.play_to(1)
    name = game.players[0]
    assert verb in {known.name for known in game.game.grammar(game.game.seat(name)).verbs}
    assert not game.game.passes(name, Order(verb, {"message": WORDS}))
