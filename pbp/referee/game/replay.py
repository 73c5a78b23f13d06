"""Plays a phase's inputs onto its opening state. Pure: the live queue and `pbp verify` both use it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, ClassVar

import msgspec

from engines.contract import Engine, Step, Submission, View
from engines.dice import Dice
from engines.events import PUBLIC, Audience, Event, Note, Refused, addressed
from engines.rulings import Question, Rulings
from parsers.orders.grammar import Grammar
from parsers.orders.order import START_OVER, Order
from parsers.orders.reading import Reading
from pbp.store.inputs import Input
from pbp.store.moves import Answer, Cancel, Decree, Move, Orders, Remove, Written
from pbp.store.seats import Standing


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
    called_off: bool = False
    """The game never began, so it has no last state."""


@dataclass(frozen=True)
class Rulebook:
    """An engine and its dice for one phase. States cross it as JSON, so the engine gets its own copy."""

    engine: Engine[Any]
    dice: Dice
    _outcomes: dict[bytes, Outcome] = field(default_factory=dict, init=False, compare=False)

    simultaneous: ClassVar[bool] = True
    """Whether the players' orders meet in one result, so that it can matter whose came first."""
    has_secrets: ClassVar[bool] = True
    """Whether what a seat has ordered, or may order, can give something away."""
    reminds_after_upgrade: ClassVar[bool] = False
    """Whether new rules can make the phase wait again for someone who was done."""

    @property
    def quotes_orders(self) -> bool:
        """Whether a receipt repeats the orders that it took."""
        return not self.engine.verbatim

    def read(self, state: bytes) -> Any:
        return msgspec.json.decode(state, type=self.engine.state_type)

    def upgraded(self, state: bytes, version: int) -> bytes:
        """A state that was stored under that version of the rules, as the present one has it."""
        if version == self.engine.version:
            return state
        upgraded = self.engine.upgrade(msgspec.json.decode(state), version)
        return msgspec.json.encode(self.read(msgspec.json.encode(upgraded)))

    def is_complete(self, state: Any) -> bool:
        phase = self.engine.phase(state)
        return phase is None or phase.complete

    def shown(self, macro: str, state: Any, audience: Audience) -> Note:
        """One of the texts that every game has: status, standing, bulletin or overview."""
        return Note(macro, view=self.engine.view(state, audience))

    def invitation(self, state: Any, audience: Audience) -> Note | None:
        """What the phase's notice says in place of examples of orders."""
        return None

    def takes_newcomers(self, state: Any) -> bool:
        """Whether someone with no seat may ask for one."""
        return False

    def own_reading(self, state: Any, text: str, subject: str = "") -> Reading | None:
        """None where the order parser is to read it."""
        return None

    def read_verbatim(
        self, state: Any, seat: str, written: Written, nicknames: Mapping[str, str]
    ) -> tuple[Order, ...]:
        submission = self._submission(Orders(seat, (), written=written))
        return tuple(self.engine.read(state, replace(submission, nicknames=nicknames)))

    def passes(self, state: Any, move: Move) -> bool:
        """Whether all of it may be taken once the phase has closed."""
        if not isinstance(move, Orders) or self.engine.phase(state) is None:
            return False
        return all(
            order != START_OVER and self.engine.passes(state, move.seat, order) for order in move.orders
        )

    def view_for_rules(self, state: Any) -> View | None:
        return self.engine.view(state, PUBLIC)

    def effects(self, state: Any) -> Grammar | None:
        return self.engine.effects(state)

    def missing(self, state: Any) -> Sequence[str]:
        """Who has missed the phase if it ends now."""
        phase = self.engine.phase(state)
        return phase.waiting_for if phase else ()

    def places(self, state: Any) -> Mapping[Standing, Sequence[str]]:
        """Where those who are still joining stand so far, in the order that they are shown."""
        return {}

    def seating(self, state: Any, names: Iterable[str]) -> Mapping[str, Standing]:
        """The seats whose standing changes when the phase resolves."""
        return {}

    def fold(self, start: Fold, inputs: Iterable[Input]) -> Fold:
        """The GM's inputs apply even to a complete phase, which they may open again."""
        fold = Fold(start.state, start.completed_at)
        for entry in sorted(inputs, key=place):
            state, late = self.read(fold.state), fold.completed_at and entry.message_id is not None
            if late and not self.passes(state, entry.move):
                continue
            try:
                step = self.apply(state, entry.move)
            except Refused as refusal:
                if not late:  # else it may yet count in the next phase
                    fold.refusals[entry.id] = refusal.note
                continue
            fold.state, fold.events[entry.id] = msgspec.json.encode(step.state), addressed(step.events)
            fold.decoded = step.state
            fold.completed_at = (fold.completed_at or entry.at) if self.is_complete(step.state) else None
        return fold

    def opening(self, state: bytes, at: datetime) -> Fold:
        return Fold(state, at if self.is_complete(self.read(state)) else None)

    def apply(self, state: Any, move: Move) -> Step[Any]:
        match move:
            case Orders(seat, orders) if orders[:1] == (START_OVER,):
                return self.engine.restate(state, replace(self._submission(move), orders=orders[1:]))
            case Orders():
                return self.engine.submit(state, self._submission(move))
            case Cancel(seat):
                return self.engine.cancel(state, seat)
            case Remove(seat):
                return self.engine.remove(state, seat, self.dice)
            case Decree(ruling):
                return self.engine.decree(state, ruling, self.dice)
            case Answer():
                return Step(state)

    def _submission(self, move: Orders) -> Submission:
        written = move.written or Written("")
        return Submission(
            move.seat, move.orders, move.link, written.text, written.attachments, written.in_thread, self.dice
        )

    def resolve(self, state: bytes, inputs: Iterable[Input]) -> Outcome:
        answers = {entry.move.key: entry.move for entry in inputs if isinstance(entry.move, Answer)}
        if (key := state + msgspec.json.encode(answers)) not in self._outcomes:
            self._outcomes[key] = self._resolve(state, rulings_of(answers.values()))
        return self._outcomes[key]

    def _resolve(self, state: bytes, rulings: Rulings) -> Outcome:
        opened = self.read(state)
        if self.engine.phase(opened) is None:  # a decree or a removal has ended the game
            return Outcome(state, ())
        step = self.engine.resolve(opened, self.dice, rulings)
        return Outcome(msgspec.json.encode(step.state), addressed(step.events), rulings.unanswered)

    def end(self, state: bytes) -> Outcome:
        step = self.engine.end(self.read(state))
        return Outcome(msgspec.json.encode(step.state), addressed(step.events))


def rulings_of(answers: Collection[Answer]) -> Rulings:
    return Rulings(
        {answer.key: answer.ruling for answer in answers},
        attachments={answer.key: answer.attachments for answer in answers},
    )


def place(entry: Input) -> tuple[datetime, bool, int, int]:
    """By the server's time; within one instant, by arrival, and the GM's last."""
    return entry.at, entry.message_id is None, entry.message_id or 0, entry.id
