"""What every game's rulings share: the effect that ends the game, and the way that effects are applied."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from engines.events import Event
from engines.rulings import Ruling
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.order import Order

END_THE_GAME = Verb(
    "end",
    ("end the game",),
    (Slot("winners", Takes.NAMES, after=("for", "won by"), required=False),),
    examples=("end the game", "end the game for {player}"),
)
NOBODY_WINS = Ruling(effects=(Order(END_THE_GAME.name),))


def end_for_one(slot: str, among: str) -> Verb:
    """`END_THE_GAME` for a game that one player or one side wins."""
    winner = Slot(slot, among=among, after=("for",), required=False)
    return replace(END_THE_GAME, slots=(winner,), examples=("end the game", f"end the game for {{{among}}}"))


def apply_effects(
    ruling: Ruling,
    apply: Callable[[Order], Iterable[Event] | None],
    end: Callable[[list[str]], Iterable[Event] | None],
) -> list[Event]:
    """Gives `apply` each effect in the order typed, and returns all that it and `end` have to say.

    `end` is given the winners. It comes last wherever it was typed, so that the last report holds the rest.
    """
    endings = [effect for effect in ruling.effects if _ends_the_game(effect)]
    events = [event for effect in ruling.effects if effect not in endings for event in apply(effect) or ()]
    return [*events, *(end(_winners(endings[-1])) or ())] if endings else events


def _ends_the_game(effect: Order) -> bool:
    # Stored rulings hold the verb's name, and Echo Deep names each effect by its words.
    return effect.verb in (END_THE_GAME.name, *END_THE_GAME.words)


def _winners(ending: Order) -> list[str]:
    return [
        name
        for slot, named in ending.args.items()
        for name in ([named] if isinstance(named, str) else ending.names(slot))
    ]
