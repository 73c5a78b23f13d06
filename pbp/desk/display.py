"""The filters through which stored text and times reach a page."""

import html
import re
from dataclasses import dataclass
from datetime import timedelta

from markupsafe import Markup, escape

from pbp.forums.hosts import host_of
from pbp.texts.plain import printable

AROUND_A_DOUBT = 500

_TAG = re.compile(r'<a href="([^"]*)">(.*?)</a>|(</?b>)|\n?(</?(?:pre|blockquote)>)\n?', re.DOTALL)
_LINK = Markup('<a href="{}" rel="noreferrer">{}</a>')


@dataclass(frozen=True)
class Excerpt:
    before: str
    marked: str
    after: str
    whole: bool


def our_markup(markup: str) -> Markup:
    """Only our four tags survive, whatever a game's or a GM's own template let through."""
    parts, end = [], 0
    for tag in _TAG.finditer(markup):
        parts.append(_text(markup[end : tag.start()]))
        if tag[1] is None:
            parts.append(Markup(tag[3] or tag[4]))
        else:
            address, words = web_link(html.unescape(tag[1])), our_markup(tag[2])
            parts.append(_LINK.format(address, words) if address else words)
        end = tag.end()
    return Markup().join([*parts, _text(markup[end:])])


def web_link(address: str) -> str:
    """Empty unless a browser would open it as a web page."""
    return address if re.match("https?://", address, re.IGNORECASE) and host_of(address) else ""


def excerpt(text: str, span: tuple[int, int]) -> Excerpt:
    """The doubtful part, with enough around it to judge by."""
    start, stop = span
    stop = min(stop, start + 2 * AROUND_A_DOUBT)
    first, last = max(start - AROUND_A_DOUBT, 0), stop + AROUND_A_DOUBT
    before = ("…" if first else "") + text[first:start]
    after = text[stop:last] + ("…" if last < len(text) else "")
    return Excerpt(before, text[start:stop], after, whole=first == 0 and last >= len(text))


def duration(time: timedelta) -> str:
    """Its two largest units, rounded down, so that a countdown never promises time that isn't there."""
    hours, minutes = divmod(max(time, timedelta()) // timedelta(minutes=1), 60)
    days, hours = divmod(hours, 24)
    units = [(days, "d"), (hours, "h")] if days else [(hours, "h"), (minutes, "min")]
    return " ".join(f"{number}\N{NO-BREAK SPACE}{unit}" for number, unit in units if number) or "under 1 min"


def _text(escaped: str) -> Markup:
    return escape(printable(html.unescape(escaped)))


FILTERS = {each.__name__: each for each in (our_markup, web_link, excerpt, duration, printable)}
