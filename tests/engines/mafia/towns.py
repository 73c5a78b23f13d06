"""Towns of random roles, and random orders for them."""

from copy import deepcopy

from engines.contract import Submission
from engines.events import Refused
from engines.mafia import ENGINE, abilities
from engines.mafia.catalog import KINDS, MODIFIERS, Side
from engines.rulings import Rulings
from engines.table import Table
from parsers.orders.order import Order
from pbp.rehearsal.scenarios.fixed_dice import FixedDice

DICE = FixedDice(b"seed")
POWERS = [kind.name for kind in KINDS.values() if kind.action and not kind.side]
MEDDLERS = ["Roleblocker", "Jailkeeper", "Bus Driver", "Redirector", "Rolestopper", "Commuter"]


def random_role(chance, side):
    """As a host writes it. Half of them change other actions, so that loops are common."""
    kinds = [kind.name for kind in KINDS.values() if kind.side in (None, Side(side))]
    modifiers = [modifier for modifier in MODIFIERS if chance.random() < 0.06]
    return " ".join([*modifiers, side, chance.choice(chance.choice((kinds, MEDDLERS)))])


def random_roles(chance, players):
    mafia = max(1, players // 4)
    return [random_role(chance, "Mafia" if seat < mafia else "Town") for seat in range(players)]


def start(roles, names=None):
    """The first step of a game that opens by night, with the roles in seat order."""
    names = names or [f"P{number:02}" for number in range(len(roles))]
    return ENGINE.start(Table(names, rules={"first_phase": "night"}, setup="\n".join(roles)), DICE, Rulings())


def random_orders(town, chance):
    """A legal message from everyone who has an action. One of the Mafia orders their kill."""
    messages = []
    for name in town.living:
        first, second = chance.sample([other for other in town.living if other != name], 2)
        slots = {
            "commute": {},
            "swap": {"target": first, "second": second},
            "redirect": {"target": first, "onto": second},
        }
        for action in abilities.usable(town, town.players[name])[:1]:
            messages.append(
                Submission(name, (Order(action.name, slots.get(action.name, {"target": first})),))
            )
        if name == town.mafia.members[0]:
            messages.append(Submission(name, (Order("kill", {"target": second}),)))
    return messages


def play_night(town, messages):
    town = deepcopy(town)
    for message in messages:
        ENGINE.submit(town, message)
    return ENGINE.resolve(town, DICE, Rulings())


def attempt(town, message):
    """The state after a message, and its events or its refusal."""
    try:
        step = ENGINE.submit(deepcopy(town), message)
    except Refused as refusal:
        return town, refusal.note
    return step.state, list(step.events)
