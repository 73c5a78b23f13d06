"""Tells a sender what became of their message, by the way that it came."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum, auto

from markupsafe import Markup

from pbp.referee import outbox
from pbp.referee.play import Play
from pbp.store.records import Medium, Message, Purpose, Seat, Standing

# Two programs that answer each other stop at these. Orders still count.
DAILY_LIMITS = {Purpose.RECEIPT: 100, Purpose.LOOKUP: 20, Purpose.SHRUG: 10}


class Fate(StrEnum):
    COUNTED = auto()
    REFUSED = auto()
    UNSURE = auto()
    CONFIRMING = auto()
    PARKED = auto()
    ANSWERED = auto()
    TALK = auto()


@dataclass(frozen=True)
class Verdict:
    fate: Fate
    words: str = ""
    """Fit for the thread, if the message came from there."""
    private: Sequence[Markup] = ()
    review_id: int | None = None
    repeats: bool = False
    """Whether it quotes the seat's earlier mail."""


def answer(play: Play, seat: Seat, message: Message | None, verdict: Verdict) -> None:
    """With no message, as when the GM has acted for the player, the answer is mailed."""
    if verdict.fate is Fate.PARKED:
        return
    posted = message and message.medium is not Medium.MAIL and play.game.thread
    if message and posted and verdict.fate is not Fate.CONFIRMING:
        _answer_in_thread(play, seat, message, verdict)
        if not verdict.private:
            return
    purpose = _purpose(verdict)
    if is_flooded(play, seat, purpose):
        return
    has_orders = seat.confirmed and seat.standing is not Standing.WAITING and not play.game.over
    words = play.say(
        "receipt",
        phase=play.phase.name,
        fate=verdict.fate.value,
        words=outbox.paragraphs([verdict.words, *verdict.private]),
        standing=play.show("standing", seat.name) if has_orders and verdict.fate is not Fate.ANSWERED else "",
        deadline=outbox.deadline_line(play),
    )
    review_ids = (verdict.review_id,) if verdict.review_id else ()
    in_reply_to = message.link if message and message.medium is Medium.MAIL else ""
    outbox.mail(play, seat, purpose, words, in_reply_to=in_reply_to, review_ids=review_ids)


def is_flooded(play: Play, seat: Seat, purpose: Purpose = Purpose.SHRUG) -> bool:
    where = "seat_id = ? AND +purpose = ? AND created_at > ?"
    return (
        play.store.outbox.count(where, seat.id, purpose, play.now - timedelta(days=1))
        >= DAILY_LIMITS[purpose]
    )


def _purpose(verdict: Verdict) -> Purpose:
    if verdict.fate in (Fate.TALK, Fate.CONFIRMING):
        return Purpose.SHRUG
    return Purpose.LOOKUP if verdict.repeats or verdict.fate is Fate.ANSWERED else Purpose.RECEIPT


def _answer_in_thread(play: Play, seat: Seat, message: Message, verdict: Verdict) -> None:
    if verdict.fate is Fate.COUNTED and not play.in_signup:
        noted = play.say("noted", name=seat.name, orders=play.in_words(seat, message.orders))
        outbox.remark(play, seat.name, noted, routine=True, about=message)
    else:
        words = play.show("standing", seat.name) if verdict.fate is Fate.COUNTED else verdict.words
        remark = play.say("remark", name=seat.name, link=message.link, words=words)
        outbox.remark(play, seat.name, remark, about=message)
