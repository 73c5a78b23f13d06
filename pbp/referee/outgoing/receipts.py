"""Tells a sender what became of their message, by the way that it came."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum, auto

from markupsafe import Markup

from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import outbox
from pbp.store.messages import Medium, Message
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat, Standing

# Two programs that answer each other stop at these. Orders still count.
DAILY_LIMITS = {Purpose.RECEIPT: 100, Purpose.LOOKUP: 20, Purpose.SHRUG: 10}


class VerdictKind(StrEnum):
    COUNTED = auto()
    REFUSED = auto()
    UNSURE = auto()
    CONFIRMING = auto()
    PARKED = auto()
    ANSWERED = auto()
    TALK = auto()


@dataclass(frozen=True)
class Verdict:
    kind: VerdictKind
    words: str = ""
    """Fit for the thread, if the message came from there."""
    private: Sequence[Markup] = ()
    review_id: int | None = None
    repeats: bool = False
    """Whether it quotes the seat's earlier mail."""


def answer(game: LoadedGame, seat: Seat, message: Message | None, verdict: Verdict) -> None:
    """With no message, as when the GM has acted for the player, the answer is mailed."""
    if verdict.kind is VerdictKind.PARKED:
        return
    posted = message and message.medium is not Medium.MAIL and game.thread
    if message and posted and verdict.kind is not VerdictKind.CONFIRMING:
        _answer_in_thread(game, seat, message, verdict)
        if not verdict.private:
            return
    purpose = _purpose(verdict)
    if is_flooded(game, seat, purpose):
        return
    has_orders = seat.confirmed and seat.standing is not Standing.WAITING and not game.over
    words = game.say(
        "receipt",
        phase=game.phase.name,
        fate=verdict.kind.value,
        words=outbox.paragraphs([verdict.words, *verdict.private]),
        standing=game.show("standing", seat.name)
        if has_orders and verdict.kind is not VerdictKind.ANSWERED
        else "",
        deadline=outbox.deadline_line(game),
    )
    review_ids = (verdict.review_id,) if verdict.review_id else ()
    in_reply_to = message.link if message and message.medium is Medium.MAIL else ""
    outbox.mail(game, seat, purpose, words, in_reply_to=in_reply_to, review_ids=review_ids)


def is_flooded(game: LoadedGame, seat: Seat, purpose: Purpose = Purpose.SHRUG) -> bool:
    return (
        game.store.outbox.count_to_seat(seat.id, purpose, game.now - timedelta(days=1))
        >= DAILY_LIMITS[purpose]
    )


def _purpose(verdict: Verdict) -> Purpose:
    if verdict.kind in (VerdictKind.TALK, VerdictKind.CONFIRMING):
        return Purpose.SHRUG
    return Purpose.LOOKUP if verdict.repeats or verdict.kind is VerdictKind.ANSWERED else Purpose.RECEIPT


def _answer_in_thread(game: LoadedGame, seat: Seat, message: Message, verdict: Verdict) -> None:
    if verdict.kind is VerdictKind.COUNTED and game.rulebook.quotes_orders:
        noted = game.say("noted", name=seat.name, orders=game.in_words(seat, message.orders))
        outbox.remark(game, seat.name, noted, routine=True, about=message)
    else:
        words = game.show("standing", seat.name) if verdict.kind is VerdictKind.COUNTED else verdict.words
        remark = game.say("remark", name=seat.name, link=message.link, words=words)
        outbox.remark(game, seat.name, remark, about=message)
