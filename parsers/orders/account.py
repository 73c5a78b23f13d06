"""Stage 5: goes through the clauses in turn, applies each to the draft, and says what each one was."""

from collections.abc import Iterable
from dataclasses import replace

from parsers.orders import remarks, unspoken
from parsers.orders.asides import find_asides
from parsers.orders.clauses import Clause, read_clauses
from parsers.orders.context import Context
from parsers.orders.draft import Draft, Step, verb_of
from parsers.orders.english import Word
from parsers.orders.frames import Frame
from parsers.orders.order import Order, Orders
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Stretch, Why
from parsers.orders.second_thoughts import SecondThoughts
from parsers.orders.stance import OWN, Doer, Sense, Stance, sense_of
from parsers.orders.steps import give_subject, step_of
from parsers.orders.votes import has_only_votes, is_like_a_vote, standing_in_thread
from parsers.words import Span

_OBEYED = (Stance.ORDER, Stance.UNSURE)
_MOST_SUGGESTIONS = 6
_LONGEST_RUN = 8


class Account:
    def __init__(self, passage: Passage, context: Context, marked: list[Span] | None) -> None:
        """`marked` is None for a private message."""
        self.passage, self.context, self.marked = passage, context, marked
        self.in_thread = marked is not None
        self.only_votes = self.in_thread and has_only_votes(passage.language)
        self.draft = Draft(lambda: [replace(step, old=True) for step in self._steps_of(context.standing)])
        self.thoughts = SecondThoughts(passage, self.draft)
        self.senses: list[Sense] = []
        self.kinds: dict[Sense, Kind] = {}
        self.steps: dict[Sense, Step] = {}
        self.clauses = read_clauses(passage)
        self.asides = find_asides(passage, self.clauses, in_thread=self.in_thread)

    def settle(self) -> list[Stretch]:
        waiting = self.clauses[::-1]
        while waiting:
            clause = self._with_unsaid_verb(waiting)
            sense = sense_of(self.passage, clause, self.senses, self.context.phase)
            if aside := self.asides.get(clause):
                self.kinds[sense] = aside.kind
            elif kind := self._apply(sense):
                self.kinds[sense] = kind
            self.senses.append(sense)
        self._weigh_conditions()
        self.thoughts.finish()
        self._weigh_remarks()
        return [
            Stretch(
                self.kinds[one],
                self._span(one),
                self.asides[one.clause].request if one.clause in self.asides else None,
            )
            for one in self.senses
        ]

    def _span(self, sense: Sense) -> Span:
        return self.passage.span(sense.clause.start, sense.clause.end)

    def _steps_of(self, orders: Iterable[Order], span: Span = (0, 0)) -> list[Step]:
        steps = [Step([(order,)], span, verb_of(order, self.passage.language.grammar)) for order in orders]
        return [step for step in steps if step.verb and (step.verb.in_thread or not self.in_thread)]

    def _with_unsaid_verb(self, waiting: list[Clause]) -> Clause:
        """The next clause, joined to those after it if together they imply a verb: "Grik: the Mines"."""
        first, run = waiting[-1], list[Clause]()
        for clause in waiting[: -_LONGEST_RUN - 1 : -1]:
            is_joined = clause.link <= {Word.PAUSE, Word.AND} and clause.sentence is first.sentence
            frame = clause.frame
            is_named = (
                frame
                and not frame.objects
                and self.passage.is_noun(frame.head)
                and Word.ORDERS in self.passage.parts[frame.head]
            ) or (
                frame
                and frame.missing
                and Word.ORDERS in self.passage.parts[frame.head]
                and self.passage.is_noun(frame.head)
            )
            if (
                clause in self.asides
                or (frame and not is_named and not _is_label(self.passage, clause))
                or (run and not is_joined)
            ):
                break
            run.append(clause)
        for size in (
            range(len(run), 0, -1) if not self.only_votes and not self._continues_an_order(first) else ()
        ):
            if frame := unspoken.implied(self.passage, range(first.start, run[size - 1].end)):
                del waiting[-size:]
                return Clause(frame.start, frame.end, first.link, first.sentence, frame)
        return waiting.pop()

    def _continues_an_order(self, clause: Clause) -> bool:
        last = self.senses[-1] if self.senses else None
        if not last or last not in self.steps or last.clause.sentence is not clause.sentence:
            return False
        return bool(unspoken.overlaid(self.passage, self.steps[last], clause.tokens))

    def _apply(self, sense: Sense) -> Kind | None:
        frame = sense.clause.frame
        if frame and self.in_thread:
            sense.stance = standing_in_thread(
                self.passage, sense, self.marked or [], my_turn=self.context.my_turn
            )
        self.thoughts.notice(sense)
        if self.only_votes:
            self.thoughts.pending &= {Word.UNDO} if self.draft.new else set()
            return self._order(sense, frame) if frame and sense.stance in _OBEYED else None
        if kind := self._repeat(sense) or self.thoughts.amend(sense, self.context):
            return kind
        if frame and sense.stance in _OBEYED and not _is_label(self.passage, sense.clause):
            return self._order(sense, frame)
        return (
            None
            if (frame and frame.found) or self.passage.words[sense.clause.end] == ":"
            else self._fragment(sense)
        )

    def _order(self, sense: Sense, frame: Frame) -> Kind | None:
        before = self.senses[-1] if self.senses else None
        joined = before if before and before.clause.sentence is sense.clause.sentence else None
        if frame.missing and not sense.clause.link and joined in self.steps:
            return None  # only a purpose: "... to take the pressure off"
        give_subject(self.passage, sense, frame, self.senses)
        if joined in self.steps and self._merge(joined, sense):
            return Kind.ORDER
        step = self.steps[sense] = step_of(self.passage, sense, frame)
        if joined and (why := self._spoils(joined, sense)):
            step.doubt(why)
        if Word.OR in sense.clause.link and self.draft.new:
            self._offer(step)
        else:
            self.thoughts.place(step, sense)
        return Kind.ORDER

    def _merge(self, before: Sense, sense: Sense) -> bool:
        """Two clauses may give one order: "5 men march out of the Gate and storm the Crypt"."""
        first, second = before.clause.frame, sense.clause.frame
        if not first or not second or bool(first.missing) == bool(second.missing):
            return False
        part, whole = (first, second) if first.missing else (second, first)
        values = {slot.name: part.found[slot.name] for slot in part.objects}
        open_slots = {slot.name for slot in whole.verb.slots} - whole.found.keys()
        is_going = self.passage.parts[part.head] & {Word.MOTION, Word.LIGHT}
        if not values or not values.keys() <= open_slots or not is_going or part.faults:
            return False
        whole.found |= values
        step = self.steps[sense] = step_of(self.passage, sense if whole is second else before, whole)
        self.draft.replace([self.steps[before]], step) if self.steps[before] in self.draft.recent else None
        return True

    def _spoils(self, before: Sense, sense: Sense) -> Why | None:
        """The clause before makes it something other than an order."""
        passage, link, frame = self.passage, sense.clause.link, before.clause.frame
        if before in self.steps and not link and passage.words[sense.clause.start] == "to" and frame:
            return None if Word.MOTION in passage.parts[frame.head] else Why.UNCLEAR  # "kill Ada to save Bo"
        if before.doer is Doer.OTHER and sense.doer is Doer.UNSAID and len(before.clause.tokens) == 1:
            return Why.UNCLEAR if self.in_thread else None  # "Bo, attack the Gate"
        is_dare = before.doer in (Doer.UNSAID, Doer.UNKNOWN) and Word.WE in sense.lead and self.in_thread
        is_dare &= link == {Word.AND} or link == {Word.AND, Word.PAUSE} or Word.OR in link
        is_dare &= not remarks.is_courtesy(passage, before) and before.parts.isdisjoint(
            (Word.AUXILIARY, Word.PAST)
        )
        return Why.CONDITION if is_dare else None  # "touch the Gate and I attack"

    def _offer(self, step: Step) -> None:
        last = self.draft.new[-1]
        last.options = [*filter(None, last.options), *step.options][:_MOST_SUGGESTIONS]
        last.why, last.doubtful = Why.EITHER_OR, (last.span[0], step.span[1])

    def _repeat(self, sense: Sense) -> Kind | None:
        """As in "same as last night"."""
        frame, is_beside_order = (
            sense.clause.frame,
            any(one.clause.sentence is sense.clause.sentence for one in self.steps),
        )
        if (
            Word.REPEAT not in sense.parts
            or (frame and not frame.missing)
            or is_beside_order
            or sense.doer not in OWN
        ):
            return None
        if sense.stance is Stance.QUESTION or not sense.lead.isdisjoint((Word.NOT, Word.PAST, Word.REASON)):
            return None
        steps = self.thoughts.meant(sense, self._steps_of(self.context.last_time, self._span(sense)))
        for step in steps or [Step([], self._span(sense), None, Why.MISSING_PART)]:
            if sense.strange or Word.HEDGE in sense.lead:
                step.doubt(Why.UNCLEAR)
            self.steps[sense] = step
            self.draft.new.append(step)
        self.thoughts.repeated = steps
        return Kind.ORDER

    def _fragment(self, sense: Sense) -> Kind | None:
        """Values with no verb answer our question, correct an order, or give it again."""
        passage, clause = self.passage, sense.clause
        if (
            not sense.lead.isdisjoint((Word.PAST, Word.AGO, Word.LATER, Word.REASON, Word.MUSING))
            and Word.MEANT not in sense.parts
        ):
            return None
        if self.context.asked and not self.draft.new and (step := self._answer(sense)):
            self.draft.new, self.draft.starts_over = [step], False
            return Kind.ANSWER
        before = self.senses[-1] if self.senses else None
        is_joined = before in self.steps and Word.STOP not in clause.link and not self.thoughts.pending
        model = self.steps[before] if before and is_joined else None
        if (
            model
            and (step := unspoken.overlaid(passage, model, clause.tokens))
            and not step.names <= model.names
        ):
            if (
                Word.OR in clause.link
                or (model.verb and is_like_a_vote(model.verb))
                or "/" in passage.words[clause.start - 1]
            ):
                self._offer(step)
                return Kind.ORDER
            if (
                clause.link <= {Word.AND, Word.PAUSE}
                and Word.NOT not in sense.parts
                and passage.words[clause.start - 1] != "-"
            ):
                if Word.AND not in clause.link and len(step.names - model.names) < 2:
                    step.doubt(Why.UNCLEAR)
                self.steps[sense] = step
                self.draft.new.append(step)
                return Kind.ORDER
        if step := self.thoughts.correct(sense) or self._as_before(sense):
            self.steps[sense] = step
            return Kind.ORDER
        return None

    def _answer(self, sense: Sense) -> Step | None:
        span, asked = self._span(sense), self.context.asked
        fitting = [
            orders
            for orders in asked
            for step in self._steps_of(orders)
            if (again := unspoken.overlaid(self.passage, step, sense.clause.tokens))
            and again.options == step.options
        ]
        if fitting and Word.NOT not in sense.parts:
            is_sure = (
                fitting.count(fitting[0]) == len(fitting)
                and not sense.clause.sentence.asks
                and Word.HEDGE not in sense.parts
            )
            return Step(fitting, span, None, None if is_sure else Why.UNCLEAR)
        models = self._steps_of(asked[0])
        return (
            unspoken.overlaid(self.passage, models[0], sense.clause.tokens)
            if len(models) == 1 and Word.NOT not in sense.parts
            else None
        )

    def _as_before(self, sense: Sense) -> Step | None:
        """As in "I protected Hugo last night. Ebba this time"."""
        told = [one.clause.frame for one in self.senses[-4:] if one.doer is Doer.ME and one.clause.frame]
        if Word.NOW not in sense.parts or not told or self.draft.new or self.in_thread:
            return None
        model = Step(told[-1].readings(), (0, 0), told[-1].verb)
        step = None if told[-1].missing else unspoken.overlaid(self.passage, model, sense.clause.tokens)
        self.draft.new += [step] if step else []
        return step

    def _weigh_conditions(self) -> None:
        """A condition bears on the orders of its sentence. Standing alone, it bears on the last order."""
        for place, sense in enumerate(self.senses):
            if Word.IF not in sense.lead or Word.REASON in sense.lead or sense.clause in self.asides:
                continue
            sentence = [
                one
                for one in self.senses[max(0, place - _LONGEST_RUN) : place + _LONGEST_RUN]
                if one.clause.sentence is sense.clause.sentence
            ]
            steps = [self.steps[one] for one in sentence if one in self.steps]
            mains = [
                one
                for one in sentence
                if Word.IF not in one.lead and not remarks.is_courtesy(self.passage, one)
            ]
            is_dangling = (
                not mains
                and (len(sentence) == 1 or Word.BUT in sentence[0].clause.link)
                and len(sense.clause.tokens) < 9
            )
            if not steps and is_dangling and Word.LIFE not in sense.parts and Word.OTHERS not in sense.parts:
                steps = [step for step in self.draft.new if step.span[0] < self._span(sense)[0]][-1:]
            for step in steps:
                step.doubt(
                    Why.CONDITION,
                    (min(step.span[0], self._span(sense)[0]), max(step.span[1], self._span(sense)[1])),
                )
                self.kinds.setdefault(sense, Kind.UNREAD)

    def _weigh_remarks(self) -> None:
        new = list(self.draft.new)
        names = {name for step in [*new, *self.thoughts.dropped] for name in step.names}
        first = min((step.span[0] for step in new), default=len(self.passage.text))
        for place, sense in enumerate(self.senses):
            if sense not in self.kinds:
                start = self._span(sense)[0]
                scene = remarks.Scene(names, follows_order=start > max(first, self.thoughts.settled_to))
                following = self.senses[place + 1 : place + 4]
                is_reason = any(
                    Word.SO in one.clause.link
                    and one.clause.sentence is sense.clause.sentence
                    and one in self.steps
                    for one in following
                )
                self.kinds[sense] = Kind.TALK if is_reason else self._remark(sense, scene, new)

    def _remark(self, sense: Sense, scene: remarks.Scene, new: list[Step]) -> Kind:
        passage, frame = self.passage, sense.clause.frame
        if self.only_votes:
            return Kind.COURTESY if remarks.is_courtesy(passage, sense) else Kind.TALK
        is_heeded = (
            not self.in_thread
            or self.context.my_turn
            or any(not (step.verb and is_like_a_vote(step.verb)) for step in new)
            or sense.doer is Doer.MINE
        )
        if not frame and not self.in_thread and (quoted := self._quoted_orders(sense, scene)):
            return self._unread(sense, [quoted], first=not new)
        if sense.stance is Stance.FAINT and frame:
            give_subject(passage, sense, frame, [])
            step = step_of(passage, sense, frame)
            if not any(step.is_of(one.verb) and step.names <= one.names for one in new):
                return self._unread(sense, step.options, first=sense.doer in OWN)
        if _is_label(passage, sense.clause):
            return Kind.TALK
        if not frame and self._attempt(sense, scene):
            return Kind.ORDER
        is_secret = frame and self.in_thread and not frame.verb.in_thread
        if is_heeded and not is_secret and remarks.may_be_an_order(passage, sense, scene):
            return self._unread(sense, self._suggestions(sense), first=not new)
        if is_heeded and new and remarks.unsettles(passage, sense, scene):
            return self._unread(sense, [], first=False)
        if sense.stance is Stance.QUESTION and not self.in_thread:
            return Kind.LETTER
        return Kind.COURTESY if remarks.is_courtesy(passage, sense) else Kind.TALK

    def _quoted_orders(self, sense: Sense, scene: remarks.Scene) -> Orders:
        """Words in quotes may be the character's own: "To the Mines, Grik," said Morgath."""
        passage, sentence = self.passage, sense.clause.sentence
        at = next((at for at in sense.clause.tokens if Word.QUOTE in passage.parts[at]), None)
        speakers = (
            [one.doer for one in self.senses if one.clause.sentence is sentence] if at is not None else []
        )
        if (
            at is None
            or passage.typed(at, at + 1)[0] == ">"
            or not set(speakers) <= set(OWN)
            or at > sense.clause.start + 2
        ):
            return ()
        inner = Account(
            Passage(passage.text, (passage.starts[at] + 1, passage.ends[at] - 1), passage.language),
            Context(),
            None,
        )
        inner.settle()
        steps = [step for step in inner.draft.new if not step.why and not step.names <= scene.names]
        return tuple(order for step in steps for order in step.orders)

    def _attempt(self, sense: Sense, scene: remarks.Scene) -> bool:
        """A deed that no verb covers goes to the game's fallback."""
        passage, frame = self.passage, unspoken.fallback_frame(self.passage, sense)
        if not frame or not sense.lead.isdisjoint(remarks.NOT_FOR_NOW | {Word.LIFE, Word.NEXT}):
            return False
        span, verb = self._span(sense), passage.parts[frame.free_text.start]
        is_marked = any(start <= span[0] < end for start, end in self.marked or ())
        if self.in_thread and frame.verb.must_be_marked and not is_marked:
            return False
        is_described = (
            Word.BE in sense.lead
            and not passage.words[frame.free_text.start].endswith("ing")
            and Word.WILL not in sense.parts
        )
        is_sole = (
            len(self.senses) == 1
            and sense.doer is Doer.MINE
            and not verb
            and Word.ARTICLE in passage.parts[frame.free_text.start + 1]
        )
        if is_described or not (
            Word.DEED in verb
            or is_sole
            or (
                is_marked
                and len(frame.free_text) > 2
                and Word.STATE not in verb
                and frame.verb.must_be_marked
            )
        ):
            return False
        give_subject(passage, sense, frame, [])
        step = step_of(passage, sense, frame)
        if Word.HEDGE in sense.parts:
            step.doubt(Why.UNCLEAR)
        self.draft.new.append(step)
        return True

    def _suggestions(self, sense: Sense) -> list[Orders]:
        """What it might be, among the verbs that are in season."""
        if any(step.why is Why.UNREAD for step in self.draft.recent[-2:]):
            return []
        passage = self.passage
        verbs = [
            verb
            for verb in passage.language.verbs
            if verb.examples and (verb.in_thread or not self.in_thread)
        ]
        frames = [
            one
            for one in unspoken.bare_frames(passage, verbs, sense.clause.tokens)
            if not one.missing and one.objects
        ]
        if attempt := unspoken.fallback_frame(passage, sense):
            give_subject(passage, sense, attempt, [])
            frames.insert(0 if sense.doer is Doer.MINE else len(frames), attempt)
        return [frame.readings()[0] for frame in frames if not frame.missing][:_MOST_SUGGESTIONS]

    def _unread(self, sense: Sense, options: list[Orders], *, first: bool) -> Kind:
        """`first` says that the clause is more likely an order than not."""
        options = [*filter(None, options)]
        self.draft.new.append(
            Step([*options, ()] if first else [(), *options], self._span(sense), None, Why.UNREAD)
        )
        return Kind.UNREAD


def _is_label(passage: Passage, clause: Clause) -> bool:
    """A verb that only heads what follows: "Move: grab the crown"."""
    frame = clause.frame
    is_heading = (
        passage.words[clause.end] in (":", "(", "-")
        and len(clause.tokens) < 4
        and (Word.STOP in clause.link or bool(frame and frame.missing))
    )
    return (
        is_heading
        and not (frame and (frame.found or (passage.words[clause.end] != ":" and not frame.missing)))
        and passage.parts_in(clause.tokens).isdisjoint((Word.NOT, Word.MUSING))
    )
