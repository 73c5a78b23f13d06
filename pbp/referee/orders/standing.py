"""Which of a seat's orders stand. Engines differ in what replaces what, so this finds out by trying."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import msgspec

from engines.contract import View
from engines.events import Refused
from parsers.orders.context import Context
from parsers.orders.order import START_OVER, Order, Orders
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import place
from pbp.store import Store, moves
from pbp.store.inputs import Input
from pbp.store.messages import Message
from pbp.store.phases import PhaseRecord
from pbp.store.seats import Seat

T = TypeVar("T")

MOST_RETRACED = 20
"""Past this many messages in a phase, a receipt says what stands but not what was replaced."""

Places = tuple[tuple[int, int], ...]
"""Of orders, each by the number of its message and its number in that."""

MOST_REMEMBERED = 10_000
_FOUND = WeakKeyDictionary[Store, dict[bytes, Places]]()
"""What each trial found, by a digest of all that it rests on. Every message retraces the ones before it."""


def context_for(game: LoadedGame, seat: Seat, message: Message, asked: Sequence[Orders] = ()) -> Context:
    """As things stood when the message was sent."""
    return Context(
        history=_OnDemand(lambda: _history(game, seat, message)),
        last_time=_OnDemand(lambda: _last_time(game, seat)),
        phase=game.phase.name,
        my_turn=game.phase.turn_of == seat.name,
        asked=asked,
    )


def displaced(game: LoadedGame, seat: Seat, message: Message, orders: Sequence[Order]) -> list[Order]:
    """The orders that stood before the message, and that it cancels or replaces."""
    earlier = _earlier(game, seat, message)
    if not 0 < len(earlier) <= MOST_RETRACED:
        return []
    *_, before, after = _Retrace(game, seat, game.phase).history(
        [*earlier, moves.Orders(seat.name, tuple(orders))], start=[()]
    )
    return [order for order in before if order not in after]


def _history(game: LoadedGame, seat: Seat, message: Message) -> list[Orders]:
    """Without what a teammate has replaced, since restating that would undo their order."""
    engine, history = (
        game.rulebook.engine,
        _Retrace(game, seat, game.phase).history(_earlier(game, seat, message)),
    )
    return [
        tuple(o for o in orders if not engine.is_overtaken(game.state, seat.name, o)) for orders in history
    ]


def _earlier(game: LoadedGame, seat: Seat, message: Message) -> list[moves.Move]:
    now = max(message.at, game.phase.opened_at), False, message.id
    entries = game.store.inputs.of_seat(game.phase, seat.name)
    return _moves([e for e in entries if e.message_id != message.id and place(e)[:3] < now])


def _moves(entries: Sequence[Input]) -> list[moves.Move]:
    return [entry.move for entry in sorted(entries, key=place)]


def _last_time(game: LoadedGame, seat: Seat) -> Orders:
    def is_alike(phase: PhaseRecord) -> bool:
        if game.phase.turn_of:
            return phase.turn_of == seat.name
        return re.sub(r"\d+", "", phase.name) == re.sub(r"\d+", "", game.phase.name)

    for phase in reversed(game.past_phases()):
        if phase.number and is_alike(phase):
            made = _moves(game.store.inputs.of_seat(phase, seat.name))
            return _Retrace(game, seat, game.upgraded(phase)).history(made, start=[()])[-1]
    return ()


class _Retrace:
    """An order has been replaced if its seat's view is the same without it."""

    def __init__(self, game: LoadedGame, seat: Seat, phase: PhaseRecord) -> None:
        self._rulebook, self._seat, self._phase = game.rulebook, seat.name, phase
        grammar = game.grammar(seat)
        self._lasting = {v.name for v in (*grammar.verbs, grammar.fallback) if v and not v.anytime}
        self._found = _FOUND.setdefault(game.store, {})
        self._setting = game.record.seed, game.engine.id, game.phase.number, phase.turn_of, seat.name
        self._states: dict[tuple[bytes, bytes], bytes] = {}
        self._views: dict[bytes, View] = {}

    def history(self, made: Sequence[moves.Move], start: Sequence[Orders] = ()) -> list[Orders]:
        history, kept = list(start), list[Orders]()
        for move in made:
            orders = move.orders if isinstance(move, moves.Orders) else (START_OVER,)
            if START_OVER in orders:
                kept = []
            if lasting := tuple(order for order in orders if order.verb in self._lasting):
                kept = self._pruned([*kept, lasting]) if kept else [lasting]
            history.append(tuple(order for each in kept for order in each))
        return history

    def _pruned(self, kept: list[Orders]) -> list[Orders]:
        key = sha256(msgspec.json.encode((self._setting, kept)) + self._phase.opening).digest()
        if (replaced := self._found.get(key)) is None:
            if len(self._found) >= MOST_REMEMBERED:
                self._found.clear()
            replaced = self._found[key] = self._replaced(kept)
        return _without(kept, replaced)

    def _replaced(self, kept: list[Orders]) -> Places:
        whole, replaced = self._state(kept), Places()
        for number, orders in enumerate(kept[:-1]):
            for order in orders:
                more = (*replaced, *((number, at) for at, other in enumerate(orders) if other is order))
                state = self._state(_without(kept, more))
                if state == whole or self._view(state) == self._view(whole):
                    replaced = more
        return replaced

    @cached_property
    def _opening(self) -> bytes:
        """In a game of turns, what was sent ahead is in it already, and is about to be played again."""
        opening = self._phase.opening
        return self._after(opening, moves.Cancel(self._seat)) if self._phase.turn_of else opening

    def _state(self, kept: Sequence[Orders]) -> bytes:
        state = self._opening
        for orders in kept:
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


def _without(kept: Sequence[Orders], places: Places) -> list[Orders]:
    fewer = (
        tuple(order for at, order in enumerate(orders) if (number, at) not in places)
        for number, orders in enumerate(kept)
    )
    return list(filter(None, fewer))


class _OnDemand(Sequence[T]):
    """Few messages refer to earlier orders, and the rest should not pay for finding them."""

    def __init__(self, find: Callable[[], Sequence[T]]) -> None:
        self._find = find

    @cached_property
    def _items(self) -> Sequence[T]:
        return self._find()

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
