"""Mail that answers one of ours: a yes, the number of a reading, or a reply to a relayed message."""

from dataclasses import replace

from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.orders.reading import Reading
from parsers.requests import picked_number, says_no, says_yes
from parsers.words import OwnWords
from pbp.referee import reviews, settling
from pbp.referee.play import Play
from pbp.referee.receipts import Fate, Verdict
from pbp.referee.senders import Sender
from pbp.store.records import Matter, Message, Review, Seat


def answer_to_our_question(play: Play, seat: Seat, message: Message, sender: Sender) -> Verdict | None:
    if sender.answered and sender.answered.answer:
        return None
    yes, no, number = says_yes(message.text), says_no(message.text), picked_number(message.text)
    review = _question(play, seat, sender) if yes or no or number else None
    if review is None:
        return None
    if not sender.authentic:
        return Verdict(Fate.TALK, play.say("yes_unverified"))
    if review.closed_at:
        return Verdict(Fate.TALK, play.say("no_longer_asked"))
    if no:
        reviews.close(play, review, "withdrawn by the sender")
        return Verdict(Fate.REFUSED, play.say("withdrawn"))
    if review.matter is Matter.CONFIRMATION and yes:
        settling.vouch(play, review, "confirmed by the sender")
        return Verdict(Fate.PARKED)  # the order is read again, and that gives the receipt
    if review.matter is Matter.ORDER and number and number <= len(review.choices):
        orders = review.readings[number - 1]
        return settling.settle_as(play, review, orders, "picked by the sender")
    return None


def _question(play: Play, seat: Seat, sender: Sender) -> Review | None:
    """A yes in reply to some other mail of ours confirms nothing."""
    if sender.answered and sender.answered.review_ids:
        return play.store.reviews.get(sender.answered.review_ids[0])
    asked = [r for r in play.open_reviews() if r.seat_id == seat.id and r.matter is Matter.CONFIRMATION]
    return asked[0] if len(asked) == 1 and sender.answered is None else None


def reply_to_relay(play: Play, seat: Seat, answer: Order, words: OwnWords) -> Reading:
    """All of it is the reply, less a leading "reply:"."""
    text = words.text.strip()
    head, colon, _ = text.partition(":")
    if colon and len(head.split()) <= 4:
        orders = read_orders(OwnWords(text), play.grammar(seat)).orders
        if len(orders) == 1 and orders[0].verb == answer.verb:
            return Reading((replace(answer, args=answer.args | orders[0].args),))
    return Reading((replace(answer, args=answer.args | {"message": text}),))
