"""A player's answer to a question of ours: a yes, a no, the number of a reading, or the reading itself."""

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
from pbp.store.messages import Medium, Message
from pbp.store.reviews import Holding, Review, ReviewKind


def question_for(case: Case, said: Said) -> Review | None:
    """The one that the message replies to, or else the only open one that it can mean."""
    if said.answered and said.answered.review_ids:
        return case.game.store.reviews.get(said.answered.review_ids[0])
    asked = _open_questions(case, said)
    return asked[0] if len(asked) == 1 else None


def in_doubt(question: Review | None, said: Said) -> Review | None:
    """The question, if it asks what was meant and the speaker may say."""
    is_open = question and question.kind is ReviewKind.ORDER and question.closed_at is None
    return question if is_open and said.authentic else None


def short_answer(case: Case, said: Said, review: Review | None) -> Verdict | None:
    game, text, in_thread = case.game, said.words.text, case.message.in_thread
    # In reply to some other message of ours, or as the start of a longer post, a yes is about something else.
    elsewhere = (said.answered and not said.answered.review_ids) or (in_thread and "\n" in text.strip())
    if elsewhere or not (review or _open_questions(case, said)):
        return None
    yes, no, number = says_yes(text), says_no(text), picked_number(text)
    if not (yes or no or number) or (in_thread and not (review and said.authentic)):
        return None
    if not said.authentic:
        return Verdict(VerdictKind.TALK, game.say("yes_unverified"))
    if review is None or review.closed_at:
        return Verdict(VerdictKind.TALK, game.say("no_longer_asked" if review else "which_question"))
    if no:
        return _withdraw(game, review)
    if review.kind is ReviewKind.CONFIRMATION:
        return _confirm(case, review) if yes else None
    number = 1 if yes and len(review.choices) == 1 else number
    if number and number <= len(review.choices):
        return _settle(case, review, review.readings[number - 1])
    return Verdict(VerdictKind.UNSURE, game.say("which_one", choices=review.choices), review_id=review.id)


def answer_in_words(case: Case, question: Review | None) -> Verdict | None:
    """Once the phase has closed, an answer can only choose among the readings."""
    game, reading = case.game, case.reading
    if not (case.waiting and case.authentic) or reading.doubt:
        return None
    answered = question if question and not question.closed_at and reading.spans(Kind.ANSWER) else None
    if answered and reading.is_talk:
        return _withdraw(game, answered)
    if not admission.is_late(game, case.message):
        return _settle(case, answered, reading.orders) if answered else None
    for review in [answered] if answered else case.waiting:
        for orders in review.readings if review.put_to_sender and reading.orders else ():
            if _gist(orders) == _gist(reading.orders):
                return _settle(case, review, orders)
    return None


def _open_questions(case: Case, said: Said) -> list[Review]:
    asked = [] if said.relay else [review for review in case.waiting if review.put_to_sender]
    if case.message.in_thread:
        asked = [review for review in asked if _was_asked_in_thread(case.game, review)]
    return [review for review in asked if review.hold is not Holding.NEVER] or asked


def _gist(orders: Orders) -> list[object]:
    return [(order.verb, order.args) for order in orders if order != START_OVER]


def _was_asked_in_thread(game: LoadedGame, review: Review) -> bool:
    posted = review.kind is ReviewKind.ORDER and game.store.messages.get(review.message_id).in_thread
    return posted and not game.store.remarks.any_about(review.message_id)


def _withdraw(game: LoadedGame, review: Review) -> Verdict:
    reviews.close(game, review, "withdrawn by the sender")
    return Verdict(VerdictKind.REFUSED, game.say("withdrawn"))


def _settle(case: Case, review: Review, orders: Orders) -> Verdict:
    _stop_earlier_holds(case, review, orders)
    verdict = settling.settle_as(case.game, review, orders, "picked by the sender")
    return _also_in_thread(case, case.game.store.messages.get(review.message_id), verdict)


def _confirm(case: Case, review: Review) -> Verdict:
    """The confirmed message's orders are admitted as they were put to the sender, and keep its time."""
    game, seat = case.game, case.seat
    message = game.store.messages.get(review.message_id)
    reviews.close(game, review, "confirmed by the sender")
    game.store.messages.update(message, vouched=True, phase_id=game.phase.id)
    words = OwnWords(message.text)
    if message.medium is Medium.PM:
        game.store.seats.update(seat, account_guessed=False)
    if message.in_thread:
        post = post_of(message)
        words = post.words
        if post.author_id and not seat.forum_id:
            game.store.seats.update(
                seat, forum_account=post.author, forum_id=post.author_id, account_guessed=False
            )
    context = standing.context_for(game, seat, message)
    reading = _as_asked(review, game.read(seat, words, in_thread=message.in_thread, context=context))
    _stop_earlier_holds(case, review, reading.orders)
    if reading.is_talk:
        return Verdict(VerdictKind.TALK, game.say("confirmed_no_order"))
    verdict = admission.admit(Case(game, seat, message, reading, authentic=True))
    if verdict.kind is VerdictKind.COUNTED:
        newcomers.follow_up(game, seat, message)
        reviews.close_overtaken(game, seat)
    return _also_in_thread(case, message, verdict)


def _stop_earlier_holds(case: Case, review: Review, orders: Orders) -> None:
    if not admission.is_late(case.game, case.message):
        earlier = [other for other in case.waiting if other.id < review.id]
        reviews.stop_holding(case.game, case.seat, earlier, orders)


def _as_asked(review: Review, reading: Reading) -> Reading:
    """A review keeps the readings, but not whether the message was clear. A yes makes it no clearer."""
    if not review.readings:
        return reading
    if reading.doubt is None and len(review.readings) == 1:
        return Reading(review.readings[0])
    doubt = reading.doubt or Doubt(Why.UNCLEAR, (0, len(review.text)), ())
    return Reading((), replace(doubt, readings=review.readings), reading.stretches)


def _also_in_thread(case: Case, first: Message, verdict: Verdict) -> Verdict:
    """The thread hears what became of a post, however the answer came."""
    game, seat, answer = case.game, case.seat, case.message
    if answer.in_thread:
        game.store.messages.update(answer, orders=first.orders)
    elif first.in_thread and verdict.kind is VerdictKind.COUNTED:
        receipts.answer(game, seat, first, replace(verdict, private=()))
    return verdict
