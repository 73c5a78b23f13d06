from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest

from tests.pbp.desk.visitor import signed_in
from tests.players import EIGHT, fact, texts


@pytest.fixture
def stalemate(start):
    """A day and a night with no death end in a ruling."""
    world = start(stalemate_days="1")
    world.run_to_close()
    world.run_to_close()
    return world


def test_a_review_shows_the_text_the_doubt_the_post_and_the_readings(doubt, gm):
    page = gm.get("/").follow("1 review")
    assert page.all("blockquote") == ["That settles it. Vote: Mi"]
    assert page.all("mark") == ["Mi"]
    assert 'More than one name fits "Mi".' in page.text
    assert page.soup.find("a", string="Open the post")["href"].startswith(doubt.board.url)
    assert page.all(".choices span") == list(doubt.game().open_reviews()[0].choices)


def test_one_tap_settles_it(doubt, gm):
    page = gm.get("/reviews").press("vote Mira")
    assert "Settled: vote Mira" in page.text
    assert "The queue is clear" in page.text
    assert fact(doubt, "Hugo.vote") == "Mira"


def test_a_rewrite_is_saved_only_once_its_reading_has_been_shown(doubt, gm):
    page = gm.get("/reviews").press("See how it reads", text="vote dagny")
    assert page.all(".reading") == ["That reads as vote Dagny"]
    page = page.press("Save this reading", text="vote hans")
    assert page.all(".reading") == ["That reads as vote Hans"]
    assert fact(doubt, "Hugo.vote") == "none"
    page.press("Save this reading")
    assert fact(doubt, "Hugo.vote") == "Hans"


def test_an_unclear_rewrite_is_refused_in_one_line_and_kept(doubt, gm):
    page = gm.get("/reviews").press("See how it reads", text="vote Mi")
    assert page.status == 422
    assert page.all("[role=alert]") == ['Not done: More than one name fits "Mi".']
    assert page.soup.select_one("details[open] textarea").text == "vote Mi"


def test_the_player_gets_the_reason_for_a_rejection(day, gm):
    day.mail("Hugo", "vote Mi")
    day.pass_time(minutes=1)
    gm.get("/reviews").press("Reject", reason="Write the whole name.")
    day.pass_time(minutes=1)
    assert "Write the whole name." in texts(day, "Hugo")[-1]
    assert fact(day, "Hugo.vote") == "none"


def test_two_people_who_settle_one_review_at_once_give_one_outcome(doubt, link):
    together = Barrier(2)

    def settle(name):
        page = signed_in(link).get("/reviews")
        together.wait(30)
        return page.press(f"vote {name}").all(".note")[0]

    with ThreadPoolExecutor(2) as pool:
        notes = dict(zip(("Milo", "Mira"), pool.map(settle, ("Milo", "Mira")), strict=True))
    winner = fact(doubt, "Hugo.vote")
    assert notes.pop(winner) == f"Settled: vote {winner}"
    assert list(notes.values()) == [f"Not done: review 1 is already settled: vote {winner}"]
    assert (
        len(doubt.game().inputs())
        == sum(act.power == "review" for act in doubt.referee.store.acts.all())
        == 1
    )


def test_a_reading_that_the_review_does_not_have_is_refused(doubt, gm):
    token = gm.get("/reviews").value("token")
    for number in "0", "9", "x":
        assert "has no reading" in gm.post("/reviews/1", {"token": token, "pick": number}).text
    assert gm.post("/reviews/2", {"token": token, "pick": "1"}).status == 404


def test_a_long_text_is_cut_to_the_doubt_and_kept_whole_in_a_fold(day, gm):
    day.mail("Hugo", "First words. " + "So it goes. " * 300 + "\nvote Mi")
    day.pass_time(minutes=1)
    page = gm.get("/reviews")
    assert page.all("mark") == ["Mi"]
    assert "First words." in page.text
    assert "First words." not in page.unfolded


def test_a_mail_can_be_seen_as_it_arrived(day, gm):
    day.mail("Hugo", "vote Mi", subject="My <b>vote</b>")
    day.pass_time(minutes=1)
    assert "Subject: My <b>vote</b>" in gm.get("/reviews").follow("See the mail").text


def test_an_unconfirmed_order_waits_outside_the_queue_but_can_be_settled(day, gm):
    day.mail("Hugo", "vote Mira", dmarc="none")
    day.pass_time(minutes=1)
    page = gm.get("/reviews")
    assert "The queue is clear" in page.text
    page.follow("Hugo").press("vote Mira")
    assert fact(day, "Hugo.vote") == "Mira"


def test_an_edited_post_shows_both_texts_and_can_be_left_as_it_stood(day, gm):
    post = day.board.post_as("Hugo", "vote Mira")
    day.pass_time(minutes=1)
    day.board.edit(post, "vote Hans", marked=True)
    day.pass_time(minutes=1)
    page = gm.get("/reviews")
    assert page.all("blockquote") == ["vote Mira", "vote Hans"]
    assert "Settled: left as it stood" in page.press("Leave as it stood").text
    assert fact(day, "Hugo.vote") == "Mira"


def test_a_near_tie_is_settled_by_saying_which_came_first(day, gm):
    for name in EIGHT:
        day.board.post_as(name, "vote Mira")
    day.pass_time(minutes=5)
    day.board.post_as("Elsa", "vote Mira")
    day.clock.now += timedelta(seconds=5)
    day.mail("Hakon", "unvote")
    day.pass_time(minutes=1)
    gm.get("/reviews").press('Hakon\'s "unvote" came first')
    day.pass_time(minutes=1)
    assert (fact(day, "phase"), fact(day, "Mira.alive")) == ("Day 1", "yes")


def test_a_mail_that_could_not_be_read_can_be_given_its_order(day, gm):
    day.mail("Hugo", "word " * 50_000)
    day.pass_time(minutes=1)
    page = gm.get("/reviews")
    assert "Only its start is shown" in page.follow("See the mail").text
    page.press("See how it reads", text="vote Mira").press("Save this reading")
    assert fact(day, "Hugo.vote") == "Mira"


def test_a_ruling_takes_its_suggestion_in_one_tap(stalemate, gm):
    gm.get("/reviews").press("Take the suggested answer")
    stalemate.pass_time(minutes=1)
    assert stalemate.game().over


def test_a_suggestion_that_the_gm_has_not_seen_is_not_taken(stalemate, gm):
    page = gm.get("/reviews").press("Take the suggested answer", shown="An older suggestion.")
    assert "the suggested answer has changed" in page.text
    assert len(stalemate.game().open_reviews()) == 1


def test_a_ruling_can_be_the_gms_own(stalemate, gm):
    page = gm.get("/reviews").press("See how it reads", text="The sky falls.\nRun! [kill hugo]")
    assert page.all(".reading") == ["That reads as The sky falls. Run! [kill Hugo]"]
    page.press("Save this reading")
    stalemate.pass_time(minutes=1)
    assert fact(stalemate, "Hugo.alive") == "no"
    assert "The sky falls." in texts(stalemate, "Mira")[-1]


def test_a_result_is_approved_from_its_preview(start, gm):
    world = start(approve_results="yes")
    gm.get("/reviews").press("Send it")  # the opening is a result too
    world.pass_time(minutes=1)
    world.run_to_close()
    preview = gm.get("/reviews").follow("Preview every message")
    assert "To Mira" in preview.unfolded
    assert fact(world, "phase") == "Day 1"
    preview.press("Send it")
    world.pass_time(minutes=1)
    assert fact(world, "phase") == "Night 1"


def test_a_result_that_is_held_back_pauses_the_game(start, gm):
    world = start(approve_results="yes")
    gm.get("/reviews").press("Hold it back")
    assert world.game().record.paused_at
