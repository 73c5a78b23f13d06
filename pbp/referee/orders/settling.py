"""The GM's three verbs for a review: pick, rewrite and reject. Each can be undone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from parsers.decisions import Decision
from parsers.orders.order import Order
from parsers.words import OwnWords
from pbp.problem import Problem
from pbp.referee import Referee
from pbp.referee.game import log
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import admission, nicknames, queue, reviews, rulings, undoing
from pbp.referee.orders.stakes import AN_INSTANT
from pbp.referee.outgoing import notices, receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.moves import Orders, Remove
from pbp.store.reviews import Review, ReviewKind
from pbp.store.seats import Seat, Standing
from pbp.texts.plain import plain

REJECTED = "rejected"


class AlreadySettled(Problem):
    """Somebody else got there first."""


def decide(referee: Referee, review_id: int, decision: Decision) -> str:
    """Carries out an answer that the GM typed."""
    if decision.reject:
        return reject(referee, review_id, decision.text)
    review = referee.store.reviews.find(review_id)
    if decision.number is not None:
        return pick(referee, review_id, decision.number)
    if decision.agrees and review and len(review.choices) == 1:
        return pick(referee, review_id, 1)
    return rewrite(referee, review_id, decision.text)


def pick(referee: Referee, review_id: int, number: int) -> str:
    """Takes one of a review's choices, counted from 1. Each verb returns what was done, in words."""
    with _settling(referee, review_id) as (game, review):
        if not 1 <= number <= len(review.choices):
            raise Problem(f"review {review.id} has no reading {number}.")
        choice = review.choices[number - 1]
        if review.kind is ReviewKind.RULING:
            choice = rulings.answer(game, review, None)
        elif review.kind is ReviewKind.APPROVAL:
            game.store.phases.update(game.phase, approved=True)
        elif review.kind is ReviewKind.TIE:
            _put_first(game, review, number)
        else:
            return _accept(game, review, review.readings[number - 1])
        reviews.close(game, review, choice)
        return choice


def rewrite(referee: Referee, review_id: int, text: str) -> str:
    """Settles it as the order that the GM types, or answers a ruling in the GM's own words."""
    with _settling(referee, review_id) as (game, review):
        if review.kind is ReviewKind.RULING:
            ruling = rulings.answer(game, review, text)
            reviews.close(game, review, ruling)
            return ruling
        if review.kind not in reviews.ABOUT_AN_ORDER:
            raise Problem(f"review {review.id} takes one of its numbered choices, or reject.")
        return _accept(game, review, read_for(game, game.store.seats.get(review.seat_id), text))


def try_rewrite(referee: Referee, review_id: int, text: str) -> str:
    """How `rewrite` would read the text. Nothing is saved."""
    with referee.store.trial():
        return rewrite(referee, review_id, text)


def reject(referee: Referee, review_id: int, reason: str = "") -> str:
    with _settling(referee, review_id) as (game, review):
        if review.kind is ReviewKind.RULING:
            raise Problem("a ruling needs an answer: take the suggested one, or write your own.")
        reviews.close(game, review, REJECTED)
        if review.kind is ReviewKind.APPROVAL:
            game.store.games.update(game.record, paused_at=game.now)
        if review.seat_id:
            seat, message = game.store.seats.get(review.seat_id), game.store.messages.get(review.message_id)
            if review.kind is ReviewKind.SIGNUP:
                queue.enter(game, queue.gm_input(game, Remove(seat.name)))
                game.store.seats.update(seat, standing=Standing.REMOVED)
            words = game.say("rejected", matter=review.kind.value, reason=reason.strip())
            receipts.answer(game, seat, message, Verdict(VerdictKind.REFUSED, words))
        return plain(game.say("gm_rejected", matter=review.kind.value))


def undo(referee: Referee, review_id: int) -> str:
    """Opens a settled review again, until its phase resolves, and corrects what anyone was told."""
    with referee.store.transaction():
        review = _find(referee, review_id)
        game = LoadedGame.load(referee, review.game_id)
        if obstacle := undoing.obstacle(game, review):
            raise Problem(obstacle)
        others = undoing.put_back(game, review)
        overtaken = referee.store.reviews.get(review.id).closed_at is not None
        name = referee.store.seats.get(review.seat_id).name if review.seat_id else ""
        return log.done(
            game, "undo", **_facts(referee, review), name=name, overtaken=overtaken, others=others
        )


def summary(referee: Referee, review_id: int) -> str:
    """Whose review was settled, and how."""
    return plain(referee.say("review_settled", **_facts(referee, _find(referee, review_id))))


def read_for(game: LoadedGame, seat: Seat, text: str) -> tuple[Order, ...]:
    """The orders that the GM types for a player must be sure."""
    reading = game.read(seat, OwnWords(text))
    if reading.doubt:
        part = text[slice(*reading.doubt.span)].strip()
        raise Problem(plain(game.say("why_unsure", why=reading.doubt.why.value, part=part)))
    if not reading.orders:
        raise Problem(plain(game.say("gm_no_order", text=text, examples=notices.examples_for(game, seat))))
    return reading.orders


def settle_as(game: LoadedGame, review: Review, chosen: Sequence[Order], outcome: str) -> Verdict:
    """The orders take the place and the time of the message that was in doubt."""
    seat, message = game.store.seats.get(review.seat_id), game.store.messages.get(review.message_id)
    reviews.close(game, review, outcome)
    if not chosen:
        game.store.inputs.delete_of_message(game.phase.id, message.id)
        game.store.messages.update(message, orders=())
        queue.refold(game)
        return Verdict(VerdictKind.REFUSED, game.say("struck_out"))
    verdict = admission.count(game, seat, message, chosen)
    if verdict.kind is VerdictKind.COUNTED:
        nicknames.learn(game, seat, review, tuple(chosen))
        reviews.close_overtaken(game, seat)
    return verdict


def _accept(game: LoadedGame, review: Review, chosen: Sequence[Order]) -> str:
    seat = game.store.seats.get(review.seat_id)
    words = game.in_words(seat, chosen) or str(game.say("no_order"))
    if review.kind is ReviewKind.SIGNUP:
        reviews.close(game, review, words)
        queue.enter(game, queue.gm_input(game, Orders(seat.name, tuple(chosen))))
        verdict = Verdict(VerdictKind.COUNTED, game.say("admitted"))
    else:
        verdict = settle_as(game, review, chosen, words)
        if chosen and verdict.kind is VerdictKind.REFUSED:
            raise Problem(" ".join(plain(verdict.words).split()))
        if chosen:
            verdict = replace(verdict, words=game.say("settled", orders=words))
    receipts.answer(game, seat, game.store.messages.get(review.message_id), verdict)
    return words


def _put_first(game: LoadedGame, review: Review, number: int) -> None:
    if number == 1:
        return
    first, second = map(int, review.key.split())
    after = game.store.messages.get(second).at + AN_INSTANT
    game.store.inputs.move(game.phase.id, first, to=after)
    queue.refold(game)


@contextmanager
def _settling(referee: Referee, review_id: int) -> Iterator[tuple[LoadedGame, Review]]:
    """Under the write lock, so that two people who settle one review at once give one outcome."""
    with referee.store.transaction():
        review = _find(referee, review_id)
        if review.closed_at:
            raise AlreadySettled(f"review {review_id} is already settled: {review.outcome}")
        game = LoadedGame.load(referee, review.game_id)
        before = undoing.traces(game, review)
        yield game, review
        undoing.note(game, review, before)
        power = "reject" if review.outcome == REJECTED else "review"
        log.record(game, "ruling" if review.kind is ReviewKind.RULING else power, summary(referee, review.id))


def _find(referee: Referee, review_id: int) -> Review:
    review = referee.store.reviews.find(review_id)
    if review is None:
        raise Problem(f"there is no review {review_id}.")
    return review


def _facts(referee: Referee, review: Review) -> dict[str, str]:
    name = referee.store.seats.get(review.seat_id).name if review.seat_id else ""
    rejected = review.outcome == REJECTED
    return {
        "subject": referee.say("subject_of_review", kind=review.kind.value, name=name),
        "phase": referee.store.phases.get(review.phase_id).name,
        "outcome": referee.say("gm_rejected", matter=review.kind.value) if rejected else review.outcome,
    }
