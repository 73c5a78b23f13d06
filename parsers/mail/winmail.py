"""The body and the files inside Outlook's winmail.dat (MS-OXTNEF), as ordinary parts."""

import base64
import re
from email.message import Message

import tnefparse.mapi
from striprtf.striprtf import font_table_group, rtf_to_text
from tnefparse import TNEF

from parsers.mail.effort import at_most
from parsers.mail.mime import decoded

MAX_CALLS = 50_000
"""tnefparse believes a list that claims four billion items."""
MAX_RTF_CALLS = 400_000
MAX_FONT_TABLE_CHARACTERS = 20_000
STRUCK_OUT = re.compile(r"\\strike(?!d?0)")

tnefparse.mapi.logger.disabled = True  # it would quote the mail


def parts_of(data: bytes) -> tuple[list[Message], list[Message]]:
    """The body, if there is one, and the files."""
    with at_most(MAX_CALLS):
        tnef = TNEF(data, do_checksum=False)
    files = [_file(_name(file, tnef), file.data) for file in tnef.attachments]
    return _body(tnef), files


def _body(tnef: TNEF) -> list[Message]:
    for kind, text in ("text/html", tnef.htmlbody), ("text/plain", tnef.body):
        if text:
            text = decoded(text, tnef.codepage) if isinstance(text, bytes) else text
            return [_part(f"{kind}; charset=utf-8", text.encode())]
    if not tnef.has_body():
        return []
    with at_most(MAX_RTF_CALLS):
        rtf = tnef.rtfbody
    text = _text_of_rtf(rtf.decode("latin-1"))
    return [_file("message.rtf", rtf) if text is None else _part("text/plain; charset=utf-8", text.encode())]


def _text_of_rtf(rtf: str) -> str | None:
    """None where striprtf would show struck-out words as if they stood, or would take too long."""
    fonts = font_table_group(rtf)
    if STRUCK_OUT.search(rtf) or len(fonts) > MAX_FONT_TABLE_CHARACTERS:
        return None
    # Its patterns backtrack for hours on an unclosed link or font. This spoils the one and closes the other.
    rtf = re.sub(r"(?i)(?<=\\fldinst)\{", " {", rtf.replace(fonts, f"{fonts[:-1]}x;}}", 1) if fonts else rtf)
    text: str = rtf_to_text(rtf, errors="replace")
    # It leaves an emoji as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _name(file: tnefparse.TNEFAttachment, tnef: TNEF) -> str:
    try:
        return str(file.long_filename())
    except UnicodeDecodeError as error:  # it takes a short name for UTF-8
        return decoded(error.object, tnef.codepage).strip("\0")


def _file(name: str, data: bytes) -> Message:
    part = _part("application/octet-stream", data)
    part.add_header("Content-Disposition", "attachment", filename=name)
    return part


def _part(kind: str, data: bytes) -> Message:
    part = Message()
    part["Content-Type"], part["Content-Transfer-Encoding"] = kind, "base64"
    part.set_payload(base64.b64encode(data).decode())
    return part
