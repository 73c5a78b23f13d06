"""Opens and closes the items that wait for the GM or for a sender's yes."""

from collections.abc import Sequence

from engines.contract import View
from engines.events import GM, PUBLIC
from parsers.orders.order import Order
from parsers.words import Span
from pbp.referee import queue
from pbp.referee.play import Play
from pbp.referee.replay import Fold, place
from pbp.store import Store
from pbp.store.moves import Orders
from pbp.store.records import Matter, Message, Review, Seat

SHOWN_READINGS = 4
ABOUT_AN_ORDER = (Matter.ORDER, Matter.EDIT, Matter.TIME, Matter.CONFIRMATION, Matter.UNREADABLE)


def waiting_for_gm(store: Store) -> list[Review]:
    """Oldest first. A confirmation waits for its sender, not for the GM."""
    return store.reviews.all("closed_at IS NULL AND matter != ? ORDER BY id", Matter.CONFIRMATION)


def open_review(
    play: Play,
    matter: Matter,
    seat: Seat,
    message: Message,
    why: str,
    readings: Sequence[tuple[Order, ...]] = (),
    span: Span = (0, 0),
) -> Review:
    shown = readings[:SHOWN_READINGS]
    play.wake()
    return play.store.reviews.add(
        Review(
            matter=matter,
            game_id=play.game.id,
            phase_id=play.phase.id,
            seat_id=seat.id,
            message_id=message.id,
            opened_at=play.now,
            why=str(why),
            text=message.text,
            span=span,
            readings=tuple(readings),
            choices=tuple(play.in_words(seat, orders) or str(play.say("no_order")) for orders in shown),
        )
    )


def ask_gm(play: Play, matter: Matter, why: str, choices: Sequence[str], key: str = "") -> Review:
    """Opens an item that is about the phase rather than about one message."""
    return play.store.reviews.add(
        Review(
            matter=matter,
            game_id=play.game.id,
            phase_id=play.phase.id,
            opened_at=play.now,
            why=str(why),
            choices=tuple(map(str, choices)),
            key=key,
        )
    )


def close(play: Play, review: Review, outcome: str) -> None:
    play.store.reviews.update(review, closed_at=play.now, outcome=outcome)
    play.wake()
    if stops_the_clock(play, review):
        waited = play.now - max(review.opened_at, play.phase.opened_at)
        queue.set_deadline(play, play.phase.deadline + waited)


def stops_the_clock(play: Play, review: Review) -> bool:
    """A player's turn doesn't run while their order waits for the GM."""
    return (
        review.matter in (Matter.ORDER, Matter.TIME, Matter.UNREADABLE)
        and play.phase.turn_of is not None
        and play.phase.completed_at is None
        and play.store.seats.get(review.seat_id).name == play.phase.turn_of
    )


def outlives_the_phase(play: Play, seat: str, readings: Sequence[Sequence[Order]]) -> bool:
    """True of orders sent ahead of one's turn, and of those that belong to no phase."""
    anytime = bool(readings) and all(play.is_anytime(seat, orders) for orders in readings)
    return anytime or play.phase.turn_of not in (None, seat)


def close_overtaken(play: Play, seat: Seat) -> None:
    """The sender's own later clear order closes a review, unless it leaves part of it in doubt."""
    reviews = play.store.reviews.all(
        "phase_id = ? AND seat_id = ? AND +closed_at IS NULL", play.phase.id, seat.id
    )
    for review in reviews:
        if review.matter in ABOUT_AN_ORDER and _is_overtaken(play, seat, review):
            close(play, review, "overtaken")


def _is_overtaken(play: Play, seat: Seat, review: Review) -> bool:
    message = play.store.messages.get(review.message_id)
    own = [e for e in play.inputs() if isinstance(e.move, Orders) and e.move.seat == seat.name]
    doubted = place(queue.input_of(play, seat, message, ()))
    later = [
        order
        for entry in own
        if isinstance(entry.move, Orders) and entry.message_id != message.id and place(entry) > doubted
        for order in entry.move.orders
    ]
    if not later:
        return False
    if not review.readings:
        return not play.is_anytime(seat.name, later)
    without = play.rulebook.fold(play.opening(), own)
    for orders in review.readings:
        entry = queue.input_of(play, seat, message, orders)
        fold = play.rulebook.fold(play.opening(), queue.with_inputs(own, entry))
        passed_on = {event.to for event in fold.events.get(entry.id, ())} - {seat.name, PUBLIC, GM}
        if passed_on or play.is_anytime(seat.name, orders):
            replaced = {order.verb for order in orders} <= {order.verb for order in later}
        elif play.phase.turn_of:
            replaced = not play.is_anytime(seat.name, later)
        else:
            replaced = _view(play, seat, fold) == _view(play, seat, without)
        if not replaced:
            return False
    return True


def _view(play: Play, seat: Seat, fold: Fold) -> View:
    return play.rulebook.engine.view(play.rulebook.read(fold.state), seat.name)
