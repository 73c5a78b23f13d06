"""Opens and closes the items that wait for the GM or for a sender's yes."""

from collections.abc import Sequence

from engines.contract import View
from engines.events import GM, PUBLIC
from parsers.orders.order import Order
from parsers.orders.reading import Kind, Stretch
from parsers.words import Span
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import Fold, place
from pbp.referee.orders import queue, secrecy
from pbp.store.messages import Message
from pbp.store.moves import Orders
from pbp.store.reviews import Holding, Review, ReviewKind
from pbp.store.seats import Seat
from pbp.texts.plain import plain

SHOWN_READINGS = 4
ABOUT_AN_ORDER = (
    ReviewKind.ORDER,
    ReviewKind.EDIT,
    ReviewKind.TIME,
    ReviewKind.CONFIRMATION,
    ReviewKind.UNREADABLE,
)


def open_review(
    game: LoadedGame,
    kind: ReviewKind,
    seat: Seat,
    message: Message,
    why: str,
    readings: Sequence[tuple[Order, ...]] = (),
    span: Span = (0, 0),
    *,
    stretches: Sequence[Stretch] = (),
    secret: bool = False,
) -> Review:
    """If it is `secret`, it holds the deadline whatever its readings."""
    secret = secret or (kind in ABOUT_AN_ORDER and secrecy.turns_on_a_secret(game, seat, readings))
    shown = readings[:SHOWN_READINGS]
    game.wake()
    return game.store.reviews.add(
        Review(
            kind=kind,
            game_id=game.id,
            phase_id=game.phase.id,
            seat_id=seat.id,
            message_id=message.id,
            opened_at=game.now,
            why=str(why),
            text=message.text,
            span=span,
            readings=tuple(readings),
            choices=tuple(game.in_words(seat, orders) or str(game.say("no_order")) for orders in shown),
            stretches=tuple((stretch.kind, *stretch.span) for stretch in stretches),
            hold=Holding.ALWAYS if secret else Holding.IF_IT_MATTERS,
        )
    )


def ask_gm(game: LoadedGame, kind: ReviewKind, why: str, choices: Sequence[str], key: str = "") -> Review:
    """Opens an item that is about the phase rather than about one message."""
    return game.store.reviews.add(
        Review(
            kind=kind,
            game_id=game.id,
            phase_id=game.phase.id,
            opened_at=game.now,
            why=str(why),
            choices=tuple(map(str, choices)),
            key=key,
        )
    )


def close(game: LoadedGame, review: Review, outcome: str) -> None:
    game.store.reviews.update(review, closed_at=game.now, outcome=outcome)
    game.wake()
    if stops_the_clock(game, review):
        queue.set_deadline(game, game.deadline_if_stopped(max(review.opened_at, game.phase.opened_at)))


def stop_holding(game: LoadedGame, seat: Seat, waiting: Sequence[Review], orders: Sequence[Order]) -> None:
    """The seat's own player has written since, with these clear orders if any.

    Whether those replace what waits may be a secret, so even refused ones end its hold: that of any mail
    which the player has not confirmed, and of a doubt that they supersede. Either can still be settled.
    """
    for review in waiting:
        if review.hold is Holding.ALWAYS and (
            review.is_unconfirmed or secrecy.supersedes(game, seat, orders, review.readings)
        ):
            game.store.reviews.update(review, hold=Holding.NEVER)
            game.wake()


def stretches_of(review: Review) -> list[tuple[Kind | None, str]]:
    """All of its text, in sequence. What lies between stretches has no kind."""
    parts: list[tuple[Kind | None, str]] = []
    done = 0
    for kind, start, end in review.stretches:
        parts += [(None, review.text[done:start]), (kind, review.text[start:end])]
        done = end
    return [(kind, text) for kind, text in [*parts, (None, review.text[done:])] if text]


def who_reads_reason(game: LoadedGame, review: Review) -> str:
    """Who would read the GM's reason for rejecting it."""
    if review.seat_id is None:
        return plain(game.say("who_reads_reason", name="", in_thread=False))
    name, message = game.store.seats.get(review.seat_id).name, game.store.messages.get(review.message_id)
    return plain(game.say("who_reads_reason", name=name, in_thread=message.in_thread and bool(game.thread)))


def stops_the_clock(game: LoadedGame, review: Review) -> bool:
    """A player's turn doesn't run while their order waits for the GM."""
    return (
        review.kind in (ReviewKind.ORDER, ReviewKind.TIME, ReviewKind.UNREADABLE)
        and game.phase.turn_of is not None
        and game.phase.completed_at is None
        and game.store.seats.get(review.seat_id).name == game.phase.turn_of
    )


def outlives_the_phase(game: LoadedGame, seat: str, readings: Sequence[Sequence[Order]]) -> bool:
    """True of orders sent ahead of one's turn, and of those that belong to no phase."""
    anytime = bool(readings) and all(game.is_anytime(seat, orders) for orders in readings)
    return anytime or game.phase.turn_of not in (None, seat)


def close_overtaken(game: LoadedGame, seat: Seat, among: Sequence[Review] | None = None) -> list[Review]:
    """The sender's own later clear order closes a review, unless it leaves part of it in doubt."""
    closed = []
    for review in game.store.reviews.open_for_seat(game.phase.id, seat.id) if among is None else among:
        untried = review.is_unconfirmed and review.hold is Holding.ALWAYS
        if review.kind in ABOUT_AN_ORDER and not untried and _is_overtaken(game, seat, review):
            close(game, review, "overtaken")
            closed.append(review)
    return closed


def _is_overtaken(game: LoadedGame, seat: Seat, review: Review) -> bool:
    message = game.store.messages.get(review.message_id)
    own = [e for e in game.inputs() if isinstance(e.move, Orders) and e.move.seat == seat.name]
    doubted = place(queue.input_of(game, seat, message, ()))
    since = [
        entry.move.orders
        for entry in own
        if isinstance(entry.move, Orders) and entry.message_id != message.id and place(entry) > doubted
    ]
    if review.hold is Holding.ALWAYS and not any(
        secrecy.supersedes(game, seat, orders, review.readings) for orders in since
    ):
        return False
    if not (later := [order for orders in since for order in orders]):
        return False
    if not review.readings:
        return not game.is_anytime(seat.name, later)
    without = game.rulebook.fold(game.opening(), own)
    for orders in review.readings:
        entry = queue.input_of(game, seat, message, orders)
        fold = game.rulebook.fold(game.opening(), queue.with_inputs(own, entry))
        passed_on = {event.to for event in fold.events.get(entry.id, ())} - {seat.name, PUBLIC, GM}
        if passed_on or game.is_anytime(seat.name, orders):
            replaced = {order.verb for order in orders} <= {order.verb for order in later}
        elif game.phase.turn_of:
            replaced = not game.is_anytime(seat.name, later)
        else:
            replaced = _view(game, seat, fold) == _view(game, seat, without)
        if not replaced:
            return False
    return True


def _view(game: LoadedGame, seat: Seat, fold: Fold) -> View:
    return game.rulebook.engine.view(game.rulebook.read(fold.state), seat.name)
