import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.limits import Unreadable
from parsers.mail import read_envelope, read_mail
from tests.parsers.mail.mails import ATTRIBUTION, html, mail, multipart, part, words
from tests.parsers.mail.test_echoes import HEADERS, RECEIPT
from tests.parsers.mail.test_quotes import ATTRIBUTIONS, BLOCKS, OWN_TEXTS

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)

SPECIMEN = (
    b"Authentication-Results: mx.example; dmarc=pass header.from=players.example\n"
    b"X-Failed-Recipients: bo@players.example\n"
) + mail(
    multipart(
        "mixed",
        multipart("alternative", part("a \nb", "text/plain; format=flowed"), html("<s>a</s><b>b</b>")),
        part(
            "YQ==",
            "text/plain; charset=utf-7; name*0*=utf-8''a; name*1=.txt",
            "Content-Transfer-Encoding: base64\n",
        ),
        part("\nFinal-Recipient: rfc822; bo@x\nAction: failed\n", "message/delivery-status"),
    )
)
SPLINTERS = st.binary(max_size=4) | st.sampled_from(
    [
        b"\n",
        b"\n\n",
        b";",
        b'"',
        b"(",
        b"*=",
        b"*0",
        b"''",
        b"\0",
        b"\xff",
        b"=?x?b?",
        b"?=",
        b"+2AA-",
        b"&#xd800;",
    ]
)
LINES = st.lists(
    st.sampled_from([*ATTRIBUTIONS, *BLOCKS, *OWN_TEXTS, *RECEIPT.split("\n"), "", "> x", "-- ", "--"])
    | st.text(max_size=20),
    max_size=8,
).map("\n".join)


@seeded
@given(st.lists(st.tuples(st.integers(0, len(SPECIMEN)), st.integers(0, 9), SPLINTERS), max_size=8))
def test_no_damage_to_a_mail_does_worse_than_make_it_unreadable(damages):
    raw = SPECIMEN
    for at, length, splinter in damages:
        raw = raw[:at] + splinter + raw[at + length :]
    envelope = read_envelope(raw, trusted_server="mx.example")
    assert "\n" not in f"{envelope.sender}{envelope.subject}{envelope.message_id}".encode().decode()
    with suppress(Unreadable):
        assert b"\0" not in read_mail(raw, trusted_server="mx.example").words.text.encode()


@seeded
@given(st.binary(max_size=200))
def test_any_bytes_have_an_envelope(raw):
    assert read_envelope(raw).dmarc == "none"


@seeded
@given(LINES, LINES, st.sampled_from(["> ", ">", ">> ", "  > "]), st.booleans())
def test_quoting_an_order_never_makes_it_own_words(before, after, mark, knows_sent):
    found = words(f"{before}\n{mark}kill Zebedee\n{after}", *[RECEIPT] * knows_sent)
    assert "Zebedee" not in found.text
    assert all(0 <= start < end <= len(found.text) for start, end in found.maybe_quoted)


@seeded
@given(LINES, LINES)
def test_nor_does_quoting_it_in_html(before, after):
    quote = f'<blockquote type="cite">{after.replace("<", "&lt;")}<br>kill Zebedee</blockquote>'
    assert "Zebedee" not in words(html(f"<pre>{before.replace('<', '&lt;')}</pre>{quote}"), RECEIPT).text


@seeded
@given(LINES)
def test_an_order_on_the_first_line_is_never_lost(rest):
    assert words(f"kill Zebedee\n{rest}", RECEIPT).text.startswith("kill Zebedee")


def calls_to_read(raw):
    """Work counted in function calls, which unlike time is the same on every machine."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        read_mail(raw, sent_before=lambda envelope: [RECEIPT])
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    ("as_part", "unit"),
    [
        (part, "vote Bo\n"),
        (part, "From: Zone 3\n\n"),
        (part, "On 7 June 2021 at 21:15 Bo <\n"),
        (part, f"{ATTRIBUTION}\n> a b c d e f g\nx\n"),
        (part, f"{HEADERS}\n"),
        (part, f"{RECEIPT}\n"),
        (html, "<b>x</b><blockquote>y</blockquote>"),
        (html, '<div class="yahoo_quoted">x</div>'),
    ],
)
def test_work_grows_in_line_with_length(as_part, unit):
    read_mail(mail(as_part(unit)))  # the first read also fills caches
    short, long = (calls_to_read(mail(as_part(unit * count))) for count in (60, 240))
    assert long < 5 * short
