from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from parsers.limits import Unreadable
from parsers.times import read_length, read_return, read_time, read_weekly

OSLO = ZoneInfo("Europe/Oslo")
MONDAY = datetime(2030, 1, 7, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "hours"),
    [("36h", 36), ("12", 12), ("90 min", 1.5), ("1 day and 12 hours", 36), ("by a week", 168)],
)
def test_lengths(text, hours):
    assert read_length(text) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("text", "in_utc"),
    [
        ("3 May 20:00", "2030-05-03 18:00"),
        ("May 3rd, 8pm", "2030-05-03 18:00"),
        ("Friday 8pm", "2030-01-11 19:00"),
        ("tomorrow noon", "2030-01-08 11:00"),
        ("18:30", "2030-01-08 17:30"),
        ("2 Jan", "2031-01-01 23:00"),
        ("25/1 20:00 UTC", "2030-01-25 20:00"),
        ("2031-05-03T20:00+05:30", "2031-05-03 14:30"),
        ("in 3 days", "2030-01-10 18:00"),
    ],
)
def test_a_time_is_the_next_such_in_the_games_zone(text, in_utc):
    assert read_time(text, MONDAY, OSLO) == datetime.fromisoformat(f"{in_utc}Z")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3/5", "two dates"),
        ("Monday 3 May", "is a Friday"),
        ("2029-05-03", "already passed"),
        ("30 February", "no date"),
        ("Friday 8pm EST", "no date"),
        ("soon", "no date"),
    ],
)
def test_a_doubtful_time_is_not_guessed(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_time(text, MONDAY, OSLO)


@pytest.mark.parametrize(
    ("start", "deadline"), [("2030-03-29", "2030-03-31 01:30"), ("2030-10-25", "2030-10-27 00:30")]
)
def test_a_weekly_time_that_a_clock_change_skips_or_repeats_comes_once(start, deadline):
    weekly = read_weekly("Sunday at 2:30")
    first = weekly.first_from(datetime.fromisoformat(f"{start} 00:00Z"), OSLO)
    assert first == datetime.fromisoformat(f"{deadline}Z")
    assert weekly.first_from(first + timedelta(minutes=1), OSLO) - first > timedelta(days=6)


@pytest.mark.parametrize(
    ("sentence", "when", "back"),
    [
        ("I'm away next week", "next week", "21 00:00"),
        ("away until next week", "next week", "14 00:00"),
        ("I'm gone this weekend", "this weekend", "14 00:00"),
        ("away until the weekend", "the weekend", "12 00:00"),
        ("offline for the rest of the week", "for the rest of the week", "14 00:00"),
        ("I'm away tomorrow", "tomorrow", "09 00:00"),
        ("V/LA until tomorrow", "tomorrow", "08 00:00"),
        ("travelling on Friday", "on Friday", "12 00:00"),
        ("back on Friday", "Friday", "11 00:00"),
        ("no signal for three days", "for three days", "10 19:00"),
        ("away for the next 2 weeks", "for the next 2 weeks", "21 19:00"),
    ],
)
def test_when_an_absence_ends(sentence, when, back):
    assert f"{read_return(when, sentence, MONDAY, OSLO).astimezone(OSLO):%d %H:%M}" == back
