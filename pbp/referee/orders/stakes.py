"""Whether something unsettled could change a phase's result."""

import math
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import combinations, product

from msgspec.structs import replace

from engines.events import Refused
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import place
from pbp.referee.orders import queue, reviews
from pbp.store.inputs import Input
from pbp.store.messages import Medium, Message
from pbp.store.moves import Orders
from pbp.store.reviews import Holding, Review
from pbp.store.seats import Seat

# With more ways than this to settle the open reviews, they are taken to matter.
MOST_TRIALS = 300
AN_INSTANT = timedelta(microseconds=1)


def pressing_reviews(game: LoadedGame) -> list[Review]:
    """This phase's doubtful and unconfirmed orders, if any could change the result or that is a secret."""
    pressing, options, untried = [], [], False
    for review in game.open_reviews():
        if review.seat_id is None or review.hold is Holding.NEVER:
            continue
        seat, message = game.store.seats.get(review.seat_id), game.store.messages.get(review.message_id)
        always = review.hold is Holding.ALWAYS and _is_of_this_phase(game, seat, review)
        if always or not reviews.outlives_the_phase(game, seat.name, review.readings):
            pressing.append(review)
            untried |= always or not review.readings
            options.append(
                [None, *(queue.input_of(game, seat, message, orders) for orders in review.readings)]
            )
    if untried or math.prod(map(len, options)) > MOST_TRIALS:
        return pressing
    if not pressing:
        return []
    inputs = game.inputs()
    as_it_stands = _result(game, inputs)
    trials = (queue.with_inputs(inputs, *filter(None, settled)) for settled in product(*options))
    return pressing if any(_result(game, trial) != as_it_stands for trial in trials) else []


def _is_of_this_phase(game: LoadedGame, seat: Seat, review: Review) -> bool:
    """By what everyone knows, and not by its readings."""
    return game.phase.turn_of == seat.name if game.phase.turn_of else review.opened_at >= game.phase.opened_at


def near_ties(game: LoadedGame) -> Iterator[tuple[Input, Input]]:
    """Each mail and post that are too close for two clocks to order, where that changes the result."""
    slack = game.referee.settings.clock_slack
    if not game.thread or not game.is_simultaneous:
        return
    counted = [entry for entry in game.inputs() if isinstance(entry.move, Orders) and entry.message_id]
    parked = _parked_inputs(game) if game.phase.completed_at else []
    messages = {e.message_id: game.store.messages.get(e.message_id) for e in counted + parked}
    for first, second in combinations(sorted(counted + parked, key=place), 2):
        one, other = messages[first.message_id], messages[second.message_id]
        close = second.at - first.at < slack + timedelta(seconds=one.slack)
        if close and first in counted and _from_two_clocks(one, other):
            inputs = game.inputs()
            swapped = queue.with_inputs(inputs, replace(first, at=second.at + AN_INSTANT), second)
            if _result(game, swapped) != _result(game, inputs):
                yield first, second


def _from_two_clocks(one: Message, other: Message) -> bool:
    return (one.medium is Medium.MAIL) != (other.medium is Medium.MAIL)


def _parked_inputs(game: LoadedGame) -> list[Input]:
    parked = [m for m in game.store.messages.parked(game.id) if m.at <= game.phase.deadline]
    return [queue.input_of(game, game.store.seats.get(m.seat_id), m, m.orders) for m in parked if m.orders]


def _result(game: LoadedGame, inputs: Sequence[Input]) -> object:
    fold = game.rulebook.fold(game.opening(), inputs)
    if fold.completed_at is None and game.now < game.phase.deadline:
        return "still open"
    try:
        outcome = game.rulebook.resolve(fold.state, inputs)
    except Refused:
        return "refused"
    return outcome.state, [question.key for question in outcome.questions]
