"""The sign-up, played as every game's phase 0, so that it keeps the same promises as any other phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import msgspec

from engines.contract import Engine, Phase, Step, Submission, View
from engines.dice import Dice
from engines.events import GM, PUBLIC, Audience, Event, Note, Refused
from engines.rulings import Rulings
from engines.table import Entry, Table
from parsers.orders.grammar import Grammar, Slot, Takes, Verb

NAME = "Sign-up"

APPLY = Verb("apply", ("join",))
SHEET = Verb("sheet", ("sheet",), (Slot("text", Takes.MESSAGE),))
LEAVE = Verb("leave", ("leave",))
ADMIT = Verb("admit", ("admit",))


@dataclass
class SignUp:
    table: Table
    """Its players are those on the roster, then those whom the GM has admitted."""
    hours: float
    open_to_all: bool
    applicants: list[str] = field(default_factory=list)


class SignUpEngine(Engine[Any]):
    """Resolving it starts the game proper, so `resolve` returns a state of that game."""

    state_type = SignUp

    def __init__(self, game: Engine[Any]) -> None:
        self.game, self.version = game, game.version

    def seat_counts(self, table: Table) -> Sequence[int]:
        return self.game.seat_counts(table)

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[Any]:
        return self.game.start(table, dice, rulings)

    def phase(self, state: SignUp) -> Phase:
        needs_sheets = bool(self.game.read_entry(state.table, ()).faults)
        return Phase(
            NAME,
            state.hours,
            waiting_for=[name for name in state.table.players if self._entry(state, name).faults],
            complete=not state.open_to_all and not needs_sheets,
        )

    def grammar(self, state: SignUp, seat: str) -> Grammar:
        return Grammar((APPLY, SHEET, LEAVE, ADMIT), {}, me=seat)

    def submit(self, state: SignUp, submission: Submission) -> Step[SignUp]:
        name, table = submission.seat, state.table
        for order in submission.orders:
            if order.verb == LEAVE.name:
                self._strike(state, name)
            elif order.verb == ADMIT.name:
                self._strike(state, name)
                table.players.append(name)
            elif name not in table.players + state.applicants:
                state.applicants.append(name)
            if order.verb == SHEET.name:
                table.entries.setdefault(name, []).append(order.text("text"))
        return Step(state)

    def seated(self, state: SignUp) -> list[str]:
        """First come, first seated: as many of those with a sound sheet as the game can take."""
        ready = [name for name in state.table.players if not self._entry(state, name).faults]
        return ready[: self._seats_for(state, len(ready))]

    def resolve(self, state: SignUp, dice: Dice, rulings: Rulings) -> Step[Any]:
        players = self.seated(state)
        if not players:
            raise Refused("signup_too_few", least=min(self.seat_counts(state.table)))
        entries = {name: state.table.entries.get(name, []) for name in players}
        return self.start(replace(state.table, players=players, entries=entries), dice, rulings)

    def cancel(self, state: SignUp, seat: str) -> Step[SignUp]:
        state.table.entries.pop(seat, None)
        return Step(state)

    def remove(self, state: SignUp, seat: str, dice: Dice) -> Step[SignUp]:
        self._strike(state, seat)
        return Step(state)

    def end(self, state: SignUp) -> Step[SignUp]:
        return Step(state, [Event(PUBLIC, Note("signup_called_off"))])

    def view(self, state: SignUp, audience: Audience) -> View:
        players, counts = state.table.players, self.seat_counts(state.table)
        # Where only some numbers can play, the last to come are not sure of a seat until the next is met.
        sure = self._seats_for(state, len(players)) or len(players)
        view: dict[str, object] = {
            "open_to_all": state.open_to_all,
            "players": sorted(players[:sure], key=str.casefold),
            "waiting": players[sure:],
            "most": max(counts),
            "lacking": min((n - len(players) for n in counts if n > len(players)), default=0),
        }
        if isinstance(audience, str):
            view |= {"me": audience, "applied": audience in state.applicants}
            view["entry"] = self._entry(state, audience)
        elif audience is GM:
            view["entries"] = {name: self._entry(state, name) for name in players + state.applicants}
            view["preview"] = self.game.preview(replace(state.table, players=players[:sure]))
        else:
            view["needs"] = self.game.read_entry(state.table, ()).faults
        return view

    def facts(self, state: SignUp) -> Mapping[str, str]:
        return {"winner": "none", "players": ", ".join(state.table.players) or "none"}

    def _seats_for(self, state: SignUp, people: int) -> int:
        return max((count for count in self.seat_counts(state.table) if count <= people), default=0)

    def _entry(self, state: SignUp, name: str) -> Entry:
        return _read_entry(self.game, msgspec.json.encode(state.table), name)

    def _strike(self, state: SignUp, name: str) -> None:
        state.applicants = [other for other in state.applicants if other != name]
        state.table.players = [other for other in state.table.players if other != name]


@lru_cache(maxsize=64)
def _read_entry(game: Engine[Any], table: bytes, name: str) -> Entry:
    """A sheet is slow to read, and every look at the sign-up needs them all."""
    decoded = msgspec.json.decode(table, type=Table)
    return game.read_entry(decoded, decoded.entries.get(name, ()))
