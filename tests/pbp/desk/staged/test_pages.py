from datetime import timedelta
from random import Random

import pytest

from engines.events import GM
from parsers.roster import Entrant
from pbp.catalog import game_ids
from pbp.forums.changes import ThreadRead
from pbp.referee.gm.new_game import Plan, Thread, create_game
from pbp.referee.gm.powers import orders, phases, timing
from pbp.referee.orders import settling
from pbp.rehearsal.scenarios.stage import THREAD
from tests.pbp.desk.staged.games import begin, play_to_a_ruling
from tests.pbp.desk.visitor import unfit
from tests.players import PLAYERS


def test_home_counts_reviews_and_keeps_their_text_off_the_screen(doubt, gm):
    page = gm.get("/")
    assert "Needs you now 1 review" in page.text
    assert "Hugo" not in page.response.text


def test_a_games_page_has_the_vote_count_and_the_standing_orders(day, gm):
    day.post("Hugo", "vote Mira")
    page = gm.get("/").follow("Rehearsal")
    assert "Vote count, Day 1 Mira (1): Hugo" in page.unfolded
    assert "Hugo Your vote is for Mira." in page.follow("Standing orders").text


def test_no_page_holds_a_role_or_a_secret_order_even_in_its_source_unasked(night, gm):
    dod, victim = "Dagny", "Hakon"
    night.mail(dod, f"kill {victim}")
    night.use(orders.enter_order, dod, f"kill {victim}")
    night.mail(dod, f"kill {victim} or maybe Zorblax?")
    night.mail(dod, "gm: as the Wyrm, may I pass?")
    notice = night.referee.store.outbox.latest_to_seat(night.game.seat(dod).id, 10)[-1]
    night.referee.store.outbox.update(notice, sent_at=None, error="550 No such user")
    pages = [*gm.crawl(), gm.seat(dod), gm.seat(dod).follow("Messages and posts")]
    opened = [page.opened for page in pages if page.soup.select("a.secret")]
    assert unfit(pages + opened) == []
    for secret in f"kill {victim}", "Zorblax", "Wyrm", "Dod", "Himmel", "Erde":
        assert any(secret in page.text for page in opened)
        assert [page.url for page in pages if secret in page.response.text] == []
    assert dod not in gm.get("/reviews").response.text


def test_a_hold_does_not_name_whose_order_it_waits_for_unasked(night, gm):
    dod = "Dagny"
    night.mail(dod, "kill H")
    night.run_to_deadline()
    assert dod not in gm.get("/").text
    page = gm.get("/games/1")
    assert "Held by an unclear order" in page.unfolded
    assert f"A message from {dod}" in page.follow("Why").text
    assert f"A message from {dod}" not in page.response.text


def test_history_has_each_phases_report_and_orders_and_who_missed_it(day, gm):
    day.mail("Hugo", "vote Mira")
    day.run_to_deadline()
    history = gm.get("/games/1/history")
    assert history.all("h2") == ["Night 1", "Day 1", "Sign-up"]
    assert "Final vote count, Day 1" in history.unfolded
    assert (
        "Hugo: vote Mira"
        in gm.get(history.soup.find("a", {"aria-label": "Details of Day 1"})["href"]).opened.text
    )
    assert sorted(gm.get("/games/1/seats").opened.all("details dt")) == sorted(set(PLAYERS) - {"Hugo"})


def test_a_seats_mail_is_paged_newest_first_with_none_lost(day, gm):
    for number in range(20):
        day.mail("Hugo", f"vote Mira\n\nThis is try {number}.")
    first = gm.seat("Hugo").follow("Messages and posts").follow("Show all")
    second = first.follow("Older").follow("Show all")
    mailed = first.all(".received .prose") + second.all(".received .prose")
    assert mailed == [f"vote Mira This is try {number}." for number in reversed(range(20))]
    assert len(first.all(".sent") + second.all(".sent")) == day.count_told("Hugo")
    assert "Older" not in second.text


def test_the_gm_and_each_seat_have_their_own_map(stage, gm):
    name = begin(stage, "echo-deep")[0]
    stage.run_to_deadline()
    stage.use(phases.end_game)
    stage.referee.draws = True
    game = stage.game
    whole, own = (
        gm.get(page.opened.soup.select_one("details img")["src"])
        for page in (gm.get("/games/1"), gm.seat(name))
    )
    assert whole.response.headers["Content-Type"] == "image/png"
    assert [whole.response.content, own.response.content] == [game.picture(GM), game.picture(name)]
    assert unfit(gm.crawl()) == []


@pytest.mark.parametrize("kind", game_ids())
def test_every_page_works_in_a_sign_up_and_after_it_is_called_off(stage, gm, kind):
    roster, thread = [Entrant("Ada", "ada@players.example", "Ada")], Thread(THREAD, True, ThreadRead([], ""))
    until = stage.clock.now + timedelta(days=1)
    create_game(stage.referee, Plan("Winter", kind, roster, thread=thread, signup_until=until))
    stage.settle()
    assert unfit(gm.crawl()) == []
    stage.use(phases.end_game)
    assert unfit(gm.crawl()) == []


def test_each_seat_shows_its_posts_and_a_silent_player_is_flagged_until_replaced(start, gm):
    day = start(prod_hours="20", prods_to_flag="1")
    day.run_until(day.clock.now + timedelta(hours=19))
    for name in sorted({*PLAYERS} - {"Milo"}):
        day.post(name, "Good morning.")
    day.run_until(day.clock.now + timedelta(hours=2))
    assert "1 post this phase, the last 2 h" in gm.seat("Hugo").text
    assert "0 posts this phase, and none before; prodded 1 time" in gm.get("/games/1/seats").text
    assert "1 flag" in gm.get("/").text
    page = gm.get("/games/1")
    assert "Milo has been prodded 1 time for not posting. Nobody is on the waiting list." in page.text
    page.follow("Replace Milo").press("Hand over", newcomer="Nora", address="nora@players.example")
    assert "flag" not in gm.get("/").text


def test_a_post_by_the_dead_is_flagged(day, gm):
    day.use(orders.decree, "[kill Hugo]")
    day.post("Hugo", "Boo.")
    assert "Hugo posted while out of the game" in gm.get("/games/1").text
    assert gm.get("/games/1/seats").all(".row:has(.chip)") == ["Hugo hugo@players.example Out"]


def test_a_past_night_has_the_account_that_the_gm_was_mailed(stage, gm):
    players = begin(stage, "mafia")
    while not stage.game.phase.name.startswith("Night"):
        stage.run_to_deadline()
    for name in players:
        for said in stage.game.engine.cast.speak(name, stage.game.view(name), Random(1)):
            stage.mail(name, said.text)
    stage.run_to_deadline()
    page = gm.get("/games/1").follow("What lay behind it").follow("What you were told")
    (account,) = page.all("#account .prose")
    assert account in " ".join(stage.last("gm").text.split())


def test_a_phase_with_no_report_still_leads_to_what_each_player_was_told(stage, gm):
    begin(stage, "echo-deep")
    play_to_a_ruling(stage)
    while stage.reviews:
        settling.pick(stage.referee, stage.reviews[0].id, 1)
        stage.settle()
    page = gm.get("/games/1").follow("Its orders and private results")
    assert "rolled" not in page.response.text
    page = page.follow("Each player’s private result")
    told = dict(zip(page.all("#results dt"), page.all("#results dd"), strict=True))
    assert sorted(told) == ["Ivo", "Maren", "Tamsin"]
    for name, words in told.items():
        assert "".join(words.split())[:80] in "".join(stage.last(name).text.split())


def test_what_is_made_public_between_deadlines_is_on_the_games_page_and_stays_with_its_phase(day, gm):
    day.use(orders.decree, "Lightning. [kill Hugo]")
    assert "So far in Day 1 Lightning." in gm.get("/games/1").unfolded
    day.run_to_deadline()
    page = gm.get("/games/1")
    assert "After Day 1 Lightning." in page.unfolded
    assert "Lightning." in page.follow("What lay behind it").unfolded


def test_history_folds_all_reports_but_the_last_and_tells_an_ending_from_a_result(day, gm):
    day.run_to_deadline()
    day.use(phases.end_game)
    history = gm.get("/games/1/history")
    assert "Night 1 Ended by you" in history.unfolded
    assert "Who was who" in history.unfolded
    assert "Final vote count" in history.text
    assert "Final vote count" not in history.unfolded


def test_a_finished_game_names_its_winner_first(day, gm):
    day.use(orders.decree, "[end the game for Himmel]")
    assert gm.get("/games/1").all("h2")[0] == "Winner: Himmel"


def test_a_paused_game_is_among_what_needs_the_gm(day, gm):
    day.use(timing.pause)
    home = gm.get("/")
    page = home.follow("Rehearsal, Day 1 Paused until you resume it")
    assert "Resolve now" not in page.text
    page.follow("Paused").press("Resume")
    assert "Paused" not in gm.get("/").text


def test_an_outage_is_told_once_and_not_for_each_message(day, gm):
    for letter in day.referee.store.outbox.all():
        day.referee.store.outbox.update(letter, sent_at=None, error="451 Try later")
    page = gm.get("/games/1")
    assert "players.example" not in page.text
    page = page.follow("See why")
    assert page.text.count("451 Try later") == 1
    assert len(page.all(".unsent")) > len(PLAYERS)


def test_a_sign_up_says_how_to_join_and_how_to_start(stage, gm):
    until = stage.clock.now + timedelta(days=1)
    create_game(stage.referee, Plan("Winter", "mafia", signup_until=until))
    page = gm.get("/games/1")
    assert "People sign up by writing “join” to game@pbp.example." in page.text
    assert "the game starts with those who have a seat" in page.follow("Start the game").text


@pytest.mark.parametrize("kind", game_ids())
def test_each_house_rule_of_a_game_is_explained_unless_it_is_a_number_of_hours(gm, kind):
    fields = gm.get(f"/new/{kind}").soup.select("section > .grid > .field")
    assert fields
    assert [one.span.text for one in fields if not (one.small or one.span.text.endswith("hours"))] == []


def test_what_does_not_exist_is_not_found(day, gm):
    paths = ["/games/2", f"/games/{10**30}", "/games/1/seats/99", "/games/1/history/99", "/games/1/map.png"]
    paths += ["/games/1/do/remove", "/new/chess", "/reviews/1", "/messages/1", "/static/../base.html"]
    assert [gm.get(path).status for path in paths] == [404] * len(paths)
