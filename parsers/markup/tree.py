"""Parses HTML, and refuses what is too deep or too large to read quickly."""

import threading
from typing import Any

from bs4 import BeautifulSoup, Tag
from lxml.etree import HTMLParser  # type: ignore[import-untyped]
from msgspec import Struct

from parsers.limits import MAX_NESTING, Unreadable

MAX_TAGS = 100_000
# The parser wraps a fragment in a document, <html>, <body> and perhaps <p>.
WRAPPERS = 4
_idle = threading.local()


class Element(Struct):
    """As much of a `Tag` as reading needs. With no parent it is in no cycle, so it is quick to free too."""

    name: str
    attrs: dict[str, str]
    contents: "list[Element | str]"


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise Unreadable(f"the markup is nested more than {MAX_NESTING} deep")


def check_tag_count(count: int) -> None:
    if count > MAX_TAGS:
        raise Unreadable(f"the markup has more than {MAX_TAGS:,} tags")


def check_depth(element: Tag) -> None:
    level, depth = [element], 0
    while level := [child for tag in level for child in tag.contents if isinstance(child, Tag)]:
        depth += 1
        check_nesting(depth)


def parse_html(html: str) -> BeautifulSoup:
    return _ShallowSoup(_document(html), "lxml")


def parse_lightly(html: str) -> Element:
    """The elements and the text that `parse_html` gives."""
    # Making a parser costs as much as parsing a post, so each thread keeps one, unless it stopped half-way.
    parser = vars(_idle).pop("parser", None) or HTMLParser(target=_Builder())
    parser.feed(_document(html))
    root: Element = parser.close()
    _idle.parser = parser
    return root


def _document(html: str) -> str:
    check_tag_count(html.count("<"))
    # The doctype keeps Beautiful Soup from warning that a short post looks like a URL or a file's name.
    return "<!DOCTYPE html>" + html.encode(errors="replace").decode()


class _Builder:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self._open = [Element("", {}, [])]
        self._text: list[str] = []
        self.data = self._text.append

    def start(self, name: str, attrs: dict[str, str]) -> None:
        self._end_text()
        check_nesting(len(self._open) + 1 - WRAPPERS)
        element = Element(name, attrs or {}, [])
        self._open[-1].contents.append(element)
        self._open.append(element)

    def end(self, name: str) -> None:
        self._end_text()
        self._open.pop()

    def comment(self, text: str) -> None:
        self._end_text()

    def close(self) -> Element:
        self._end_text()
        root, self._open = self._open[0], [Element("", {}, [])]
        return root

    def _end_text(self) -> None:
        if self._text:
            self._open[-1].contents.append("".join(self._text))
            self._text.clear()


class _ShallowSoup(BeautifulSoup):
    """Stops as soon as the tree is too deep, since building a deep one takes quadratic time."""

    def handle_starttag(self, *args: Any, **kwargs: Any) -> Tag | None:
        check_nesting(len(self.tagStack) + 1 - WRAPPERS)
        return super().handle_starttag(*args, **kwargs)
