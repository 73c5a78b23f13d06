"""Dates, lengths of time and weekly schedules, as people type them."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo

from dateutil import parser

from parsers.limits import Unreadable

LONGEST = timedelta(days=3650)

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_LENGTH = re.compile(
    r"(\d{1,6}(?:\.\d+)?|an?)\s*(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)?"
)
_TWO_WAY_DATE = re.compile(r"(?<![\d/.-])(0?[1-9]|1[0-2])[/.-](?!0?\1\b)(0?[1-9]|1[0-2])(?![\d:])")
_SLOT = re.compile(r"([a-z]{3})[a-z]*\s+(?:at\s+)?([01]?\d|2[0-3]):([0-5]\d)")


def read_length(text: str) -> timedelta:
    """Reads "36h", "2 days" or "90 min". A bare number is hours."""
    match = _LENGTH.fullmatch(text.strip().lower())
    if match:
        amount = 1 if match[1].startswith("a") else float(match[1])
        length = timedelta(**{_UNITS[(match[2] or "h")[0]]: amount})
        if timedelta() < length <= LONGEST:
            return length
    raise Unreadable(f'"{text}" is no length of time. Write it like 12h or 2 days.')


def read_time(text: str, now: datetime, zone: tzinfo, *, ahead: bool = True) -> datetime:
    """Reads a moment in `zone`. With `ahead` it must be still to come, and may be a length from now."""
    text = text.strip()
    length = _LENGTH.fullmatch(text.lower().removeprefix("in "))
    if ahead and length and length[2]:
        return now + read_length(length[0])
    if _TWO_WAY_DATE.search(text):
        raise Unreadable(f'"{text}" can be read as two dates. Write the month as a word, like 3 May.')
    today = now.astimezone(zone).replace(hour=0, minute=0, second=0, microsecond=0)
    text = re.sub("(?i)tomorrow", f"{today + timedelta(days=1):%Y-%m-%d}", text)
    try:
        moment = parser.parse(re.sub(r"(?i)\b(?:next|the)\b", "", text), default=today)
    except (ValueError, OverflowError):
        raise Unreadable(f'"{text}" is no date. Write it like 3 May 20:00.') from None
    if ahead and moment <= now and not re.search(r"\d{4}", text):
        moment = _next_time_round(moment, text)
    if ahead and not now < moment < now + LONGEST:
        raise Unreadable(f'"{text}" is not in the coming years.')
    return moment.astimezone(UTC)


def _next_time_round(moment: datetime, text: str) -> datetime:
    """A weekday, a time of day or a date without its year means the next one."""
    if re.fullmatch(r"(?i)[\d: ]+(?:[ap]m)?", text):
        return moment + timedelta(days=1)
    if any(day in text.lower() for day in _DAYS):
        return moment + timedelta(weeks=1)
    return moment.replace(year=moment.year + 1, day=min(moment.day, 28) if moment.month == 2 else moment.day)


@dataclass(frozen=True)
class Weekly:
    slots: tuple[tuple[int, time], ...]
    """Weekdays (Monday is 0) with their times, in order."""

    def first_from(self, start: datetime, zone: tzinfo) -> datetime:
        day = start.astimezone(zone).date()
        moments = (
            datetime.combine(day + timedelta(days=(weekday - day.weekday()) % 7 + 7 * week), at, zone)
            for weekday, at in self.slots
            for week in (0, 1)
        )
        return min(utc for moment in moments if (utc := moment.astimezone(UTC)) >= start)

    @property
    def shortest_gap(self) -> timedelta:
        offsets = [timedelta(days=day, hours=at.hour, minutes=at.minute) for day, at in self.slots]
        following = [*offsets[1:], offsets[0] + timedelta(weeks=1)]
        return min(later - earlier for earlier, later in zip(offsets, following, strict=True))


def read_weekly(text: str) -> Weekly:
    """Reads "Mon 20:00, Thu 20:00"."""
    slots = [_SLOT.fullmatch(part.strip()) for part in re.split(r",|\band\b", text.lower())]
    good = [slot for slot in slots if slot and slot[1] in _DAYS]
    if len(good) < len(slots):
        raise Unreadable(f'"{text}" is no weekly schedule. Write it like Mon 20:00, Thu 20:00.')
    return Weekly(tuple(sorted({(_DAYS.index(s[1]), time(int(s[2]), int(s[3]))) for s in good})))
