"""Opaque S/MIME and winmail.dat."""

import struct
import subprocess
import sys

import pytest
import trustme
from compressed_rtf import compress
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.serialization import pkcs7

from tests.parsers.mail.mails import ATTRIBUTION, attached, encoded, html, multipart, own, part, unread

SMIME = 'application/pkcs7-mime; smime-type=signed-data; name="smime.p7m"'
WINMAIL = 'application/ms-tnef; name="winmail.dat"'


@pytest.fixture(scope="module")
def signed():
    authority = trustme.CA()
    certificate = x509.load_pem_x509_certificate(authority.cert_pem.bytes())
    key = serialization.load_pem_private_key(authority.private_key_pem.bytes(), None)
    builder = pkcs7.PKCS7SignatureBuilder().add_signer(certificate, key, hashes.SHA256())
    return lambda content: builder.set_data(content).sign(serialization.Encoding.DER, [])


def streamed(content):
    """As Outlook and Thunderbird write it: BER, with no lengths, and the content in pieces."""

    def open_ended(tag, *items):
        return tag + b"\x80" + b"".join(items) + b"\0\0"

    pkcs = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07"
    pieces = (content[at : at + 7] for at in range(0, len(content), 7))
    octets = open_ended(b"\x24", *(b"\x04" + bytes([len(piece)]) + piece for piece in pieces))
    inner = open_ended(b"\x30", pkcs + b"\x01", open_ended(b"\xa0", octets))
    data = open_ended(b"\x30", b"\x02\x01\x01\x31\x00", inner, b"\x31\x00")
    return open_ended(b"\x30", pkcs + b"\x02", open_ended(b"\xa0", data))


def attribute(level, name, data):
    return struct.pack("<BII", level, name, len(data)) + data + struct.pack("<H", sum(data) % 65536)


def tnef(*attributes, codepage=1252):
    version = attribute(1, 0x00089006, struct.pack("<I", 0x10000))
    codepage = attribute(1, 0x00069007, struct.pack("<II", codepage, 0))
    return struct.pack("<IH", 0x223E9F78, 1) + version + codepage + b"".join(attributes)


def mapi(tag, value):
    return attribute(
        1, 0x00069003, struct.pack("<IIII", 1, tag, 1, len(value)) + value + bytes(-len(value) % 4)
    )


def plain_body(data):
    return attribute(1, 0x0002800C, data + b"\0")


def rtf_body(text):
    fonts = r"{\fonttbl{\f0\fswiss\fcharset0 Arial;}{\f1\fswiss\fcharset204 Arial Cyr;}}"
    return mapi(0x10090102, compress(rf"{{\rtf1\ansi\ansicpg1252\deff0{fonts}\f0 {text}\par}}".encode()))


def file(name, data):
    begins = attribute(2, 0x00069002, bytes(14))
    return begins + attribute(2, 0x00018010, name + b"\0") + attribute(2, 0x0006800F, data)


@pytest.mark.parametrize(
    "kind", [SMIME, "application/x-pkcs7-mime", 'application/octet-stream; name="smime.p7m"']
)
def test_an_opaque_signature_is_opened(signed, kind):
    assert own(encoded(signed(part(f"vote Søren\n\n{ATTRIBUTION}\n> kill Cy")), kind)) == "vote Søren"


def test_so_is_one_that_was_written_as_a_stream():
    assert own(encoded(streamed(html("<p>vote Мира</p>")), SMIME)) == "vote Мира"


def test_a_signed_mail_has_attachments_like_any_other(signed):
    inside = multipart("mixed", part("vote Bo"), attached("a.txt", "scan Cy"), attached("b.pdf", "x", "a/b"))
    content = encoded(signed(inside), SMIME)
    assert (own(content), unread(content)) == ("vote Bo\nscan Cy", [("b.pdf", b"x")])


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (tnef(plain_body("vote Søren\r\n> kill Cy".encode("cp1252"))), "vote Søren"),
        (tnef(plain_body("vote Мира".encode("cp1251")), codepage=1251), "vote Мира"),
        (tnef(mapi(0x1000001F, "vote 美良\0".encode("utf-16-le"))), "vote 美良"),
        (tnef(mapi(0x10130102, b"<p>vote <s>Cy</s> Bo</p><blockquote>kill Cy</blockquote>")), "vote Bo"),
        (tnef(rtf_body(r"vote S\'f8ren\par scan {\f1 \'cc\'e8\'f0\'e0}")), "vote Søren\nscan Мира"),
        (tnef(rtf_body(r"vote \u32654?\u-32145? \u-10179?\u-9139?")), "vote 美良 👍"),
    ],
    ids=["plain", "Cyrillic", "Unicode", "HTML", "RTF", "RTF in Unicode"],
)
def test_each_kind_of_body_in_a_winmail_dat_is_read(data, text):
    assert own(encoded(data, WINMAIL)) == text
    assert (
        own(multipart("mixed", part(""), encoded(data, 'application/octet-stream; name="WINMAIL.DAT"')))
        == text
    )


def test_a_winmail_dat_beside_a_body_gives_its_files_and_no_second_body():
    data = tnef(rtf_body("vote Bo"), file(b"ORDERS.TXT", b"scan Cy"), file(b"m\xe5l.pdf", b"%PDF"))
    content = multipart("mixed", part("vote Bo"), encoded(data, WINMAIL))
    assert (own(content), unread(content)) == ("vote Bo\nscan Cy", [("mål.pdf", b"%PDF")])


def test_a_signed_winmail_dat_is_opened_twice(signed):
    assert own(encoded(signed(encoded(tnef(plain_body(b"vote Bo")), WINMAIL)), SMIME)) == "vote Bo"


def test_rich_text_with_struck_out_words_is_left_for_the_gm():
    content = encoded(tnef(rtf_body(r"vote {\strike Cy} Bo")), WINMAIL)
    assert (own(content), [name for name, _ in unread(content)]) == ("", ["message.rtf"])


def test_rich_text_that_is_left_unclosed_is_still_read_at_once():
    link = r"{\field{\*\fldinst{" + 'HYPERLINK ""}} { ' * 60
    assert own(encoded(tnef(rtf_body(rf"vote Bo {link}")), WINMAIL)).startswith("vote Bo")


ENCRYPTED = bytes.fromhex("3080 06092a864886f70d010703 a080 3080 020100 3100 3000 0000 0000 0000")
UNOPENED = {
    "encrypted": (SMIME, ENCRYPTED),
    "a cut-off signature": (SMIME, streamed(part("vote Bo"))[:40]),
    "a cut-off winmail.dat": (WINMAIL, b"\x78\x9f"),
    "four billion properties": (WINMAIL, tnef(attribute(1, 0x00069003, b"\xff" * 4))),
    "four billion values": (
        WINMAIL,
        tnef(attribute(1, 0x00069003, struct.pack("<III", 1, 0x1003, 2**32 - 1))),
    ),
}


@pytest.mark.parametrize("fault", UNOPENED)
def test_one_that_cannot_be_opened_is_an_unread_attachment(fault):
    kind, data = UNOPENED[fault]
    content = multipart("mixed", part("vote Bo"), encoded(data, kind))
    assert (own(content), unread(content)) == ("vote Bo", [(kind.split('"')[1], data)])


def test_their_libraries_are_not_loaded_for_other_mail():
    code = "import sys, parsers.mail; parsers.mail.read_mail(b'To: a@b\\n\\nhi'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "parsers.mail.leaves" in loaded
    assert {"pyasn1", "tnefparse", "striprtf", "flufl.bounce"}.isdisjoint(loaded.split())
