"""Clauses about other orders: those that cancel, correct, keep or add to them.

The orders may be earlier in the same message or may have stood before it. The draft holds both alike.
"""

from parsers.orders import unspoken
from parsers.orders.context import Context
from parsers.orders.draft import Draft, Step, verb_of
from parsers.orders.english import Word
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Why
from parsers.orders.stance import OWN, Doer, Sense, Stance
from parsers.words import Span

_SURE_SIGNS = frozenset({Word.MEANT, Word.UNDO, Word.INSTEAD, Word.CHANGE})
_SIGNS = _SURE_SIGNS | {Word.SLIP, Word.WAVER}
_NOT_ASKED_FOR = frozenset({Word.PAST, Word.ASKING, Word.LATER, Word.MUSING, Word.REPORT, Word.REASON})
_REFERRING = frozenset({Word.THAT, Word.ORDERS, Word.MAIL, Word.ALL, Word.REMAINDER})


class SecondThoughts:
    def __init__(self, passage: Passage, draft: Draft) -> None:
        self.passage, self.draft = passage, draft
        self.pending: set[Word] = set()
        """The signs of a second thought since the last order."""
        self.pending_span: Span = (0, 0)
        self.dropped: list[Step] = []
        self.repeated: list[Step] = []
        self.settled_to = 0
        """Any wavering before this place in the text has ended in a clear order."""
        self._correcting: object = None
        self._adds = self._keeps = False

    def notice(self, sense: Sense) -> None:
        passage, clause = self.passage, sense.clause
        is_statement = sense.subject in clause.tokens and not clause.frame and Word.MEANT not in sense.parts
        is_statement &= Word.AUXILIARY in sense.parts or any(map(passage.is_content, clause.tokens))
        if is_statement or Word.LIFE in sense.parts:
            self.pending -= {Word.MEANT, Word.SLIP, Word.CHANGE, Word.INSTEAD}
        signs = sense.parts & _SIGNS if sense.doer is not Doer.OTHER or len(clause.tokens) < 5 else set()
        if (is_statement and sense.doer is not Doer.OTHER) or Word.LIFE in sense.parts:
            signs &= {Word.UNDO, Word.WAVER}
        if (
            Word.CHANGE in signs
            and not (clause.frame and Word.ARTICLE in passage.parts[clause.frame.head - 1])
            and sense.parts.isdisjoint(_REFERRING)
        ):
            signs = signs - {Word.CHANGE} if Word.MOTION in sense.parts or sense.strange else signs
        if Word.UNDO in signs and not clause.frame and Word.ARTICLE in passage.parts[clause.end - 2]:
            signs = {Word.SLIP}  # "never mind the typo"
        if Word.NOT in sense.parts and len(clause.tokens) > 1:
            signs -= {Word.SLIP}
        if passage.words[clause.start : clause.end] in (["no"], ["nah"], ["nope"]):
            signs.add(Word.UNDO)
        if signs - self.pending:
            self.pending_span = passage.span(clause.start, clause.end)
        self.pending |= signs
        opens = Word.AND in clause.link and Word.STOP in clause.link
        self._adds |= (
            (Word.ADD in sense.parts or opens or Word.REMAINDER in sense.parts)
            and not self.draft.new
            and sense.doer in OWN
        )

    def meant(self, sense: Sense, steps: list[Step]) -> list[Step]:
        """Those of the steps that a clause picks out, by their verb and by the names in them."""
        passage, frame = self.passage, sense.clause.frame
        for at in sense.clause.tokens:
            if at in passage.named and not (passage.is_me(at) and at == sense.subject):
                names = {passage.match(kind, at)[0].sure for kind in passage.named[at].values}
                steps = [step for step in steps if names & step.names]
        if frame and frame.mention:
            verbs = [
                passage.language.verbs[one.verb] for one in passage.mentions.get(frame.head, [frame.mention])
            ]
            alike = [step for step in steps if any(map(step.is_of, verbs))]
            return alike if alike or Word.ORDERS not in passage.parts[frame.head] else steps
        return steps

    def amend(self, sense: Sense, context: Context) -> Kind | None:
        if not sense.lead.isdisjoint(_NOT_ASKED_FOR - {Word.REPORT}) or (
            sense.doer is Doer.OTHER and not sense.clause.frame
        ):
            return None
        if (
            Word.UNDO in sense.parts
            and context.asked
            and self.passage.count < 8
            and not self.passage.mentions
            and not self.passage.named
        ):
            return Kind.ANSWER
        return self._keep(sense) or self._cancel(sense, context) or self._refuse(sense)

    def _refers(self, sense: Sense) -> bool:
        """It speaks of orders, and of nothing that we don't know."""
        passage, frame = self.passage, sense.clause.frame
        loose = frame.loose if frame else sense.clause.tokens
        is_plain = not any(passage.is_unknown(at) for at in loose)
        return is_plain and (
            bool(frame) or not sense.parts.isdisjoint(_REFERRING) or any(at in passage.named for at in loose)
        )

    def _keep(self, sense: Sense) -> Kind | None:
        frame = sense.clause.frame
        is_denied = Word.NOT in sense.lead and not sense.parts.isdisjoint((Word.CANCEL, Word.CHANGE))
        if not is_denied and (Word.KEEP not in sense.parts or Word.NOT in sense.lead - {Word.KEEP}):
            return None
        if frame and not frame.missing and not self.meant(sense, self.draft.old) and not is_denied:
            return None  # "keep protecting Ada", where nothing stands
        if not self.draft.old or not (
            self._refers(sense) or is_denied or sense.clause.start in self.passage.phrase_ends
        ):
            return None
        self._keeps = True
        self.pending -= {Word.CHANGE}
        return Kind.KEEPING

    def _cancel(self, sense: Sense, context: Context) -> Kind | None:
        passage, frame = self.passage, sense.clause.frame
        if frame and not frame.found and Word.MAIL in passage.parts[frame.head]:  # "message" is a verb too
            frame = None
        words = passage.words[sense.clause.start : sense.clause.end]
        takes_off = (
            frame is not None
            and "off" in words
            and passage.is_noun(frame.head)
            and Word.CHANGE not in sense.lead
        )
        if not (Word.CANCEL in sense.lead or takes_off) or Word.NOT in sense.lead or not self._refers(sense):
            return None
        if (
            not frame
            and Word.MAIL in sense.parts
            and Word.ALL not in sense.parts
            and not any(at in passage.named for at in sense.clause.tokens)
        ):
            self._go_back(context)
            return Kind.WITHDRAWAL
        is_general = not frame and not any(at in passage.named for at in sense.clause.tokens)
        steps = self.meant(sense, self.draft.recent) or self.meant(sense, self.draft.old)
        is_all = not is_general or not sense.parts.isdisjoint((Word.ALL, Word.ORDERS)) or len(steps) < 2
        if sense.parts & {Word.ALL, Word.PAST} and is_general:
            steps, self.draft.starts_over = (
                [*self.draft.old, *self.draft.new],
                self.draft.starts_over or (Word.THAT not in sense.parts and not self.draft.new),
            )
        self._withdraw(
            sense,
            steps,
            is_sure=is_all
            and sense.parts.isdisjoint((Word.VAGUE, Word.HEDGE, Word.REMAINDER))
            and Word.IF not in sense.lead,
        )
        return Kind.WITHDRAWAL

    def _go_back(self, context: Context) -> None:
        """To what stood before the last message."""
        grammar, stood = (
            self.passage.language.grammar,
            context.history[-2] if len(context.history) > 1 else (),
        )
        self.draft.remove(self.draft.old)
        self.draft.old = [Step([(order,)], (0, 0), verb_of(order, grammar), old=True) for order in stood]

    def _refuse(self, sense: Sense) -> Kind | None:
        """ "Don't kill Ada" withdraws that kill."""
        frame = sense.clause.frame
        if sense.stance is not Stance.REFUSAL or not frame or sense.doer not in OWN:
            return None
        pronoun = [found.options[0] for found in frame.found.values() if not found.exact]
        steps = [
            step
            for step in self.meant(sense, [*self.draft.old, *self.draft.recent])
            if all(
                name in step.names
                for one in pronoun
                for name in (one if isinstance(one, list | dict) else [one])
            )
        ]
        steps = [step for step in steps if step.old or Word.NOBODY not in sense.parts]
        if (
            not steps
            or (not frame.found and frame.faults)
            or (Word.STOP not in sense.clause.link and not steps[0].old and not frame.found)
        ):
            return None
        self._withdraw(
            sense,
            steps,
            is_sure=steps[0].old
            and not frame.faults
            and not sense.strange
            and sense.lead.isdisjoint((Word.HEDGE, Word.IF, Word.MAY)),
        )
        return Kind.WITHDRAWAL

    def _withdraw(self, sense: Sense, steps: list[Step], *, is_sure: bool) -> None:
        span = self.passage.span(sense.clause.start, sense.clause.end)
        self.dropped += steps
        if is_sure:
            self.draft.remove(steps)
            self.pending -= {Word.UNDO}
            self._keeps |= any(step.old for step in steps)
            self.settled_to = span[0]
            return
        self.draft.starts_over |= any(step.old for step in steps)
        for step in steps:
            step.doubt(Why.UNCLEAR, span)

    def correct(self, sense: Sense) -> Step | None:
        """A fragment takes the place of the values that it fits: "no wait, Erik"."""
        passage, clause, draft = self.passage, sense.clause, self.draft
        is_put = bool(self.dropped) and Word.THAT in sense.parts
        if any(map(passage.is_me, clause.tokens)) or not (self.pending or is_put or draft.new):
            return None
        if Word.COURTESY in sense.parts and sense.parts.isdisjoint((*_SIGNS, Word.FILLER)):
            return None
        models = self.dropped[-1:] if is_put or not (draft.new or draft.old) else draft.recent or draft.old
        fits = [
            (model, step) for model in models if (step := unspoken.overlaid(passage, model, clause.tokens))
        ]
        if not fits or (Word.NOT in sense.parts and not self.pending & _SURE_SIGNS):
            return None
        model, step = fits[-1]
        if step.orders == model.orders and not self.pending & {Word.UNDO, Word.MEANT}:
            return None
        if Word.LIKEWISE in sense.parts or (Word.AND in clause.link and not self.pending):
            draft.new.append(step)
            return step
        if (
            len(fits) > 1
            or not (is_put or self.pending & _SURE_SIGNS)
            or not sense.lead.isdisjoint((Word.HEDGE, Word.IF))
            or clause.sentence.asks
        ):
            step.options += [model.orders] if model.orders else []
            step.why = step.why or Why.UNREAD
        if model not in self.dropped:
            self._replace([model], step)
        else:
            draft.new.append(step)
        self.pending.clear()
        return step

    def place(self, step: Step, sense: Sense) -> None:
        """Adds an order, in place of any that it corrects or only says again."""
        draft, frame = self.draft, sense.clause.frame
        excluded = {str(name) for name in frame.excluded} if frame else set()
        pending = set() if Word.ADD in sense.parts and not self.pending & _SURE_SIGNS else self.pending
        goes_on = self._correcting is sense.clause.sentence
        again = [
            one
            for one in draft.recent
            if step.is_of(one.verb)
            and one.orders
            and step.orders
            and one.span[1] <= self.passage.starts[sense.clause.sentence.start]
            and one.doers == step.doers
            and (one.names <= step.names or step.names <= one.names)
        ]
        named = [one for one in (*draft.old, *draft.recent) if excluded & one.names] if excluded else []
        if named or (again and not pending & _SURE_SIGNS):
            if named or (step.names >= again[0].names and not step.why) or (again[0].why and not step.why):
                self._replace(named or again[:1], step)
        elif pending or goes_on or self.repeated:
            self._correct_with(step, sense, pending)
        else:
            draft.new.append(step)
        self.pending.clear()

    def _correct_with(self, step: Step, sense: Sense, pending: set[Word]) -> None:
        draft, by_unit = self.draft, bool(self.passage.language.subject_kinds)
        start = self.passage.starts[sense.clause.sentence.start]
        is_sure = bool(pending & _SURE_SIGNS) or not pending
        steps = [one for one in draft.recent if pending or one.span[0] < start or one in self.repeated]
        if not draft.new and not self.dropped and pending & _SURE_SIGNS:
            steps = draft.old
        own = [one for one in steps if one.doers == step.doers] if by_unit else steps
        alike = [one for one in own if step.is_of(one.verb)]
        wrong = alike or (own if step.doers or pending else [])
        if not wrong and pending & {Word.UNDO, Word.MEANT, Word.INSTEAD} and steps and not steps[0].old:
            wrong = steps[-1:]
            is_sure &= len(steps) == 1 and step.is_of(steps[0].verb)
        if not wrong or (
            wrong[0].old and not alike and not step.doers and (len(wrong) == 1 or Word.INSTEAD not in pending)
        ):
            draft.new.append(step)
            return
        if not is_sure or (len(wrong) > 1 and not step.doers):
            step.why = step.why or Why.UNCLEAR
            step.doubtful = step.doubtful or (min(self.pending_span[0], step.span[0]), step.span[1])
            step.options += [(*wrong[-1].orders, *step.orders)]
            wrong = wrong[-1:]
        self._correcting = sense.clause.sentence
        self._replace(wrong, step)

    def _replace(self, steps: list[Step], step: Step) -> None:
        self.draft.replace(steps, step)
        self.dropped += steps
        self.settled_to = self.settled_to if step.why else step.span[0]

    def finish(self) -> None:
        draft = self.draft
        whole = [step for step in draft.new if step.options]
        draft.remove(
            [
                step
                for step in draft.new
                if not step.options
                and any(step.is_of(one.verb) for one in whole)
                and step.span[1] - step.span[0] < 30
            ]
        )
        self._drop_idle()
        if Word.UNDO in self.pending:
            if draft.new:
                draft.new[-1].doubt(Why.UNREAD, self.pending_span)
            elif draft.old and not self.dropped and not self._keeps:
                draft.starts_over = True
                draft.old[-1].options.insert(0, ())
                draft.old[-1].why, draft.old[-1].doubtful = Why.UNCLEAR, self.pending_span
        is_cued = any(order.cues for step in draft.new for order in step.orders)
        if (
            draft.new
            and not self.passage.language.subject_kinds
            and (self._keeps or (self._adds and not is_cued))
            and draft.old
        ):
            draft.starts_over = True
            draft.remove(
                [
                    one
                    for one in draft.old
                    if (one.verb and one.verb.idle) or any(one.orders == step.orders for step in draft.new)
                ]
            )

    def _drop_idle(self) -> None:
        """Beside other orders, "I'll save my other stone" only says that there are no more."""
        draft = self.draft
        idle = [step for step in draft.new if step.verb and step.verb.idle]
        if len(idle) < len(draft.new) or (idle and (self._keeps or self._adds) and draft.old):
            draft.remove(idle)
        else:
            draft.remove(idle[1:])
