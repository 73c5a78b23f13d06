"""Which of a seat's orders stand, for the reader of its next message and for that one's receipt."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from parsers.orders.context import Context
from parsers.orders.order import Order, Orders
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import place
from pbp.referee.orders import retrace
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
    made = [*earlier, moves.Orders(seat.name, tuple(orders))]
    *_, before, after = retrace.history(game, seat, game.phase, made)
    return [order for order in before if order not in after]


def _history(game: LoadedGame, seat: Seat, message: Message) -> list[Orders]:
    """Without what a teammate has replaced, since restating that would undo their order."""
    engine = game.rulebook.engine
    history = retrace.history(game, seat, game.phase, _earlier(game, seat, message))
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
            return retrace.history(game, seat, game.upgraded(phase), made)[-1] if made else ()
    return ()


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
