"""Whether a clause that gave no order may still bear on one.

It is harmless only if the tagger takes it for talk, and must be surer of that where it has the shape of an
order or leans on one. What the tagger takes for an order is unread if it says anything new.
"""

from collections.abc import Set
from dataclasses import dataclass

from parsers.orders.clause import REACH, About
from parsers.orders.parts import W
from parsers.orders.rules import rule
from parsers.orders.tokens import Token

_BECAUSE = ("because", "since", "in case")
_EMPTY = (
    "COURTESY|FILLER|FLOURISH|ARTICLE|PREPOSITION|PAUSE|STOP|MEASURE|ORDERS|FIELD|NUMBER|QUOTE|ME|SELF|BE|"
    "OTHERS|REPEAT|NOBODY"
)

IS_COURTESY = rule(f"""
    no   frame
    yes  [{_EMPTY}* $]
    yes  says:COURTESY|FLOURISH !says:PRAISE \
         [{_EMPTY}|VAGUE|UNKNOWN|COMMON|LIFE|VERB|LEDGER|MAIL|OWNED* $] !says:WE|NOT|CANCEL
""")
_LOOKS_LIKE_AN_ORDER = rule("""
    yes  [i ORDER] is_a_new_verb link:RELATIVE frame.is_whole    # "..., where I study the runes"
    no   frame.missing frame.values[me]                          # "tell me"
    yes  is_a_new_verb frame.values[ME] doer:UNSAID|ME !mood:PAST|NOT|IF
    yes  [FILLER|WE|WILL* do|doing that $] link:STOP             # "May I run? Doing that"
    yes  is_a_new_verb frame.head:PRESENT frame.head.before:SELF|UNIT !link:IF
    no   !is_live
    no   mood:MAY|NEXT|HEDGE !mood:WANT
    no   frame.free_text[_* LIFE]
    no   says:LIFE
    yes  fresh[_* COUNTED] !verb:AUXILIARY|STATE                 # "... and 2 wizards"
    yes  [_* NUMBER $] !verb.word !says:one|MEASURE|FILLER|NOBODY follows_an_order   # "no, 5"
    yes  [PLAYER gets] fresh
    yes  [NAME it is $] fresh
    yes  [UNIT $] link:, joined.step joined.doer:UNSAID          # "go west, Grik"
    yes  fresh[_* UNIT] is_part_of_an_order !has_subject
    yes  [i UNKNOWN ARTICLE] !verb:PAST                          # "I decipher the carvings"
    yes  [_* QUOTE $] previous.says:TELLING !previous.step !previous.mood:PAST
    yes  [NUMBER UNKNOWN $] joined.step                          # "... and 3 dragons"
    no   doer:OTHER !subject:HE
    yes  is_a_new_verb frame.is_whole frame.is_pointed !frame.has_stand_in
    yes  is_a_new_verb frame.named !frame.missing
    yes  says:PROP says:HIM|ME                                   # "I use the other stone on him"
""")
_NAMES_A_BYSTANDER = rule("""
    yes  [ME|SELF $] link:(                                      # "Kill Ada (me)"
    yes  [not PLAYER $] joined.step
    yes  [sorry PLAYER $] !odds.may_be_order
    yes  [over_to you? PLAYER $]
    yes  [PLAYER $] joined.says:you                              # "over to you, Bo"
    yes  [PLAYER $] closer:, !joined closer.after:you|FLOURISH   # "Bo, you are next"
""")
_BY_ITS_SHAPE = """
    no   is_story !fresh[_* COUNTED|ALLY] ![_* NUMBER $]
    no   [ORDERS|MEASURE|ARTICLE|FILLER|for|NUMBER* $] [_* ORDERS|MEASURE] \
         ![_* NUMBER PREPOSITION]  # "Day 2 orders"
    no   stance:REFUSAL !frame.objects is_beside_an_order        # "no block"
    no   subject:PLAYER mood:MAY verb:NOUN frame.verb.in_thread frame   # "Bo can have his swing"
    no   verb:NOUN verb.before:your                              # "take your swing, Bo"
    yes  fresh [_* ALLY to? be CLEFT] is_beside_an_order         # "could Bo be the one who goes?"
    yes  [let_us_say|MEANT NUMBER $] sentence.tokens[_* ORDER] has_a_new_number
    no   stance:QUESTION !is_beside_an_order !odds.is_order !says:INSTEAD
    no   stance:QUESTION !is_beside_an_order sentence.tokens[should]
    no   names_a_bystander
    no   link:PURPOSE joined.step !fresh verb:LIGHT              # "push Bo to get him off me"
    yes  is_awaited doer:ME frame.is_whole frame.is_aimed !odds.is_talk
    yes  is_beside_an_order is_a_new_verb [ONGOING] link:, !frame.verb.slots is_live  # "..., ruling"
    yes  is_beside_an_order looks_like_an_order !odds.is_surely_talk
"""
_IS_ONLY_A_REMARK = """
    no   !odds.may_be_order
    no   mood:REASON !odds.is_order !is_a_new_verb
    no   mood:MUSING
    no   [with HIM|PLAYER] doer:OTHER                            # "with him unable to swing"
    no   says:AGO
    no   [COURTESY PLAYER $]
    no   [PLAYER $] closer:, !joined
    no   frame.head:NOUN frame.tail[_* PAST] !odds.is_order      # "the kill on Ada was odd"
    no   doer:OTHER verb:BE !odds.is_order                       # "Ada is clean"
"""
_IS_ALL_THAT_THEY_SAY = """
    no   mood:ASKING|REPORT|LATER|NEXT|IF !is_beside_an_order !odds.is_order !says:INSTEAD
    no   stance:REFUSAL !is_beside_an_order
    no   stance:TALK frame !is_beside_an_order !odds.is_order
    no   says:QUOTE !is_beside_an_order !odds.is_order
    no   doer:OTHER|UNKNOWN mood:WILL subject:HE !is_beside_an_order
    yes  !is_beside_an_order
"""
_ADDS_NOTHING = """
    no   stance:REFUSAL !frame.is_declined
    no   link:BARE mood:PAST !fresh                              # "cancel all | I sent earlier"
    no   [WE am|are] !frame !says:ONGOING|TOWARDS|on             # "so I am out of his reach"
    no   frame.head:NOUN !frame.objects frame.head:ORDERS|FIELD|pursuit
    no   leads_to_a_message !fresh
    no   link:PURPOSE|REASON joined.step !is_a_new_verb          # "step to I7 to get past Bo"
    no   says:KEEP|NOT|stay_behind !fresh[_* PLAYER] !is_a_new_verb   # "the clerics stay at home"
"""
_SAYS_SOMETHING_NEW = """
    yes  fresh
    yes  is_a_new_verb ![FIELD :]
    yes  says:CUE !says:ADD|REMAINDER|PROP|INSTEAD odds.is_order
    yes  says:PROP says:REMAINDER mood:WANT                      # "with the other stone I want to know"
    yes  frame.missing says:ME odds.is_order
    no   frame
    no   verb:AUXILIARY
    no   link:IF
    yes  [QUOTE $] odds.is_order !previous.step
    yes  says:HIM|ME !says:NAME|there !link:PURPOSE              # "and set it on myself"
    yes  odds.is_order !is_part_of_an_order !says:NAME|FIELD|ORDERS verb.word
    yes  odds.is_order doer:MINE verb.word joined.step
"""
MAY_BE_AN_ORDER = rule(
    _BY_ITS_SHAPE + _IS_ONLY_A_REMARK + _IS_ALL_THAT_THEY_SAY + _ADDS_NOTHING + _SAYS_SOMETHING_NEW
)
_LEANS_ON_AN_ORDER = rule("""
    yes  [NAME $] fresh joined.mood:IF                           # "if he is protected, Bo"
    yes  [UNKNOWN $] link:STOP closer:. closer.after.word
    yes  says:MUSING !frame
    yes  [FILLER|SLIP* HEDGE AUXILIARY? NOT? FILLER* $] previous !closer:,   # "maybe not"
    no   !follows_an_order
    no   mood:REASON
    no   says:COURTESY|FLOURISH|LIFE|PRAISE
    yes  [FILLER* PLAYER $] fresh                                # "kill Ada, Bo"
    yes  [UNKNOWN $] says:TITLE link:,|AND joined.step
    yes  [THAT BE _ $] link:STOP !says:NOBODY|FILLER|ALL         # "that's off"
    yes  [UNKNOWN $] !closer:EDGE                                # "Blorp."
    yes  [FILLER|WE|AUXILIARY|INTENT* VERB|UNKNOWN|COMMON THAT FILLER|PREPOSITION* $]   # "shelve that"
""")
_TURNS_BACK = rule("""
    yes  mood:IF
    yes  link:BUT|OR|CONTRAST
    yes  says:WAVER|CANCEL|UNDO
    yes  says:HEDGE|NOT !has_subject
""")
UNSETTLES = rule("""
    no   !is_beside_an_order
    no   is_settled is_corrected
    no   is_settled !odds.is_likely_doubt
    no   follows_a_correction !turns_back is_corrected
    no   follows_a_correction !turns_back !odds.is_likely_doubt
    no   names_a_bystander !odds.is_doubt
    no   [sorry PLAYER $] !fresh
    no   is_in_a_reason !turns_back
    yes  leans_on_an_order !odds.is_surely_talk
    yes  leans_on_an_order has_a_new_word
    yes  has_a_new_word odds.has_some_doubt
    yes  fresh previous.says:SLIP !odds.may_be_talk              # "er, Bo rather"
    yes  says:UNDO previous.says:QUOTE
    no   !odds.may_be_doubt
    no   doer:OTHER subject:PLAYER|HE verb:BE !mood:IF|CONTRAST|HEDGE !says:HEDGE|WAVER|NOT !link:BUT \
         !odds.is_doubt  # "Ada is too quiet"
    no   [UNDO|SLIP FILLER* $] !previous
    no   says:LIFE !mood:IF !odds.is_doubt                       # "when is the deadline?"
    yes
""")


@dataclass(slots=True)
class Remark(About):
    """A clause that gave no order."""

    is_beside_an_order: bool
    """Then the sender would not notice that it was passed over."""
    is_a_new_verb: bool
    """No order of the message has its verb, and none was taken back."""
    is_awaited: bool
    """It is in the thread, from one whose turn it is, and there is no order with it."""
    is_story: bool
    """It comes before orders that sum the message up, or that leave no room for another."""
    settled_to: int
    """Any wavering before this place in the text has ended in a clear order."""
    numbers: Set[int | str]
    """The amounts that the orders have."""
    is_corrected: bool
    """An order of this message is put right, in its sentence or a later one."""

    @property
    def leans_on_an_order(self) -> bool:
        return _LEANS_ON_AN_ORDER(self.clause)

    @property
    def names_a_bystander(self) -> bool:
        return _NAMES_A_BYSTANDER(self.clause)

    @property
    def looks_like_an_order(self) -> bool:
        return _LOOKS_LIKE_AN_ORDER(self)

    @property
    def has_a_new_number(self) -> bool:
        return any(one.number is not None and one.number not in self.numbers for one in self.clause.tokens)

    @property
    def is_settled(self) -> bool:
        return self.clause.span[0] < self.settled_to

    @property
    def leads_to_a_message(self) -> bool:
        later = (one for one in self.clause.sentence.clauses[:REACH] if one.span > self.clause.span)
        return any(one.step and "message" in one.step.takes for one in later)

    @property
    def is_in_a_reason(self) -> bool:
        for one in (self.clause, *self.clause.earlier_in_sentence()):
            if one.linked_by(W.BUT, W.CONTRAST, W.IF, W.PAUSE) or one.linked_by(*_BECAUSE):
                return one.linked_by(*_BECAUSE)
        return False

    @property
    def follows_a_correction(self) -> bool:
        """It is the reason for one, which the tagger takes as part of it."""
        return self.clause.sentence.clauses[0].span[0] <= self.settled_to > 0

    @property
    def turns_back(self) -> bool:
        return _TURNS_BACK(self.clause)

    @property
    def is_part_of_an_order(self) -> bool:
        return any(one.step for one in self.clause.sentence.clauses[: 2 * REACH])


def is_fresh(token: Token, ordered: set[str]) -> bool:
    """No order has its name, or has it in that amount."""
    counted = [
        item
        for item in token.items
        if isinstance(item.amount, int) and not token.has("a", "an", "both", W.UNIT)
    ]
    is_recounted = any(
        ordered.isdisjoint(f"{item.amount} {names[0].casefold()}" for names in item.values.values())
        for item in counted
    )
    is_a_name = W.NAME in token.tags and not token.has(W.SELF, W.GUESSED)
    return (
        is_a_name
        and not token.lead.has("past", "about")
        and (is_recounted or ordered.isdisjoint(token.names))
    )
