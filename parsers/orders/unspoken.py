"""Orders whose verb is not said, or is not the game's: "Bors to the Fens", "no, Erik", "Bors digs a well"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from parsers.orders.clause import Clause
from parsers.orders.filling import fill
from parsers.orders.frames import NO_FRAME, Frame
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.parts import Doer, W
from parsers.orders.passage import Passage
from parsers.orders.rules import rule
from parsers.orders.tokens import EDGE, Token, span_of
from parsers.orders.values import Found, antecedent, quotation, value_of

_WIDEST_INTRODUCTION = 30
_CARRIES_VALUES = (W.ORDER, W.OWNED, W.TELLING, W.MOTION, "leave", "leaves")

_MAY_BE_A_FRAGMENT = rule("""
    yes  link:RELATIVE joined.step [BE PREPOSITION]              # "the Keys which are on Ada"
    yes  link:REASON joined.step joined.frame.missing \
         [NAME AUXILIARY? carrying|holding|carried|held|has|had $]
    no   mood:AGO|LATER|NEXT|REASON|MUSING|ASKING|REPORT|IF
    no   subject:you frame
    no   passage.has_words_over odds.may_be_talk !link:OR !says:CHANGE|MEANT|INSTEAD
    no   mood:PAST !mood:BE !says:MEANT has_subject !doer:UNKNOWN !subject.lead:by
    yes
""")
_IS_A_STATEMENT = rule("""
    no   clause.says:LIKEWISE|ORDERS|CLEFT|enough                # "Bo does the same", "3 is enough"
    yes  predicates[_* AUXILIARY|WILL|'s]                        # "Bo is lying"
    yes  predicates[_* VERB|UNKNOWN] !predicates[_* MOTION|leave|leaves] clause.verb.word
    yes  frame.values[ME $] clause.tokens[_ _ _ _]
""")
_MAY_IMPLY = rule("""
    no   ![_* NAME]
    yes  [PLAYER can|may? gets|have COUNTED] odds.may_be_order   # "Bo gets 5 Silver"
    no   doer:OTHER
    no   [_* about NAME]                                         # "second thoughts about Ada"
    no   mood:AGO|LATER|MUSING|REPORT|ASKING|NOT|REASON|IF
    no   verb:STATE|REPORT|AUXILIARY !verb:WANT|INTENT           # "Grik likes the Mines"
    no   mood:would !mood:WANT
    no   verb:have|has !mood:WILL|MAY|let                        # "I have walls at the Gate"
    no   verb:BE !says:ORDERS|WILL|MAY|off                       # "Grik is in the Mines"
    yes
""")
_IS_IMPLIED = rule("""
    no   frame.missing
    no   frame.faults
    no   has_other_names
    no   is_placed                                               # "Grik, in the Mines"
    yes  !frame.verb.implied !clause.content is_plural is_full   # "2 Food to Bo"
    no   !frame.verb.implied
    no   frame.values[_* ME] !is_lone                            # "me to H8" is no attack on me
    yes  is_told frame.values[_ _]                              # "clout Bo with the longsword"
    yes  is_told is_bound clause.verb:MOTION                     # "Vex nips over to the Mines"
    yes  is_told is_bound clause.verb:UNKNOWN|LIGHT !frame.values[_* PLAYER]
    no   is_told
    no   clause.content
    yes  is_plural                                         # "walls at the Gate"
    yes  clause.tokens[FILLER* COUNTED $] clause.closer:, \
         clause.closer.after:NAME|in|at|ORDER  # "one trap, Eyrie"
    yes  is_lone !clause.closer:AND                              # "Ada please", from one who has one action
    yes  clause.tokens[PLAYER please $] clause.link:STOP clause.is_last !clause.closer.after.word \
         !frame.takes:pattern  # "... Ada please."
    no   frame.values[_* UNIT|PLAYER]
    yes  is_bound                                                # "to K5"
    yes  clause.tokens[NAME $] clause.link:STOP clause.closer:,|AND frame.takes:pattern
""")
_IS_THE_ADDRESSEE = rule("""
    yes  tags:PLAYER lead:to|for
    yes  tags:PLAYER|him|her !lead:from !after:VERB|AUXILIARY|'s
""")
_MAY_PASS_WORDS_ON = rule("""
    no   mood:NOT|AGO|ASKING
    no   doer:OTHER subject:PLAYER|HE                            # 'Bo said: "..."'
    yes  [_* :|TELLING _? _? QUOTE $] sentence.tokens[_* TELLING]   # 'have a bat carry this to Bo: "..."'
    yes  [QUOTE $] link:: sentence.tokens[_* TELLING]
    yes  [QUOTE $] link:: joined.tokens[_* to|for PLAYER $]
    yes  [_* to|for PLAYER : QUOTE $]
""")
_MAY_BE_ATTEMPTED = rule("""
    no   doer:OTHER|UNKNOWN
    no   doer:ME subject.is_content
    yes  verb.word verb.is_content
    yes  verb:DEED
""")


@dataclass(slots=True)
class _Reading:
    """A clause, with the values that it has for some verb."""

    passage: Passage
    clause: Clause
    frame: Frame

    @property
    def predicates(self) -> list[Token]:
        leads = {word for slot in self.frame.verb.slots for lead in slot.after for word in lead.split()}
        after = (found.token.after for found in self.frame.found.values())
        return [token for token in after if token in self.frame.loose and token.word not in leads]

    @property
    def has_other_names(self) -> bool:
        known = self.frame.names | self.frame.excluded
        return any(
            one.items and not one.has(W.SELF, W.ME, W.GUESSED) and known.isdisjoint(one.names)
            for one in self.frame.loose
        )

    @property
    def says_more(self) -> bool:
        """It has a word of substance that neither leads to a value nor is in an aside after them."""
        frame, in_aside = self.frame, False
        leads = {word for slot in frame.verb.slots for lead in slot.after for word in lead.split()}
        last = max(found.token.first for found in frame.found.values())
        for token in frame.loose:
            in_aside |= token.first > last and token.has(W.PREPOSITION)
            is_passive = token.has(W.PAST) and token.after.has(W.PREPOSITION)
            leads_on = is_passive or token.word in leads or token.after.has("by", ":")
            is_a_verb = token.mentions and not (leads_on or token.has(W.LIGHT, W.MOTION, W.INTENT, W.FIELD))
            if is_a_verb and not self._is_ours(token):
                return True
            is_in_the_way = (
                token.is_content and not leads_on and not token.has(*_CARRIES_VALUES, "carrying", "holding")
            )
            if token.word == "to" and token.word not in leads and token.before.has(W.UNIT):
                return True
            if is_in_the_way and not (in_aside and not token.has(W.VERB)):
                return True
        return False

    def _is_ours(self, verb: Token) -> bool:
        return any(
            self.passage.language.verbs[one.verb].name == self.frame.verb.name for one in verb.mentions
        )

    @property
    def is_plural(self) -> bool:
        return len(self.frame.found) > 1

    @property
    def is_full(self) -> bool:
        return all(slot.required for slot in self.frame.verb.slots if slot.name in self.frame.found)

    @property
    def is_told(self) -> bool:
        """It has a verb, though not one that the game would take these values for."""
        verb = self.clause.verb
        return verb is not EDGE and (verb.is_content or W.ORDER in verb.tags)

    @property
    def is_bound(self) -> bool:
        is_towards = any(W.TOWARDS in token.lead.tags for token in self.frame.values)
        return is_towards and self.clause.doer is not Doer.UNKNOWN

    @property
    def is_placed(self) -> bool:
        led = (
            self.frame.found[slot.name]
            for slot in self.frame.verb.slots
            if slot.required and slot.after and slot.name in self.frame.found
        )
        return any(found.token.lead.has("in", "at", "of") for found in led)

    @property
    def is_lone(self) -> bool:
        mentioned = sum(one.has(W.NAME, W.ORDER) for one in self.passage.tokens[:60])
        return len(self.frame.verb.slots) == mentioned == 1


def bare_frames(passage: Passage, verbs: Sequence[Verb], tokens: list[Token]) -> list[Frame]:
    """The frames of those verbs that find a value in the tokens, best first."""
    frames = [frame for verb in verbs if verb.slots and (frame := fill(passage, verb, tokens)).found]
    return sorted(frames, key=lambda frame: (len(frame.missing), len(frame.loose), not frame.verb.implied))


def fragment(passage: Passage, clause: Clause, verb: Verb, slots: Sequence[Slot]) -> Frame:
    """The values that a clause has for some of a verb's slots, if it says nothing else."""
    if not slots or not _MAY_BE_A_FRAGMENT(clause):
        return NO_FRAME
    frame = fill(passage, replace(verb, slots=tuple(slots)), clause.tokens)
    reading = _Reading(passage, clause, frame)
    faults = [token for token in frame.faults if not token.has("carrying", "holding")]
    is_more = not frame.found or faults or reading.has_other_names or reading.says_more
    return NO_FRAME if is_more or (_IS_A_STATEMENT(reading) and W.REASON not in clause.link) else frame


def implied(passage: Passage, clause: Clause) -> Frame:
    """The one verb that two or more values can only mean, or that a game gives to a name on its own."""
    verbs = [one for one in passage.language.verbs if one.implied] or passage.language.verbs
    for frame in bare_frames(passage, verbs, clause.tokens) if _MAY_IMPLY(clause) else ():
        frame.faults = [token for token in frame.faults if token is not clause.verb]
        if _IS_IMPLIED(_Reading(passage, clause, frame)):
            return frame
    return NO_FRAME


def implied_message(passage: Passage, clause: Clause) -> Frame:
    shape = [Takes.NAME, Takes.MESSAGE]
    verbs = [
        one for one in passage.language.verbs if [slot.takes for slot in one.slots if slot.required] == shape
    ]
    words = quotation(passage, clause.tokens[-1])
    if not (words and verbs and _MAY_PASS_WORDS_ON(clause)):
        return NO_FRAME
    introduction = [token for token in clause.sentence.tokens if token.first < words.token.first]
    to, message = (slot for slot in verbs[0].slots if slot.required)
    named = next(filter(_IS_THE_ADDRESSEE, introduction[: -_WIDEST_INTRODUCTION - 1 : -1]), None)
    name = named and (value_of(named, to) if named.items else antecedent(named, to))
    return Frame(verbs[0], {to.name: name, message.name: words}) if name else NO_FRAME


def attempted(passage: Passage, clause: Clause) -> Frame:
    """For the game's fallback. All from the unknown verb on is its phrase."""
    verb = passage.language.grammar.fallback
    slot = next((slot for slot in verb.slots if slot.takes is Takes.PHRASE), None) if verb else None
    if not verb or not slot or not _MAY_BE_ATTEMPTED(clause):
        return NO_FRAME
    words = clause.tokens[clause.tokens.index(clause.verb) :]
    return Frame(verb, {slot.name: Found([passage.typed(span_of(words))], clause.verb)}, free_text=words)
