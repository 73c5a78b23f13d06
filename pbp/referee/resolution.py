"""Closes a phase and opens the next, with all their messages, in the caller's one transaction."""

from collections import defaultdict
from datetime import timedelta

from markupsafe import Markup

from pbp.referee import notices, outbox, queue, reviews, sources
from pbp.referee.lobby import Lobby
from pbp.referee.play import Play
from pbp.referee.replay import Outcome, Rulebook
from pbp.referee.schedule import deadline_of
from pbp.store.moves import Orders
from pbp.store.records import Input, Matter, PhaseRecord, Purpose, Review, Standing

OVER = "over"
DOWNTIME = timedelta(hours=1)

Asides = defaultdict[str, list[Markup]]


def outcome_of(play: Play) -> Outcome:
    return play.rulebook.resolve(play.phase.state, play.inputs())


def commit(play: Play, outcome: Outcome, *, ended_by_gm: bool = False) -> None:
    old, asides = play.phase, Asides(list)
    if not ended_by_gm:
        _note_who_missed(play)
    carried_reviews = _lapse_reviews(play, asides)
    carried_inputs = _drop_overtaken(play, asides)
    play.store.remarks.delete(
        "game_id = ? AND routine AND seat = coalesce(?, seat)", play.game.id, old.turn_of
    )
    play.store.phases.update(old, resolved_at=play.now, hold="", hold_text="", ended_by_gm=ended_by_gm)
    if play.in_signup and ended_by_gm:
        play.store.games.update(play.game, over=True)
    else:
        left_out = _take_seats(play) if play.in_signup else []
        _open_next(play, outcome.state, ended_by_gm)
        for name in left_out:
            outbox.mail(play, play.seat(name), Purpose.NEWS, play.say("left_waiting", game=play.game.name))
    play.store.phases.update(old, report=str(notices.send_notices(play, outcome.events, asides)))
    _carry_over(play, carried_reviews, carried_inputs)
    queue.unpark(play)
    play.wake()


def _note_who_missed(play: Play) -> None:
    if play.phase.completed_at is None and not play.in_signup:
        for seat in map(play.seat, play.waiting_for):
            play.store.seats.update(seat, missed=[*seat.missed, play.phase.name])


def _lapse_reviews(play: Play, asides: Asides) -> list[Review]:
    """Returns those that stay open into the next phase."""
    carried = []
    for review in play.open_reviews():
        name = play.store.seats.get(review.seat_id).name if review.seat_id else ""
        if name and reviews.outlives_the_phase(play, name, review.readings):
            carried.append(review)
            continue
        play.store.reviews.update(review, closed_at=play.now, outcome="lapsed")
        if name and review.matter is not Matter.EDIT:
            asides[name].append(play.say("lapsed", phase=play.phase.name))
    return carried


def _drop_overtaken(play: Play, asides: Asides) -> list[Input]:
    """Orders that turned out to come after the close. Returns those that belong in the next phase."""
    if play.phase.completed_at is None:
        return []
    inputs, carried = play.inputs(), []
    fold = play.rulebook.fold(play.opening(), inputs)
    for entry in inputs:
        if isinstance(entry.move, Orders) and entry.id not in fold.events and entry.id not in fold.refusals:
            name, orders = entry.move.seat, entry.move.orders
            play.store.inputs.delete("id = ?", entry.id)
            if reviews.outlives_the_phase(play, name, [orders]):
                carried.append(entry)
            else:
                words = play.in_words(play.seat(name), orders)
                asides[name].append(play.say("overtaken", orders=words, phase=play.phase.name))
    return carried


def _take_seats(play: Play) -> list[str]:
    """Returns who is left on the waiting list."""
    seated, left_out = Lobby(play.engine).seated(play.state), []
    for seat in play.seats():
        standing = Standing.PLAYING if seat.name in seated else Standing.REMOVED
        if standing is Standing.REMOVED and seat.name in play.state.table.players + play.state.applicants:
            standing = Standing.WAITING
            left_out.append(seat.name)
        play.store.seats.update(seat, standing=standing)
    return left_out


def _open_next(play: Play, state: bytes, ended_by_gm: bool) -> None:
    old = play.phase
    rulebook = Rulebook(play.engine, play.rulebook.dice)
    coming = None if ended_by_gm else play.engine.phase(rulebook.read(state))
    was_down = (old.due_since or play.now) - (play.closes_at or play.now) > DOWNTIME
    deadline = deadline_of(coming, play.now, play.zone, after_downtime=was_down) if coming else play.now
    play.phase = play.store.phases.add(
        PhaseRecord(
            game_id=play.game.id,
            number=old.number + 1,
            name=coming.name if coming else OVER,
            turn_of=coming.turn_of if coming else None,
            opened_at=play.now,
            deadline=deadline,
            opening=state,
            state=state,
            completed_at=play.now if coming and coming.complete else None,
            bookmark=sources.source(play.store, sources.thread_of(play.game)).cursor,
        )
    )
    play.store.games.update(play.game, phase_id=play.phase.id, over=coming is None)


def _carry_over(play: Play, carried_reviews: list[Review], carried_inputs: list[Input]) -> None:
    for review in carried_reviews:
        play.store.reviews.update(
            review, phase_id=play.phase.id, closed_at=play.now if play.game.over else None
        )
    if carried_inputs and not play.game.over:
        for entry in carried_inputs:
            entry.phase_id, entry.at = play.phase.id, play.now
            play.store.inputs.add(entry)
        queue.refold(play)
