"""Parses HTML, and refuses what is too deep or too large to read quickly."""

from typing import Any

from bs4 import BeautifulSoup, Tag
from lxml.etree import HTMLParser  # type: ignore[import-untyped]

from parsers.limits import MAX_NESTING, Unreadable

MAX_TAGS = 100_000
# The parser wraps a fragment in a document, <html>, <body> and perhaps <p>.
WRAPPERS = 4


class Element:
    """As much of a `Tag` as reading needs, and several times quicker to make."""

    __slots__ = "attrs", "contents", "name", "parent"

    def __init__(self, name: str, attrs: dict[str, str], parent: "Element | None") -> None:
        self.name = name
        self.attrs = attrs
        self.parent = parent
        self.contents: list[Element | str] = []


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
    builder = _Builder()
    parser = HTMLParser(target=builder)
    parser.feed(_document(html))
    parser.close()
    return builder.root


def _document(html: str) -> str:
    check_tag_count(html.count("<"))
    # The doctype keeps Beautiful Soup from warning that a short post looks like a URL or a file's name.
    return "<!DOCTYPE html>" + html.encode(errors="replace").decode()


class _Builder:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self.root = Element("", {}, None)
        self._open = [self.root]
        self._text: list[str] = []
        self.data = self._text.append

    def start(self, name: str, attrs: dict[str, str]) -> None:
        self._end_text()
        check_nesting(len(self._open) + 1 - WRAPPERS)
        element = Element(name, attrs or {}, self._open[-1])
        self._open[-1].contents.append(element)
        self._open.append(element)

    def end(self, name: str) -> None:
        self._end_text()
        self._open.pop()

    def comment(self, text: str) -> None:
        self._end_text()

    def close(self) -> None:
        self._end_text()

    def _end_text(self) -> None:
        if self._text:
            self._open[-1].contents.append("".join(self._text))
            self._text.clear()


class _ShallowSoup(BeautifulSoup):
    """Stops as soon as the tree is too deep, since building a deep one takes quadratic time."""

    def handle_starttag(self, *args: Any, **kwargs: Any) -> Tag | None:
        check_nesting(len(self.tagStack) + 1 - WRAPPERS)
        return super().handle_starttag(*args, **kwargs)
