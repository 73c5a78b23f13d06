"""The words with which a writer takes an order back."""

from parsers.orders.phrases import listed
from parsers.orders.tokens import Tokens

_TAKING_BACK = listed("""
    no wait, wait no, scratch that, scrap that, strike that, cancel that, forget that, ignore that,
    belay that, disregard that, never mind, nevermind, nvm, on second thought, on second thoughts,
    changed my mind, change of plan, change of plans, correction, i mean, i meant, make that, or rather,
    actually no, just kidding, jk
""")


def taking_back_end(tokens: Tokens, at: int) -> int:
    """Where words that take an order back end, or 0. "I mean," only goes on to explain."""
    return 0 if tokens.words[at : at + 3] == ["i", "mean", ","] else _TAKING_BACK.end(tokens, at)
