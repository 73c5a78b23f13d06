"""Takes out of a game what must not be handed round, in such a way that it still plays the same."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from engines.contract import Engine
from parsers.orders.grammar import Takes
from parsers.orders.order import Order
from pbp.chronicle.record import Accepted, Chapter, Stated
from pbp.chronicle.rerun import Played
from pbp.store.moves import Orders

T = TypeVar("T")

WITHHELD = "(withheld)"
_ADDRESS = r"[\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"


class Censor:
    """Withholds mail addresses and reply keys, wherever they were typed."""

    def __init__(self, keys: Collection[str], players: Collection[str]) -> None:
        self._secret = re.compile("|".join([_ADDRESS, *map(re.escape, sorted(keys))]), re.IGNORECASE)
        # Rolls are keyed by seats' names, so a name stays even if it is an address.
        self._names = {found for name in players for found in self._secret.findall(name)}

    def clean(self, value: T) -> T:
        return msgspec.convert(_each_text(msgspec.to_builtins(value), self._clean), type(value))

    def _clean(self, text: str) -> str:
        return self._secret.sub(lambda found: found[0] if found[0] in self._names else WITHHELD, text)


def without_messages(engine: Engine[Any], story: Sequence[tuple[Chapter, Played]]) -> list[Chapter]:
    """Puts a number in place of each private message.

    An engine may tell two messages apart, or sort them, so the numbers compare just as the texts did.
    """
    sent = {
        (accepted.move.seat, order.text(slot))
        for chapter, played in story
        for accepted in chapter.inputs
        if isinstance(accepted.move, Orders)
        for order, slots in _message_slots(engine, played, accepted)
        for slot in slots
    }
    texts = {text for _, text in sent}
    width = len(str(len(texts)))
    numbered = {text: f"(private message {n:0{width}})" for n, text in enumerate(sorted(texts), 1)}

    def blanked(played: Played, accepted: Accepted) -> Accepted:
        if not isinstance(accepted.move, Orders):
            return accepted
        orders = tuple(
            replace(order, args=order.args | {slot: numbered[order.text(slot)] for slot in slots})
            for order, slots in _message_slots(engine, played, accepted)
        )
        move = msgspec.structs.replace(accepted.move, orders=orders)
        if move.written and any(seat == move.seat and text in move.written.text for seat, text in sent):
            move = msgspec.structs.replace(move, written=msgspec.structs.replace(move.written, text=WITHHELD))
        return msgspec.structs.replace(accepted, move=move)

    # A message that is no more than a name, or some other word of the game, must leave that word as it is.
    ordinary = msgspec.json.encode(story[0][1].state)
    private = {text: number for text, number in numbered.items() if msgspec.json.encode(text) not in ordinary}

    def stated(chapter: Chapter) -> Stated | UnsetType:
        if not chapter.stated:
            return UNSET
        state = _each_text(chapter.stated.state, lambda text: private.get(text, text))
        return msgspec.structs.replace(chapter.stated, state=state)

    return [
        msgspec.structs.replace(
            chapter, inputs=tuple(blanked(played, one) for one in chapter.inputs), stated=stated(chapter)
        )
        for chapter, played in story
    ]


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    match value:
        case str():
            return change(value)
        case dict():
            return {_each_text(key, change): _each_text(item, change) for key, item in value.items()}
        case list() | tuple():
            return [_each_text(item, change) for item in value]
    return value


def _message_slots(
    engine: Engine[Any], played: Played, accepted: Accepted
) -> Iterator[tuple[Order, list[str]]]:
    if isinstance(move := accepted.move, Orders):
        verbs = engine.grammar(played.opening, move.seat).verbs
        for order in move.orders:
            slots = (slot for verb in verbs if verb.name == order.verb for slot in verb.slots)
            yield (
                order,
                [slot.name for slot in slots if slot.takes is Takes.MESSAGE and order.args.get(slot.name)],
            )
