"""Places the times that boards show: in any of several formats, and mostly with no zone."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
MONTH = rf"\b(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
DAY = r"\b(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
NAMED_DATES = [
    re.compile(rf"{MONTH} {DAY},? (?P<year>\d{{4}})"),
    re.compile(rf"{DAY}[ -]{MONTH},?[ -](?P<year>\d{{4}})"),
]
NUMERIC_DATE = re.compile(r"\b(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)\b")
CLOCK = re.compile(r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d))? ?([ap](?=\.?m\b))?")
AGO = re.compile(r"\b(less than )?(\d+|an?|one) (second|minute|hour|day|week)s? ago")
UNIT_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
EASTMOST, WESTMOST = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))
QUARTER_HOUR = timedelta(minutes=15)


class Placed(NamedTuple):
    at: datetime
    slack: int
    """The true time lies up to this many seconds after `at`."""


UNKNOWN = Placed(datetime(1970, 1, 1, tzinfo=UTC), 200 * 365 * 86_400)


def exact_time(stamp: str) -> Placed | None:
    """Reads an epoch, or an ISO time that has an offset."""
    try:
        if re.fullmatch(r"\d{9,10}", stamp):
            return Placed(datetime.fromtimestamp(int(stamp), UTC), 0)
        moment = datetime.fromisoformat(stamp)
        return Placed(moment.astimezone(UTC), 0) if moment.tzinfo else None
    except (ValueError, OverflowError):
        return None


@dataclass(frozen=True)
class Calendar:
    """How one page shows its times."""

    zone: tzinfo | None = None
    now: datetime | None = None
    live: bool = False

    def place(self, shown: str) -> Placed:
        if exact := exact_time(shown):
            return exact
        shown = " ".join(re.sub(r"(?<=\d)T(?=\d)", " ", shown).lower().split())
        if self.now and (ago := AGO.search(shown)):
            unit = UNIT_SECONDS[ago[3]]
            count = 0 if ago[1] else int(ago[2][:4]) if ago[2].isdigit() else 1
            # Some boards round down and others to the nearest.
            earliest = self.now - timedelta(seconds=(count + 1) * unit)
            return Placed(earliest.astimezone(UTC), min(count + 1, 2) * unit)
        clock = _clock(shown)
        days = self._days(shown)
        if not days:
            return UNKNOWN
        hour, slack = clock or (time(), 86_400)
        earliest, _ = self._bounds(datetime.combine(min(days), hour))
        _, latest = self._bounds(datetime.combine(max(days), hour))
        return Placed(earliest, int((latest - earliest).total_seconds()) + slack)

    def _bounds(self, local: datetime) -> tuple[datetime, datetime]:
        if self.zone:  # The hour in which the clocks go back happens twice.
            both = [local.replace(tzinfo=self.zone, fold=fold).astimezone(UTC) for fold in (0, 1)]
            return min(both), max(both)
        if not self.live:  # Nothing is decided from a saved page, so it keeps the time that it shows.
            return local.replace(tzinfo=UTC), local.replace(tzinfo=UTC) + timedelta(hours=26)
        return local.replace(tzinfo=EASTMOST).astimezone(UTC), local.replace(tzinfo=WESTMOST).astimezone(UTC)

    def _days(self, shown: str) -> list[date]:
        """The days that may be meant."""
        if days := _dates(shown):
            if self.live and self.now:  # 03-04 has two readings, and the posts that count are recent.
                past = [day for day in days if day <= self.now.astimezone(EASTMOST).date()]
                return [max(past or days)]
            return days[:1]
        if self.now and (word := re.search("today|yesterday", shown)):
            zones = [self.zone] if self.zone else [WESTMOST, EASTMOST] if self.live else [UTC]
            back = timedelta(days=word[0] == "yesterday")
            return [self.now.astimezone(zone).date() - back for zone in zones]
        return []


def zone_of_clock(shown: str, now: datetime) -> tzinfo | None:
    """The zone in which a board's own clock shows this date and time at `now`."""
    clock = _clock(shown.lower())
    for day in _dates(shown.lower()):
        if clock:
            ahead = datetime.combine(day, clock[0], UTC) - now
            if abs(ahead) < timedelta(hours=14, minutes=5):
                return timezone(round(ahead / QUARTER_HOUR) * QUARTER_HOUR)
    return None


def _clock(shown: str) -> tuple[time, int] | None:
    """The time of day, and the seconds that it leaves open."""
    if not (found := CLOCK.search(shown)):
        return None
    hour, minute, second = (int(number or 0) for number in found.groups()[:3])
    if found[4]:
        hour = hour % 12 + 12 * (found[4] == "p")
    if hour > 23 or minute > 59 or second > 59:
        return None
    return time(hour, minute, second), 0 if found[3] else 60


def _dates(shown: str) -> list[date]:
    """The readings of a written date, the usual one first."""
    readings = [
        (int(found["year"]), MONTHS.index(found["month"]) + 1, int(found["day"]))
        for pattern in NAMED_DATES
        if (found := pattern.search(shown))
    ]
    if not readings and (found := NUMERIC_DATE.search(shown)):
        left, middle, right = int(found[1]), int(found[3]), int(found[4])
        year = right if right > 99 else 2000 + right
        if len(found[1]) == 4:
            readings = [(left, middle, right)]
        elif found[2] == ".":
            readings = [(year, middle, left)]
        else:
            readings = [(year, left, middle), (year, middle, left)]
    return [day for reading in readings if (day := _date(*reading))]


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1970 < year < 2200 else None
    except ValueError:
        return None
