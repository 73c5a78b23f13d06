"""What players may say."""

from dataclasses import replace

from engines.crown.rolls import DICE_PATTERN
from engines.crown.squares import SQUARE_PATTERN
from engines.relay import SEND_MESSAGE
from parsers.orders.grammar import Slot, Takes, Verb, listed
from parsers.orders.order import Order

THE_KING = "the king"
THE_CROWN = "the crown"
MY_HALLOW = "my Hallow"

SQUARE = Slot("square", Takes.PATTERN, after=("at", "on", "in"), required=False, pattern=SQUARE_PATTERN)
TARGET = Slot("target", among="target")
HEADING = Slot("direction", among="direction", required=False)
_TO = ("to", "into", "onto", "next to", "beside", "adjacent to", "up to")
_TOWARD = ("toward", "towards", "closer to", "in the direction of", "in direction of", "for")
_PLACE = Slot("place", among="place", after=_TO, required=False)
_GOAL = (
    replace(SQUARE, after=_TO),
    _PLACE,
    replace(SQUARE, name="toward_square", after=_TOWARD),
    replace(_PLACE, name="toward_place", after=_TOWARD),
    replace(SQUARE, name="at", after=("at", "on", "until")),
)
_LENGTH = Slot("length", Takes.PATTERN, required=False, pattern=r"[0-9]{1,3} ?(?:feet|foot|ft|squares?)")
_JOURNEY = (
    *_GOAL,
    _LENGTH,
    HEADING,
    replace(SQUARE, name="start", after=("from",)),
    replace(SQUARE, name="via", after=("via", "through", "by way of")),
)
_FLAT_OUT = {"flat_out": ("as far as I can", "as far as possible")}
_STEPS = (
    "5-foot step",
    "five-foot step",
    "5 foot step",
    "five foot step",
    "5 ft step",
    "5ft step",
    "5' step",
    "step",
)

MOVE = Verb(
    "move",
    (
        "move",
        "go to",
        "go in",
        "go into",
        "go toward",
        "go towards",
        "go for",
        "go next to",
        "walk",
        "run",
        "head",
        "advance",
        "dash",
        *(
            "sprint",
            "dart",
            "rush",
            "race",
            "stride",
            "hurry",
            "circle",
            "jog",
            "back off",
            "hop",
            "shift",
            "scoot",
            "leg it",
            "proceed",
            "fall back",
            "drop back",
            "back up",
            "stroll",
            "set off",
            "get over to",
            "stomp",
        ),
        *("go over to", "go up to", "go back to", "reposition", "close in on", "make for", "make a run for"),
        "mv",
        "hustle",
        "double move",
        "approach",
    ),
    _JOURNEY,
    cues=_FLAT_OUT,
    nouns=("movement",),
    examples=("move toward my Hallow",),
    implied=True,
)
# A bare "go" takes no name, or "Go Bo!" would be an order.
GO = Verb(MOVE.name, ("go",), (_LENGTH, replace(HEADING, required=True), replace(SQUARE, after=_TO)))
GO_ON = Verb(MOVE.name, ("go on", "move on", "go onto"), (replace(SQUARE, required=True),), everyday=True)
FLY = Verb("fly", ("fly",), _JOURNEY, cues=_FLAT_OUT)
WITHDRAW = Verb(
    "withdraw",
    ("withdraw", "retreat", "disengage", "back away"),
    _JOURNEY,
    cues=_FLAT_OUT,
)
STEP = Verb("step", (*_STEPS, *(f"take a {step}" for step in _STEPS), "5ft to"), (*_GOAL, HEADING))
TAKE_CROWN = Verb(
    "take_crown",
    (
        "pick up",
        "grab",
        "take",
        "snatch",
        "seize",
        "claim",
        "scoop up",
        "scoop",
        "lift",
        "pick",
        "put on",
        *listed("snag, nab, hook, swipe, pluck, collect, retrieve, nick, don, get"),
    ),
    (Slot("crown", among="crown"),),
    examples=("move to the crown and pick up the crown",),
)

_WEAPONS = Slot(
    "weapons", Takes.NAMES, among="weapon", after=("with", "using", "from", "weapon"), required=False
)
_BLOW = (TARGET, _WEAPONS, SQUARE)
_ARROWS = tuple(f"{verb} an arrow" for verb in ("put", "loose", "fire", "shoot", "send", "let fly"))
ATTACK = Verb(
    "attack",
    (
        "attack",
        "hit",
        "strike",
        "stab",
        "slash",
        "swing at",
        "lunge at",
        "smash",
        "whack",
        "make an attack",
        "atk",
        *(
            "swing",
            "cut",
            "hack",
            "chop",
            "slice",
            "bash",
            "beat",
            "lay into",
            "smite",
            "thrust",
            *listed("bring down, bring round, bring around"),
            "take a swing",
            *listed(
                "clout, thump, wallop, clobber, smack, cleave, carve, jab, batter, pummel, go at, "
                "have at, melee, bonk"
            ),
        ),
    ),
    _BLOW,
    examples=("attack {player}", "5-foot step north, then full attack on {player}"),
    implied=True,
)
SHOOT = Verb(
    "shoot",
    (
        "shoot",
        "fire at",
        "fire on",
        "fire",
        "loose",
        "let fly",
        "shot",
        "arrow",
        "take a shot",
        "snipe",
        *_ARROWS,
    ),
    _BLOW,
)
_EVERY_BLOW = listed(
    "fa, full round, both attacks, both swings, both iteratives, two attacks, all my attacks"
)
FULL_ATTACK = Verb(
    "full_attack",
    ("full attack", "full-attack", "full round attack", "make a full attack", *_EVERY_BLOW),
    (replace(TARGET, each=True), _WEAPONS, SQUARE),
)

DRAIN = Verb(
    "drain",
    listed("drain life from, drain life, drain, use drain life, cast drain life, draw the life, take life"),
    (TARGET,),
    examples=("drain life from {player}",),
)
PUSH = Verb(
    "push",
    ("push", "shove", "use push"),
    (TARGET, replace(HEADING, required=True)),
    examples=("push {player} north",),
)
KNEEL = Verb(
    "kneel",
    ("command to kneel", "kneel", "force to kneel", "use kneel", "use the kneel command", "on your knees"),
    (TARGET,),
    fates=("kneels", "must kneel"),
    examples=("kneel {player}",),
)
MAKE_KNEEL = Verb(
    KNEEL.name,
    ("order", "command", "force", "make"),
    (TARGET, Slot("to", Takes.PATTERN, after=("to",), pattern="kneel")),
)
DECOY = Verb(
    "decoy",
    (
        "send a decoy",
        "decoy",
        "send the decoy",
        "send my decoy",
        "create a decoy",
        "use decoy",
        "use a decoy",
        *(
            f"{double} {verb}"
            for double in listed("fake, copy, illusion, false one, false king, false queen")
            for verb in listed("go, head, run, bolt, walk, stride, move")
        ),
    ),
    (*_GOAL, HEADING),
    examples=("move toward my Hallow and send a decoy north",),
)
ROYAL_COMMANDS = (DRAIN, PUSH, KNEEL, DECOY)

_WHAT = Slot("what", Takes.PHRASE)
_AIM = (
    replace(TARGET, after=("on", "at", "against"), required=False),
    SQUARE,
    Slot("dice", Takes.PATTERN, after=("for",), required=False, pattern=DICE_PATTERN),
)
_PACE = {
    "swift": ("as a swift action", "swift action", "quickened"),
    "move": ("as a move action", "move action"),
    "free": ("as a free action", "free action"),
}
CAST = Verb(
    "cast", ("cast",), (_WHAT, *_AIM), cues=_PACE, examples=("cast magic missile at {player} for 3d4+3",)
)
SPELLS = listed(
    "magic missile, fireball, lightning bolt, scorching ray, ray of frost, acid arrow, burning hands, "
    "shocking grasp, hold person, cone of cold"
)
"""Well known, so they need no verb: "magic missile on Bo"."""
_CAST_BY_NAME = Verb(CAST.name, CAST.words, (Slot("what", among="spell"), *_AIM), cues=_PACE, implied=True)
USE = Verb("use", ("use",), (_WHAT, *_AIM), cues=_PACE)
HIDE = Verb("hide", ("hide",))
TUMBLE = Verb("tumble", ("tumble",), (replace(SQUARE, after=_TO),))
MANOEUVRES = tuple(
    Verb(name, (name,), (TARGET, SQUARE))
    for name in ("trip", "grapple", "disarm", "bull rush", "sunder", "overrun", "feint", "charge")
)
IMPROVISE = Verb("improvise", ("try to",), (_WHAT,))
RULED = (CAST, USE, HIDE, TUMBLE, *MANOEUVRES, IMPROVISE)

PASS = Verb(
    "pass",
    (
        "pass",
        "stand still",
        "stay put",
        "stay where I am",
        "hold my ground",
        "do nothing",
        "end my turn",
        "skip my turn",
        "skip me",
        "stand my ground",
        "nothing from me",
    ),
    examples=("pass",),
)
ACTIVATE = Verb("activate", ("activate my Hallow", "activate", "claim the throne"), anytime=True)
CANCEL = Verb("cancel", ("cancel my orders", "cancel my order", "cancel my turn"))
HOLD = Verb(
    "hold",
    (
        "hold my attacks of opportunity",
        "hold attacks of opportunity",
        "hold my AoOs",
        "hold AoOs",
        "hold my AoO",
        "no AoOs",
        "hold them",
        "no attacks of opportunity",
        "no opportunity attacks",
        "hold my opportunity attacks",
    ),
    examples=("hold my attacks of opportunity",),
    anytime=True,
)
RESUME = Verb(
    "resume",
    (
        "resume my attacks of opportunity",
        "resume attacks of opportunity",
        "take my attacks of opportunity",
        "resume my AoOs",
        "resume AoOs",
        "resume my opportunity attacks",
    ),
    anytime=True,
)
_SQUARES = rf"{SQUARE_PATTERN}(?:(?:,? and |, ?| ){SQUARE_PATTERN})*"
PLACE = Verb(
    "place",
    ("place", "put", "build", "lay", "buy"),
    (Slot("element", among="element"), replace(SQUARE, name="squares", required=True, pattern=_SQUARES)),
    examples=("place {element} at {own_square}",),
)

JOURNEYS = (MOVE, FLY, WITHDRAW, STEP)
BLOWS = (ATTACK, SHOOT, FULL_ATTACK)
_BLOWS_AT_A_SQUARE = tuple(
    replace(verb, slots=(replace(SQUARE, required=True), _WEAPONS), examples=()) for verb in BLOWS
)
ASIDES = (ACTIVATE, CANCEL, HOLD, RESUME, SEND_MESSAGE)
"""They take effect at once, and are no part of a turn."""
VERBS = (
    *JOURNEYS,
    TAKE_CROWN,
    GO,
    GO_ON,
    *BLOWS,
    *_BLOWS_AT_A_SQUARE,
    *ROYAL_COMMANDS,
    MAKE_KNEEL,
    *RULED,
    _CAST_BY_NAME,
    PASS,
    PLACE,
    *ASIDES,
)


def among(order: Order, *verbs: Verb) -> bool:
    return any(order.verb == verb.name for verb in verbs)


def goal_of(order: Order) -> tuple[str, str]:
    """The square and the place that a move or a decoy makes for. Either may be empty."""
    square = order.text("square") or order.text("toward_square") or order.text("at")
    return square, order.text("place") or order.text("toward_place")


def may_stop_short(order: Order) -> bool:
    open_ended = "direction" in order.args and "length" not in order.args
    return open_ended or "flat_out" in order.cues or any(slot.startswith("toward") for slot in order.args)
