"""The game's fixed names and numbers, and its house rules."""

from dataclasses import dataclass
from enum import StrEnum

Goods = dict[str, int]
"""Amounts of resources, and of Armaments by their type."""

FOOD, CRAFTS, INFLUENCE, SILVER = RESOURCES = ("Food", "Crafts", "Influence", "Silver")
CHARM, LORE, MIGHT, SKILL = ATTRIBUTES = ("Charm", "Lore", "Might", "Skill")
PRODUCE = {"Fertility": FOOD, "Industry": CRAFTS, "Nobility": INFLUENCE, "Prosperity": SILVER}
SPECIALIZATIONS = ("Battle Magic", "Divination", "Healing", "Illusion", "Necromancy")

POINTS = 7
HIGHEST_RULER_ATTRIBUTE = 4
ESTATE_POINTS = 2
STARTING_TRAITS = 2
STARTING_HEROES = 3
RULER_ACTIONS = 2
WOUNDS_SURVIVED = 3
TURNS_TO_AN_HEIR = 2
EXERT_RATE = 3
ARMAMENT_CRAFTS = 5
ARMORY_DISCOUNT = 2
RELIC_CRAFTS = 1
RELIC_PROGRESS = 20
MERCENARY_HIRE = 5
MERCENARY_PAY = 2


@dataclass(frozen=True)
class HouseRules:
    turn_hours: float = 168
    knight_wounds: int = 1
    anonymous_messages: bool = False


class Trait(StrEnum):
    ANCIENT_ARMORY = "Ancient Armory"
    ELDRITCH_BEAUTY = "Eldritch Beauty"
    FERTILE_GROUND = "Fertile Ground"
    GRACE_AND_FOCUS = "Grace and Focus"
    HARDY_FOLK = "Hardy Folk"
    NOBLE_COMPANY = "Noble Company"
    SECRET_ART = "The Secret Art"
    SWEEPING_ESTATES = "Sweeping Estates"
    WARRIORS_BORN = "Warriors Born"


TRAIT_THAT_RAISES = {
    CHARM: Trait.ELDRITCH_BEAUTY,
    LORE: Trait.SECRET_ART,
    MIGHT: Trait.WARRIORS_BORN,
    SKILL: Trait.GRACE_AND_FOCUS,
}
TRAIT_PRODUCE = {Trait.ELDRITCH_BEAUTY: SILVER, Trait.HARDY_FOLK: CRAFTS}


@dataclass(frozen=True)
class HeroClass:
    attributes: dict[str, int]
    cost: Goods


BARD, HUNTER, KNIGHT, MAGICIAN, SCOUNDREL = "Bard", "Hunter", "Knight", "Magician", "Scoundrel"
RULER, LEVY, MERCENARIES = "Ruler", "Levy", "Mercenaries"
CLASSES = {
    BARD: HeroClass({CHARM: 3, LORE: 1, MIGHT: 0, SKILL: 2}, {CRAFTS: 1, INFLUENCE: 3, SILVER: 3}),
    HUNTER: HeroClass({CHARM: 0, LORE: 1, MIGHT: 2, SKILL: 3}, {CRAFTS: 2, FOOD: 3, SILVER: 2}),
    KNIGHT: HeroClass({CHARM: 2, LORE: 0, MIGHT: 3, SKILL: 1}, {INFLUENCE: 2, CRAFTS: 3, FOOD: 2}),
    MAGICIAN: HeroClass({CHARM: 2, LORE: 3, MIGHT: 0, SKILL: 1}, {INFLUENCE: 4, SILVER: 3}),
    SCOUNDREL: HeroClass({CHARM: 2, LORE: 0, MIGHT: 2, SKILL: 2}, {FOOD: 1, INFLUENCE: 1, SILVER: 5}),
}


class Action(StrEnum):
    """What a Hero or a troop does. The last two have no rule, and go to the GM."""

    ASSIST = "Assist"
    EXPLORE = "Explore"
    FORAGE = "Forage"
    PATROL = "Patrol"
    RAISE_WARBAND = "Raise Warband"
    REST = "Rest"
    TRAVEL = "Travel"
    FIGHT = "Fight"
    ATTEMPT = "Attempt"


SOLDIERS_ACTIONS = (Action.PATROL, Action.REST, Action.TRAVEL, Action.FIGHT, Action.ATTEMPT)


class RulerAction(StrEnum):
    EXERT_INFLUENCE = "Exert Influence"
    FORGE_ARMAMENTS = "Forge Armaments"
    FORGE_RELIC = "Forge Relic"
    HIRE_MERCENARIES = "Hire Mercenaries"
    RECRUIT = "Recruit"
    RAISE_LEVIES = "Raise Levies"
    RULE = "Rule"
