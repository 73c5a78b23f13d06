import textwrap

import pytest

from parsers.mail import read_mail
from tests.parsers.mail.mails import ATTRIBUTION, doubted, html, mail, own, words

RECEIPT = """The Long Night: Day 2

These orders now stand:
- vote Mira
- protect Bo

To change them, reply in your own words. You might for instance write vote Cy if you think that Cy is lying.
Or like this:
    unvote
    ping Bo: I think that you and I should work together from now until the end of the game.

The thread is at https://board.example/t/7.
Deadline: Monday 7 June, 21:00 UTC."""
OLDER = RECEIPT.replace("vote Mira", "vote Di")
HEADERS = "From: The GM <gm@pbp.example>\nSent: Monday, June 7, 2021 9:15 PM\nSubject: Day 2\n"
LINES = RECEIPT.splitlines()


@pytest.mark.parametrize(
    "echo",
    [
        RECEIPT,
        "\n".join(textwrap.fill(line, 30) for line in LINES),
        textwrap.fill(RECEIPT, 40),
        " ".join(LINES),
        "\n\n".join(LINES).replace("- ", "  *   "),
        RECEIPT.replace("t/7.", "t/7<https://safe.example/?u=board>."),
        "\n".join(LINES[:4]),
        "\n".join(LINES[2:5]),
        "\n".join(LINES[6:7]),
        "\n".join(LINES[8:]),
    ],
)
def test_our_mail_is_dropped_whole_or_in_part_however_it_is_wrapped(echo):
    assert own(f"vote Ed\n{echo}\nscan Flo", OLDER, RECEIPT) == "vote Ed\nscan Flo"


@pytest.mark.parametrize(
    "copied", ["vote Mira", "vote Cy", "unvote", "- vote Mira\n- protect Bo", LINES[9].strip(), "yes"]
)
@pytest.mark.parametrize("quote", ["", RECEIPT, f"{HEADERS}\n{RECEIPT}"])
def test_an_example_or_a_listed_order_may_be_copied(copied, quote):
    assert own(f"{copied}\n\n{quote}", RECEIPT) == copied


@pytest.mark.parametrize("introduction", ["", HEADERS, ATTRIBUTION, "-----Original Message-----"])
def test_answers_inside_and_below_our_unmarked_mail_are_found(introduction):
    answered = RECEIPT.replace("Mira\n", "Mira\nno, vote Ed\n").replace("protect Bo\n", "protect Bo\nfine\n")
    reply = f"{introduction}\n{answered}\n\nvote Mira\n-- \nVote Lund for council!"
    assert own(reply, OLDER, RECEIPT) == "no, vote Ed\nfine\nvote Mira"


def test_an_answer_inside_yahoos_quote_is_found():
    quote = f"{ATTRIBUTION}\n{RECEIPT}".replace("Mira\n", "Mira\nvote Ed\n").replace("\n", "<br>")
    assert own(html(f'<div class="yahoo_quoted">{quote}</div>'), RECEIPT) == "vote Ed"


def test_an_answer_is_found_under_a_message_that_we_relayed():
    relayed = f"A message for you\nBo writes:\n    vote Cy\n{LINES[-1]}"
    assert own(f"{HEADERS}\n{relayed}\nI will", relayed) == "I will"


def test_a_form_of_ours_may_be_copied_and_filled_in():
    form = f"Sign up\nName:\nSkills:\nClimbing\nNotes:\n{LINES[-1]}"
    sheet = "Name: Ada\nSkills:\nClimbing\nNotes:\nNone"
    assert own(sheet, form) == sheet


def test_a_line_that_differs_from_what_we_sent_is_in_doubt():
    assert doubted(f"{HEADERS}\n{OLDER}", RECEIPT) == ["- vote Di"]


def test_the_players_older_reply_does_not_come_back_to_life():
    assert own(f"vote Ed\n{HEADERS}\nvote Di\n\n{HEADERS}\n{RECEIPT}", RECEIPT) == "vote Ed"


def test_what_follows_a_players_own_citation_is_in_doubt_rather_than_lost():
    assert doubted("On 7 June 2021 at 21:15 Bo wrote:\nTrust me\nvote Bo", RECEIPT) == ["Trust me", "vote Bo"]


def test_the_end_of_a_quoted_line_that_was_wrapped_without_its_mark_is_dropped():
    start, end = LINES[6].split(" write ")
    assert own(f"> {start} write\n{end}\n> Or like this:\nunvote", RECEIPT) == "unvote"


def test_an_order_under_a_quoted_line_is_kept_though_we_listed_it_there():
    assert own(f"> {LINES[0]} {LINES[2]}\nvote Mira", RECEIPT) == "vote Mira"


def test_without_what_we_sent_an_unmarked_copy_is_the_authors():
    assert words(RECEIPT).text == RECEIPT


def test_what_we_sent_is_asked_for_once_and_not_for_a_single_line():
    asked = []
    for text in "vote Bo", f"vote Bo\nscan Cy\n{HEADERS}\n{RECEIPT}":
        read_mail(mail(text), sent_before=lambda envelope: asked.append(envelope.sender) or [RECEIPT])
    assert asked == ["ada@players.example"]
