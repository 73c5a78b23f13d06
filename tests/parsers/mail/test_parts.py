import base64
import codecs

import pytest

from parsers.limits import Unreadable
from parsers.mail import read_envelope, read_mail
from tests.parsers.mail.mails import (
    ATTRIBUTION,
    BASE64,
    HEAD,
    PICTURE,
    attached,
    html,
    mail,
    multipart,
    own,
    part,
    words,
)

SAID = ATTRIBUTION.replace("<", "&lt;")


@pytest.mark.parametrize(
    ("text", "codec", "label"),
    [
        ("vote Søren", "latin-1", "ISO-8859-1"),
        ("don’t vote Šime", "cp1252", "iso-8859-1"),
        ("vote Søren", "utf-8", "us-ascii"),
        ("vote Søren", "utf-8", "unknown-8bit"),
        ("vote Søren", "cp1252", ""),
        ("vote Søren", "utf-8-sig", "iso-8859-1"),
        ("vote Søren", "utf-16", ""),
        ("vote Мира", "koi8-r", "koi8-r"),
        ("vote מירה", "iso-8859-8", "iso-8859-8-i"),
        ("vote 美良", "iso-2022-jp", "ISO-2022-JP"),
        ("vote 喆", "gbk", "gb2312"),
        ("vote 미라", "cp949", "ks_c_5601-1987"),
    ],
)
def test_any_charset_is_read(text, codec, label):
    assert own(part(base64.b64encode(text.encode(codec)), f'text/plain; charset="{label}"', BASE64)) == text


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8, b"\n", b"From ada Mon Jun  7 21:15:00 2021\n"])
def test_a_mail_reads_the_same_however_it_was_saved(start, newline):
    raw = mail("vote Bo\n> kill Cy\n")
    assert read_mail((start + raw).replace(b"\n", newline)) == read_mail(raw)


def test_flowed_lines_are_joined_but_never_to_a_quote():
    body = "I vote \nfor Bo\n> kill \n> Cy \nscan Di \n-- \nAda"
    assert own(part(body, "text/plain; format=flowed")) == "I vote for Bo\nscan Di"
    assert (
        own(part("vote Mi \nra\n From here", "text/plain; format=Flowed; DelSp=Yes"))
        == "vote Mira\nFrom here"
    )


@pytest.mark.parametrize("as_part", [part, html])
def test_text_after_a_picture_is_kept(as_part):
    assert own(multipart("mixed", as_part("vote Bo"), PICTURE, as_part("scan Cy"))) == "vote Bo\nscan Cy"


def test_a_quote_goes_on_after_a_picture():
    assert (
        own(multipart("mixed", part(f"vote Bo\n{ATTRIBUTION}\nHello"), PICTURE, part("kill Cy"))) == "vote Bo"
    )


@pytest.mark.parametrize(
    ("plain", "rich"),
    [
        ("vote Bo", "<p>vote Bo</p>"),
        (" ", "<p>vote Bo</p>"),
        ("vote Cy Bo", "vote <strike>Cy</strike> Bo"),
        ("vote Cy Bo", 'vote <span style="text-decoration: line-through">Cy</span> Bo'),
    ],
)
def test_the_one_alternative_that_shows_the_most_is_read(plain, rich):
    assert own(multipart("alternative", part(plain), multipart("related", html(rich), PICTURE))) == "vote Bo"


@pytest.mark.parametrize(
    "plain",
    [
        "This message is in HTML. Please view it in a mail program that can show it.",
        "Your email client does not support formatted messages. I am sorry for the trouble.",
        "Diese Nachricht kann nur mit einem anderen Programm angezeigt werden.",
        "Pour lire ce message, ouvrez-le dans votre navigateur : https://mail.example/view?id=1",
        "このメールはHTML形式です。",
        f"See the HTML version.\n\n{ATTRIBUTION}\n> {'Night 1 has begun. ' * 12}",
    ],
)
def test_a_plain_version_that_only_points_to_the_html_does_not_hide_the_order(plain):
    rich = f"<head><style>p {{}}</style></head>I vote for Bo<blockquote>{'Night 1 has begun. ' * 12}"
    assert own(multipart("alternative", part(plain), html(rich))) == "I vote for Bo"


def test_a_text_file_that_only_the_html_version_holds_is_read():
    rich = multipart("mixed", html("vote Bo"), attached("orders.txt", "scan Cy"), html("<div></div>"))
    assert own(multipart("alternative", part("vote Bo"), rich)) == "vote Bo\nscan Cy"


def test_attached_text_files_come_after_the_body_and_nothing_else_does():
    content = multipart(
        "mixed",
        attached("ORDERS.TXT", codecs.BOM_UTF8 + b"scan Cy\r\n", "application/octet-stream"),
        part(f"vote Bo\n{ATTRIBUTION}\nkill Di"),
        attached("=?utf-8?q?m=C3=A5l.txt?=", "protect Ed"),
        attached("notes.csv", "kill Di"),
        attached("page.html", "kill Di", "text/html"),
        part(mail("kill Di"), "message/rfc822"),
    )
    assert own(content) == "vote Bo\nscan Cy\nprotect Ed"


@pytest.mark.parametrize(
    "quote",
    [
        f'<div class="gmail_quote"><div>{SAID}</div><blockquote>kill Cy</blockquote></div>',
        f'<div class="moz-cite-prefix">{SAID}</div><blockquote type="cite"><pre>kill Cy</pre></blockquote>',
        f'<blockquote type="cite">{SAID}</blockquote><blockquote type="cite">kill Cy</blockquote>',
        '<div id="ydp1yahoo_quoted_2"><div>Kuna sõnad:</div><div class="yahoo_quoted">x</div>kill Cy</div>',
        '<span id="OLK_SRC_BODY_SECTION"><div>kill Cy</div></span>',
        '<div name="quote"><b>Gesendet:</b> Montag<div>kill Cy</div></div>',
        "<div>&gt; kill Cy</div>",
    ],
)
def test_an_html_reply_may_stand_on_either_side_of_each_clients_quote(quote):
    assert own(html(f"<div>vote Bo</div>{quote}<div>scan Di</div>")) == "vote Bo\nscan Di"


@pytest.mark.parametrize(
    "rest",
    [
        '<hr><div id="divRplyFwdMsg"><b>Saatja:</b> The GM</div><div>kill Cy</div>',
        "<p><b>From:</b> The GM<br><b>Sent:</b> &lrm;6/&#8206;7/&#x200e;21 9:15</p><p>kill Cy</p>",
        "<table><tr><th>From:</th><td>gm@pbp.example</td></tr><tr><th>To:</th><td>Ada</table>kill Cy",
        '<div class="gmail_signature">Vote Lund for council!</div>',
        "<br>-- <br>Vote Lund for council!",
        "<div>--&nbsp;</div>Vote Lund for council!",
    ],
)
def test_html_headers_and_signatures_end_the_reply(rest):
    assert own(html(f"<style>p {{}}</style><div>vote Bo</div>{rest}")) == "vote Bo"


@pytest.mark.parametrize(
    "body",
    [
        '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">vote Bo</blockquote>',
        '<div class="gmail_quote"><blockquote>kill Cy</blockquote><div>vote Bo</div></div>',
        '<div class="moz-cite-prefix">vote Bo</div><blockquote>kill Cy</blockquote>',
        '<div id="AppleMailSignature">vote Bo<br>Sent from my iPhone</div>',
        '<pre wrap="">vote Bo</pre>',
        "vote &#27;Bo",
    ],
)
def test_words_typed_into_a_clients_own_wrappers_are_kept(body):
    assert own(html(body)) == "vote Bo"


def test_bold_and_hidden_text_keep_their_places_when_quotes_go():
    found = words(
        html('<blockquote>x</blockquote>I <b>vote<br>Bo</b><br>&gt; y<br><i style="display:none">z</i>')
    )
    assert [found.text[start:end] for start, end in found.marked] == ["vote", "Bo"]
    assert [found.text[start:end] for start, end in found.hidden] == ["z"]


def nested(depth):
    content = part("vote Bo")
    for _ in range(depth):
        content = multipart("mixed", content)
    return content


PAST_A_LIMIT = {
    "larger than 10 MB": lambda: part("x" * 10_000_000),
    "own text is longer than 200,000": lambda: part("vote Bo " * 25_001),
    "text is longer": lambda: multipart("mixed", *[attached("a.txt", "x" * 90_000)] * 3),
    "parts are nested more than 100": lambda: nested(101),
    "markup is nested more than 100": lambda: html("<div>" * 200),
    "more than 1,000 parts": lambda: multipart("mixed", *[PICTURE] * 1001),
    "more than 200,000 lines": lambda: part(">\n" * 200_001),
    "headers are larger": lambda: b"X-Pad: x\n" * 30_000,
    "none can be found": lambda: part("vote Bo", "multipart/mixed; boundary=lost"),
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_a_mail_past_a_limit_is_refused_but_its_sender_is_known(cause):
    raw = HEAD.encode() + PAST_A_LIMIT[cause]()
    with pytest.raises(Unreadable, match=cause):
        read_mail(raw)
    assert read_envelope(raw).sender == "ada@players.example"


def test_a_mail_just_within_the_limits_is_read():
    assert own(nested(100)) == "vote Bo"
    assert len(own("x" * 200_000)) == 200_000
    assert own("vote Bo\n" + "> a long quote is not own text\n" * 20_000) == "vote Bo"
