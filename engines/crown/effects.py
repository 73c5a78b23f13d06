"""What the GM's rulings can do to a match."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engines.crown import effect_verbs, victory
from engines.crown.actions.aim import figures_named, square_named
from engines.crown.combat import strike
from engines.crown.ground import enter
from engines.crown.paths import paths_from
from engines.crown.scene import Scene
from engines.crown.state import Contender, Figure, Modifier
from engines.crown.succession import enthrone, settle_crown
from engines.crown.wounds import end_decoy, fell, heal, take_out, wound
from engines.effects import apply_effects
from engines.events import Event, Note, Refused
from engines.rulings import Ruling
from parsers.orders.order import Order


def apply(scene: Scene, ruling: Ruling, *, by: str = "") -> None:
    """`by` is whose action is ruled on, and so who slays a king unless the effect names another."""
    if ruling.narration:
        scene.tell("narration", words=ruling.narration)
    apply_effects(ruling, partial(_apply, scene, by), end=partial(_end, scene))
    settle_crown(scene)


def _apply(scene: Scene, by: str, effect: Order) -> None:
    if not scene.match.over:
        EFFECTS[effect.verb](scene, replace(effect, args={"by": by} | effect.args))


def _standing(scene: Scene, name: str) -> Contender:
    return scene.match.contenders[figures_named(scene.match, name)[0].name]


def _amount(effect: Order) -> int:
    if effect.number("amount") < 0:
        raise Refused("negative_amount")
    return effect.number("amount")


def _wound(scene: Scene, effect: Order) -> None:
    wound(scene, scene.match.contenders[effect.text("who")], _amount(effect), by=effect.text("by"))


def _heal(scene: Scene, effect: Order) -> None:
    patient = scene.match.contenders[effect.text("who")]
    heal(scene, patient, _amount(effect))
    if patient.fallen and patient.hp >= 0 and not patient.removed:
        if scene.match.figure_at(patient.square):
            raise Refused("occupied", squares=[patient.square])
        patient.fallen = False
        scene.tell("rises", name=patient.name, square=patient.square)
        scene.events.append(Event(patient.name, Note("you_rise")))


def _kill(scene: Scene, effect: Order) -> None:
    fell(scene, _standing(scene, effect.text("who")), by=effect.text("by"))


def _bar(scene: Scene, effect: Order) -> None:
    take_out(scene, scene.match.contenders[effect.text("who")])


def _strike(scene: Scene, effect: Order) -> None:
    if not effect.text("by"):
        raise Refused("strike_by_whom")
    attacker, victim = _standing(scene, effect.text("by")), _standing(scene, effect.text("who"))
    weapon = attacker.block.weapons[0]
    strike(scene, attacker, weapon, weapon.bonuses[0], Figure(victim.name, victim.square))


def _move(scene: Scene, effect: Order) -> None:
    match, mover = scene.match, scene.match.contenders[effect.text("who")]
    square = square_named(match.board, effect.text("square"))
    if square in match.board.wall:
        raise Refused("is_wall", square=square)
    if any(figure.square == square and figure.name != mover.name for figure in match.figures()):
        raise Refused("occupied", squares=[square])
    if mover is match.king:
        if effect.verb == effect_verbs.TELEPORT.name or square not in paths_from(match.board, mover.square):
            raise Refused("king_is_anchored", king=mover.name)
        end_decoy(scene)
    scene.tell("is_moved", name=mover.name, start=mover.square, square=square)
    enter(scene, Figure(mover.name, mover.square), square)


def _modify(scene: Scene, effect: Order) -> None:
    match, contender = scene.match, _standing(scene, effect.text("who"))
    stat, amount, rounds = effect.text("stat"), effect.number("amount"), effect.number("rounds")
    if stat == "concealment" and contender is match.king:
        raise Refused("king_glows", king=contender.name)
    if "rounds" in effect.args and rounds < 1:
        raise Refused("too_brief")
    contender.modifiers.append(
        Modifier(stat, amount, "ruling", match.rounds_from_now(rounds) if rounds else None)
    )
    scene.tell("modified", name=contender.name, stat=stat, amount=amount, rounds=rounds)


def _reshape(scene: Scene, effect: Order) -> None:
    match, terrain = scene.match, effect.text("terrain")
    square = square_named(match.board, effect.text("square"))
    if terrain == "wall" and (match.figure_at(square) or square == match.crown.square):
        raise Refused("occupied", squares=[square])
    if terrain:
        match.board = match.board.with_terrain(terrain, square)
    else:
        match.board = match.board.cleared(square)
        match.traps.pop(square, None)
    scene.tell("ground_changes", square=square, terrain=terrain)


def _crown(scene: Scene, effect: Order) -> None:
    king, heir = scene.match.king, _standing(scene, effect.text("who"))
    if king and not king.fallen:
        raise Refused("crown_is_worn", king=king.name)
    scene.tell("crown_passes", king=heir.name)
    enthrone(scene, heir)


def _amend(scene: Scene, effect: Order) -> None:
    contender = scene.match.contenders[effect.text("who")]
    block, wounds = contender.block, contender.block.numbers["HP"] - contender.hp
    block.correct(effect.text("stats"))
    scene.tell("amended", name=contender.name, block=block)
    contender.hp = max(block.numbers["HP"] - wounds, min(contender.hp, 0))


def _give_back(scene: Scene, _: Order) -> None:
    if not scene.given_back:
        raise Refused("too_late_to_give_back")
    scene.tell("turn_given_back", name=scene.match.actor.name)


def _end(scene: Scene, winners: list[str]) -> None:
    match = scene.match
    if not match.over:
        sides = [match.contenders[winner].side for winner in winners] or victory.leading_sides(match)
        victory.conclude(scene, sides, "ended")


EFFECTS: dict[str, Callable[[Scene, Order], None]] = {
    effect_verbs.WOUND.name: _wound,
    effect_verbs.HEAL.name: _heal,
    effect_verbs.KILL.name: _kill,
    effect_verbs.BAR.name: _bar,
    effect_verbs.STRIKE.name: _strike,
    effect_verbs.MOVE.name: _move,
    effect_verbs.TELEPORT.name: _move,
    effect_verbs.MODIFY.name: _modify,
    effect_verbs.CREATE.name: _reshape,
    effect_verbs.CLEAR.name: _reshape,
    effect_verbs.CROWN.name: _crown,
    effect_verbs.DISPEL.name: lambda scene, _: end_decoy(scene),
    effect_verbs.AMEND.name: _amend,
    effect_verbs.GIVE_BACK.name: _give_back,
}
