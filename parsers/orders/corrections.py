"""Second thoughts within one message: "kill Ada... no wait, kill Bo"."""

from parsers.orders.found import Step
from parsers.orders.phrases import listed
from parsers.orders.reading import Why

TAKING_BACK = listed("""
    no wait, wait no, scratch that, scrap that, strike that, cancel that, forget that, ignore that,
    belay that, disregard that, never mind, nevermind, nvm, on second thought, on second thoughts,
    changed my mind, change of plan, change of plans, correction, i mean, i meant, make that, or rather,
    actually no
""")


def correct(steps: list[Step], replacement: Step) -> None:
    """Takes out the step that the replacement stands in for: the last with its verb, or the only one."""
    verbs = {order.verb for order in replacement.orders}
    recent = range(len(steps) - 1, max(len(steps) - 10, -1), -1)
    alike = next((at for at in recent if verbs.intersection(order.verb for order in steps[at].orders)), None)
    if alike is not None:
        del steps[alike]
    elif steps:
        take_back(steps)


def take_back(steps: list[Step]) -> None:
    """After several orders, "scratch that" may mean the last or all of them."""
    last = steps.pop()
    if steps:
        steps[-1].doubt(Why.UNCLEAR)
        steps[-1].doubtful = steps[-1].doubtful or (steps[-1].span[0], last.span[1])
