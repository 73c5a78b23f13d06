"""What players may say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from engines.relay import MESSAGE
from engines.trekongedommer.state import Contest
from engines.voting import CANDIDATES, candidates, vote_verbs
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb, listed

ADDS, STONE = "adds", "stone"
_ANOTHER_STONE = ("another stone", "other stone", "second stone")
_CUES = {
    ADDS: (
        "also",
        "as well",
        "too",
        "plus",
        "add",
        "in addition",
        "additionally",
        "on top of that",
        *_ANOTHER_STONE,
        "remaining stone",
        "last stone",
        "spare stone",
    )
}
_PROPS = ("stone", "stones", "macht", "keys", "key", "anonymous")
_LEADER = ("my king", "my leader", "my liege", "our king", "our leader")
_ROOM = 2
"""A seat's stones. It is the same for all, so that how a message reads turns on no secret."""
_TARGET = Slot("target", each=True)


def _request(words: str, *slots: Slot, example: str, nouns: str = "", fates: str = "") -> Verb:
    return Verb(
        listed(words)[0],
        listed(words),
        slots or (_TARGET,),
        nouns=listed(nouns),
        fates=listed(fates),
        cues=_CUES,
        examples=(example,),
        in_thread=False,
    )


PROTECT = _request(
    "protect, prot, guard, shield, defend, bodyguard, doc, save, heal, cover, ward, keep safe, keep alive, "
    "watch over, look after, stand guard, stand watch",
    nouns="protection",
    example="protect {player}",
)
KILL = replace(
    _request(
        "kill, nk, nightkill, night kill, murder, slay, attack, shoot, vig, assassinate, eliminate, "
        "take out, eat, devour, stab, poison, whack, hit, execute, bump off, "
        "finish off, take down, get rid of, go after, want dead",
        nouns="victim, kill, nk, prey, death",
        fates="die, be dead, has to go, must go, get the knife, get the axe, get the chop, bite the dust",
        example="kill {player}",
    ),
    cues={**_CUES, STONE: ("with a stone", "stone", "stones", "macht", "crush")},
)
SCAN = _request(
    "scan, investigate, inspect, check, cop, examine, look into, peek at, peek, look at, check out, scry, "
    "probe, spy on, find out about",
    nouns="scan, investigation",
    example="scan {player}",
)
_LEARN = replace(
    SCAN,
    words=(
        *(f"to {verb} {what}" for verb in ("know", "learn", "find out") for what in ("who", "what")),
        *(f"{verb} the title" for verb in ("know", "learn", "find out")),
        "find out",
    ),
    nouns=(),
    examples=(),
    everyday=True,
)
PING = _request(
    "ping, send a ping to, message, send a message to, whisper to, pm, write to, send a note to",
    _TARGET,
    MESSAGE,
    example='ping {player}: "Whose side are you on?"',
)
REATTUNE = _request(
    "re-attune, reattune, attune, loot, "
    + ", ".join(
        f"{verb} the keys" for verb in listed("re-attune, attune, take, claim, grab, pick up, get, loot")
    ),
    replace(_TARGET, after=("from", "on", "of", "off")),
    nouns="re-attunement",
    example="re-attune the Keys from {player}",
)
RESURRECT = _request(
    "resurrect, rez, res, ress, revive, raise, bring back, call back, resuscitate, return to life, "
    "bring to life, bring again to life, restore",
    nouns="resurrection, revival",
    fates="come back, rise, live again",
    example="resurrect {player}",
)
HOLD = Verb(
    "hold",
    (
        *listed("hold tight, sit tight, do nothing, no action, no actions, no orders, nothing from me"),
        *listed("nothing tonight, sit this one out, sit out, use no stones, no stones, skip tonight, idle"),
        *(
            f"{word} {stones}"
            for word in ("hold", "keep", "save", "hold on to", "hang on to", "bank", "sit on")
            for stones in ("my stones", "my stone", "both stones", "both my stones")
        ),
        *listed("hold, pass"),
    ),
    examples=("hold tight",),
    in_thread=False,
    idle=True,
)
SPARE = Verb("spare", listed("no kill, kill nobody, kill no one"), examples=("no kill",), in_thread=False)
REPLY = Verb(
    "reply",
    ("reply", "respond"),
    (Slot("ping", Takes.NUMBER, after=("to ping", "ping", "to"), required=False), MESSAGE),
    in_thread=False,
    anytime=True,
)

REQUESTS = (PROTECT, KILL, SCAN, PING, REATTUNE, RESURRECT)


def grammar_for(contest: Contest, seat: str) -> Grammar:
    """The dead stay in the vocabulary, so that a vote for one is refused and not bent to a living name."""
    me = contest.contestants[seat]
    by_day, by_night = (me.alive and not contest.tonight), (me.alive and bool(contest.tonight))
    verbs = _verbs(
        votes=by_day,
        stones=by_night and me.stones > 0,
        kills=by_night and me.is_dod,
        marked_only=contest.rules.votes == "marked",
        usually_marked=contest.ballot.marks_by_custom(seat, contest.living),
    )
    names = sorted(contest.contestants, key=lambda name: not contest.contestants[name].alive)
    # By day, how a post about "my king" is read would show who has none.
    vocabulary = _vocabulary(tuple(names), contest.leader(seat) if by_night else None)
    return Grammar(verbs, vocabulary, me=seat, props=_PROPS, room=_ROOM)


@cache
def _verbs(
    *, votes: bool, stones: bool, kills: bool, marked_only: bool, usually_marked: bool
) -> tuple[Verb, ...]:
    ballot = vote_verbs(marked_only=marked_only, usually_marked=usually_marked)
    return (
        *(_offered(verb, votes) for verb in ballot),
        *(_offered(verb, stones or (kills and verb is KILL)) for verb in (*REQUESTS, HOLD)),
        _offered(SPARE, kills),
        _LEARN,
        REPLY,
    )


@lru_cache(maxsize=512)
def _vocabulary(names: tuple[str, ...], leader: str | None) -> Mapping[str, Sequence[Name]]:
    players = tuple(Name(name, _LEADER if name == leader else ()) for name in names)
    return {PLAYERS: players, CANDIDATES: tuple(candidates(map(Name, names)))}


def _offered(verb: Verb, allowed: bool) -> Verb:
    return verb if allowed else replace(verb, examples=())
