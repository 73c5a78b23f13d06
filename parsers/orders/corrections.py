"""Second thoughts within one message: "kill Ada... no wait, kill Bo"."""

from parsers.orders.clause import Clause
from parsers.orders.english import is_filler
from parsers.orders.found import Step
from parsers.orders.order import Order
from parsers.orders.reading import Why

REACH = 20
"""How many steps back a correction can apply."""


def correct(steps: list[Step], replacement: Step, clause: Clause) -> None:
    """Takes out the step that the replacement stands in for: the last with its subject, or its verb."""
    subject = next((slot.name for slot in clause.verb.slots if slot.subject), "")

    def likeness(order: Order) -> object:
        return order.args.get(subject) or order.verb

    wanted = [likeness(order) for order in replacement.orders]
    for at in reversed(range(max(0, len(steps) - REACH), len(steps))):
        if any(likeness(order) in wanted for order in steps[at].orders):
            del steps[at]
            return
    if steps:
        take_back(steps)


def take_back(steps: list[Step]) -> None:
    """After several orders, "scratch that" may mean the last or all of them."""
    last = steps.pop()
    if steps:
        steps[-1].doubt(Why.UNCLEAR)
        steps[-1].doubtful = steps[-1].doubtful or (steps[-1].span[0], last.span[1])


def is_bare_refusal(words: list[str]) -> bool:
    """As in "Actually, don't."."""
    return words[-2:] == ["do", "not"] and all(map(is_filler, words[:-2]))


def says_instead(clause: Clause) -> bool:
    """It is no correction in "scan Bo instead of Ada", unless Ada was ordered: then the order is unsure."""
    words = clause.filling.passage.words
    last = clause.filling.end + (words[clause.filling.end] == ",")
    return any(words[at] == "instead" and words[at + 1] != "of" for at in range(clause.start, last + 1))


def may_correct(clause: Clause) -> bool:
    """These words may add to the last order or replace it."""
    words = clause.filling.passage.words[clause.start : clause.filling.end]
    hinted = not {"actually", "instead", "oops", "no"}.isdisjoint(words[: clause.opening.end - clause.start])
    return (hinted or "instead" in words) and "also" not in words and "too" not in words
