"""Whether something unsettled could change a phase's result."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import accumulate, product

from msgspec.structs import replace

from engines.events import Refused
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import Fold, place
from pbp.referee.orders import queue, reviews
from pbp.store.inputs import Input
from pbp.store.messages import Medium, Message, Progress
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
    """Each two from different sources that are too close to put in order, where that changes the result."""
    slack = game.referee.settings.clock_slack
    if not game.thread or not game.is_simultaneous:
        return
    inputs = sorted(game.inputs(), key=place)
    counted = [entry for entry in inputs if isinstance(entry.move, Orders) and entry.message_id]
    timed = sorted(counted + (_parked_inputs(game) if game.phase.completed_at else []), key=place)
    messages = [game.store.messages.get(entry.message_id) for entry in timed]
    course = _Course(game, inputs)
    for number, (first, one) in enumerate(zip(timed, messages, strict=True)):
        end = bisect_right(timed, first.at + slack + timedelta(seconds=one.slack), key=_time)
        for second, other in zip(timed[number + 1 : end], messages[number + 1 : end], strict=True):
            if (
                one.progress is not Progress.PARKED
                and _may_be_swapped(one, other, second.at - first.at, slack)
                and course.changes_if_swapped(first, second)
            ):
                yield first, second


@dataclass
class _Course:
    """A phase's state after each of its inputs, so that a trial plays only the stretch that differs."""

    game: LoadedGame
    inputs: Sequence[Input]

    @cached_property
    def _folds(self) -> list[Fold]:
        return list(accumulate(self.inputs, self._after, initial=self.game.opening()))

    def changes_if_swapped(self, first: Input, second: Input) -> bool:
        moved = replace(first, at=second.at + AN_INSTANT)
        start, end = (
            bisect_left(self.inputs, first.at, key=_time),
            bisect_right(self.inputs, moved.at, key=_time),
        )
        fold = self.game.rulebook.fold(
            self._folds[start], queue.with_inputs(self.inputs[start:end], moved, second)
        )
        for number in range(end, len(self.inputs)):
            same = self._folds[number]
            if (fold.state, bool(fold.completed_at)) == (same.state, bool(same.completed_at)):
                return False  # from here on the two go alike
            fold = self._after(fold, self.inputs[number])
        return _result_of(self.game, fold, self.inputs) != _result_of(self.game, self._folds[-1], self.inputs)

    def _after(self, fold: Fold, entry: Input) -> Fold:
        after = self.game.rulebook.fold(fold, [entry])
        return Fold(after.state, after.completed_at)


def _time(entry: Input) -> datetime:
    return entry.at


def _may_be_swapped(one: Message, other: Message, gap: timedelta, between_clocks: timedelta) -> bool:
    """A forum's threads and its private messages have one clock, but no order among each other."""
    roughness = timedelta(seconds=one.slack)
    if (one.medium is Medium.MAIL) != (other.medium is Medium.MAIL):
        return gap < between_clocks + roughness
    return gap <= roughness and one.medium is not other.medium and not (one.in_thread and other.in_thread)


def _parked_inputs(game: LoadedGame) -> list[Input]:
    parked = [m for m in game.store.messages.parked(game.id) if m.at <= game.phase.deadline]
    return [queue.input_of(game, game.store.seats.get(m.seat_id), m, m.orders) for m in parked if m.orders]


def _result(game: LoadedGame, inputs: Sequence[Input]) -> object:
    return _result_of(game, game.rulebook.fold(game.opening(), inputs), inputs)


def _result_of(game: LoadedGame, fold: Fold, inputs: Sequence[Input]) -> object:
    if fold.completed_at is None and game.now < game.phase.deadline:
        return "still open"
    try:
        outcome = game.rulebook.resolve(fold.state, inputs)
    except Refused:
        return "refused"
    return outcome.state, [question.key for question in outcome.questions]
