"""What follows when a figure comes onto a square, however it got there."""

from engines.crown.heroic_king import spread_despair
from engines.crown.scene import Scene
from engines.crown.squares import Square
from engines.crown.state import Figure
from engines.crown.succession import settle_crown
from engines.crown.wounds import end_decoy, wound_unless_dodged


def enter(scene: Scene, figure: Figure, square: Square, *, flying: bool = False) -> Figure:
    match = scene.match
    contender = match.contenders[figure.name]
    if figure.illusion:
        match.crown.decoy = square
    else:
        contender.square = square
    if contender is match.king:
        match.crown.planted = False
    spread_despair(scene)
    trap = match.traps.get(square)
    if trap and trap.side != contender.side and not flying and not scene.rehearsal:
        del match.traps[square]
        scene.tell("trap_springs", name=figure.name, trap=trap.name, square=square)
        if figure.illusion:
            end_decoy(scene)
        else:
            wound_unless_dodged(scene, contender, trap.damage)
            settle_crown(scene)
    return figure._replace(square=square)
