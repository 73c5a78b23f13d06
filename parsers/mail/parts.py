"""One part's text as lines."""

import re
from collections.abc import Iterator
from email.message import Message

from parsers.mail.html import lines_of_html
from parsers.mail.lines import LAYOUT, Line
from parsers.mail.mime import INVISIBLE, check_lines, may_have, text_of

NEWLINE = re.compile("\r++\n?|[\x0b\x0c\x85\u2028\u2029]")
LAYOUT_MARK = re.compile("|".join(LAYOUT))


def lines_of_part(part: Message) -> list[Line]:
    is_html = part.get_content_type() == "text/html"
    lines = lines_of_text(text_of(part), is_html=is_html)
    if is_html or not may_have(part, "format") or str(part.get_param("format")).lower() != "flowed":
        return lines
    delete_space = str(part.get_param("delsp")).lower() == "yes"
    return list(map(Line, _unflowed([line.text for line in lines], delete_space=delete_space)))


def lines_of_text(text: str, *, is_html: bool) -> list[Line]:
    text = text.replace("\r\n", "\n")
    if not text.replace("\n", "").isprintable():
        text = LAYOUT_MARK.sub("", INVISIBLE.sub("", NEWLINE.sub("\n", text)))
    check_lines(text.count("\n"))
    return lines_of_html(text) if is_html else list(map(Line, text.replace("\xa0", " ").split("\n")))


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
