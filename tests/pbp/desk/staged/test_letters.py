from tests.players import fact

QUESTION = "gm: may a <b>dead</b> player still post?"


def readers_of(stage, words):
    stage.settle()
    return {told.reader for told in stage.told if words in told.text}


def test_a_mailed_letter_is_sealed_and_its_answer_goes_to_its_sender_alone(day, gm):
    day.mail("Hugo", QUESTION)
    tray = gm.get("/").follow("1 letter to you")
    assert "Hugo" not in tray.response.text
    page = tray.follow("A private letter")
    assert "may a <b>dead</b> player still post?" in page.text
    assert "Your answer goes to Hugo alone." in page.text
    assert "No letters wait" in page.press("Send the answer", text="Only a boo.").text
    assert readers_of(day, "Only a boo.") == {"Hugo"}


def test_the_answer_to_a_post_is_said_to_go_into_the_thread_and_does(day, gm):
    day.post("Hugo", QUESTION)
    page = gm.get("/letters").follow("From Hugo, in the thread")
    assert "Your answer goes into the thread, where everyone reads it." in page.text
    page.press("Send the answer", text="Not this time.")
    assert readers_of(day, "Not this time.") == {"public"}


def test_an_answer_to_a_letter_that_was_closed_meanwhile_is_not_sent_and_not_lost(day, gm):
    day.mail("Hugo", QUESTION)
    page = gm.get("/letters/1")
    assert "No letters wait" in page.press("Needs no answer").text
    late = page.press("Send the answer", text="Only a boo.")
    assert late.all("[role=alert]") == ["Not done: letter 1 is already closed."]
    assert "Only a boo." in late.text
    assert readers_of(day, "Only a boo.") == set()


def test_the_gm_writes_to_one_player_unasked(day, gm):
    gm.seat("Hugo").follow("Write to Hugo").press("Send it", text="Are you well?")
    assert readers_of(day, "Are you well?") == {"Hugo"}


def test_a_text_can_be_tried_and_changes_nothing(day, gm):
    before = len(day.told)
    page = gm.seat("Hugo").follow("Try a text").press("as a message", text="Hello!\n\nvote Mira")
    assert page.all(".stretches > *")[1:] == ["Hello!", "order", "vote Mira"]
    assert "Your vote is for Mira" in page.text
    day.settle()
    assert (fact(day, "Hugo.vote"), len(day.told)) == ("none", before)
