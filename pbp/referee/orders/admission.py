"""What becomes of a message that holds orders, whichever way it came."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from markupsafe import Markup

from engines.events import Refused
from parsers.orders.order import START_OVER, Order
from parsers.orders.reading import Doubt, Kind, Reading, Why
from parsers.words import Span
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import queue, reviews, secrecy, standing
from pbp.referee.outgoing import outbox, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.messages import Message, Progress
from pbp.store.phases import PhaseRecord
from pbp.store.reviews import Holding, Review, ReviewKind
from pbp.store.seats import Seat

MOST_OPEN_PER_SEAT = 10
MOST_UNCONFIRMED_PER_SEAT = 30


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
    waiting: Sequence[Review] = ()
    """The seat's open reviews."""
    may_hide_an_order: bool = False
    """It is unverified, and what it would come to is a secret. So it is put to the seat whatever it says."""
    why_confirm: str = ""
    """A reason to ask for a yes though the sender is known."""
    why_unsure: str = ""
    """It takes the place of the doubt's own."""

    @property
    def readings(self) -> Sequence[tuple[Order, ...]]:
        return [] if self.reading.is_talk else readings_of(self.reading)

    @property
    def is_secret(self) -> bool:
        """Then a refusal at once, which holds no deadline, would give something away."""
        return self.may_hide_an_order or secrecy.turns_on_a_secret(self.game, self.seat, self.readings)


def judge(case: Case) -> Verdict:
    """The first rule that has something to say decides."""
    game, rules = case.game, (_after_the_close, _from_another_phase, _unverified, _hard_to_place, admit)
    case = _less_what_has_passed(case)
    verdict = next(filter(None, (rule(case) for rule in rules)))
    if verdict.kind is VerdictKind.COUNTED:
        dropped = reviews.close_overtaken(game, case.seat, case.waiting)
        notes = [game.say("no_longer_waits", text=review.text) for review in dropped if review.readings]
        return replace(verdict, notes=[*verdict.notes, *notes]) if notes else verdict
    if verdict.review_id:  # it may have been read after a later one
        reviews.close_overtaken(game, case.seat, [game.store.reviews.get(verdict.review_id)])
    return verdict


def admit(case: Case) -> Verdict:
    """For a message whose sender and time are not in doubt."""
    return _unsure(case) or count(case.game, case.seat, case.message, case.reading.orders)


def count(game: LoadedGame, seat: Seat, message: Message, orders: Sequence[Order]) -> Verdict:
    restated = orders[:1] == (START_OVER,)
    words = game.in_words(seat, orders[1:] if restated and orders[1:] else orders)
    is_told = game.rulebook.quotes_orders and not message.in_thread
    displaced = standing.displaced(game, seat, message, orders) if is_told else []
    gone = [game.in_words(seat, [order]) for order in displaced]
    try:
        private = queue.enter(game, queue.input_of(game, seat, message, orders))
    except Refused as refusal:
        return Verdict(VerdictKind.REFUSED, game.say("refused", orders=words, reason=game.tell(refusal.note)))
    game.store.messages.update(message, orders=tuple(orders))
    if not game.rulebook.quotes_orders:
        return Verdict(VerdictKind.COUNTED, game.say("counted", orders=""), private)
    notes = [game.say("displaced", orders=gone, cancelled=restated)] if gone else []
    return Verdict(VerdictKind.COUNTED, game.say("counted", orders=words), private, notes)


def is_late(game: LoadedGame, message: Message) -> bool:
    closes_at = game.closes_at
    if closes_at is None:
        return False
    return message.at >= closes_at if game.phase.completed_at else message.at > closes_at


def _after_the_close(case: Case) -> Verdict | None:
    game, message = case.game, case.message
    if not is_late(game, message):
        return None
    orders = case.reading.orders if case.authentic else ()
    if passing := _passing(case, orders):
        verdict = count(game, case.seat, message, passing)
        if len(passing) == len(orders):
            return verdict
        if not message.told_of_wait:
            notes = [*verdict.notes, game.say("rest_is_parked", phase=game.phase.name)]
            receipts.answer(game, case.seat, message, replace(verdict, notes=notes))
            game.store.messages.update(message, told_of_wait=True)
    game.store.messages.update(message, progress=Progress.PARKED, orders=orders)
    game.wake()
    return Verdict(VerdictKind.PARKED)


def _passing(case: Case, orders: Sequence[Order]) -> list[Order]:
    """Those that need not wait for the result. What this phase would refuse may yet count in the next."""
    game, seat = case.game, case.seat
    passing = [] if case.why_confirm else [order for order in orders if game.passes(seat.name, order)]
    return (
        passing
        if passing and queue.would_count(game, queue.input_of(game, seat, case.message, passing))
        else []
    )


def _less_what_has_passed(case: Case) -> Case:
    """A message that waited out a hold is read again, and part of it may have been carried out then."""
    game = case.game
    if not (case.message.told_of_wait and case.reading.orders):
        return case
    held = (entry for phase in game.past_phases()[-1:] for entry in game.store.inputs.of_phase(phase.id))
    if all(entry.message_id != case.message.id for entry in held):
        return case
    rest = tuple(order for order in case.reading.orders if not game.passes(case.seat.name, order))
    return replace(case, reading=replace(case.reading, orders=rest))


def _from_another_phase(case: Case) -> Verdict | None:
    game, seat, old = case.game, case.seat, _phase_meant(case)
    if old is None or game.continues(old) or old.turn_of not in (None, seat.name):
        return None
    if case.readings and all(game.is_anytime(seat.name, orders) for orders in case.readings):
        return None
    orders = game.in_words(seat, case.readings[0]) if case.reading.orders else ""
    facts = {"orders": orders, "old": old.name, "phase": game.phase.name}
    untried = case.may_hide_an_order or (case.reading.doubt and case.is_secret)
    if case.message.in_thread or (case.readings and not untried and not _legal(case)):
        return Verdict(VerdictKind.REFUSED, game.say("too_late", **facts, again=bool(_legal(case))))
    return _confirm(case, outbox.paragraphs([_why_confirm(case), game.say("why_old_phase", **facts)]))


def _phase_meant(case: Case) -> PhaseRecord | None:
    """The phase for which the message was written, if that isn't the present one."""
    game, message = case.game, case.message
    waited = message.told_of_wait and message.at <= game.phase.opened_at
    if waited or message.at + timedelta(seconds=message.slack) < game.phase.opened_at:
        return game.store.phases.earlier_one_at(game.phase, message.at)
    if case.answered_phase not in (None, game.phase.id):
        return game.store.phases.get(case.answered_phase)
    return None


def _unverified(case: Case) -> Verdict | None:
    why = _why_confirm(case)
    return (_all_refused(case) or _confirm(case, why)) if why else None


def _why_confirm(case: Case) -> str:
    if case.authentic:
        return case.why_confirm
    return case.game.say(
        "why_unverified", by_mail=not case.message.in_thread, joining=not case.seat.confirmed
    )


def _confirm(case: Case, why: str) -> Verdict:
    game, seat, legal = case.game, case.seat, _legal(case)
    kind = VerdictKind.TALK if case.reading.is_talk else VerdictKind.CONFIRMING
    asked = [review for review in case.waiting if review.is_unconfirmed and review.hold is not Holding.NEVER]
    if len(asked) >= (MOST_OPEN_PER_SEAT if case.reading.is_talk else MOST_UNCONFIRMED_PER_SEAT):
        return Verdict(kind, game.say("too_many"))
    asks = ReviewKind.CONFIRMATION if game.can_reach(seat) else ReviewKind.ORDER
    review = _open(case, asks, why, _offered(case, legal) if case.reading.doubt else legal)
    if not review.is_unconfirmed:
        return Verdict(VerdictKind.UNSURE, game.say("with_the_gm", why=why))
    if legal or (case.reading.doubt and not case.readings):
        orders = game.in_words(seat, case.reading.orders) if game.rulebook.quotes_orders else ""
        words = game.say("confirm", why=why, orders=orders, text=case.message.text)
    else:
        refusal = outbox.paragraphs(_warning(case, legal))
        words = game.say("confirm_anyhow", why=why, text=case.message.text, refusal=refusal)
    return Verdict(kind, words, review_id=review.id)


def _hard_to_place(case: Case) -> Verdict | None:
    """Some forums give only the minute, and the phase opened or closed within it."""
    game, message = case.game, case.message
    latest = message.at + timedelta(seconds=message.slack)
    edges = [edge for edge in (game.phase.opened_at, game.phase.deadline) if message.at <= edge < latest]
    if not edges:
        return None
    why = game.say("why_time", phase=game.phase.name, edge=game.when(edges[0]))
    if refused := _all_refused(case):
        return refused
    review = _open(case, ReviewKind.TIME, why, _legal(case))
    reviews.close_overtaken(game, case.seat, [review])
    return Verdict(VerdictKind.UNSURE, game.say("with_the_gm", why=why))


def _unsure(case: Case) -> Verdict | None:
    game, message, doubt = case.game, case.message, case.reading.doubt
    if doubt is None:
        return None
    if refused := _all_refused(case):
        return refused
    if sum(review.kind is ReviewKind.ORDER for review in case.waiting) >= MOST_OPEN_PER_SEAT:
        return Verdict(VerdictKind.TALK, game.say("too_many"))
    part = message.text[slice(*doubt.span)].strip()
    why = case.why_unsure or _why_unsure(case, doubt, part)
    legal = _legal(case)
    review = _open(case, ReviewKind.ORDER, why, _offered(case, legal), doubt.span)
    if doubt.why is Why.NO_NAME:
        game.store.reviews.update(review, nickname=part)
    choices = review.choices if legal or message.in_thread else ()
    words = game.say("unsure", why=why, choices=choices, by_mail=not message.in_thread)
    return Verdict(VerdictKind.UNSURE, words, notes=_warning(case, legal), review_id=review.id)


def _offered(case: Case, legal: Sequence[tuple[Order, ...]]) -> Sequence[tuple[Order, ...]]:
    """Which readings the rules refuse may be a secret. It must not show in the thread, or by a hold."""
    if not case.is_secret:
        return legal
    return (
        case.readings if case.message.in_thread else sorted(case.readings, key=lambda one: one not in legal)
    )


def _why_unsure(case: Case, doubt: Doubt, part: str) -> str:
    game, text = case.game, case.message.text
    unread = [text[slice(*span)].strip() for span in case.reading.spans(Kind.UNREAD)]
    if doubt.why is Why.UNREAD and unread:
        part = unread.pop(0)
    why = game.say("why_unsure", why=doubt.why.value, part=part)
    unread = [words for words in unread if words not in part]
    return Markup(" ").join([why, game.say("also_unread", parts=unread)]) if unread else why


def _open(
    case: Case, kind: ReviewKind, why: str, readings: Sequence[tuple[Order, ...]], span: Span = (0, 0)
) -> Review:
    stretches, secret = case.reading.stretches, case.is_secret
    return reviews.open_review(
        case.game, kind, case.seat, case.message, why, readings, span, stretches=stretches, secret=secret
    )


def _legal(case: Case) -> list[tuple[Order, ...]]:
    game = case.game
    entries = {n: queue.input_of(game, case.seat, case.message, o) for n, o in enumerate(case.readings)}
    return [case.readings[n] for n, entry in entries.items() if not queue.refusal_of(game, entry)]


def _all_refused(case: Case) -> Verdict | None:
    """Nobody need be asked about a message that the rules refuse however it is read."""
    if not case.readings or case.is_secret or _legal(case):
        return None
    macro = "refused_anyhow" if case.reading.doubt else "refused"
    return Verdict(VerdictKind.REFUSED, case.game.say(macro, **_first_refusal(case)))


def _warning(case: Case, legal: Sequence[tuple[Order, ...]]) -> list[Markup]:
    """The seat alone learns that what it is asked about would be refused."""
    return [case.game.say("would_be_refused", **_first_refusal(case))] if case.readings and not legal else []


def _first_refusal(case: Case) -> dict[str, str]:
    game, seat = case.game, case.seat
    refusal = queue.refusal_of(game, queue.input_of(game, seat, case.message, case.readings[0]))
    assert refusal
    return {"orders": game.in_words(seat, case.readings[0]), "reason": game.tell(refusal)}
