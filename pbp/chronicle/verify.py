"""Checks an export against itself, its seed and the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engines.dice import Dice, seed_hash
from engines.events import Refused
from pbp.chronicle.record import Accepted, Chapter, Export, Heading, Roll, Shuffle, sealed
from pbp.chronicle.rerun import Played, Rerun
from pbp.problem import Problem
from pbp.referee.game.signup import NAME as SIGN_UP
from pbp.store.moves import Answer, Cancel, Decree, Orders, Remove


@dataclass
class Unchecked:
    """What the installed rules can't confirm, since the game was played under older ones."""

    phases: list[str] = field(default_factory=list)
    """Their seals and rolls hold, but their orders were not shown to lead to their results."""
    digests: bool = False
    """The whole record is older, so its states could not be compared, but only its rolls and its result."""


def verify(export: Export, published_hash: str | None = None) -> Unchecked:
    """Raises `Problem` at the first thing that is wrong."""
    game, rerun = export.game, Rerun(export.game)
    if cause := next(_faults_at_the_start(game, published_hash), None):
        raise Problem(f"at the start: {cause}.")
    unchecked = Unchecked(digests=game.rules_version < rerun.engine.version)
    expected, seal, over, lost = 0, game.seal, False, False
    for place, chapter in enumerate(export.phases):
        later = export.phases[place + 1 :]
        try:
            _check_place(chapter, expected, later)
            _check_record(chapter, game)
            played = None if lost else _replayed_if_possible(rerun, chapter, older=unchecked.digests)
            if sealed(chapter, after=seal) != chapter:
                raise Problem(
                    "its seal is broken: an order, a time or a line of the log was changed or dropped"
                )
        except Problem as cause:
            undone = ", rolled back" if chapter.rolled_back_at else ""
            raise Problem(f"{chapter.name} (phase {chapter.number}{undone}): {cause}.") from None
        lost = played is None
        if lost or chapter.stated:
            unchecked.phases.append(chapter.name)
        is_last = (
            rerun.engine.phase(played.state) is None
            if played
            else not later or later[0].number == chapter.number
        )
        over = chapter.closed == "ended" or (chapter.closed == "resolved" and is_last)
        expected = chapter.number + (-1 if chapter.closed == "abandoned" else 0 if over else 1)
        seal = chapter.seal
    if not over:
        raise Problem(f"after {chapter.name}: the record stops, but the game is not over.")
    if played:
        _check_result(export, dict(rerun.engine.facts(played.state)), unchecked)
    return unchecked


def _faults_at_the_start(game: Heading, published_hash: str | None) -> Iterator[str]:
    actual = seed_hash(bytes.fromhex(game.seed))
    if published_hash not in (None, actual):
        yield f"the seed is not the one whose hash was published. Its hash is {actual}"
    if game.seed_hash != actual:
        yield "the seed does not have the hash that stands beside it"
    if sealed(game) != game:
        yield "the seal is broken: the seed, the players, a sheet, a house rule or the setup was changed"


def _check_place(chapter: Chapter, expected: int, later: Sequence[Chapter]) -> None:
    if chapter.number != expected:
        raise Problem(f"phase {expected} should stand here")
    played_again = any(other.number <= chapter.number for other in later)
    if played_again and (chapter.rolled_back_at is None or chapter.number == 0):
        raise Problem("it is played again further on, with no rollback on the record")
    if chapter.rolled_back_at and not played_again:
        raise Problem("it is marked as rolled back, but is never played again")


def _check_record(chapter: Chapter, game: Heading) -> None:
    """All that needs no rules."""
    dice = Dice(bytes.fromhex(game.seed), chapter.number)
    if chapter.stated and chapter.stated.rules_version >= game.rules_version:
        raise Problem("its result is only stated, though it was not played under older rules")
    for accepted in chapter.inputs:
        if sealed(accepted) != accepted:
            raise Problem(f"{_named(accepted)} has been altered")
    for roll in chapter.rolls:
        if (true := _rolled(roll, dice)) != roll.result:
            key = " ".join(map(str, roll.key))
            raise Problem(f'the roll for "{key}" is recorded as {roll.result}, but the seed gives {true}')


def _replayed_if_possible(rerun: Rerun, chapter: Chapter, *, older: bool) -> Played | None:
    try:
        return _replayed(rerun, chapter, older=older)
    except Problem:
        if older:
            return None
        raise


def _replayed(rerun: Rerun, chapter: Chapter, *, older: bool) -> Played:
    try:
        played = rerun.play(chapter)
        opened = rerun.engine.phase(played.opening) if chapter.number else None
    except Refused as refusal:
        raise Problem(f"the rules refuse its rulings or its table ({refusal})") from None
    except Exception as fault:  # An engine takes only what the parser can read, and a file can hold anything.
        raise Problem(f"its orders are none that this game can play ({type(fault).__name__})") from None
    if chapter.name != (name := opened.name if opened else SIGN_UP):
        raise Problem(f"by the rules this phase is {name}")
    if not chapter.stated and (cause := next(_departures(chapter, played, older=older), None)):
        raise Problem(cause)
    return played


def _departures(chapter: Chapter, played: Played, *, older: bool) -> Iterator[str]:
    for place, accepted in enumerate(chapter.inputs):
        if place in played.fold.refusals:
            yield f"the rules refuse {_named(accepted)}"
        elif place not in played.fold.events:
            yield f"{_named(accepted)} came after the phase had closed"
    for question in played.outcome.questions:
        yield f'the ruling on "{question.key}" is missing'
    if played.state_digest != chapter.state_digest and not older:
        yield "its orders and rulings do not lead to the recorded result"
    if played.rolls != chapter.rolls:
        yield "its rolls are not those that the orders call for"


def _check_result(export: Export, facts: dict[str, str], unchecked: Unchecked) -> None:
    if unchecked.digests:  # newer rules may have further facts
        unchecked.phases += ["the result"] * (not export.result.items() <= facts.items())
        return
    for name in export.result | facts:
        recorded, true = export.result.get(name, "nothing"), facts.get(name, "nothing")
        if recorded != true:
            raise Problem(f"at the end: {name} is recorded as {recorded}, but the replay gives {true}.")


def _rolled(roll: Roll | Shuffle, dice: Dice) -> int | tuple[int, ...]:
    if isinstance(roll, Roll):
        return dice.roll(roll.sides, *roll.key)
    return tuple(dice.shuffled(range(1, len(roll.result) + 1), *roll.key))


def _named(accepted: Accepted) -> str:
    at = f"{accepted.at:%Y-%m-%d %H:%M %Z}"
    match accepted.move:
        case Orders(seat):
            return f"{seat}'s order of {at}"
        case Answer(key):
            return f'the ruling on "{key}"'
        case Decree():
            return f"the GM's ruling of {at}"
        case Cancel(seat):
            return f"the cancelling of {seat}'s orders"
        case Remove(seat):
            return f"the removal of {seat}"
