"""A date and a time of day, as people type them. Every word must be understood, and none is guessed at."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo

from dateutil.parser import parserinfo

from parsers.limits import Unreadable

_ENGLISH = parserinfo()
_FILLERS = frozenset(["at", "on", "the", "of", "this", "next", "last"])
_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_DAYS_TO_SEARCH = 4 * 366  # far enough for 29 February

_OFFSET = re.compile(r"\b(?:utc|gmt)\s*([+-]\d\d?)(?::?([0-5]\d))?\b|(?<=:\d\d)\s*([+-]\d\d):?([0-5]\d)\b")
_CLOCK = re.compile(
    r"(?<![\d./])(?:(?P<half_day>1[0-2]|0?[1-9])(?:[:.](?P<past>[0-5]\d))?\s*(?P<half>[ap])\.?m\b"
    r"|(?P<hour>[01]?\d|2[0-3]|24(?=:00))(?::|h)(?P<minute>[0-5]\d)(?::[0-5]\d)?(?!\d))"
)
_FIGURES = re.compile(r"(?<![\d:])(\d{4}|\d\d?)([/.-])(\d\d?)(?:\2(\d{4}|\d\d?))?(?!\d)")


@dataclass(frozen=True)
class _Day:
    """As much of a date as was written."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None

    def fits(self, other: date) -> bool:
        """A weekday beside a date doesn't choose it, but is checked afterwards."""
        if self.day is None:
            return self.weekday in (None, other.weekday())
        return self.day == other.day and self.month in (None, other.month)


def read_moment(text: str, now: datetime, zone: tzinfo, *, ahead: bool) -> datetime:
    """What is left out is the next to come, or else the last that has passed. No time of day means 00:00."""
    words = " ".join(text.lower().split())
    words = re.sub(r"(?<=\d)t(?=\d\d:)", " ", words).replace("noon", "12:00").replace("midnight", "24:00")
    try:
        words, zone = _take_zone(words, now, zone)
        words, clock = _take_clock(words)
        today = now.astimezone(zone).date()
        wanted = _day(text, words, today)
        if wanted == _Day() and clock is None:
            raise ValueError(text)
        moments = (
            (day, (datetime(day.year, day.month, day.day, tzinfo=zone) + (clock or timedelta())))
            for day in _days(wanted, today, 1 if ahead else -1)
        )
        day, moment = next(pair for pair in moments if wanted.year or (pair[1] > now) == ahead)
        in_utc = moment.astimezone(UTC)
    except Unreadable:
        raise
    except (ValueError, OverflowError, StopIteration):
        raise Unreadable(f'"{text}" is no date. Write it like 3 May 20:00.') from None
    if wanted.weekday not in (None, day.weekday()):
        raise Unreadable(f'"{text}" does not add up: {day.day} {day:%b %Y} is a {day:%A}.')
    return in_utc


def _take_zone(words: str, now: datetime, zone: tzinfo) -> tuple[str, tzinfo]:
    """Of the abbreviations, only UTC and the zone's own are known, since many name several zones."""
    if match := _OFFSET.search(words):
        hours, minutes = match[1] or match[3], match[2] or match[4] or 0
        offset = timedelta(hours=abs(int(hours)), minutes=int(minutes))
        return words.replace(match[0], " "), timezone(-offset if hours[0] == "-" else offset)
    if match := re.search(r"\b(?:utc|gmt)$|(?<=\d)z$", words):
        return words[: match.start()], UTC
    rest, _, last = words.rpartition(" ")
    seasons = ((now + timedelta(days=days)).astimezone(zone) for days in (0, 122, 244))
    return rest if last.upper() in {moment.tzname() for moment in seasons} else words, zone


def _take_clock(words: str) -> tuple[str, timedelta | None]:
    match = _CLOCK.search(words)
    if match is None:
        return words, None
    hour = int(match["half_day"]) % 12 + 12 * (match["half"] == "p") if match["half"] else int(match["hour"])
    clock = timedelta(hours=hour, minutes=int(match["past"] or match["minute"] or 0))
    return words.replace(match[0], " ", 1), clock


def _day(text: str, words: str, today: date) -> _Day:
    parts: list[tuple[str, int]] = []
    if figures := _FIGURES.search(words):
        parts += _in_figures(text, figures[1], figures[3], figures[4])
        words = words.replace(figures[0], " ", 1)
    for word in re.findall(r"[^\s,.]+", words):
        parts += [] if word in _FILLERS else _in_word(word, today)
    named = dict(parts)
    day = _Day(**named)
    has_day, has_month = day.day is not None, day.month is not None
    alone = has_day and not has_month and day.weekday is None and not re.search(r"\d(?:st|nd|rd|th)", words)
    if len(named) < len(parts) or alone or (has_month and not has_day) or ("year" in named and not has_month):
        raise ValueError(text)
    return day


def _in_figures(text: str, first: str, second: str, third: str | None) -> list[tuple[str, int]]:
    if len(first) == 4:
        return [("year", int(first)), ("month", int(second)), ("day", int(third or ""))]
    month, day = sorted([int(first), int(second)])
    if month != day and day <= 12 and month:
        raise Unreadable(f'"{text}" can be read as two dates. Write the month as a word, like 3 May.')
    if third is None and re.search(rf"{first}\.{second}(?!\.)", text):
        raise ValueError(text)  # 20.10 is also a time of day
    year = [("year", int(third) + (2000 if len(third) < 4 else 0))] if third else []
    return [("month", month), ("day", day), *year]


def _in_word(word: str, today: date) -> list[tuple[str, int]]:
    if word in _FROM_TODAY:
        day = today + timedelta(days=_FROM_TODAY[word])
        return [("year", day.year), ("month", day.month), ("day", day.day)]
    if (weekday := _ENGLISH.weekday(word[:3] if word in ("tues", "thur", "thurs") else word)) is not None:
        return [("weekday", weekday)]
    if month := _ENGLISH.month(word):
        return [("month", month)]
    if number := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)?|(\d{4})", word):
        return [("day", int(number[1])) if number[1] else ("year", int(number[2]))]
    raise ValueError(word)


def _days(wanted: _Day, today: date, step: int) -> list[date]:
    if wanted.year is not None:
        return [date(wanted.year, wanted.month or 0, wanted.day or 0)]
    days = (today + timedelta(days=step * number) for number in range(_DAYS_TO_SEARCH))
    return [day for day in days if wanted.fits(day)]
