"""Stage 3: finds which of the game's verbs a clause is about. `filling` then fills its slots."""

from parsers.orders.filling import fill
from parsers.orders.frames import NO_FRAME, Frame
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.rules import rule
from parsers.orders.tokens import Token

_MOST_VERBS = 12

_IS_EVIDENT = rule("""
    no   form:NOUN free_text[_* ORDER] free_text[_* VERB]     # "for my pursuit Vex digs a well"
    no   asks_whether !tail[is FILLER|ARTICLE? town|mafia|scum|wolf|villager|innocent|guilty|good|evil] \
         !tail[visits|targets]
    yes  head:ORDER !verb.everyday
    no   head:NOUN head.before:the|a|any                         # "the doc will be on Ada"
    no   missing
    no   has_stand_in
    yes  head:ORDER objects                                   # "make bows"
    yes  head:ORDER loose[FILLER|COURTESY* $]                       # "... and back"
    no   head:ORDER
    no   faults
    no   values[SELF]
    no   head.before:BE !head.before.before:WE                   # "he is hurting" is no typo for hurrying
    no   loose[_* UNKNOWN|COMMON|VERB] !loose[_* INTENT]
    yes  found                                                # "protetc Ada"
""")
_LEADS_UP = rule("""
    yes  tags:INTENT|LIGHT|MOTION|NOUN|PAST|CHANGE            # "try to hide", "use my shot to kill Ada"
    yes  after::|-|=                                          # "Move: attack Bo"
""")
_IS_LED_TO = rule("""
    yes  head:NOUN head.lead:to|into|MEANT                    # "change the scan to a kill"
    yes  head:NOUN head.lead:as|for|with fronted                  # "we settled on Ada as the victim"
    no   missing
    yes  head.before:MOTION|INTENT|:|-|=                      # "goes foraging"
""")
_NAMES_THE_DEED = rule("yes  tags:NOUN tags:ORDER !tags:ORDERS|FIELD lead:as|for|with lead.before:PLAYER")


def best_frame(passage: Passage, tokens: list[Token]) -> Frame:
    """The first verb that has its objects is the clause's. Any before it only lead up to it."""
    frames, verbs = list[Frame](), passage.language.verbs
    for head in [token for token in tokens if token.mentions][:_MOST_VERBS]:
        here = [
            *filter(_IS_EVIDENT, (fill(passage, verbs[one.verb], tokens, head, one) for one in head.mentions))
        ]
        whole = [one for one in here if one.runs_to or (one.named and not one.missing)]
        if whole and not all(_hands_over(one, tokens) for one in whole):
            frames = here
            break
        frames = here if any(map(_IS_LED_TO, here)) else frames if whole else frames + here
        if here and not (whole or _LEADS_UP(head)):
            break
    if len(frames) < 2:
        return frames[0] if frames else NO_FRAME
    best, *others = sorted(frames, key=lambda frame: frame.rank)
    if W.GUESSED in best.head.tags:
        best.rivals = [one for one in others if one.rank == best.rank and one.verb.name != best.verb.name]
    return best


def _hands_over(frame: Frame, tokens: list[Token]) -> bool:
    """Its objects come after another verb, and are that one's: "goes exploring in the Fens"."""
    head, first = frame.head, min((token.first for token in frame.named), default=0)
    if frame.verb.implied and any(map(_NAMES_THE_DEED, frame.tail)):
        return True
    later = [one for one in tokens if W.ORDER in one.tags and head.first < one.first < first]
    if frame.runs_to or not later or not head.has(W.INTENT, W.LIGHT, W.NOUN, W.CHANGE):
        return False
    # In "use a withdraw to go to J2", going is only how it is done.
    return W.NOUN not in head.tags or head.has(W.ORDERS, W.FIELD) or not later[0].has(W.MOTION)
