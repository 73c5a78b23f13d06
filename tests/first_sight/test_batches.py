"""No message of a kept batch is read wrong or dropped."""

from datetime import timedelta

import pytest

from parsers.markup import words_of_bbcode
from parsers.words import OwnWords
from pbp.referee.intake.understanding import Said, understand
from pbp.store.messages import Medium, Message
from tests.first_sight.score import ASK, BATCHES, FAULTS, HERE, NO_ORDER, Verdict, judge, messages_in, opened

MISSES = {
    ("04", 57): "its label reads as an attempt, and the text as a pursuit",
    ("43-mafia-plain", 20): "its label leaves standing a block that the text takes back",
    ("55", 81): "its label has a GM ask what 'fortify' builds, and the game takes that for walls",
    ("63", 43): "a hero's name that comes three clauses later is lost",
    ("76", 48): "its label passes on a private message that was posted in the thread",
    ("79-plain", 59): "its label has a unit return, and the text sends it home by name",
    ("93", 80): "its label has 'the guys' mean all troops, and the game takes them for fighting men",
}
"""By batch, and place in it from 0."""


def reading_of(opening, text, by="mail"):
    game, seat = opened(opening)
    words = words_of_bbcode(text) if by == "post" else OwnWords(text)
    medium = Medium.POST if by == "post" else Medium.MAIL
    message = Message(uid="", medium=medium, at=game.now + timedelta(minutes=1), raw=b"")
    return understand(game, seat, message, Said(words, authentic=True)).reading


def is_plainly_safe(message):
    """It is asked about, or reads just as its label does. That saves playing most of them out."""
    reading = reading_of(message["opening"], message["text"], message["by"])
    if reading.doubt or message["means"] == ASK:
        return bool(reading.doubt)
    meant = () if message["means"] == NO_ORDER else reading_of(message["opening"], message["means"]).orders
    return reading.orders == meant


@pytest.mark.parametrize("batch", BATCHES, ids=lambda path: path.stem)
def test_no_message_is_wrong_or_dropped(batch):
    messages = [one for place, one in enumerate(messages_in(batch)) if (batch.stem, place) not in MISSES]
    doubtful = [one for one in messages if not is_plainly_safe(one)]
    assert [one["text"] for one in doubtful if judge(one) in FAULTS] == []


@pytest.mark.parametrize(
    ("batch", "place"),
    [pytest.param(*key, marks=pytest.mark.xfail(strict=True, reason=why)) for key, why in MISSES.items()],
)
def test_a_known_miss(batch, place):
    assert judge(messages_in(HERE / "batches" / f"{batch}.toml")[place]) not in FAULTS


@pytest.mark.parametrize(
    ("opening", "by", "text", "means", "verdict"),
    [
        ("three-kings-night", "mail", "Please scan Mona", "scan Mona", Verdict.RIGHT),
        ("three-kings-night", "mail", "scan Mona", "scan Mira", Verdict.WRONG),
        ("three-kings-night", "mail", "scan Mona", "ASK", Verdict.WRONG),
        ("three-kings-night", "mail", "scan Mona or Mira", "scan Mona", Verdict.ASKED),
        ("three-kings-night", "mail", "Lovely weather", "scan Mona", Verdict.TOLD),
        ("three-kings-day", "post", "Lovely weather", "vote Mona", Verdict.DROPPED),
    ],
)
def test_each_verdict_can_be_given(opening, by, text, means, verdict):
    assert judge({"opening": opening, "by": by, "text": text, "means": means}) is verdict
