"""The evidence that a clause which gave no order is harmless.

To bear on an order, a clause has to refer to one: by naming things that no order took, by "that" or "it", or
by leaving out its own subject or verb. So a clause is harmless on evidence that it is whole in itself, or is
about something else. What has no such evidence is unread.
"""

from dataclasses import dataclass

from parsers.orders.clause import Clause
from parsers.orders.draft import Step
from parsers.orders.parts import W
from parsers.orders.rules import rule
from parsers.orders.tokens import Token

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
_IS_LIKE_AN_ORDER = rule("""
    no   frame.missing
    no   frame.verb.idle
    no   frame.faults !frame.is_pointed
    no   !frame
    yes  [WE have ORDER] doer:MINE !says:AGO                     # "I have sent Wren north"
    no   !frame.form:BASE|PRESENT
    no   frame.has_stand_in
    no   doer:OTHER
    no   frame.free_text[_* LIFE]
    no   says:LIFE
    no   mood:AGO|LATER|NEXT|MUSING|REPORT|ASKING|NOT|IF|MAY|HEDGE|CONTRAST
    no   mood:PAST !mood:has|have
    yes  frame.is_pointed !verb:NOUN
    yes  mood:ORDERS mood:BE                                     # "my action is plain old Rule"
""")
MAY_BE_AN_ORDER = rule("""
    yes  [PLAYER _? $] clause.link:, clause.joined.tokens[er|erm|um|oops $] clause.fresh \
         is_beside_an_order  # "er, Bo rather"
    yes  is_beside_an_order is_a_new_verb [_* to ONGOING] clause.frame.is_whole !clause.frame.verb.slots \
         clause.frame.head.before:to  # "gives her days to ruling"
    yes  is_left_out clause.frame.head.before:SELF|UNIT          # "since men eat the Queen rules"
    yes  is_left_out !clause.mood:REASON|PRAISE                  # "she opens her purse to hire mercenaries"
    yes  clause.link:RELATIVE clause.joined.mood:WANT clause.joined.verb:learn|know|find|see clause.fresh \
         is_beside_an_order  # "I want to learn what Ada is"
    yes  [_* THAT BE ARTICLE ORDER $] is_beside_an_order is_a_new_verb clause.frame.verb.examples \
         clause.frame.missing  # "that was a kill"
    yes  [FILLER|WE|WILL* do|doing that $] clause.link:STOP is_beside_an_order   # "May I run? Doing that"
    yes  [_* WE FILLER? wanted|meant to ORDER is|was NAME] clause.fresh
    yes  [PLAYER BE? the? killer|carrier] clause.fresh is_beside_an_order
    yes  [the? killer|carrier BE|: ALLY] is_beside_an_order
    no   clause.subject:ALLY clause.says:send|submit clause.frame.missing   # "Bo will send you the kill"
    yes  [the ORDER is PLAYER $] clause.fresh is_beside_an_order   # "the blocked is Ada"
    no   clause.mood:AGO|LATER|NEXT|MUSING|REPORT|ASKING|NOT|REASON|IF|CONTRAST   # it is not for now
    no   clause.mood:PAST !clause.mood:BE
    no   clause.mood:PAST clause.verb:AUXILIARY
    yes  [the other|remaining NUMBER $] !clause.says:one is_beside_an_order   # "the other 15 and a wizard"
    no   is_courtesy
    yes  [FILLER* UNKNOWN|PREPOSITION|COMMON him|her FILLER* $] clause.joined.says:CANCEL  # "no, off him"
    no   [COURTESY for|about|to|from|OTHERS]                           # "thanks for the stone"
    no   [_* leave|leaving the ORDER to|for ALLY]
    no   [over_to PLAYER $]
    no   [_* no ORDERS $]                                        # "for Wren I have no order"
    no   [FLOURISH|PRAISE NAME $]                                # "rip Ada"
    no   !clause.verb.word clause.closer.after:LATER|NEXT|HEDGE
    no   [PLAYER $] clause.closer.after:RELATIVE                 # "Ada, who says..."
    yes  clause.doer:OTHER is_of_a_stranger [_* BE PAST by _* ORDER]   # "Bo is struck by my Drain Life"
    no   clause.frame.is_declined
    no   clause.verb:NOUN clause.verb.before:your
    yes  is_all_they_say is_aimed !clause.verb.word !clause.says:COURTESY|LIFE   # "fireball on Bo"
    yes  clause.frame.head.before:SELF|UNIT clause.frame.head:PRESENT \
         clause.doer:UNKNOWN  # "... till Wren rests"
    yes  is_all_they_say clause.fresh[_* COUNTED] !clause.verb.word
    yes  is_all_they_say clause.verb.word clause.fresh[_* !PLAYER] \
         !clause.subject:PLAYER|OTHERS !clause.verb:AUXILIARY|KEEP  # "walls rise at the Gate"
    no   clause.mood:PRAISE
    yes  is_beside_an_order clause.says:PROP clause.frame.missing !clause.frame.head:LIGHT|EDGE \
         !clause.doer:OTHER
    yes  clause.frame.is_whole clause.frame.is_aimed clause.fresh is_beside_an_order \
         clause.doer:UNSAID|ME|MINE !clause.mood:MAY|HEDGE|would
    yes  [_* PROP is_to VERB] !clause.verb:BE|stay|remain is_beside_an_order  # "the stone is to hide me"
    no   clause.frame.objects !clause.frame.missing              # its stance has been judged
    yes  [PLAYER 's _? FILLER|COURTESY* $] clause.link:AND \
         clause.joined.step clause.fresh  # "... and Ada's house"
    yes  [HE gets|eats ARTICLE|NUMBER ORDER] is_beside_an_order is_a_new_verb   # "he gets one swing"
    no   clause.doer:OTHER !is_of_a_stranger
    yes  clause.link:( clause.fresh[ALLY] clause.joined.step     # "kill Ada (Bo goes)"
    yes  clause.link:SO clause.fresh[ALLY] is_beside_an_order    # "... so Bo is our man"
    yes  [_* ALLY _* making|doing it $] is_beside_an_order       # "with Bo making it"
    no   clause.subject:ALLY !clause.frame.takes:shared !is_aimed
    yes  [_* PLAYER must|needs|needs_to|has_to|gets|shall|deserves] \
         clause.doer:OTHER  # "Ada gets the other one"
    yes  [_* PLAYER _* to be] clause.doer:OTHER                  # "Ada's turn to be saved"
    yes  [_* PLAYER BE MY|the ORDERS|FIELD]                      # "Ada is my target"
    yes  [PLAYER UNKNOWN|COMMON $] clause.joined.step            # "... and Ada asleep"
    yes  clause.doer:OTHER clause.says:MY|ADD|NOW|INSTEAD !is_stated
    no   clause.doer:OTHER
    yes  is_stated clause.verb:want|wants|like|need clause.verb.object:NAME clause.fresh   # "I want Ada"
    yes  is_stated clause.verb:have clause.mood:WILL clause.fresh
    yes  is_stated clause.verb:BE clause.says:ORDERS clause.fresh   # "my move is the Gate"
    yes  is_stated clause.fresh[_* COUNTED] [_* for NUMBER]      # "5 men are yours for 4 gold"
    yes  is_stated is_aimed clause.subject:UNIT !clause.verb:BE
    no   is_stated                                               # "the Mines are dark"
    yes  clause.doer:UNKNOWN is_aimed clause.verb:MOTION|UNKNOWN|LIGHT|DEED|INTENT !clause.verb:PAST \
         !clause.says:LIFE
    yes  clause.doer:UNKNOWN [_* BE _* to ORDER]                 # "the orc is made to kneel"
    yes  clause.doer:UNKNOWN clause.link:AND clause.frame.head:NOUN clause.fresh is_a_new_verb \
         is_beside_an_order
    no   clause.doer:UNKNOWN
    yes  is_aimed clause.verb.word                               # "give Ada the once-over with a stone"
    yes  is_aimed clause.says:TOWARDS !clause.says:COURTESY
    yes  is_aimed !clause.content
    yes  is_aimed [NUMBER|a|an? UNKNOWN at|on|vs PLAYER $] !clause.says:COURTESY|FLOURISH # "arrow at Ada"
    no   clause.says:LIFE
    no   [FILLER|COURTESY|FLOURISH|:* PLAYER FILLER|COURTESY* $] clause.says:COURTESY|FLOURISH   # "sorry Ada"
    no   [NAME $] !clause.says:PLAYER|UNIT|COUNTED clause.closer:. !clause.link:BREAK|PAUSE \
         is_beside_an_order \
         clause.previous.verb.word !clause.previous.step         # "He broods. Kobolds. In his mines."
    no   [FILLER* PLAYER FILLER* $] is_beside_talk               # "Ada, you are next"
    yes  clause.fresh[_* COUNTED] is_beside_an_order                # "cash in 6 Influence"
    no   !clause.verb.word clause.content [_ _ _] \
         !clause.says:UNIT|FIELD|ORDER  # "a nasty plague in Blackwater"
    yes  clause.fresh                                            # "Blackwater, with the lot"
    yes  clause.says:VAGUE clause.says:USING !clause.says:AUXILIARY   # "use my stones on somebody"
    yes  clause.says:PROP clause.says:HIM|ME clause.says:USING|with clause.verb.word
    no   !clause.doer:MINE
    yes  clause.link:AND clause.joined.step clause.verb.word \
         !clause.verb:REPORT|AUXILIARY  # "... and comes strait back"
""")
IS_TO_BE_PASSED_ON = rule("""
    yes  [QUOTE $] link:: !joined.subject.word                   # '... under his door, unsigned: "..."'
    no   mood:PAST|NOT
    no   joined.mood:PAST|NOT
    no   doer:OTHER verb:REPORT subject:NAME|HE                  # 'Bo says: "..."'
    no   joined.doer:OTHER joined.verb:REPORT joined.subject:NAME|HE
    yes  [_* : QUOTE $] !doer:OTHER
    yes  [_* TELLING ARTICLE|:|BREAK* QUOTE $]                   # 'with a note: "..."'
    yes  [_* PLAYER _* : BREAK* QUOTE $]
    yes  [QUOTE $] previous.tokens[_* TELLING _* him|her|PLAYER] previous.says:THAT|following \
         !previous.step !previous.doer:OTHER !previous.mood:PAST|NOT
    yes  [QUOTE $] previous.tokens[_* TELLING _* him|her|PLAYER] previous.subject:you
    yes  [QUOTE $] link:: sentence.tokens[_* note|message|letter]
    yes  [QUOTE $] link:: joined.tokens[_* TELLING|PLAYER]
""")
UNSETTLES = rule("""
    yes  is_short says:NUMBER says:UNDO|MEANT|SLIP !says:MEASURE|LIFE !verb:AUXILIARY   # "no, just 3"
    yes  [edit|ebwop|correction] link:STOP                       # and no order was put right after it
    yes  [FILLER|COURTESY* ignore|disregard|cancel|scratch|delete|undo] \
         !says:typo|typos  # "ignore the line above"
    yes  [FILLER|COURTESY* wait for|until|till] doer:UNSAID      # "wait for my next mail"
    yes  [not $] closer:until|till|before                        # "but not until Friday"
    yes  [not until|till|before]
    yes  [IF $] !says:once                                        # "..., depending"
    yes  [consider THAT PAST|CANCEL|void]
    yes  doer:UNSAID link:STOP|... verb:BASE [_* this] closer:until|till|before|unless   # "sit on this until"
    yes  subject:you link:REASON [you _ this]                    # "... before you process this"
    yes  [FILLER|COURTESY|WAVER* hold_off|forget] !frame !says:NAME|THAT
    yes  subject:THAT [_ _? just|only|depends] link:STOP         # "that's just in case"
    yes  link:IF link:, link:STOP !verb.word   # "Provided, of course, ..."
    yes  [SLIP let me]                                           # "actually let me check first"
    yes  subject:WE mood:HEDGE says:REMAINDER|INSTEAD !says:LATER|NEXT|PROP   # "I might go the other way"
    yes  link:OR !says:LIFE|FLOURISH|COURTESY !verb.word says:VAGUE|HEDGE|NOT|WAVER   # "... or something"
    yes  link:AND joined.step frame.is_whole says:LATER !has_subject \
         !joined.says:NOW [ORDER]  # both, next week?
    yes  link:AND [back FILLER* $] joined.step
    yes  [NUMBER $] !says:one|MEASURE|FILLER link:. !link:BREAK closer:, previous.step  # "5 men. 6, then"
    yes  [FILLER* NUMBER FILLER* $] !says:one|MEASURE link:, !link:STOP !joined.step \
         !joined.says:NUMBER|NAME  # "well, 3"
    no   says:LIFE
    no   mood:REASON|IF|PURPOSE
    no   joined.mood:IF subject:WE says:STATE|look               # "if I am wrong I'll look silly"
    no   joined.says:CANCEL mood:NOT subject:WE                  # "cancel it, I won't be using it"
    no   subject:ALLY
    no   says:separately
    no   [WE may|might FILLER? change|tweak|update|revise|change_it]   # and until then it stands
    no   [_ orders LATER]                                        # "hero orders later"
    yes  closer:though|tho closer.after:STOP subject:WE says:WANT|WILL|MAY|HEDGE   # "I need to think, though"
    yes  link:CONTRAST !doer:UNKNOWN ![_ :] verb.word            # "although he may be on my side"
    yes  stance:QUESTION link:OR link:STOP                       # "Or is he more use alive?"
    yes  stance:QUESTION [should i] frame
    yes  stance:QUESTION says:WAVER is_short !joined
    no   stance:QUESTION
    no   doer:OTHER !subject:THAT
    yes  is_short says:HEDGE says:NOT !verb.word                 # "maybe not all of them"
    no   [_* do_not_know|not_sure ARTICLE !STOP] !points_back    # "I don't know your prices"
    no   [_* do_not_know|not_sure $] closer:where|what|who|how
    yes  says:WAVER points_back                                  # "I'm not sure about that"
    yes  says:WAVER is_short !mood:PAST                          # "hmm"
    no   says:WAVER
    yes  is_short points_back says:NOT|SLIP|NEXT|LATER|HEDGE !says:STATE|REPORT ![consider] \
         ![_? THAT AUXILIARY]  # "don't do that"
    yes  is_short [_? THAT AUXILIARY] says:NOT|wrong says:ORDERS|NOW|wrong|final   # "that is not final"
    yes  is_short [_? THAT AUXILIARY _* for NEXT|LATER $]
    no   frame
    no   mood:PAST|REPORT
    no   says:PRAISE|STATE|COURTESY|FLOURISH
    yes  link:AND|OR joined.step [NUMBER|a|an|the|my? UNKNOWN _? $] !verb.word   # "... and 3 dragons"
    yes  link:, joined.step [NUMBER UNKNOWN _? $]
    no   [UNKNOWN $] joined !says:TITLE                          # "kill Ada, sneakish"
    no   [UNKNOWN $] closer:,|:|AND
    no   [UNKNOWN $] closer:EDGE !previous.step                   # "Thanks! Paolo"
    yes  [UNKNOWN $]                                             # "Blorp."
    yes  [FILLER|WE|AUXILIARY|INTENT* VERB|UNKNOWN|COMMON him|her|them|THAT \
         FILLER|PREPOSITION|LATER|NEXT* $]  # "shelve that"
    yes  [_* NOT going_to|to? FILLER* $]                         # "maybe don't"
    yes  [FILLER|SLIP* HEDGE FILLER|NOT|SLIP* $]
    yes  [FILLER|SLIP|HEDGE* NOT|LATER|NEXT|HEDGE \
         HEDGE|NOW|NEXT|LATER|THAT|HIM|really|yet|just|please|for* $]  # "not tonight"
    no   !follows_an_order
    no   says:NAME|QUOTE|PROP|OTHERS
    no   [no !STOP]                                              # "no strings"
    no   [ARTICLE|THAT|let _ _] !verb.word                       # "the candle gutters"
    yes  !verb.word content ![_ _ _ _] !link:BREAK|( !says:TITLE   # It leans on the order: "pending"
    no   !points_back
    no   !is_short
    no   says:ORDERS|MEASURE|ALL|KEEP|LIKEWISE|VAGUE|still       # "that's my whole turn"
    yes  link:STOP verb:BE|AUXILIARY [THAT] !says:for|PRAISE|PAST|to|NUMBER   # "that's off"
    yes  link:STOP !has_subject verb:BASE                        # "save that for Easter"
""")
INTRODUCES_NO_ORDER = rule("""
    yes  says:this|following|below sentence.asks is_last is_short   # "is the following allowed?"
    yes  says:this|following|below|next says:HEDGE|MUSING is_short
    yes  [do not _* this|following|below|next] is_short
    yes  says:MUSING is_short !says:NAME !verb:STATE              # "Hypothetical."
    yes  [FILLER|COURTESY* CANCEL the? following|below? $] !link:PAUSE   # "CANCELLED", over an order
    no   !closer::
    no   says:COURTESY|FLOURISH|NAME|LIFE|NOW|QUOTE|MEASURE|SLIP|UNDO|MEANT|CHANGE|INSTEAD|KEEP|INTENT
    no   has_subject
    yes  says:CANCEL says:this|void|PAST                         # "ignore this bit:"
    no   says:CANCEL|ORDERS|FIELD|PROP
    no   frame
    yes  content                                                 # "One idea:"
""")
ONLY_LEADS_UP = rule("""
    no   is_a_choice
    yes  clause.mood:NEXT                                        # "I'll attack next round"
    yes  clause.mood:MAY clause.doer:ME is_followed              # "I could kill Ada, but I'll scan her"
    yes  clause.mood:HEDGE clause.closer.after:BUT is_followed
    yes  is_out_of_season !clause.frame.verb.anytime             # "Ada will draw the protection", from a goon
    yes  is_full is_followed clause.mood:HEDGE                   # "tempted to shoot Ada, but no action"
    yes  clause.subject:ALLY clause.says:send|submit !step.orders   # "Bo will send you the kill"
    yes  clause.says:separately !step.orders
    no   names_more
    no   clause.frame.faults[_* NAME]
    no   clause.frame.faults[NUMBER] [NUMBER on|to|ORDER]        # "... and 4 guards"
    no   is_aimed                                                # "kill Zed"
    yes  is_said_again !step.orders                              # "take my shot: Ada"
    yes  is_said_again clause.frame.has_stand_in
    no   [FILLER|WE|WILL|WANT* ORDER _? _? _? $] clause.frame.form:BASE !clause.verb:LIGHT|MOTION|NOUN \
         !clause.link:PURPOSE !clause.closer::|(
    yes  is_said_again
    no   clause.frame.is_pointed
    no   [ORDER the UNKNOWN $] clause.joined.step
    no   [WE? ORDER it up $]
    no   step.orders clause.link:AND clause.joined.step !clause.frame.has_stand_in !clause.frame.tail
    no   clause.frame.form:PAST clause.mood:please|is_to|are_to
    no   step.takes:message clause.closer.after:QUOTE            # 'with this note: "..."'
    no   clause.mood:USING clause.says:PROP                      # "I spend a stone on a ward"
    no   step.orders clause.frame.named
    no   clause.subject:SELF clause.mood:WILL !clause.frame.verb.slots   # "the Queen will do the basic Rule"
    no   step.orders clause.frame.free_text
    no   step.orders clause.frame.subject !clause.frame.has_stand_in
    yes                                                          # "I'll take it easy"
""")


@dataclass(slots=True)
class Remark:
    """A clause that gave no order."""

    clause: Clause
    is_beside_an_order: bool
    """Then the sender would not notice that it was passed over."""
    is_a_new_verb: bool
    """No order of the message has its verb, and none was taken back."""
    is_all_they_say: bool
    """It is in the thread, from one whose move is awaited, and there is no order with it."""

    @property
    def tokens(self) -> list[Token]:
        return self.clause.tokens

    @property
    def is_left_out(self) -> bool:
        return self.is_beside_an_order and self.is_a_new_verb and _IS_LIKE_AN_ORDER(self.clause)

    @property
    def is_courtesy(self) -> bool:
        return IS_COURTESY(self.clause)

    @property
    def is_of_a_stranger(self) -> bool:
        return self.clause.subject in self.clause.fresh

    @property
    def is_stated(self) -> bool:
        """It says how things are, and not what somebody does."""
        verb = self.clause.verb
        return verb.has(W.STATE, W.KEEP) or (verb.has(W.AUXILIARY, W.BE) and "off" not in self.clause.says)

    @property
    def is_aimed(self) -> bool:
        objects = (one for one in self.clause.fresh if one is not self.clause.subject or one.has(W.COUNTED))
        return any(map(_IS_AIMED_AT, objects))

    @property
    def is_beside_talk(self) -> bool:
        before = self.clause.joined
        is_a_sign = before.has(W.SLIP, W.UNDO, W.WAVER, W.MEANT) or W.IF in before.mood
        is_inside = before and not (before.step or is_a_sign or ":" in self.clause.link)
        return bool(is_inside) or (self.clause.closer.word == "," and len(self.clause.sentence.tokens) > 3)


_IS_AIMED_AT = rule("""
    no   after:'s
    yes  tags:COUNTED
    yes  lead:PREPOSITION !lead:of|about|as|from
""")


@dataclass(slots=True)
class Beginning:
    """A clause whose order is unsure, beside some that are clear."""

    clause: Clause
    step: Step
    clear: list[Step]
    is_full: bool

    @property
    def tokens(self) -> list[Token]:
        return self.clause.tokens

    @property
    def is_a_choice(self) -> bool:
        return any(self.step.others)

    @property
    def is_out_of_season(self) -> bool:
        """The writer has no such order to give, and the clear ones leave no room for it."""
        return self.is_full and not self.step.verb.examples and not self.is_said_again

    @property
    def is_followed(self) -> bool:
        return any(one.span > self.step.span for one in self.clear)

    @property
    def is_said_again(self) -> bool:
        return any(one.is_of(self.step.verb) and (one.doers >= self.step.doers) for one in self.clear)

    @property
    def names_more(self) -> bool:
        names = set().union(*(one.names for one in self.clear))
        named = (one for one in self.step.found.values() if one.is_anothers_name)
        return any(not one.why and (W.VAGUE in self.clause.says or not one.names <= names) for one in named)

    @property
    def is_aimed(self) -> bool:
        return any(
            one.why and (not one.is_stand_in or W.VAGUE in one.token.tags) for one in self.step.found.values()
        )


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
