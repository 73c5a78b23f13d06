"""Powers over whole phases: preview, roll back, and end the game."""

from dataclasses import dataclass

from msgspec.structs import replace

from engines.events import Refused
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.game.schedule import deadline_of
from pbp.referee.gm.powers import require_running
from pbp.referee.orders import queue
from pbp.referee.outgoing import outbox
from pbp.referee.phases import resolution
from pbp.store.messages import Medium
from pbp.store.moves import Answer
from pbp.store.outbox import Outgoing, Purpose
from pbp.store.phases import PhaseRecord
from pbp.texts.plain import plain


@dataclass(frozen=True)
class Preview:
    messages: list[tuple[str, Outgoing]]
    """Each with its reader: a seat's name, "the thread" or "you". Posts are in our markup, mails plain."""
    open_rulings: int
    """The preview takes the suggested answer to each."""


def preview(game: LoadedGame) -> Preview:
    """Every message that resolving now would send. The dice are keyed, so the real one rolls the same."""
    require_running(game)
    with game.store.trial():
        trial = LoadedGame.load(game.referee, game.id)
        last = game.store.outbox.last_id()
        try:
            outcome = trial.outcome()
        except Refused as refusal:
            raise Problem(plain(game.tell(refusal.note))) from None
        resolution.commit(trial, outcome)
        letters = game.store.outbox.after(last)
        return Preview([(_reader(game, letter), letter) for letter in letters], len(outcome.questions))


def rollback_warning(game: LoadedGame) -> str:
    """What has already gone out, and so can't be unlearnt."""
    previous = _previous(game)
    letters = game.store.outbox.of_phase(game.phase.id, Purpose.NOTICE, Purpose.RELAY)
    sent = [letter for letter in letters if letter.sent_at]
    names = sorted({_reader(game, letter) for letter in sent if letter.seat_id}, key=str.casefold)
    posted = any(letter.medium is Medium.POST for letter in sent)
    facts = {"phase": previous.name, "present": game.phase.name, "over": game.over}
    return plain(game.say("rollback_warning", names=names, posted=posted, **facts))


def roll_back(game: LoadedGame, phase: str, correction: str = "") -> str:
    """Opens the last resolved phase again with its orders, and pauses the game so that they can be mended."""
    previous, undone = _previous(game), game.phase
    if phase.strip().casefold() != previous.name.casefold():
        raise Problem(f"the last phase resolved is {previous.name}, not {phase}. Nothing was changed.")
    warning = rollback_warning(game)
    for review in game.open_reviews():
        game.store.reviews.update(review, closed_at=game.now, outcome="rolled back")
    game.store.outbox.withdraw_unsent(undone.id)
    for record in previous, undone:
        game.store.phases.update(record, rolled_back_at=game.now)
    _reopen(game, previous)
    words = game.say(
        "correction",
        phase=previous.name,
        undone="" if undone.name == resolution.OVER else undone.name,
        text=correction.strip(),
        deadline=outbox.deadline_line(game),
    )
    outbox.tell_all(game, words, mail_too=True)
    return f"{done(game, 'rollback', phase=previous.name, text=correction.strip())}\n{warning}"


def end_game(game: LoadedGame) -> str:
    require_running(game)
    resolution.commit(game, game.rulebook.end(game.phase.state), ended_by_gm=True)
    return done(game, "end")


def _previous(game: LoadedGame) -> PhaseRecord:
    past = game.past_phases()
    if not past or past[-1].number == 0:
        raise Problem(f"no phase of {game.name} has resolved yet.")
    return past[-1]


def _reopen(game: LoadedGame, previous: PhaseRecord) -> None:
    reopened = game.engine.phase(game.rulebook.read(previous.opening))
    assert reopened
    game.phase = game.store.phases.add(
        PhaseRecord(
            game_id=game.id,
            number=previous.number,
            name=previous.name,
            turn_of=previous.turn_of,
            opened_at=previous.opened_at,
            deadline=deadline_of(reopened, game.now, game.zone, after_downtime=True),
            opening=previous.opening,
            state=previous.opening,
            bookmark=previous.bookmark,
            notified=True,
        )
    )
    for entry in game.store.inputs.of_phase(previous.id):
        if not isinstance(entry.move, Answer):
            game.store.inputs.add(replace(entry, phase_id=game.phase.id))
    for seat in game.seats():
        game.store.seats.update(seat, missed=[name for name in seat.missed if name != previous.name])
    game.store.games.update(game.record, phase_id=game.phase.id, over=False, paused_at=game.now)
    queue.refold(game)


def _reader(game: LoadedGame, letter: Outgoing) -> str:
    if letter.seat_id:
        return game.store.seats.get(letter.seat_id).name
    return "the thread" if letter.medium is Medium.POST else "you"
