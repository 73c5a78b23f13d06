"""The attack roll, and attacks of opportunity."""

from dataclasses import dataclass

from engines.crown.rolls import Roll, Term, d20, total
from engines.crown.scene import Rehearsal, Scene
from engines.crown.squares import FEET, Square, distance
from engines.crown.state import Contender, Figure, Match
from engines.crown.stats import miss_chance, modifiers, terms
from engines.crown.succession import settle_crown
from engines.crown.weapons import Weapon
from engines.crown.wounds import end_decoy, fell, wound

RANGE_PENALTY = -2


@dataclass
class Blow:
    """One attack, with each roll that it came to."""

    attacker: str
    target: str
    square: Square
    weapon: Weapon
    armour: list[Term]
    roll: Roll
    miss_chance: int
    concealment: int | None = None
    hit: bool = False
    confirmation: Roll | None = None
    critical: bool = False
    damage: tuple[Roll, ...] = ()


def strike(
    scene: Scene, attacker: Contender, weapon: Weapon, bonus: int, target: Figure, provoked_by: str = ""
) -> None:
    victim = scene.match.contenders[target.name]
    if scene.rehearsal is Rehearsal.TARGETS_FALL:
        fell(scene, victim, by=attacker.name)
    elif not scene.rehearsal:
        blow = _roll_blow(scene, attacker, weapon, bonus, target)
        twin = len(scene.match.figures(target.name)) > 1
        scene.tell("blow", blow=blow, provoked_by=provoked_by, twin=twin)
        if blow.hit and target.illusion:
            end_decoy(scene)
        elif blow.hit:
            wound(scene, victim, max(1, sum(roll.total for roll in blow.damage)), by=attacker.name)
    settle_crown(scene)


def can_strike(match: Match, attacker: Contender, weapon: Weapon, square: Square) -> bool:
    covered = weapon.covers(attacker.square, square, attacker.block.reach)
    return covered and match.board.in_sight(attacker.square, square)


def threats(scene: Scene, mover: Contender, square: Square) -> list[tuple[Contender, Weapon]]:
    """The enemies who are seen to be able to make an attack of opportunity on a square."""
    match = scene.match
    found = []
    for enemy in match.standing():
        # A king who struck would show which of the two he is.
        hiding = enemy is match.king and match.crown.decoy
        if enemy.side == mover.side or enemy.opportunity_used or enemy.name == scene.kneeling or hiding:
            continue
        melee = (weapon for weapon in enemy.block.weapons if not weapon.ranged)
        if weapon := next((each for each in melee if can_strike(match, enemy, each, square)), None):
            found.append((enemy, weapon))
    return found


def threatened_squares(scene: Scene, mover: Contender) -> set[Square]:
    # No melee weapon strikes beyond twice its wielder's reach.
    near = {
        square
        for enemy in scene.match.standing()
        if enemy.side != mover.side
        for square in scene.match.board.around(enemy.square, 2 * enemy.block.reach // FEET)
    }
    return {square for square in near if threats(scene, mover, square)}


def provoke(scene: Scene, figure: Figure, cause: str) -> bool:
    """Rolls the attacks of opportunity on a figure, and says whether it still stands."""
    if not scene.rehearsal:
        for enemy, weapon in threats(scene, scene.match.contenders[figure.name], figure.square):
            if not enemy.holding and figure in scene.match.figures():
                enemy.opportunity_used = True
                strike(scene, enemy, weapon, weapon.bonuses[0], figure, provoked_by=cause)
    return figure in scene.match.figures()


def _roll_blow(scene: Scene, attacker: Contender, weapon: Weapon, bonus: int, target: Figure) -> Blow:
    dice, victim = scene.dice, scene.match.contenders[target.name]
    _, *key = scene.key("attack", attacker.name)
    to_hit = [Term("base", bonus), *modifiers(attacker, "attack")]
    if weapon.ranged:
        to_hit += _ranged_terms(scene.match, weapon, distance(attacker.square, target.square))
    armour, chance = terms(victim, "AC"), miss_chance(scene.match, victim, target.square)
    roll = d20(dice, to_hit, "attack", *key)
    blow = Blow(attacker.name, target.name, target.square, weapon, armour, roll, chance)
    if chance and roll.makes(total(armour)):
        blow.concealment = dice.roll(100, "concealment", *key)
    blow.hit = roll.makes(total(armour)) and (blow.concealment is None or blow.concealment > chance)
    if not blow.hit or target.illusion:
        return blow
    if roll.faces[0] >= weapon.threat:
        blow.confirmation = d20(dice, to_hit, "confirm", *key)
        blow.critical = blow.confirmation.makes(total(armour))
    times = weapon.multiplier if blow.critical else 1
    on_top = modifiers(attacker, "damage")
    blow.damage = (
        *(weapon.damage.roll(dice, "damage", *key, f"roll{n + 1}", terms=on_top) for n in range(times)),
        *(extra.roll(dice, "damage", *key, f"extra{n + 1}") for n, extra in enumerate(weapon.extra)),
    )
    return blow


def _ranged_terms(match: Match, weapon: Weapon, feet: int) -> list[Term]:
    wind = match.setup.wind.ranged if match.rules.cries_of_the_gods else 0
    return [Term("range", RANGE_PENALTY * ((feet - 1) // weapon.increment)), Term("wind", -wind)]
