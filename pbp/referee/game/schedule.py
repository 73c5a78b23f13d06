"""When a phase ends."""

from datetime import datetime, time, timedelta, tzinfo

from engines.contract import Phase
from parsers.times import Weekly, read_weekly

# A phase that opens this late on a schedule still ends at the very next slot.
LEEWAY = timedelta(hours=1)


def deadline_of(phase: Phase, opened_at: datetime, zone: tzinfo, hour: str, *, in_full: bool) -> datetime:
    """On a schedule, a phase that opens off the hour may lose up to half its length, unless `in_full`."""
    if phase.weekly:
        slots = read_weekly(phase.weekly)
        length = slots.shortest_gap
    elif hour:
        slots = _daily(hour)
        length = timedelta(hours=phase.hours)
    else:
        return whole_minute(opened_at + timedelta(hours=phase.hours))
    if in_full:
        return slots.first_from(opened_at + max(length - LEEWAY, length / 2), zone)
    return _nearest(slots, opened_at, length, zone)


def after_a_stop(deadline: datetime, since: datetime, now: datetime, zone: tzinfo, hour: str) -> datetime:
    """A stopped clock gives back the time that was left. A deadline at the fixed hour stays at that hour."""
    if hour and since < deadline == _daily(hour).first_from(deadline, zone):
        return _nearest(_daily(hour), now, deadline - since, zone)
    return now + (deadline - since)


def _nearest(slots: Weekly, start: datetime, length: timedelta, zone: tzinfo) -> datetime:
    return slots.first_from(start + length - min(length, slots.shortest_gap) / 2, zone)


def _daily(hour: str) -> Weekly:
    return Weekly(tuple((day, time.fromisoformat(hour)) for day in range(7)))


def whole_minute(moment: datetime) -> datetime:
    """Rounds up, since deadlines are shown to the minute."""
    floor = moment.replace(second=0, microsecond=0)
    return floor if floor == moment else floor + timedelta(minutes=1)
