"""Which of a seat's orders stand. Engines differ in what replaces what, so this finds out by trying."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from engines.contract import View
from engines.events import Refused
from parsers.orders.context import Context
from parsers.orders.order import START_OVER, Order, Orders
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import place
from pbp.store import moves
from pbp.store.inputs import Input
from pbp.store.messages import Message
from pbp.store.phases import PhaseRecord
from pbp.store.seats import Seat

T = TypeVar("T")

MOST_RETRACED = 20
"""Past this many messages in a phase, a receipt says what stands but not what was replaced."""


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
        self._rulebook, self._seat, self._opening = game.rulebook, seat.name, phase.opening
        grammar = game.grammar(seat)
        self._lasting = {v.name for v in (*grammar.verbs, grammar.fallback) if v and not v.anytime}
        if phase.turn_of:  # what was sent ahead is in the opening already, and is about to be played again
            self._opening = self._after(self._opening, moves.Cancel(seat.name))

    def history(self, made: Sequence[moves.Move], start: Sequence[Orders] = ()) -> list[Orders]:
        history, kept = list(start), list[Orders]()
        for move in made:
            orders = move.orders if isinstance(move, moves.Orders) else (START_OVER,)
            if START_OVER in orders:
                kept = []
            if lasting := tuple(order for order in orders if order.verb in self._lasting):
                kept = self._pruned([*kept, lasting])
            history.append(tuple(order for each in kept for order in each))
        return history

    def _pruned(self, kept: list[Orders]) -> list[Orders]:
        whole = self._view(kept) if kept[1:] else None
        for number, orders in enumerate(kept[:-1]):
            for order in orders:
                fewer = tuple(other for other in kept[number] if other is not order)
                trial = [*kept[:number], fewer, *kept[number + 1 :]]
                if self._view(trial) == whole:
                    kept = trial
        return list(filter(None, kept))

    def _view(self, kept: Sequence[Orders]) -> View:
        state = self._opening
        for orders in filter(None, kept):
            state = self._after(state, moves.Orders(self._seat, orders))
        return self._rulebook.engine.view(self._rulebook.read(state), self._seat)

    def _after(self, state: bytes, move: moves.Move) -> bytes:
        with suppress(Refused):
            return msgspec.json.encode(self._rulebook.apply(self._rulebook.read(state), move).state)
        return state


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
