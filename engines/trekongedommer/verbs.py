"""What players may say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from engines.relay import MESSAGE
from engines.trekongedommer.state import Contest
from engines.voting import CANDIDATES, candidates, vote_verbs
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb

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
    )
}
_TARGET = Slot("target", each=True)

PROTECT = Verb(
    "protect",
    ("protect", "guard", "shield", "defend", "bodyguard", "doc", "save"),
    (_TARGET,),
    nouns=("protection",),
    cues=_CUES,
    examples=("protect {player}",),
    in_thread=False,
)
KILL = Verb(
    "kill",
    (
        "kill",
        "nk",
        "nightkill",
        "night kill",
        "murder",
        "slay",
        "attack",
        "shoot",
        "vig",
        "assassinate",
        "eliminate",
        "take out",
        "eat",
    ),
    (_TARGET,),
    nouns=("victim", "kill", "nk"),
    cues={**_CUES, STONE: ("with a stone", "stone", "stones", "macht", "crush")},
    examples=("kill {player}",),
    in_thread=False,
)
SCAN = Verb(
    "scan",
    ("scan", "investigate", "inspect", "check", "cop", "examine", "look into", "peek at"),
    (_TARGET,),
    nouns=("scan", "investigation"),
    cues=_CUES,
    examples=("scan {player}",),
    in_thread=False,
)
PING = Verb(
    "ping",
    ("ping", "send a ping to", "message", "send a message to", "whisper to", "pm"),
    (_TARGET, MESSAGE),
    cues=_CUES,
    examples=('ping {player}: "Whose side are you on?"',),
    in_thread=False,
)
REATTUNE = Verb(
    "re-attune",
    (
        "re-attune",
        "reattune",
        "attune",
        *(f"{word} the keys" for word in ("re-attune", "reattune", "attune", "take", "claim", "grab")),
    ),
    (replace(_TARGET, after=("from", "on", "of")),),
    cues=_CUES,
    examples=("re-attune the Keys from {player}",),
    in_thread=False,
)
RESURRECT = Verb(
    "resurrect",
    ("resurrect", "rez", "res", "revive", "raise", "bring back"),
    (_TARGET,),
    nouns=("resurrection",),
    cues=_CUES,
    examples=("resurrect {player}",),
    in_thread=False,
)
HOLD = Verb(
    "hold",
    (
        "hold tight",
        "sit tight",
        "do nothing",
        "no action",
        "no actions",
        "nothing from me",
        "sit this one out",
        "use no stones",
        *(f"{word} my {stones}" for word in ("hold", "keep", "save") for stones in ("stones", "stone")),
        "cancel my orders",
        "hold",
        "pass",
    ),
    examples=("hold tight",),
    in_thread=False,
)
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
    return Grammar(verbs, _vocabulary(tuple(names)), me=seat)


@cache
def _verbs(
    *, votes: bool, stones: bool, kills: bool, marked_only: bool, usually_marked: bool
) -> tuple[Verb, ...]:
    ballot = vote_verbs(marked_only=marked_only, usually_marked=usually_marked)
    return (
        *(_offered(verb, votes) for verb in ballot),
        *(_offered(verb, stones or (kills and verb is KILL)) for verb in (*REQUESTS, HOLD)),
        REPLY,
    )


@lru_cache(maxsize=512)
def _vocabulary(names: tuple[str, ...]) -> Mapping[str, Sequence[Name]]:
    players = tuple(map(Name, names))
    return {PLAYERS: players, CANDIDATES: tuple(candidates(players))}


def _offered(verb: Verb, allowed: bool) -> Verb:
    return verb if allowed else replace(verb, examples=())
