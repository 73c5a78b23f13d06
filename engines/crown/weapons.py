"""Attacks as a stat block gives them: `longsword +9/+4 (1d8+4/19-20 plus 1d6 fire)`."""

import re
from dataclasses import dataclass

from engines.crown.rolls import DICE_PATTERN, Handful
from engines.crown.squares import FEET, Square, distance, offset

# Players take these for granted, and seldom write a range or a reach. The first name that fits is used.
SHOT = {
    "composite longbow": 110,
    "composite shortbow": 70,
    "longbow": 100,
    "shortbow": 60,
    "heavy crossbow": 120,
    "hand crossbow": 30,
    "crossbow": 80,
    "sling": 50,
}
THROWN = {"javelin": 30, "dart": 20, "throwing axe": 10, "shuriken": 10}
POLEARMS = ("glaive", "guisarme", "lance", "longspear", "ranseur")

ATTACK = re.compile(
    rf"""
    \b(?P<name>[^\W\d_](?:[^\W\d_]|['’ -]){{0,40}}) [ :]{{0,3}}
    (?P<bonuses>[+-]\d{{1,2}}(?:\ ?/\ ?[+-]\d{{1,2}}){{0,5}})
    (?P<manner>(?:\ (?:melee|ranged|touch|to\ hit)){{0,2}}) ,?\ ?
    (?:\((?P<bracketed>{DICE_PATTERN}[^()\n]{{0,80}})\)
      |(?:for\ |damage:?\ |dmg:?\ )?
       (?P<bare>{DICE_PATTERN}(?:[ ,/]{{1,3}}\(?(?:\d\d-20|x\d|reach|(?:range\ )?\d+\ ?f(?:ee)?t)\)?){{0,4}}))
    """,
    re.IGNORECASE | re.VERBOSE,
)
LEAD_IN = re.compile(r".*\b(?:melee|ranged|attacks?|atk|weapons?|and|or|with|an?|my|is)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Weapon:
    name: str
    bonuses: tuple[int, ...]
    """One for each attack of a full attack."""
    damage: Handful
    extra: tuple[Handful, ...] = ()
    """Dice that a critical hit does not multiply."""
    threat: int = 20
    multiplier: int = 2
    ranged: bool = False
    increment: int = 0
    thrown: bool = False
    polearm: bool = False
    """It strikes at twice its wielder's reach, and not within that reach."""

    def span(self, reach: int) -> tuple[int, int]:
        """The least and the most feet at which it strikes."""
        if self.ranged:
            return FEET, self.increment * (5 if self.thrown else 10)
        return (reach + FEET, reach * 2) if self.polearm else (FEET, reach)

    def covers(self, start: Square, end: Square, reach: int) -> bool:
        least, most = self.span(reach)
        # Ten feet of reach takes in the second diagonal, though that is 15 feet away.
        second_diagonal = not self.ranged and most == 10 and set(map(abs, offset(start, end))) == {2}
        return second_diagonal or least <= distance(start, end) <= most


def read_weapons(text: str) -> list[Weapon]:
    return [_weapon(attack, text[: attack.end("name")]) for attack in ATTACK.finditer(text)]


def _weapon(attack: re.Match[str], before: str) -> Weapon:
    name = LEAD_IN.sub("", attack["name"]).strip(" -").lower() or "weapon"
    details = (attack["bracketed"] or attack["bare"]).lower()
    damage, *extra = map(Handful.read, re.findall(DICE_PATTERN, details))
    count = _number(rf"(?i)(?<![\w+-])([2-8]) {re.escape(name)}\s*$", before, 1)
    polearm = "reach" in details or any(kind in name for kind in POLEARMS)
    usual = next((feet for kind, feet in (SHOT | THROWN).items() if kind in name), 0)
    increment = _number(r"range\D{0,12}(\d{1,3})", details, _number(r"(\d{1,3}) ?f(?:ee)?t", details, usual))
    heading = re.findall(r"melee|ranged", before.rpartition("\n")[2].lower() + attack["manner"].lower())
    return Weapon(
        name,
        tuple(int(bonus) for bonus in attack["bonuses"].split("/")) * count,
        damage,
        tuple(extra),
        threat=_number(r"\b(1\d) ?- ?20", details, 20),
        multiplier=_number(r"(?<![a-z])x ?([2-6])", details, 2),
        ranged=not polearm and (increment > 0 or heading[-1:] == ["ranged"]),
        increment=increment,
        thrown="thrown" in name + details or any(kind in name for kind in (*THROWN, "dagger", "spear")),
        polearm=polearm,
    )


def _number(pattern: str, text: str, default: int) -> int:
    found = re.search(pattern, text)
    return int(found[1]) if found else default
