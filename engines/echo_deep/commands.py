"""Turns a message's orders into the commands that each figure will carry out."""

from collections.abc import Iterator, Sequence

from engines.echo_deep.forces import can_command, pick
from engines.echo_deep.free_words import find_words, pursuit_meant
from engines.echo_deep.plans import Plan
from engines.echo_deep.sheet import Nature
from engines.echo_deep.state import Figure, Lord, Orders, Rank, State
from engines.echo_deep.verbs import PURSUE, PURSUIT_VERBS, TITLE
from engines.events import Event, Refused
from engines.relay import SEND_MESSAGE, pass_on
from parsers.orders.order import CARRIED, Order

EVERYDAY_TALK = ("hold", "help")
"""With no subject these change nothing, so that "Hold on, let me think" does not halt the Lord."""


def take_orders(state: State, lord: Lord, orders: Sequence[Order]) -> list[Event]:
    if lord.out:
        raise Refused("you_are_out")
    messages = [order for order in orders if order.verb == SEND_MESSAGE.name]
    talk = [order for order in orders if order.verb in EVERYDAY_TALK and "who" not in order.args]
    if commands := [order for order in orders if order not in messages + talk]:
        _give(state, lord, list(_doers(state, lord, commands)))
        lord.has_ordered = True
    anonymous = state.rules.anonymous_messages
    return [event for message in messages for event in pass_on(lord.seat, message, anonymous=anonymous)]


def concerns(
    state: State, lord: Lord, orders: Sequence[Order], standing: Sequence[Order]
) -> Iterator[set[str]]:
    """The commands of the figures that an order names, or the Lord's pursuit or spell.

    Who is in a group, and what counts as help, rest on earlier orders. To rest also ends a pursuit.
    """
    forces = {figure.name: figure for figure in state.forces(lord.seat)}
    person, party = {name for name in forces if forces[name].rank is Rank.LORD}, set[str]()
    for order, goes_on in zip(orders, _carried(orders), strict=True):
        party = (party if goes_on else set(order.amounts("who")) or person) | set(order.amounts("with"))
        if order.verb in PURSUIT_VERBS:
            yield {"pursuit"} if party == person and _is_new_pursuit(lord, order, standing) else set()
        elif order.verb == "cast":
            yield {"spell"} if party == person and lord.sheet.nature is Nature.MAGE else set()
        elif party <= forces.keys() and order.verb not in (*EVERYDAY_TALK, "rest"):
            yield {f"commands of {name}" for name in party}
        else:
            yield set()


def _is_new_pursuit(lord: Lord, order: Order, standing: Sequence[Order]) -> bool:
    """Or else it may be short for one that was named before."""
    words = _pursuit_words(order)
    named = {_pursuit_words(other) for other in standing if other.verb in PURSUIT_VERBS}
    named |= {pursuit.words for pursuit in lord.pursuits}
    return not any(find_words(words, [other]) for other in named - {words})


def _doers(state: State, lord: Lord, orders: Sequence[Order]) -> Iterator[tuple[Figure, Order]]:
    """Pairs each order with each figure that it is for. One that names nobody is the Lord's own."""
    spoken_for = {name for order in orders for slot in ("who", "with") for name in order.amounts(slot)}
    party: list[Figure] = []
    for order, goes_on in zip(orders, _carried(orders), strict=True):
        if not goes_on:
            party = pick(state, lord.seat, order.amounts("who"), spoken_for) or [state.person_of(lord.seat)]
        spoken_for |= {figure.name for figure in party}
        party += [
            other for other in pick(state, lord.seat, order.amounts("with"), spoken_for) if other not in party
        ]
        for figure in party:
            spoken_for.add(figure.name)
            yield figure, order


def _carried(orders: Sequence[Order]) -> list[bool]:
    """Whether each is for the party of the one before. Once restated, it may follow another's order."""
    return [
        at > 0 and CARRIED in order.cues and order.amounts("who") == orders[at - 1].amounts("who")
        for at, order in enumerate(orders)
    ]


def _give(state: State, lord: Lord, orders: Sequence[tuple[Figure, Order]]) -> None:
    """A message's commands to a figure run one after another, and replace those of earlier messages."""
    own = [order for figure, order in orders if figure.rank is Rank.LORD]
    if any(order.verb == "rest" for order in own):
        lord.pursuing = ""
    # The pursuit is settled first, wherever it was written, so that units can be set to help with it.
    pursuits = {_set_pursuit(lord, order) for order in own if order.verb in PURSUIT_VERBS}
    if len(pursuits) > 1:
        raise Refused("one_pursuit", pursuits=sorted(pursuits))
    plans: dict[str, Plan] = {}
    for figure, order in orders:
        is_lord = figure.rank is Rank.LORD
        if is_lord and order.verb == "cast" and lord.sheet.nature is Nature.MAGE:
            lord.spell = order.text("what")
        elif not (is_lord and order.verb in PURSUIT_VERBS):
            if figure.name not in plans:
                plans[figure.name] = Plan(state, figure)
            plans[figure.name].add(order)
            figure.orders.claims_title |= TITLE in order.cues and figure.rank is Rank.LIEUTENANT


def _pursuit_words(order: Order) -> str:
    return order.text("what") if order.verb == PURSUE.name else f"{order.verb} {order.text('what')}"


def _set_pursuit(lord: Lord, order: Order) -> str:
    words = _pursuit_words(order)
    lord.pursuing = pursuit_meant(lord, words) or words
    if not lord.pursuing:
        raise Refused("which_pursuit", pursuits=[pursuit.words for pursuit in lord.pursuits])
    return lord.pursuing


def strike_out(state: State, lord: Lord) -> None:
    """Those who are away carry on, since nobody could give them new orders."""
    lord.pursuing = lord.spell = ""
    lord.has_ordered = False
    for figure in state.forces(lord.seat):
        if can_command(state, figure):
            figure.orders = Orders()
