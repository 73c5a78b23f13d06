"""What becomes of a message that holds orders, whichever way it came."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from engines.events import Refused
from parsers.orders.order import Order
from parsers.orders.reading import Reading, Why
from pbp.referee import queue, reviews
from pbp.referee.play import Play
from pbp.referee.receipts import Fate, Verdict
from pbp.store.records import Matter, Medium, Message, PhaseRecord, Progress, Seat

MOST_OPEN_PER_SEAT = 10


def readings_of(reading: Reading) -> Sequence[tuple[Order, ...]]:
    return reading.doubt.readings if reading.doubt else [reading.orders]


@dataclass(frozen=True)
class Case:
    play: Play
    seat: Seat
    message: Message
    reading: Reading
    authentic: bool
    answered_phase: int | None = None
    """The phase of our mail that it replies to."""

    @property
    def readings(self) -> Sequence[tuple[Order, ...]]:
        return readings_of(self.reading)

    @property
    def vouched(self) -> bool:
        return self.message.vouched and self.message.phase_id == self.play.phase.id


def judge(case: Case) -> Verdict:
    """The first rule that has something to say decides."""
    rules = (_after_the_close, _from_another_phase, _unverified, _hard_to_place, _unsure)
    verdict = next(filter(None, (rule(case) for rule in rules)), None)
    verdict = verdict or count(case.play, case.seat, case.message, case.reading.orders)
    reviews.close_overtaken(case.play, case.seat)
    return verdict


def count(play: Play, seat: Seat, message: Message, orders: Sequence[Order]) -> Verdict:
    words = play.in_words(seat, orders)
    try:
        private = queue.enter(play, queue.input_of(play, seat, message, orders))
    except Refused as refusal:
        return Verdict(Fate.REFUSED, play.say("refused", orders=words, reason=play.tell(refusal.note)))
    play.store.messages.update(message, orders=tuple(orders))
    return Verdict(Fate.COUNTED, play.say("counted", orders="" if play.in_signup else words), private)


def _after_the_close(case: Case) -> Verdict | None:
    play, message = case.play, case.message
    completed_at, closes_at = play.phase.completed_at, play.closes_at
    if closes_at is None or (message.at < closes_at if completed_at else message.at <= closes_at):
        return None
    orders = case.reading.orders if case.authentic else ()
    play.store.messages.update(message, progress=Progress.PARKED, orders=orders)
    play.wake()
    return Verdict(Fate.PARKED)


def _from_another_phase(case: Case) -> Verdict | None:
    play, seat, old = case.play, case.seat, _phase_meant(case)
    if old is None or case.vouched or old.turn_of not in (None, seat.name):
        return None
    if case.readings and all(play.is_anytime(seat.name, orders) for orders in case.readings):
        return None
    orders = play.in_words(seat, case.readings[0]) if case.reading.orders else ""
    facts = {"orders": orders, "old": old.name, "phase": play.phase.name}
    if case.message.medium is not Medium.MAIL or (case.readings and not _legal(case)):
        return Verdict(Fate.REFUSED, play.say("too_late", **facts, again=bool(_legal(case))))
    return _confirm(case, play.say("why_old_phase", **facts))


def _phase_meant(case: Case) -> PhaseRecord | None:
    """The phase for which the message was written, if that isn't the present one."""
    play, message = case.play, case.message
    if message.at + timedelta(seconds=message.slack) < play.phase.opened_at:
        earlier = "game_id = ? AND id < ? ORDER BY opened_at > ?, id DESC"
        return play.store.phases.first(earlier, play.game.id, play.phase.id, message.at)
    if case.answered_phase not in (None, play.phase.id):
        return play.store.phases.get(case.answered_phase)
    return None


def _unverified(case: Case) -> Verdict | None:
    if case.authentic or case.message.vouched:
        return None
    play = case.play
    why = play.say(
        "why_unverified", by_mail=case.message.medium is Medium.MAIL, joining=not case.seat.confirmed
    )
    return _all_refused(case) or _confirm(case, why)


def _confirm(case: Case, why: str) -> Verdict:
    play, seat = case.play, case.seat
    if _has_too_many(case, Matter.CONFIRMATION):
        return Verdict(Fate.TALK, play.say("too_many"))
    matter = Matter.CONFIRMATION if seat.address else Matter.ORDER
    review = reviews.open_review(play, matter, seat, case.message, why, _legal(case))
    if not seat.address:
        return Verdict(Fate.UNSURE, play.say("with_the_gm", why=why))
    orders = "" if play.in_signup else play.in_words(seat, case.reading.orders)
    words = play.say("confirm", why=why, orders=orders, text=case.message.text)
    return Verdict(Fate.CONFIRMING, words, review_id=review.id)


def _hard_to_place(case: Case) -> Verdict | None:
    """Some forums give only the minute, and the phase opened or closed within it."""
    play, message = case.play, case.message
    latest = message.at + timedelta(seconds=message.slack)
    edges = [edge for edge in (play.phase.opened_at, play.phase.deadline) if message.at <= edge < latest]
    if not edges or message.vouched:
        return None
    why = play.say("why_time", phase=play.phase.name, edge=play.when(edges[0]))
    if refused := _all_refused(case):
        return refused
    reviews.open_review(play, Matter.TIME, case.seat, message, why, _legal(case))
    return Verdict(Fate.UNSURE, play.say("with_the_gm", why=why))


def _unsure(case: Case) -> Verdict | None:
    play, message, doubt = case.play, case.message, case.reading.doubt
    if doubt is None:
        return None
    if refused := _all_refused(case):
        return refused
    if _has_too_many(case, Matter.ORDER):
        return Verdict(Fate.TALK, play.say("too_many"))
    part = message.text[slice(*doubt.span)].strip()
    why = play.say("why_unsure", why=doubt.why.value, part=part)
    review = reviews.open_review(play, Matter.ORDER, case.seat, message, why, _legal(case), doubt.span)
    if doubt.why is Why.NO_NAME:
        play.store.reviews.update(review, nickname=part)
    words = play.say("unsure", why=why, choices=review.choices, by_mail=message.medium is Medium.MAIL)
    return Verdict(Fate.UNSURE, words, review_id=review.id)


def _legal(case: Case) -> list[tuple[Order, ...]]:
    play = case.play
    entries = {n: queue.input_of(play, case.seat, case.message, o) for n, o in enumerate(case.readings)}
    return [case.readings[n] for n, entry in entries.items() if not queue.refusal_of(play, entry)]


def _all_refused(case: Case) -> Verdict | None:
    """Nobody need be asked about a message that the rules refuse however it is read."""
    play, seat = case.play, case.seat
    if not case.readings or _legal(case):
        return None
    refusal = queue.refusal_of(play, queue.input_of(play, seat, case.message, case.readings[0]))
    assert refusal
    macro = "refused_anyhow" if case.reading.doubt else "refused"
    orders = play.in_words(seat, case.readings[0])
    return Verdict(Fate.REFUSED, play.say(macro, orders=orders, reason=play.tell(refusal)))


def _has_too_many(case: Case, matter: Matter) -> bool:
    own = [r for r in case.play.open_reviews() if r.seat_id == case.seat.id and r.matter is matter]
    return len(own) >= MOST_OPEN_PER_SEAT
