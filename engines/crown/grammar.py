"""The names that orders and effects may use, and the examples that suit a player now."""

from dataclasses import replace
from functools import cache

from engines.crown import verbs
from engines.crown.guarded_hallows import free_squares
from engines.crown.squares import DIRECTIONS
from engines.crown.state import Contender, Match
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Verb

WEAPON_KINDS = ("sword", "axe", "bow", "hammer", "spear", "staff", "club")
KING = Name(verbs.THE_KING, ("king",))
CROWN = Name(verbs.THE_CROWN, ("crown",))
HALLOW = Name(verbs.MY_HALLOW, ("hallow", "my throne"))
_SPELLS = tuple(map(Name, verbs.SPELLS))
_NOT_THE_DECOY = ("the real me", "the real one", "the true one", "the true king", "the true queen")


def grammar(match: Match, seat: str) -> Grammar:
    contender = match.contenders[seat]
    players = [Name(each.name, _aliases(match, each, seat)) for each in match.contenders.values()]
    vocabulary = {
        PLAYERS: players,
        "target": [*players, KING],
        "place": [HALLOW, CROWN, *players, KING],
        "crown": [CROWN],
        "spell": _SPELLS,
        "direction": _directions(),
        "weapon": [_weapon(weapon.name) for weapon in contender.block.weapons],
        "element": [Name(name) for name in match.setup.elements],
        "own_square": [Name(square) for square in free_squares(match, contender)] if match.guarding else [],
    }
    in_season = set(map(id, _in_season(match, contender)))
    offered = _offered(tuple(id(verb) in in_season for verb in verbs.VERBS))
    return Grammar(
        offered, vocabulary, me=seat, fallback=verbs.IMPROVISE, props=("royal", "command", "square")
    )


@cache
def _offered(in_season: tuple[bool, ...]) -> tuple[Verb, ...]:
    pairs = zip(verbs.VERBS, in_season, strict=True)
    return tuple(verb if allowed else replace(verb, examples=()) for verb, allowed in pairs)


def _in_season(match: Match, contender: Contender) -> tuple[Verb, ...]:
    if contender.fallen:
        return ()
    if match.guarding:
        return (verbs.PLACE, verbs.PASS)
    always = (verbs.ATTACK, verbs.CAST, verbs.HOLD, verbs.PASS)
    if contender is match.king:
        return (verbs.MOVE, *verbs.ROYAL_COMMANDS, *always)
    return always if match.king else (verbs.TAKE_CROWN, *always)


def _aliases(match: Match, contender: Contender, writer: str) -> tuple[str, ...]:
    styles = ("Her Majesty", "His Majesty", *_NOT_THE_DECOY * (contender.name == writer))
    return (*filter(None, [contender.block.character]), *(styles if contender is match.king else ()))


def _weapon(name: str) -> Name:
    return Name(name, tuple(kind for kind in WEAPON_KINDS if name.endswith(kind)))


@cache
def _directions() -> tuple[Name, ...]:
    return tuple(map(_direction, DIRECTIONS))


def _direction(name: str) -> Name:
    initials = "".join(word[0] for word in name.split("-")).upper()
    return Name(name, (name.replace("-", ""), name.replace("-", " "), f"{name}ward", initials))
