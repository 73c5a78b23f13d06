import pytest

from parsers.limits import Unreadable
from parsers.mail import attachment_bytes
from tests.parsers.mail.mails import PICTURE, attached, encoded, html, mail, multipart, part, unread

PDF = b"%PDF-1.7\n\xff\x00"


def names(content):
    return [name for name, _ in unread(content)]


def inline(name):
    return encoded(name.encode(), f'image/png; name="{name}.png"', f"Content-ID: <{name}@ada>\n")


def test_each_file_that_is_not_read_is_named_and_can_be_had():
    forwarded = mail("kill Di")
    content = multipart(
        "mixed",
        part("Orders attached."),
        encoded(PDF, 'application/pdf; name="orders.pdf"'),
        attached("read.txt", "vote Bo"),
        attached("turn 3.docx", "PK", "application/octet-stream"),
        PICTURE,
        part(forwarded, "message/rfc822"),
    )
    assert unread(content) == [
        ("orders.pdf", PDF),
        ("turn 3.docx", b"PK"),
        ("attachment.png", b"\x89PNG\r\n\x1a\n"),
        ("attachment.eml", forwarded),
    ]
    with pytest.raises(Unreadable):
        attachment_bytes(mail(content), 4)


def test_a_mail_may_be_nothing_but_the_file():
    assert unread(encoded(PDF, 'application/pdf; name="scan.pdf"')) == [("scan.pdf", PDF)]


def test_a_file_that_only_the_html_version_holds_is_named():
    rich = multipart("mixed", html("Here"), attached("orders.pdf", "x", "application/pdf"))
    watch = part("Here", "text/watch-html")
    assert names(multipart("alternative", part("Here"), watch, rich)) == ["orders.pdf"]


@pytest.mark.parametrize(
    ("parameter", "name"),
    [
        ('name="=?utf-8?q?m=C3=A5l.pdf?="', "mål.pdf"),
        ("name*=utf-8''%D1%85%D0%BE%D0%B4.pdf", "ход.pdf"),
        ('name="mål.pdf"', "mål.pdf"),
        ('name="../../etc/<b>x.pdf"', "_b_x.pdf"),
        ("name*=utf-8''a%0D%0Ab%E2%80%AE.pdf", "a b.pdf"),
        (f'name="{"x" * 200}.pdf"', f"{'x' * 67}...xxxxxx.pdf"),
    ],
)
def test_a_name_is_one_short_line_with_no_folder(parameter, name):
    assert names(encoded(PDF, f"application/pdf; {parameter}")) == [name]


@pytest.mark.parametrize("kind", ["application/pkcs7-signature", "application/pgp-signature", "text/vcard"])
def test_what_a_mail_program_adds_by_itself_is_not_named(kind):
    assert names(multipart("signed", part("vote Bo"), attached("added.bin", "x", kind))) == []


def test_a_pasted_picture_is_named_but_not_a_signatures_logo_or_our_quoted_map():
    rich = html(
        'My orders: <img src="cid:pasted@ada"><div class="gmail_signature"><img src="cid:logo@ada"></div>'
        '<blockquote type="cite">Night 1<img alt="map" src="cid:map@ada"></blockquote>'
    )
    versions = multipart("alternative", part("My orders:\n\n> Night 1"), rich)
    pictures = map(inline, ["logo", "map", "pasted", "loose"])
    assert unread(multipart("related", versions, *pictures)) == [
        ("pasted.png", b"pasted"),
        ("loose.png", b"loose"),
    ]


@pytest.mark.parametrize("rest", ["<div>" * 200, "<img " + "src=cid:x " * 100_000], ids=["deep", "long"])
def test_html_that_is_past_a_limit_costs_a_plain_version_nothing(rest):
    versions = multipart("alternative", part("vote Bo"), html(f'vote Bo<img src="cid:logo@ada">{rest}'))
    assert names(multipart("related", versions, inline("logo"))) == ["logo.png"]
