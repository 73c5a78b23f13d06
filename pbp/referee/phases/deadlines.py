"""Looks after one game's clock: late notices, reminders, holds and the resolution."""

from dataclasses import replace
from datetime import datetime, timedelta

from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.schedule import whole_minute
from pbp.referee.orders import queue, reviews, stakes
from pbp.referee.outgoing import bulletins, notices, outbox, receipts, reminders
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.referee.phases import conduct, holds, resolution
from pbp.referee.phases.holds import Hold
from pbp.store.moves import Answer
from pbp.store.outbox import Purpose
from pbp.store.phases import READING
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Standing

LATE_NOTICE = timedelta(hours=1)
PROMPT = timedelta(minutes=1)


def tend(game: LoadedGame) -> bool:
    """Does what is due, and notes when to look again. Returns whether a phase resolved."""
    wakes: list[datetime | None] = []
    if game.phase.replay_due:
        reminded = game.phase.reminded and not game.rulebook.reminds_after_upgrade
        game.store.phases.update(game.phase, replay_due=False, reminded=reminded)
        queue.refold(game)
    if not game.over:
        _allow_for_late_notices(game)
        due_at = holds.read_after(game)
        if due_at and due_at <= game.now:
            hold = _hold_or_resolve(game)
            if hold is None:
                return True
            wakes += [hold.look_again, _say_it_is_late(game, hold)]
        else:
            _reopen(game)
            _announce_a_moved_deadline(game)
            wakes += [due_at, _remind(game), conduct.prod_the_silent(game)]
    wakes.append(bulletins.post_if_due(game))
    game.store.games.update(game.record, wake_at=min(filter(None, wakes), default=None))
    return False


def prepare(game: LoadedGame) -> None:
    """Works out, with no lock held, what `tend` is likely to need for a phase that has closed."""
    due_at = holds.read_after(game)
    if game.record.paused_at or due_at is None or game.now < due_at or holds.stale_sources(game):
        return
    if stakes.pressing_reviews(game):
        return
    outcome = game.outcome()
    if not outcome.questions:
        coming = game.phase_after(outcome.state)
        told = {event.to for event in outcome.events} | notices.movers(game)
        for seat in notices.readers(game, game.phase.number + 1, coming.turn_of if coming else None, told):
            if seat.standing is Standing.PLAYING:
                game.picture(seat.name, outcome.state)


def _note_hold(game: LoadedGame, hold: Hold) -> None:
    """The GM is told of each hold once."""
    phase = game.phase
    if hold.kind == READING and phase.hold:
        return
    if hold.news and hold.kind != phase.hold:
        outbox.write_to_gm(game.referee, game.say("gm_hold", game=game.name, phase=phase.name, why=hold.text))
    if (hold.kind, hold.text) != (phase.hold, phase.hold_text):
        game.store.phases.update(phase, hold=hold.kind, hold_text=str(hold.text))


def _say_it_is_late(game: LoadedGame, hold: Hold) -> datetime | None:
    """Once, and without the cause. Returns when to, if that is still to come."""
    phase = game.phase
    if phase.told_late or game.opened_complete:
        return None
    if hold.late_after is None:
        if hold.kind == holds.NOTICES and phase.deadline != phase.told_deadline:
            outbox.announce_deadline(game, "closed_early")
        return None
    assert phase.due_since
    # A turn that was taken early is not late until its deadline.
    due = phase.due_since if game.is_simultaneous else max(phase.due_since, phase.deadline)
    if phase.deadline != phase.told_deadline:
        outbox.announce_deadline(game, "closed_early")
    elif game.now < due + hold.late_after:
        return due + hold.late_after
    else:
        outbox.announce_deadline(game, "result_is_late" if game.now >= phase.deadline else "stopped_early")
        if hold.kind == holds.REVIEWS:
            _ask_again(game)
    return None


def _ask_again(game: LoadedGame) -> None:
    """Each player whose answer everyone is waiting for is told so, with their latest question."""
    latest = {review.seat_id: review for review in stakes.pressing_reviews(game) if review.put_to_sender}
    for review in latest.values():
        seat, message = game.store.seats.get(review.seat_id), game.store.messages.get(review.message_id)
        if game.can_reach(seat):
            words = game.say(
                "waits_for_you",
                phase=game.phase.name,
                text=review.text,
                choices=review.choices,
                unconfirmed=review.is_unconfirmed,
                until=game.when(holds.end_of_doubt(game)),
            )
            outbox.write_to(game, seat, Purpose.NEWS, words, answering=message, review_ids=(review.id,))


def _announce_a_moved_deadline(game: LoadedGame) -> None:
    """Whatever moved it, such as a turn's wait for the GM. One that has passed is told by its result."""
    phase = game.phase
    if phase.deadline != phase.told_deadline and game.closes_at == phase.deadline > game.now:
        outbox.announce_deadline(game, "deadline_moved", privately_too=not phase.turn_of)


def _hold_or_resolve(game: LoadedGame) -> Hold | None:
    if game.phase.due_since is None:
        game.store.phases.update(game.phase, due_since=game.now)
    hold = holds.first_hold(game)
    if hold and hold.kind == holds.GRACE:
        _give_grace(game)
        return replace(hold, look_again=game.now)
    if hold is None:
        resolution.commit(game, game.outcome())
        return None
    _note_hold(game, hold)
    if hold.kind != READING:
        _tell_the_parked(game)
    return hold


def _give_grace(game: LoadedGame) -> None:
    queue.set_deadline(game, whole_minute(game.now + timedelta(hours=game.policy.grace_hours)))
    game.store.phases.update(game.phase, graced=True, reminded=True)
    outbox.announce_deadline(game, "grace")


def _tell_the_parked(game: LoadedGame) -> None:
    """Their receipt would otherwise wait as long as the hold does."""
    for message in game.store.messages.parked_untold(game.id):
        game.store.messages.update(message, told_of_wait=True)
        verdict = Verdict(VerdictKind.ANSWERED, game.say("parked", phase=game.phase.name))
        receipts.answer(game, game.store.seats.get(message.seat_id), message, verdict)


def _reopen(game: LoadedGame) -> None:
    """A hammer came apart or the deadline moved, so what was asked about the result no longer applies."""
    if game.phase.due_since is None and not game.phase.hold:
        return
    if game.phase.told_late:
        outbox.announce_deadline(game, "open_again")
    game.store.phases.update(game.phase, due_since=None, hold="", hold_text="", waived=False, approved=False)
    for review in game.open_reviews():
        if review.kind in (ReviewKind.RULING, ReviewKind.APPROVAL, ReviewKind.TIE):
            reviews.close(game, review, "no longer asked")
    for entry in game.inputs():
        if isinstance(entry.move, Answer):
            game.store.inputs.delete(entry)


def _allow_for_late_notices(game: LoadedGame) -> None:
    """If the players heard of the phase late, it runs its full length from when they did."""
    phase, present = game.phase, game.present
    if phase.notified or present is None:
        return
    sent = [notice.sent_at for notice in holds.notices_owed(game)]
    if not all(sent):
        return
    game.store.phases.update(phase, notified=True)
    told_at = max(filter(None, sent), default=phase.opened_at)
    late = told_at - phase.opened_at > min(LATE_NOTICE, (phase.deadline - phase.opened_at) / 10)
    fair = game.deadline_for(present, told_at, in_full=True)
    if late and fair > phase.deadline and not (phase.completed_at or phase.waived):
        queue.set_deadline(game, fair)
        outbox.announce_deadline(game, "late_notice")
    elif phase.number == 1 and game.record.board and told_at - phase.opened_at > PROMPT:
        _start_the_clock(game, game.deadline_for(present, told_at, in_full=False))


def _start_the_clock(game: LoadedGame, deadline: datetime) -> None:
    """Flood control spreads the roles over many minutes. To tell each player would take as long again."""
    if deadline > game.phase.deadline and not (game.phase.completed_at or game.phase.waived):
        queue.set_deadline(game, deadline)
        outbox.announce_deadline(game, "roles_are_out", privately_too=False)


def _remind(game: LoadedGame) -> datetime | None:
    """Returns when the reminders are due, if that is still to come."""
    phase = game.phase
    lead = min(timedelta(hours=game.policy.remind_hours), (phase.deadline - phase.opened_at) / 2)
    if (
        phase.reminded
        or not lead
        or game.record.paused_at
        or phase.completed_at
        or game.now >= phase.deadline
    ):
        return None
    if game.now < phase.deadline - lead:
        return phase.deadline - lead
    game.store.phases.update(phase, reminded=True)
    with_gm = {review.seat_id for review in game.open_reviews() if review.kind is ReviewKind.ORDER}
    for seat in map(game.seat, sorted(game.waiting_for, key=str.casefold)):
        if seat.id not in with_gm and not (seat.away_until and seat.away_until > game.now):
            reminders.remind(game, seat)
    return None
