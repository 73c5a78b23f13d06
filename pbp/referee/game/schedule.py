"""When a phase ends."""

from datetime import datetime, timedelta, tzinfo

from engines.contract import Phase
from parsers.times import read_weekly

# A phase that opens this late on a weekly schedule still ends at the very next slot.
LEEWAY = timedelta(hours=1)


def deadline_of(phase: Phase, opened_at: datetime, zone: tzinfo, *, after_downtime: bool) -> datetime:
    """On a weekly schedule, the GM's time over rulings may cost the next phase up to half its length."""
    if not phase.weekly:
        return whole_minute(opened_at + timedelta(hours=phase.hours))
    weekly = read_weekly(phase.weekly)
    least = weekly.shortest_gap - LEEWAY if after_downtime else weekly.shortest_gap / 2
    return weekly.first_from(opened_at + least, zone)


def whole_minute(moment: datetime) -> datetime:
    """Rounds up, since deadlines are shown to the minute."""
    floor = moment.replace(second=0, microsecond=0)
    return floor if floor == moment else floor + timedelta(minutes=1)
