"""The files in a mail that are not read, so that its sender and the GM can be told of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from email.message import Message

from parsers.limits import Unreadable
from parsers.mail.leaves import Leaves
from parsers.mail.lines import Line
from parsers.mail.mime import bytes_of, file_name, text_of
from parsers.mail.parts import lines_of_text

MAX_NAME_CHARACTERS = 80
MAX_HTML_CHARACTERS = 200_000
PICTURE = re.compile(r"""<img\b(?>[^<>]*?\bsrc\s*+=\s*+["']?cid:)([^\s"'<>]++)[^<>]*+>""", re.IGNORECASE)
UNFIT_IN_A_NAME = re.compile(r'[<>:"|?*]')
EXTENSIONS = {"rfc822": "eml", "calendar": "ics", "octet-stream": "bin", "pkcs7-mime": "p7m"}


@dataclass(frozen=True)
class Attachment:
    name: str
    """On one line, and with no folder. It is the sender's text."""
    number: int
    """What `attachment_bytes` knows it by."""


def unread_attachments(leaves: Leaves, own: Callable[[list[Line]], list[Line]]) -> tuple[Attachment, ...]:
    """`own` keeps the sender's own lines. A picture that stands in a quote or a signature is left out."""
    borrowed = _borrowed_pictures(leaves, own)
    return tuple(
        Attachment(_name(part), number)
        for number, part in enumerate(leaves.other_files)
        if _content_id(part) not in borrowed and (part.is_multipart() or bytes_of(part).strip())
    )


def _borrowed_pictures(leaves: Leaves, own: Callable[[list[Line]], list[Line]]) -> set[str]:
    if not any(map(_content_id, leaves.other_files)):
        return set()
    html = "".join(map(text_of, leaves.html))
    shown = set(PICTURE.findall(html))
    if not shown or len(html) > MAX_HTML_CHARACTERS:
        return set()
    try:
        lines = own(lines_of_text(PICTURE.sub(r" cid:\1 ", html), is_html=True))
    except Unreadable:  # the plain version has been read all the same
        return set()
    return shown - {word.removeprefix("cid:") for line in lines for word in line.text.split()}


def _content_id(part: Message) -> str:
    return str(part.get("content-id", "")).strip("<>")


def _name(part: Message) -> str:
    name = UNFIT_IN_A_NAME.sub("_", re.split(r"[/\\]", file_name(part))[-1]).strip(". ")
    if len(name) > MAX_NAME_CHARACTERS:
        name = f"{name[: MAX_NAME_CHARACTERS - 13]}...{name[-10:]}"
    subtype = part.get_content_subtype()
    extension = EXTENSIONS.get(subtype) or re.sub("[^a-z0-9]", "", subtype)[:10]
    return name or f"attachment.{extension}"
