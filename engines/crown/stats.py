"""A contender's numbers at this moment: the stat block, with spells, variants and laws on top."""

from engines.crown.rolls import Term, total
from engines.crown.squares import FEET, Square
from engines.crown.stat_block import SAVES
from engines.crown.state import Contender, Match

DARKNESS_MISS_CHANCE = 20


def modifiers(contender: Contender, stat: str) -> list[Term]:
    stats = (stat, "saves") if stat in SAVES else (stat,)
    return [Term(each.source, each.amount) for each in contender.modifiers if each.stat in stats]


def terms(contender: Contender, stat: str) -> list[Term]:
    return [Term("base", contender.block.numbers.get(stat, 0)), *modifiers(contender, stat)]


def speed(match: Match, contender: Contender, *, flying: bool = False) -> int:
    feet = contender.block.numbers["flight" if flying else "Speed"] + total(modifiers(contender, "Speed"))
    if match.rules.cries_of_the_gods:
        feet -= match.setup.wind.flight * flying + match.setup.wind.small * contender.block.small
    if match.rules.burdened and contender is match.king:
        feet //= 2
    return max(FEET, feet // FEET * FEET)


def miss_chance(match: Match, target: Contender, square: Square) -> int:
    """In per cent. The crown's glow leaves its wearer none."""
    if target is match.king:
        return 0
    in_dark = square in match.board.dark and not match.rules.radiance
    return max([DARKNESS_MISS_CHANCE * in_dark, *(term.amount for term in modifiers(target, "concealment"))])
