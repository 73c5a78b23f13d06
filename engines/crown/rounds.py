"""The passing of turns and rounds."""

from engines.crown import turn, victory
from engines.crown.heroic_king import spread_despair
from engines.crown.scene import Scene
from engines.crown.succession import settle_crown, start_clock
from engines.crown.wounds import end_decoy, fell
from engines.events import PUBLIC, Event, Note


def play_turn(scene: Scene) -> None:
    match, actor = scene.match, scene.match.actor
    plan, actor.plan = actor.plan, None
    if not actor.fallen:
        turn.play(scene, plan.orders if plan else ())
    if scene.given_back:
        return
    if not match.over:
        spread_despair(scene)
        victory.plant_feet(scene)
    while not match.over:
        match.turn += 1
        _open_turn(scene)
        if not match.actor.fallen:
            _check_plan(scene)
            return


def _open_turn(scene: Scene) -> None:
    match = scene.match
    _expire_modifiers(scene)
    match.actor.opportunity_used = False
    if match.actor is match.king:
        end_decoy(scene)
    if match.standing() and match.actor.name == match.initiative[0]:
        victory.close_round(scene, match.round - 1)
    victory.claim_throne(scene)
    if not match.over:
        _sudden_death(scene)
    if not match.standing():
        victory.conclude(scene, [], "nobody_left")


def _sudden_death(scene: Scene) -> None:
    match = scene.match
    if match.sudden_death and match.turn == match.rules.rounds * len(match.initiative):
        scene.tell("sudden_death")
        if match.king and match.crown.wins_at is None:
            start_clock(scene)
    if match.king and match.crown.dies_at == match.turn:
        scene.tell("time_is_up", king=match.king.name)
        fell(scene, match.king)
    settle_crown(scene)


def _expire_modifiers(scene: Scene) -> None:
    for contender in scene.match.contenders.values():
        for spent in [each for each in contender.modifiers if each.until == scene.match.turn]:
            contender.modifiers.remove(spent)
            scene.tell("modifier_ends", name=contender.name, stat=spent.stat, amount=spent.amount)


def _check_plan(scene: Scene) -> None:
    """Orders sent ahead that no longer fit are set aside, and their sender gets the turn's full time."""
    actor = scene.match.actor
    if scene.match.over or not actor.plan:
        return
    if why := turn.objection(scene.match, actor.plan.orders):
        to = PUBLIC if actor.plan.posted else actor.name
        scene.events.append(Event(to, Note("plan_set_aside", name=actor.name, why=why)))
        actor.plan = None
