"""Stage 6: says what each remaining clause is, and makes the message unsure if one is unread."""

from parsers.orders import remarks, unspoken
from parsers.orders.account import Account
from parsers.orders.clause import OWN, Clause, Doer, Stance
from parsers.orders.context import Context
from parsers.orders.draft import Draft, Step
from parsers.orders.english import W
from parsers.orders.order import Orders
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Stretch, Why
from parsers.orders.steps import give_subject, step_of
from parsers.orders.votes import is_like_a_vote
from parsers.words import Span

_MOST_SUGGESTIONS = 6
_NEAR = 8


def read_prose(passage: Passage, context: Context, marked: list[Span] | None) -> tuple[Draft, list[Stretch]]:
    """`marked` is None for a private message."""
    account = Account(passage, context, marked)
    _Leftovers(account).weigh()
    return account.draft, [Stretch(one.kind or Kind.TALK, one.span, one.request) for one in account.clauses]


class _Leftovers:
    def __init__(self, account: Account) -> None:
        self.account, self.passage, self.draft = account, account.passage, account.draft
        self.steps = list(self.draft.new)
        self.ordered = {
            name
            for step in [*self.steps, *account.thoughts.dropped, *account.draft.recalled]
            for name in step.names
        }
        first = min((step.span[0] for step in self.steps), default=len(self.passage.text))
        self.unsettled_from = max(first, account.thoughts.settled_to)
        has_moved = any(not (step.verb and is_like_a_vote(step.verb)) for step in self.steps)
        self.heeds_talk = not account.in_thread or account.context.my_turn or has_moved
        """Elsewhere in the thread, talk is the rule."""

    def weigh(self) -> None:
        clauses = self.account.clauses
        for place, clause in enumerate(clauses):
            near = clauses[max(0, place - _NEAR) : place + _NEAR]
            sentence = [one for one in near if one.sentence is clause.sentence]
            if W.IF in clause.lead and W.REASON not in clause.lead and clause.kind in (None, Kind.ORDER):
                self._condition(clause, sentence)
            is_reason = any(one.step and W.SO in one.link and one.start > clause.start for one in sentence)
            if not clause.kind and not is_reason and not self.account.only_votes:
                clause.kind = self._bearing(clause)
            clause.kind = clause.kind or self._harmless_kind(clause)

    def _condition(self, clause: Clause, sentence: list[Clause]) -> None:
        """It bears on the orders of its sentence. Standing alone, it bears on the last order."""
        opens_another = W.AND in clause.link and any(
            one.start > clause.start and W.WE in one.lead for one in sentence
        )
        reach = [
            one for one in sentence if one.start >= clause.start or not opens_another or not one.says(W.NOW)
        ]
        steps = [one.step for one in reach if one.step in self.steps]
        is_alone = (
            all(W.IF in one.lead or remarks.is_courtesy(one) for one in sentence)
            and len(clause.tokens) <= _NEAR
        )
        if (
            is_alone
            and (len(sentence) == 1 or W.BUT in sentence[0].link)
            and not clause.says(W.LIFE, W.OTHERS)
        ):
            steps = steps or [step for step in self.steps if step.span < clause.span][-1:]
        if (
            not steps
            and self.steps
            and any(
                one.frame
                and one.doer is Doer.MINE
                and not one.led_by(W.PAST, W.ASKING, W.LATER, W.NEXT)
                and W.IF not in one.link
                for one in sentence
            )
        ):
            steps = self.steps[-1:]
        for step in filter(None, steps):
            step.doubt(Why.CONDITION, (min(step.span[0], clause.span[0]), max(step.span[1], clause.span[1])))
            clause.kind = clause.kind or Kind.UNREAD

    def _harmless_kind(self, clause: Clause) -> Kind:
        if clause.stance is Stance.QUESTION and not self.account.in_thread:
            return Kind.LETTER
        return Kind.COURTESY if remarks.is_courtesy(clause) else Kind.TALK

    def _bearing(self, clause: Clause) -> Kind | None:
        frame = clause.frame
        if frame and clause.stance is Stance.FAINT:
            step = step_of(clause, frame)
            if not any(step.is_of(one.verb) and step.names <= one.names for one in self.steps):
                return self._unread(clause, step.options, is_likely=clause.doer in OWN)
        if remarks.is_label(clause) or (frame and self.account.in_thread and not frame.verb.in_thread):
            return None
        if not frame and self._attempt(clause):
            return Kind.ORDER
        if not self.heeds_talk and clause.doer is not Doer.MINE:
            return None
        if quoted := self._quoted_orders(clause):
            return self._unread(clause, [quoted], is_likely=not self.steps)
        if remarks.may_be_an_order(clause, self.ordered):
            return self._unread(clause, self._suggestions(clause), is_likely=not self.steps)
        is_musing = W.MUSING in clause.parts and not frame
        if self.steps and (is_musing or (clause.span[0] > self.unsettled_from and remarks.unsettles(clause))):
            return self._unread(clause, [], is_likely=False)
        return None

    def _unread(self, clause: Clause, options: list[Orders], *, is_likely: bool) -> Kind:
        """`is_likely` says that the clause is more likely an order than not."""
        options = [*filter(None, options)]
        self.draft.new.append(
            Step([*options, ()] if is_likely else [(), *options], clause.span, None, Why.UNREAD)
        )
        return Kind.UNREAD

    def _attempt(self, clause: Clause) -> bool:
        """A deed that no verb covers goes to the game's fallback."""
        passage, frame = self.passage, unspoken.fallback_frame(clause)
        if (
            not frame
            or clause.led_by(*remarks.NOT_FOR_NOW, W.LIFE, W.NEXT, W.HE)
            or (W.SO in clause.link and W.MAY in clause.lead)
        ):
            return False
        verb = frame.free_text.start
        if W.BE in clause.lead and W.WILL not in clause.parts and not passage.words[verb].endswith("ing"):
            return False
        if self.account.in_thread and frame.verb.must_be_marked:
            is_marked = any(start <= clause.span[0] < end for start, end in self.account.marked or ())
            is_deed = is_marked and len(frame.free_text) > 2 and not passage.has(verb, W.STATE)
        else:
            is_sole = len(self.account.clauses) == 1 and clause.doer is Doer.MINE and passage.is_unknown(verb)
            is_deed = passage.has(verb, W.DEED) or (is_sole and passage.has(verb + 1, W.ARTICLE))
        if is_deed:
            clause.stance = Stance.UNSURE if W.HEDGE in clause.parts else Stance.ORDER
            self.draft.new.append(step_of(clause, frame))
        return is_deed

    def _quoted_orders(self, clause: Clause) -> Orders:
        """Words in quotes may be the character's own: "To the Mines, Grik," said Morgath."""
        passage = self.passage
        at = next((at for at in clause.tokens[:3] if passage.has(at, W.QUOTE)), None)
        if at is None or clause.frame or self.account.in_thread or passage.text[passage.starts[at]] == ">":
            return ()
        if any(one.doer not in OWN for one in (clause, *clause.earlier()) if one.sentence is clause.sentence):
            return ()
        inner = Passage(passage.text, (passage.starts[at] + 1, passage.ends[at] - 1), passage.language)
        steps = Account(inner, Context(), None).draft.new
        return tuple(
            order for one in steps if not one.why and not one.names <= self.ordered for order in one.orders
        )

    def _suggestions(self, clause: Clause) -> list[Orders]:
        """What it might be, among the verbs that are in season."""
        if any(step.why is Why.UNREAD for step in self.draft.recent[-2:]):
            return []
        verbs = [
            verb
            for verb in self.passage.language.verbs
            if verb.examples and (verb.in_thread or not self.account.in_thread)
        ]
        frames = [one for one in unspoken.bare_frames(self.passage, verbs, clause.tokens) if one.objects]
        if attempt := unspoken.fallback_frame(clause):
            give_subject(clause, attempt)
            frames.insert(0 if clause.doer is Doer.MINE else len(frames), attempt)
        return [frame.readings()[0] for frame in frames if not frame.missing][:_MOST_SUGGESTIONS]
