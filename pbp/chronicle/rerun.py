"""Plays a recorded game again from its table and seed, noting every roll."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from engines.contract import Engine
from engines.dice import Dice, Key
from pbp.catalog import find_engine
from pbp.chronicle.record import Chapter, Heading, Roll, Shuffle, digest
from pbp.problem import Problem
from pbp.referee.game.replay import Fold, Outcome, Rulebook
from pbp.referee.game.signup import SignUp
from pbp.referee.game.signup_rulebook import rulebook_for
from pbp.store.inputs import Input

T = TypeVar("T")


@dataclass(frozen=True)
class NotedDice(Dice):
    noted: list[Roll | Shuffle] = field(default_factory=list)

    def roll(self, sides: int, *key: Key) -> int:
        result = super().roll(sides, *key)
        self.noted.append(Roll(key, sides, result))
        return result

    def shuffled(self, options: Sequence[T], *key: Key) -> list[T]:
        places = super().shuffled(range(1, len(options) + 1), *key)
        if len(places) > 1:
            self.noted.append(Shuffle(key, tuple(places)))
        return [options[place - 1] for place in places]


@dataclass(frozen=True)
class Played:
    """What a chapter comes to. `fold` knows each input by its place in the chapter."""

    opening: Any
    fold: Fold
    outcome: Outcome
    state: Any
    rolls: tuple[Roll | Shuffle, ...]

    @property
    def state_digest(self) -> str:
        return digest(self.state)


class Rerun:
    """Give it the chapters in their order."""

    def __init__(self, game: Heading) -> None:
        self.engine = engine_of(game)
        self._seed = bytes.fromhex(game.seed)
        self._openings = {0: msgspec.json.encode(SignUp(game.table, hours=0, open_to_all=False))}

    def play(self, chapter: Chapter) -> Played:
        dice, opening = NotedDice(self._seed), self._openings[chapter.number]
        rulebook = rulebook_for(self.engine, dice, chapter.number)
        if chapter.stated:
            result = self._openings[chapter.number + 1] = msgspec.json.encode(chapter.stated.state)
            state = Rulebook(self.engine, dice).read(result)
            return Played(rulebook.read(opening), Fold(result), Outcome(result, ()), state, ())
        inputs = [
            Input(id=n, phase_id=0, at=one.at, move=one.move, message_id=None if one.by == "gm" else n)
            for n, one in enumerate(chapter.inputs)
        ]
        fold = rulebook.fold(rulebook.opening(opening, chapter.opened_at), inputs)
        match chapter.closed:
            case "resolved":
                outcome = rulebook.resolve(fold.state, inputs)
            case "ended":
                outcome = rulebook.end(fold.state)
            case "abandoned":
                outcome = Outcome(fold.state, ())
        self._openings[chapter.number + 1] = outcome.state
        state = Rulebook(self.engine, dice).read(outcome.state)
        return Played(rulebook.read(opening), fold, outcome, state, tuple(dict.fromkeys(dice.noted)))


def engine_of(game: Heading) -> Engine[Any]:
    engine = find_engine(game.engine)
    if engine.version < game.rules_version:
        raise Problem(
            f"{game.name} was played under version {game.rules_version} of the rules of {engine.title}, "
            f"and version {engine.version} is installed. Upgrade to check it."
        )
    return engine
