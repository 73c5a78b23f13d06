from datetime import timedelta

import pytest

from pbp.referee.orders import settling
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.stage import SETTINGS, THREAD
from tests.pbp.desk.staged.games import begin, play_to_a_ruling
from tests.players import EIGHT, fact


def mail_from(name, text, **headers):
    return write_mail(address_of(name), SETTINGS.address, text, "1", **headers)


def wait(stage, seconds):
    stage.run_until(stage.clock.now + timedelta(seconds=seconds))


@pytest.fixture
def stalemate(start):
    """A day and a night with no death end in a ruling."""
    stage = start(stalemate_days="1")
    stage.run_to_deadline()
    stage.run_to_deadline()
    return stage


def test_a_review_shows_the_text_the_doubt_the_post_and_the_readings(doubt, gm):
    page = gm.get("/").follow("1 review")
    assert page.all("blockquote") == ["That settles it. Vote: Mi"]
    assert page.all("mark") == ["Mi"]
    assert 'More than one name fits "Mi".' in page.text
    assert page.soup.find("a", string="Open the post")["href"].startswith(THREAD)
    assert page.all(".choices span") == list(doubt.game.open_reviews()[0].choices)


def test_a_review_shows_how_each_stretch_was_read(day, gm):
    day.mail("Hugo", "Hello!\n\nvote Mi\n\nThanks")
    page = gm.get("/reviews").opened
    assert page.all(".stretches dd") == ["Hello!", "vote Mi", "Thanks"]
    assert [label in ("courtesy", "talk") for label in page.all(".stretches dt")] == [True, False, True]


def test_one_tap_settles_it(doubt, gm):
    page = gm.get("/reviews").press("vote Mira")
    assert "Rehearsal: Settled Hugo's order in Day 1: vote Mira" in page.text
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
    page = gm.get("/reviews").follow("Unclear order")
    assert "A reason for rejecting goes to Hugo alone." in page.text
    page.press("Reject", reason="Write the whole name.")
    day.settle()
    assert "Write the whole name." in day.last("Hugo").text
    assert fact(day, "Hugo.vote") == "none"


def test_the_reason_for_rejecting_a_post_is_said_to_go_into_the_thread(doubt, gm):
    page = gm.get("/reviews")
    assert "goes into the thread, where everyone reads it" in page.text
    page.press("Reject", reason="Write the whole name.")
    doubt.run_until(doubt.clock.now + timedelta(hours=1))
    assert "Write the whole name." in doubt.last("public").text


def test_a_second_tap_finds_no_review_to_settle_and_the_first_can_be_undone(doubt, gm):
    doubt.post("Erik", "[b]Vote: Mi[/b]")
    page = gm.get("/reviews").press("vote Mira")
    assert "1 review to settle" in page.text
    assert page.all("main button") == []
    again = page.follow("Undo").press("Undo it")
    assert "The review is open again. Hugo is told." in again.text
    assert fact(doubt, "Hugo.vote") == "none"
    again.press("vote Milo")
    assert fact(doubt, "Hugo.vote") == "Milo"
    log = gm.get("/games/1/log").follow("Show all").all(".log .prose")
    assert ["Hugo" in line for line in log] == [True] * 3


def test_an_undo_after_the_phase_has_resolved_is_refused(doubt, gm):
    gm.get("/reviews").press("vote Mira")
    form = gm.get("/reviews").follow("Settled in this phase").follow("Settled Hugo's order")
    doubt.run_to_deadline()
    assert "Day 1 has resolved, so only a rollback" in form.press("Undo it").text
    assert "Settled in this phase" not in gm.get("/reviews").text


def test_a_hold_for_an_unconfirmed_mail_leads_to_that_mail(night, gm):
    night.receive(mail_from("Dagny", "kill Hakon", dmarc="none"))
    night.run_to_deadline()
    assert "Held by an unconfirmed order" in gm.get("/").text
    page = gm.get("/").follow("Rehearsal, Night").follow("See the unconfirmed order")
    assert page.all("figure blockquote") == ["kill Hakon"]


def test_a_reading_that_the_review_does_not_have_is_refused(doubt, gm):
    token = gm.get("/reviews").value("token")
    for number in "0", "9", "x":
        assert "has no reading" in gm.post("/reviews/1", {"token": token, "pick": number}).text
    assert gm.post("/reviews/2", {"token": token, "pick": "1"}).status == 404


def test_a_long_text_is_cut_to_the_doubt_and_kept_whole_in_a_fold(day, gm):
    day.mail("Hugo", "First words. " + "So it goes. " * 300 + "\nvote Mi")
    page = gm.get("/reviews").opened
    assert page.all("mark") == ["Mi"]
    assert "First words." in page.text
    assert "First words." not in page.unfolded


def test_a_mail_can_be_seen_as_it_arrived(day, gm):
    day.receive(mail_from("Hugo", "vote Mi", subject="My <b>vote</b>"))
    assert "Subject: My <b>vote</b>" in gm.get("/reviews").opened.follow("See the mail").opened.text


def test_an_unconfirmed_order_waits_outside_the_queue_but_can_be_settled(day, gm):
    day.receive(mail_from("Hugo", "vote Mira", dmarc="none"))
    page = gm.get("/reviews")
    assert "The queue is clear" in page.text
    page = page.opened.follow("Hugo")
    assert "A tap counts it without Hugo’s yes." in page.text
    page.press("vote Mira")
    assert fact(day, "Hugo.vote") == "Mira"


def test_a_mail_that_could_not_be_read_can_be_given_its_order(day, gm):
    day.mail("Hugo", "word " * 50_000)
    page = gm.get("/reviews").opened
    assert "Only its start is shown" in page.follow("See the mail").text
    page.press("See how it reads", text="vote Mira").press("Save this reading")
    assert fact(day, "Hugo.vote") == "Mira"


def test_a_ruling_takes_its_suggestion_in_one_tap(stalemate, gm):
    gm.get("/reviews").opened.press("Take the suggested answer")
    wait(stalemate, 60)
    assert stalemate.game.over


def test_the_last_ruling_of_a_phase_can_be_undone_for_a_minute_in_which_nothing_is_sent(stalemate, gm):
    told = len(stalemate.told)
    page = gm.get("/reviews").opened
    assert "you will have a minute to undo this" in page.text
    page = page.press("Take the suggested answer")
    assert "You have a minute to undo it before Night 1 can resolve." in page.text
    wait(stalemate, 59)
    assert "waits a minute in case you undo" in gm.get("/games/1").text
    page.follow("Undo").press("Undo it")
    wait(stalemate, 600)
    assert (fact(stalemate, "phase"), len(stalemate.reviews)) == ("Night 1", 1)
    assert {one.reader for one in stalemate.told[told:]} <= {"gm"}


def test_the_minute_need_not_be_waited_for(stalemate, gm):
    gm.get("/reviews").opened.press("Take the suggested answer").press("Don’t wait")
    stalemate.settle()
    assert stalemate.game.over


def test_a_reading_that_was_the_hammer_can_be_undone(day, gm):
    for name in EIGHT:
        day.post(name, "vote Mira")
    day.post("Elsa", "[b]Vote: Mi[/b]")
    page = gm.get("/reviews").press("vote Mira")
    wait(day, 30)
    page.follow("Undo").press("Undo it").press("vote Milo")
    wait(day, 600)
    assert (fact(day, "phase"), fact(day, "Elsa.vote")) == ("Day 1", "Milo")


def test_a_sign_up_that_is_over_is_not_said_to_have_a_rollback(stage, gm):
    begin(stage, "paigeturne")
    page = gm.get("/reviews/1")
    assert "Where was the old capital?" in page.text
    assert "No undo: the sign-up is over." in page.text


def test_the_page_after_a_ruling_has_the_questions_that_it_leaves(stage, gm):
    begin(stage, "echo-deep")
    first = play_to_a_ruling(stage)
    (ivos,) = (review for review in stage.reviews if "Brandmaw (Ivo" in review.why)
    page = gm.get(f"/reviews/{first.id}").press("See how it reads", text="[kill Ivo's Brandmaw]")
    page = page.press("Save this reading")
    assert page.soup.select("a.sealed")
    assert not page.soup.select(f"#review-{ivos.id}")


def test_a_suggestion_that_the_gm_has_not_seen_is_not_taken(stalemate, gm):
    page = gm.get("/reviews").opened.press("Take the suggested answer", shown="An older suggestion.")
    assert "the suggested answer has changed" in page.text
    assert len(stalemate.game.open_reviews()) == 1


def test_a_ruling_can_be_the_gms_own(stalemate, gm):
    page = gm.get("/reviews").opened.press("See how it reads", text="The sky falls.\nRun! [kill hugo]")
    assert page.all(".reading") == ["That reads as The sky falls. Run! [kill Hugo]"]
    assert page.all(".readers") == ["Everyone reads the narration."]
    page.press("Save this reading")
    wait(stalemate, 60)
    assert fact(stalemate, "Hugo.alive") == "no"
    assert "The sky falls." in stalemate.last("Mira").text


@pytest.mark.parametrize("kind", ["echo-deep", "paigeturne", "crown", "underdark"])
def test_a_ruling_says_truly_who_reads_its_narration(stage, gm, kind):
    players = begin(stage, kind)
    review = play_to_a_ruling(stage)
    page = gm.get(f"/reviews/{review.id}").press("See how it reads", text="A tawny owl hoots.")
    (promise,) = page.all(".readers")
    page.press("Save this reading")
    wait(stage, 60)
    while stage.game.phase.id == review.phase_id:
        settling.pick(stage.referee, stage.reviews[0].id, 1)
        stage.settle()
    readers = {told.reader for told in stage.told if "tawny owl" in told.text} - {"gm"}
    assert readers
    if "public" in readers:
        assert promise == "Everyone reads the narration."
    else:
        assert {name for name in players if name in promise} == readers


def test_a_result_is_approved_from_its_preview(start, gm):
    stage = start(approve_results="yes")
    gm.get("/reviews").opened.press("Send it")  # the opening is a result too
    stage.settle()
    stage.run_to_deadline()
    preview = gm.get("/reviews").opened.follow("Preview every message")
    assert "To Mira" in preview.unfolded
    assert fact(stage, "phase") == "Day 1"
    preview.press("Send it")
    stage.settle()
    assert fact(stage, "phase") == "Night 1"


def test_a_result_that_is_held_back_pauses_the_game(start, gm):
    stage = start(approve_results="yes")
    gm.get("/reviews").opened.press("Hold it back")
    assert stage.game.record.paused_at
