"""Mail that answers one of ours: a yes, the number of a reading, or a reply to a relayed message."""

from dataclasses import replace

from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.orders.reading import Reading
from parsers.requests import picked_number, says_no, says_yes
from parsers.words import OwnWords
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake.senders import Sender
from pbp.referee.orders import reviews, settling
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.messages import Message
from pbp.store.reviews import Review, ReviewKind
from pbp.store.seats import Seat


def answer_to_our_question(game: LoadedGame, seat: Seat, message: Message, sender: Sender) -> Verdict | None:
    if sender.answered and sender.answered.answer:
        return None
    yes, no, number = says_yes(message.text), says_no(message.text), picked_number(message.text)
    review = _question(game, seat, sender) if yes or no or number else None
    if review is None:
        return None
    if not sender.authentic:
        return Verdict(VerdictKind.TALK, game.say("yes_unverified"))
    if review.closed_at:
        return Verdict(VerdictKind.TALK, game.say("no_longer_asked"))
    if no:
        reviews.close(game, review, "withdrawn by the sender")
        return Verdict(VerdictKind.REFUSED, game.say("withdrawn"))
    if review.kind is ReviewKind.CONFIRMATION and yes:
        settling.vouch(game, review, "confirmed by the sender")
        return Verdict(VerdictKind.PARKED)  # the order is read again, and that gives the receipt
    if review.kind is ReviewKind.ORDER and number and number <= len(review.choices):
        orders = review.readings[number - 1]
        return settling.settle_as(game, review, orders, "picked by the sender")
    return None


def _question(game: LoadedGame, seat: Seat, sender: Sender) -> Review | None:
    """A yes in reply to some other mail of ours confirms nothing."""
    if sender.answered and sender.answered.review_ids:
        return game.store.reviews.get(sender.answered.review_ids[0])
    asked = [r for r in game.open_reviews() if r.seat_id == seat.id and r.kind is ReviewKind.CONFIRMATION]
    return asked[0] if len(asked) == 1 and sender.answered is None else None


def reply_to_relay(game: LoadedGame, seat: Seat, answer: Order, words: OwnWords) -> Reading:
    """All of it is the reply, less a leading "reply:"."""
    text = words.text.strip()
    head, colon, _ = text.partition(":")
    if colon and len(head.split()) <= 4:
        orders = read_orders(OwnWords(text), game.grammar(seat)).orders
        if len(orders) == 1 and orders[0].verb == answer.verb:
            return Reading((replace(answer, args=answer.args | orders[0].args),))
    return Reading((replace(answer, args=answer.args | {"message": text}),))
