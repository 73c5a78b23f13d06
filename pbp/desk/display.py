"""The filters through which stored text and times reach a page."""

from dataclasses import dataclass
from datetime import timedelta

from pbp.texts.html import our_markup, web_link
from pbp.texts.plain import printable

AROUND_A_DOUBT = 500


@dataclass(frozen=True)
class Excerpt:
    before: str
    marked: str
    after: str
    whole: bool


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


FILTERS = {each.__name__: each for each in (our_markup, web_link, excerpt, duration, printable)}
