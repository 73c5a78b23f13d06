"""Sorts the orders of one message by their kind."""

from collections.abc import Sequence

from engines.events import Event, Note
from engines.paigeturne import verbs
from engines.paigeturne.orders.bargains import take_acceptance, take_gift, take_offer
from engines.paigeturne.orders.commands import take_commands
from engines.paigeturne.orders.forces import take_disbanding, take_equipping
from engines.paigeturne.orders.plans import take_plans, units_concerned
from engines.paigeturne.rulebook import RULER_ACTIONS, Action, RulerAction
from engines.paigeturne.state import Kingdom, Orders, Realm
from engines.paigeturne.vocabulary import ALL_HEROES, ALL_OF_KIND, EVERYONE, OTHERS
from engines.relay import SEND_MESSAGE, pass_on
from parsers.orders.order import Order

_FOR_RULER, _FOR_UNITS = frozenset(RulerAction), frozenset({*Action, verbs.STAY.name})


def take_orders(kingdom: Kingdom, realm: Realm, orders: Sequence[Order]) -> list[Event]:
    events: list[Event] = []
    for_units: list[Order] = []
    for_ruler: list[Order] = []
    for order in orders:
        if order.verb == verbs.WITHDRAW.name:
            events += withdraw(realm)
            for_units, for_ruler = [], []
        elif order.verb in _FOR_RULER:
            for_ruler.append(order)
        elif order.verb not in _FOR_UNITS:
            events += _take_free_order(kingdom, realm, order)
        elif order.text("who") in ("", realm.ruler.name):
            _take_petition(realm, order)
        else:
            for_units.append(order)
    take_plans(realm, for_units, kingdom.atlas)
    return events + take_commands(kingdom, realm, for_ruler)


def concerns(realm: Realm, orders: Sequence[Order]) -> list[set[str]]:
    """Units' plans, or both of the Ruler's actions. One action alone joins those that stand."""
    names_both = sum(order.verb in _FOR_RULER for order in orders) == RULER_ACTIONS
    for_units = [order for order in orders if order.verb in _FOR_UNITS]

    def concerns_of(order: Order) -> set[str]:
        if order.verb in _FOR_UNITS:
            return units_concerned(realm, order, for_units)
        return {realm.ruler.name} if order.verb in _FOR_RULER and names_both else set()

    return [concerns_of(order) for order in orders]


def withdraw(realm: Realm) -> list[Event]:
    partners, realm.orders = list(realm.orders.offers), Orders()
    return [Event(partner, Note("trade_withdrawn", partner=realm.seat)) for partner in partners]


def _take_free_order(kingdom: Kingdom, realm: Realm, order: Order) -> list[Event]:
    """One that uses nobody's action."""
    match order.verb:
        case SEND_MESSAGE.name:
            return pass_on(realm.seat, order, anonymous=kingdom.rules.anonymous_messages)
        case verbs.TRADE.name | verbs.BUY.name:
            return take_offer(kingdom, realm, order)
        case verbs.ACCEPT.name:
            return take_acceptance(kingdom, realm, order)
        case verbs.GIVE.name:
            take_gift(realm, order)
        case verbs.EQUIP.name | verbs.ISSUE.name:
            take_equipping(realm, order)
        case verbs.DISBAND.name:
            take_disbanding(realm, order)
    return []


def _take_petition(realm: Realm, order: Order) -> None:
    """No rule covers a Ruler who does a Hero's work, either."""
    verb = "" if order.verb == Action.ATTEMPT else order.verb
    words = " ".join(filter(None, (verb, order.text("region"), order.text("aim"))))
    if verb != verbs.STAY.name and words not in realm.orders.petitions:
        realm.orders.petitions.append(words)


def are_apart(one: Order, other: Order) -> bool:
    """Whether they are for two units, or are two different things that the Ruler does."""
    doers = {one.text("who"), other.text("who")}
    if doers == {""}:
        return one.verb != other.verb
    return len(doers) == 2 and ("" in doers or doers.isdisjoint({OTHERS, EVERYONE, ALL_HEROES, *ALL_OF_KIND}))
