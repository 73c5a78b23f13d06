"""A player's answer to a question of ours: a yes, a no, the number of a reading, or the reading itself."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.orders.order import START_OVER, Orders
from parsers.orders.reading import Doubt, Kind, Reading, Why
from parsers.requests import picked_number, says_no, says_yes
from parsers.words import OwnWords
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import newcomers
from pbp.referee.intake.understanding import Said
from pbp.referee.orders import admission, reviews, settling, standing
from pbp.referee.orders.admission import Case
from pbp.referee.outgoing import receipts
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.referee.sources.threads import post_of
from pbp.store.messages import Message
from pbp.store.reviews import Holding, Review, ReviewKind
from pbp.store.seats import Seat


def question_for(game: LoadedGame, message: Message, said: Said, waiting: Sequence[Review]) -> Review | None:
    """The one that the message replies to, or else the only one of the seat's `waiting` that it can mean."""
    if said.answered and said.answered.review_ids:
        return game.store.reviews.get(said.answered.review_ids[0])
    asked = [] if said.relay else [review for review in waiting if review.put_to_sender]
    if message.in_thread:
        asked = [review for review in asked if _was_asked_in_thread(game, review)]
    asked = [review for review in asked if review.hold is not Holding.NEVER] or asked
    return asked[0] if len(asked) == 1 else None


def stray_answer(game: LoadedGame, message: Message, said: Said, waiting: Sequence[Review]) -> Verdict | None:
    """A yes that could answer any of several questions answers none."""
    text, several = said.words.text, sum(review.put_to_sender for review in waiting) > 1
    if not several or message.in_thread or said.answered or not said.authentic:
        return None
    is_short = says_yes(text) or says_no(text) or picked_number(text)
    return Verdict(VerdictKind.TALK, game.say("which_question")) if is_short else None


def in_doubt(question: Review | None, said: Said) -> Review | None:
    """The question, if it asks what was meant and the speaker may say."""
    is_open = question and question.kind is ReviewKind.ORDER and question.closed_at is None
    return question if is_open and said.authentic else None


def short_answer(
    game: LoadedGame, seat: Seat, message: Message, said: Said, review: Review
) -> Verdict | None:
    text = said.words.text
    yes, no, number = says_yes(text), says_no(text), picked_number(text)
    # In reply to some other mail of ours, or as the start of a longer post, a yes is about something else.
    elsewhere = said.answered is not None and not said.answered.review_ids
    if not (yes or no or number) or elsewhere or (message.in_thread and "\n" in text.strip()):
        return None
    if not said.authentic:
        return None if message.in_thread else Verdict(VerdictKind.TALK, game.say("yes_unverified"))
    if review.closed_at:
        return Verdict(VerdictKind.TALK, game.say("no_longer_asked"))
    if no:
        return _withdraw(game, review)
    if review.kind is ReviewKind.CONFIRMATION:
        return _confirm(game, seat, message, review) if yes else None
    number = 1 if yes and len(review.choices) == 1 else number
    if number and number <= len(review.choices):
        return _settle(game, seat, message, review, review.readings[number - 1])
    words = game.say("which_one", choices=review.choices)
    return Verdict(VerdictKind.UNSURE, words, review_id=review.id)


def answer_in_words(case: Case, review: Review) -> Verdict | None:
    """Once the phase has closed, an answer can only choose among the readings."""
    game, reading = case.game, case.reading
    answers = bool(reading.spans(Kind.ANSWER)) and reading.doubt is None
    if answers and reading.is_talk:
        return _withdraw(game, review)
    if not admission.is_late(game, case.message):
        return _settle(game, case.seat, case.message, review, reading.orders) if answers else None
    for orders in review.readings if reading.orders else ():
        if _gist(orders) == _gist(reading.orders):
            return _settle(game, case.seat, case.message, review, orders)
    return None


def _gist(orders: Orders) -> list[object]:
    return [(order.verb, order.args) for order in orders if order != START_OVER]


def _was_asked_in_thread(game: LoadedGame, review: Review) -> bool:
    posted = review.kind is ReviewKind.ORDER and game.store.messages.get(review.message_id).in_thread
    return posted and not game.store.remarks.any_about(review.message_id)


def _withdraw(game: LoadedGame, review: Review) -> Verdict:
    reviews.close(game, review, "withdrawn by the sender")
    return Verdict(VerdictKind.REFUSED, game.say("withdrawn"))


def _settle(game: LoadedGame, seat: Seat, answer: Message, review: Review, orders: Orders) -> Verdict:
    verdict = settling.settle_as(game, review, orders, "picked by the sender")
    return _also_in_thread(game, seat, answer, game.store.messages.get(review.message_id), verdict)


def _confirm(game: LoadedGame, seat: Seat, answer: Message, review: Review) -> Verdict:
    """The confirmed message's orders are admitted as they were put to the sender, and keep its time."""
    message = game.store.messages.get(review.message_id)
    reviews.close(game, review, "confirmed by the sender")
    game.store.messages.update(message, vouched=True, phase_id=game.phase.id)
    words = OwnWords(message.text)
    if message.in_thread:
        post = post_of(message)
        words = post.words
        if post.author_id and not seat.forum_id:
            game.store.seats.update(seat, forum_account=post.author, forum_id=post.author_id)
    context = standing.context_for(game, seat, message)
    reading = _as_asked(review, game.read(seat, words, in_thread=message.in_thread, context=context))
    if reading.is_talk:
        return Verdict(VerdictKind.TALK, game.say("confirmed_no_order"))
    verdict = admission.admit(Case(game, seat, message, reading, authentic=True))
    if verdict.kind is VerdictKind.COUNTED:
        newcomers.follow_up(game, seat, message)
        reviews.close_overtaken(game, seat)
    return _also_in_thread(game, seat, answer, message, verdict)


def _as_asked(review: Review, reading: Reading) -> Reading:
    """A review keeps the readings, but not whether the message was clear. A yes makes it no clearer."""
    if not review.readings:
        return reading
    if reading.doubt is None and len(review.readings) == 1:
        return Reading(review.readings[0])
    doubt = reading.doubt or Doubt(Why.UNCLEAR, (0, len(review.text)), ())
    return Reading((), replace(doubt, readings=review.readings), reading.stretches)


def _also_in_thread(
    game: LoadedGame, seat: Seat, answer: Message, first: Message, verdict: Verdict
) -> Verdict:
    """The thread hears what became of a post, however the answer came."""
    if answer.in_thread:
        game.store.messages.update(answer, orders=first.orders)
    elif first.in_thread and verdict.kind is VerdictKind.COUNTED:
        receipts.answer(game, seat, first, replace(verdict, private=()))
    return verdict
