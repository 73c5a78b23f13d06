"""Losing and regaining hit points, and falling."""

from engines.crown.rolls import d20
from engines.crown.scene import Rehearsal, Scene
from engines.crown.state import Contender
from engines.crown.stats import terms
from engines.events import Event, Note


def wound(scene: Scene, victim: Contender, damage: int, *, by: str | None = None) -> None:
    if scene.rehearsal is Rehearsal.NOBODY_FALLS:
        return
    absorbed = min(damage, victim.temporary_hp)
    victim.temporary_hp -= absorbed
    victim.hp -= damage - absorbed
    scene.tell("wounded", name=victim.name, damage=damage, absorbed=absorbed, hp=victim.hp)
    if victim.hp < 0 and not victim.fallen:
        fell(scene, victim, by=by)


def wound_unless_dodged(scene: Scene, victim: Contender, damage: int) -> None:
    """A Reflex save halves it."""
    dc = scene.match.rules.save_dc
    save = d20(scene.dice, terms(victim, "Reflex"), *scene.key("Reflex", victim.name))
    scene.tell("reflex_save", name=victim.name, roll=save, dc=dc, made=save.makes(dc), damage=damage)
    wound(scene, victim, damage // 2 if save.makes(dc) else damage)


def heal(scene: Scene, patient: Contender, amount: int) -> None:
    gained = min(amount, patient.block.numbers["HP"] - patient.hp)
    patient.hp += gained
    scene.tell("healed", name=patient.name, gained=gained, offered=amount, hp=patient.hp)


def fell(scene: Scene, victim: Contender, *, by: str | None = None) -> None:
    victim.fallen = True
    victim.plan = None
    scene.tell("falls", name=victim.name, square=victim.square, removed=victim.removed)
    scene.events.append(Event(victim.name, Note("you_fall", removed=victim.removed)))
    if victim is scene.match.king:
        scene.slayer = by
        scene.match.crown.decoy = None


def take_out(scene: Scene, contender: Contender) -> None:
    """A casualty by the GM's word, whom no healing brings back."""
    contender.removed = True
    if not contender.fallen:
        fell(scene, contender)


def end_decoy(scene: Scene) -> None:
    crown = scene.match.crown
    if crown.decoy:
        scene.tell("decoy_ends", king=crown.wearer, square=crown.decoy)
        crown.decoy = None
