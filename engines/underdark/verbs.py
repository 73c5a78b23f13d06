"""What players may say. A private verb with the name of another is a second way to word the same order."""

from dataclasses import replace
from functools import cache

from engines.relay import MESSAGE
from engines.underdark.state import ANYONE, War
from engines.underdark.troops import CLERICS, MEN, MERCENARIES, MONSTERS, ONE_OF, WIZARDS
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb, listed

EVERY_KIND, WALLS, TRAPS = "troops", "walls", "traps"
HOSTILE, EACH, EACH_TURN, TERM, LENT = "hostile", "each", "each turn", "term", "lent"

TROOP_NAMES = [
    Name(
        MEN,
        (
            ONE_OF[MEN],
            "men",
            "man",
            "warriors",
            "warrior",
            "fighters",
            "fighter",
            "soldiers",
            "soldier",
            "guys",
            "lads",
            "infantry",
            "grunts",
            "FM",
        ),
    ),
    Name(WIZARDS, (ONE_OF[WIZARDS], "mages", "mage", "magicians", "magician", "wiz")),
    Name(CLERICS, (ONE_OF[CLERICS], "priests", "priest", "priestesses", "priestess")),
    Name(MONSTERS, (ONE_OF[MONSTERS], "monstrous units", "monstrous unit", "beasts", "beast")),
    Name(MERCENARIES, (ONE_OF[MERCENARIES], "mercs", "merc", "sellswords")),
    Name(
        EVERY_KIND,
        (
            "forces",
            "army",
            "units",
            "everything",
            "everyone",
            "everything I have",
            "everything I have got",
            "all I have",
            "of what is",
            "garrison",
        ),
    ),
]
WORK_NAMES = [Name(WALLS, ("wall", "reinforced walls")), Name(TRAPS, ("trap",))]

TARGET = Slot("area", among="area")
PLACE = Slot("area", among="area", after=("in", "at", "to", "into", "around", "for"), required=False)
SOURCE = Slot("source", among="area", after=("from", "out of", "origin", "ex"), required=False)
TROOPS = Slot("troops", Takes.AMOUNTS, among="troops", exceptions=True)
_WITH = replace(TROOPS, after=("with", "using"), required=False)
_MEMBER = Slot("member", among="member", after=("for", "on behalf of"), subject=True, required=False)
_TO = Slot("to", among="party", after=("to",), required=False)
_FOE = Slot("foe", among="party", after=("to attack", "from attacking", "attack"), required=False)
_TO_ATTACK = ("to attack", "to invade", "against")
_PART = Slot("part", Takes.PHRASE, required=False)
"""Catches the rest of "withdraw my attack" or "cede Blackwater", which must not take a player out."""


def _my_troops(*verbs: str) -> tuple[str, ...]:
    return tuple(f"{verb} my {them}" for verb in verbs for them in ("troops", "men", "mercenaries", "forces"))


OCCUPY = Verb(
    "occupy",
    listed("occupy, claim, settle, expand into, expand to, annex, colonise, colonize, take over, dibs on"),
    (TARGET, SOURCE, _WITH),
    examples=("occupy {empty} from {beside_empty} with 5 fighting men",),
)
REINFORCE = Verb(
    "reinforce",
    listed("reinforce, strengthen, bolster"),
    (TARGET, SOURCE, replace(_WITH, among="troops or works")),
)
ATTACK = Verb(
    "attack",
    listed(
        "attack, invade, assault, storm, conquer, capture, seize, hit, strike, raid, march on, fall upon, "
        "atk, all in on"
    ),
    (TARGET, SOURCE, _WITH),
    nouns=("invasion",),
    cues={LENT: ("lent", "loaned", "on loan")},
    examples=("attack {hostile} from {beside_hostile} with 10 warriors and all my wizards",),
)
MOVE = Verb(
    "move",
    (
        "move",
        "march",
        "send",
        "pull back",
        "retreat",
        "transfer",
        "shift",
        "redeploy",
        "pull",
        "bring",
        "go",
        "head",
        "relocate",
        "enter",
        "come",
    ),
    (TROOPS, SOURCE, replace(TARGET, after=("to", "into", "to occupy", "to reinforce", *_TO_ATTACK))),
    cues={HOSTILE: _TO_ATTACK},
    implied=True,
    examples=("move half my troops from {inland} to {own}",),
)
BUILD = Verb(
    "build",
    listed(
        "build, construct, erect, dig, set up, put up, lay, make, set, place, put, add, raise, install, go up"
    ),
    (replace(TROOPS, among="works", says_all=False), PLACE),
    fates=("get",),
    examples=("build walls in {own}", "build 2 traps in {own}"),
    implied=True,
)
FORTIFY = Verb("fortify", ("fortify", "wall up", "wall off"), (TARGET,))
HIRE = Verb(
    "hire",
    ("hire", "borrow", "recruit", "buy", "accept the offer", "take up the offer"),
    (
        replace(TROOPS, among="troops or creatures", required=False),
        Slot("owner", among="owner", after=("from", "of"), required=False),
        PLACE,
    ),
    examples=("hire from {offering} in {own}", "hire 2 monsters in {own}"),
)
_HIRE_UNLISTED = Verb(
    HIRE.name,
    ("hire", "recruit"),
    (Slot("count", Takes.NUMBER, required=False), Slot("creature", Takes.PHRASE), PLACE),
)
_ACCEPT_OFFER = Verb(HIRE.name, ("accept",), (Slot("owner", among="owner"), PLACE), must_stand_out=True)
NEGOTIATE = Verb(
    "negotiate",
    ("negotiate with", "negotiate", "parley with", "message", "send a message to", "write to", "tell"),
    (Slot("to"), MESSAGE),
    examples=('negotiate with {player}: "A truce until round 5?"',),
)
PASS = Verb(
    "pass",
    (
        "pass",
        "do nothing",
        "skip my turn",
        "skip me",
        "nothing this turn",
        "nothing from me",
        "no action",
        "skip",
        "sit tight",
        "sit this one out",
        "sit this turn out",
        "sit this round out",
        "hold position",
    ),
    examples=("pass",),
    idle=True,
    must_stand_out=True,
)
_TAKE = tuple(replace(verb, words=("take", "grab"), examples=(), everyday=True) for verb in (OCCUPY, ATTACK))
ACTIONS = (
    *(OCCUPY, REINFORCE, ATTACK, MOVE, BUILD, FORTIFY, *_TAKE),
    *(HIRE, _HIRE_UNLISTED, _ACCEPT_OFFER, NEGOTIATE, PASS),
)

OFFER = Verb(
    "offer",
    ("offer", "lend", "loan", "rent", "hire out", "propose"),
    (TROOPS, _TO, SOURCE, Slot("rate", Takes.NUMBER, after=("for", "at"), required=False)),
    cues={
        EACH: ("each", "apiece", "per man", "per unit", "a head"),
        EACH_TURN: ("each turn", "each round"),
        TERM: ("turns", "rounds"),
    },
    fates=listed("can have, can borrow, can hire, can rent, may have, may borrow, are yours"),
    examples=("offer 5 fighting men to {player} for 3 gold a turn",),
)
RETRACT = Verb("retract", ("cancel my offers", "cancel my offer", "withdraw my offer", "retract my offer"))
RECALL = Verb("recall", _my_troops("recall", "call back"), (Slot("hirer", after=("from",), required=False),))
FORBID = Verb("forbid", _my_troops("forbid", "ban"), (_FOE,))
ALLOW = Verb("allow", _my_troops("allow", "permit"), (_FOE,))
INVITE = Verb(
    "invite",
    ("offer a coalition", "propose a coalition", "form a coalition"),
    (
        Slot("to", after=("to", "with"), required=False),
        Slot("leader", after=("led by", "under"), required=False),
    ),
    examples=("offer a coalition to {unallied}",),
)
_INVITE_BY_NAME = Verb(
    INVITE.name,
    ("offer", "invite"),
    (Slot("to"), Slot("pact", among="pact", after=("a", "to a", "into a", "to my")), INVITE.slots[1]),
)
JOIN = Verb(
    "join",
    ("join the coalition", "accept the coalition", "join"),
    (Slot("inviter", among="inviter", after=("of", "with", "from"), required=False),),
    examples=("join the coalition of {inviting}",),
    must_stand_out=True,
)
_ACCEPT_COALITION = Verb(JOIN.name, ("accept",), (Slot("inviter", among="inviter"),), must_stand_out=True)
LEAVE = Verb("leave", ("leave the coalition", "quit the coalition"))
WITHDRAW = Verb(
    "withdraw",
    (
        *(f"{word} the game" for word in ("withdraw from", "resign from", "leave", "quit")),
        *(f"divide my forces {word} my kingdom" for word in ("among", "within")),
        "withdraw",
        "resign",
    ),
    (_PART,),
    must_stand_out=True,
)
CEDE = Verb(
    "cede",
    tuple(
        words
        for cede in ("cede", "seed")
        for words in (*_my_troops(cede, f"{cede} all"), f"{cede} everything", f"{cede} my entire force", cede)
    ),
    (_PART, Slot("to", after=("to",))),
    must_stand_out=True,
)
CANCEL = Verb("cancel", ("cancel my order", "cancel my orders", "withdraw my order"))
FREE_ACTIONS = (
    *(OFFER, RETRACT, RECALL, FORBID, ALLOW),
    *(INVITE, _INVITE_BY_NAME, JOIN, _ACCEPT_COALITION, LEAVE, WITHDRAW, CEDE, CANCEL),
)

ATTEMPT = Verb("attempt", ("attempt",), (Slot("deed", Takes.PHRASE),), must_be_marked=True)


def grammar_for(war: War, seat: str) -> Grammar:
    members = war.commanded_by(seat)
    players = [Name(name) for name in sorted(war.players, key=lambda name: not war.players[name].playing)]
    vocabulary = {
        PLAYERS: players,
        "party": [*players, Name(ANYONE, ("anybody", "everybody"))],
        "owner": [Name(name, (f"{name}'s offer",)) for name in war.players],
        "inviter": [Name(name, (f"{name}'s coalition",)) for name in war.players],
        "pact": [Name("coalition")],
        "member": [Name(name) for name in members],
        "area": [Name(name) for name in war.areas],
        "troops": TROOP_NAMES,
        "works": WORK_NAMES,
        "troops or works": [*TROOP_NAMES, *WORK_NAMES],
        "troops or creatures": [*TROOP_NAMES, *(Name(name, (f"{name}s",)) for name in war.setup.monsters)],
        **{key: [Name(name) for name in names] for key, names in _names_for_examples(war, seat).items()},
    }
    return Grammar(_verbs(leads=len(members) > 1), vocabulary, me=seat, fallback=ATTEMPT, room=1)


@cache
def _verbs(*, leads: bool) -> tuple[Verb, ...]:
    actions = (replace(verb, slots=(_MEMBER, *verb.slots)) if leads else verb for verb in ACTIONS)
    return (*actions, *(replace(verb, anytime=True) for verb in FREE_ACTIONS))


def _names_for_examples(war: War, seat: str) -> dict[str, list[str]]:
    """Those that the player could really use. An example that needs an empty list is left out."""
    own = [area.name for area in war.held_by(seat)]
    borders = [(name, other) for name in own for other in war.setup.adjoining(name) if other not in own]
    names = {
        "own": own,
        "inland": [other for name in own[:1] for other in war.setup.adjoining(name) if other in own],
        "offering": [offer.owner for offer in war.offers_to(seat)],
        "inviting": [invitation.by for invitation in war.invitations if invitation.to == seat],
        "unallied": [] if war.coalition_of(seat) else war.kin_of(seat),
    }
    for key, is_empty in (("empty", True), ("hostile", False)):
        found = [border for border in borders if war.areas[border[1]].is_empty == is_empty]
        names |= {key: [other for _, other in found], f"beside_{key}": [name for name, _ in found]}
    return names
