"""Closes a phase and opens the next, with all their messages, in the caller's one transaction."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from markupsafe import Markup

from engines.contract import Phase
from engines.events import Event
from pbp.referee import sources
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import Outcome
from pbp.referee.game.schedule import whole_minute
from pbp.referee.orders import queue, reviews
from pbp.referee.outgoing import bulletins, notices, outbox, receipts
from pbp.referee.phases import conduct
from pbp.store.inputs import Input
from pbp.store.moves import Orders
from pbp.store.outbox import Purpose
from pbp.store.phases import PhaseRecord
from pbp.store.reviews import Holding, Review, ReviewKind
from pbp.store.seats import Standing

OVER = "over"
DOWNTIME = timedelta(hours=1)

Asides = defaultdict[str, list[Markup]]


def commit(game: LoadedGame, outcome: Outcome, *, ended_by_gm: bool = False) -> None:
    old, asides, movers = game.phase, Asides(list), notices.movers(game)
    events = [*_ending_events(game), *outcome.events]
    coming = None if ended_by_gm else game.phase_after(outcome.state)
    resumes = coming is not None and coming.resumes
    if not ended_by_gm:
        _note_who_missed(game)
    if (present := game.present) and present.silent:
        conduct.excuse(game, since=old.opened_at)
    carried_reviews = _keep_reviews(game) if resumes else _lapse_reviews(game, asides)
    carried_inputs = _drop_overtaken(game, asides, keep_all=resumes)
    bulletins.take_back_unsent(game)
    game.store.remarks.drop_routine(game.id, old.turn_of)
    game.store.phases.update(old, resolved_at=game.now, hold="", hold_text="", ended_by_gm=ended_by_gm)
    if outcome.called_off:
        game.store.games.update(game.record, over=True)
    else:
        left_out = _take_seats(game)
        _open_next(game, outcome.state, coming)
        for name in left_out:
            outbox.write_to(game, game.seat(name), Purpose.NEWS, game.say("left_waiting", game=game.name))
    game.store.phases.update(old, report=str(notices.send_notices(game, events, asides, movers)))
    _carry_over(game, carried_reviews, carried_inputs)
    game.store.messages.unpark(game.id)
    game.wake()


def _ending_events(game: LoadedGame) -> Sequence[Event]:
    """Those of an order, ruling or removal that ended the game, which were kept for its last notice."""
    if game.present is not None:
        return ()
    told = game.rulebook.fold(game.opening(), game.inputs()).events.values()
    return next((events for events in reversed(told) if events), ())


def _note_who_missed(game: LoadedGame) -> None:
    if game.phase.completed_at is None:
        for seat in map(game.seat, game.rulebook.missing(game.state)):
            game.store.seats.update(seat, missed=[*seat.missed, game.phase.name])


def _keep_reviews(game: LoadedGame) -> list[Review]:
    """The phase goes on, so they can still be settled. Those that always hold it have done so once."""
    for review in (kept := game.open_reviews()):
        if review.hold is Holding.ALWAYS:
            game.store.reviews.update(review, hold=Holding.NEVER)
    return kept


def _lapse_reviews(game: LoadedGame, asides: Asides) -> list[Review]:
    """Returns those that stay open into the next phase."""
    carried = []
    for review in game.open_reviews():
        name = game.store.seats.get(review.seat_id).name if review.seat_id else ""
        if name and reviews.outlives_the_phase(game, name, review.readings):
            carried.append(review)
            continue
        game.store.reviews.update(review, closed_at=game.now, outcome="lapsed")
        if name and review.kind is not ReviewKind.EDIT:
            asides[name].append(receipts.lapsed(game, review))
    return carried


def _drop_overtaken(game: LoadedGame, asides: Asides, *, keep_all: bool) -> list[Input]:
    """Orders that turned out to come after the close. Returns those that belong in the next phase."""
    if game.phase.completed_at is None:
        return []
    inputs, carried = game.inputs(), []
    fold = game.rulebook.fold(game.opening(), inputs)
    for entry in inputs:
        if isinstance(entry.move, Orders) and entry.id not in fold.events and entry.id not in fold.refusals:
            name, orders = entry.move.seat, entry.move.orders
            game.store.inputs.delete(entry)
            if keep_all or reviews.outlives_the_phase(game, name, [orders]):
                carried.append(entry)
            else:
                words = game.in_words(game.seat(name), orders)
                asides[name].append(game.say("overtaken", orders=words, phase=game.phase.name))
    return carried


def _take_seats(game: LoadedGame) -> list[str]:
    """Returns who is left on the waiting list."""
    seats = game.seats()
    seating = game.rulebook.seating(game.state, [seat.name for seat in seats])
    moved = [seat for seat in seats if seat.name in seating]
    for seat in moved:
        game.store.seats.update(seat, standing=seating[seat.name])
    return [seat.name for seat in moved if seat.standing is Standing.WAITING]


def _next_deadline(game: LoadedGame, coming: Phase) -> datetime:
    old, closed_at = game.phase, game.closes_at or game.now
    if coming.resumes:  # Nobody could give orders during the wait, so all but a short one is given back.
        is_short = game.now - closed_at <= DOWNTIME < old.deadline - game.now
        return old.deadline if is_short else whole_minute(game.deadline_if_stopped(closed_at))
    return game.deadline_for(coming, game.now, in_full=(old.due_since or game.now) - closed_at > DOWNTIME)


def _open_next(game: LoadedGame, state: bytes, coming: Phase | None) -> None:
    old, deadline = game.phase, _next_deadline(game, coming) if coming else game.now
    game.phase = game.store.phases.add(
        PhaseRecord(
            game_id=game.id,
            number=old.number + 1,
            name=coming.name if coming else OVER,
            turn_of=coming.turn_of if coming else None,
            opened_at=game.now,
            deadline=deadline,
            graced=old.graced and coming is not None and coming.resumes,
            version=game.engine.version,
            opening=state,
            state=state,
            completed_at=game.now if coming and coming.complete else None,
            bookmark=game.store.sources.named(sources.thread_of(game.record)).cursor,
        )
    )
    game.store.games.update(game.record, phase_id=game.phase.id, over=coming is None)
    for thread in game.store.team_threads.of_game(game.id):
        source = game.store.sources.named(sources.team_thread_of(game.record, thread.team))
        game.store.team_threads.update(thread, bookmark=source.cursor)


def _carry_over(game: LoadedGame, carried_reviews: list[Review], carried_inputs: list[Input]) -> None:
    for review in carried_reviews:
        game.store.reviews.update(review, phase_id=game.phase.id, closed_at=game.now if game.over else None)
    if carried_inputs and not game.over:
        for entry in carried_inputs:
            entry.phase_id, entry.at = game.phase.id, game.now
            game.store.inputs.add(entry)
        queue.refold(game)
