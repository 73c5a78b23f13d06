"""Stage 5: goes through the clauses in turn, and applies each to the draft of the sender's orders."""

from parsers.orders import agreement, unspoken
from parsers.orders.amending import Amending
from parsers.orders.asides import mark_asides
from parsers.orders.choosing import best_frame
from parsers.orders.clause import Clause
from parsers.orders.completing import GOES_ALONG, Completing
from parsers.orders.context import Context
from parsers.orders.dividing import divide
from parsers.orders.draft import Draft, Step, steps_of, unread
from parsers.orders.frames import Frame
from parsers.orders.grammar import PLAYERS, Takes
from parsers.orders.order import CARRIED
from parsers.orders.parts import Doer, Stance, W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Why
from parsers.orders.rules import Table, rule
from parsers.orders.run_ons import missing_commas
from parsers.orders.second_thoughts import SecondThoughts, meant
from parsers.orders.stance import IS_SWITCHED_TO, read_stance
from parsers.orders.tokens import Item, Token, span_of
from parsers.orders.values import Found, antecedent, unknown_name, value_of
from parsers.orders.varying import Varying
from parsers.orders.votes import has_only_votes, standing_in_thread
from parsers.words import Span

_MAY_BE_ONLY_VALUES = rule("""
    yes  !frame
    no   !verb:INTENT|CHANGE|LIGHT|PAST|NOUN|TELLING|FIELD
    yes  !stance:ORDER|UNSURE
    yes  frame.missing
    yes  frame.faults
    yes  frame.has_stand_in
    yes  !frame.found frame.takes:phrase
""")
_IS_A_FIELD = rule("""
    yes  verb:FIELD verb.after::                                 # "Target: Ada"
    yes  [the? FIELD is PLAYER $]
""")
_IS_ONLY_NAMED = rule(
    "yes  verb:NOUN frame.missing !frame.faults !kind doer:UNSAID|ME|MINE is_live !mood:PRAISE !strange"
)
_REPEATS = rule("yes  says:REPEAT !frame.objects doer:UNSAID|ME|MINE !says:NOT !mood:NOT|PAST|REASON|ASKING")
_HEADS_A_LIST = rule("yes  subject.lead:BREAK|EDGE|: subject.after::|BREAK   # Bors: over his orders")
_HAS_ITS_OWN_LABEL = rule("yes  [ORDER :] link:BREAK   # Pursuit: build a wall")
_SPOILT = Table[Why | None](
    {"no": None, "unclear": Why.UNCLEAR, "condition": Why.CONDITION},
    None,
    """
    no         link:PURPOSE joined.verb:MOTION|INTENT
    unclear    link:PURPOSE joined.step !joined.doer:MINE        # "kill Ada to save Bo"
    unclear    link:OR link:STOP previous.sentence.asks          # "Shall I kill her? Or scan her."
    unclear    link:AND [PLAYER] joined.tokens[_* of|between|either PLAYER $]   # "one of Ada and Bo must die"
    unclear    link:OR !joined.step joined.tokens[_* NAME $]     # "it's Ada or Bo for the kill"
    unclear    link:: joined.tokens[AUXILIARY NOT] !joined.frame \
               !joined.says:LIFE  # "do not do this: kill Ada"
    unclear    link:: joined.tokens[never]
    unclear    link:: joined.says:CANCEL joined.says:this|void
    unclear    link:: joined.tokens[would|is THAT]               # "would this be legal: kill Ada"
    unclear    link:: joined.verb:REPORT joined.verb:PAST !joined.subject:WE   # "Bo suggested this: ..."
    """,
)
_SPOILT_IN_THE_THREAD = Table[Why | None](
    {"unclear": Why.UNCLEAR, "condition": Why.CONDITION},
    None,
    """
    unclear    joined.tokens[PLAYER $] doer:UNSAID !joined.step \
               !frame.values[_* you|you_can]  # "Bo, attack the Gate"
    condition  subject:WE link:AND|OR joined.doer:UNSAID joined.verb.word joined.verb.is_content \
               !joined.step !joined.mood:PAST
    """,
)


class Account:
    """Each method that applies a clause returns its kind, or None if it has nothing to say."""

    def __init__(self, passage: Passage, context: Context, marked: list[Span] | None) -> None:
        """`marked` is None for a private message."""
        self.passage, self.context, self.marked = passage, context, marked
        self.in_thread = in_thread = marked is not None
        self.only_votes = in_thread and has_only_votes(passage.language)
        self.draft = Draft(lambda: steps_of(context.standing, passage.language.grammar, in_thread=in_thread))
        self.thoughts = SecondThoughts(passage, self.draft, context)
        self.amending = Amending(passage, self.thoughts, context)
        self.completing = Completing(passage, self.draft)
        self.varying = Varying(passage, self.thoughts, context)
        self.is_tagged = not self.only_votes and passage.has_words_over
        self.clauses, message_ends = divide(passage, missing_commas(passage) if self.is_tagged else set()), 0
        mark_asides(passage, self.clauses)
        for clause in self.clauses:
            if clause.span[1] <= message_ends:
                clause.kind = Kind.ORDER if clause.previous.kind is Kind.ORDER else Kind.TALK
                clause.request = None
                self.completing.colour(clause)
            elif not clause.kind:
                clause.tokens = [token for token in clause.tokens if token.span[1] > message_ends]
                clause.kind = self._apply(clause)
                # Words that are only talked of as a message don't take the rest of the text with them.
                last = (clause if clause.stance is Stance.REFUSAL else clause.sentence.clauses[-1]).span[1]
                message_ends = clause.frame.runs_to if clause.step else min(clause.frame.runs_to, last)
        self._note_what_is_carried()

    def _note_what_is_carried(self) -> None:
        last = None
        for step in sorted(self.draft.new, key=lambda step: step.place):
            subject = step.subject.token.span if step.subject and step.subject.token.word else None
            step.cues |= {CARRIED} & step.verb.cues.keys() if subject and subject == last else set()
            last = subject

    def _read(self, clause: Clause, frame: Frame) -> bool:
        """Whether, with that frame, it is to be obeyed."""
        clause.frame = frame
        read_stance(clause, self.context.phase)
        if frame and not self.only_votes and agreement.IS_BORNE_OUT(clause):
            clause.stance = Stance.ORDER
        if frame and self.marked is not None:
            clause.stance = standing_in_thread(clause, self.marked, my_turn=self.context.my_turn)
        return clause.stance in (Stance.ORDER, Stance.UNSURE)

    def _apply(self, clause: Clause) -> Kind | None:
        is_obeyed = self._read(clause, best_frame(self.passage, clause.tokens))
        self.thoughts.notice(clause)
        if self.only_votes:
            self.thoughts.pending &= {W.UNDO} if self.draft.new else set()
            return self._order(clause) if is_obeyed else self.varying.offer(clause)
        if agreement.IS_ONLY_TALK(clause):
            clause.stance = Stance.TALK
            return None
        kind = self._repeat(clause) or self.amending.amend(clause)
        if not kind and _IS_A_FIELD(clause):
            kind = self.completing.complete(clause) or self._aim(clause)
        if not kind and _MAY_BE_ONLY_VALUES(clause) and not (is_obeyed and GOES_ALONG(clause)):
            kind = self._unspoken(clause)
        return kind or (self._order(clause) if is_obeyed else None)

    def _unspoken(self, clause: Clause) -> Kind | None:
        if kind := self.varying.answer(clause) or self.completing.complete(clause) or self._aim(clause):
            return kind
        if not self.in_thread and (frame := unspoken.implied_message(self.passage, clause)):
            clause.frame, clause.stance = frame, Stance.ORDER
            return self._order(clause)
        if (kind := self.varying.vary(clause)) or (clause.frame.named and clause.frame.is_whole):
            return kind
        said = clause.frame
        if frame := unspoken.implied(self.passage, clause):
            if self._read(clause, frame):
                return self._order(clause)
            self._read(clause, said or frame)
        return None

    def _aim(self, clause: Clause) -> Kind | None:
        """A verb that was only named may be aimed by what follows: "one protection, on Ada"."""
        before, frame = clause.joined, clause.joined.frame
        found = _IS_ONLY_NAMED(before) and self.completing.filling(clause, Step(frame.verb, frame.found))
        if not found:
            return None
        frame.found |= found
        before.stance = Stance.ORDER
        before.kind, clause.step = self._order(before), before.step
        return Kind.ORDER

    def _order(self, clause: Clause) -> Kind:
        step = clause.step = self.step_of(clause, clause.frame)
        self.completing.go_along(clause, step)
        is_switched = IS_SWITCHED_TO(clause) and self.thoughts.switch_verb(step)
        self.completing.share_object(clause, step)
        if not (is_switched or self.thoughts.pending) and self.completing.merge(clause, step):
            return Kind.ORDER
        if why := _SPOILT(clause) or (_SPOILT_IN_THE_THREAD(clause) if self.in_thread else None):
            step.doubt(why)
        if is_switched:
            return Kind.ORDER
        if W.OR in clause.link and self.draft.new:
            self.varying.offer(clause, step)
        else:
            self.thoughts.place(step, clause)
        return Kind.ORDER

    def step_of(self, clause: Clause, frame: Frame) -> Step:
        step = Step(frame.verb, dict(frame.found), set(frame.cues), clause.span)
        if clause.stance is not Stance.FAINT:
            self.completing.take_in(clause, step)
        self._give_subject(clause, step)
        if frame.rivals:
            step.doubt(Why.SEVERAL_VERBS, instead=[Step(one.verb, one.found).orders for one in frame.rivals])
        elif frame.faults:
            step.doubt(Why.UNREAD, span_of(sorted(frame.faults, key=lambda token: token.first)))
        elif clause.stance is Stance.UNSURE:
            step.doubt(Why.UNCLEAR)
        return step

    def _give_subject(self, clause: Clause, step: Step) -> None:
        """Where no slot is for the doer, troops fill theirs: "5 men march out and attack"."""
        slots = [one for one in step.verb.slots if one.subject] or [
            one for one in step.open if one.takes is Takes.AMOUNTS
        ]
        if not slots or slots[0].name in step.found:
            return
        if slots[0].subject and clause.doer is Doer.UNSAID and (heading := _heading(clause)):
            clause.doer, clause.subject = heading.doer, heading.subject
        slot, subject, found = slots[0], clause.subject, None
        if subject.word == "we" and slot.among == PLAYERS:
            return
        if clause.doer is Doer.ME and slot.subject:
            subject = Token(subject.word, subject.span, subject.first, frozenset({W.SELF}))
            subject.items = [Item(self.passage.language.me, subject.span)]
        if W.ALLY in subject.tags and len(subject.items) > 1 and not clause.has_subject:  # "Bo and I agree"
            found = value_of(subject, slot) if W.HE in clause.says else None
            found = found and Found(found.options[:1], subject)
        elif clause.doer in (Doer.ME, Doer.MINE):
            found = antecedent(subject, slot) if subject.has(W.HIM, W.HE) else value_of(subject, slot)
        elif clause.doer is Doer.UNKNOWN and slot.subject and slot.required:
            found = unknown_name(self.passage, subject, slot)
        step.found |= {slot.name: found} if found else {}

    def _repeat(self, clause: Clause) -> Kind | None:
        """As in "same as last night"."""
        if not _REPEATS(clause) or any(one.step for one in clause.earlier_in_sentence()):
            return None
        grammar = self.passage.language.grammar
        last_time = steps_of(self.context.last_time, grammar, clause.span, in_thread=self.in_thread)
        self.thoughts.repeated = meant(self.passage, clause, last_time)
        steps = self.thoughts.repeated or [unread(clause.span, [], Why.MISSING_PART)]
        for step in steps if clause.strange or W.HEDGE in clause.mood else ():
            step.doubt(Why.UNCLEAR)
        self.draft.new += steps
        clause.step = steps[-1]
        return Kind.ORDER


def _heading(clause: Clause) -> Clause | None:
    """The doer of the lines under "Bors:", or of a sentence that begins with "then"."""
    near = (one for one in clause.earlier() if one.sentence.paragraph == clause.sentence.paragraph)
    last = next((one for one in near if one.doer in (Doer.ME, Doer.MINE) and W.REASON not in one.mood), None)
    if not last or _HAS_ITS_OWN_LABEL(clause) or clause.frame.fronted:
        return None
    if _HEADS_A_LIST(last):
        return last
    goes_on = W.AND in clause.link or W.PRESENT in clause.verb.tags
    is_near = (goes_on and W.ALLY not in last.subject.tags) or clause.sentence is last.sentence
    return last if (goes_on and last.step) or (last.doer is Doer.MINE and is_near) else None
