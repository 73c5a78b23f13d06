"""What the GM's rulings can do to a match."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from engines.crown import victory
from engines.crown.actions.aim import figures_named, square_named
from engines.crown.board import Terrain
from engines.crown.combat import strike
from engines.crown.ground import enter
from engines.crown.paths import paths_from
from engines.crown.scene import Scene
from engines.crown.stat_block import SAVES
from engines.crown.state import Contender, Figure, Match, Modifier
from engines.crown.succession import enthrone, settle_crown
from engines.crown.verbs import SQUARE
from engines.crown.wounds import end_decoy, fell, heal, take_out, wound
from engines.events import Refused
from engines.rulings import Ruling
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb
from parsers.orders.order import Order

STATS = ("attack", "damage", "AC", "saves", *SAVES, "Speed", "concealment")

WHO = Slot("who")
AMOUNT = Slot("amount", Takes.NUMBER)
BY = Slot("by", after=("by",), required=False)
WHERE = replace(SQUARE, required=True)
TO = replace(WHERE, after=("to",))

WOUND = Verb("wound", ("wound", "damage", "hurt"), (WHO, AMOUNT, BY), examples=("wound {player} 7",))
HEAL = Verb("heal", ("heal", "cure"), (WHO, AMOUNT), examples=("heal {player} 7",))
KILL = Verb("kill", ("kill", "knock out", "slay"), (WHO, BY), examples=("knock out {player}",))
STRIKE = Verb("strike", ("strike",), (WHO, BY), examples=("strike {player}",))
MOVE = Verb("move", ("move",), (WHO, TO), examples=("move {player} to B2",))
TELEPORT = Verb("teleport", ("teleport",), (WHO, TO))
MODIFY = Verb(
    "modify",
    ("modify", "give"),
    (WHO, Slot("stat", among="stat"), AMOUNT, Slot("rounds", Takes.NUMBER, after=("for",), required=False)),
    examples=("modify {player} attack -2 for 3 rounds",),
)
CREATE = Verb(
    "create", ("create",), (Slot("terrain", among="terrain"), WHERE), examples=("create wall at B2",)
)
CLEAR = Verb("clear", ("clear",), (WHERE,))
CROWN = Verb("crown", ("crown", "transfer the crown to"), (WHO,))
DISPEL = Verb("dispel", ("dispel the decoy", "reveal the decoy"))
AMEND = Verb("amend", ("amend",), (WHO, Slot("stats", Takes.MESSAGE)), examples=('amend {player}: "HP 40"',))
BAR = Verb("bar", ("bar",), (WHO,))
END = Verb(
    "end", ("end the game",), (replace(WHO, after=("for",), required=False),), examples=("end the game",)
)


def grammar(match: Match) -> Grammar:
    vocabulary = {
        PLAYERS: [Name(name) for name in match.contenders],
        "stat": [Name(stat) for stat in STATS],
        "terrain": [Name(terrain) for terrain in get_args(Terrain)],
    }
    verbs = (WOUND, HEAL, KILL, STRIKE, MOVE, TELEPORT, MODIFY, CREATE, CLEAR, CROWN, DISPEL, AMEND, BAR, END)
    return Grammar(verbs, vocabulary)


def apply(scene: Scene, ruling: Ruling, *, by: str = "") -> None:
    """`by` is whose action is ruled on, and so who slays a king unless the effect names another."""
    if ruling.narration:
        scene.tell("narration", words=ruling.narration)
    for effect in ruling.effects:
        if not scene.match.over:
            EFFECTS[effect.verb](scene, replace(effect, args={"by": by} | effect.args))
    settle_crown(scene)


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
        if effect.verb == TELEPORT.name or square not in paths_from(match.board, mover.square):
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


def _end(scene: Scene, effect: Order) -> None:
    match, winner = scene.match, effect.text("who")
    sides = [match.contenders[winner].side] if winner else victory.leading_sides(match)
    victory.conclude(scene, sides, "ended")


EFFECTS: dict[str, Callable[[Scene, Order], None]] = {
    WOUND.name: _wound,
    HEAL.name: _heal,
    KILL.name: _kill,
    BAR.name: _bar,
    STRIKE.name: _strike,
    MOVE.name: _move,
    TELEPORT.name: _move,
    MODIFY.name: _modify,
    CREATE.name: _reshape,
    CLEAR.name: _reshape,
    CROWN.name: _crown,
    DISPEL.name: lambda scene, _: end_decoy(scene),
    AMEND.name: _amend,
    END.name: _end,
}
