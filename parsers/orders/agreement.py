"""Weighs the tables' reading of a clause against the tagger's.

The tagger can tell an order from talk, but not which order it is. So it may settle whether a clause is one,
and never a doubt about a name, an amount or a verb. It is not asked about orders with no word to spare.
"""

from collections.abc import Sequence
from itertools import groupby

from parsers.orders.clause import Clause
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.rules import rule
from parsers.orders.tagger import average
from parsers.orders.tokens import Token

IS_ONLY_TALK = rule("""
    no   stance:REFUSAL|QUESTION
    no   stance:ORDER|UNSURE is_a_command
    no   stance:ORDER frame.is_whole !frame.has_stand_in !frame.free_text
    no   says:CUE
    no   [ONGOING $] link:BUT                                    # "..., but sneaking"
    no   frame.is_whole stance:ORDER|FAINT !odds.is_surely_talk
    no   says:CANCEL|KEEP|CHANGE|REPEAT|UNDO|MEANT|INSTEAD
    no   !frame !content
    no   !frame !says:NAME|ME
    no   !odds.is_talk
    no   stance:ORDER frame.is_whole frame.is_aimed
    yes
""")
"""The tables found only pieces of an order, in what the tagger is sure is talk."""
IS_BORNE_OUT = rule("""
    no   !frame.is_whole
    no   frame.has_stand_in
    no   !stance:FAINT|TALK
    no   frame.verb.slots !frame.is_aimed !frame.subject !frame.named
    no   mood:HEDGE|NEXT|IF|ASKING|WAVER|NOT|MUSING|LATER|AGO
    no   mood:MAY subject:WE
    no   says:CANCEL|KEEP|NOT|SOURCE|CHANGE|WAVER
    no   doer:OTHER|UNKNOWN !subject:HE|it
    no   doer:OTHER|UNKNOWN frame.takes:subject subject:she|they
    no   doer:OTHER|UNKNOWN frame.takes:subject !frame.verb.for_team
    no   doer:OTHER|UNKNOWN mood:WILL|MAY !has_subject
    no   strange mood:REPORT|STATE
    no   mood:PAST !joined.step
    no   stance:TALK mood:REASON|CONTRAST
    yes  odds.is_order
""")
"""The tables found a whole order but took it for story, and the tagger is sure that it is meant."""
HAS_WORDS_OVER = rule("""
    yes  step content
    yes  step frame.free_text
    no   kind
    yes  frame
    yes  ![COURTESY|FILLER|FLOURISH|ARTICLE|PREPOSITION|PAUSE|STOP|SELF* $]
""")
_MAY_BE_TALK = rule("""
    no   is_a_command frame.is_aimed
    no   is_a_command !odds.is_surely_talk
    no   says:MEANT !odds.is_talk
    yes  odds.is_talk
    yes  odds.may_be_talk content
    yes  odds.is_no_order !odds.may_be_doubt
""")


_STANDS_BY_ITSELF = rule("""
    no   before:WE|HE|OTHERS|WILL|MAY|AUXILIARY|not|never|HEDGE|AND|IF|INTENT|REPORT
    no   before:FILLER before.before:WILL|MAY|not|never
    no   tags:HE
    no   after:WILL|MAY !tags:WE
    yes
""")
"""Of the first word of an order, whose lead may then be cut off as talk."""
_ENDS_A_PHRASE = rule("""
    yes  before:PREPOSITION|ARTICLE !before:HIM|THAT|FILLER      # "search for | lost mines"
    yes  before:NUMBER is_content after:STOP                     # "gain Ada 1 | stone"
    yes  before:WE|HE|WILL
    yes  tags:WE rest[AUXILIARY NOT WANT] before:NAME            # "the scan of Ada | I do not want"
    yes  tags:but rest[no NAME]                                  # "with 20 men | but no wizards"
    yes  tags:AGO|ADD after:STOP                                 # "Wren foraged | last turn"
""")


def turns(passage: Passage) -> set[Token]:
    """Where an order gives way to talk or a doubt with no mark between: "kill Ada wait no"."""
    found = set()
    for _, group in groupby(passage.tokens, key=lambda token: token.has(W.STOP, W.PAUSE)):
        run = [*group]
        odds = [passage.odds[token] for token in run]
        places = [at for at, one in enumerate(odds) if one.may_be_order]
        if not places or not any(one.is_order for one in odds):
            continue
        start, end = places[0], places[-1] + 1
        is_clear = average(odds[start:end]).is_order and _STANDS_BY_ITSELF(run[start])
        if start > 1 and is_clear and average(odds[:start]).is_no_order:
            found.add(run[start])
        if end < len(run) and average(odds[end:]).is_no_order and not _ENDS_A_PHRASE(run[end]):
            found.add(run[end])
    return found


IS_A_DOUBT = rule("""
    no   step says:ADD|INSTEAD
    no   step link:AND
    yes  odds.is_likely_doubt
""")


def doubt_what_seems_talk(clauses: Sequence[Clause]) -> None:
    """An order is unsure if each clause that gave it seems to be talk."""
    confirmed = {one.step for one in clauses if one.step and not _MAY_BE_TALK(one)}
    for step in (one.step for one in clauses if one.step and one.step not in confirmed):
        step.doubt(Why.UNCLEAR)
