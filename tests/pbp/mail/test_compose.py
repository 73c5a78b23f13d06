import email
import email.policy
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.mail import read_envelope
from pbp.mail.compose import compose
from pbp.mail.trouble import Undeliverable

RECEIPT = {
    "sender": "gm@pbp.example",
    "sender_name": 'The "GM", Esq.',
    "recipient": "ada@players.example",
    "reply_to": "gm+k3y@pbp.example",
    "subject": "Night 1 [k3y]",
    "text": "Night 1\n\nYou protect Søren.",
    "message_id": "<r1@pbp.example>",
    "date": datetime(2021, 7, 1, 12, tzinfo=UTC),
    "answer": True,
}


def composed(**changes):
    return compose(**RECEIPT | changes)


def parsed(**changes):
    return email.message_from_bytes(composed(**changes), policy=email.policy.default)


def test_a_mail_reads_back_as_it_was_given():
    mail = parsed()
    assert mail["From"].addresses[0].display_name == 'The "GM", Esq.'
    assert (mail["To"], mail["Reply-To"]) == ("ada@players.example", "gm+k3y@pbp.example")
    assert (mail["Subject"], mail["Message-ID"]) == ("Night 1 [k3y]", "<r1@pbp.example>")
    assert mail["Date"].datetime == RECEIPT["date"]
    assert mail.get_content() == "Night 1\r\n\r\nYou protect Søren.\r\n"
    assert "You protect Søren." in composed().decode()


@pytest.mark.parametrize(("answer", "mark"), [(True, "auto-replied"), (False, "auto-generated")])
def test_our_mail_asks_for_no_automatic_answer_and_gets_none_from_us(answer, mark):
    mail = parsed(answer=answer)
    assert mail["Auto-Submitted"] == mark
    assert "OOF" in mail["X-Auto-Response-Suppress"]
    assert read_envelope(composed(answer=answer)).automatic


@pytest.mark.parametrize("subject", ["Natt 1 på Røros " * 8 + "[k3y]", "=?utf-8?q?x?= [k3y]"])
def test_any_subject_survives(subject):
    assert parsed(subject=subject)["Subject"] == subject


def test_a_huge_subject_keeps_the_key_at_its_end():
    assert parsed(subject="Re: " + "blah " * 999 + "[k3y]")["Subject"].endswith("[k3y]")


def test_a_long_reference_stays_whole_and_a_bad_one_is_left_out():
    long = f"<{'x' * 200}@players.example>"
    raw = composed(in_reply_to=long, references=["k3y@pbp.example", "<a>\r\nBcc: <eve@x>", long])
    assert read_envelope(raw).references == (long, "<k3y@pbp.example>")


def test_a_long_thread_keeps_its_first_and_latest_references():
    references = parsed(references=[f"<{number}@x>" for number in range(99)])["References"].split()
    assert (len(references), references[0], references[-1]) == (20, "<0@x>", "<98@x>")


def test_a_line_too_long_for_smtp_is_encoded():
    text = "ø" * 600 + "\nend"
    assert max(map(len, composed(text=text).split(b"\r\n"))) <= 998
    assert parsed(text=text).get_content().splitlines() == text.splitlines()


def test_pictures_are_attached_the_same_way_each_time():
    pictures = {"map.png": bytes(range(256)), 'x"\r\nBcc: eve.png': b"2"}
    text, first, second = parsed(pictures=pictures).iter_parts()
    assert "Søren" in text.get_content()
    assert (first.get_content_type(), first.get_filename()) == ("image/png", "map.png")
    assert (first.get_content(), second.get_content(), second["Bcc"]) == (bytes(range(256)), b"2", None)
    assert composed(pictures=pictures) == composed(pictures=pictures)


@pytest.mark.parametrize("recipient", ["", "ada", "a@x, b@x", "a@x\r\nBcc: b@x", "Ada <a@x>", "a@x\n"])
def test_a_mail_has_exactly_one_recipient(recipient):
    with pytest.raises(Undeliverable, match="is not a mail address"):
        composed(recipient=recipient)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.text() | st.sampled_from(["\r\n", "\n", "\u2028", "\x85", "Bcc: e@x", "\ud800"])).map("".join)
)
def test_no_text_adds_a_header(text):
    fields = dict.fromkeys(["sender_name", "subject", "text"], f"x{text}")
    raw = composed(**fields, references=[text, "<a@x>"])
    assert email.message_from_bytes(raw).keys() == parsed(references=["<a@x>"]).keys()
    assert all(len(line) <= 998 and b"\r" not in line and b"\n" not in line for line in raw.split(b"\r\n"))
