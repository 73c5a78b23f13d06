"""Spells, feats, manoeuvres, skills and all else that has no rule here: the dice are rolled for the GM."""

from engines.crown import effect_verbs, effects, verbs
from engines.crown.actions.aim import square_named, target_of
from engines.crown.rolls import Handful, Roll, Term, d20
from engines.crown.scene import Scene
from engines.crown.squares import distance
from engines.crown.stat_block import SAVES, SKILLS
from engines.crown.state import Contender, Figure, Match
from engines.crown.stats import modifiers, terms
from engines.crown.verbs import among
from engines.events import Note, Refused
from engines.rulings import Question, Ruling
from parsers.orders.order import Order

GLOW_PENALTY = -10
SKILL_OF_VERB = {verbs.HIDE.name: "Stealth", verbs.TUMBLE.name: "Acrobatics"}


class BadRuling(Refused):
    """The fault is in the GM's answer, not in the player's order."""


def put_to_gm(scene: Scene, order: Order) -> None:
    match, actor = scene.match, scene.match.actor
    target = _target(match, order)
    if scene.rehearsal:
        return
    key = scene.key("check", actor.name)
    check = d20(scene.dice, _check_terms(match, order), *key)
    dice = (
        Handful.read(order.text("dice")).roll(scene.dice, "effect", *key[1:]) if order.text("dice") else None
    )
    attempt = Note(
        "attempts",
        name=actor.name,
        order=order,
        check=check,
        dice=dice,
        saves={each.name: _saves(scene, each) for each in _at_risk(match, order, target)},
    )
    question = Note(
        "rule_on_attempt",
        attempt=attempt,
        name=actor.name,
        square=actor.square,
        is_king=actor is match.king,
        decoy=match.crown.decoy,
        target=target and _in_brief(match, target),
    )
    suggested = Ruling(effects=_likely_effects(match, target, dice))
    narration = Note("attempt_works" if suggested.effects else "attempt_changes_nothing")
    ruling = scene.rulings.ask(Question(" ".join(map(str, key)), question, suggested, narration))
    if any(among(effect, effect_verbs.GIVE_BACK) for effect in ruling.effects):
        if scene.events:
            raise BadRuling("too_late_to_give_back")
        scene.given_back = True
    else:
        scene.tell(attempt.macro, **attempt.facts)
    if ruling == Ruling():
        scene.tell("attempt_changes_nothing")
    try:
        effects.apply(scene, ruling, by=actor.name)
    except Refused as refusal:
        raise BadRuling(refusal.note.macro, **refusal.note.facts) from refusal


def _target(match: Match, order: Order) -> Figure | None:
    if order.text("target"):
        return target_of(match, order)
    return match.figure_at(square_named(match.board, order.text("square"))) if order.text("square") else None


def _check_terms(match: Match, order: Order) -> list[Term]:
    actor, words = match.actor, order.text("what").casefold()
    if among(order, *verbs.MANOEUVRES):
        return [Term("CMB", actor.block.numbers.get("CMB", 0)), *modifiers(actor, "attack")]
    named = (skill for skill in SKILLS if skill.casefold() in words and not among(order, verbs.CAST))
    skill = SKILL_OF_VERB.get(order.verb) or next(named, "")
    glow = GLOW_PENALTY if skill == "Stealth" and actor is match.king else 0
    return [Term(skill, actor.block.numbers.get(skill, 0)), Term("glow", glow)]


def _at_risk(match: Match, order: Order, target: Figure | None) -> list[Contender]:
    """Who may have to save: the target, or everyone else where a spell names none."""
    others = [each for each in match.standing() if each is not match.actor]
    if target and order.text("target") and not among(order, *verbs.MANOEUVRES):
        return [each for each in others if each.name == target.name]
    return others if among(order, verbs.CAST) else []


def _saves(scene: Scene, contender: Contender) -> dict[str, Roll]:
    """One die, with each of the three bonuses, since only the GM knows which save is called for."""
    key = scene.key("save", contender.name)
    return {save: d20(scene.dice, terms(contender, save), *key) for save in SAVES}


def _in_brief(match: Match, target: Figure) -> dict[str, object]:
    contender = match.contenders[target.name]
    return {
        "name": target.name,
        "square": target.square,
        "feet": distance(match.actor.square, target.square),
        "in_sight": match.board.in_sight(match.actor.square, target.square),
        "is_king": contender is match.king,
        "hp": contender.hp,
        "armour": terms(contender, "AC"),
        "cmd": contender.block.numbers.get("CMD"),
    }


def _likely_effects(match: Match, target: Figure | None, dice: Roll | None) -> tuple[Order, ...]:
    """Dice aimed at an enemy are taken for damage, and at a friend for healing."""
    if not target or not dice:
        return ()
    if target.illusion:
        return (Order(effect_verbs.DISPEL.name),)
    effect = effect_verbs.HEAL if target.name in match.team(match.actor.side) else effect_verbs.WOUND
    return (Order(effect.name, {"who": target.name, "amount": max(1, dice.total)}),)
