"""Small grammars that use every kind of slot, and a short way to write what was read."""

import re

import pytest

from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb
from parsers.orders.order import CARRIED
from parsers.orders.reader import read_orders
from parsers.words import OwnWords


def names(values):
    return [Name(value) for value in values.split(", ")]


_PLAYERS = names("Mira, Milo, Mona, Hakon, Dagny, Erik, Mr. Fox, Ann=Bell")
_TARGET = Slot("target", each=True)
_MESSAGE = Slot("message", Takes.MESSAGE)
_ADDS = {"adds": ("also", "as well", "too")}

MAFIA = Grammar(
    (
        Verb("vote", ("vote", "lynch"), (Slot("target", among="candidate"),), nouns=("vote",),
             examples=("vote {player}",), must_stand_out=True),
        Verb("unvote", ("unvote",), must_stand_out=True),
        Verb("kill", ("kill", "nk"), (_TARGET,), nouns=("victim",),
             cues={**_ADDS, "stone": ("with a stone", "stone")}, in_thread=False),
        Verb("scan", ("scan", "investigate"), (_TARGET,), cues=_ADDS,
             examples=("scan {player} and {player}", "scan {ghost}"), in_thread=False),
        Verb("protect", ("protect", "guard"), (_TARGET,), in_thread=False),
        Verb("raise", ("resurrect", "rez", "bring back"), (_TARGET,), in_thread=False),
        Verb("attune", ("re-attune", "take the keys"), (_TARGET,), in_thread=False),
        Verb("hold", ("hold tight",), in_thread=False),
        Verb("ping", ("ping", "send a ping to"), (_TARGET, _MESSAGE), cues=_ADDS, in_thread=False),
        Verb("reply", ("reply",),
             (Slot("ping", Takes.NUMBER, after=("to ping",), required=False), _MESSAGE), in_thread=False),
    ),
    {PLAYERS: _PLAYERS, "candidate": [*_PLAYERS, Name("No Lynch", ("nobody",))], "ghost": []},
    me="Erik",
)  # fmt: skip

_WHO = Slot("who", among="hero", subject=True, each=True)
_GOODS = Slot("goods", Takes.AMOUNTS, among="goods")

REALM = Grammar(
    (
        Verb("travel", ("travel", "ride", "go", "send"), (_WHO, Slot("to", among="region", after=("to",)))),
        Verb("patrol", ("patrol",), (_WHO, Slot("in", among="region", after=("in",), required=False))),
        Verb("forage", ("forage",), (_WHO,)),
        Verb("rest", ("rest",), (_WHO,)),
        Verb("rule", ("rule",)),
        Verb("forge", ("work on",), (Slot("item", Takes.PHRASE),)),
        Verb("give", ("give", "send"), (_GOODS, Slot("to", after=("to",)))),
        Verb("gain", ("gain",), (Slot("to"), _GOODS)),
        Verb("wound", ("wound",), (Slot("hero", among="hero", each=True), Slot("wounds", Takes.NUMBER))),
        Verb("equip", ("equip",),
             (Slot("hero", among="hero"), Slot("arms", Takes.NAMES, among="arms", after=("with",)))),
    ),
    {
        PLAYERS: names("Ada, Bo, Cy"),
        "hero": names("Sir Bors, Wren, Fox, the others"),
        "region": names("The Fens, Highmoor"),
        "goods": names("Food, Silver"),
        "arms": names("Bows, Pikes"),
    },
    me="Ada",
    fallback=Verb("attempt", ("attempt",), (Slot("who", among="hero", subject=True, required=False),
                                            Slot("what", Takes.PHRASE))),
)  # fmt: skip

_FORCE = Slot("who", Takes.AMOUNTS, among="force", subject=True, required=False)
_PLACE = Slot("to", among="place", after=("to", "down"))

DUNGEON = Grammar(
    (
        Verb("go", ("go",), (_FORCE, _PLACE)),
        Verb("sneak", ("sneak",), (_FORCE, _PLACE)),
        Verb("return", ("return",), (_FORCE,)),
        Verb("guard", ("guard",), (_FORCE,), cues={CARRIED: ()}),
        Verb("wait", ("wait",), (_FORCE,)),
        Verb("study", ("study",), (_FORCE, Slot("what", Takes.PHRASE))),
    ),
    {
        "force": [*names("Vex, Grik, Imps 1, Imps 2"), Name("Goblins", ("goblin",))],
        "place": names("Mines, east tunnel"),
    },
    me="Vex",
)

_SOURCE = Slot("from", among="area", after=("from",), required=False)

WAR = Grammar(
    (
        Verb("attack", ("attack",), (Slot("area", among="area"), _SOURCE,
             Slot("with", Takes.AMOUNTS, among="troops", after=("with",), required=False))),
        Verb("move", ("move", "march", "send"),
             (Slot("troops", Takes.AMOUNTS, among="troops"), _SOURCE,
              Slot("to", among="area", after=("to",)))),
        Verb("resign", ("resign",), must_stand_out=True),
    ),
    {
        PLAYERS: names("Ada, Bo"),
        "area": names("Glimmer Caves, Blackwater, Zone 3, Zone 4"),
        "troops": [Name(kind + "s", (kind,)) for kind in ("warrior", "cleric", "wizard")],
    },
    me="Ada",
)  # fmt: skip

_SQUARE = Slot("square", Takes.PATTERN, after=("to",), required=False, pattern="[a-h][1-8]")

ARENA = Grammar(
    (
        Verb("move", ("move", "go"),
             (_SQUARE, Slot("place", among="place", after=("to", "toward"), required=False))),
        Verb("step", ("5-foot step", "step"), (_SQUARE,)),
        Verb("grab", ("pick up", "grab", "take"), (Slot("thing", among="thing"),)),
        Verb("attack", ("attack",), (Slot("target"),)),
        Verb("full", ("full attack",), (Slot("target"),)),
        Verb("push", ("push", "shove"), (Slot("target"), Slot("way", among="direction"))),
        Verb("wall", ("wall off",), (Slot("square", Takes.PATTERN, each=True, pattern="[a-h][1-8]"),)),
        Verb("cast", ("cast",), (Slot("spell", Takes.PHRASE), Slot("at", after=("at",), required=False)),
             cues={"swift": ("as a swift action",)}),
    ),
    {
        PLAYERS: names("Ada, Bo, Cy"),
        "place": names("my Hallow, the crown, Bo"),
        "thing": names("the crown"),
        "direction": names("north, south"),
    },
    me="Ada",
)  # fmt: skip

GRAMMARS = (MAFIA, REALM, DUNGEON, WAR, ARENA)


def written(orders):
    """As "verb(value, value)+cue; verb()"."""

    def value(of):
        if isinstance(of, dict):
            return " ".join(f"{name}={amount}" for name, amount in of.items())
        return " ".join(of) if isinstance(of, list) else str(of)

    return "; ".join(
        f"{order.verb}({', '.join(map(value, order.args.values()))})"
        + "".join(f"+{cue}" for cue in sorted(order.cues))
        for order in orders
    )


def marked_up(text):
    """Own words in which «this» is marked."""
    plain, spans = "", []
    for piece in text.split("«"):
        inside, closed, rest = piece.partition("»")
        spans += [(len(plain), len(plain) + len(inside))] if closed else []
        plain += inside + rest
    return OwnWords(plain, marked=tuple(spans))


def read(text, grammar=MAFIA, *, in_thread=False, context=None):
    """The orders as `written`, "talk", or "?" and why."""
    reading = read_orders(marked_up(text), grammar, in_thread=in_thread, context=context)
    return f"?{reading.doubt.why}" if reading.doubt else written(reading.orders) or "talk"


def cases(table):
    r"""Runs a test on each row of "text => expected". \n is a line break, and "=>" may start a new line."""
    rows = [row.strip().split(" => ") for row in re.sub(r"\s+=> ", " => ", table).strip().splitlines()]
    return pytest.mark.parametrize(
        ("text", "expected"), [[side.replace("\\n", "\n") for side in row] for row in rows]
    )
