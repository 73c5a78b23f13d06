"""Looks after one game's clock: late notices, reminders, holds and the resolution."""

from datetime import datetime, timedelta

from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.schedule import deadline_of
from pbp.referee.orders import queue, reviews
from pbp.referee.outgoing import bulletins, outbox, receipts, reminders
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.referee.phases import holds, resolution
from pbp.referee.phases.holds import Hold
from pbp.store.games import Game
from pbp.store.moves import Answer
from pbp.store.phases import READING, PhaseRecord
from pbp.store.reviews import ReviewKind

LATE_NOTICE = timedelta(hours=1)


def tend(game: LoadedGame) -> bool:
    """Does what is due, and notes when to look again. Returns whether a phase resolved."""
    wakes: list[datetime | None] = []
    if not game.over:
        _allow_for_late_notices(game)
        due_at = holds.read_after(game)
        if due_at and due_at <= game.now:
            hold = _hold_or_resolve(game)
            if hold is None:
                return True
            wakes.append(hold.look_again)
        else:
            _reopen(game)
            wakes += [due_at, _remind(game)]
    wakes.append(bulletins.post_if_due(game))
    game.store.games.update(game.record, wake_at=min(filter(None, wakes), default=None))
    return False


def note_hold(referee: Referee, game: Game, phase: PhaseRecord, hold: Hold) -> None:
    """The GM is told of each hold once."""
    if hold.kind == READING and phase.hold:
        return
    if hold.news and hold.kind != phase.hold:
        outbox.mail_gm(referee, referee.say("gm_hold", game=game.name, phase=phase.name, why=hold.text))
    if (hold.kind, hold.text) != (phase.hold, phase.hold_text):
        referee.store.phases.update(phase, hold=hold.kind, hold_text=str(hold.text))


def _hold_or_resolve(game: LoadedGame) -> Hold | None:
    if game.phase.due_since is None:
        game.store.phases.update(game.phase, due_since=game.now)
    hold = holds.first_hold(game)
    if hold is None:
        resolution.commit(game, game.outcome())
        return None
    note_hold(game.referee, game.record, game.phase, hold)
    if hold.kind != READING:
        _tell_the_parked(game)
    return hold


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
    fair = deadline_of(present, told_at, game.zone, after_downtime=True)
    if late and fair > phase.deadline and not (phase.completed_at or phase.waived):
        queue.set_deadline(game, fair)
        words = game.say("late_notice", phase=phase.name, deadline=outbox.deadline_line(game))
        outbox.tell_all(game, words, mail_too=True)


def _remind(game: LoadedGame) -> datetime | None:
    """Returns when the reminders are due, if that is still to come."""
    phase = game.phase
    lead = min(timedelta(hours=game.policy.remind_hours), (phase.deadline - phase.opened_at) / 2)
    if phase.reminded or not lead or game.record.paused_at or phase.completed_at:
        return None
    if game.now < phase.deadline - lead:
        return phase.deadline - lead
    game.store.phases.update(phase, reminded=True)
    with_gm = {review.seat_id for review in game.open_reviews() if review.kind is ReviewKind.ORDER}
    for seat in map(game.seat, sorted(game.waiting_for, key=str.casefold)):
        if seat.id not in with_gm and not (seat.away_until and seat.away_until > game.now):
            reminders.remind(game, seat)
    return None
