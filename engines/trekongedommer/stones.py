"""Takes a player's orders for the night. Whether they are accepted depends on nothing hidden from them."""

from collections.abc import Sequence

from engines import relay
from engines.events import Event, Note, Refused
from engines.trekongedommer.state import NOBODY, Contest, Night, Request
from engines.trekongedommer.verbs import ADDS, HOLD, KILL, PING, PROTECT, RESURRECT, SPARE, STONE
from parsers.orders.order import Order


def take_night_orders(contest: Contest, seat: str, orders: Sequence[Order]) -> list[Event]:
    night = contest.tonight
    if night is None:
        raise Refused("no_stones_by_day")
    if any(order.verb == SPARE.name for order in orders):
        orders = _spare(contest, night, seat, orders)
    if seat == contest.dod and orders and (own_kill := _own_kill(night, orders)):
        night.own_kill = own_kill.text("target")
        orders = [order for order in orders if order != own_kill]

    if orders and not any(ADDS in order.cues for order in orders):
        night.drop_requests(seat)
    adds = bool(night.requests_by(seat))
    for order in orders:
        _take(night, seat, order)
    _check(contest, seat, night.requests_by(seat), adds=adds)
    return [
        relay.echo(seat, order.text("target"), order.text("message"), anonymous=True)
        for order in orders
        if order.verb == PING.name and _request(seat, order) in night.requests
    ]


def owes_orders(contest: Contest, night: Night, name: str) -> bool:
    if contest.contestants[name].is_dod:
        return night.own_kill is None
    return contest.contestants[name].stones > 0 and not night.requests_by(name) and name not in night.holding


def protected_last_night(contest: Contest, seat: str) -> list[str]:
    requests = contest.past_nights[-1].requests_by(seat) if contest.past_nights else []
    return [request.target for request in requests if request.verb == PROTECT.name]


def refill(contest: Contest) -> list[Event]:
    if contest.refilled or any(contest.contestants[name].stones for name in contest.living):
        return []
    contest.refilled = True
    for contestant in contest.contestants.values():
        contestant.stones += 1
    return [Event(name, Note("refill", stones=one.stones)) for name, one in contest.contestants.items()]


def _spare(contest: Contest, night: Night, seat: str, orders: Sequence[Order]) -> list[Order]:
    """Calls off Dod's own kill, or else the kills that cost a stone. Returns the orders that are left."""
    last = max(at for at, order in enumerate(orders) if order.verb == SPARE.name)
    if seat != contest.dod or not night.own_kill:
        night.requests = [one for one in night.requests if (one.by, one.verb) != (seat, KILL.name)]
    if seat == contest.dod:
        night.own_kill = NOBODY
    return [order for order in orders[:last] if order.verb not in (KILL.name, SPARE.name)] + [
        *orders[last + 1 :]
    ]


def _own_kill(night: Night, orders: Sequence[Order]) -> Order | None:
    """Dod's first plain kill: one that mentions no stone, and is not added to an earlier message."""
    if ADDS in orders[0].cues:
        return None
    # With no kill standing, the "also" of "scan Ada and also kill Bo" has no kill to add to.
    paid = {STONE, ADDS} if night.own_kill else {STONE}
    return next((order for order in orders if order.verb == KILL.name and not paid & order.cues), None)


def _take(night: Night, seat: str, order: Order) -> None:
    if order.verb == HOLD.name:
        night.drop_requests(seat)
        night.holding.append(seat)
    elif _request(seat, order) not in night.requests:  # Saying a thing twice must not cost two stones.
        night.requests.append(_request(seat, order))


def _request(seat: str, order: Order) -> Request:
    return Request(seat, order.verb, order.text("target"), order.text("message"))


def _check(contest: Contest, seat: str, requests: Sequence[Request], *, adds: bool) -> None:
    stones = contest.contestants[seat].stones
    if len(requests) > stones:
        raise Refused("too_many_stones", asked=len(requests), stones=stones, adds=adds)
    for request in requests:
        if request.verb == PROTECT.name and request.target in protected_last_night(contest, seat):
            raise Refused("protected_last_night", target=request.target)
        if request.verb == RESURRECT.name and contest.contestants[request.target].removed:
            raise Refused("beyond_resurrection", target=request.target)
