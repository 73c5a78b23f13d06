"""The effects that the GM can put in a ruling."""

from engines.effects import END_THE_GAME
from parsers.orders.grammar import Slot, Takes, Verb

_WHO = Slot("who", among="unit", each=True)
_SEAT = Slot("seat")
_OWNER = Slot("seat", subject=True)
_GOODS = Slot("goods", Takes.AMOUNTS, among="goods")
_WOUNDS = Slot("wounds", Takes.NUMBER, required=False)
_REGION = Slot("region", among="region", after=("to", "at", "in"))

EFFECT_VERBS = (
    Verb("gain", ("gain",), (_OWNER, _GOODS), examples=("gain {player} 3 Silver",)),
    Verb("lose", ("lose",), (_OWNER, _GOODS), examples=("lose {player} all Food",)),
    Verb(
        "transfer",
        ("transfer",),
        (_GOODS, Slot("seat", after=("from",)), Slot("to", after=("to",))),
        examples=("transfer 2 Silver from {player} to {player}",),
    ),
    Verb("wound", ("wound",), (_WHO, _WOUNDS), examples=("wound {unit} 2",)),
    Verb("heal", ("heal",), (_WHO, _WOUNDS), examples=("heal {unit} 1",)),
    Verb("kill", ("kill",), (_WHO,), examples=("kill {unit}",)),
    Verb("move", ("move",), (_WHO, _REGION), examples=("move {unit} to {region}",)),
    Verb(
        "grant",
        ("grant",),
        (Slot("who", among="unit"), Slot("relic", Takes.PHRASE)),
        examples=("grant {unit} Bog Crown",),
    ),
    Verb(
        "create",
        ("create",),
        (
            Slot("kind", among="kind"),
            Slot("specialization", among="specialization", after=("of",), required=False),
            Slot("seat", after=("for",)),
            Slot("name", Takes.PHRASE, after=("named", "called"), required=False),
        ),
        examples=("create Bard for {player} named Linnet",),
    ),
    Verb(
        "modify",
        ("modify",),
        (
            Slot("who", among="bearer"),
            Slot("attribute", among="attribute"),
            Slot("amount", Takes.NUMBER),
            Slot("turns", Takes.NUMBER, after=("for",)),
        ),
        examples=("modify {player} Fertility -1 for 2 turns",),
    ),
    Verb(
        "reveal", ("reveal",), (_SEAT, Slot("to", after=("to",))), examples=("reveal {player} to {player}",)
    ),
    Verb("tell", ("tell",), (Slot("seat", each=True),), examples=("tell {player}",)),
    Verb("announce", ("announce",), examples=("announce",)),
    Verb(
        "court",
        ("court",),
        (_SEAT, Slot("region", among="region", after=("at", "in", "to"))),
        examples=("court {player} at {region}",),
    ),
    Verb(
        "capital",
        ("capital",),
        (Slot("region", among="region", after=("at", "in")),),
        examples=("capital at {region}",),
    ),
    END_THE_GAME,
)
