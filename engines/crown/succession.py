"""How the crown comes to a head."""

from engines.crown.scene import Scene
from engines.crown.state import Contender, Crown

SUDDEN_DEATH_ROUNDS = 5


def enthrone(scene: Scene, king: Contender) -> None:
    scene.match.crown = Crown(wearer=king.name)
    if scene.match.sudden_death:
        start_clock(scene)


def start_clock(scene: Scene) -> None:
    match = scene.match
    match.crown.dies_at = match.rounds_from_now(SUDDEN_DEATH_ROUNDS)
    scene.tell("clock_starts", king=match.crown.wearer, rounds=SUDDEN_DEATH_ROUNDS)


def settle_crown(scene: Scene) -> None:
    """Called once a blow or a whole ruling has landed, since the slayer may fall with the king."""
    match = scene.match
    if match.king and match.king.fallen:
        heir = next((each for each in match.standing() if each.name == scene.slayer), None)
        if heir:
            scene.tell("crown_passes", king=heir.name)
            enthrone(scene, heir)
        else:
            match.crown = Crown(square=match.king.square)
            scene.tell("crown_drops", square=match.crown.square)
    if match.sudden_death and not match.king and match.standing():
        _give_by_lot(scene)


def _give_by_lot(scene: Scene) -> None:
    survivors = scene.match.standing()
    names = [survivor.name for survivor in survivors]
    face = scene.dice.roll(len(survivors), "crown", f"among{len(survivors)}")
    scene.tell("crown_by_lot", survivors=names, face=face)
    enthrone(scene, survivors[face - 1])
