"""Looks after one game's clock: late notices, reminders, holds and the resolution."""

from datetime import datetime, timedelta

from pbp.referee import Referee, bulletins, holds, notices, outbox, queue, receipts, resolution, reviews
from pbp.referee.holds import Hold
from pbp.referee.play import Play
from pbp.referee.receipts import Fate, Verdict
from pbp.referee.schedule import deadline_of
from pbp.store.moves import Answer
from pbp.store.records import Game, Matter, Medium, PhaseRecord, Progress, Purpose, Seat

LATE_NOTICE = timedelta(hours=1)


def tend(play: Play) -> bool:
    """Does what is due, and notes when to look again. Returns whether a phase resolved."""
    wakes: list[datetime | None] = []
    if not play.game.over:
        _allow_for_late_notices(play)
        due_at = holds.read_after(play)
        if due_at and due_at <= play.now:
            hold = _hold_or_resolve(play)
            if hold is None:
                return True
            wakes.append(hold.look_again)
        else:
            _reopen(play)
            wakes += [due_at, _remind(play)]
    wakes.append(bulletins.post_if_due(play))
    play.store.games.update(play.game, wake_at=min(filter(None, wakes), default=None))
    return False


def note_hold(referee: Referee, game: Game, phase: PhaseRecord, hold: Hold) -> None:
    """The GM is told of each hold once."""
    if hold.kind == holds.READING and phase.hold:
        return
    if hold.news and hold.kind != phase.hold:
        outbox.mail_gm(referee, referee.say("gm_hold", game=game.name, phase=phase.name, why=hold.text))
    if (hold.kind, hold.text) != (phase.hold, phase.hold_text):
        referee.store.phases.update(phase, hold=hold.kind, hold_text=str(hold.text))


def remind(play: Play, seat: Seat) -> None:
    words = play.say(
        "reminder",
        phase=play.phase.name,
        standing=play.show("standing", seat.name),
        examples=notices.examples_for(play, seat),
        deadline=outbox.deadline_line(play),
    )
    if seat.address:
        outbox.mail(play, seat, Purpose.NEWS, words)
    elif (present := play.present) and present.thread_orders:
        outbox.remark(play, seat.name, play.say("reminder_in_thread", name=seat.name))


def _hold_or_resolve(play: Play) -> Hold | None:
    if play.phase.due_since is None:
        play.store.phases.update(play.phase, due_since=play.now)
    hold = holds.first_hold(play)
    if hold is None:
        resolution.commit(play, resolution.outcome_of(play))
        return None
    note_hold(play.referee, play.game, play.phase, hold)
    if hold.kind != holds.READING:
        _tell_the_parked(play)
    return hold


def _tell_the_parked(play: Play) -> None:
    """Their receipt would otherwise wait as long as the hold does."""
    where = "progress = ? AND game_id = ? AND medium = ? AND NOT told_of_wait"
    for message in play.store.messages.all(where, Progress.PARKED, play.game.id, Medium.MAIL):
        play.store.messages.update(message, told_of_wait=True)
        verdict = Verdict(Fate.ANSWERED, play.say("parked", phase=play.phase.name))
        receipts.answer(play, play.store.seats.get(message.seat_id), message, verdict)


def _reopen(play: Play) -> None:
    """A hammer came apart or the deadline moved, so what was asked about the result no longer applies."""
    if play.phase.due_since is None and not play.phase.hold:
        return
    play.store.phases.update(play.phase, due_since=None, hold="", hold_text="", waived=False, approved=False)
    for review in play.open_reviews():
        if review.matter in (Matter.RULING, Matter.APPROVAL, Matter.TIE):
            reviews.close(play, review, "no longer asked")
    for entry in play.inputs():
        if isinstance(entry.move, Answer):
            play.store.inputs.delete("id = ?", entry.id)


def _allow_for_late_notices(play: Play) -> None:
    """If the players heard of the phase late, it runs its full length from when they did."""
    phase, present = play.phase, play.present
    if phase.notified or present is None:
        return
    sent = [notice.sent_at for notice in holds.notices_owed(play)]
    if not all(sent):
        return
    play.store.phases.update(phase, notified=True)
    told_at = max(filter(None, sent), default=phase.opened_at)
    late = told_at - phase.opened_at > min(LATE_NOTICE, (phase.deadline - phase.opened_at) / 10)
    fair = deadline_of(present, told_at, play.zone, after_downtime=True)
    if late and fair > phase.deadline and not (phase.completed_at or phase.waived):
        queue.set_deadline(play, fair)
        words = play.say("late_notice", phase=phase.name, deadline=outbox.deadline_line(play))
        outbox.tell_all(play, words, mail_too=True)


def _remind(play: Play) -> datetime | None:
    """Returns when the reminders are due, if that is still to come."""
    phase = play.phase
    lead = min(timedelta(hours=play.policy.remind_hours), (phase.deadline - phase.opened_at) / 2)
    if phase.reminded or not lead or play.game.paused_at or phase.completed_at:
        return None
    if play.now < phase.deadline - lead:
        return phase.deadline - lead
    play.store.phases.update(phase, reminded=True)
    with_gm = {review.seat_id for review in play.open_reviews() if review.matter is Matter.ORDER}
    for seat in map(play.seat, sorted(play.waiting_for, key=str.casefold)):
        if seat.id not in with_gm and not (seat.away_until and seat.away_until > play.now):
            remind(play, seat)
    return None
