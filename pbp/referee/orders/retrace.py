"""Goes through a seat's messages, and drops each order that a later one has replaced."""

from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from engines.contract import View
from engines.events import Refused
from parsers.orders.order import START_OVER, Order, Orders
from pbp.referee.game.loaded import LoadedGame
from pbp.store import Store, moves
from pbp.store.phases import PhaseRecord
from pbp.store.seats import Seat


class Given(NamedTuple):
    order: Order
    concerns: Set[str]
    """Empty if the engine doesn't say."""


Kept = Sequence[Sequence[Given]]
"""By message, the oldest first."""
Places = frozenset[tuple[int, int]]
"""Of orders, each by the number of its message and its number in that."""

MOST_REMEMBERED = 10_000
_FOUND = WeakKeyDictionary[Store, dict[bytes, Places]]()
"""What each trial found, by a digest of all that it rests on. Every message retraces the ones before it."""


def history(game: LoadedGame, seat: Seat, phase: PhaseRecord, made: Sequence[moves.Move]) -> list[Orders]:
    """What stood after each move."""
    rulebook, grammar = game.rulebook, game.declared(seat.name)
    state = game.state if phase is game.phase else rulebook.read(phase.state)
    lasting = {verb.name for verb in (*grammar.verbs, grammar.fallback) if verb and not verb.anytime}
    trial, stood = _Trial(game, seat, phase), list[Orders]()
    kept: Kept = []
    for move in made:
        orders = move.orders if isinstance(move, moves.Orders) else (START_OVER,)
        if START_OVER in orders:
            kept = []
        if orders := tuple(order for order in orders if order.verb in lasting):
            concerns = rulebook.engine.concerns(state, seat.name, orders, _orders(chain(*kept)))
            kept = [*kept, list(map(Given, orders, concerns))]
            replaced = _decided_anew(kept)
            kept = _without(kept, trial.replaced(kept) if replaced is None else replaced)
        stood.append(_orders(chain(*kept)))
    return stood


def _decided_anew(kept: Kept) -> Places | None:
    """None if the orders' concerns don't tell."""
    if len(kept) > 1 and not all(given.concerns for message in kept for given in message):
        return None
    replaced, later = list[tuple[int, int]](), set[str]()
    for number, message in reversed(list(enumerate(kept))):
        standing = {concern for given in message if not given.concerns <= later for concern in given.concerns}
        for at, given in enumerate(message):
            if later and given.concerns <= later:
                if given.concerns & standing:  # it may be a step towards one that stands
                    return None
                replaced.append((number, at))
        later |= standing
    return frozenset(replaced)


class _Trial:
    """An order has been replaced if its seat's view is the same without it."""

    def __init__(self, game: LoadedGame, seat: Seat, phase: PhaseRecord) -> None:
        self._store, self._rulebook, self._seat, self._phase = game.store, game.rulebook, seat.name, phase
        self._setting = game.record.seed, game.engine.id, game.phase.number, phase.turn_of, seat.name
        self._states: dict[tuple[bytes, bytes], bytes] = {}
        self._views: dict[bytes, View] = {}

    def replaced(self, kept: Kept) -> Places:
        found, orders = _FOUND.setdefault(self._store, {}), list(map(_orders, kept))
        key = sha256(msgspec.json.encode((self._setting, orders)) + self._phase.opening).digest()
        if (replaced := found.get(key)) is None:
            if len(found) >= MOST_REMEMBERED:
                found.clear()
            replaced = found[key] = self._tried(kept)
        return replaced

    def _tried(self, kept: Kept) -> Places:
        whole, replaced = self._state(kept), Places()
        for number, message in enumerate(kept[:-1]):
            for at in range(len(message)):
                state = self._state(_without(kept, more := replaced | {(number, at)}))
                if state == whole or self._view(state) == self._view(whole):
                    replaced = more
        return replaced

    @cached_property
    def _opening(self) -> bytes:
        """In a game of turns, what was sent ahead is in it already, and is about to be played again."""
        opening = self._phase.opening
        return self._after(opening, moves.Cancel(self._seat)) if self._phase.turn_of else opening

    def _state(self, kept: Kept) -> bytes:
        state = self._opening
        for orders in map(_orders, kept):
            if (key := (state, msgspec.json.encode(orders))) not in self._states:
                self._states[key] = self._after(state, moves.Orders(self._seat, orders))
            state = self._states[key]
        return state

    def _view(self, state: bytes) -> View:
        if state not in self._views:
            self._views[state] = self._rulebook.engine.view(self._rulebook.read(state), self._seat)
        return self._views[state]

    def _after(self, state: bytes, move: moves.Move) -> bytes:
        with suppress(Refused):
            return msgspec.json.encode(self._rulebook.apply(self._rulebook.read(state), move).state)
        return state


def _orders(message: Iterable[Given]) -> Orders:
    return tuple(given.order for given in message)


def _without(kept: Kept, places: Places) -> Kept:
    fewer = (
        [given for at, given in enumerate(message) if (number, at) not in places]
        for number, message in enumerate(kept)
    )
    return list(filter(None, fewer))
