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
        slots = Weekly(tuple((day, time.fromisoformat(hour)) for day in range(7)))
        length = timedelta(hours=phase.hours)
    else:
        return whole_minute(opened_at + timedelta(hours=phase.hours))
    least = length - (LEEWAY if in_full else min(length, slots.shortest_gap) / 2)
    return slots.first_from(opened_at + max(least, length / 2), zone)


def whole_minute(moment: datetime) -> datetime:
    """Rounds up, since deadlines are shown to the minute."""
    floor = moment.replace(second=0, microsecond=0)
    return floor if floor == moment else floor + timedelta(minutes=1)
