"""Takes a player's message. One part's fault never costs them the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engines.contract import Submission
from engines.events import PUBLIC, Event, Note, Refused
from engines.freeform import rolls, verbs
from engines.freeform.reading import addressees_unknown
from engines.freeform.state import Campaign, Dispatch, Player
from engines.relay import deliver
from parsers.orders.order import Order

MOST_CHARACTERS, MOST_DISPATCHES, MOST_MESSAGES = 400_000, 100, 30


def take(campaign: Campaign, submission: Submission) -> list[Event]:
    seat, player = submission.seat, campaign.players[submission.seat]
    if player.out:
        raise Refused("you_are_out")
    events = list[Event]()
    for order in submission.orders:
        if order.verb == verbs.REPLACE.name:
            events += _replace(player, submission)
        elif order.verb == verbs.ORDERS.name:
            events += _keep(player, submission, order.text("text"))
    written = [o for o in submission.orders if o.verb in (verbs.WRITE.name, verbs.MISADDRESSED.name)]
    for order in written[:MOST_MESSAGES]:
        events += _pass_on(campaign, seat, order)
    if written[MOST_MESSAGES:]:
        events.append(Event(seat, Note("too_many_messages", most=MOST_MESSAGES)))
    has_orders = any(order.verb == verbs.ORDERS.name for order in submission.orders)
    if written and (has_orders or submission.attachments):
        events.append(
            Event(seat, Note("words_only", has_orders=has_orders, has_files=bool(submission.attachments)))
        )
    reader = PUBLIC if submission.in_thread else seat
    return [*events, *(Event(reader, note) for note in rolls.roll_for_player(player, submission))]


def _replace(player: Player, submission: Submission) -> list[Event]:
    gone, player.dispatches = len(player.dispatches), []
    return [Event(submission.seat, Note("replaced", count=gone))] if gone else []


def _keep(player: Player, submission: Submission, text: str) -> Iterator[Event]:
    player.dispatches.append(Dispatch(text, submission.attachments, submission.in_thread))
    length = sum(len(dispatch.text) for dispatch in player.dispatches)
    if len(player.dispatches) > MOST_DISPATCHES or length > MOST_CHARACTERS:
        raise Refused("too_many_orders", messages=MOST_DISPATCHES, characters=MOST_CHARACTERS)
    if not submission.in_thread and (unknown := addressees_unknown(text)):
        yield Event(submission.seat, Note("kept_not_passed_on", names=unknown[:5]))


def _pass_on(campaign: Campaign, sender: str, order: Order) -> list[Event]:
    message, custom = order.text("message"), campaign.rules.messages
    to = order.names("to")
    anonymous = custom == "anonymous" or verbs.ANONYMOUSLY in order.cues
    if why := _obstacle(campaign, order, to, anonymous):
        others = [name for name in campaign.playing if name != sender]
        note = Note("not_passed_on", why=why, to=to or [order.text("typed")], message=message, others=others)
        return [Event(sender, note)]
    answer = None if anonymous else Order(verbs.WRITE.name, {"to": [sender]})
    events = []
    for name in to:
        event = deliver(name, message, signed=None if anonymous else sender, answer=answer)
        also = [other for other in to if other != name]
        events.append(
            replace(event, note=Note("relayed_to_several", note=event.note, also=also)) if also else event
        )
    gives_name = anonymous and sender.casefold() in message.casefold()
    echo = Note("passed_on", to=to, message=message, anonymous=anonymous, gives_name=gives_name)
    return [*events, Event(sender, echo)]


def _obstacle(campaign: Campaign, order: Order, to: Sequence[str], anonymous: bool) -> str:
    obstacles = {
        "off": campaign.rules.messages == "off",
        "name": not to,
        "empty": not order.text("message"),
        "out": any(campaign.players[name].out for name in to),
        "unsigned": anonymous and campaign.rules.messages == "signed",
    }
    return next((name for name, found in obstacles.items() if found), "")
