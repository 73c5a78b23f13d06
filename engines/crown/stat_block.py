"""Reads a stat block as d20 players type it, on one line or pasted whole from a character sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from engines.copying import copy_of
from engines.crown.weapons import ATTACK, Weapon, read_weapons
from engines.events import Note, Refused
from engines.table import Entry

MAX_CHARACTERS = 10_000
SAVES = ("Fortitude", "Reflex", "Will")
REQUIRED = {
    "HP": r"(?<!temp )hp|hit ?points",
    "AC": r"(?<!touch )(?<!footed )(?<!ff )(?:ac|armou?r class)",
    "Initiative": r"init(?:iative)?",
    "Speed": r"(?<!fly )(?<!climb )(?<!swim )(?:speed|spd|move(?:ment)?)",
    "Fortitude": r"fort(?:itude)?",
    "Reflex": r"ref(?:lex)?",
    "Will": r"(?<!\bi )will",
}
SKILLS = (
    "Acrobatics",
    "Bluff",
    "Climb",
    "Diplomacy",
    "Escape Artist",
    "Heal",
    "Intimidate",
    "Perception",
    "Sense Motive",
    "Spellcraft",
    "Stealth",
    "Use Magic Device",
)
LABELS = REQUIRED | {
    "flight": r"(?:fly|flight)(?: speed)?(?![ :]*[+-])",
    "reach": r"reach",
    **{name: name for name in ("CMB", "CMD", *SKILLS)},
}
ANY_LABEL = "|".join(f"(?P<stat{place}>{label})" for place, label in enumerate(LABELS.values()))
NUMBER = r"(?P<number>[+-]?\d{1,4})"
LABEL_FIRST = re.compile(rf"(?i)\b(?:{ANY_LABEL})(?: saves?| is| of)?[ :=.]{{0,3}}(?:- )?{NUMBER}(?![\dd])")
NUMBER_FIRST = re.compile(rf"(?i)(?<![\w+-]){NUMBER} ?(?:ft\.? )?(?:{ANY_LABEL})\b")
SAVES_IN_A_ROW = re.compile(r"(?i)(?:fort\w*/ref\w*/will|f/r/w|saves):? ([+-]?\d+)/([+-]?\d+)/([+-]?\d+)")
SIZE = re.compile(r"(?im)\bsize:? (tiny|small|medium)|\b(tiny|small|medium)(?= humanoid|[,;.]|$)")
TYPOGRAPHY = str.maketrans("–—−×\N{NO-BREAK SPACE}\t", "---x  ", "*_")


@dataclass
class StatBlock:
    numbers: dict[str, int] = field(default_factory=dict)
    weapons: list[Weapon] = field(default_factory=list)
    small: bool = False
    team: str = ""
    character: str = ""
    """Their character's name, by which orders may speak of them."""

    @property
    def reach(self) -> int:
        return self.numbers.get("reach", 5)

    def amend(self, text: str) -> None:
        """Takes whatever the text gives, and keeps the rest."""
        text = re.sub(" +", " ", text[:MAX_CHARACTERS].translate(TYPOGRAPHY))
        written = read_weapons(text)
        names = {weapon.name for weapon in written}
        self.weapons = [weapon for weapon in self.weapons if weapon.name not in names] + written
        rest = ATTACK.sub(";", text)
        self.numbers |= _numbers(rest)
        if size := SIZE.search(rest):
            self.small = (size[1] or size[2]).lower() != "medium"
        if character := re.search(r"(?i)\b(?:name|character): ?([^\W\d][\w' -]{1,40})", rest):
            self.character = character[1].strip()
        if team := re.search(r"(?i)\bteam:? (\w+)", rest):
            self.team = team[1].casefold()

    def correct(self, text: str) -> None:
        """Amends it for the GM, who is told if the text changes nothing or spoils it."""
        before = copy_of(self)
        self.amend(text)
        if self == before or self.faults():
            raise Refused("bad_amendment", faults=self.faults())

    def faults(self) -> list[Note]:
        missing = [stat for stat in REQUIRED if stat not in self.numbers]
        low = [stat for stat in ("HP", "Speed", "reach") if self.numbers.get(stat, 1) < 1]
        rangeless = [weapon.name for weapon in self.weapons if weapon.ranged and not weapon.increment]
        found = {"stats_missing": missing, "stats_too_low": low, "ranges_missing": rangeless}
        faults = [Note(macro, names=names) for macro, names in found.items() if names]
        return faults if self.weapons else [*faults, Note("attack_missing")]


def read_stat_block(texts: Sequence[str]) -> StatBlock:
    block = StatBlock()
    for text in texts:
        block.amend(text)
    return block


def read_entry(texts: Sequence[str]) -> Entry:
    block = read_stat_block(texts)
    faults = block.faults()
    if texts and len(texts[-1]) > MAX_CHARACTERS:
        faults.insert(0, Note("stat_block_too_long", most=MAX_CHARACTERS))
    return Entry(Note("stat_block", block=block) if block != StatBlock() else None, tuple(faults))


def _numbers(text: str) -> dict[str, int]:
    """The first number given for each stat. A clause runs either "HP 44 AC 18" or "44 HP 18 AC"."""
    text = SAVES_IN_A_ROW.sub(r"Fort \1, Ref \2, Will \3", text)
    numbers: dict[str, int] = {}
    for clause in re.split(r"[,;|\n]|(?<!ft)\. |\band\b", text):
        readings = (list(pattern.finditer(clause)) for pattern in (LABEL_FIRST, NUMBER_FIRST))
        for found in max(readings, key=len):
            stat = next(stat for place, stat in enumerate(LABELS) if found[f"stat{place}"])
            numbers.setdefault(stat, int(found["number"]))
    return {stat: numbers[stat] for stat in LABELS if stat in numbers}
