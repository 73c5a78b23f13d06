"""What the rules leave to the GM: exploring, fights, and whatever else a player thinks of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engines.dice import Dice
from engines.events import Note
from engines.paigeturne.monsters import names_a_monster
from engines.paigeturne.portraits import portrait, realm_portrait
from engines.paigeturne.rulebook import MERCENARIES, MIGHT, RESOURCES, SKILL, Action, Trait
from engines.paigeturne.state import Kingdom, Realm, Unit
from engines.paigeturne.turn.heroes import Deed
from engines.paigeturne.vocabulary import full_title
from engines.rulings import Question, Ruling
from parsers.orders.order import Order

MISHAP, SUCCESS, GREAT_FIND = 1, 4, 6
"""The rolls of a d6 at which the suggested answer changes."""
UNOPPOSED_STRENGTH = 2
"""What a suggested answer gives to foes who are no player's."""


@dataclass(frozen=True)
class Asked:
    question: Question
    hearers: list[str]
    venture: Note
    """Tells the hearers what was ruled on, where the GM has given it no words."""


def questions(kingdom: Kingdom, realm: Realm, deeds: Sequence[Deed], dice: Dice) -> Iterator[Asked]:
    for deed in deeds:
        if deed.action == Action.EXPLORE:
            venture = Note("venture_explore", name=deed.unit.name, region=deed.region)
            yield Asked(_exploration(kingdom, realm, deed, dice), [realm.seat], venture)
        elif deed.action == Action.ATTEMPT:
            yield _attempt(kingdom, realm, deed.unit, deed.aim, deed.unit.name, dice)
    fights = [deed for deed in deeds if deed.action == Action.FIGHT]
    for region in dict.fromkeys(deed.region for deed in fights):
        yield _fight(kingdom, realm, [deed for deed in fights if deed.region == region], dice)
    for number, petition in enumerate(realm.orders.petitions, 1):
        yield _attempt(kingdom, realm, realm.ruler, petition, number, dice)


def _exploration(kingdom: Kingdom, realm: Realm, deed: Deed, dice: Dice) -> Question:
    hero = deed.unit
    roll = dice.roll(6, "explore", realm.seat, hero.name)
    effects, outcome = [], "nothing"
    if roll == MISHAP and Trait.HARDY_FOLK not in realm.traits:
        effects, outcome = [_wound(realm, hero)], "mishap"
    elif roll >= SUCCESS:
        find = dice.choice(RESOURCES, "find", realm.seat, hero.name)
        effects = [Order("gain", {"seat": realm.seat, "goods": {find: 3 if roll == GREAT_FIND else 1}})]
        outcome = "find"
    return Question(
        f"explore {realm.seat} {hero.name}",
        Note("ask_explore", aim=deed.aim, roll=roll, **_bearing(kingdom, realm, hero)),
        Ruling(effects=tuple(effects)),
        Note("tale_explore", name=hero.name, region=deed.region, outcome=outcome),
    )


def _attempt(kingdom: Kingdom, realm: Realm, unit: Unit, words: str, key: str | int, dice: Dice) -> Asked:
    roll = dice.roll(6, "attempt", realm.seat, key)
    tale = Note("tale_attempt", words=words, succeeds=roll >= SUCCESS)
    if unit.kind == MERCENARIES and _is_against_monsters(kingdom, realm, unit.region, words):
        tale = Note("tale_balk", names=[unit.name], region=unit.region)
    note = Note("ask_attempt", words=words, roll=roll, **_bearing(kingdom, realm, unit))
    question = Question(f"attempt {realm.seat} {key}", note, Ruling(), tale)
    return Asked(question, [realm.seat], Note("venture_attempt", words=words))


def _is_against_monsters(kingdom: Kingdom, realm: Realm, region: str, aim: str) -> bool:
    """The Dragon Peaks are no monster, and nor is another player's Hero called Wolf."""
    strangers = [(owner, unit) for owner, unit in _forces(kingdom, region) if owner is not realm]
    names = [name for owner, unit in strangers for name in (owner.name, unit.name)]
    for name in (*kingdom.atlas.borders, *names):
        aim = aim.casefold().replace(name.casefold(), "")
    return names_a_monster(aim)


def _bearing(kingdom: Kingdom, realm: Realm, unit: Unit) -> dict[str, object]:
    present = _forces(kingdom, unit.region)
    return {
        "unit": portrait(kingdom, realm, unit),
        "realm": realm_portrait(kingdom, realm),
        "others": [portrait(kingdom, owner, other) for owner, other in present if other is not unit],
    }


def _fight(kingdom: Kingdom, realm: Realm, deeds: Sequence[Deed], dice: Dice) -> Asked:
    region, present = deeds[0].region, _forces(kingdom, deeds[0].region)
    monstrous = _is_against_monsters(kingdom, realm, region, " ".join(deed.aim for deed in deeds))
    balking = [deed.unit.name for deed in deeds if monstrous and deed.unit.kind == MERCENARIES]
    attackers = [(realm, deed.unit) for deed in deeds if deed.unit.name not in balking]
    defenders = [(owner, unit) for owner, unit in present if owner is not realm and not monstrous]
    rolls = [dice.roll(6, side, realm.seat, region) for side in ("attack", "defence")]
    strengths = [_strength(attackers), _strength(defenders) if defenders else UNOPPOSED_STRENGTH]
    won = rolls[0] + strengths[0] > rolls[1] + strengths[1]
    losers = [(owner, unit) for owner, unit in (defenders if won else attackers) if unit is not owner.ruler]
    losers.sort(key=lambda loser: -_strength([loser]))
    sides = {realm.seat: realm} | {owner.seat: owner for owner, _ in defenders}
    tale = Note("tale_fight", names=[unit.name for _, unit in attackers], region=region, won=won)
    if balking:
        tale = Note("tale_balk", names=balking, region=region, rest=tale if attackers else None)
    question = Question(
        f"fight {realm.seat} {region}",
        Note(
            "ask_fight",
            region=region,
            aims={deed.unit.name: deed.aim for deed in deeds},
            realms=[realm_portrait(kingdom, side) for side in sides.values()],
            units=[portrait(kingdom, owner, unit) for owner, unit in present],
            rolls=rolls,
            strengths=strengths,
        ),
        Ruling(effects=tuple(_wound(owner, unit) for owner, unit in losers[:1])),
        tale,
    )
    return Asked(question, list(sides), Note("venture_fight", region=region))


def _forces(kingdom: Kingdom, region: str) -> list[tuple[Realm, Unit]]:
    realms = kingdom.realms.values()
    return [(realm, unit) for realm in realms for unit in realm.everyone if unit.region == region]


def _strength(side: Sequence[tuple[Realm, Unit]]) -> int:
    """The best Might or Skill on a side, and 1 for each body of soldiers, Armament and Relic."""
    prowess = [realm.score(unit, each) for realm, unit in side if unit.attributes for each in (MIGHT, SKILL)]
    return max(prowess, default=0) + sum(unit.has_soldiers + len(unit.arms + unit.relics) for _, unit in side)


def _wound(realm: Realm, unit: Unit) -> Order:
    return Order("wound", {"who": full_title(realm, unit), "wounds": 1})
