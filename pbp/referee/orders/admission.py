"""What becomes of a message that holds orders, whichever way it came."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from engines.events import Refused
from parsers.orders.order import Order
from parsers.orders.reading import Reading, Why
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import queue, reviews
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.messages import Medium, Message, Progress
from pbp.store.phases import PhaseRecord
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Seat

MOST_OPEN_PER_SEAT = 10


def readings_of(reading: Reading) -> Sequence[tuple[Order, ...]]:
    return reading.doubt.readings if reading.doubt else [reading.orders]


@dataclass(frozen=True)
class Case:
    game: LoadedGame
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
        return self.message.vouched and self.message.phase_id == self.game.phase.id


def judge(case: Case) -> Verdict:
    """The first rule that has something to say decides."""
    rules = (_after_the_close, _from_another_phase, _unverified, _hard_to_place, _unsure)
    verdict = next(filter(None, (rule(case) for rule in rules)), None)
    verdict = verdict or count(case.game, case.seat, case.message, case.reading.orders)
    reviews.close_overtaken(case.game, case.seat)
    return verdict


def count(game: LoadedGame, seat: Seat, message: Message, orders: Sequence[Order]) -> Verdict:
    words = game.in_words(seat, orders)
    try:
        private = queue.enter(game, queue.input_of(game, seat, message, orders))
    except Refused as refusal:
        return Verdict(VerdictKind.REFUSED, game.say("refused", orders=words, reason=game.tell(refusal.note)))
    game.store.messages.update(message, orders=tuple(orders))
    return Verdict(
        VerdictKind.COUNTED, game.say("counted", orders=words if game.rulebook.quotes_orders else ""), private
    )


def _after_the_close(case: Case) -> Verdict | None:
    game, message = case.game, case.message
    completed_at, closes_at = game.phase.completed_at, game.closes_at
    if closes_at is None or (message.at < closes_at if completed_at else message.at <= closes_at):
        return None
    orders = case.reading.orders if case.authentic else ()
    game.store.messages.update(message, progress=Progress.PARKED, orders=orders)
    game.wake()
    return Verdict(VerdictKind.PARKED)


def _from_another_phase(case: Case) -> Verdict | None:
    game, seat, old = case.game, case.seat, _phase_meant(case)
    if old is None or case.vouched or old.turn_of not in (None, seat.name):
        return None
    if case.readings and all(game.is_anytime(seat.name, orders) for orders in case.readings):
        return None
    orders = game.in_words(seat, case.readings[0]) if case.reading.orders else ""
    facts = {"orders": orders, "old": old.name, "phase": game.phase.name}
    if case.message.medium is not Medium.MAIL or (case.readings and not _legal(case)):
        return Verdict(VerdictKind.REFUSED, game.say("too_late", **facts, again=bool(_legal(case))))
    return _confirm(case, game.say("why_old_phase", **facts))


def _phase_meant(case: Case) -> PhaseRecord | None:
    """The phase for which the message was written, if that isn't the present one."""
    game, message = case.game, case.message
    if message.at + timedelta(seconds=message.slack) < game.phase.opened_at:
        return game.store.phases.earlier_one_at(game.phase, message.at)
    if case.answered_phase not in (None, game.phase.id):
        return game.store.phases.get(case.answered_phase)
    return None


def _unverified(case: Case) -> Verdict | None:
    if case.authentic or case.message.vouched:
        return None
    game = case.game
    why = game.say(
        "why_unverified", by_mail=case.message.medium is Medium.MAIL, joining=not case.seat.confirmed
    )
    return _all_refused(case) or _confirm(case, why)


def _confirm(case: Case, why: str) -> Verdict:
    game, seat = case.game, case.seat
    if _has_too_many(case, ReviewKind.CONFIRMATION):
        return Verdict(VerdictKind.TALK, game.say("too_many"))
    kind = ReviewKind.CONFIRMATION if seat.address else ReviewKind.ORDER
    review = reviews.open_review(game, kind, seat, case.message, why, _legal(case))
    if not seat.address:
        return Verdict(VerdictKind.UNSURE, game.say("with_the_gm", why=why))
    orders = game.in_words(seat, case.reading.orders) if game.rulebook.quotes_orders else ""
    words = game.say("confirm", why=why, orders=orders, text=case.message.text)
    return Verdict(VerdictKind.CONFIRMING, words, review_id=review.id)


def _hard_to_place(case: Case) -> Verdict | None:
    """Some forums give only the minute, and the phase opened or closed within it."""
    game, message = case.game, case.message
    latest = message.at + timedelta(seconds=message.slack)
    edges = [edge for edge in (game.phase.opened_at, game.phase.deadline) if message.at <= edge < latest]
    if not edges or message.vouched:
        return None
    why = game.say("why_time", phase=game.phase.name, edge=game.when(edges[0]))
    if refused := _all_refused(case):
        return refused
    reviews.open_review(game, ReviewKind.TIME, case.seat, message, why, _legal(case))
    return Verdict(VerdictKind.UNSURE, game.say("with_the_gm", why=why))


def _unsure(case: Case) -> Verdict | None:
    game, message, doubt = case.game, case.message, case.reading.doubt
    if doubt is None:
        return None
    if refused := _all_refused(case):
        return refused
    if _has_too_many(case, ReviewKind.ORDER):
        return Verdict(VerdictKind.TALK, game.say("too_many"))
    part = message.text[slice(*doubt.span)].strip()
    why = game.say("why_unsure", why=doubt.why.value, part=part)
    review = reviews.open_review(game, ReviewKind.ORDER, case.seat, message, why, _legal(case), doubt.span)
    if doubt.why is Why.NO_NAME:
        game.store.reviews.update(review, nickname=part)
    words = game.say("unsure", why=why, choices=review.choices, by_mail=message.medium is Medium.MAIL)
    return Verdict(VerdictKind.UNSURE, words, review_id=review.id)


def _legal(case: Case) -> list[tuple[Order, ...]]:
    game = case.game
    entries = {n: queue.input_of(game, case.seat, case.message, o) for n, o in enumerate(case.readings)}
    return [case.readings[n] for n, entry in entries.items() if not queue.refusal_of(game, entry)]


def _all_refused(case: Case) -> Verdict | None:
    """Nobody need be asked about a message that the rules refuse however it is read."""
    game, seat = case.game, case.seat
    if not case.readings or _legal(case):
        return None
    refusal = queue.refusal_of(game, queue.input_of(game, seat, case.message, case.readings[0]))
    assert refusal
    macro = "refused_anyhow" if case.reading.doubt else "refused"
    orders = game.in_words(seat, case.readings[0])
    return Verdict(VerdictKind.REFUSED, game.say(macro, orders=orders, reason=game.tell(refusal)))


def _has_too_many(case: Case, kind: ReviewKind) -> bool:
    own = [r for r in case.game.open_reviews() if r.seat_id == case.seat.id and r.kind is kind]
    return len(own) >= MOST_OPEN_PER_SEAT
