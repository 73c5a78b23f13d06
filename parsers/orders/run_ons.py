"""Finds where an order begins or ends with no mark to show it: "kill Ada | wait no"."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.rules import rule
from parsers.orders.tagger import Odds, average
from parsers.orders.tokens import Token

_MAY_BEGIN_AN_ORDER = rule("""
    no   before:WE|HE|OTHERS|WILL|MAY|AUXILIARY|not|never|HEDGE|AND|IF|INTENT|REPORT   # "they | kill Ada"
    no   before:FILLER before.before:WILL|MAY|not|never          # "you should really | scan Ada"
    no   tags:HE
    no   after:WILL|MAY !tags:WE                                 # "one of these years | Wren will ride"
    yes
""")
_GOES_ON_WITH_THE_ORDER = rule("""
    yes  before:PREPOSITION|ARTICLE !before:HIM|THAT|FILLER      # "search for | lost mines"
    yes  before:NUMBER is_content after:STOP                     # "send Bo 2 | barrels"
    yes  before:WE|HE|WILL
    yes  tags:PREPOSITION after:NUMBER                           # "hire 2 men | for 3 turns"
    yes  tags:FILLER after:PREPOSITION                           # "divide them | equally within my group"
    yes  tags:MAY|is|was before:NAME !after:WE|you               # "a scan on Ada | would help"
    yes  tags:WE rest[AUXILIARY NOT WANT] before:NAME            # "the scan of Ada | I do not want"
    yes  tags:but rest[no NAME]                                  # "with 20 men | but no wizards"
    yes  tags:AGO|ADD after:STOP                                 # "Wren foraged | last turn"
""")


def missing_commas(passage: Passage) -> set[Token]:
    """The token after each."""
    runs = ([*run] for _, run in groupby(passage.tokens, key=lambda token: token.has(W.STOP, W.PAUSE)))
    return {token for run in runs for token in _edges(run, [passage.odds[one] for one in run])}


def _edges(run: Sequence[Token], odds: Sequence[Odds]) -> Iterator[Token]:
    if not any(one.is_order for one in odds):
        return
    places = [at for at, one in enumerate(odds) if one.may_be_order]
    start, end = places[0], places[-1] + 1
    is_clear = average(odds[start:end]).is_order and _MAY_BEGIN_AN_ORDER(run[start])
    if start > 1 and is_clear and average(odds[:start]).is_no_order:
        yield run[start]
    if end < len(run) and average(odds[end:]).is_no_order and not _GOES_ON_WITH_THE_ORDER(run[end]):
        yield run[end]
