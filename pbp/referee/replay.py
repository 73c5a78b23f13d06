"""Plays a phase's inputs onto its opening state. Pure: the live queue and `pbp verify` both use it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec

from engines.contract import Engine, Step, Submission
from engines.dice import Dice
from engines.events import Event, Note, Refused
from engines.rulings import Question, Rulings
from pbp.referee.lobby import Lobby
from pbp.store.moves import Answer, Cancel, Decree, Move, Orders, Remove
from pbp.store.records import Input


@dataclass
class Fold:
    """An input that is in neither `events` nor `refusals` came after the phase was complete."""

    state: bytes
    completed_at: datetime | None = None
    events: dict[int, Sequence[Event]] = field(default_factory=dict)
    refusals: dict[int, Note] = field(default_factory=dict)
    decoded: Any = None
    """The state as the last input left it, which saves reading it again."""


@dataclass(frozen=True)
class Outcome:
    """If there are questions, it is what would happen on their suggested answers."""

    state: bytes
    events: Sequence[Event]
    questions: Sequence[Question] = ()


@dataclass(frozen=True)
class Rulebook:
    """An engine and its dice for one phase. States cross it as JSON, so the engine gets its own copy."""

    engine: Engine[Any]
    dice: Dice

    @classmethod
    def for_phase(cls, engine: Engine[Any], dice: Dice, number: int) -> "Rulebook":
        return cls(engine if number else Lobby(engine), dice.for_phase(number))

    def read(self, state: bytes) -> Any:
        return msgspec.json.decode(state, type=self.engine.state_type)

    def is_complete(self, state: Any) -> bool:
        phase = self.engine.phase(state)
        return phase is None or phase.complete

    def fold(self, start: Fold, inputs: Iterable[Input]) -> Fold:
        """The GM's inputs apply even to a complete phase, which they may open again."""
        fold = Fold(start.state, start.completed_at)
        for entry in sorted(inputs, key=place):
            if fold.completed_at and entry.message_id is not None:
                continue
            try:
                step = self.apply(self.read(fold.state), entry.move)
            except Refused as refusal:
                fold.refusals[entry.id] = refusal.note
                continue
            fold.state, fold.events[entry.id] = msgspec.json.encode(step.state), step.events
            fold.decoded = step.state
            fold.completed_at = (fold.completed_at or entry.at) if self.is_complete(step.state) else None
        return fold

    def opening(self, state: bytes, at: datetime) -> Fold:
        return Fold(state, at if self.is_complete(self.read(state)) else None)

    def apply(self, state: Any, move: Move) -> Step[Any]:
        match move:
            case Orders(seat, orders, link):
                return self.engine.submit(state, Submission(seat, orders, link))
            case Cancel(seat):
                return self.engine.cancel(state, seat)
            case Remove(seat):
                return self.engine.remove(state, seat, self.dice)
            case Decree(ruling):
                return self.engine.decree(state, ruling, self.dice)
            case Answer():
                return Step(state)

    def resolve(self, state: bytes, inputs: Iterable[Input]) -> Outcome:
        if self.engine.phase(self.read(state)) is None:  # a decree or a removal has ended the game
            return Outcome(state, ())
        moves = (entry.move for entry in inputs)
        rulings = Rulings({move.key: move.ruling for move in moves if isinstance(move, Answer)})
        step = self.engine.resolve(self.read(state), self.dice, rulings)
        return Outcome(msgspec.json.encode(step.state), step.events, rulings.unanswered)

    def end(self, state: bytes) -> Outcome:
        step = self.engine.end(self.read(state))
        return Outcome(msgspec.json.encode(step.state), step.events)


def place(entry: Input) -> tuple[datetime, bool, int, int]:
    """By the server's time; within one instant, by arrival, and the GM's last."""
    return entry.at, entry.message_id is None, entry.message_id or 0, entry.id
