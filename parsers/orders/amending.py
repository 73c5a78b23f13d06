"""Clauses that cancel or keep other orders, whether of this message or from before it."""

from parsers.orders.clause import Clause
from parsers.orders.context import Context
from parsers.orders.draft import Step, steps_of, unread
from parsers.orders.parts import Stance, W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Why
from parsers.orders.rules import Table, rule
from parsers.orders.second_thoughts import SecondThoughts, meant

_LONGEST_ANSWER = 8

_IS_ANOTHER_OBJECT = rule("""
    no   link:STOP
    yes  link:AND|OR|, [ADD? ARTICLE ORDER FILLER|ADD|LIKEWISE|COURTESY* $]
    yes  link:AND|OR [ADD? ARTICLE PLAYER? ORDER PREPOSITION? PLAYER? FILLER|ADD|LIKEWISE|COURTESY* $]
""")
_AMENDS = Table(
    {"keeps": Kind.KEEPING, "cancels": Kind.WITHDRAWAL, "no": None},
    None,
    """
    no       mood:PAST|LATER|MUSING|REASON
    no       link:IF
    no       doer:OTHER !frame !says:ORDERS !subject:you|THAT
    no       stance:QUESTION ![FILLER* can|could|would you|WE]
    keeps    mood:NOT says:CANCEL|CHANGE                         # "don't cancel anything"
    no       mood:NOT
    cancels  mood:CANCEL says:ALL !says:NAME !frame              # "cancel everything"
    keeps    says:no_change|no_changes|happy_with|as_is|as_sent|still_happy_with|stick_with|sticking_with
    no       !frame !says:THAT|ORDERS|MAIL|ALL|REMAINDER|NAME|OTHERS
    cancels  [FILLER|WE|AUXILIARY* take|taking|call|calling ARTICLE* PLAYER? ORDER|ME|THAT off]
    cancels  [FILLER|WE|AUXILIARY* take|taking|call|calling ARTICLE ORDER on|of PLAYER off]
    no       says:UNKNOWN !verb:NOUN
    no       says:LIFE !says:MAIL
    cancels  [leave PLAYER alone|be]
    keeps    says:KEEP !says:PROP                                # "the scan stays"
    keeps    says:still frame !says:PROP
    cancels  verb:NOUN [_* WE AUXILIARY* CANCEL FILLER* $]       # "the scan I am dropping"
    cancels  [FILLER|COURTESY* take|lift|call off ARTICLE ORDER]
    cancels  mood:CANCEL                                         # "cancel my kill"
    """,
)
_IS_UNABLE = rule("yes  mood:can|could !frame.found   # I can't pick")
_IS_HEDGED = rule("""
    yes  says:VAGUE|HEDGE|REMAINDER|NUMBER                       # "cancel one of those"
    yes  mood:HEDGE|IF
    yes  passage.has_words_over odds.is_talk                     # "ignore my wobble earlier"
""")
_IS_BLUNT = rule("yes  [no ORDER $]")


class Amending:
    def __init__(self, passage: Passage, thoughts: SecondThoughts, context: Context) -> None:
        self.passage, self.thoughts, self.draft, self.context = passage, thoughts, thoughts.draft, context

    def amend(self, clause: Clause) -> Kind | None:
        tokens = self.passage.tokens
        is_brief = W.UNDO in clause.says and len(tokens) < _LONGEST_ANSWER
        if is_brief and self.context.asked and not any(token.has(W.ORDER, W.NAME) for token in tokens):
            self.thoughts.pending.clear()
            return Kind.ANSWER
        kind = _AMENDS(clause) if clause.has(W.KEEP, W.CANCEL, W.CHANGE, "still", "off") else None
        if kind and (self._keep if kind is Kind.KEEPING else self._cancel)(clause):
            return kind
        if not kind and self._cancel_too(clause):
            return Kind.WITHDRAWAL
        return Kind.WITHDRAWAL if clause.stance is Stance.REFUSAL and self._refuse(clause) else None

    def _keep(self, clause: Clause) -> bool:
        is_said_again = self.thoughts.kept and W.THAT in clause.says
        kept = self.thoughts.kept if is_said_again else meant(self.passage, clause, self.draft.old)
        if not self.draft.old or (clause.frame.objects and not kept and not clause.is_under(W.NOT)):
            return False  # "keep protecting Ada", where that doesn't stand
        self.thoughts.keeps, self.thoughts.kept = True, self.thoughts.kept + kept
        self.thoughts.pending -= {W.CHANGE}
        return True

    def _cancel(self, clause: Clause) -> bool:
        head, draft = clause.frame.head, self.draft
        names_no_verb = not clause.frame or head.has(W.MAIL, W.ORDERS) or clause.has(W.ALL)
        is_general = names_no_verb and W.NAME not in clause.says
        if is_general and any(W.MAIL in one.tags for one in clause.tokens) and W.ALL not in clause.says:
            history = self.context.history
            draft.remove(draft.old)
            draft.old = steps_of(history[-2] if len(history) > 1 else (), self.passage.language.grammar)
        elif is_general and clause.has(W.ALL, W.PAST):
            draft.starts_over |= W.THAT not in clause.says and not draft.new
            self._withdraw(clause, [*draft.old, *draft.new], is_clear=True)
        else:
            given = [one for one in draft.recent if one.orders]
            steps = meant(self.passage, clause, given) or meant(self.passage, clause, draft.old)
            steps = (self.thoughts.just_spoken_of(clause) if is_general and not given else []) or steps
            is_an_order = head.has(W.VERB) and not head.before.has(W.CANCEL)
            if not steps and (is_an_order or clause.says >= {W.NAME, W.TOWARDS}):
                return False
            is_all = clause.has(W.ORDERS, "those", "these")
            is_clear = not is_general or len(steps) < 2 or (is_all and steps[0].old)
            misnamed = [
                one for one in draft.old if not steps and clause.frame and one.is_of(clause.frame.verb)
            ]
            self._withdraw(clause, steps or misnamed, is_clear=is_clear and not misnamed)
        return True

    def _cancel_too(self, clause: Clause) -> bool:
        """As in "cancel the scan and the kill". After "skip the kill", that is only likely."""
        is_sure, verb = clause.joined.kind is Kind.WITHDRAWAL, clause.joined.frame.verb
        if not (is_sure or (verb.for_team and not verb.slots)) or not _IS_ANOTHER_OBJECT(clause):
            return False
        if steps := meant(self.passage, clause, [*self.draft.old, *self.draft.recent]):
            self._withdraw(clause, steps, is_clear=is_sure)
        elif is_sure and clause.frame.objects:
            self.draft.new.append(unread(clause.span, []))
        return is_sure or bool(steps)

    def _refuse(self, clause: Clause) -> bool:
        """As "don't kill Ada" withdraws that kill."""
        frame = clause.frame
        is_about_ours = frame.objects or frame.subject or (W.STOP in clause.link and not frame.is_declined)
        steps = meant(self.passage, clause, [*self.draft.old, *(self.draft.recent if is_about_ours else ())])
        if steps := [one for one in steps if frame.names <= one.names and (frame.found or not frame.faults)]:
            is_clear = (steps[0].old or _IS_BLUNT(clause)) and not (frame.faults or clause.strange)
            self._withdraw(clause, steps, is_clear=is_clear and not _IS_UNABLE(clause))
        return bool(steps)

    def _withdraw(self, clause: Clause, steps: list[Step], *, is_clear: bool) -> None:
        self.thoughts.dropped += steps
        if is_clear and not _IS_HEDGED(clause):
            self.draft.remove(steps)
            self.thoughts.pending -= {W.UNDO}
            self.thoughts.settle(clause.span, steps)
            self.thoughts.has_withdrawn = bool(steps)
            self.thoughts.keeps |= any(step.old for step in steps)
            return
        self.draft.starts_over |= any(step.old for step in steps)
        for step in steps:
            step.doubt(Why.UNCLEAR, clause.span)
