"""The orders of a passage so far, as each clause adds to them, offers an alternative or corrects them."""

from parsers.orders.clause import Clause
from parsers.orders.corrections import REACH, correct, may_correct, says_instead
from parsers.orders.english import ASIDES
from parsers.orders.found import Orders, Step
from parsers.orders.grammar import Takes
from parsers.orders.mood import Mood
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.sentence import Sentence
from parsers.orders.standing_out import standing_in_thread
from parsers.orders.steps import step_of
from parsers.orders.taking_back import admits_a_slip
from parsers.words import Span

_MOST_ALTERNATIVES = 100


class Draft:
    def __init__(self, passage: Passage, marked: list[Span]) -> None:
        self.passage = passage
        self.marked = marked
        self.steps: list[Step] = []
        self.sentence = Sentence()
        self.last: Clause | None = None
        """The clause of the last step."""
        self.taking_back = False
        self.digressed = False
        """Talk has come between "no wait" and the next order, which may then be no replacement."""

    def may_repeat(self, at: int) -> bool:
        """Whether a name that stands alone here goes with the last verb."""
        return self.taking_back or bool(self.sentence.steps and self.sentence.joiners) or self._slipped(at)

    def add(self, clauses: list[Clause], mood: Mood) -> None:
        """`clauses` are the readings of one clause."""
        clause, so_far = clauses[0], self.sentence.mood
        if so_far is Mood.TALK or (so_far is Mood.REFUSAL and "or" in self.sentence.joiners):
            return
        step = step_of(clause)
        for other in clauses[1:]:
            step.options += step_of(other).options
            step.doubt(Why.SEVERAL_VERBS, maybe_talk=False)
        if (
            mood is Mood.UNSURE
            or so_far is not Mood.ORDER
            or self._is_purpose(clause)
            or self._runs_on(clause)
        ):
            step.doubt(Why.UNCLEAR)
        in_thread = self.passage.in_thread and not clause.guessed
        standing = standing_in_thread(clause, step, self.marked) if in_thread else Mood.ORDER
        if standing is Mood.UNSURE:
            step.doubt(Why.UNCLEAR)
        if standing is not Mood.TALK:
            self._place(step, clause)

    def add_repeat(self, clause: Clause) -> None:
        """A second name for a verb that takes only one is a doubt: "vote Ada and Bo"."""
        step, joiners = step_of(clause), self.sentence.joiners
        several = len(clause.filling.found) > 1 or any(slot.each for slot in clause.verb.slots)
        if not self.taking_back and self._slipped(clause.opening.end):
            if step.orders != self.steps[-1].orders:  # else it is an apology: "kill Ada, sorry Ada"
                self._offer(step.options, step.span)
        elif self.taking_back or several or "then" in joiners or "or" in joiners:
            self._place(step, clause)
        else:
            self._offer([*step.options, self.steps[-1].orders + step.orders], step.span)

    def refuse(self, clause: Clause) -> None:
        """An order that the same message goes on to refuse is asked about."""
        refused = step_of(clause)
        for step in self.steps[-REACH:]:
            if not refused.why and any(order in step.orders for order in refused.orders):
                step.doubt(Why.UNCLEAR)

    def end_sentence(self) -> None:
        sentence = self.sentence
        if sentence.conditional:
            for step in sentence.steps or (self.steps[-1:] if sentence.qualifies_last else []):
                step.doubt(Why.CONDITION)
        self.sentence = Sentence()

    def finish(self) -> list[Step]:
        self.end_sentence()
        if self.taking_back and self.last:  # with nothing in its place, it may have been only chatter
            self.steps[-1].doubt(Why.UNCLEAR)
        return self.steps

    def _place(self, step: Step, clause: Clause) -> None:
        if "or" in self.sentence.joiners and self.steps:
            self._offer(step.options, step.span)
            return
        if self.steps and self.digressed and not _shares_verb(self.steps[-1], step):
            self.steps[-1].doubt(Why.UNCLEAR)
        elif self.steps and (self.taking_back or (says_instead(clause) and not self.sentence.conditional)):
            correct(self.steps, step, clause)
        elif self.steps and self.last and self.last.filling.objects and may_correct(clause):
            self.steps[-1].doubt(Why.UNCLEAR)
        self.taking_back = self.digressed = False
        self.steps.append(step)
        self.sentence.steps.append(step)
        self.last = clause

    def _offer(self, options: list[Orders], span: Span) -> None:
        """As alternatives to the last step."""
        last = self.steps[-1]
        last.options = (last.options + options)[:_MOST_ALTERNATIVES]
        last.span = last.span[0], span[1]
        last.doubt(Why.EITHER_OR, maybe_talk=False)

    def _runs_on(self, clause: Clause) -> bool:
        """In "protect Ada for fear they attack her", the second verb belongs to words that we passed over."""
        opening = clause.opening
        if not self.last or opening.subject or opening.words[:1] in (["to"], ["i"]):
            return False
        return self.last.filling.strays[-1:] == [opening.start - 1]

    def _slipped(self, at: int) -> bool:
        tokens = self.passage.tokens
        return bool(self.last and admits_a_slip(tokens, self.last.filling.end, tokens.skip(at, ASIDES)))

    def _is_purpose(self, clause: Clause) -> bool:
        """In "kill Ada to protect Bo", the second verb may only say why."""
        if (
            not self.sentence.steps
            or not self.last
            or clause.opening.words != ["to"]
            or clause.opening.subject
        ):
            return False
        return bool(_acts_on(self.last) & _acts_on(clause))


def _shares_verb(one: Step, other: Step) -> bool:
    return not {order.verb for order in one.orders}.isdisjoint(order.verb for order in other.orders)


def _acts_on(clause: Clause) -> set[str]:
    slots = (slot for slot in clause.verb.slots if slot.name in clause.filling.found)
    return {slot.among for slot in slots if slot.takes is Takes.NAME and not slot.subject}
