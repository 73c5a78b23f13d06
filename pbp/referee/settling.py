"""The GM's three verbs for a review: pick, rewrite and reject."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from parsers.decisions import Decision
from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.words import OwnWords
from pbp.problem import Problem
from pbp.referee import Referee, nicknames, notices, orders, queue, receipts, reviews, rulings, signup
from pbp.referee.doubts import AN_INSTANT
from pbp.referee.play import Play
from pbp.referee.powers import record
from pbp.referee.receipts import Fate, Verdict
from pbp.store.moves import Orders, Remove
from pbp.store.records import Matter, Progress, Review, Seat, Standing
from pbp.texts.plain import plain


class AlreadySettled(Problem):
    """Somebody else got there first."""


def decide(referee: Referee, review_id: int, decision: Decision) -> str:
    """Carries out an answer that the GM typed."""
    if decision.reject:
        return reject(referee, review_id, decision.text)
    review = referee.store.reviews.first("id = ?", review_id)
    if decision.number is not None:
        return pick(referee, review_id, decision.number)
    if decision.agrees and review and len(review.choices) == 1:
        return pick(referee, review_id, 1)
    return rewrite(referee, review_id, decision.text)


def pick(referee: Referee, review_id: int, number: int) -> str:
    """Takes one of a review's choices, counted from 1. Each verb returns what was done, in words."""
    with _settling(referee, review_id) as (play, review):
        if not 1 <= number <= len(review.choices):
            raise Problem(f"review {review.id} has no reading {number}.")
        choice = review.choices[number - 1]
        if review.matter is Matter.RULING:
            choice = rulings.answer(play, review, None)
        elif review.matter is Matter.APPROVAL:
            play.store.phases.update(play.phase, approved=True)
        elif review.matter is Matter.TIE:
            _put_first(play, review, number)
        else:
            return _accept(play, review, review.readings[number - 1])
        reviews.close(play, review, choice)
        return choice


def rewrite(referee: Referee, review_id: int, text: str) -> str:
    """Settles it as the order that the GM types, or answers a ruling in the GM's own words."""
    with _settling(referee, review_id) as (play, review):
        if review.matter is Matter.RULING:
            ruling = rulings.answer(play, review, text)
            reviews.close(play, review, ruling)
            return ruling
        if review.matter not in reviews.ABOUT_AN_ORDER:
            raise Problem(f"review {review.id} takes one of its numbered choices, or reject.")
        return _accept(play, review, read_for(play, play.store.seats.get(review.seat_id), text))


def try_rewrite(referee: Referee, review_id: int, text: str) -> str:
    """How `rewrite` would read the text. Nothing is saved."""
    with referee.store.trial():
        return rewrite(referee, review_id, text)


def reject(referee: Referee, review_id: int, reason: str = "") -> str:
    with _settling(referee, review_id) as (play, review):
        if review.matter is Matter.RULING:
            raise Problem("a ruling needs an answer: take the suggested one, or write your own.")
        reviews.close(play, review, "rejected")
        if review.matter is Matter.APPROVAL:
            play.store.games.update(play.game, paused_at=play.now)
        if review.seat_id:
            seat, message = play.store.seats.get(review.seat_id), play.store.messages.get(review.message_id)
            if review.matter is Matter.SIGNUP:
                queue.enter(play, queue.gm_input(play, Remove(seat.name)))
                play.store.seats.update(seat, standing=Standing.REMOVED)
            words = play.say("rejected", matter=review.matter.value, reason=reason.strip())
            receipts.answer(play, seat, message, Verdict(Fate.REFUSED, words))
        return plain(play.say("gm_rejected", matter=review.matter.value))


def read_for(play: Play, seat: Seat, text: str) -> tuple[Order, ...]:
    """The orders that the GM types for a player must be sure."""
    if play.in_signup:
        reading = signup.read_application(play, text)
    else:
        reading = read_orders(OwnWords(text), play.grammar(seat))
    if reading.doubt:
        part = text[slice(*reading.doubt.span)].strip()
        raise Problem(plain(play.say("why_unsure", why=reading.doubt.why.value, part=part)))
    if not reading.orders:
        raise Problem(plain(play.say("gm_no_order", text=text, examples=notices.examples_for(play, seat))))
    return reading.orders


def vouch(play: Play, review: Review, outcome: str) -> None:
    """A confirmed message is read again, and keeps its time."""
    reviews.close(play, review, outcome)
    message = play.store.messages.get(review.message_id)
    play.store.messages.update(message, vouched=True, phase_id=play.phase.id, progress=Progress.PENDING)


def settle_as(play: Play, review: Review, chosen: Sequence[Order], outcome: str) -> Verdict:
    """The orders take the place and the time of the message that was in doubt."""
    seat, message = play.store.seats.get(review.seat_id), play.store.messages.get(review.message_id)
    reviews.close(play, review, outcome)
    if not chosen:
        play.store.inputs.delete("phase_id = ? AND message_id = ?", play.phase.id, message.id)
        play.store.messages.update(message, orders=())
        queue.refold(play)
        return Verdict(Fate.REFUSED, play.say("struck_out"))
    verdict = orders.count(play, seat, message, chosen)
    if verdict.fate is Fate.COUNTED:
        nicknames.learn(play, seat, review, tuple(chosen))
        reviews.close_overtaken(play, seat)
    return verdict


def _accept(play: Play, review: Review, chosen: Sequence[Order]) -> str:
    seat = play.store.seats.get(review.seat_id)
    words = play.in_words(seat, chosen) or str(play.say("no_order"))
    if review.matter is Matter.SIGNUP:
        reviews.close(play, review, words)
        queue.enter(play, queue.gm_input(play, Orders(seat.name, tuple(chosen))))
        verdict = Verdict(Fate.COUNTED, play.say("admitted"))
    else:
        verdict = settle_as(play, review, chosen, words)
        if chosen and verdict.fate is Fate.REFUSED:
            raise Problem(" ".join(plain(verdict.words).split()))
        if chosen:
            verdict = replace(verdict, words=play.say("settled", orders=words))
    receipts.answer(play, seat, play.store.messages.get(review.message_id), verdict)
    return words


def _put_first(play: Play, review: Review, number: int) -> None:
    if number == 1:
        return
    first, second = map(int, review.key.split())
    after = play.store.messages.get(second).at + AN_INSTANT
    play.store.inputs.update_all("phase_id = ? AND message_id = ?", play.phase.id, first, at=after)
    queue.refold(play)


@contextmanager
def _settling(referee: Referee, review_id: int) -> Iterator[tuple[Play, Review]]:
    """Under the write lock, so that two people who settle one review at once give one outcome."""
    with referee.store.transaction():
        review = referee.store.reviews.first("id = ?", review_id)
        if review is None:
            raise Problem(f"there is no review {review_id}.")
        if review.closed_at:
            raise AlreadySettled(f"review {review_id} is already settled: {review.outcome}")
        play = Play.load(referee, review.game_id)
        yield play, review
        record(play, "review", f"{review.matter.value} {review.id}: {review.outcome}")
