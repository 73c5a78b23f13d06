"""Whether something unsettled could change a phase's result."""

import math
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import combinations, product

from msgspec.structs import replace

from engines.events import Refused
from pbp.referee import queue, reviews
from pbp.referee.play import Play
from pbp.referee.replay import place
from pbp.store.moves import Orders
from pbp.store.records import Input, Medium, Progress, Review

# With more ways than this to settle the open reviews, they are taken to matter.
MOST_TRIALS = 300
AN_INSTANT = timedelta(microseconds=1)


def pressing_reviews(play: Play) -> list[Review]:
    """This phase's doubtful and unconfirmed orders, if any way to settle them changes the result."""
    pressing, options = [], []
    for review in play.open_reviews():
        if review.seat_id is None:
            continue
        seat, message = play.store.seats.get(review.seat_id), play.store.messages.get(review.message_id)
        if not reviews.outlives_the_phase(play, seat.name, review.readings):
            pressing.append(review)
            options.append(
                [None, *(queue.input_of(play, seat, message, orders) for orders in review.readings)]
            )
    if not all(review.readings for review in pressing) or math.prod(map(len, options)) > MOST_TRIALS:
        return pressing
    if not pressing:
        return []
    inputs = play.inputs()
    as_it_stands = _result(play, inputs)
    trials = (queue.with_inputs(inputs, *filter(None, settled)) for settled in product(*options))
    return pressing if any(_result(play, trial) != as_it_stands for trial in trials) else []


def near_ties(play: Play) -> Iterator[tuple[Input, Input]]:
    """Each mail and post that are too close for two clocks to order, where that changes the result."""
    slack = play.referee.office.clock_slack
    if not play.game.thread or play.phase.turn_of or play.in_signup:
        return
    counted = [entry for entry in play.inputs() if isinstance(entry.move, Orders) and entry.message_id]
    parked = _parked_inputs(play) if play.phase.completed_at else []
    messages = {e.message_id: play.store.messages.get(e.message_id) for e in counted + parked}
    for first, second in combinations(sorted(counted + parked, key=place), 2):
        one, other = messages[first.message_id], messages[second.message_id]
        close = second.at - first.at < slack + timedelta(seconds=one.slack)
        if close and first in counted and (one.medium is Medium.MAIL) != (other.medium is Medium.MAIL):
            inputs = play.inputs()
            swapped = queue.with_inputs(inputs, replace(first, at=second.at + AN_INSTANT), second)
            if _result(play, swapped) != _result(play, inputs):
                yield first, second


def _parked_inputs(play: Play) -> list[Input]:
    where = "progress = ? AND game_id = ? AND at <= ?"
    parked = play.store.messages.all(where, Progress.PARKED, play.game.id, play.phase.deadline)
    return [queue.input_of(play, play.store.seats.get(m.seat_id), m, m.orders) for m in parked if m.orders]


def _result(play: Play, inputs: Sequence[Input]) -> object:
    fold = play.rulebook.fold(play.opening(), inputs)
    if fold.completed_at is None and play.now < play.phase.deadline:
        return "still open"
    try:
        outcome = play.rulebook.resolve(fold.state, inputs)
    except Refused:
        return "refused"
    return outcome.state, [question.key for question in outcome.questions]
