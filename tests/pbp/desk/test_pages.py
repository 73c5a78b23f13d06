import sqlite3
from contextlib import closing
from copy import copy
from datetime import timedelta

import pytest

from engines.events import GM
from pbp.catalog import game_ids
from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.new_game import Plan
from pbp.referee.gm.powers import orders, phases
from pbp.rehearsal.demo.players import Demo
from pbp.rehearsal.world import NAME
from tests.pbp.desk.roles import dod_of, victim_of
from tests.players import PLAYERS


def unfit(pages):
    """Each page that fails, or loads anything from another host."""
    return [
        page.url
        for page in pages
        if page.status != 200 or page.soup.select("[src]:not([src^='/']), link:not([href^='/'])")
    ]


def refuse_milo(world):
    world.servers.interfere = lambda stage, to: "550 No such user" if to.startswith("milo") else None
    with locked_game(world.referee, NAME) as game:
        orders.announce(game, "Hello")
    world.pass_time(minutes=1)


def test_home_shows_each_games_kind_and_countdown_by_the_referees_clock(day, gm):
    page = gm.get("/")
    assert page.all("h1") == ["Nothing needs you"]
    assert page.all(".tiles li") == [
        "Demo Trekongedommer Day 1 2 d 23 h left Ends Thu 10 Jan 2030, 18:00 UTC"
    ]


def test_home_counts_reviews_and_keeps_their_text_off_the_screen(doubt, gm):
    page = gm.get("/")
    assert "Needs you now 1 review" in page.text
    assert "Hugo" not in page.response.text


def test_a_games_page_has_the_vote_count_and_the_standing_orders(day, gm):
    day.board.post_as("Hugo", "vote Mira")
    day.pass_time(minutes=1)
    page = gm.get("/").follow("Demo")
    assert "Vote count, Day 1 Mira (1): Hugo" in page.unfolded
    assert "Hugo Your vote is for Mira." in page.follow("Standing orders").text


def test_no_page_holds_a_role_or_a_secret_order_even_in_its_source_unasked(start, gm):
    world = start(first_phase="night")
    dod = dod_of(world)
    victim = victim_of(dod)
    world.mail(dod, f"kill {victim}")
    world.pass_time(minutes=1)
    with locked_game(world.referee, NAME) as game:
        orders.enter_order(game, dod, f"kill {victim}")
    world.mail(dod, f"kill {victim} or maybe Zorblax?")
    refuse_milo(world)
    pages = [*gm.crawl(), gm.seat(dod), gm.seat(dod).follow("Mail and posts")]
    opened = [page.opened for page in pages if page.soup.select("a.secret")]
    assert unfit(pages + opened) == []
    for secret in f"kill {victim}", "Zorblax", "Dod", "Himmel", "Erde":
        assert any(secret in page.text for page in opened)
        assert [page.url for page in pages if secret in page.response.text] == []
    assert dod not in gm.get("/reviews").response.text


def test_a_hold_does_not_name_whose_order_it_waits_for_unasked(start, gm):
    world = start(first_phase="night")
    dod = dod_of(world)
    world.mail(dod, "kill H")
    world.run_to_close()
    assert dod not in gm.get("/").text
    page = gm.get("/games/1")
    assert "Held by an unclear order" in page.unfolded
    assert f"A message from {dod}" in page.follow("Why").text
    assert f"A message from {dod}" not in page.response.text


def test_history_has_each_phases_report_and_orders_and_who_missed_it(day, gm):
    day.mail("Hugo", "vote Mira")
    day.run_to_close()
    history = gm.get("/games/1/history")
    assert history.all("h2") == ["Night 1", "Day 1", "Sign-up"]
    assert "Final vote count, Day 1" in history.unfolded
    assert (
        "Hugo: vote Mira"
        in gm.get(history.soup.find("a", {"aria-label": "Orders of Day 1"})["href"]).opened.text
    )
    assert sorted(gm.get("/games/1/seats").opened.all("details dt")) == sorted(set(PLAYERS) - {"Hugo"})


def test_a_seats_mail_is_paged_newest_first_with_none_lost(day, gm):
    for number in range(20):
        day.mail("Hugo", f"vote Mira\n\nThis is try {number}.")
        day.pass_time(minutes=1)
    first = gm.seat("Hugo").follow("Mail and posts").follow("Show all")
    second = first.follow("Older").follow("Show all")
    mailed = first.all(".received .prose") + second.all(".received .prose")
    assert mailed == [f"vote Mira This is try {number}." for number in reversed(range(20))]
    assert len(first.all(".sent") + second.all(".sent")) == len(day.mailbox("Hugo"))
    assert "Older" not in second.text


def test_a_failed_delivery_is_shown_and_can_be_retried(day, gm):
    refuse_milo(day)
    assert "Mail to Milo bounces" in gm.get("/").text
    assert "550 No such user" in gm.get("/").follow("1 message could not be sent").unfolded
    day.servers.interfere = lambda stage, to: None
    gm.get("/games/1").press("Retry")
    day.pass_time(seconds=1)
    assert "Hello" in day.last_mail("Milo").get_body().get_content()
    assert "No delivery has failed." in gm.get("/unsent").text


def test_the_gm_and_each_seat_have_their_own_map(world, gm):
    demo = Demo(world, "echo-deep", seed=1)
    demo.cast = copy(demo.cast)
    demo.cast.phases, world.referee.draws = 1, False
    demo.play()
    world.referee.draws = True
    game, name = world.game(), demo.cast.players[0]
    whole, own = (
        gm.get(page.opened.soup.select_one("details img")["src"])
        for page in (gm.get("/games/1"), gm.seat(name))
    )
    assert whole.response.headers["Content-Type"] == "image/png"
    assert [whole.response.content, own.response.content] == [game.picture(GM), game.picture(name)]
    assert unfit(gm.crawl()) == []


@pytest.mark.parametrize("kind", game_ids())
def test_every_page_works_in_a_sign_up_and_after_it_is_called_off(world, gm, kind):
    world.create(Plan(NAME, kind, signup_until=world.clock.now + timedelta(days=1)), ["Ada"])
    assert unfit(gm.crawl()) == []
    with locked_game(world.referee, NAME) as game:
        phases.end_game(game)
    assert unfit(gm.crawl()) == []


@pytest.mark.parametrize(
    ("table", "damage"), [("games", "engine = 'gone'"), ("games", "rules = '{'"), ("phases", "state = x'7b'")]
)
def test_a_game_that_cannot_be_loaded_takes_no_other_games_page_down(doubt, gm, table, damage):
    doubt.create(
        Plan("Other", "trekongedommer", signup_until=doubt.clock.now + timedelta(days=1)), in_thread=False
    )
    with closing(sqlite3.connect(doubt.referee.store.path)) as database, database:
        database.execute(f"UPDATE {table} SET {damage} WHERE {'id' if table == 'games' else 'game_id'} = 1")
    assert "cannot be loaded" in gm.get("/").text
    assert "1 review can’t be shown" in gm.get("/reviews").text
    assert unfit(map(gm.get, ["/", "/reviews", "/games/2", "/games/2/seats", "/unsent", "/new/crown"])) == []
    assert gm.get("/health").response.json()["broken_games"] == 1


def test_what_does_not_exist_is_not_found(day, gm):
    paths = ["/games/2", f"/games/{10**30}", "/games/1/seats/99", "/games/1/history/99", "/games/1/map.png"]
    paths += ["/games/1/do/remove", "/new/chess", "/reviews/1", "/messages/1", "/static/../base.html"]
    assert [gm.get(path).status for path in paths] == [404] * len(paths)
