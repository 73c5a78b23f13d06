"""What players may say. Each has every verb, so that an order outside their role is refused with a reason."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from engines.mafia import abilities
from engines.mafia.catalog import MAFIA_CHAT, MASONS, NEIGHBORS, Side
from engines.mafia.state import Town
from engines.teams import TEAM_CHAT, chat_verb
from engines.voting import CANDIDATES, UNVOTE, VOTE, candidates, vote_verbs
from parsers.names import Name
from parsers.orders.grammar import ALLIES, PLAYERS, Grammar, Slot, Takes, Verb, listed

OTHERS = "other"
"""A kind of name for the examples."""

_TARGET = Slot("target")
_ON = Slot("target", after=("on", "against"), required=False)
_KILLER = Slot("by", subject=True, required=False)


def _verb(words: str, *slots: Slot, nouns: str = "", example: str | None = None, **more: Any) -> Verb:
    """A secret order, named for the first of its words."""
    spellings = listed(words)
    example = " ".join([spellings[0], *["{other}"] * len(slots)]) if example is None else example
    return Verb(
        spellings[0], spellings, slots, listed(nouns), examples=listed(example), in_thread=False, **more
    )


def _pairs(firsts: str, seconds: str) -> str:
    return ", ".join(f"{first} {second}" for first in listed(firsts) for second in listed(seconds))


def _action(
    words: str,
    *slots: Slot,
    name: str = "",
    nouns: str = "",
    fates: str = "",
    everyday: str = "",
    example: str | None = None,
) -> tuple[Verb, ...]:
    """`everyday` words are also the names of roles, or have other uses, so they count only with a target."""
    uses = _pairs(_pairs("use my, put my, spend my", nouns), "on")
    verb = _verb(f"{words}, {uses}", *(slots or (_TARGET,)), nouns=nouns, example=example)
    verb = replace(verb, name=name or verb.name, fates=listed(fates))
    loose = replace(verb, words=listed(everyday), nouns=(), fates=(), examples=(), everyday=True)
    return (verb, loose) if everyday else (verb,)


_KILLS = (
    "kill, nk, nightkill, night kill, mafia kill, mafia nk, scum kill, team kill, factional kill, "
    "faction kill"
)
_KILLING = (
    f"{_KILLS}, murder, slay, attack, assassinate, take out, whack, stab, hit, bump off, get rid of, "
    "will off, let us off, fearkill, eat, want dead, would like dead, offing, ice, "
    "target for the kill"
)
_THE_KILL = _pairs("the, our", f"{_KILLS}, hit")
_VOTE_OR_KILL = "eliminate"
_CARRIED = ("carried by", "carried out by", "performed by", "done by", "by", "with", "using", "via", "killer")

KILL = _verb(
    _KILLING,
    _KILLER,
    _TARGET,
    nouns=f"{_KILLS}, victim, kill target, factional",
    example="kill {other}",
    fates=("die", "be dead", "sleep with the fishes", "has to go", "must go"),
    for_team=True,
)
CARRY = _verb(
    _pairs("carry, carry out, do, make, perform, take, send, submit, handle", _THE_KILL)
    + ", carry, carry it, carry it out, perform it, perform, do the deed, pull the trigger, performing, "
    + "do the honours, "
    + _pairs("the one", "making it, doing it, to do it, performing it, carrying it")
    + ", "
    + _pairs("the one who", "does it, goes, actually goes, carries it out"),
    _KILLER,
    _ON,
    example="{partner} carries the kill on {other}",
    for_team=True,
)
# The same with the killer last, which is how a receipt words them.
KILL_BY = _verb(_KILLING, _TARGET, Slot("by", after=_CARRIED), example="", for_team=True)
CARRY_BY = replace(CARRY, slots=(_ON, Slot("by", after=("with", "by"))), examples=())
NO_KILL = _verb(
    f"{_pairs('no', _KILLS)}, {_pairs('kill, nk', 'nobody, no one')}, nobody dies tonight, "
    + _pairs("not kill, not killing, not to kill", "anyone, anybody, tonight")
    + ", "
    + _pairs("cancel, skip, call off, hold", _THE_KILL),
    for_team=True,
)
HOLD = _verb(
    "no action, no actions, no night action, do nothing, hold tight, sit tight, stay home, stay in, idle, "
    "holster, gun stays in the holster, no shot, sit this night out, hold my fire, hold fire, "
    "nothing from me, sit this one out, "
    f"cancel my action, {_pairs('hold, keep, save, holster', 'my shot, my bullet, my shots')}, hold, pass",
    idle=True,
)
HOLDS = (HOLD.name, NO_KILL.name)
(ACT,) = _action(
    "target, act on, use it on, stick it on, put me down for, put me on, go with, settle on, agree on, "
    "am picking, stick me on, move me to, move me over to, switch me to, want to be on, sit on, opt for, "
    "am on, are on, will be on, would like to be on, "
    + _pairs("have, are", "settled on, agreed on, decided on, gone with, landed on"),
    nouns="action, night action, target, ability, power, pick, choice",
)
"""For whichever action the sender has."""
_SWAP, _SWITCH = "swap, bus drive, busdrive, transport", "switch, drive, bus, exchange"
_INVESTIGATE = "investigate {other}"
ACTIONS = (
    *_action(
        "investigate, check, inspect, scan, look into, look at, peek at, peek, examine, invest, inv, "
        + "check out, have a look at, get an alignment check, "
        + _pairs("learn, know, find out, get, have, want, would like", "role, alignment, the role of")
        + ", find out what role, learn what role, know what role",
        nouns="check, investigation, peek, background check, result, report, alignment",
        everyday="find out, find out about, dig into, "
        + _pairs("tell me, to know, to learn, to see, find out", "if, whether"),
    ),
    *_action(
        "cop check, alignment check, alignment cop, check the alignment of, know the alignment of",
        name="cop",
        nouns="cop check, cop shot",
        everyday="cop",
        example=_INVESTIGATE,
    ),
    *_action(
        "rolecop, role cop, role check, rolecheck, rc",
        nouns="role check, rolecop, role cop, role peek, role investigation",
    ),
    *_action("neapolitan, neap, nea", nouns="neapolitan check", example=_INVESTIGATE),
    *_action("detect, motion detect, detect motion on, md", nouns="motion detector", example=_INVESTIGATE),
    *_action(
        "track, follow, keep tabs on, tail, trail, shadow, stalk",
        nouns="track, tracker shot, tail, tracking target",
        everyday=_pairs("see, find out, let me know", "who, where") + ", know where, tracker",
    ),
    *_action(
        "watch, stake out, observe, keep an eye on, keep watch on, keep watch over",
        nouns="watch, lookout",
        everyday=_pairs(
            "see, know, find out, show me, tell me", "who visits, everyone who visits, everybody who visits"
        )
        + ", watcher",
    ),
    *_action(
        "protect, heal, save, shield, prot, keep alive, look after",
        nouns="protection, protect, heal, save, patient, doc shot, doctor shot",
        everyday="doc, doctor, medic, cover",
    ),
    *_action(
        "guard, bg, defend, stand guard, stand outside, take a bullet for, stand in front of, "
        "put me in front of",
        nouns="guard",
        everyday="bodyguard, body guard, be the bodyguard of",
    ),
    *_action(
        "block, roleblock, role block, rb, hook, distract",
        nouns="block, roleblock, rb",
        everyday="roleblocker",
    ),
    *_action(
        "jail, jailkeep, jailkept, jail keep, jk, lock up, lock away, imprison, throw in jail, put in jail, "
        "put in prison, throw in the slammer, put behind bars, put in the cell, detain",
        fates=_pairs(
            "go to, go in, spend the night in, spend tonight in",
            "jail, prison, the cell, the cells, the slammer",
        ),
        nouns="jail, jailkeep target, prisoner, jk, night in the cells, night in jail",
        everyday="jailkeeper",
    ),
    *_action("rolestop, role stop, rs", nouns="rolestop", everyday="stop"),
    *_action("frame", nouns="frame"),
    *_action("visit, friendly neighbor, friendly neighbour, fn, befriend", nouns="visit"),
    *_action("neighborize, neighbourize, neighbourise, neighborise, recruit, invite", nouns="invitation"),
    *_action(
        "shoot, vigkill, vig kill, dayvig, day vig, daykill, fire at, fire my gun at, use my gun, "
        "take my shot, put a bullet in",
        nouns="shot, policy shot, vig shot, bullet",
        everyday="vig, vigilante",
    ),
    # "Ada and Bo" is one value, so that a correction can't mix two pairs.
    *_action(
        _SWAP,
        Slot("pair", Takes.NAMES),
        fates=_pairs("trade, swap, switch, change", "places"),
        everyday=_SWITCH,
        example="swap {other} and {other}",
    ),
    *_action(_SWAP, _TARGET, Slot("second", after=("with", "for", "to")), everyday=_SWITCH, example=""),
    *_action(
        "redirect, divert",
        _TARGET,
        Slot("onto", after=("to", "onto", "on to", "at", "towards", "to target", "target")),
        everyday="make, force",
        example="redirect {other} to {other}",
    ),
    _verb("commute, leave town, skip town, go out of town, use my commute"),
)
_TARGET_BOTH = Verb("swap", ("target",), (Slot("pair", Takes.NAMES),), in_thread=False, implied=True)
SPECIAL_SHAPES = tuple(verb.name for verb in ACTIONS if verb.slots != (_TARGET,))
"""They take other than one name, so "target Ada" can't mean them."""
CHATS = (
    TEAM_CHAT,
    chat_verb(MAFIA_CHAT, "scum"),
    chat_verb(MASONS, "mason"),
    chat_verb(NEIGHBORS, "neighbours", "neighbor", "neighbour", "neighborhood", "neighbourhood", "hood"),
)
# For a role of the GM's own: whatever follows "action:", and any command that no verb covers.
OWN_WORDS = _verb("action, my action", Slot("what", Takes.MESSAGE), example="action: what you do and to whom")
IMPROVISE = _verb("attempt", Slot("what", Takes.PHRASE), example="")


def grammar_for(town: Town, seat: str) -> Grammar:
    """The dead stay in the vocabulary, so that an order for one is refused and not bent to a living name."""
    me, living = town.players[seat], town.living
    verbs = _verbs(
        frozenset(_in_season(town, seat) if me.alive and not town.over else ()),
        is_night=town.is_night,
        marked_only=town.rules.votes == "marked",
        usually_marked=town.ballot.marks_by_custom(seat, living),
    )
    partners = town.mafia.members if me.role.side is Side.MAFIA and me.alive else ()
    names = (*living, *sorted(set(town.players) - set(living), key=str.casefold))
    allies = [name for name in partners if name != seat]
    partner = allies[0] if len(allies) == 1 else ""
    vocabulary = {
        **_vocabulary(names, partner),
        ALLIES: [_named(name, partner) for name in allies],
        OTHERS: [Name(name) for name in living if name not in partners],
    }
    if not me.role.is_ruled_on:
        return Grammar(verbs, vocabulary, me=seat, room=1 + bool(partners and me.role.actions))
    own_words = OWN_WORDS if town.is_night and me.alive else replace(OWN_WORDS, examples=())
    return Grammar((own_words, *verbs), vocabulary, me=seat, fallback=IMPROVISE)


def _in_season(town: Town, seat: str) -> list[str]:
    me = town.players[seat]
    names = [action.name for action in abilities.usable(town, me)]
    if not town.is_night:
        names += [VOTE.name, UNVOTE.name]
    elif names or me.role.is_ruled_on:
        names.append(HOLD.name)
    if town.is_night and me.role.side is Side.MAFIA:
        names += [KILL.name, CARRY.name, *[NO_KILL.name] * (not town.rules.compulsory_kill)]
    chats = [team.name for team in town.teams() if seat in team.members]
    if town.is_night or town.rules.day_chat:
        names += [TEAM_CHAT.name] if len(chats) == 1 else chats
    return names


@lru_cache(maxsize=256)
def _verbs(
    in_season: frozenset[str], *, is_night: bool, marked_only: bool, usually_marked: bool
) -> tuple[Verb, ...]:
    vote, *ballot = vote_verbs(marked_only=marked_only, usually_marked=usually_marked)
    kill = KILL
    if is_night:
        by_day_only = (_VOTE_OR_KILL, *ACT.words)
        vote = replace(vote, words=tuple(word for word in vote.words if word not in by_day_only))
        has_no_gun = KILL.name in in_season and "shoot" not in in_season
        kill = replace(kill, words=(*kill.words, _VOTE_OR_KILL, *["shoot"] * has_no_gun))
    verbs = (
        vote,
        *ballot,
        KILL_BY,
        kill,
        CARRY_BY,
        CARRY,
        NO_KILL,
        *[_TARGET_BOTH] * (_TARGET_BOTH.name in in_season),
        *ACTIONS,
        replace(ACT, implied=is_night),
        HOLD,
        *CHATS,
    )
    return tuple(verb if verb.name in in_season else replace(verb, examples=()) for verb in verbs)


@lru_cache(maxsize=512)
def _vocabulary(names: tuple[str, ...], partner: str) -> Mapping[str, Sequence[Name]]:
    players = tuple(_named(name, partner) for name in names)
    return {PLAYERS: players, CANDIDATES: tuple(candidates(tuple(map(Name, names))))}


def _named(name: str, partner: str) -> Name:
    return Name(name, ("my partner", "my buddy", "my scumbuddy") if name == partner else ())
