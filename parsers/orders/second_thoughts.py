"""Clauses about other orders: those that cancel, correct, keep or add to them.

The orders may be earlier in the same message or may have stood before it. The draft holds both alike.
"""

from parsers.orders.clause import OWN, Clause, Doer, Sentence, Stance
from parsers.orders.context import Context
from parsers.orders.draft import Draft, Step, steps_of
from parsers.orders.english import W
from parsers.orders.order import names_in
from parsers.orders.reading import Kind, Why
from parsers.orders.unspoken import overlaid
from parsers.words import Span

_SURE_SIGNS = frozenset({W.MEANT, W.UNDO, W.INSTEAD, W.CHANGE})
_SIGNS = _SURE_SIGNS | {W.SLIP, W.WAVER}
_REFERRING = (W.THAT, W.ORDERS, W.MAIL, W.ALL, W.REMAINDER)
_LONGEST_ANSWER = 8


def meant(clause: Clause, steps: list[Step]) -> list[Step]:
    """Those of the steps that a clause picks out, by their verb and by the names in them."""
    passage, frame = clause.passage, clause.frame
    for at in clause.tokens:
        if at in passage.named and not (passage.is_me(at) and at == clause.subject):
            names = {passage.match(kind, at)[0].sure for kind in passage.named[at].values}
            steps = [
                step
                for step in steps
                if names & step.names
                or (step.verb and passage.words[at] in " ".join(step.verb.words).split())
            ]
    if not frame or not frame.mention:
        return steps
    verbs = [passage.language.verbs[one.verb] for one in passage.mentions.get(frame.head, [frame.mention])]
    alike = [step for step in steps if any(map(step.is_of, verbs))]
    return alike or (steps if passage.has(frame.head, W.ORDERS) and passage.has(frame.head - 1, W.MY) else [])


def _refers(clause: Clause) -> bool:
    """It speaks of orders, and of nothing that we don't know."""
    passage, loose = clause.passage, clause.frame.loose if clause.frame else clause.tokens
    speaks = clause.frame or clause.says(*_REFERRING) or any(at in passage.named for at in loose)
    return bool(speaks) and not any(map(passage.is_unknown, loose))


def _signs_in(clause: Clause) -> set[W]:
    passage, frame, signs = clause.passage, clause.frame, clause.parts & _SIGNS
    if clause.words[-1] in ("no", "nah", "nope") and all(
        passage.has(at, W.WAVER, W.SLIP, W.FILLER, W.NOT) for at in clause.tokens
    ):
        return {W.UNDO, W.SLIP}
    if clause.doer is Doer.OTHER and len(clause.tokens) > 4:
        return set()
    if W.UNDO in signs and not frame and passage.has(clause.end - 2, W.ARTICLE):
        return {W.SLIP}  # "never mind the typo"
    is_of_an_order = (
        (frame and passage.is_noun(frame.head))
        or clause.says(W.THAT, W.MAIL)
        or (not clause.says(W.MOTION) and clause.says(*_REFERRING))
    )
    is_a_noun = any(passage.has(at, W.CHANGE) and passage.is_noun(at) for at in clause.tokens)
    signs -= (
        {W.CHANGE}
        if is_a_noun or (not is_of_an_order and (clause.says(W.MOTION) or clause.strange))
        else set()
    )
    signs -= {W.SLIP} if clause.says(W.NOT) else set()
    return signs - {W.WAVER} if len(clause.tokens) > 4 else signs


class SecondThoughts:
    def __init__(self, draft: Draft, context: Context) -> None:
        self.draft, self.context = draft, context
        self.pending: set[W] = set()
        """The signs of a second thought since the last order."""
        self.dropped: list[Step] = []
        self.repeated: list[Step] = []
        self.settled_to = 0
        """Any wavering before this place in the text has ended in a clear order."""
        self._pending_span: Span = (0, 0)
        self._correcting: Sentence | None = None
        self._adds = self._keeps = self._has_withdrawn = False

    def notice(self, clause: Clause) -> None:
        passage, signs = clause.passage, _signs_in(clause)
        has_verb = len(clause.tokens) > 1 and (
            W.AUXILIARY in clause.parts or any(map(passage.is_content, clause.tokens))
        )
        is_statement = (
            clause.subject in clause.tokens and not clause.frame and W.MEANT not in signs and has_verb
        )
        if is_statement or W.LIFE in clause.parts:  # only the strongest signs outlast a digression
            self.pending &= {W.UNDO, W.WAVER}
            signs &= {W.UNDO, W.WAVER} if clause.doer is not Doer.OTHER else _SIGNS
        if signs - self.pending:
            self._pending_span = clause.span
        self.pending |= signs
        adds = (
            W.ADD in clause.parts or clause.link >= {W.AND, W.STOP} or passage.has(clause.tokens, W.REMAINDER)
        )
        self._adds |= (
            adds
            and not self.draft.new
            and (
                passage.has(clause.start, W.ADD)
                or ((clause.doer in OWN or len(clause.tokens) < 5) and not is_statement)
            )
        )

        self._adds |= (
            any(
                passage.words[at] in ("spare", "other")
                and passage.words[at + 1] in passage.language.grammar.props
                for at in clause.tokens
            )
            and not self.draft.new
        )

    def amend(self, clause: Clause) -> Kind | None:
        passage = clause.passage
        if clause.led_by(W.PAST, W.ASKING, W.LATER, W.MUSING, W.REASON) or (
            clause.doer is Doer.OTHER and not clause.frame and W.ORDERS not in clause.parts
        ):
            return None
        is_bare = passage.count < _LONGEST_ANSWER and not passage.mentions and not passage.named
        if W.UNDO in clause.parts and is_bare and self.context.asked:
            self.pending.clear()
            return Kind.ANSWER
        return self._keep(clause) or self._cancel(clause) or self._refuse(clause)

    def _keep(self, clause: Clause) -> Kind | None:
        is_denied = W.NOT in clause.lead and clause.says(W.CANCEL, W.CHANGE)
        is_kept = (
            W.KEEP in clause.parts or bool(clause.frame and "still" in clause.words)
        ) and W.NOT not in clause.lead
        if (
            not (is_denied or (is_kept and (_refers(clause) or clause.start in clause.passage.phrase_ends)))
            or not self.draft.old
        ):
            return None
        if not is_denied and clause.frame and clause.frame.objects and not meant(clause, self.draft.old):
            return None  # "keep protecting Ada", where that doesn't stand
        self._keeps = True
        self.pending -= {W.CHANGE}
        return Kind.KEEPING

    def _cancel(self, clause: Clause) -> Kind | None:
        passage, frame, draft = clause.passage, clause.frame, self.draft
        takes_off = (
            frame and "off" in clause.words and passage.is_noun(frame.head) and W.CHANGE not in clause.lead
        )
        if not (W.CANCEL in clause.lead or takes_off) or W.NOT in clause.lead or not _refers(clause):
            return None
        is_general = not any(at in passage.named for at in clause.tokens) and (
            not frame or passage.has(frame.head, W.MAIL)
        )
        if is_general and passage.has(clause.tokens, W.MAIL) and W.ALL not in clause.parts:
            history = self.context.history
            draft.remove(draft.old)
            draft.old = steps_of(history[-2] if len(history) > 1 else (), passage.language.grammar)
        elif is_general and clause.says(W.ALL, W.PAST):
            draft.starts_over |= W.THAT not in clause.parts and not draft.new
            self._withdraw(clause, [*draft.old, *draft.new])
        else:
            steps = meant(
                clause, [one for one in draft.recent if one.why not in (Why.MISSING_PART, Why.NO_NAME)]
            ) or meant(clause, draft.old)
            self._withdraw(
                clause, steps, is_clear=not is_general or W.ORDERS in clause.parts or len(steps) < 2
            )
        return Kind.WITHDRAWAL

    def _refuse(self, clause: Clause) -> Kind | None:
        """As "don't kill Ada" withdraws that kill."""
        frame = clause.frame
        if clause.stance is not Stance.REFUSAL or not frame or (frame.faults and not frame.found):
            return None
        pronouns = {
            name for one in frame.found.values() if not one.exact for name in names_in(one.options[0])
        }
        recent = self.draft.recent if frame.found or (W.STOP in clause.link and not frame.is_declined) else []
        steps = [step for step in meant(clause, [*self.draft.old, *recent]) if pronouns <= step.names]
        if steps:
            self._withdraw(clause, steps, is_clear=steps[0].old and not (frame.faults or clause.strange))
        return Kind.WITHDRAWAL if steps else None

    def _withdraw(self, clause: Clause, steps: list[Step], *, is_clear: bool = True) -> None:
        self.dropped += steps
        if (
            is_clear
            and not clause.says(W.VAGUE, W.HEDGE, W.REMAINDER, W.NUMBER)
            and not clause.led_by(W.HEDGE, W.IF)
        ):
            self.draft.remove(steps)
            self.pending -= {W.UNDO}
            self._has_withdrawn = bool(steps)
            self._keeps |= any(step.old for step in steps)
            self.settled_to = clause.span[0]
            return
        self.draft.starts_over |= any(step.old for step in steps)
        for step in steps:
            step.doubt(Why.UNCLEAR, clause.span)

    def correct(self, clause: Clause) -> Step | None:
        """A fragment takes the place of the values that it fits ("no wait, Erik"), or fills an empty slot."""
        passage, draft = clause.passage, self.draft
        is_put = bool(self.dropped) and W.THAT in clause.parts  # "take it off Ada and put it on Bo"
        is_greeting = W.COURTESY in clause.parts and not clause.says(*_SIGNS, W.FILLER)
        if (
            is_greeting
            or clause.closer == "and"
            or any(map(passage.is_me, clause.tokens))
            or not (self.pending or is_put or draft.new or self._adds)
        ):
            return None
        models = self.dropped[-1:] if is_put else draft.recent or draft.old or self.dropped[-1:]
        fits = [(model, step) for model in models if (step := overlaid(model, clause))]
        is_sure = is_put or bool(self.pending & _SURE_SIGNS)
        if not fits or (clause.says(W.NOT, W.NOBODY) and not is_sure):
            return None
        model, step = fits[-1]
        if step.orders == model.orders and not self.pending & {W.UNDO, W.MEANT}:
            return None
        is_added = clause.says(W.LIKEWISE, W.ADD) or (
            W.AND in clause.link and not self.pending and W.LIGHT not in clause.parts
        )
        only_fills = (
            not model.old
            and not clause.says(W.NOBODY, W.NOT)
            and clause.doer is not Doer.MINE
            and all(model.orders[-1].args.items() <= one.args.items() for one in step.orders[-1:])
        )
        if (
            (len(fits) > 1 and not only_fills)
            or not (is_sure or is_added or only_fills)
            or clause.led_by(W.HEDGE, W.IF)
            or clause.sentence.asks
        ):
            step.options.append(model.orders)
            step.why = step.why or Why.UNREAD
        if (
            W.AND in clause.link
            and clause.joined
            and not clause.joined.kind
            and clause.joined.end - 1 in passage.in_names
        ):
            step.why = step.why or Why.UNREAD  # it is only the end of a list
        if model in self.dropped or (is_added and not only_fills):
            draft.new.append(step)
        else:
            step.why = step.why or (model.why if only_fills else None)
            self._replace([model], step)
        self.pending.clear()
        return step

    def place(self, step: Step, clause: Clause) -> None:
        """Adds an order, in place of any that it corrects or only says again."""
        draft, start = self.draft, clause.passage.starts[clause.sentence.start]
        excluded = set(clause.frame.excluded) if clause.frame else set()
        pending = set() if W.ADD in clause.parts and not self.pending & _SURE_SIGNS else self.pending
        again = [one for one in draft.recent if one.span[1] <= start and step.says_again(one)]
        if excluded and (named := [one for one in (*draft.old, *draft.recent) if excluded & one.names]):
            self._replace(named, step)
        elif again and not pending & _SURE_SIGNS:
            if not step.why and (again[0].why or step.names >= again[0].names):
                self._replace(again[:1], step)
        elif (pending and not self._has_withdrawn) or self.repeated or self._correcting is clause.sentence:
            reach = len(clause.passage.text) if pending - {W.INSTEAD} else start
            self._correct_with(
                step,
                clause,
                [one for one in draft.recent if one.span[0] < reach or one in self.repeated],
                pending,
            )
        else:
            draft.new.append(step)
        self.pending.clear()
        self._has_withdrawn = False

    def _correct_with(self, step: Step, clause: Clause, steps: list[Step], pending: set[W]) -> None:
        """It replaces the order with its verb, or else its doer's, or else the only one."""
        is_sure = bool(pending & _SURE_SIGNS) or not pending
        if not self.draft.new and not self.dropped and pending & _SURE_SIGNS:
            steps = self.draft.old
        own = [one for one in steps if one.doers == step.doers]
        alike = [one for one in own if step.is_of(one.verb)]
        wrong = alike or (own if step.doers or pending else [])
        if not wrong and pending & {W.UNDO, W.MEANT, W.INSTEAD} and steps and not steps[0].old:
            wrong = steps[-1:]
            is_sure = len(steps) == 1 and step.is_of(steps[0].verb)
        # What stood is left to the game's own rule, unless the words pick out one order.
        if not wrong or (
            wrong[0].old and not alike and not step.doers and (len(wrong) == 1 or W.INSTEAD not in pending)
        ):
            self.draft.new.append(step)
            return
        if (not is_sure and any(one.options for one in wrong)) or (len(wrong) > 1 and not step.doers):
            wrong = wrong[-1:]
            step.options.append((*wrong[0].orders, *step.orders))
            step.why, step.doubtful = (
                step.why or Why.UNCLEAR,
                step.doubtful or (min(self._pending_span[0], step.span[0]), step.span[1]),
            )
        self._correcting = clause.sentence
        self._replace(wrong, step)

    def _replace(self, steps: list[Step], step: Step) -> None:
        self.draft.replace(steps, step)
        self.dropped += steps
        self.settled_to = self.settled_to if step.why else step.span[0]

    def finish(self, *, by_unit: bool) -> None:
        """In a game that takes orders `by_unit`, new ones leave the others standing anyway."""
        draft = self.draft
        idle = [step for step in draft.new if step.verb and step.verb.idle]
        acts = any(step not in idle and not (step.verb and step.verb.anytime) for step in draft.new)
        is_remainder = acts or (idle and (self._keeps or self._adds) and (draft.old or idle[0].why))
        draft.remove(idle if is_remainder else idle[1:])
        if self.pending & {W.UNDO, W.MEANT} and draft.new:
            draft.new[-1].doubt(Why.UNREAD, self._pending_span)
        elif W.UNDO in self.pending and not self.dropped and not self._keeps and draft.old:
            draft.starts_over = True
            draft.old[-1].options.insert(0, ())
            draft.old[-1].why, draft.old[-1].doubtful = Why.UNCLEAR, self._pending_span
        is_cued = any(order.cues for step in draft.new for order in step.orders)
        if draft.new and not by_unit and (self._keeps or (self._adds and not is_cued)) and draft.old:
            draft.starts_over = True
            said = [step.orders for step in draft.new]
            draft.remove([one for one in draft.old if (one.verb and one.verb.idle) or one.orders in said])
