"""The words with which a writer takes an order back."""

from parsers.orders.english import SENTENCE_ENDS, words
from parsers.orders.phrases import listed
from parsers.orders.tokens import Tokens

_TAKING_BACK = listed("""
    no wait, wait no, scratch that, scrap that, strike that, cancel that, forget that, ignore that,
    belay that, disregard that, never mind, nevermind, nvm, on second thought, on second thoughts,
    changed my mind, change of plan, change of plans, correction, i mean, i meant, make that, or rather,
    actually no, just kidding, jk, no sorry, sorry no
""")
_STUMBLES = words("oops whoops sorry oh ah er erm um uh argh actually edit wait")
_SLIPS = words("oops whoops edit actually no er erm >")
_LONGEST_SLIP = 8


def taking_back_end(tokens: Tokens, at: int) -> int:
    """Where words that take an order back end, or 0. "I mean," only goes on to explain."""
    if tokens.words[at] in _STUMBLES and not _TAKING_BACK.end(tokens, at):
        at = tokens.skip(at, _STUMBLES, 2)
    ahead = tokens.words[at : at + 3]
    if ahead[:2] == ["make", "it"]:  # "make it Bo" and "make it 15", but not "make it quick"
        return at + 2 if ahead[2].isdigit() or tokens.typed(at + 2, at + 3)[:1].isupper() else 0
    return 0 if ahead == ["i", "mean", ","] else _TAKING_BACK.end(tokens, at)


def admits_a_slip(tokens: Tokens, order_end: int, name: int) -> bool:
    """What stands between an order and a name may mean that it was meant: "scan Ada. Oops, Bo", "*Bo"."""
    if name - order_end > _LONGEST_SLIP:
        return False
    between = set(tokens.words[order_end:name])
    around = tokens.text[tokens.ends[name - 1] : tokens.ends[name] + 1].strip()
    starred = around[:1] == "*" and around[1:2].isalpha() and around[-1] != "*"
    return starred or bool(between & _SLIPS) or ("sorry" in between and not between & SENTENCE_ENDS)
