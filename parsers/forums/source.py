"""A page as it was served or saved."""

import json
import re
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from hashlib import sha256
from typing import Any
from urllib.parse import urldefrag, urlencode, urljoin

from bs4 import BeautifulSoup, Tag, UnicodeDammit

from parsers.limits import Unreadable

MAX_PAGE_BYTES = 10_000_000
PASSING = re.compile(r"(?<=[?&;])(?:sid|s|PHPSESSID|_)=\w{26,}[&;]?")
"""The session id that guests get, and the parameter with which we get past a cache."""


@dataclass(frozen=True)
class Source:
    raw: bytes = field(repr=False)
    charset: str | None = None
    url: str = ""
    zone: tzinfo | None = None
    """The zone of the times that the page shows, if the page does not say."""
    now: datetime | None = None
    """Dates "Today" and "Yesterday"."""
    live: bool = False
    """The page was served at `now`, and so its own clock tells its zone."""

    def __post_init__(self) -> None:
        if len(self.raw) > MAX_PAGE_BYTES:
            raise Unreadable(f"the page is larger than {MAX_PAGE_BYTES:,} bytes")

    @cached_property
    def text(self) -> str:
        declared = [self.charset] if self.charset else []
        return (UnicodeDammit(self.raw, declared, is_html=True).unicode_markup or "").strip()

    @cached_property
    def digest(self) -> bytes:
        return sha256(self.url.encode() + b"\n" + self.raw).digest()

    @cached_property
    def is_feed(self) -> bool:
        return bool(re.match(r"(<\?[^>]*>\s*)*<(feed|rss)\b", self.text))

    @cached_property
    def soup(self) -> BeautifulSoup:
        """The page as HTML, or an empty document if it is something else."""
        is_html = "<" in self.text and not self.text.startswith("{") and not self.is_feed
        return BeautifulSoup(self.text if is_html else "", "lxml")

    @cached_property
    def json(self) -> dict[str, Any]:
        """The page as a JSON object, or an empty one if it is something else."""
        try:
            return dict(json.loads(self.text)) if self.text.startswith("{") else {}
        except (ValueError, RecursionError):
            return {}

    @cached_property
    def address(self) -> str:
        """Where the page came from. A saved page may say so itself."""
        return self.url or attribute(self.soup, "link[rel=canonical]", "href")

    @cached_property
    def _base(self) -> str:
        return urljoin(self.address, attribute(self.soup, "base[href]", "href"))

    def link(self, href: str) -> str:
        """A link as an address to keep."""
        return href and lasting(urldefrag(urljoin(self._base, href)).url)


def lasting(url: str) -> str:
    return PASSING.sub("", url).rstrip("?&;")


def with_query(url: str, **parameters: object) -> str:
    url = urldefrag(url).url
    return f"{url}{'&' if '?' in url else '?'}{urlencode(parameters)}"


def first(within: Tag, selector: str) -> Tag | None:
    return within.select_one(selector) if selector else None


def attribute(within: Tag, selector: str, name: str) -> str:
    found = first(within, selector)
    return str(found.get(name, "")) if found else ""


def text_of(element: Tag | None) -> str:
    return " ".join(element.get_text().split()) if element else ""


def number_in(text: str, pattern: str) -> str:
    """The pattern's first group, or nothing."""
    return found[1] if (found := re.search(pattern, text)) else ""
