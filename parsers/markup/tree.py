"""Parses HTML, and refuses what is too deep or too large to read quickly."""

from typing import Any

from bs4 import BeautifulSoup, Tag

from parsers.limits import MAX_NESTING, Unreadable

MAX_TAGS = 100_000
# The parser wraps a fragment in a document, <html>, <body> and perhaps <p>.
WRAPPERS = 4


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
    check_tag_count(html.count("<"))
    # The doctype keeps Beautiful Soup from warning that a short post looks like a URL or a file's name.
    return _ShallowSoup("<!DOCTYPE html>" + html.encode(errors="replace").decode(), "lxml")


class _ShallowSoup(BeautifulSoup):
    """Stops as soon as the tree is too deep, since building a deep one takes quadratic time."""

    def handle_starttag(self, *args: Any, **kwargs: Any) -> Tag | None:
        check_nesting(len(self.tagStack) + 1 - WRAPPERS)
        return super().handle_starttag(*args, **kwargs)
