"""The name with another ending."""

import re

from parsers.names.english import FUNCTION_WORDS
from parsers.names.spelling import Spelling

PLURAL_ENDINGS = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"))
PET_ENDING = re.compile(r"(.{3,}?)(?:(?<=(.))\2)?(?:y|ie|ies|ey|ers|ster|o|os|s|z|kins|scum|town|slot|wagon)")


def plural(typed: Spelling, name: Spelling) -> float:
    """As "wizards" is for wizard, "dwarf" for dwarves, and "elves" for Wood Elf."""
    if typed.key[:2] not in name.key:
        return 0
    if _differ_in_number(typed.key, name.key):
        return 95
    words = (word for word in name.words if word not in FUNCTION_WORDS)
    return 84 if any(_differ_in_number(typed.key, word) for word in words) else 0


def run_on(typed: Spelling, name: Spelling) -> float:
    """Something stuck to it: "TheMira", "MiraNOW". Without a visible break, "Mirage" is another word."""
    if typed.key == f"the{name.key}":
        return 90
    if len(name.letters) < 2 or not typed.key.startswith(name.letters):
        return 0
    if len(name.letters) in typed.starts:
        return 78
    return 70 if len(name.letters) >= 5 else 0


def pet_name(typed: Spelling, name: Spelling) -> float:
    """The start of a word with a familiar ending: "Maggie" for Magnus, or Mafia's "Dagscum" for Dagny."""
    pet = PET_ENDING.fullmatch(typed.key)
    if pet is None:
        return 0
    starts = name.starts if len(pet[1]) < 4 else range(len(name.key))
    return 66 if any(name.key.startswith(pet[1], at) for at in starts) else 0


def play_on_a_part(typed: Spelling, name: Spelling) -> float:
    """One part kept and the rest made up: "Ravenface" for RavenQueen, or "FoxtailNOW" for redfoxtail."""
    keeps_first = len(name.words) > 1 and len(name.words[0]) > 3 and typed.key.startswith(name.words[0])
    keeps_part = len(typed.words) > 1 and len(typed.words[0]) > 4 and typed.words[0] in name.key
    keeps_start = len(typed.key) > 6 and name.key.startswith(typed.key[:6])
    return 60 if keeps_first or keeps_part or keeps_start else 0


def _differ_in_number(one: str, other: str) -> bool:
    singular, longer = sorted((one, other), key=lambda word: (len(word), word))
    if len(singular) < 3 or singular[:2] != longer[:2]:
        return False
    return any(
        singular.endswith(ending) and longer == singular.removesuffix(ending) + many
        for ending, many in PLURAL_ENDINGS
    )
