"""What players may say."""

from dataclasses import replace

from engines.crown.rolls import DICE_PATTERN
from engines.crown.squares import SQUARE_PATTERN
from engines.relay import SEND_MESSAGE
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.order import Order

THE_KING = "the king"
THE_CROWN = "the crown"
MY_HALLOW = "my Hallow"

SQUARE = Slot("square", Takes.PATTERN, after=("at", "on", "in"), required=False, pattern=SQUARE_PATTERN)
TARGET = Slot("target", among="target")
HEADING = Slot("direction", among="direction", required=False)
_GOAL = ("to", "toward", "towards", "into", "onto", "for", "next to", "beside", "adjacent to", "up to")
_JOURNEY = (
    replace(SQUARE, after=_GOAL),
    Slot("place", among="place", after=_GOAL, required=False),
    Slot("length", Takes.PATTERN, required=False, pattern=r"[0-9]{1,3} ?(?:feet|foot|ft|squares?)"),
    HEADING,
    replace(SQUARE, name="via", after=("via", "through", "by way of")),
)
_TOWARD = {"toward": ("toward", "towards", "as far as I can", "as far as possible", "closer")}

MOVE = Verb(
    "move",
    ("move", "go", "walk", "run", "head", "advance", "dash", "hustle", "double move", "approach"),
    _JOURNEY,
    cues=_TOWARD,
    examples=("move toward my Hallow",),
)
FLY = Verb("fly", ("fly",), _JOURNEY, cues=_TOWARD)
WITHDRAW = Verb("withdraw", ("withdraw", "retreat", "disengage"), _JOURNEY, cues=_TOWARD)
STEP = Verb(
    "step",
    (
        "5-foot step",
        "five-foot step",
        "5 foot step",
        "five foot step",
        "5 ft step",
        "5ft step",
        "5' step",
        "step",
    ),
    (*_JOURNEY[:2], HEADING),
)
TAKE_CROWN = Verb(
    "take_crown",
    ("pick up", "grab", "take", "snatch", "seize", "claim", "scoop up"),
    (Slot("crown", among="crown"),),
    examples=("move to the crown and pick up the crown",),
)

_WEAPONS = Slot("weapons", Takes.NAMES, among="weapon", after=("with", "using"), required=False)
_BLOW = (replace(TARGET, required=False), _WEAPONS, SQUARE)
ATTACK = Verb(
    "attack",
    ("attack", "hit", "strike", "stab", "slash", "swing at", "smash", "whack"),
    _BLOW,
    examples=("move next to {player} and attack {player}",),
)
SHOOT = Verb("shoot", ("shoot", "fire at", "fire on"), _BLOW)
FULL_ATTACK = Verb("full_attack", ("full attack", "full-attack", "full round attack", "flurry"), _BLOW)

DRAIN = Verb(
    "drain", ("drain life from", "drain life", "drain"), (TARGET,), examples=("drain life from {player}",)
)
PUSH = Verb(
    "push", ("push", "shove"), (TARGET, replace(HEADING, required=True)), examples=("push {player} north",)
)
KNEEL = Verb(
    "kneel", ("command to kneel", "kneel", "force to kneel"), (TARGET,), examples=("kneel {player}",)
)
DECOY = Verb(
    "decoy",
    ("send a decoy", "decoy", "send the decoy", "send my decoy", "create a decoy"),
    (replace(SQUARE, after=_GOAL), _JOURNEY[1], HEADING),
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
USE = Verb("use", ("use",), (_WHAT, *_AIM), cues=_PACE)
HIDE = Verb("hide", ("hide", "sneak"))
MANOEUVRES = tuple(
    Verb(name, (name,), (TARGET, SQUARE))
    for name in ("trip", "grapple", "disarm", "bull rush", "sunder", "overrun", "feint", "charge")
)
IMPROVISE = Verb("improvise", ("try to",), (_WHAT,))
RULED = (CAST, USE, HIDE, *MANOEUVRES, IMPROVISE)

PASS = Verb("pass", ("pass", "stand still", "stay put", "do nothing", "end my turn"), examples=("pass",))
ACTIVATE = Verb("activate", ("activate my Hallow", "activate"), anytime=True)
CANCEL = Verb("cancel", ("cancel my orders", "cancel my order", "cancel my turn"))
HOLD = Verb(
    "hold",
    (
        "hold my attacks of opportunity",
        "hold attacks of opportunity",
        "hold my AoOs",
        "hold AoOs",
        "hold my AoO",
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
    ),
    anytime=True,
)
PLACE = Verb(
    "place",
    ("place", "put", "build", "lay", "buy"),
    (Slot("element", among="element"), replace(SQUARE, required=True, each=True)),
    examples=("place {element} at {own_square}",),
)

JOURNEYS = (MOVE, FLY, WITHDRAW, STEP)
BLOWS = (ATTACK, SHOOT, FULL_ATTACK)
ASIDES = (ACTIVATE, CANCEL, HOLD, RESUME, SEND_MESSAGE)
"""They take effect at once, and are no part of a turn."""
VERBS = (*JOURNEYS, TAKE_CROWN, *BLOWS, *ROYAL_COMMANDS, *RULED, PASS, PLACE, *ASIDES)


def among(order: Order, *verbs: Verb) -> bool:
    return any(order.verb == verb.name for verb in verbs)
