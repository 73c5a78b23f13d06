"""Anonymous pings, and the one reply that each allows."""

from collections.abc import Sequence

from engines.dice import Dice
from engines.events import Event, Note, Refused
from engines.trekongedommer.state import Contest, Ping, Request
from engines.trekongedommer.verbs import REPLY
from parsers.orders.order import Order


def deliver_pings(contest: Contest, requests: Sequence[Request], dice: Dice) -> list[Event]:
    """Pings are numbered in the order of their words, which says nothing of who sent them, or when."""
    events = []
    for request in sorted(dice.shuffled(requests, "pings"), key=lambda request: request.message):
        if request.target == contest.dod:
            continue
        number = 1 + sum(ping.target == request.target for ping in contest.pings)
        contest.pings.append(Ping(request.by, request.target, number, contest.day + 1, request.message))
        answer = Order(REPLY.name, {"ping": number}) if request.target in contest.living else None
        note = Note("pinged", number=number, message=request.message, answerable=answer is not None)
        events.append(Event(request.target, note, answer))
    return events


def todays_pings(contest: Contest, seat: str) -> list[Ping]:
    if contest.tonight:
        return []
    return [ping for ping in contest.pings if ping.target == seat and ping.day == contest.day]


def take_reply(contest: Contest, seat: str, order: Order) -> list[Event]:
    """The receipt is the same whether or not the reply reaches anyone."""
    ping = _ping_meant(contest, seat, order.number("ping"))
    if ping.answered:
        raise Refused("already_replied", number=ping.number)
    ping.answered = True
    message = order.text("message")
    receipt = Event(seat, Note("reply_taken", number=ping.number, message=message))
    if ping.sender == contest.dod or ping.sender not in contest.living:
        return [receipt]
    return [receipt, Event(ping.sender, Note("ping_answered", by=seat, message=message))]


def _ping_meant(contest: Contest, seat: str, number: int) -> Ping:
    pings = todays_pings(contest, seat)
    if not pings:
        raise Refused("no_ping_to_answer")
    meant = [ping for ping in pings if number in (0, ping.number)]
    if len(meant) != 1:
        raise Refused("which_ping", numbers=[ping.number for ping in pings])
    return meant[0]
