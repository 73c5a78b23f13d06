"""Takes back a phase's result."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup
from msgspec.structs import replace

from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.game.replay import place
from pbp.referee.gm.powers.phases import reader_of
from pbp.referee.orders import queue
from pbp.referee.outgoing import outbox
from pbp.referee.phases import resolution
from pbp.store.inputs import Input
from pbp.store.messages import Medium
from pbp.store.moves import Answer, Cancel, Orders, Remove
from pbp.store.outbox import Purpose
from pbp.store.phases import PhaseRecord
from pbp.store.seats import Standing
from pbp.texts.plain import plain


def rollback_warning(game: LoadedGame) -> str:
    """What has already gone out, and so can't be unlearnt."""
    previous = _previous(game)
    letters = game.store.outbox.of_phase(game.phase.id, Purpose.NOTICE, Purpose.RELAY)
    sent = [letter for letter in letters if letter.sent_at]
    names = sorted({reader_of(game, letter) for letter in sent if letter.seat_id}, key=str.casefold)
    posted = any(letter.medium is Medium.POST for letter in sent)
    facts = {"phase": previous.name, "present": game.phase.name, "over": game.over}
    return plain(game.say("rollback_warning", names=names, posted=posted, **facts))


def roll_back(game: LoadedGame, phase: str, correction: str = "") -> str:
    """Opens the last resolved phase again with its orders, and pauses the game so that they can be mended."""
    previous, undone = _previous(game), game.phase
    if phase.strip().casefold() != previous.name.casefold():
        raise Problem(f"the last phase resolved is {previous.name}, not {phase}. Nothing was changed.")
    warning, dropped = rollback_warning(game), game.inputs()
    for review in game.open_reviews():
        game.store.reviews.update(review, closed_at=game.now, outcome="rolled back")
    game.store.outbox.withdraw_unsent(undone.id)
    game.store.remarks.take(game.id)
    for record in previous, undone:
        game.store.phases.update(record, rolled_back_at=game.now)
    _reopen(game, game.upgraded(previous))
    closers = list(_strike_what_closed_it(game))
    back = list(_give_seats_back(game, [*dropped, *closers]))
    planned = _open_a_planned_turn(game)
    queue.refold(game)
    game.store.messages.unpark(game.id)
    changes = [*(_undone(game, entry) for entry in closers), *(game.say("back_in", name=n) for n in back)]
    if planned:
        changes.append(game.say("closing_undone", name=game.phase.turn_of, removed=False))
    if undone.name == previous.name:
        changes.append(game.say("later_orders_undone", phase=previous.name))
    words = game.say(
        "correction",
        phase=previous.name,
        undone="" if undone.name in (resolution.OVER, previous.name) else undone.name,
        text=correction.strip(),
        deadline=outbox.paragraphs([*dict.fromkeys(changes), outbox.deadline_line(game)]),
    )
    outbox.tell_all(game, words, privately_too=True)
    did = done(game, "rollback", phase=previous.name, text=correction.strip())
    return "\n".join([did, *map(plain, dict.fromkeys(changes)), warning])


def _previous(game: LoadedGame) -> PhaseRecord:
    past = game.past_phases()
    if not past or past[-1].number == 0:
        raise Problem(f"no phase of {game.name} has resolved yet.")
    return past[-1]


def _reopen(game: LoadedGame, previous: PhaseRecord) -> None:
    """It opens now, so that an order sent for the phase that is undone does not slide into it."""
    reopened = game.engine.phase(game.rulebook.read(previous.opening))
    assert reopened
    deadline = game.deadline_for(reopened, game.now, in_full=True)
    game.phase = game.store.phases.add(
        PhaseRecord(
            game_id=game.id,
            number=previous.number,
            name=previous.name,
            turn_of=previous.turn_of,
            opened_at=game.now,
            deadline=deadline,
            told_deadline=deadline,
            version=previous.version,
            opening=previous.opening,
            state=previous.opening,
            bookmark=previous.bookmark,
            notified=True,
        )
    )
    for entry in game.store.inputs.of_phase(previous.id):
        if not isinstance(entry.move, Answer):
            game.store.inputs.add(replace(entry, phase_id=game.phase.id))
    for seat in game.store.seats.of_game(game.id):
        game.store.seats.update(seat, missed=[name for name in seat.missed if name != previous.name])
    game.store.games.update(game.record, phase_id=game.phase.id, over=False, paused_at=game.now)


def _strike_what_closed_it(game: LoadedGame) -> Iterator[Input]:
    """With its hammer vote or its move still in it, the phase would close again at once."""
    inputs = sorted(game.inputs(), key=place)
    fold = game.opening()
    for entry in inputs:
        after = game.rulebook.fold(fold, [entry])
        if after.completed_at and not fold.completed_at:
            game.store.inputs.delete(entry)
            yield entry
        else:
            fold = after


def _open_a_planned_turn(game: LoadedGame) -> bool:
    """A move that was sent ahead is part of the turn's opening. Returns whether there was one."""
    if not (game.phase.turn_of and game.rulebook.fold(game.opening(), game.inputs()).completed_at):
        return False
    game.store.inputs.add(Input(phase_id=game.phase.id, at=game.now, move=Cancel(game.phase.turn_of)))
    return True


def _give_seats_back(game: LoadedGame, dropped: Sequence[Input]) -> Iterator[str]:
    """An address or an account that has since gone to another seat stays there."""
    for entry in dropped:
        if isinstance(entry.move, Remove):
            seat, others = game.seat(entry.move.seat), game.seats()
            if any(other.address == seat.address for other in others):
                game.store.seats.update(seat, address="")
            if any(other.forum_account.casefold() == seat.forum_account.casefold() for other in others):
                game.store.seats.update(seat, forum_account="", forum_id="")
            game.store.seats.update(seat, standing=Standing.PLAYING, quiet_since=game.now)
            yield seat.name


def _undone(game: LoadedGame, entry: Input) -> Markup:
    """A mailed order may be a secret, and so may its sender."""
    move = entry.move
    if isinstance(move, Orders) and not (move.link or game.phase.turn_of):
        outbox.write_to(
            game,
            game.seat(move.seat),
            Purpose.NEWS,
            outbox.news(
                game, game.say("your_closing_undone", orders=game.in_words(game.seat(move.seat), move.orders))
            ),
        )
        return game.say("mailed_closing_undone")
    name = move.seat if isinstance(move, Orders | Remove) else ""
    return game.say("closing_undone", name=name, removed=isinstance(move, Remove))
