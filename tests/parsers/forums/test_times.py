from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from parsers.forums.times import UNKNOWN, Calendar, zone_of_clock

NOW = datetime(2026, 11, 3, 23, 30, tzinfo=UTC)
OSLO = Calendar(ZoneInfo("Europe/Oslo"), NOW, live=True)


@pytest.mark.parametrize(
    ("shown", "utc", "slack"),
    [
        ("2026-01-05T09:07:01+0100", "2026-01-05 08:07:01", 0),
        ("1767600000", "2026-01-05 08:00", 0),
        ("2026-01-05T09:07:01", "2026-01-05 08:07:01", 0),
        ("5 Jan 2026 9:07", "2026-01-05 08:07", 60),
        ("Mon Jan 05, 2026 12:07 am", "2026-01-04 23:07", 60),
        ("July 4th, 2026, 12:00:30 PM", "2026-07-04 10:00:30", 0),
        ("25-10-2026,\xa005:21 p.m.", "2026-10-25 16:21", 60),
        ("05.01.26 09:07", "2026-01-05 08:07", 60),
        ("11-03-2026, 09:07", "2026-11-03 08:07", 60),
        ("03-11-2026, 09:07", "2026-11-03 08:07", 60),
        ("Today at 12:10:00 AM", "2026-11-03 23:10", 0),
        ("Yesterday, 11:59 PM", "2026-11-03 22:59", 60),
        ("5 Minutes Ago", "2026-11-03 23:24", 120),
        ("January 5, 2026", "2026-01-04 23:00", 86_400),
        ("2026-10-25, 02:30", "2026-10-25 00:30", 3660),
    ],
)
def test_a_shown_time_is_placed_with_the_slack_that_it_leaves(shown, utc, slack):
    assert OSLO.place(shown) == (datetime.fromisoformat(f"{utc}+00:00"), slack)


@pytest.mark.parametrize("shown", ["", "vorgestern", "31-31-2026, 09:07", "0001-01-01 00:00", "09:07"])
def test_a_time_that_cannot_be_read_is_not_guessed(shown):
    assert OSLO.place(shown) == UNKNOWN


def test_with_no_zone_a_time_spans_every_zone():
    at, slack = Calendar(None, NOW, live=True).place("2026-11-03 12:00")
    assert (at, slack) == (datetime(2026, 11, 2, 22, tzinfo=UTC), 26 * 3600 + 60)


def test_a_boards_clock_gives_its_zone_across_midnight():
    assert zone_of_clock("Now: 11-04-2026, 05:14 AM", NOW).utcoffset(None) == timedelta(hours=5, minutes=45)
    assert zone_of_clock("Now: 11-09-2026, 05:14 AM", NOW) is None
