"""The Heroic King variant: the spells that the crown casts once the Hallow is activated."""

from engines.crown.scene import Scene
from engines.crown.state import Contender, Modifier

ROUNDS_TO_SURVIVE = 2
TEMPORARY_HP = 12
BLESSINGS = (
    Modifier("Speed", 30, "haste"),
    Modifier("attack", 1, "haste"),
    Modifier("AC", 1, "haste"),
    Modifier("Reflex", 1, "haste"),
    Modifier("attack", 4, "heroism"),
    Modifier("saves", 4, "heroism"),
    Modifier("AC", 4, "shield"),
)
DESPAIR = tuple(Modifier(stat, -2, "despair") for stat in ("attack", "saves", "damage"))


def bless(scene: Scene, king: Contender) -> None:
    match = scene.match
    match.crown.wins_at = match.rounds_from_now(ROUNDS_TO_SURVIVE)
    match.crown.dies_at = None
    king.temporary_hp = TEMPORARY_HP
    if not king.under("haste"):
        king.modifiers += BLESSINGS
    scene.tell("blessed", king=king.name, round=match.round + ROUNDS_TO_SURVIVE)
    spread_despair(scene)


def spread_despair(scene: Scene) -> None:
    """It falls on whoever sees the blessed king or his decoy, and it stays."""
    match = scene.match
    if match.crown.wins_at is None:
        return
    for subject in match.standing():
        sees = any(
            match.board.in_sight(subject.square, king.square) for king in match.figures(match.crown.wearer)
        )
        if sees and subject is not match.king and not subject.under("despair"):
            subject.modifiers += DESPAIR
            scene.tell("despairs", name=subject.name)
