"""What takes a real forum, real mail servers or a second connection to the database."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

import pytest

from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.new_game import Plan
from pbp.referee.gm.powers import orders
from pbp.rehearsal.letters import address_of, parse, write_mail
from pbp.rehearsal.world import ADDRESS, NAME
from tests.pbp.desk.visitor import Visitor, signed_in, unfit
from tests.players import EIGHT, fact, texts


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


def test_two_people_who_settle_one_review_at_once_give_one_outcome(doubt, link):
    together = Barrier(2)

    def settle(name):
        page = signed_in(link).get("/reviews")
        together.wait(30)
        return page.press(f"vote {name}").all(".note")[0]

    with ThreadPoolExecutor(2) as pool:
        notes = dict(zip(("Milo", "Mira"), pool.map(settle, ("Milo", "Mira")), strict=True))
    winner = fact(doubt, "Hugo.vote")
    assert notes.pop(winner) == f"Demo: Settled Hugo's order in Day 1: vote {winner} Undo"
    assert list(notes.values()) == [f"Not done: review 1 is already settled: vote {winner}"]
    assert (
        len(doubt.game().inputs())
        == sum(act.power == "review" for act in doubt.referee.store.acts.all())
        == 1
    )


def test_an_attachment_is_a_download_for_the_gm_alone_and_never_a_page(day, gm, link):
    mail = parse(write_mail(address_of("Hugo"), ADDRESS, "vote Mi", "1"))
    drawing = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>"
    mail.add_attachment(drawing, "application", "xhtml+xml", filename="blå plan.xhtml")
    day.servers.deliver(mail.as_bytes())
    day.pass_time(minutes=1)
    assert "plan" not in gm.get("/reviews").response.text
    assert "blå plan.xhtml" in gm.seat("Hugo").follow("Messages and posts").opened.text
    download = gm.get("/reviews").opened.follow("blå").response
    assert download.content == drawing
    assert download.headers["Content-Disposition"].startswith("attachment;")
    kept = [download.headers[name] for name in ("Content-Type", "X-Content-Type-Options", "Cache-Control")]
    assert kept == ["application/octet-stream", "nosniff", "no-store"]
    assert [Visitor(link).get(download.url).status, gm.get(f"{download.url}9").status] == [403, 404]


def test_an_edited_post_shows_both_texts_and_can_be_left_as_it_stood(day, gm):
    post = day.board.post_as("Hugo", "vote Mira")
    day.pass_time(minutes=1)
    day.board.edit(post, "vote Hans", marked=True)
    day.pass_time(minutes=1)
    page = gm.get("/reviews")
    assert page.all("blockquote") == ["vote Mira", "vote Hans"]
    assert "Hugo's changed post in Day 1: left as it stood" in page.press("Leave as it stood").text
    assert fact(day, "Hugo.vote") == "Mira"


def test_a_near_tie_is_settled_by_saying_which_came_first(day, gm):
    for name in EIGHT:
        day.board.post_as(name, "vote Mira")
    day.pass_time(minutes=5)
    day.board.post_as("Elsa", "vote Mira")
    day.clock.now += timedelta(seconds=5)
    day.mail("Hakon", "unvote")
    day.pass_time(minutes=1)
    gm.get("/reviews").opened.press('Hakon\'s "unvote" came first')
    day.pass_time(minutes=1)
    assert (fact(day, "phase"), fact(day, "Mira.alive")) == ("Day 1", "yes")


def test_the_gm_can_go_on_without_an_unreadable_thread(day, gm):
    day.board.login_wall, day.board.password = True, "changed"
    day.board.sessions.clear()
    day.run_to_close()
    day.pass_time(minutes=11)
    assert "Demo, Day 1 Held by an unreadable source" in gm.get("/").text
    gm.get("/games/1").follow("Go on without it").press("Resolve Day 1 anyway")
    day.pass_time(minutes=1)
    assert fact(day, "phase") == "Night 1"


def test_a_replacement_gets_the_seat_and_is_known_by_forum_id(day, gm):
    forum_id = day.board.add_user("Nora")
    form = gm.seat("Hugo").follow("Replace")
    form.press("Hand over", newcomer="Nora", address="nora@players.example", account="Nora")
    day.pass_time(seconds=1)
    assert "Hugo" in texts(day, "Nora")[-1]
    assert "Hugo, played by Nora" in gm.get("/games/1/seats").text
    assert "Hugo, played by Nora" in gm.seat("Hugo").all("h2")
    day.board.post_as("Nora", "vote Mira")
    day.pass_time(minutes=1)
    assert (fact(day, "Hugo.vote"), day.game().seat("Hugo").forum_id) == ("Mira", forum_id)


@pytest.mark.parametrize(
    ("power", "button", "typed", "changed"),
    [
        ("Mail address", "Change it", {"address": "new@players.example"}, {"address", "key"}),
        ("Renew the key", "Renew the key", {}, {"key"}),
        ("Forum account", "Change it", {"account": "Hugh"}, {"forum_account"}),
    ],
)
def test_a_seats_contacts_can_be_changed(day, gm, power, button, typed, changed):
    before = day.game().seat("Hugo")
    gm.seat("Hugo").follow(power).press(button, **typed)
    after = day.game().seat("Hugo")
    contacts = ("address", "key", "forum_account")
    assert {name for name in contacts if getattr(before, name) != getattr(after, name)} == changed


def test_a_failed_delivery_is_shown_and_can_be_retried(day, gm):
    refuse_milo(day)
    assert "Mail to Milo bounces" in gm.get("/").text
    assert "550 No such user" in gm.get("/").follow("1 message could not be sent").unfolded
    day.servers.interfere = lambda stage, to: None
    gm.get("/games/1").follow("See why").press("Retry")
    day.pass_time(seconds=1)
    assert "Hello" in day.last_mail("Milo").get_body().get_content()
    assert "No delivery has failed." in gm.get("/unsent").text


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
