"""The texts in a mail: its body, then each attached text file."""

import re
from collections.abc import Iterator
from email.message import Message

from parsers.limits import Unreadable
from parsers.mail.html import lines_of_html
from parsers.mail.lines import LAYOUT, Line
from parsers.mail.mime import INVISIBLE, check_lines, decoded, header_text

NEWLINE = re.compile("\r++\n?|[\x0b\x0c\x85\u2028\u2029]")
STRUCK_OUT = re.compile(r"<(?:s|strike|del)[\s>]|line-through", re.IGNORECASE)
LAYOUT_MARK = re.compile("|".join(LAYOUT))


def texts_of(message: Message) -> list[list[Line]]:
    body: list[Line] = []
    files = []
    try:
        for part in _leaves(message):
            kind = part.get_content_type()
            if kind in ("text/plain", "text/html") and (part is message or not _is_attached(part)):
                body += _lines(part)  # there are several if pictures stand between them
            elif (name := _file_name(part)).endswith(".txt") or (kind == "text/plain" and "." not in name):
                files.append(_lines(part))
    except Unreadable:
        raise
    except (TypeError, ValueError) as error:  # from a malformed RFC 2231 parameter
        raise Unreadable("a header of one of the mail's parts is malformed") from error
    return [body, *files]


def _file_name(part: Message) -> str:
    return header_text(part.get_filename("")).lower()


def _is_attached(part: Message) -> bool:
    return bool(_file_name(part)) or part.get_content_disposition() == "attachment"


def _leaves(part: Message) -> Iterator[Message]:
    """Its parts in order: one of each set of alternatives, and none of an attached mail."""
    if part.get_content_maintype() != "multipart":
        if not part.is_multipart():
            yield part
    elif not part.is_multipart():
        raise Unreadable("the mail says that it has parts, but none can be found")
    else:
        children = [list(_leaves(child)) for child in part.get_payload() if isinstance(child, Message)]
        if part.get_content_subtype() == "alternative":
            yield from _best(children)
        else:
            for leaves in children:
                yield from leaves


def _best(alternatives: list[list[Message]]) -> list[Message]:
    """Plain text is far quicker to read, but it shows struck-out words as if they stood."""

    def texts(leaves: list[Message], kind: str) -> Iterator[str]:
        return (_text(leaf) for leaf in leaves if leaf.get_content_type() == kind)

    def merit(leaves: list[Message]) -> tuple[bool, bool, bool, int]:
        html = list(texts(leaves, "text/html"))
        has_plain = any(map(str.strip, texts(leaves, "text/plain")))
        return any(map(STRUCK_OUT.search, html)), has_plain, bool(html), len(leaves)

    return max(alternatives, key=merit, default=[])


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    return decoded(data, part.get_content_charset()) if isinstance(data, bytes) else ""


def _lines(part: Message) -> list[Line]:
    text = _text(part).replace("\r\n", "\n")
    if not text.replace("\n", "").isprintable():
        text = LAYOUT_MARK.sub("", INVISIBLE.sub("", NEWLINE.sub("\n", text)))
    check_lines(text.count("\n"))
    if part.get_content_type() == "text/html":
        return lines_of_html(text)
    lines = text.replace("\xa0", " ").split("\n")
    if str(part.get_param("format")).lower() == "flowed":
        lines = list(_unflowed(lines, delete_space=str(part.get_param("delsp")).lower() == "yes"))
    return list(map(Line, lines))


def _unflowed(lines: list[str], *, delete_space: bool) -> Iterator[str]:
    """Undo format=flowed (RFC 3676): a line that ends in a space runs on, if the next is quoted as deeply."""
    pieces: list[str] = []
    marks = ""
    for line in lines:
        unquoted = line.lstrip(">")
        own_marks, text = line[: len(line) - len(unquoted)], unquoted.removeprefix(" ")
        if pieces and (own_marks != marks or text == "-- "):
            yield "".join(pieces)
            pieces = []
        if not pieces:
            marks = own_marks
            pieces.append(marks and f"{marks} ")
        runs_on = text.endswith(" ") and text != "-- "
        pieces.append(text[:-1] if runs_on and delete_space else text)
        if not runs_on:
            yield "".join(pieces)
            pieces = []
    if pieces:
        yield "".join(pieces)
