"""One outgoing mail as bytes. The same arguments give the same bytes.

The headers are written here because `EmailMessage` takes several times a receipt's whole budget to fold them.
"""

import base64
import binascii
import hashlib
import mimetypes
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from email.header import Header
from email.utils import encode_rfc2231, format_datetime, quote

from pbp.attachments import picture_type
from pbp.mail.trouble import Undeliverable, one_line

MAX_LINE_BYTES = 998
MAX_HEADER_CHARACTERS = 400
MAX_REFERENCES = 20
ADDRESS = re.compile(r'[^\s\x00-\x1f\x7f<>()\[\],;:"\\@]{1,200}@[^\s\x00-\x1f\x7f<>()\[\],;:"\\@]{1,255}')
MESSAGE_ID = re.compile(r"<?([!-;=?-~]{1,900})>?")
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def compose(
    *,
    sender: str,
    sender_name: str,
    recipient: str,
    reply_to: str,
    subject: str,
    text: str,
    message_id: str,
    date: datetime,
    in_reply_to: str = "",
    references: Sequence[str] = (),
    answer: bool,
    pictures: Mapping[str, bytes] = {},
    files: Sequence[tuple[str, bytes]] = (),
) -> bytes:
    """`references` go oldest first. `answer` says that a mail of the recipient's prompted this one."""
    headers = {
        "From": f"{_display_name(sender_name)} <{checked_address(sender)}>".lstrip(),
        "To": checked_address(recipient),
        "Reply-To": reply_to and checked_address(reply_to),
        "Subject": _header_text(subject),
        "Date": format_datetime(date),
        "Message-ID": _ids([message_id]),
        "In-Reply-To": _ids([in_reply_to]),
        "References": _ids(references),
        "Auto-Submitted": "auto-replied" if answer else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # but not NDR: we want to hear of bounces
        "X-MS-Reactions": "disallow",  # Outlook then offers no emoji, which a player may take for an answer
        "MIME-Version": "1.0",
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value).encode()
    parts = [_text_part(text), *(_picture_part(name, picture) for name, picture in pictures.items())]
    parts += [_file_part(name, content) for name, content in files]
    if not parts[1:]:
        return head + parts[0]
    # No text can hold its own digest, so none can forge the boundary.
    boundary = hashlib.sha256(parts[0]).hexdigest()[:40].encode()
    return (
        head
        + b'Content-Type: multipart/mixed; boundary="%b"\r\n' % boundary
        + b"".join(b"\r\n--%b\r\n%b" % (boundary, part) for part in parts)
        + b"\r\n--%b--\r\n" % boundary
    )


def checked_address(address: str) -> str:
    if not ADDRESS.fullmatch(address):
        raise Undeliverable(f'"{one_line(address)}" is not a mail address')
    return address


def _ids(ids: Sequence[str]) -> str:
    """Ids come from players' mail too, so one that is not fit for a header is left out."""
    fit = list(dict.fromkeys(f"<{found[1]}>" for id_ in ids if (found := MESSAGE_ID.fullmatch(id_))))
    return "\r\n ".join(fit[:1] + fit[1:][1 - MAX_REFERENCES :])


def _header_text(text: str) -> str:
    line = " ".join(CONTROLS.sub(" ", text).split())
    if len(line) > MAX_HEADER_CHARACTERS:  # the middle goes, since a reply key may be at either end
        line = f"{line[: MAX_HEADER_CHARACTERS // 2]}...{line[-MAX_HEADER_CHARACTERS // 2 :]}"
    if line.isascii() and "=?" not in line:
        return line
    return Header(line, "utf-8", header_name="Subject").encode(linesep="\r\n")


def _display_name(name: str) -> str:
    written = _header_text(name)
    return written if not written or written.startswith("=?") else f'"{quote(written)}"'


def _text_part(text: str) -> bytes:
    lines = [CONTROLS.sub("", line).encode() for line in text.splitlines()]
    body = b"\r\n".join(lines) + b"\r\n"
    encoding = b"7bit" if body.isascii() else b"8bit"
    if any(len(line) >= MAX_LINE_BYTES for line in lines):
        encoding, body = b"quoted-printable", binascii.b2a_qp(body)
    return b"Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: %b\r\n\r\n%b" % (
        encoding,
        body,
    )


def _file_part(name: str, content: bytes) -> bytes:
    """Somebody else chose its name and bytes, so it is never shown in line, nor typed by its name."""
    plain_name = re.sub(r"[^A-Za-z0-9 ._-]", "_", name)
    named = f'filename="{name}"' if plain_name == name else f"filename*={encode_rfc2231(name, 'utf-8')}"
    return (
        f'Content-Type: {picture_type(content) or "application/octet-stream"}; name="{plain_name}"\r\n'
        f"Content-Disposition: attachment;\r\n {named}\r\n"
        "Content-Transfer-Encoding: base64\r\n\r\n"
    ).encode() + base64.encodebytes(content).replace(b"\n", b"\r\n")


def _picture_part(name: str, picture: bytes) -> bytes:
    name = re.sub(r"[^A-Za-z0-9._-]", "_", name)[-60:]
    return (
        f"Content-Type: {mimetypes.guess_type(name)[0] or 'application/octet-stream'}\r\n"
        f'Content-Disposition: inline; filename="{name}"\r\n'
        "Content-Transfer-Encoding: base64\r\n\r\n"
    ).encode() + base64.encodebytes(picture).replace(b"\n", b"\r\n")
