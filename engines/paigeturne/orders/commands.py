"""Orders for the Ruler, of which the newest two stand."""

import re
from collections.abc import Sequence
from string import capwords

from engines.events import Event, Note, Refused
from engines.paigeturne.muster import is_taken
from engines.paigeturne.naming import fault_in_name
from engines.paigeturne.rulebook import (
    EXERT_RATE,
    INFLUENCE,
    MAGICIAN,
    RESOURCES,
    RULER_ACTIONS,
    SPECIALIZATIONS,
    RulerAction,
)
from engines.paigeturne.state import Command, Kingdom, Realm
from engines.paigeturne.verbs import INSTEAD
from parsers.orders.order import HALF, Order

_FILLER = re.compile(
    r"^(?:(?:the|an?|my|our|some|more|new|relic|armaments?|of|called|named|with name)\b\W*)+"
    r"|\s+(?:again|some more)$",
    re.IGNORECASE,
)


def take_commands(kingdom: Kingdom, realm: Realm, orders: Sequence[Order]) -> list[Event]:
    commands = [_command(kingdom, realm, order) for order in orders]
    actions = [command.action for command in commands]
    if len(commands) > RULER_ACTIONS:
        raise Refused("too_many_commands", actions=actions)
    if len(set(actions)) < len(actions):
        raise Refused("same_command_twice", action=actions[0])
    standing = realm.orders.commands
    if len(commands) == 1 and actions[0] in (command.action for command in standing):
        realm.orders.commands = [commands[0] if each.action in actions else each for each in standing]
        return []
    kept = standing[:-1] if any(INSTEAD in order.cues for order in orders) else standing
    realm.orders.commands = [*kept, *commands][-RULER_ACTIONS:]
    dropped = [command for command in standing if command not in realm.orders.commands]
    return [Event(realm.seat, Note("commands_replaced", commands=dropped))] if dropped else []


def _command(kingdom: Kingdom, realm: Realm, order: Order) -> Command:
    action = RulerAction(order.verb)
    match action:
        case RulerAction.EXERT_INFLUENCE:
            return _exertion(order)
        case RulerAction.FORGE_RELIC:
            return Command(action, _relic(realm, _item(order)))
        case RulerAction.FORGE_ARMAMENTS:
            return _forging(kingdom, realm, _item(order))
        case RulerAction.RECRUIT:
            return _recruitment(realm, order)
    return Command(action)


def _exertion(order: Order) -> Command:
    """The player may say what they spend, what they get, both, or neither, which spends all there is."""
    spend, wanted = order.amounts("spend"), order.text("resource")
    stated = {
        amount for amount in (spend.get(INFLUENCE), order.args.get("influence")) if isinstance(amount, int)
    }
    if "count" in order.args:
        stated.add(order.number("count") * EXERT_RATE)
    is_exchange = wanted != INFLUENCE and set(spend) <= {INFLUENCE} and HALF not in spend.values()
    if not is_exchange or len(stated) > 1 or any(amount <= 0 or amount % EXERT_RATE for amount in stated):
        raise Refused("exert_rate", rate=EXERT_RATE)
    return Command(RulerAction.EXERT_INFLUENCE, wanted, next(iter(stated), None))


def _item(order: Order) -> str:
    return _checked(capwords(_FILLER.sub("", order.text("item").strip(' :-().!"“”')))).replace(" Of ", " of ")


def _checked(name: str) -> str:
    if fault := fault_in_name(name):
        raise Refused(fault.macro, **fault.facts)
    return name


def _unfinished(realm: Realm, item: str) -> list[str]:
    return [relic for relic in realm.forge if set(item.split()) <= set(relic.split())]


def _relic(realm: Realm, item: str) -> str:
    """Part of an unfinished Relic's name means that Relic, and any other name begins a new one."""
    meant = _unfinished(realm, item)
    if item in realm.forge or (item and not meant):
        return item
    if len(meant) != 1:
        raise Refused("which_relic")
    return meant[0]


def _forging(kingdom: Kingdom, realm: Realm, item: str) -> Command:
    if not item or item in RESOURCES:
        raise Refused("which_armament", types=kingdom.armaments[:3])
    if item not in kingdom.armaments and _unfinished(realm, item):
        return Command(RulerAction.FORGE_RELIC, _relic(realm, item))
    known = [each for each in (*kingdom.armaments, *realm.ledger.armaments) if each in (item, f"{item}s")]
    return Command(RulerAction.FORGE_ARMAMENTS, known[0] if known else item)


def _recruitment(realm: Realm, order: Order) -> Command:
    kind, name = order.text("class"), _checked(order.text("name"))
    if kind == MAGICIAN and not order.text("specialization"):
        raise Refused("which_specialization", name=name, specializations=SPECIALIZATIONS)
    if is_taken(realm, name):
        raise Refused("name_taken", name=name)
    art = order.text("specialization") if kind == MAGICIAN else ""
    return Command(RulerAction.RECRUIT, kind, name=name, specialization=art)
