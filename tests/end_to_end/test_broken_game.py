import pytest

from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.world import GM, NAME
from tests.players import PLAYERS, fact, texts


def send_again(world, game, **damage):
    for letter in world.referee.store.outbox.all():
        if letter.game_id == game.id:
            world.referee.store.outbox.update(letter, sent_at=None, **damage)


@pytest.mark.parametrize("damage", [{"engine": "gone"}, {"rules": "{"}], ids=["engine", "row"])
@pytest.mark.parametrize("days", [3.1, 30], ids=["deadline", "clock jump"])
def test_a_broken_game_stops_no_job_of_the_daemons_for_another(world, damage, days):
    world.create(Plan("Broken", "trekongedommer"), [f"Old{name}" for name in PLAYERS])
    world.create(Plan(NAME, "trekongedommer"), PLAYERS, in_thread=False)
    broken = world.game("Broken").record
    send_again(world, broken)
    world.referee.store.games.update(broken, **damage)
    world.pass_time(hours=1)
    world.mail("Hugo", "vote Mira")
    world.pass_time(days=days)
    assert any("vote Mira" in text for text in texts(world, "Hugo")[1:])
    assert fact(world, "phase") == ("Day 1" if days == 30 else "Night 1")


@pytest.mark.parametrize("damage", [{"review_ids": "{"}, {"picture": "no bytes"}], ids=["read", "composed"])
def test_messages_that_cannot_be_sent_stop_no_others_and_the_gm_hears_once(world, damage):
    world.create(Plan("Broken", "trekongedommer"), [f"Old{name}" for name in PLAYERS])
    send_again(world, world.game("Broken").record, **damage)
    world.create(Plan(NAME, "trekongedommer"), PLAYERS, in_thread=False)
    world.pass_time(hours=30)
    assert [len(world.mailbox(name)) for name in PLAYERS] == [1] * 16
    assert sum("A message cannot be sent" in text for text in texts(world, GM)) == 1
