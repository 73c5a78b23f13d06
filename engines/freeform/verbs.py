"""The little that is read. These give the help and the wording, and `reading` and `brackets` find them."""

from collections.abc import Mapping
from dataclasses import replace

from engines.effects import END_THE_GAME
from engines.freeform.state import Campaign
from engines.notation import NOTATION
from engines.relay import MESSAGE, SEND_MESSAGE
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb

ANONYMOUSLY = "anonymously"

ORDERS = Verb(
    "orders",
    ("orders",),
    (Slot("text", Takes.PHRASE, required=False),),
    examples=("Mend the roads, and invite {player} to the coronation.",),
)
REPLACE = Verb("replace", ("replace",))
ROLL = Verb(
    "roll",
    ("roll",),
    (
        Slot("dice", Takes.PATTERN, pattern=NOTATION),
        Slot("purpose", Takes.PATTERN, required=False, pattern=".+"),
    ),
    examples=("roll 2d6+1 to outrun the storm",),
    anytime=True,
)
WRITE = replace(SEND_MESSAGE, slots=(Slot("to", Takes.NAMES), MESSAGE), cues={ANONYMOUSLY: (ANONYMOUSLY,)})
MISADDRESSED = Verb(
    "misaddressed", ("message",), (Slot("typed", Takes.PATTERN, pattern=".+"), MESSAGE), anytime=True
)
"""A message that names somebody who may be a player, or may not."""

_WHO = Slot("who", required=False)
_AMOUNT, _THING = Slot("amount", Takes.NUMBER), Slot("thing", Takes.PATTERN, pattern=".+")
GAIN = Verb("gain", ("gain",), (_WHO, _AMOUNT, _THING), examples=("gain {player} 3 gold",))
LOSE = Verb("lose", ("lose",), (_WHO, _AMOUNT, _THING), examples=("lose {player} 1 army",))
SET = Verb("set", ("set",), (_WHO, _THING, _AMOUNT), examples=("set {player} stability 4",))
REMOVE = Verb("remove", ("remove",), (Slot("who"),), examples=("remove {player}",))


def names_of(campaign: Campaign, nicknames: Mapping[str, str] = {}) -> list[Name]:
    """Those who are out come last, since examples take the first."""
    return [
        Name(name, aliases=tuple(typed for typed, seat in nicknames.items() if seat == name))
        for name in sorted(campaign.players, key=lambda name: campaign.players[name].out)
    ]


def grammar_for(campaign: Campaign, seat: str) -> Grammar:
    write = replace(WRITE, examples=()) if campaign.rules.messages == "off" else WRITE
    return Grammar((write, ROLL, REPLACE, MISADDRESSED), {PLAYERS: names_of(campaign)}, seat, ORDERS)


def effects_for(campaign: Campaign) -> Grammar:
    roll = replace(ROLL, examples=("roll 2d6 for the harvest",))
    return Grammar((GAIN, LOSE, SET, roll, REMOVE, END_THE_GAME), {PLAYERS: names_of(campaign)})
