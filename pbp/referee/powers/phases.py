"""Powers over whole phases: preview, roll back, and end the game."""

from dataclasses import dataclass

from msgspec.structs import replace

from engines.events import Refused
from pbp.problem import Problem
from pbp.referee import outbox, queue, resolution
from pbp.referee.play import Play
from pbp.referee.powers import done, require_running
from pbp.referee.schedule import deadline_of
from pbp.store.moves import Answer
from pbp.store.records import Medium, Outgoing, PhaseRecord, Purpose
from pbp.texts.plain import plain


@dataclass(frozen=True)
class Preview:
    messages: list[tuple[str, Outgoing]]
    """Each with its reader: a seat's name, "the thread" or "you". Posts are in our markup, mails plain."""
    open_rulings: int
    """The preview takes the suggested answer to each."""


def preview(play: Play) -> Preview:
    """Every message that resolving now would send. The dice are keyed, so the real one rolls the same."""
    require_running(play)
    with play.store.trial():
        trial = Play.load(play.referee, play.game.id)
        last = play.store.outbox.first("1 ORDER BY id DESC")
        try:
            outcome = resolution.outcome_of(trial)
        except Refused as refusal:
            raise Problem(plain(play.tell(refusal.note))) from None
        resolution.commit(trial, outcome)
        letters = play.store.outbox.all("id > ? ORDER BY id", last.id if last else 0)
        return Preview([(_reader(play, letter), letter) for letter in letters], len(outcome.questions))


def rollback_warning(play: Play) -> str:
    """What has already gone out, and so can't be unlearnt."""
    previous = _previous(play)
    kinds = (Purpose.NOTICE, Purpose.RELAY)
    sent = play.store.outbox.all(
        "phase_id = ? AND purpose IN (?, ?) AND sent_at NOT NULL", play.phase.id, *kinds
    )
    names = sorted({_reader(play, letter) for letter in sent if letter.seat_id}, key=str.casefold)
    posted = any(letter.medium is Medium.POST for letter in sent)
    facts = {"phase": previous.name, "present": play.phase.name, "over": play.game.over}
    return plain(play.say("rollback_warning", names=names, posted=posted, **facts))


def roll_back(play: Play, phase: str, correction: str = "") -> str:
    """Opens the last resolved phase again with its orders, and pauses the game so that they can be mended."""
    previous, undone = _previous(play), play.phase
    if phase.strip().casefold() != previous.name.casefold():
        raise Problem(f"the last phase resolved is {previous.name}, not {phase}. Nothing was changed.")
    warning = rollback_warning(play)
    for review in play.open_reviews():
        play.store.reviews.update(review, closed_at=play.now, outcome="rolled back")
    play.store.outbox.delete("phase_id = ? AND sent_at IS NULL AND parts_sent = 0", undone.id)
    play.store.phases.update_all("id IN (?, ?)", previous.id, undone.id, rolled_back_at=play.now)
    _reopen(play, previous)
    words = play.say(
        "correction",
        phase=previous.name,
        undone="" if undone.name == resolution.OVER else undone.name,
        text=correction.strip(),
        deadline=outbox.deadline_line(play),
    )
    outbox.tell_all(play, words, mail_too=True)
    return f"{done(play, 'rollback', phase=previous.name, text=correction.strip())}\n{warning}"


def end_game(play: Play) -> str:
    require_running(play)
    resolution.commit(play, play.rulebook.end(play.phase.state), ended_by_gm=True)
    return done(play, "end")


def _previous(play: Play) -> PhaseRecord:
    past = play.past_phases()
    if not past or past[-1].number == 0:
        raise Problem(f"no phase of {play.game.name} has resolved yet.")
    return past[-1]


def _reopen(play: Play, previous: PhaseRecord) -> None:
    reopened = play.engine.phase(play.rulebook.read(previous.opening))
    assert reopened
    play.phase = play.store.phases.add(
        PhaseRecord(
            game_id=play.game.id,
            number=previous.number,
            name=previous.name,
            turn_of=previous.turn_of,
            opened_at=previous.opened_at,
            deadline=deadline_of(reopened, play.now, play.zone, after_downtime=True),
            opening=previous.opening,
            state=previous.opening,
            bookmark=previous.bookmark,
            notified=True,
        )
    )
    for entry in play.store.inputs.all("phase_id = ? ORDER BY id", previous.id):
        if not isinstance(entry.move, Answer):
            play.store.inputs.add(replace(entry, phase_id=play.phase.id))
    for seat in play.seats():
        play.store.seats.update(seat, missed=[name for name in seat.missed if name != previous.name])
    play.store.games.update(play.game, phase_id=play.phase.id, over=False, paused_at=play.now)
    queue.refold(play)


def _reader(play: Play, letter: Outgoing) -> str:
    if letter.seat_id:
        return play.store.seats.get(letter.seat_id).name
    return "the thread" if letter.medium is Medium.POST else "you"
