"""What a player can order. A verb that is an action of the rules has that action's name."""

from dataclasses import replace

from engines.paigeturne.rulebook import Action, RulerAction
from engines.relay import SEND_MESSAGE
from parsers.orders.grammar import Slot, Takes, Verb

_WHO = Slot("who", among="unit", subject=True, each=True)
_WHERE = Slot("region", among="region", after=("in", "at", "around"), required=False)
_GOODS = Slot("goods", Takes.AMOUNTS, among="goods", counted=True)
_PARTNER = Slot("partner", after=("to", "with"))
_AIM = Slot("aim", Takes.PHRASE, required=False)
_ITEMS = Slot("items", Takes.NAMES, among="equipment")
_NAMED = (
    *("named", "called", "name", "name of", "is called", "is named", "name is", "by the name of", "calling"),
    *(f"{verb} {who}" for verb in ("call", "name") for who in ("him", "her", "them")),
)
_MERCENARIES = ("mercenaries", "mercs", "sellswords")
INSTEAD = "instead"


def _of_some(verb: str, *nouns: str) -> tuple[str, ...]:
    return tuple(
        f"{verb} {some}{noun}"
        for some in ("", "some ", "more ", "a company of ", "a band of ", "a unit of ")
        for noun in nouns
    )


STAY = Verb("stay", ("stay", "remain"), (_WHO, _WHERE))
UNIT_VERBS = (
    Verb(
        Action.TRAVEL,
        (
            "travel",
            "go",
            "move",
            "ride",
            "march",
            "head",
            "walk",
            "journey",
            "return",
            "sail",
            "send",
            "dispatch",
            "set off",
            "set out",
        ),
        (_WHO, Slot("region", among="region", after=("to", "into", "for", "towards"))),
        examples=("{hero} travels to {border}",),
        implied=True,
    ),
    STAY,
    Verb(
        Action.FORAGE,
        ("forage", "hunt", "gather food", "search for food", "search food", "look for food", "find food"),
        (_WHO, _WHERE),
        examples=("{hero} forages",),
    ),
    Verb(Action.PATROL, ("patrol", "guard", "keep watch", "stand guard"), (_WHO, _WHERE)),
    Verb(Action.REST, ("rest", "recover", "take it easy"), (_WHO, _WHERE)),
    Verb(
        Action.EXPLORE,
        ("explore", "search", "seek", "look for", "scout"),
        (_WHO, _WHERE, _AIM),
        examples=("{hero} explores {border} for old ruins",),
    ),
    Verb(Action.ASSIST, ("assist", "help", "aid", "lend a hand"), (_WHO,)),
    Verb(
        Action.RAISE_WARBAND,
        tuple(f"{verb} a warband" for verb in ("raise", "muster", "recruit", "form")),
        (_WHO, _WHERE),
    ),
    Verb(Action.FIGHT, ("attack", "fight", "raid", "ambush"), (_WHO, _AIM, _WHERE)),
)

RULER_VERBS = tuple(
    replace(verb, cues={INSTEAD: ("instead",)})
    for verb in (
        Verb(RulerAction.RULE, ("rule", "hold court", "govern", "reign"), examples=("I rule",)),
        Verb(
            RulerAction.EXERT_INFLUENCE,
            ("exert", "convert", "spend", "exchange", "turn", "change", "cash in"),
            (
                Slot("spend", Takes.AMOUNTS, among="resource", required=False),
                Slot("influence", Takes.NUMBER, required=False),
                Slot("count", Takes.NUMBER, after=("for", "into", "to", "in", "on"), required=False),
                Slot("resource", among="resource", after=("for", "into", "to", "in", "on")),
            ),
            examples=("exert 3 Influence for Silver",),
        ),
        Verb(
            RulerAction.FORGE_RELIC,
            (
                "forge the relic",
                "work on",
                "enchant",
                "forge an enchanted",
                "forge a magic",
                "forge a magical",
                "start on a relic",
                "start a relic",
                "work on a relic",
                "work on relic",
                "make a relic",
                "begin a relic",
            ),
            (Slot("item", Takes.PHRASE, required=False),),
            examples=("forge the relic Moon Sword",),
        ),
        Verb(
            RulerAction.FORGE_ARMAMENTS,
            ("forge armaments", "forge armament", "forge", "forge the"),
            (Slot("item", Takes.PHRASE, required=False), replace(_AIM, after=("for", "to"))),
        ),
        Verb(
            RulerAction.HIRE_MERCENARIES,
            tuple(
                words
                for verb in ("hire", "hire me", "take", "take on", "get me", "recruit", "engage")
                for words in _of_some(verb, *_MERCENARIES)
            ),
        ),
        Verb(
            RulerAction.RAISE_LEVIES,
            (
                "raise a levy",
                *_of_some("raise", "levies"),
                *(
                    f"{verb} {levies}"
                    for verb in ("draft", "call up", "muster", "recruit")
                    for levies in ("levies", "a levy")
                ),
                "levy troops",
            ),
        ),
        Verb(
            RulerAction.FORGE_ARMAMENTS,
            ("make", "craft", "produce", "forge", "smith", "turn out"),
            (Slot("item", among="equipment"),),
            everyday=True,
        ),
        Verb(
            RulerAction.RECRUIT,
            ("recruit", "hire", "new hero", "take into service", "take on"),
            (
                Slot("class", among="class"),
                Slot(
                    "specialization",
                    among="specialization",
                    after=(
                        "of",
                        "in",
                        "specialising in",
                        "specializing in",
                        "speciality",
                        "specialty",
                        "with speciality",
                    ),
                    required=False,
                ),
                Slot("name", Takes.PHRASE, after=_NAMED, required=False),
            ),
            examples=("recruit a Bard named Linnet",),
        ),
    )
)

GIVE = Verb("give", ("give", "gift", "send", "pay", "transfer"), (_GOODS, _PARTNER), implied=True)
TRADE = Verb(
    "trade",
    ("offer", "trade", "sell", "swap", "propose"),
    (_GOODS, _PARTNER, Slot("price", Takes.AMOUNTS, among="goods", after=("for", "in exchange for"))),
    examples=("offer 2 Food to {player} for 1 Silver",),
)
_BARTER = Verb(
    TRADE.name, ("give",), (_GOODS, _PARTNER, replace(TRADE.slots[-1], counted=True)), everyday=True
)
BUY = Verb(
    "buy",
    ("buy",),
    (
        Slot("price", Takes.AMOUNTS, among="goods"),
        Slot("partner", after=("from",)),
        replace(_GOODS, after=("for",)),
    ),
)
ACCEPT = Verb(
    "accept",
    ("accept the offer", "accept the trade", "accept"),
    (Slot("partner", after=("from", "with"), required=False),),
    cues={"named": ("offer", "trade", "deal")},
)
EQUIP = Verb(
    "equip",
    ("equip", "arm"),
    (Slot("force", among="force"), replace(_ITEMS, after=("with",))),
)
ISSUE = Verb("issue", ("issue", "give", "hand"), (_ITEMS, Slot("force", among="force", after=("to",))))
DISBAND = Verb(
    "disband",
    ("disband", "dismiss"),
    (replace(_WHO, required=False), Slot("force", among="band", each=True)),
)
WITHDRAW = Verb(
    "withdraw", ("cancel my orders", "cancel all orders", "cancel everything", "withdraw my orders")
)
RECKONING = Verb(
    "reckoning", ("collect", "upkeep", "pay upkeep", "income"), (replace(_GOODS, required=False),)
)
"""The source's first steps of a turn, which players copy out. It changes nothing."""
ATTEMPT = Verb(Action.ATTEMPT, ("attempt",), (replace(_WHO, required=False), replace(_AIM, required=True)))

VERBS = (
    *UNIT_VERBS,
    *RULER_VERBS,
    GIVE,
    TRADE,
    _BARTER,
    BUY,
    ACCEPT,
    EQUIP,
    ISSUE,
    DISBAND,
    WITHDRAW,
    RECKONING,
    SEND_MESSAGE,
)
