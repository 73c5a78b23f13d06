from datetime import timedelta

from pbp.referee.game.activity import activity_in
from pbp.referee.gm.powers import timing
from pbp.store.seats import Seat, Standing
from tests.players import EIGHT, PLAYERS


def wait(table, hours):
    table.run_until(table.clock.now + timedelta(hours=hours))


def mafia(table, **rules):
    """Its nights are silent."""
    table.start("mafia", PLAYERS, {name: str(value) for name, value in rules.items()}, "3 Goons\n13 Townies")
    return table


def prods(table, name):
    return table.all_told(name).count("Are you still with us?")


def test_posts_are_counted_by_phase_and_ride_with_the_vote_count(table):
    day = table(post_counts="yes")
    day.post("Hugo", "Hello")
    day.post("Erik", "Hm")
    day.post("Hugo", "vote Mira")
    assert "Hugo: 2, last" in day.last("public").text
    assert "Milo: 0" in day.last("public").text
    last = day.clock.now
    day.run_to_deadline()
    (hugo,) = (one for one in activity_in(day.game) if one.seat.name == "Hugo")
    assert (hugo.posts, hugo.last_at, hugo.last_link.endswith("#p3")) == (0, last, True)


def test_by_default_nobody_is_prodded_and_no_posts_are_counted(day):
    day.post("Hugo", "vote Mira")
    wait(day, 70)
    assert ("Posts" in day.all_told("public"), prods(day, "Erik")) == (False, 0)


def test_the_silent_are_prodded_but_not_those_who_post_or_are_away(table):
    day = table(prod_hours=24)
    day.mail("Erik", "away until 20 January")
    wait(day, 20)
    day.post("Hugo", "Still thinking")
    wait(day, 5)
    assert [prods(day, name) for name in ("Milo", "Hugo", "Erik")] == [1, 0, 0]
    wait(day, 20)
    assert [prods(day, name) for name in ("Milo", "Hugo", "Erik")] == [1, 1, 0]


def test_nights_and_pauses_are_nobodys_silence(bare):
    game = mafia(bare, prod_hours=80, day_hours=72, night_hours=48)
    game.use(timing.pause)
    wait(game, 200)
    game.use(timing.resume)
    wait(game, 72 + 48 + 7)
    assert prods(game, "Milo") == 0
    wait(game, 2)
    assert prods(game, "Milo") == 1


def test_after_enough_prods_the_gm_is_flagged_with_the_waiting_list(table):
    day = table(prod_hours=20, prods_to_flag=2)
    day.referee.store.seats.add(
        Seat(game_id=1, name="Zelda", address="z@new.example", key="z", standing=Standing.WAITING)
    )
    wait(day, 39)
    assert "gone quiet" not in day.all_told("gm")
    wait(day, 30)
    assert day.all_told("gm").count("Milo has gone quiet") == 1
    assert "Zelda, z@new.example" in day.last("gm").text


def test_posts_by_the_dead_and_at_night_are_flagged_once_and_hold_nothing(bare):
    day = mafia(bare)
    for name in [*EIGHT, "Elsa"]:
        day.post(name, "vote Mira")
    assert "has posted" not in day.all_told("gm")
    for name in "Mira", "Mira", "Hugo":
        day.post(name, "Well played.")
    assert day.all_told("gm").count("Mira has posted while out of the game") == 1
    assert day.all_told("gm").count("Hugo has posted during Night 1") == 1
    assert day.reviews == []
