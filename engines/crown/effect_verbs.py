"""What the GM may type in a ruling's brackets."""

from dataclasses import replace
from typing import get_args

from engines.crown.board import Terrain
from engines.crown.stat_block import SAVES
from engines.crown.state import Match
from engines.crown.verbs import SQUARE
from engines.effects import end_for_one
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb

STATS = ("attack", "damage", "AC", "saves", *SAVES, "Speed", "concealment")

WHO = Slot("who")
AMOUNT = Slot("amount", Takes.NUMBER)
BY = Slot("by", after=("by",), required=False)
WHERE = replace(SQUARE, required=True)
TO = replace(WHERE, after=("to",))

WOUND = Verb("wound", ("wound", "damage", "hurt"), (WHO, AMOUNT, BY), examples=("wound {player} 7",))
HEAL = Verb("heal", ("heal", "cure"), (WHO, AMOUNT), examples=("heal {player} 7",))
KILL = Verb("kill", ("kill", "knock out", "slay"), (WHO, BY), examples=("knock out {player}",))
STRIKE = Verb("strike", ("strike",), (WHO, BY), examples=("strike {player}",))
MOVE = Verb("move", ("move",), (WHO, TO), examples=("move {player} to B2",))
TELEPORT = Verb("teleport", ("teleport",), (WHO, TO), examples=("teleport {player} to B2",))
MODIFY = Verb(
    "modify",
    ("modify", "give"),
    (WHO, Slot("stat", among="stat"), AMOUNT, Slot("rounds", Takes.NUMBER, after=("for",), required=False)),
    examples=("modify {player} attack -2 for 3 rounds",),
)
CREATE = Verb(
    "create", ("create",), (Slot("terrain", among="terrain"), WHERE), examples=("create wall at B2",)
)
CLEAR = Verb("clear", ("clear",), (WHERE,), examples=("clear B2",))
CROWN = Verb("crown", ("crown", "transfer the crown to"), (WHO,), examples=("crown {player}",))
DISPEL = Verb("dispel", ("dispel the decoy", "reveal the decoy"), examples=("dispel the decoy",))
AMEND = Verb("amend", ("amend",), (WHO, Slot("stats", Takes.MESSAGE)), examples=('amend {player}: "HP 40"',))
BAR = Verb("bar", ("bar",), (WHO,), examples=("bar {player}",))
GIVE_BACK = Verb("give_back", ("give the turn back",), examples=("give the turn back",))
END = end_for_one("who", among=PLAYERS)


def grammar(match: Match) -> Grammar:
    vocabulary = {
        PLAYERS: [Name(name) for name in match.contenders],
        "stat": [Name(stat) for stat in STATS],
        "terrain": [Name(terrain) for terrain in get_args(Terrain)],
    }
    verbs = (
        WOUND,
        HEAL,
        KILL,
        STRIKE,
        MOVE,
        TELEPORT,
        MODIFY,
        CREATE,
        CLEAR,
        CROWN,
        DISPEL,
        AMEND,
        BAR,
        GIVE_BACK,
        END,
    )
    return Grammar(verbs, vocabulary)
