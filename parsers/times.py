"""Dates, lengths of time and weekly schedules, as people type them."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo

from parsers.limits import Unreadable
from parsers.moments import read_moment

LONGEST = timedelta(days=3650)

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_PART = re.compile(
    r"(\d{1,6}(?:\.\d{1,6})?|an?(?= )|one) ?"
    r"(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])"
)
_LENGTH = re.compile(rf"(?:(?:by|in) |\+ ?)?(?:{_PART.pattern},? ?(?:and )?){{1,4}}")
_COUNTS = {"a couple of": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "ten": 10}
_SLOT = re.compile(r"([a-z]{3})[a-z]*\s+(?:at\s+)?([01]?\d|2[0-3]):([0-5]\d)")


def read_length(text: str) -> timedelta:
    """Reads "36h", "90 min" or "1 day and 12 hours". A bare number is hours."""
    words = " ".join(text.lower().split())
    words += "h" if re.fullmatch(r"\+?[\d.]+", words) else ""
    if _LENGTH.fullmatch(words):
        parts = [
            timedelta(**{_UNITS[unit[0]]: 1 if amount.isalpha() else float(amount)})
            for amount, unit in _PART.findall(words)
        ]
        if timedelta() < (length := sum(parts, timedelta())) <= LONGEST:
            return length
    raise Unreadable(f'"{text}" is no length of time. Write it like 12h or 2 days.')


def read_time(text: str, now: datetime, zone: tzinfo, *, ahead: bool = True) -> datetime:
    """Reads a moment in `zone`. With `ahead` it must be still to come, and may be a length from now."""
    text = " ".join(text.split())
    if ahead and _LENGTH.fullmatch(text.lower()):
        return now + read_length(text)
    moment = read_moment(re.sub(r"(?i)^(?:until|till?|to) ", "", text), now, zone, ahead=ahead)
    if ahead and moment <= now:
        raise Unreadable(f'"{text}" has already passed.')
    if abs(moment - now) > LONGEST:
        raise Unreadable(f'"{text}" is more than {LONGEST.days // 365} years away.')
    return moment


def read_return(when: str, sentence: str, now: datetime, zone: tzinfo) -> datetime:
    """When an absence ends. `when` is its time words. `sentence` tells "until Monday" from "on Monday"."""
    when = re.sub(r"^(?:(?:for|over|during|all|on|the)\s+)+", "", " ".join(when.lower().split()))
    if not when:
        raise Unreadable('there is no day of return. Write it like "away until 3 May".')
    ends_then = bool(re.search(r"(?i)\b(?:until|till?|back|return\w*|to)\b", sentence))
    today = now.astimezone(zone).date()
    if span := re.fullmatch(r"(?:rest of )?(this |the |next )?(week|weekend)", when):
        monday = today + timedelta(days=7 * (span[1] == "next ") - today.weekday())
        begins = monday + timedelta(days=5 * (span[2] == "weekend"))
        day = begins if ends_then and begins > today else monday + timedelta(weeks=1)
    elif when in ("today", "tonight"):
        day = today + timedelta(days=1)
    else:
        when = re.sub(r"^next (?=\S+ (?:day|week))", "", when)
        when = re.sub(rf"^(?:{'|'.join(_COUNTS)})\b", lambda word: str(_COUNTS[word[0]]), when)
        moment = read_time(when, now, zone)
        if ends_then or _LENGTH.fullmatch(when):
            return moment
        day = moment.astimezone(zone).date() + timedelta(days=1)
    return datetime.combine(day, time(), zone).astimezone(UTC)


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
