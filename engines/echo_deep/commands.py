"""Turns a message's orders into the commands that each figure will carry out."""

from collections.abc import Sequence

from engines.echo_deep.forces import can_command, pick
from engines.echo_deep.free_words import find_words
from engines.echo_deep.plans import Plan
from engines.echo_deep.sheet import Nature
from engines.echo_deep.state import Figure, Lord, Orders, Rank, State
from engines.echo_deep.verbs import PURSUE, PURSUITS, TITLE
from engines.events import Event, Refused
from engines.relay import SEND_MESSAGE, pass_on
from parsers.orders.order import CARRIED, Order


def take_orders(state: State, lord: Lord, orders: Sequence[Order]) -> list[Event]:
    """A message's commands to a figure run one after another, and replace those of earlier messages."""
    if lord.out:
        raise Refused("you_are_out")
    person = state.person_of(lord.seat)
    events: list[Event] = []
    plans: dict[str, Plan] = {}
    by_name = {name for order in orders for slot in ("who", "with") for name in order.amounts(slot)}
    pursued: set[str] = set()
    doers = [person]
    commands: list[tuple[Figure, Order]] = []
    for order in orders:
        if order.verb == SEND_MESSAGE.name:
            events += pass_on(lord.seat, order, anonymous=state.rules.anonymous_messages)
            continue
        lord.has_ordered = True
        spoken_for = by_name | {figure.name for figure, _ in commands}
        if CARRIED not in order.cues:
            doers = pick(state, lord.seat, order.amounts("who"), spoken_for) or [person]
        doers += [
            other for other in pick(state, lord.seat, order.amounts("with"), spoken_for) if other not in doers
        ]
        for figure in doers:
            if figure is person and order.verb in (*PURSUITS, PURSUE.name):
                pursued.add(_set_pursuit(lord, order))
            elif figure is person and order.verb == "cast" and lord.sheet.nature is Nature.MAGE:
                lord.spell = order.text("what")
            else:
                commands.append((figure, order))
    if len(pursued) > 1:
        raise Refused("one_pursuit", pursuits=sorted(pursued))
    for figure, order in commands:
        if figure.name not in plans:
            plans[figure.name] = Plan(state, figure)
        plans[figure.name].add(order)
        figure.orders.claims_title |= TITLE in order.cues and figure.rank is Rank.LIEUTENANT
        if figure is person and order.verb == "rest" and not pursued:
            lord.pursuing = ""
    return events


def _set_pursuit(lord: Lord, order: Order) -> str:
    words = order.text("what") if order.verb == PURSUE.name else f"{order.verb} {order.text('what')}"
    begun = [pursuit.words for pursuit in lord.pursuits]
    in_hand = [lord.pursuing] if lord.pursuing else []
    lord.pursuing = find_words(words, in_hand) or find_words(words, begun) or words
    if not lord.pursuing:
        raise Refused("which_pursuit", pursuits=begun)
    return lord.pursuing


def strike_out(state: State, lord: Lord) -> None:
    """Those who are away carry on, since nobody could give them new orders."""
    lord.pursuing = lord.spell = ""
    lord.has_ordered = False
    for figure in state.forces(lord.seat):
        if can_command(state, figure):
            figure.orders = Orders()
