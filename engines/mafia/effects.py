"""What the GM can do by a ruling."""

from collections.abc import Sequence
from dataclasses import replace

from engines.effects import NOBODY_WINS, apply_effects, end_for_one
from engines.events import PUBLIC, Event, Note, Refused
from engines.mafia.actions import BLOCK, SHIELD
from engines.mafia.catalog import KINDS, Side
from engines.mafia.deaths import bury, finish
from engines.mafia.role_list import read_line
from engines.mafia.roles import Role
from engines.mafia.state import Deed, Town
from engines.relay import MESSAGE
from engines.rulings import Question, Ruling, Rulings
from engines.table import BadSetup
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb
from parsers.orders.order import Order

_WHO = Slot("who")
_ORDAINED = {"protect": SHIELD.name, "block": BLOCK.name}

EFFECTS = (
    Verb("kill", ("kill", "modkill"), (_WHO,), examples=("kill {player}",)),
    Verb("revive", ("revive", "resurrect"), (_WHO,), examples=("revive {player}",)),
    Verb("protect", ("protect",), (_WHO,), examples=("protect {player}",)),
    Verb("block", ("block", "roleblock"), (_WHO,), examples=("block {player}",)),
    Verb("result", ("result", "tell"), (_WHO, MESSAGE), examples=("result {player}: has a gun",)),
    Verb(
        "role",
        ("role", "make"),
        (_WHO, Slot("role", Takes.MESSAGE)),
        examples=("role {player}: 1-Shot Cop",),
    ),
    Verb(
        "convert",
        ("convert", "align"),
        (_WHO, Slot("side", among="side", after=("to", "with"))),
        examples=("convert {player} to {side}",),
    ),
    end_for_one("winner", among="side"),
)


def effects_grammar(town: Town) -> Grammar:
    sides = [Name(side.value) for side in Side]
    return Grammar(EFFECTS, {PLAYERS: [Name(name) for name in town.players], "side": sides})


def ask_about_stalemate(town: Town, rulings: Rulings) -> list[Event]:
    days = town.rules.stalemate_days
    if town.over or town.quiet_phases < 2 * days:
        return []
    town.quiet_phases = 0
    question = Question("stalemate", Note("stalemate", days=days), NOBODY_WINS, Note("stalemate_narration"))
    return apply_ruling(town, rulings.ask(question))


def before_the_night(town: Town, effects: Sequence[Order]) -> tuple[set[str], tuple[Order, ...]]:
    """Applies the blocks and protections. Returns who dies with the night's dead, and the other effects."""
    for effect in effects:
        if effect.verb in _ORDAINED:
            _apply(town, effect)
    doomed = {_living(town, effect.text("who")) for effect in effects if effect.verb == "kill"}
    return doomed, tuple(effect for effect in effects if effect.verb not in (*_ORDAINED, "kill"))


def apply_ruling(town: Town, ruling: Ruling) -> list[Event]:
    events = [Event(PUBLIC, Note("from_the_gm", words=ruling.narration))] if ruling.narration else []
    return events + apply_effects(
        ruling,
        lambda effect: _apply(town, effect),
        lambda winners: finish(town, Side(winners[0]) if winners else None),
    )


def _apply(town: Town, effect: Order) -> list[Event]:
    name = effect.text("who")
    player = town.players[name]
    match effect.verb:
        case "kill":
            return bury(town, [_living(town, name)], "ruling")
        case "revive":
            if player.alive or player.removed:
                raise Refused("cannot_revive", name=name, removed=player.removed)
            player.alive, player.shown = True, ""
            return [Event(name, Note("you_live")), Event(PUBLIC, Note("revived", name=name))]
        case "result":
            player.result = effect.text(MESSAGE.name)
            return [Event(name, Note("from_the_gm", words=player.result))]
        case "role":
            player.become(_read_role(effect.text("role"), player.role.side))
            town.orders.for_the_gm.pop(name, None)
        case "convert":
            player.role = _converted(player.role, Side(effect.text("side")))
        case _:
            town.ordained.append(Deed("", _ORDAINED[effect.verb], (_living(town, name),)))
    return []


def _living(town: Town, name: str) -> str:
    if not town.players[name].alive:
        raise Refused("target_is_dead", target=name)
    return name


def _read_role(words: str, side: Side) -> Role:
    try:
        place, *others = read_line(words, side if side in (Side.MAFIA, Side.THIRD_PARTY) else Side.TOWN)
    except BadSetup as fault:
        raise Refused("bad_role", words=words, fault=str(fault)) from None
    if others:
        raise Refused("bad_role", words=words, fault="")
    return place.role


def _converted(role: Role, side: Side) -> Role:
    """A Mason stays among the Masons, who are not told. Only a role that is an alignment changes with it."""
    kinds = [name for name in role.kinds if name not in list(Side)]
    return replace(role, side=side, kinds=(*kinds, *[side.value] * (side in KINDS)))
