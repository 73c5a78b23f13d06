"""Stage 6: says what each remaining clause is, and makes the message unsure if one is unread."""

from itertools import filterfalse

from parsers.orders import agreement, remarks, story, unspoken
from parsers.orders.account import Account
from parsers.orders.asides import mark_what_is_for_the_gm
from parsers.orders.clause import OWN, REACH, Clause
from parsers.orders.context import Context
from parsers.orders.draft import UNREAD, Draft, Step, unread
from parsers.orders.english import parts_of
from parsers.orders.order import Orders
from parsers.orders.parts import Doer, Stance, W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Stretch, Why
from parsers.orders.rules import rule
from parsers.orders.tokens import Token
from parsers.orders.values import value_of
from parsers.orders.votes import is_like_a_vote
from parsers.words import Span

_MOST_SUGGESTIONS = 6

_IS_FAINT = rule("""
    no   !stance:FAINT
    no   mood:BE frame.form:PAST !odds.may_be_order              # "Wren is wounded"
    yes  !odds.may_be_talk
    yes  !odds.is_talk frame.is_whole doer:ME|MINE !mood:BE
""")
_IS_OF_A_REMARK = rule("""
    yes  odds.is_talk
    yes  odds.may_be_talk joined.link:because                    # "... because they will kill him if I don't"
""")
_IS_SPOKEN = rule("""
    no   odds.may_be_doubt
    no   previous.odds.may_be_doubt
    no   previous.says:TELLING
    yes  !mood:AGO|LATER|NEXT|MUSING|IF|NOT|HEDGE
""")
_IS_A_DEED = rule("""
    no   odds.is_talk previous
    no   odds.is_talk verb:ONGOING
    no   !is_live
    no   mood:NEXT|HE
    no   says:LIFE
    no   link:SO mood:MAY
    no   link:PURPOSE joined.step !odds.is_order                 # "... to build up a cushion"
    no   doer:UNSAID ![FILLER|INTENT|WANT|FIELD|:* VERB|UNKNOWN]
    no   verb:PAST|STATE
    no   verb:ONGOING !mood:BE|INTENT
    yes
""")


def read_prose(passage: Passage, context: Context, marked: list[Span] | None) -> tuple[Draft, list[Stretch]]:
    """`marked` is None for a private message."""
    account = Account(passage, context, marked)
    story.drop_what_only_led_up(account)
    account.thoughts.finish()
    mark_what_is_for_the_gm(passage, account.clauses, in_thread=account.in_thread)
    if account.is_tagged or any(agreement.SAYS_MORE(one) or W.IF in one.mood for one in account.clauses):
        _Leftovers(account).weigh()
    return account.draft, [Stretch(_kind_of(one, account), one.span, one.request) for one in account.clauses]


def _kind_of(clause: Clause, account: Account) -> Kind:
    if not clause.kind and clause.stance is Stance.QUESTION and not account.in_thread:
        return Kind.LETTER
    return clause.kind or (Kind.COURTESY if remarks.IS_COURTESY(clause) else Kind.TALK)


def _is_addressed(step: Step) -> bool:
    """To one who must obey: a unit by name, or the one whom it befalls, as in "Kneel, Bo"."""
    return bool(step.doers or (step.verb.fates and step.verb.in_thread and step.verb.examples))


class _Leftovers:
    def __init__(self, account: Account) -> None:
        self.account, self.passage, self.draft = account, account.passage, account.draft
        self.steps = steps = list(self.draft.new)
        values = [
            found
            for one in (*steps, *account.thoughts.dropped, *self.draft.recalled)
            for found in one.found.values()
        ]
        amounts = [each for found in values for each in found.amounts.items()]
        self.numbers = {amount for _, amount in amounts}
        self.numbers |= {found.value for found in values if isinstance(found.value, int)}
        self.ordered = set().union(*(found.names for found in values))
        self.ordered |= {f"{amount} {name.casefold()}" for name, amount in amounts}
        self.story_ends = story.story_ends(account)
        has_moved = any(not is_like_a_vote(step.verb) for step in steps)
        self.heeds_talk = not account.in_thread or account.context.my_turn or has_moved
        """Elsewhere in the thread, talk is the rule."""

    def weigh(self) -> None:
        for clause in self.account.clauses:
            if W.IF in clause.mood and W.REASON not in clause.link and clause.kind in (None, Kind.ORDER):
                self._condition(clause)
        if self.account.is_tagged:
            agreement.doubt_what_seems_talk(self.account.clauses)
        if not self.account.only_votes:
            for clause in self.account.clauses:
                clause.kind = clause.kind or self._bearing(clause)
        if self.account.is_tagged and (self.draft.new or self.draft.starts_over):
            for clause in filterfalse(self.account.thoughts.has_corrected, self.account.clauses):
                self._heed_a_doubt(clause)

    def _heed_a_doubt(self, clause: Clause) -> None:
        """The tables took it for an order, a request or the like, and may have missed what it does."""
        is_passed_on = clause.kind is Kind.ORDER and not clause.step
        is_dealt_with = is_passed_on or clause.kind in (None, Kind.UNREAD, Kind.ANSWER)
        if is_dealt_with or not agreement.IS_A_DOUBT(clause):
            return
        if clause.step and clause.step in self.draft.new:
            clause.step.doubt(Why.UNREAD, clause.span)
        else:
            clause.kind = self._unread(clause, [], is_likely=False)

    def _condition(self, clause: Clause) -> None:
        """It bears on the orders of its sentence, unless it belongs to some remark there."""
        steps = [one.step for one in clause.sentence.clauses[: 2 * REACH] if one.step]
        if not steps and self.steps and clause.odds.may_be_doubt:  # "But only if she voted."
            steps = [one.step for one in clause.earlier() if one.step][:1]
        leads_to_one = any(one.step and one.joined is clause for one in clause.sentence.clauses[:REACH])
        is_its_own = clause.step or (leads_to_one and W.STOP in clause.link)
        for step in steps if steps and (is_its_own or not _IS_OF_A_REMARK(clause)) else ():
            step.doubt(Why.CONDITION, (min(step.span[0], clause.span[0]), max(step.span[1], clause.span[1])))
            clause.kind = clause.kind or Kind.UNREAD

    def _bearing(self, clause: Clause) -> Kind | None:
        frame = clause.frame
        if self.account.in_thread and not frame.verb.in_thread:
            return None
        is_story = clause.span[0] < self.story_ends and not clause.joined.step
        if (
            not is_story
            and _IS_FAINT(clause)
            and not self._is_given(step := self.account.step_of(clause, frame))
        ):
            return self._unread(clause, step.options, is_likely=clause.doer in OWN)
        if not frame and self._attempt(clause):
            return Kind.ORDER
        if not is_story and (kind := self._spoken(clause)):
            return kind
        if not agreement.SAYS_MORE(clause) or not (self.heeds_talk or clause.doer is Doer.MINE):
            return None
        remark = self._remark(clause, is_story=is_story)
        if remarks.MAY_BE_AN_ORDER(remark):
            return self._unread(clause, self._suggestions(clause), is_likely=not self.steps)
        return self._unread(clause, [], is_likely=False) if remarks.UNSETTLES(remark) else None

    def _remark(self, clause: Clause, *, is_story: bool) -> remarks.Remark:
        account, frame = self.account, clause.frame
        clause.fresh = [token for token in clause.tokens if self._is_fresh(token)]
        given = (*self.steps[-REACH:], *account.thoughts.dropped[-REACH:], *self.draft.recalled)
        is_aimed_anew = any(W.ME in one.token.tags and not one.names <= self.ordered for one in frame.objects)
        return remarks.Remark(
            clause,
            is_beside_an_order=bool(self.steps) or self.draft.starts_over,
            is_a_new_verb=bool(frame) and (is_aimed_anew or not any(one.is_of(frame.verb) for one in given)),
            is_awaited=account.in_thread and account.context.my_turn and not self.steps,
            is_story=is_story,
            settled_to=account.thoughts.settled_to,
            numbers=self.numbers,
            is_corrected=account.thoughts.has_corrected(clause),
        )

    def _is_fresh(self, token: Token) -> bool:
        """Dice matter only to an order that takes them."""
        is_idle = (
            token.word[0].isdigit()
            and W.FILLER in parts_of(token.word)
            and not any(value_of(token, slot) for step in self.steps[-REACH:] for slot in step.open)
        )
        return not is_idle and remarks.is_fresh(token, self.ordered)

    def _is_given(self, step: Step) -> bool:
        named = (one.names for one in step.found.values() if one.is_anothers_name)
        is_alike = any(step.is_of(one.verb) and step.doers <= one.doers for one in self.steps[-REACH:])
        return is_alike and set().union(*named) <= self.ordered

    def _unread(self, clause: Clause, options: list[Orders], *, is_likely: bool) -> Kind:
        """`is_likely` says that the clause is more likely an order than not."""
        options = [*filter(None, options)]
        self.draft.new.append(unread(clause.span, [*options, ()] if is_likely else [(), *options]))
        return Kind.UNREAD

    def _attempt(self, clause: Clause) -> bool:
        """A deed that no verb covers goes to the game's fallback."""
        frame, verb = unspoken.attempted(self.passage, clause), clause.verb
        if not frame or not _IS_A_DEED(clause) or (self.steps and W.COUNTED in clause.says):
            return False
        if self.account.in_thread and frame.verb.must_be_marked:
            is_marked = any(start <= clause.span[0] < end for start, end in self.account.marked or ())
            is_deed = is_marked and len(frame.free_text) > 2
        else:
            is_sole = (
                len(self.account.clauses) == 1 and clause.doer is Doer.MINE and verb.after.has(W.ARTICLE)
            )
            is_deed = (verb.has(W.DEED) and not verb.after.has("his", "her")) or (
                is_sole and verb.has(W.UNKNOWN)
            )
        if is_deed:
            clause.stance = Stance.UNSURE if W.HEDGE in clause.says else Stance.ORDER
            self.steps.append(self.account.step_of(clause, frame))
            self.draft.new.append(self.steps[-1])
        return is_deed

    def _spoken(self, clause: Clause) -> Kind | None:
        """Words in quotes may be the character's own: "To the Mines, Grik," said Morgath."""
        passage, in_thread = self.passage, self.account.in_thread
        quotes = (one for one in clause.tokens[:3] if W.QUOTE in one.tags)
        quote = next((one for one in quotes if passage.text[one.span[0]] != ">"), None)
        is_own = all(one.doer in OWN for one in (clause, *clause.earlier_in_sentence()))
        if not quote or not is_own or clause.frame or clause.mood >= {W.AGO, W.WE}:
            return None
        inner = Passage(passage.text, (quote.span[0] + 1, quote.span[1] - 1), passage.language)
        steps = read_prose(inner, Context(), [] if in_thread else None)[0].new
        new = [one for one in steps if not (one.question or one.names <= self.ordered)]
        if new and new == steps and self.heeds_talk and all(map(_is_addressed, new)) and _IS_SPOKEN(clause):
            self.draft.new += new
            self.steps += new
            return Kind.ORDER
        is_to_a_unit = any(one.has(W.UNIT) and remarks.is_fresh(one, self.ordered) for one in inner.tokens)
        commands = any(one.has(W.ORDER, W.TOWARDS) for one in inner.tokens)
        is_begun = any(one.missing and one.verb.examples and not self._is_given(one) for one in steps)
        if new or is_begun or (is_to_a_unit and commands):
            orders = tuple(order for one in new for order in one.orders)
            return self._unread(clause, [orders], is_likely=not self.steps)
        return None

    def _suggestions(self, clause: Clause) -> list[Orders]:
        """What it might be, among the verbs that are in season."""
        if any(step.verb is UNREAD for step in self.draft.recent[-2:]):
            return []
        verbs = [
            one
            for one in self.passage.language.verbs
            if one.examples and (one.in_thread or not self.account.in_thread)
        ]
        steps = [
            Step(one.verb, one.found)
            for one in unspoken.bare_frames(self.passage, verbs, clause.tokens)
            if one.objects
        ]
        if attempt := unspoken.attempted(self.passage, clause):
            clause.stance = Stance.FAINT
            steps.insert(0 if clause.doer is Doer.MINE else len(steps), self.account.step_of(clause, attempt))
        return [step.orders for step in steps if step.orders][:_MOST_SUGGESTIONS]
