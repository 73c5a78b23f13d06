"""Reads a post in the thread: its marked votes, and the prose between them."""

from parsers.orders.found import Step
from parsers.orders.marked import is_like_a_vote, marked_spans, read_marked
from parsers.orders.passage import Language, Passage
from parsers.orders.prose import read_prose
from parsers.orders.tokens import Tokens
from parsers.words import OwnWords, Span


def read_post(words: OwnWords, language: Language) -> list[Step]:
    text = words.text
    marked: list[Step] = []
    plain: list[Step] = []
    emphasised: list[Span] = []
    read_to = 0

    def read_plain(end: int) -> None:
        plain.extend(read_prose(Passage(Tokens(text, (read_to, end)), language), emphasised))

    for start, end in marked_spans(words):
        steps = read_marked(text, (max(start, read_to), end), language) if end > read_to else []
        if steps is None:
            emphasised.append((start, end))
        elif steps:
            read_plain(max(start, read_to))
            marked += steps
            read_to = max(end, steps[-1].span[1])
    read_plain(len(text))
    if not marked:
        return plain
    return sorted(
        _without_replaced(marked) + _beside_marked(plain, marked, language), key=lambda step: step.span
    )


def _verb(step: Step) -> str:
    return step.orders[0].verb if step.orders else ""


def _without_replaced(marked: list[Step]) -> list[Step]:
    """Nobody need ask what a vote meant if a clear one follows it."""
    last_clear = {_verb(step): at for at, step in enumerate(marked) if not step.why}
    return [step for at, step in enumerate(marked) if not step.why or last_clear.get(_verb(step), -1) < at]


def _beside_marked(plain: list[Step], marked: list[Step], language: Language) -> list[Step]:
    """Somebody who marks a vote is only talking when they write "vote" unmarked."""
    votes = {verb.name for verb in language.verbs if is_like_a_vote(verb)}
    voted = any(order.args for step in marked for order in step.orders)
    return [step for step in plain if _verb(step) not in votes or not (voted or step.why)]
