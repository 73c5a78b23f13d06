"""Orders in a mail's subject, with or without more in its body."""

from parsers.orders.context import Context
from parsers.orders.grammar import Grammar
from parsers.orders.reader import read_orders
from parsers.orders.reading import Doubt, Reading, Why
from parsers.words import OwnWords


def read_with_subject(
    subject: str, body: OwnWords, grammar: Grammar, context: Context | None = None
) -> tuple[str, Reading]:
    """Returns the text that was read, and its reading."""
    in_body = read_orders(body, grammar, context=context)
    in_subject = read_orders(OwnWords(subject), grammar) if subject else Reading()
    if in_subject.is_talk or in_body.doubt:
        return body.text, in_body
    text = f"{subject}\n{body.text}"
    if in_subject.doubt or in_body.is_talk:
        # The body may finish what the subject began, as a ping's words do, or take it back.
        together = read_orders(OwnWords(text), grammar, context=context)
        return (body.text, in_body) if in_body.orders and not together.orders else (text, together)
    if all(order in in_body.orders for order in in_subject.orders):
        return body.text, in_body
    readings = (in_body.orders, in_subject.orders + in_body.orders, in_subject.orders)
    return text, Reading(doubt=Doubt(Why.UNCLEAR, (0, len(subject)), readings))
