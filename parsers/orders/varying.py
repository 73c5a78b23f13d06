"""Values with no verb may vary an order: add another like it, offer a choice, correct it or answer us."""

from collections.abc import Iterator
from functools import partial

from parsers.orders.clause import Clause
from parsers.orders.context import Context
from parsers.orders.draft import Step, steps_of, unread
from parsers.orders.order import ALL, Amounts
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Why
from parsers.orders.rules import rule
from parsers.orders.second_thoughts import SURE_SIGNS, SecondThoughts
from parsers.orders.unspoken import fragment
from parsers.orders.values import Found
from parsers.orders.votes import is_like_a_vote

_MOST_ALTERNATIVES = 6

_VARIES_NOTHING = rule("""
    yes  stance:REFUSAL frame.is_aimed
    yes  says:MEANT frame.head.before:a|an frame.faults          # "make that a sneak for Grik"
    no   says:CHANGE|MEANT|INSTEAD|EXCEPT
    yes  [me again]
    yes  [FLOURISH me $]
    yes  !says:NAME|NUMBER|ME !frame
    yes  [_* about|of NAME $]                                    # "second thoughts about Ada"
    yes  says:COURTESY says:PLAYER|SELF !says:FILLER             # "sorry Ada"
    yes  [SELF $] !joined.step
    yes  [SELF|ME $] link:(                                      # "Block: Ada (Bo)", from Bo
""")
_ONLY_NAMES = rule("yes  says:NAME !verb.word !says:NOT|HEDGE|NUMBER|COUNTED|just|only   # so Ada and Bo")
_GOES_ON_WITH_A_LIST = rule("""
    no   !link:AND|,|:|(
    no   verb:VERB !says:LIKEWISE
    yes                                                          # "give 2 food to Bo and 3 silver to Cy"
""")
_ADDS = rule("""
    yes  says:LIKEWISE|ADD                                       # "Bo too"
    yes  verb:ADD
    yes  link:AND link:STOP says:with                            # "oh and one wizard with them"
""")
_IS_TENTATIVE = rule("""
    yes  mood:HEDGE
    yes  link:OR                                                 # "Or Bo."
    yes  sentence.asks
""")
_IS_FOR_THIS_TIME = rule("""
    yes  [_* NOW]                                                # "Bo this time"
""")
_IS_SET_AGAINST_A_NAME = rule("""
    yes  says:EXCEPT ![_* no ORDERS|COMMON|UNKNOWN]              # "Bo, not Ada"
    no   ![FILLER|onto|on* PLAYER FILLER* $]
    yes  closer:, closer.after:not closer.after.after:PLAYER !joined   # "Bo tonight, not Ada"
    yes  joined.tokens[off PLAYER $]                             # "off Ada, onto Bo"
""")
_TELLS_OF_AN_ORDER = rule("yes  doer:ME mood:PAST frame.found   # I scanned Ada last night")
_IS_A_NEW_NUMBER = rule("""
    no   says:NAME|MEASURE|one|KEEP|that_should_be
    yes  [_* NUMBER] ![_* NUMBER _* NUMBER] !content             # "make that 5"
""")


class Varying:
    def __init__(self, passage: Passage, thoughts: SecondThoughts, context: Context) -> None:
        self.passage, self.thoughts, self.draft, self.context = passage, thoughts, thoughts.draft, context

    def _varied(self, clause: Clause, model: Step, *, may_add: bool = True) -> Step | None:
        """The model, with the clause's values in place of its own."""
        filled = [slot for slot in model.verb.slots if slot.name in model.found]
        # In "kill Ada or Bo", Bo is another victim, and not the killer whom the order left unsaid.
        is_sent = W.ALLY in clause.says and W.OR not in clause.link
        said = [slot for slot in model.verb.slots if slot in filled or (may_add and slot.subject == is_sent)]
        read = partial(fragment, self.passage, clause, model.verb)
        frame = read(filled) or read(said)
        is_denied = clause.is_under(W.NOT) and not frame.excluded and not self.thoughts.pending & SURE_SIGNS
        is_of_another = W.HE in clause.says or (model.doers and clause.has("him", "her"))
        found = self._recounted(clause, model) or ({} if is_denied or is_of_another else frame.found)
        if not found:
            return None
        step = model.again(clause.span, found)
        lists = ((model.found[name].value, new.value) for name, new in found.items() if name in model.found)
        is_fewer = any(
            isinstance(old, list) and isinstance(new, list) and len(old) > len(new) for old, new in lists
        )
        if is_fewer and not clause.has("just", "only"):
            step.doubt(Why.UNCLEAR, instead=[model.orders])  # which of them does it replace?
        return step

    def _recounted(self, clause: Clause, model: Step) -> dict[str, Found]:
        counted = [(name, amounts) for name in model.found if (amounts := _amounts(model, name))]
        if not (self.thoughts.pending and len(counted) == 1 and _IS_A_NEW_NUMBER(clause)):
            return {}
        (name, amounts), token = counted[0], next(one for one in clause.tokens if W.NUMBER in one.tags)
        is_plain = len(amounts) == 1 and ALL not in amounts.values()
        return (
            {name: Found([dict.fromkeys(amounts, token.number)], token)} if is_plain and token.number else {}
        )

    def answer(self, clause: Clause) -> Kind | None:
        """A bare name settles our question."""
        grammar, asked = self.passage.language.grammar, self.context.asked
        if not asked or self.draft.new or W.NOT in clause.says:
            return None
        again = (
            (orders, one, self._varied(clause, one)) for orders in asked for one in steps_of(orders, grammar)
        )
        fitting = [orders for orders, one, same in again if same and same.options == one.options]
        models = steps_of(fitting[0] if fitting else asked[0], grammar, clause.span)
        if not fitting:
            models = [step] if len(models) == 1 and (step := self._varied(clause, models[0])) else []
        elif fitting.count(fitting[0]) < len(fitting) or clause.sentence.asks or W.HEDGE in clause.says:
            models = [unread(clause.span, fitting, Why.UNCLEAR)]
        if models:
            self.draft.new, self.draft.starts_over = models, False
            self.thoughts.pending.clear()
        return Kind.ANSWER if models else None

    def offer(self, clause: Clause, step: Step | None = None) -> Kind | None:
        """As in "kill Ada or Bo"."""
        last = self.draft.new[-1] if step else clause.joined.step
        step = step or (self._varied(clause, last) if last and clause.linked_by(W.OR, "/") else None)
        if not last or not step:
            return None
        last.doubted, clause.step = (Why.EITHER_OR, (last.span[0], step.span[1])), last
        last.others = [*filter(None, last.others), *step.options][:_MOST_ALTERNATIVES]
        return Kind.ORDER

    def vary(self, clause: Clause) -> Kind | None:
        thoughts, last, new = self.thoughts, clause.joined.step, self.draft.new
        if _VARIES_NOTHING(clause):
            return None
        if kind := self.offer(clause):
            return kind
        is_said_again = new and all(token.names <= new[-1].names for token in clause.tokens)
        if is_said_again and _ONLY_NAMES(clause) and not thoughts.pending & SURE_SIGNS:
            thoughts.pending.clear()
            thoughts.settle(clause.span, new[-1:])
        elif last and last in self.draft.recent and not thoughts.pending and W.EXCEPT not in clause.says:
            clause.step = self._next_in_list(clause, last)
        else:
            clause.step = self._correction(clause)
        return Kind.ORDER if clause.step else None

    def _next_in_list(self, clause: Clause, model: Step) -> Step | None:
        step = self._varied(clause, model) if _GOES_ON_WITH_A_LIST(clause) else None
        if not step or step.says_again(model):
            return None
        changed = [
            slot for slot in model.verb.slots if step.found.get(slot.name) is not model.found.get(slot.name)
        ]
        if clause.linked_by(":", W.SO, "(") and [*_amounts(model, changed[0].name).values()] == [ALL]:
            model.found |= step.found  # "everything: 5 men and a wizard"
            return model
        if (
            clause.has("still", W.KEEP)
            or (changed[0].subject and model.subject and W.OTHERS in model.subject.token.tags)
            or _adds_amounts(model, step)
            or (is_like_a_vote(model.verb) and self.offer(clause, step))
        ):
            return model
        is_a_subject = changed[0].subject and W.LIKEWISE not in clause.says and not clause.closer.has(W.STOP)
        is_bare = W.AND not in clause.link and not clause.has(W.PREPOSITION, W.LIKEWISE)
        is_doubtful = is_a_subject or (is_bare and len(clause.tokens) > 1)
        if W.HIM in clause.says or (len(changed) == 1 and is_doubtful):
            return None
        if model.doubted or (len(changed) == 1 and is_bare and ":" not in clause.joined.says):
            step.doubt(Why.UNCLEAR)  # "protect Ada, Bo"
        self.draft.new.append(step)
        return step

    def _models(self, clause: Clause, told: list[Step]) -> list[tuple[Step, Step]]:
        """The orders that it may put right, each with what it would make of it."""
        denied = [clause.closer.after.after] * (clause.closer.after.word == "not")
        said = set().union(*(token.names for token in (*clause.tokens, *denied)))
        for models in self._candidates(clause, told):
            fits = [
                (one, step) for one in models if (step := self._varied(clause, one, may_add=len(models) == 1))
            ]
            if fits:
                return [(model, step) for model, step in fits if model.names & said] or fits
        return []

    def _candidates(self, clause: Clause, told: list[Step]) -> Iterator[list[Step]]:
        """Likeliest first, so that what stood is looked up only if it must be."""
        dropped = self.thoughts.dropped[-1:]
        points_at_it = W.THAT in clause.says and W.ALLY not in clause.says
        yield dropped if points_at_it or (W.MEANT in clause.says and not self.draft.new) else []
        yield self.draft.recent
        yield self.thoughts.just_spoken_of(clause)
        yield self.draft.old
        yield dropped
        yield told

    def _correction(self, clause: Clause) -> Step | None:
        """As in "kill Ada. No wait, Bo" and "I scanned Ada last night. Bo this time"."""
        thoughts, signs = self.thoughts, self.thoughts.pending
        past = (one for one in clause.earlier() if _TELLS_OF_AN_ORDER(one))
        told = [Step(one.frame.verb, one.frame.found, span=one.span) for one in past][:1]
        is_added = _ADDS(clause) and not signs & SURE_SIGNS
        is_marked = bool(signs & SURE_SIGNS) or _IS_SET_AGAINST_A_NAME(clause)
        is_sure = is_marked or bool(thoughts.dropped and W.THAT in clause.says)
        is_due = is_sure or signs or is_added or (told and _IS_FOR_THIS_TIME(clause))
        says_more = is_added and (W.PROP in clause.says or clause.content)
        if not is_due or says_more or not (fits := self._models(clause, told)):
            return None
        model, step = fits[-1]
        if step.says_again(model) and W.UNDO in clause.says:
            return None  # It has yet to say what is right.
        if step.says_again(model) and (not is_sure or (model.old and W.MEANT not in clause.says)):
            if not model.old:
                thoughts.pending.clear()
                thoughts.settle(clause.span, [model])
            return None if model.old else model
        if is_added and not model.old and _adds_amounts(model, step):
            return model
        # A person's name after "sorry" may be who is spoken to.
        may_be_addressed = clause.has(W.PLAYER, W.UNIT) and not clause.has("just", "only")
        is_a_slip = signs & {W.SLIP, W.WAVER} and not may_be_addressed
        is_another_deed = W.MOTION in clause.frame.head.tags and not model.is_of(clause.frame.verb)
        if (is_added and model.doubted) or (is_another_deed and model.doers):
            step.doubt(Why.UNCLEAR)
        if len(fits) > 1 or not (is_sure or is_added or is_a_slip or model in told) or _IS_TENTATIVE(clause):
            step.doubt(Why.UNREAD, instead=[model.orders])
        if not clause.has("just", "only"):
            keeps = W.UNDO not in signs or W.EXCEPT in clause.says
            _keep_other_amounts(model, step, is_sure=keeps, may_add=not (is_marked or W.UNIT in clause.says))
        thoughts.replace(
            [model] * (not is_added and model in (*self.draft.recent, *self.draft.recalled)), step
        )
        return step


def _amounts(step: Step, name: str) -> Amounts:
    return step.found[name].amounts if name in step.found else {}


def _adds_amounts(model: Step, step: Step) -> bool:
    """If all that the step changes is to name more troops or goods, the model gains them."""
    name, *others = (name for name, found in step.found.items() if model.found.get(name) is not found)
    old, new, found = _amounts(model, name), _amounts(step, name), step.found[name]
    are_goods = found.token.tags & {W.COUNTED, W.UNIT} == {W.COUNTED}
    is_more = are_goods and bool(old and new) and not others and old.keys().isdisjoint(new)
    model.found |= {name: Found([old | new], found.token, found.why, found.span)} if is_more else {}
    return is_more


def _keep_other_amounts(model: Step, step: Step, *, is_sure: bool, may_add: bool) -> None:
    """As in "4 men and 2 monsters. Make it 6 men". With `may_add`, a new kind may not be meant as a swap."""
    for name, found in step.found.items():
        old, new, alone = _amounts(model, name), _amounts(step, name), step.orders
        new.update({kind: old[kind] for kind in new.keys() & old.keys() if new[kind] == ALL and len(new) > 1})
        if (len(old) > 1 or may_add) and old.keys() - new.keys():
            step.found[name] = Found([old | new], found.token)
            if not is_sure or new.keys() - old.keys() or found.token.has(W.UNIT):
                step.doubt(Why.UNCLEAR, instead=[alone])
