from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest

from pbp.rehearsal.letters import address_of, parse, write_mail
from pbp.rehearsal.world import ADDRESS
from tests.pbp.desk.roles import dod_of, victim_of
from tests.pbp.desk.visitor import Visitor, signed_in
from tests.players import EIGHT, bot_posts, fact, texts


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
    assert "Demo: Settled Hugo's order in Day 1: vote Mira" in page.text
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
    page = gm.get("/reviews").follow("Unclear order")
    assert "Only Hugo reads it." in page.text
    page.press("Reject", reason="Write the whole name.")
    day.pass_time(minutes=1)
    assert "Write the whole name." in texts(day, "Hugo")[-1]
    assert fact(day, "Hugo.vote") == "none"


def test_the_reason_for_rejecting_a_post_is_said_to_go_into_the_thread(doubt, gm):
    page = gm.get("/reviews")
    assert "Everyone can read it: it goes into the thread." in page.text
    page.press("Reject", reason="Write the whole name.")
    doubt.pass_time(hours=1)
    assert "Write the whole name." in bot_posts(doubt)[-1]


def test_a_second_tap_finds_no_review_to_settle_and_the_first_can_be_undone(doubt, gm):
    doubt.board.post_as("Erik", "[b]Vote: Mi[/b]")
    doubt.pass_time(minutes=1)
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
    doubt.run_to_close()
    assert "Day 1 has resolved, so only a rollback" in form.press("Undo it").text
    assert "Settled in this phase" not in gm.get("/reviews").text


def test_a_hold_for_an_unconfirmed_mail_leads_to_that_mail(start, gm):
    world = start(first_phase="night")
    world.mail(dod := dod_of(world), f"kill {victim_of(dod)}", dmarc="none")
    world.run_to_close()
    assert "Held by an unconfirmed order" in gm.get("/").text
    page = gm.get("/").follow("Demo, Night").follow("See the unconfirmed order")
    assert page.all("figure blockquote") == [f"kill {victim_of(dod)}"]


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


def test_a_reading_that_the_review_does_not_have_is_refused(doubt, gm):
    token = gm.get("/reviews").value("token")
    for number in "0", "9", "x":
        assert "has no reading" in gm.post("/reviews/1", {"token": token, "pick": number}).text
    assert gm.post("/reviews/2", {"token": token, "pick": "1"}).status == 404


def test_a_long_text_is_cut_to_the_doubt_and_kept_whole_in_a_fold(day, gm):
    day.mail("Hugo", "First words. " + "So it goes. " * 300 + "\nvote Mi")
    day.pass_time(minutes=1)
    page = gm.get("/reviews").opened
    assert page.all("mark") == ["Mi"]
    assert "First words." in page.text
    assert "First words." not in page.unfolded


def test_a_mail_can_be_seen_as_it_arrived(day, gm):
    day.mail("Hugo", "vote Mi", subject="My <b>vote</b>")
    day.pass_time(minutes=1)
    assert "Subject: My <b>vote</b>" in gm.get("/reviews").opened.follow("See the mail").opened.text


def test_an_attachment_is_a_download_for_the_gm_alone_and_never_a_page(day, gm, link):
    mail = parse(write_mail(address_of("Hugo"), ADDRESS, "vote Mi", "1"))
    drawing = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>"
    mail.add_attachment(drawing, "application", "xhtml+xml", filename="blå plan.xhtml")
    day.servers.deliver(mail.as_bytes())
    day.pass_time(minutes=1)
    assert "plan" not in gm.get("/reviews").response.text
    assert "blå plan.xhtml" in gm.seat("Hugo").follow("Mail and posts").opened.text
    download = gm.get("/reviews").opened.follow("blå").response
    assert download.content == drawing
    assert download.headers["Content-Disposition"].startswith("attachment;")
    kept = [download.headers[name] for name in ("Content-Type", "X-Content-Type-Options", "Cache-Control")]
    assert kept == ["application/octet-stream", "nosniff", "no-store"]
    assert [Visitor(link).get(download.url).status, gm.get(f"{download.url}9").status] == [403, 404]


def test_an_unconfirmed_order_waits_outside_the_queue_but_can_be_settled(day, gm):
    day.mail("Hugo", "vote Mira", dmarc="none")
    day.pass_time(minutes=1)
    page = gm.get("/reviews")
    assert "The queue is clear" in page.text
    page.opened.follow("Hugo").press("vote Mira")
    assert fact(day, "Hugo.vote") == "Mira"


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


def test_a_mail_that_could_not_be_read_can_be_given_its_order(day, gm):
    day.mail("Hugo", "word " * 50_000)
    day.pass_time(minutes=1)
    page = gm.get("/reviews").opened
    assert "Only its start is shown" in page.follow("See the mail").text
    page.press("See how it reads", text="vote Mira").press("Save this reading")
    assert fact(day, "Hugo.vote") == "Mira"


def test_a_ruling_takes_its_suggestion_in_one_tap(stalemate, gm):
    gm.get("/reviews").opened.press("Take the suggested answer")
    stalemate.pass_time(minutes=1)
    assert stalemate.game().over


def test_a_suggestion_that_the_gm_has_not_seen_is_not_taken(stalemate, gm):
    page = gm.get("/reviews").opened.press("Take the suggested answer", shown="An older suggestion.")
    assert "the suggested answer has changed" in page.text
    assert len(stalemate.game().open_reviews()) == 1


def test_a_ruling_can_be_the_gms_own(stalemate, gm):
    page = gm.get("/reviews").opened.press("See how it reads", text="The sky falls.\nRun! [kill hugo]")
    assert page.all(".reading") == ["That reads as The sky falls. Run! [kill Hugo]"]
    assert page.all(".readers") == ["Everyone reads the narration."]
    page.press("Save this reading")
    stalemate.pass_time(minutes=1)
    assert fact(stalemate, "Hugo.alive") == "no"
    assert "The sky falls." in texts(stalemate, "Mira")[-1]


def test_a_result_is_approved_from_its_preview(start, gm):
    world = start(approve_results="yes")
    gm.get("/reviews").opened.press("Send it")  # the opening is a result too
    world.pass_time(minutes=1)
    world.run_to_close()
    preview = gm.get("/reviews").opened.follow("Preview every message")
    assert "To Mira" in preview.unfolded
    assert fact(world, "phase") == "Day 1"
    preview.press("Send it")
    world.pass_time(minutes=1)
    assert fact(world, "phase") == "Night 1"


def test_a_result_that_is_held_back_pauses_the_game(start, gm):
    world = start(approve_results="yes")
    gm.get("/reviews").opened.press("Hold it back")
    assert world.game().record.paused_at
