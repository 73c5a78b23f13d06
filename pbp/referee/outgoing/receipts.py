"""Tells a sender what became of their message, by the way that it came."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from markupsafe import Markup

from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import allowances, outbox
from pbp.store.messages import Message
from pbp.store.outbox import Purpose
from pbp.store.reviews import Review
from pbp.store.seats import Seat, Standing

# Two programs that answer each other stop at these. Orders still count, and the last answer says so.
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
    """What the seat must get in private, even for a post."""
    notes: Sequence[Markup] = ()
    """What else a private receipt says."""
    review_id: int | None = None
    repeats: bool = False
    """Whether it quotes the seat's earlier mail."""
    is_letter: bool = False
    """Whether all that came of the message is a letter."""
    is_repeat: bool = False
    """Whether it answers a reply that the seat has sent word for word before, as a program would."""


def answer(
    game: LoadedGame, seat: Seat, message: Message | None, verdict: Verdict, *, verified: bool = True
) -> None:
    """With no message, as when the GM has acted for the player, the answer is private."""
    if verdict.kind is VerdictKind.PARKED:
        return
    if message and message.in_thread and game.thread and verdict.kind is not VerdictKind.CONFIRMING:
        _answer_in_thread(game, seat, message, verdict)
        if not verdict.private:
            return
    limit, left = _spend(game, seat, verdict, verified)
    if left < 0:
        return
    words = [verdict.words, *verdict.private, *verdict.notes]
    if left == 0:
        words.append(game.say("last_answer", limit=limit))
        if allowances.spend(game, seat, "limits reached", 1) >= 0:
            outbox.write_to_gm(
                game.referee, game.say("gm_limit", game=game.name, name=seat.name, limit=limit)
            )
    has_orders = seat.confirmed and seat.standing is not Standing.WAITING and not game.over
    shows_orders = has_orders and verdict.kind is not VerdictKind.ANSWERED
    facts = {
        "phase": game.say("after_the_end") if game.over else game.phase.name,
        "words": outbox.paragraphs(words),
        "standing": game.show("standing", seat.name) if shows_orders else "",
        "deadline": outbox.deadline_line(game),
    }
    if verdict.is_letter:
        receipt = game.say("letter_receipt", **facts)
    else:
        receipt = game.say("receipt", fate=verdict.kind.value, **facts)
    review_ids = (verdict.review_id,) if verdict.review_id else ()
    outbox.write_to(
        game, seat, _purpose(verdict, verified), receipt, answering=message, review_ids=review_ids
    )


def lapsed(game: LoadedGame, review: Review) -> Markup:
    """For the seat alone, unless the message was posted."""
    return outbox.paragraphs(
        [game.say("lapsed", phase=game.phase.name), game.say("it_said", text=review.text)]
    )


def _spend(game: LoadedGame, seat: Seat, verdict: Verdict, verified: bool) -> tuple[str, int]:
    """Which daily limit the answer comes under, and how many more it allows. Forgeries have their own."""
    if verdict.is_repeat:
        return "repeat", allowances.spend(game, seat, "repeat", 1)
    purpose = _purpose(verdict, verified)
    if purpose is Purpose.RECEIPT:
        sent = game.store.outbox.count_to_seat(seat.id, purpose, game.now - allowances.DAY)
        return purpose.value, DAILY_LIMITS[purpose] - sent - 1
    limit = purpose.value if verified else "unverified"
    if verdict.kind is VerdictKind.CONFIRMING:
        limit = "confirmation"
    return limit, allowances.spend(game, seat, limit, DAILY_LIMITS[purpose if verified else Purpose.SHRUG])


def _purpose(verdict: Verdict, verified: bool) -> Purpose:
    if verdict.kind in (VerdictKind.TALK, VerdictKind.CONFIRMING):
        return Purpose.SHRUG
    is_lookup = verdict.repeats or verdict.kind is VerdictKind.ANSWERED
    return Purpose.LOOKUP if is_lookup or not verified else Purpose.RECEIPT


def _answer_in_thread(game: LoadedGame, seat: Seat, message: Message, verdict: Verdict) -> None:
    if verdict.kind is VerdictKind.COUNTED and game.rulebook.quotes_orders:
        noted = game.say("noted", name=seat.name, orders=game.in_words(seat, message.orders))
        outbox.remark(game, seat.name, noted, routine=True, about=message)
    elif verdict.kind is VerdictKind.COUNTED and game.rulebook.engine.verbatim:
        # What stands is private here, and the engine answers a roll itself.
        if not all(game.passes(seat.name, order) for order in message.orders):
            noted = game.say("noted", name=seat.name, orders=game.say("posted_orders"))
            outbox.remark(game, seat.name, noted, routine=True, about=message)
    else:
        words = game.show("standing", seat.name) if verdict.kind is VerdictKind.COUNTED else verdict.words
        remark = game.say("remark", name=seat.name, link=message.link, words=words)
        outbox.remark(game, seat.name, remark, about=message)
