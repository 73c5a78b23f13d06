from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import GM, NAME, World
from tests.players import PLAYERS, texts


def test_mail_goes_no_faster_than_the_rate_and_all_of_it_goes(tmp_path):
    with World(tmp_path, {"mail": {"per_minute": 6}}) as world:
        world.create(Plan(NAME, "trekongedommer"), PLAYERS)
        sent = [len(world.servers.received)]
        for _ in range(4):
            world.pass_time(seconds=30)
            sent.append(len(world.servers.received))
    assert sent == [6, 6, 12, 12, 16]


def test_the_gm_hears_of_a_mail_that_has_been_put_off_for_a_day(world):
    world.servers.interfere = lambda stage, address: "452 Full" if address == address_of("Hugo") else None
    world.create(Plan(NAME, "trekongedommer"), PLAYERS)
    world.pass_time(hours=23)
    assert world.mailbox(GM) == []
    world.pass_time(hours=2)
    assert "Mail to Hugo bounces" in texts(world, GM)[0]
