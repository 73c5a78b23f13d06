"""What players may say."""

from dataclasses import replace

from engines.relay import MESSAGE
from engines.underdark.state import ANYONE, War
from engines.underdark.troops import CLERICS, MEN, MERCENARIES, MONSTERS, ONE_OF, WIZARDS
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb

EVERY_KIND, WALLS, TRAPS = "troops", "walls", "traps"

TROOP_NAMES = [
    Name(
        MEN, (ONE_OF[MEN], "men", "man", "warriors", "warrior", "fighters", "fighter", "soldiers", "soldier")
    ),
    Name(WIZARDS, (ONE_OF[WIZARDS], "mages", "mage")),
    Name(CLERICS, (ONE_OF[CLERICS], "priests", "priest", "priestesses", "priestess")),
    Name(MONSTERS, (ONE_OF[MONSTERS], "monstrous units", "monstrous unit", "beasts", "beast")),
    Name(MERCENARIES, (ONE_OF[MERCENARIES], "mercs", "merc", "sellswords")),
    Name(EVERY_KIND, ("forces", "army", "units", "everything", "everyone")),
]
WORK_NAMES = [Name(WALLS, ("wall", "reinforced walls")), Name(TRAPS, ("trap",))]

TARGET = Slot("area", among="area")
PLACE = Slot("area", among="area", after=("in", "at", "to", "into", "around", "for"), required=False)
SOURCE = Slot("source", among="area", after=("from", "out of"), required=False)
TROOPS = Slot("troops", Takes.AMOUNTS, among="troops")
_WITH = replace(TROOPS, after=("with", "using"), required=False)
_MEMBER = Slot("member", among="member", subject=True, required=False)
_TO = Slot("to", among="party", after=("to",), required=False)
_FOE = Slot("foe", among="party", after=("to attack", "from attacking", "attack"), required=False)

OCCUPY = Verb(
    "occupy",
    ("occupy", "claim", "settle", "expand into"),
    (TARGET, SOURCE, _WITH),
    examples=("occupy {empty} with 5 fighting men",),
)
REINFORCE = Verb(
    "reinforce",
    ("reinforce", "strengthen"),
    (TARGET, SOURCE, replace(_WITH, among="troops or works")),
    examples=("reinforce {own} with half my troops",),
)
MOVE = Verb(
    "move",
    ("move", "march", "send", "pull back", "retreat"),
    (TROOPS, SOURCE, replace(TARGET, after=("to", "into"))),
)
BUILD = Verb(
    "build",
    ("build", "construct", "erect", "dig", "set", "lay"),
    (replace(TROOPS, among="works"), PLACE),
    examples=("build walls in {own}", "build 2 traps in {own}"),
)
FORTIFY = Verb("fortify", ("fortify",), (TARGET,))
ATTACK = Verb(
    "attack",
    ("attack", "invade", "assault", "storm", "conquer"),
    (TARGET, SOURCE, _WITH),
    examples=("attack {hostile} with 20 warriors and all my wizards",),
)
HIRE = Verb(
    "hire",
    ("hire", "borrow", "recruit", "buy", "accept the offer", "take up the offer"),
    (
        replace(TROOPS, among="troops or creatures", required=False),
        Slot("owner", after=("from", "of"), required=False),
        PLACE,
    ),
    examples=("hire 2 monsters in {own}",),
)
NEGOTIATE = Verb(
    "negotiate",
    ("negotiate with", "negotiate", "parley with", "message", "send a message to", "write to"),
    (Slot("to"), MESSAGE),
    examples=('negotiate with {player}: "A truce until round 5?"',),
)
PASS = Verb("pass", ("pass", "do nothing", "skip my turn"), examples=("pass",), must_stand_out=True)
ACTIONS = (OCCUPY, REINFORCE, MOVE, BUILD, FORTIFY, ATTACK, HIRE, NEGOTIATE, PASS)

OFFER = Verb(
    "offer",
    ("offer", "lend", "loan", "hire out"),
    (TROOPS, _TO, SOURCE, Slot("rate", Takes.NUMBER, after=("for", "at"), required=False)),
    examples=("offer 5 fighting men to {player} for 3 gold a turn",),
)
RETRACT = Verb("retract", ("cancel my offers", "cancel my offer", "withdraw my offer", "retract my offer"))
RECALL = Verb(
    "recall",
    ("recall my troops", "recall", "call back", "withdraw my troops"),
    (Slot("hirer", after=("from",), required=False),),
)
FORBID = Verb("forbid", ("forbid my troops", "forbid"), (_FOE,))
ALLOW = Verb("allow", ("allow my troops", "allow", "permit"), (replace(_FOE, required=True),))
INVITE = Verb(
    "invite",
    ("offer a coalition", "propose a coalition", "form a coalition"),
    (
        Slot("to", after=("to", "with"), required=False),
        Slot("leader", after=("led by", "under"), required=False),
    ),
)
JOIN = Verb(
    "join",
    ("join the coalition", "accept the coalition", "join"),
    (Slot("inviter", after=("of", "with", "from"), required=False),),
    must_stand_out=True,
)
LEAVE = Verb("leave", ("leave the coalition", "quit the coalition"))
WITHDRAW = Verb(
    "withdraw",
    ("withdraw from the game", "withdraw", "resign", "leave the game", "quit the game", "divide my forces"),
    # Only so that "withdraw 5 men from Blackwater" can be refused, and not taken for leaving the game.
    (replace(TROOPS, required=False), SOURCE),
    must_stand_out=True,
)
CEDE = Verb(
    "cede",
    ("cede my forces", "cede everything", "cede", "surrender"),
    (Slot("to", after=("to",)), replace(TARGET, required=False)),
    must_stand_out=True,
)
CANCEL = Verb("cancel", ("cancel my order", "cancel my orders", "withdraw my order"))
FREE_ACTIONS = (OFFER, RETRACT, RECALL, FORBID, ALLOW, INVITE, JOIN, LEAVE, WITHDRAW, CEDE, CANCEL)

ATTEMPT = Verb("attempt", ("attempt",), (Slot("deed", Takes.PHRASE),), must_be_marked=True)


def grammar_for(war: War, seat: str) -> Grammar:
    members = war.commanded_by(seat)
    actions = [replace(verb, slots=(_MEMBER, *verb.slots)) if len(members) > 1 else verb for verb in ACTIONS]
    free_actions = [replace(verb, anytime=True) for verb in FREE_ACTIONS]
    players = [Name(name) for name in sorted(war.players, key=lambda name: not war.players[name].playing)]
    vocabulary = {
        PLAYERS: players,
        "party": [*players, Name(ANYONE, ("anybody", "everybody"))],
        "member": [Name(name) for name in members],
        "area": [Name(name) for name in war.areas],
        "troops": TROOP_NAMES,
        "works": WORK_NAMES,
        "troops or works": [*TROOP_NAMES, *WORK_NAMES],
        "troops or creatures": [*TROOP_NAMES, *(Name(name, (f"{name}s",)) for name in war.setup.monsters)],
        **_areas_for_examples(war, seat),
    }
    return Grammar([*actions, *free_actions], vocabulary, me=seat, fallback=ATTEMPT)


def _areas_for_examples(war: War, seat: str) -> dict[str, list[Name]]:
    own = [area.name for area in war.held_by(seat)]
    near = [war.areas[other] for name in own for other in war.setup.adjoining(name) if other not in own]
    areas = {
        "own": own,
        "empty": [area.name for area in near if area.is_empty],
        "hostile": [area.name for area in near if not area.is_empty],
    }
    return {key: [Name(name) for name in names or war.areas] for key, names in areas.items()}
