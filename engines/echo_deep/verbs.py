"""What a Lord can say. It is built from their own forces and memories, so it names no unseen zone."""

from dataclasses import replace
from functools import cache, lru_cache

from engines.echo_deep.forces import LIEUTENANTS, force_names
from engines.echo_deep.state import UNEXPLORED, Lord, Rank, State
from engines.relay import SEND_MESSAGE
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb, listed
from parsers.orders.order import CARRIED

TITLE = "title"
ANYONE = "anyone"
QUIETLY = "quietly"
_QUIETLY = listed(
    "quietly, stealthily, sneakily, silently, unseen, hidden, stealth, "
    "sneaking way, with sneaking, stealthy, sneaky, quiet, softly, in secret, by stealth"
)
"""With one of these, to go is to sneak."""
WHO = Slot(
    "who", Takes.AMOUNTS, among="force", subject=True, required=False, individuals=(LIEUTENANTS.value,)
)
WITH = replace(WHO, name="with", after=("with",), subject=False, says_all=False)
TOWARDS = ("to", "down", "up", "through", "along", "into", "towards", "by", "via", "for")
WHERE = Slot("where", among="place", after=TOWARDS)
ONWARD = Slot("where", among="place", after=("to",), required=False)
AT = Slot("where", among="place", after=("in", "at"), required=False)
WHAT = Slot("what", Takes.PHRASE)
ANY_WORDS = replace(WHAT, required=False)
_GOING = (
    "go, march, move, run, head, travel, walk, take, follow, explore, enter, lead, fly, try, check out, "
    "have a look, take a look, set off, set out, advance, pour, push, venture, proceed, descend, climb, "
    "carry on, continue, press on, go on, make for, sprint, dash, rush, hurry, race"
)
_WHOEVER = (
    *("anything", "everyone", "intruders", "anything that moves"),
    *(
        f"{what} {there}"
        for what in ("whatever", "whoever", "anything")
        for there in ("they find", "is there")
    ),
)
BODIES = ("a body", "the body", "the bodies", "bodies", "a corpse", "the corpses", "the dead", "the slain")


def _verb(words: str, *slots: Slot, name: str = "") -> Verb:
    spellings = tuple(words.split(", "))
    return Verb(name or spellings[0], spellings, (WHO, *slots), in_thread=False)


def _or_quietly(verb: Verb) -> Verb:
    return replace(verb, cues={QUIETLY: _QUIETLY})


def _of_bodies(verbs: str) -> str:
    return ", ".join([*(f"{verb} {body}" for verb in verbs.split(", ") for body in BODIES), verbs])


COMMANDS = (
    replace(_or_quietly(_verb(_GOING, WHERE, WITH)), implied=True),
    _or_quietly(_verb("send, dispatch", WHERE)),
    _verb("sneak, creep, scout, slip, crawl, tiptoe, slink, skulk, steal", WHERE, WITH),
    _verb(
        "return, come back, go back, head back, report back, come straight back, come home, head home, "
        "come straight home, come right back",
        ONWARD,
    ),
    replace(
        _verb("back, back home, straight back, straight back home, straight home, home again", name="return"),
        everyday=True,
    ),
    _verb("sneak back, creep back, slip back", ONWARD),
    _verb(
        "attack, fight, kill, ambush, raid, assault, charge, fall upon, hit, wipe out, clear out",
        Slot("foe", among="foe", required=False),
        AT,
    ),
    _verb(
        "guard, stand guard, defend, patrol, keep watch, protect, "
        "keep guard, stand watch, hold watch, make guard, guard duty, sentry duty, stand sentry, "
        "leave on guard",
        AT,
    ),
    _verb(
        "hold, hold position, stay, stay put, stay behind, remain, sit tight, "
        "wait, stand down, stop, do nothing, carry on doing nothing",
        AT,
    ),
    _verb("flee, flee if attacked, run if attacked, run away, retreat, avoid battle, avoid fights"),
    _verb("rest, heal, recover, regroup, sleep", AT),
    _verb(
        "help, help with, help me, help me with, assist, assist with, help out, lend a hand, pitch in, "
        "pitch in to help",
        ANY_WORDS,
    ),
    _verb(_of_bodies("carry, pick up, fetch, bring, haul, drag"), ONWARD, name="carry"),
    _verb(_of_bodies("drop, put down"), name="drop"),
    _verb(_of_bodies("raise, reanimate, animate"), AT, name="raise"),
    _verb(
        "win over, recruit, parley with, parley, negotiate with, befriend, tame, "
        "talk to, talk into, talk round, talk with, talk, persuade, convince, win round, bribe, sway, "
        "get on our side, get on my side, get on side",
        ANY_WORDS,
        name="parley",
    ),
)
# Each is a verb of its own, so that a pursuit keeps the word that the player chose.
PURSUITS = (
    *("study", "research", "train", "build", "dig", "fortify", "mine", "harvest", "investigate"),
    *("enchant", "forge", "brew", "craft", "learn"),
)
PURSUE = _verb("pursue, work on, continue, keep on, carry on, carry on with, resume", ANY_WORDS)
PURSUIT_VERBS = (*PURSUITS, PURSUE.name)
ATTEMPTS = ("use", "search", "cast")
_NOUNS = {"cast": ("spell",)}
ATTEMPT = _verb("try to, attempt to", WHAT, name="attempt")


def grammar_for(state: State, seat: str) -> Grammar:
    lord = state.lords[seat]
    titles = tuple(figure.title for figure in state.forces(seat) if figure.rank is Rank.LIEUTENANT)
    examples = _examples(state, lord)
    verbs = [replace(v, examples=examples[v.name]) if v.name in examples else v for v in _verbs(titles)]
    rivals = [Name(rival) for rival in state.lords if rival != seat]
    places = _places(state, lord)
    vocabulary = {
        PLAYERS: rivals,
        "force": force_names(state, seat),
        "place": places,
        "foe": [
            *map(_host, rivals),
            *_sighted(lord),
            *places,
            Name(ANYONE, _WHOEVER),
        ],
    }
    return Grammar([*verbs, SEND_MESSAGE], vocabulary, me=lord.sheet.name, fallback=verbs[-1])


@lru_cache(maxsize=64)
def _verbs(titles: tuple[str, ...]) -> tuple[Verb, ...]:
    claims = (
        *(f"using {whose} title" for whose in ("their", "his", "her", "its")),
        *(f"as {article}{title}" for title in titles for article in ("", "a ", "an ", "my ")),
        *(f"is {article} {title}" for title in titles for article in ("a", "an", "my")),
        *(f"{title} {claim}" for title in titles for claim in ("title", "bonus")),
    )
    in_own_words = [replace(_verb(word, WHAT), nouns=_NOUNS.get(word, ())) for word in (*PURSUITS, *ATTEMPTS)]
    return tuple(
        replace(verb, cues={**verb.cues, TITLE: claims, CARRIED: ()}, examples=())
        for verb in (*COMMANDS, *in_own_words, replace(PURSUE, nouns=("pursuit", "project")), ATTEMPT)
    )


def _places(state: State, lord: Lord) -> list[Name]:
    """Every kind of exit is here, whether or not it has been seen, so that one is never read as another."""
    labels = dict.fromkeys(label for passage in state.setup.passages for label in passage)
    zones = [
        Name(zone, ("home", "my domain", "my lair") if zone == lord.domain else ()) for zone in lord.known
    ]
    exits = lord.known[state.person_of(lord.seat).zone].zone.exits if not lord.out else {}
    unexplored = [label for label, zone in exits.items() if zone == UNEXPLORED]
    return [*zones, *(_way(label, is_unexplored=label in unexplored) for label in labels)]


@cache
def _way(label: str, *, is_unexplored: bool) -> Name:
    which, _, kind = label.rpartition(" ")
    whiches = (which, *(("unexplored", "unknown") if is_unexplored else ()))
    ways = [f"{one} {way}" for one in whiches if one for way in (kind, "exit", "passage", "one")]
    return Name(label, (*ways, *{which} & {"north", "east", "south", "west"}))


def _host(rival: Name) -> Name:
    return Name(rival.value, tuple(f"{rival.value}'s {host}" for host in ("forces", "units", "minions")))


def _sighted(lord: Lord) -> list[Name]:
    others = {other.name: other for memory in lord.known.values() for other in memory.others}
    return [Name(name, (name.removeprefix(f"{other.owner}'s "),)) for name, other in others.items()]


def _examples(state: State, lord: Lord) -> dict[str, tuple[str, ...]]:
    if lord.out:
        return {}
    zone = state.person_of(lord.seat).zone
    near = [figure for figure in state.forces(lord.seat) if figure.zone == zone]
    first, last = near[min(1, len(near) - 1)], near[-1]
    examples: dict[str, tuple[str, ...]] = {
        "study": ("I study the old runes",),
        "guard": (f"{last.name} will guard",),
    }
    for label in list(state.zones[zone].exits)[:1]:
        examples["sneak"] = (f"{first.name} sneaks down the {label}, then returns",)
    return examples
