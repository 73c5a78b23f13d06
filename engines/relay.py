"""Passes one player's words to another."""

from engines.events import Event, Note
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.order import Order

MESSAGE = Slot("message", Takes.MESSAGE)

SEND_MESSAGE = Verb(
    "message",
    (
        "message",
        "send a message to",
        "send word to",
        "write to",
        "whisper to",
        "pm",
        "msg",
        "tell",
        "pass this to",
        "pass this on to",
        "send a note to",
        "send a letter to",
    ),
    (Slot("to"), MESSAGE),
    nouns=("note", "letter"),
    examples=('message {player}: "Shall we be allies?"',),
    in_thread=False,
    anytime=True,
)


def deliver(to: str, message: str, *, signed: str | None, answer: Order | None = None) -> Event:
    """Unsigned, the event holds nothing that points to the sender."""
    return Event(to, Note("relayed", message=message, signed=signed, answerable=answer is not None), answer)


def echo(sender: str, to: str, message: str, *, anonymous: bool) -> Event:
    """Shows the sender exactly what is passed on, and warns if it gives them away."""
    gives_name = anonymous and sender.casefold() in message.casefold()
    return Event(sender, Note("relay_echo", to=to, message=message, gives_name=gives_name))


def pass_on(sender: str, order: Order, *, anonymous: bool) -> list[Event]:
    """Carries out a `SEND_MESSAGE` order."""
    to, message = order.text("to"), order.text("message")
    answer = None if anonymous else Order(SEND_MESSAGE.name, {"to": sender})
    return [
        deliver(to, message, signed=None if anonymous else sender, answer=answer),
        echo(sender, to, message, anonymous=anonymous),
    ]
