"""Stage 5: goes through the clauses in turn, and applies each to the draft of the sender's orders."""

from dataclasses import replace
from itertools import takewhile

from parsers.orders import remarks, unspoken
from parsers.orders.asides import mark_asides
from parsers.orders.clause import OWN, Clause, Doer, Stance
from parsers.orders.context import Context
from parsers.orders.dividing import divide
from parsers.orders.draft import Draft, Step, steps_of
from parsers.orders.english import W
from parsers.orders.frames import Frame
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Why
from parsers.orders.second_thoughts import SecondThoughts, meant
from parsers.orders.stance import read_stance
from parsers.orders.steps import give_subject, step_of
from parsers.orders.votes import has_only_votes, is_like_a_vote, standing_in_thread
from parsers.words import Span

_MOST_ALTERNATIVES = 6
_LONGEST_RUN = 8


class Account:
    """Each method that applies a clause returns its kind, or None if it has nothing to say."""

    def __init__(self, passage: Passage, context: Context, marked: list[Span] | None) -> None:
        """`marked` is None for a private message."""
        self.passage, self.context, self.marked = passage, context, marked
        self.in_thread = in_thread = marked is not None
        self.only_votes = self.in_thread and has_only_votes(passage.language)
        self.draft = Draft(lambda: steps_of(context.standing, passage.language.grammar, in_thread=in_thread))
        self.thoughts = SecondThoughts(self.draft, context)
        self.clauses: list[Clause] = []
        waiting = divide(passage)
        mark_asides(passage, waiting, in_thread=self.in_thread)
        waiting.reverse()
        while waiting:
            clause = waiting.pop() if self.only_votes else self._with_unsaid_verb(waiting)
            clause.before = self.clauses[-1] if self.clauses else None
            read_stance(clause, context.phase)
            clause.kind = clause.kind or self._apply(clause)
            self.clauses.append(clause)
        self._drop_what_only_led_up()
        self.thoughts.finish(by_unit=bool(passage.language.subject_kinds - {"player"}))

    def _with_unsaid_verb(self, waiting: list[Clause]) -> Clause:
        """The next clause, joined to those after it if together they imply a verb: "Grik: the Mines"."""
        passage, first, run = self.passage, waiting[-1], list[Clause]()
        for clause in waiting[: -_LONGEST_RUN - 1 : -1]:
            frame, is_joined = (
                clause.frame,
                clause.link <= {W.PAUSE, W.AND} and clause.sentence is first.sentence,
            )
            is_heading = frame and passage.has(frame.head, W.ORDERS) and (frame.missing or not frame.objects)
            if (
                clause.kind
                or (frame and not is_heading and not remarks.is_label(clause))
                or (run and not is_joined)
            ):
                break
            run.append(clause)
        last = self.clauses[-1] if self.clauses else None
        goes_on = (
            run
            and last
            and last.step
            and last.sentence is first.sentence
            and unspoken.overlaid(last.step, first)
        )
        for size in range(0 if goes_on or self.thoughts.pending & {W.MEANT} else len(run), 0, -1):
            frame = unspoken.implied(passage, range(first.start, run[size - 1].end))
            if frame and max(found.end for found in frame.found.values()) > run[size - 1].start:
                del waiting[-size:]
                return Clause(passage, frame.start, frame.end, first.link, first.sentence, frame)
        listed = list(takewhile(lambda one: not one.frame and one.end - 1 in passage.in_names, run))
        if (
            self.thoughts.pending
            and len(listed) > 1
            and W.AND in listed[-1].link
            and len(listed[-1].tokens) < 3
        ):
            del waiting[-len(listed) :]  # "no wait, Ada and Bo"
            return Clause(passage, first.start, listed[-1].end, first.link, first.sentence)
        return waiting.pop()

    def _apply(self, clause: Clause) -> Kind | None:
        frame = clause.frame
        if frame and self.marked is not None:
            clause.stance = standing_in_thread(clause, frame, self.marked, my_turn=self.context.my_turn)
        self.thoughts.notice(clause)
        is_obeyed = clause.stance in (Stance.ORDER, Stance.UNSURE) and not remarks.is_label(clause)
        if self.only_votes:
            self.thoughts.pending &= {W.UNDO} if self.draft.new else set()
            return self._order(clause, frame) if frame and is_obeyed else None
        if kind := self._repeat(clause) or self.thoughts.amend(clause):
            return kind
        if (
            not self.in_thread
            and (not frame or frame.missing)
            and (message := unspoken.implied_message(clause))
        ):
            clause.frame, clause.stance = message, Stance.ORDER
            return self._order(clause, message)
        is_slight = not frame or (
            any(not slot.subject for slot in frame.missing)
            and bool(frame.found)
            and self.passage.has(frame.head, W.INTENT)
        )
        kind = (
            self._fragment(clause)
            if is_slight
            and clause.closer != ":"
            and not remarks.is_label(clause)
            and (not is_obeyed or self.draft.new)
            else None
        )
        return kind or (self._order(clause, frame) if frame and is_obeyed else None)

    def _order(self, clause: Clause, frame: Frame) -> Kind | None:
        before = clause.joined
        give_subject(clause, frame)
        if before and self._merge(before, clause):
            return Kind.ORDER
        step = clause.step = step_of(clause, frame)
        if before and (why := _spoilt_by(before, clause, in_thread=self.in_thread)):
            step.doubt(why)
        if W.OR in clause.link and self.draft.new:
            self._offer(step)
            return Kind.ORDER
        is_remainder = self.passage.has(clause.tokens, W.REMAINDER, W.MEASURE) and not clause.says(W.NOW)
        if (
            frame.verb.idle
            and not is_remainder
            and self.draft.new
            and not all(one.verb and (one.verb.anytime or one.verb.idle) for one in self.draft.recent)
        ):
            self.thoughts.pending.add(W.SLIP)  # "Kill Ada. I'll sit tight."
            step.verb = None if not self.thoughts.pending - {W.SLIP} else step.verb
        self.thoughts.place(step, clause)
        return Kind.ORDER

    def _merge(self, before: Clause, clause: Clause) -> bool:
        """Two clauses may give one order: "5 men march out of the Gate and storm the Crypt"."""
        first, second = before.frame, clause.frame
        if (
            not first
            or not second
            or before.step not in self.draft.recent
            or bool(first.missing) == bool(second.missing)
        ):
            return False
        part, whole = (first, second) if first.missing else (second, first)
        values = {slot.name: part.found[slot.name] for slot in part.objects}
        empty = {slot.name for slot in whole.verb.slots} - whole.found.keys()
        if (
            not (values and values.keys() <= empty and self.passage.has(part.head, W.MOTION, W.LIGHT))
            or part.faults
        ):
            return False
        whole.found |= values
        clause.step = step_of(clause if whole is second else before, whole)
        self.draft.replace([before.step], clause.step)
        return True

    def _offer(self, step: Step) -> None:
        last = self.draft.new[-1]
        last.options = [*filter(None, last.options), *step.options][:_MOST_ALTERNATIVES]
        last.why, last.doubtful = Why.EITHER_OR, (last.span[0], step.span[1])

    def _repeat(self, clause: Clause) -> Kind | None:
        """As in "same as last night"."""
        if W.REPEAT not in clause.parts or (clause.frame and clause.frame.objects) or clause.doer not in OWN:
            return None
        if clause.led_by(W.NOT, W.PAST, W.REASON, W.ASKING) or any(
            one.step and one.sentence is clause.sentence for one in clause.earlier()
        ):
            return None
        last_time = steps_of(
            self.context.last_time, self.passage.language.grammar, clause.span, in_thread=self.in_thread
        )
        self.thoughts.repeated = meant(clause, last_time)
        for step in self.thoughts.repeated or [Step([], clause.span, None, Why.MISSING_PART)]:
            if clause.strange or W.HEDGE in clause.lead:
                step.doubt(Why.UNCLEAR)
            clause.step = step
            self.draft.new.append(step)
        return Kind.ORDER

    def _fragment(self, clause: Clause) -> Kind | None:
        """Values with no verb answer our question, go on with an order, or correct one."""
        if clause.led_by(W.PAST, W.AGO, W.LATER, W.REASON, W.MUSING) and not clause.says(W.MEANT, W.BE):
            return None
        if (
            self.context.asked
            and not self.draft.new
            and W.NOT not in clause.parts
            and (step := self._answer(clause))
        ):
            self.draft.new, self.draft.starts_over = [step], False
            self.thoughts.pending.clear()
            return Kind.ANSWER
        if self._colour(clause):
            return Kind.ORDER
        clause.step = self._next_in_list(clause) or self.thoughts.correct(clause) or self._as_before(clause)
        return Kind.ORDER if clause.step else None

    def _colour(self, clause: Clause) -> bool:
        """A cue that holds a name may come in a clause of its own: "... and he is a Scout"."""
        passage, step = self.passage, next((one.step for one in clause.earlier() if one.step), None)
        if not step or not step.verb or W.NOT in clause.parts:
            return False
        spans = (
            (cue, range(at, passage.phrase_end(words, at)))
            for cue, words in step.verb.cues.items()
            for at in clause.tokens
        )
        cues = {cue for cue, span in spans if not passage.in_names.isdisjoint(span)}
        step.options = [
            tuple(replace(order, cues=order.cues | cues) for order in one) for one in step.options
        ]
        return bool(cues)

    def _answer(self, clause: Clause) -> Step | None:
        grammar, asked = self.passage.language.grammar, self.context.asked
        again = (
            (orders, step, unspoken.overlaid(step, clause))
            for orders in asked
            for step in steps_of(orders, grammar)
        )
        fitting = [orders for orders, step, same in again if same and same.options == step.options]
        if not fitting:
            models = steps_of(asked[0], grammar)
            return unspoken.overlaid(models[0], clause) if len(models) == 1 else None
        is_sure = (
            fitting.count(fitting[0]) == len(fitting)
            and not clause.sentence.asks
            and W.HEDGE not in clause.parts
        )
        return Step(fitting, clause.span, None, None if is_sure else Why.UNCLEAR)

    def _next_in_list(self, clause: Clause) -> Step | None:
        """As in "give 2 food to Bo and 3 silver to Cy", and "kill Ada or Bo"."""
        model = clause.joined.step if clause.joined and not self.thoughts.pending else None
        step = unspoken.overlaid(model, clause) if model else None
        if not model or not step or step.names <= model.names or step.names > model.names:
            return None
        mark, has_verb = self.passage.words[clause.start - 1], clause.parts >= {W.LIGHT, W.INTENT}
        if W.OR in clause.link or mark == "/" or (model.verb and is_like_a_vote(model.verb)):
            self._offer(step)
            return model
        if not clause.link <= {W.AND, W.PAUSE} or W.NOT in clause.parts or has_verb or mark == "-":
            return None
        if W.HIM in clause.parts or (W.AND not in clause.link and len(step.names - model.names) < 2):
            step.doubt(Why.UNCLEAR)
        self.draft.new.append(step)
        return step

    def _as_before(self, clause: Clause) -> Step | None:
        """As in "I protected Hugo last night. Ebba this time"."""
        told = next((one.frame for one in clause.earlier() if one.doer is Doer.ME and one.frame), None)
        if W.NOW not in clause.parts or not told or told.missing or self.draft.new or self.in_thread:
            return None
        step = unspoken.overlaid(Step(told.readings(), (0, 0), told.verb), clause)
        self.draft.new += [step] if step else []
        return step

    def _drop_what_only_led_up(self) -> None:
        """Beside a clear order, a verb that is aimed at nothing is talk, and so is what was only weighed."""
        clear = [step for step in self.draft.new if not step.why]
        names = {name for step in clear for name in step.names}
        verbs = {step.verb.name for step in clear if step.verb}
        for clause, after in (
            zip(self.clauses, [*self.clauses[1:], None], strict=True)
            if clear or self.thoughts.dropped
            else ()
        ):
            step, frame = clause.step, clause.frame
            if (
                not step
                or not frame
                or not step.why
                or step not in self.draft.new
                or step.place != step.span[0]
            ):
                continue
            is_weighed = clause.led_by(W.MAY) or (
                clause.led_by(W.HEDGE) and bool(after and W.BUT in after.link)
            )
            is_weighed &= bool(clear) and step.span < clear[-1].span
            is_begun = (
                not step.options
                and frame.verb.name in verbs
                and bool(frame.names)
                and frame.names <= names
                and not frame.faults
            )
            if (
                is_weighed
                or is_begun
                or _is_aimless(
                    clause,
                    frame,
                    step,
                    is_said_again=frame.verb.name in verbs
                    or bool(frame.names and frame.names <= names)
                    or bool(
                        frame.objects
                        and clause.joined
                        and clause.joined.step in clear
                        and W.AND not in clause.link
                    ),
                )
            ):
                self.draft.remove([step])
                clause.step = clause.kind = None
                clause.stance = Stance.TALK


def _is_aimless(clause: Clause, frame: Frame, step: Step, *, is_said_again: bool) -> bool:
    passage = clause.passage
    sentence = range(max(clause.sentence.start, clause.start - 20), clause.start)
    is_summing_up = (
        W.INTENT in clause.lead
        and clause.doer is Doer.UNSAID
        and any(at in passage.named and passage.has(at - 1, W.NUMBER) for at in sentence)
    )
    if is_summing_up and not is_said_again:  # "see if Bo wants 4 food, make him the offer"
        return False
    if is_said_again and clause.closer == ":":
        return True
    if passage.has(frame.faults, W.VAGUE) and frame.found:
        return False
    is_detail = is_said_again and not step.options and not frame.faults and not frame.subject  # "both swings"
    if is_detail and not any(passage.has(at, W.NUMBER) or passage.is_player(at) for at in clause.tokens):
        return True
    if any(not frame.found[slot.name].why for slot in frame.objects) or step.why is Why.SEVERAL_NAMES:
        return False
    if frame.subject and not passage.has(frame.subject.start, W.WE) and not is_said_again:
        return False
    is_aimed = any(
        passage.has(at, W.VAGUE) or (passage.is_capitalised(at) and passage.is_unknown(at))
        for at in frame.loose
        if at > frame.head
    )
    is_plain = (
        clause.form
        and clause.form.name == "BASE"
        and not passage.is_noun(frame.head)
        and len(frame.loose) < 5
        and not clause.strange
    )
    is_plain = (
        is_plain
        and not passage.has(frame.head, W.LIGHT, W.MOTION)
        and not (not clause.link and clause.words[0] == "to")
    )
    return not is_aimed and ((is_said_again and not step.options) or not is_plain)


def _spoilt_by(before: Clause, clause: Clause, *, in_thread: bool) -> Why | None:
    """The clause before makes it something other than an order."""
    if before.step and before.frame and not clause.link and clause.words[0] == "to":  # "kill Ada to save Bo"
        return None if clause.passage.has(before.frame.head, W.MOTION) else Why.UNCLEAR
    if not in_thread:
        return None
    if before.doer is Doer.OTHER and clause.doer is Doer.UNSAID and len(before.tokens) == 1:
        return Why.UNCLEAR  # "Bo, attack the Gate"
    is_dare = before.doer in (Doer.UNSAID, Doer.UNKNOWN) and not before.says(W.AUXILIARY, W.PAST)
    is_dare &= W.WE in clause.lead and clause.linked_by(W.AND, W.OR) and not before.step
    return Why.CONDITION if is_dare and not remarks.is_courtesy(before) else None  # "touch it and I attack"
