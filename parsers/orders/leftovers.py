"""Stage 6: says what each remaining clause is, and makes the message unsure if one is unread."""

from collections import Counter
from itertools import takewhile

from parsers.orders import remarks, unspoken
from parsers.orders.account import Account
from parsers.orders.asides import mark_what_is_for_the_gm
from parsers.orders.clause import NOTHING, OWN, REACH, Clause
from parsers.orders.context import Context
from parsers.orders.draft import UNREAD, Draft, Step, unread
from parsers.orders.order import Orders
from parsers.orders.parts import Doer, Stance, W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Stretch, Why
from parsers.orders.rules import rule
from parsers.orders.votes import is_like_a_vote
from parsers.words import Span

_MOST_SUGGESTIONS = 6

_HEADS_THE_ORDERS = rule("""
    no   !link:STOP
    yes  [ooc|summary|tldr|mechanically|in_short]
    yes  [my|the|actual|MEASURE|NUMBER|for* orders|actions for|MEASURE|NUMBER|NOW* :? $]
""")
_IS_LABELLED_AN_ORDER = rule(
    "yes  [SELF|MY? 's? orders|actions|action : NAME|UNKNOWN] link:STOP   # Actions: levies"
)
_IS_A_REMARK = rule("""
    no   step
    yes  mood:REASON
    no   frame doer:MINE
    no   frame !stance:TALK
    yes  has_subject                                             # "you can laugh at me if I'm wrong"
    yes  subject.word !doer:MINE
""")
_MAY_HANG_ON_A_CONDITION = rule("""
    yes  step
    no   link:BARE previous.mood:IF closer:,|then                 # "if it turns out | he lied, kill Ada"
    no   [that is $]
    yes  verb.word !mood:IF
""")
_COUNTS_MORE = rule("""
    yes  fresh[_* COUNTED]
    yes  [_* NUMBER $] closer:AND
""")
_HEADS_ANOTHER_TIME = rule("""
    no   !closer:: ![NEXT|LATER|AGO|MUSING :]
    no   says:NOW|LIFE
    yes  says:AGO|MUSING|NEXT|LATER                              # "what I sent last game: ..."
    yes  [do not use|send|count]
""")
_IS_FOR_A_UNIT = rule("yes  frame doer:MINE !mood:PAST|ASKING|LATER|NEXT")
_IS_A_CONSEQUENCE = rule("""
    yes  [WE|HE|OTHERS am|are|is] link:and !link:PAUSE !step joined.step joined.tokens[ORDER] \
         joined.link:STOP  # "take it and I'm a target"
""")
_IS_A_DEED = rule("""
    no   !is_live
    no   mood:NEXT|HE
    no   says:LIFE
    no   link:SO mood:MAY
    no   doer:UNSAID ![FILLER|INTENT|WANT|FIELD|:* VERB|UNKNOWN]
    no   verb:PAST|STATE
    no   verb:ONGOING !mood:BE|INTENT
    yes
""")


def read_prose(passage: Passage, context: Context, marked: list[Span] | None) -> tuple[Draft, list[Stretch]]:
    """`marked` is None for a private message."""
    account = Account(passage, context, marked)
    _drop_what_only_led_up(account)
    account.thoughts.finish()
    if any(not one.kind or W.IF in one.mood for one in account.clauses):
        mark_what_is_for_the_gm(passage, account.clauses, in_thread=account.in_thread)
        _Leftovers(account).weigh()
    return account.draft, [Stretch(one.kind or Kind.TALK, one.span, one.request) for one in account.clauses]


def _drop_what_only_led_up(account: Account) -> None:
    """Beside a clear order, a verb that is aimed at nothing is talk, and so is what was only weighed."""
    draft = account.draft
    clear = [step for step in draft.recent if not step.question]
    if len(clear) == len(draft.new) or not (clear or account.thoughts.dropped):
        return
    is_full = _fill_the_room(clear, account.passage)
    givers = Counter(one.step for one in account.clauses if one.stance in (Stance.ORDER, Stance.UNSURE))
    for clause in account.clauses:
        step = clause.step
        is_unsure = (
            step and clause.frame and step.place == clause.span[0] and step.question and step in draft.recent
        )
        if (
            step
            and is_unsure
            and givers[step] < 2
            and remarks.ONLY_LEADS_UP(remarks.Beginning(clause, step, clear, is_full))
        ):
            draft.remove([step])
            clause.step, clause.kind, clause.stance = None, None, Stance.TALK


def _fill_the_room(steps: list[Step], passage: Passage) -> bool:
    own = sum(len(step.orders) for step in steps if not (step.verb.anytime or step.verb.for_team))
    return 0 < passage.language.grammar.room <= own + any(step.verb.for_team for step in steps)


class _Leftovers:
    def __init__(self, account: Account) -> None:
        self.account, self.passage, self.draft = account, account.passage, account.draft
        self.steps = steps = list(self.draft.new)
        values = [
            found
            for one in (*steps, *account.thoughts.dropped, *self.draft.recalled)
            for found in one.found.values()
        ]
        amounts = (found.value.items() for found in values if isinstance(found.value, dict))
        self.ordered = set().union(*(found.names for found in values))
        self.ordered |= {f"{amount} {name.casefold()}" for each in amounts for name, amount in each}
        home = self.passage.language.names.spellings.get("home", ()) if steps else ()
        self.home = {name.casefold() for _, found in home for names in found.values() for name in names}
        """Story is mostly set there."""
        self.introductions = {one.previous for one in account.clauses if one.step}
        first = min((step.span[0] for step in steps), default=0)
        self.unsettled_from = max(first, account.thoughts.settled_to)
        headings = (
            one.span[0]
            for one in account.clauses
            if steps and one.span[0] <= first and _HEADS_THE_ORDERS(one)
        )
        self.story_ends = max(headings, default=0)
        """What comes before a heading for all the orders only tells of them."""
        self.full_from = max(one.span[0] for one in steps) if _fill_the_room(steps, self.passage) else 0
        ordering, telling = (
            {
                one.sentence.paragraph
                for one in account.clauses
                if bool(one.step) is has_step and one.verb.word
            }
            for has_step in (True, False)
        )
        self.bare = ordering if account.context.my_turn and ordering.isdisjoint(telling) else set()
        """The paragraphs of a turn's orders, if they hold nothing else."""
        has_moved = any(not is_like_a_vote(step.verb) for step in steps)
        self.heeds_talk = not account.in_thread or account.context.my_turn or has_moved
        """Elsewhere in the thread, talk is the rule."""

    def weigh(self) -> None:
        clauses = self.account.clauses
        for place, clause in enumerate(clauses):
            earlier = clause.earlier_in_sentence()
            later = [one for one in clauses[place + 1 : place + REACH] if one.sentence is clause.sentence]
            is_a_reason = any(one.step and W.SO in one.link for one in later)
            is_its_start = W.IF in clause.link or W.IF not in clause.joined.mood
            opens_a_condition = W.IF in clause.mood and is_its_start
            if opens_a_condition and W.REASON not in clause.link and clause.kind in (None, Kind.ORDER):
                self._condition(clause, earlier, later, is_a_reason=is_a_reason)
            if _HEADS_ANOTHER_TIME(clause):
                self._doubt_under(clause, clauses[place + 1 : place + REACH])
            if len(self.steps) > 1 and _IS_A_CONSEQUENCE(clause) and clause.joined.step:
                clause.joined.step.doubt(Why.CONDITION)
            if not (clause.kind or is_a_reason or self.account.only_votes):
                clause.kind = self._bearing(clause)
            if not clause.kind and clause.stance is Stance.QUESTION and not self.account.in_thread:
                clause.kind = Kind.LETTER
            clause.kind = clause.kind or (Kind.COURTESY if remarks.IS_COURTESY(clause) else Kind.TALK)

    def _doubt_under(self, heading: Clause, later: list[Clause]) -> None:
        """A heading holds for its paragraph, until something is said to be for now."""
        for one in takewhile(lambda one: one.sentence.paragraph == heading.sentence.paragraph, later):
            if one.has(W.NOW, W.INSTEAD, W.ORDERS) or one.linked_by(W.SO, W.BUT):
                break
            if one.step and one.step is not heading.step:
                one.step.doubt(Why.UNCLEAR)

    def _condition(
        self, clause: Clause, earlier: list[Clause], later: list[Clause], *, is_a_reason: bool
    ) -> None:
        """It bears on the orders of its sentence, unless it belongs to some remark there."""
        is_trailing = earlier and not clause.linked_by(W.AND, W.BUT, W.SO, "...") and not clause.step
        around, sentence = earlier if is_trailing else later, [*earlier, clause, *later]
        host = next(filter(_MAY_HANG_ON_A_CONDITION, around), NOTHING)
        has_an_otherwise = any(one.step and W.IF in one.link for one in later)
        is_aside = (_IS_A_REMARK(host) and not has_an_otherwise) or (is_a_reason and not host.step)
        ends = (W.SO, W.BUT, "-", "...", *["and"] * bool(is_trailing))
        governed = list(takewhile(lambda one: not one.linked_by(*ends), later))
        steps = [one.step for one in sentence if one.step and (one in (clause, *governed) or not is_aside)]
        verbs = [
            one
            for one in clause.sentence.tokens
            if one.has(W.VERB, W.AUXILIARY) and not one.before.has(W.AUXILIARY, W.NOT, "to", "that")
        ]
        is_about_more = host or clause.has(W.LIFE, W.OTHERS) or clause.sentence.asks
        is_alone = len(verbs) < 2 and not is_about_more  # "But only if she voted."
        if not steps and (is_alone or _IS_FOR_A_UNIT(host)):
            steps = [step for step in self.steps if step.span < clause.span][-1:]
        if not (steps or is_aside) and any(one.kind in (Kind.WITHDRAWAL, Kind.KEEPING) for one in sentence):
            clause.kind = self._unread(clause, [], is_likely=False) if self.draft.starts_over else None
        for step in steps:
            step.doubt(Why.CONDITION, (min(step.span[0], clause.span[0]), max(step.span[1], clause.span[1])))
            clause.kind = clause.kind or Kind.UNREAD

    def _bearing(self, clause: Clause) -> Kind | None:
        frame, in_thread = clause.frame, self.account.in_thread
        if clause.span[0] < self.story_ends or (in_thread and not frame.verb.in_thread):
            return None
        is_of_others = self.full_from and not frame.verb.examples  # a doctor's "Ada draws the kill"
        is_faint = clause.stance is Stance.FAINT and not (is_of_others and clause.doer is Doer.UNKNOWN)
        if is_faint and not self._is_given(step := self.account.step_of(clause, frame)):
            return self._unread(clause, step.options, is_likely=clause.doer in OWN)
        if not frame and self._attempt(clause):
            return Kind.ORDER
        if quoted := self._quoted_orders(clause):
            return self._unread(clause, quoted, is_likely=not self.steps)
        if not self.steps and _IS_LABELLED_AN_ORDER(clause):
            return self._unread(clause, self._suggestions(clause), is_likely=True)
        if not self.heeds_talk and clause.doer is not Doer.MINE:
            return None
        known = self.ordered if clause.doer is Doer.MINE else self.ordered | self.home
        clause.fresh = [token for token in clause.tokens if remarks.is_fresh(token, known)]
        if self._is_only_story(clause) and not (clause in self.introductions and clause.is_short):
            return None
        given = (*self.steps[-REACH:], *self.account.thoughts.dropped[-REACH:])
        is_new = not any(step.is_of(frame.verb) for step in given)
        is_awaited = in_thread and self.account.context.my_turn and not self.steps
        remark = remarks.Remark(clause, bool(self.steps) or self.draft.starts_over, is_new, is_awaited)
        if remarks.MAY_BE_AN_ORDER(remark) or (not in_thread and remarks.IS_TO_BE_PASSED_ON(clause)):
            return self._unread(clause, self._suggestions(clause), is_likely=not self.steps)
        unsettles = clause.span[0] > self.unsettled_from and remarks.UNSETTLES(clause)
        has_changed = self.steps or (self.draft.starts_over and W.NOT not in clause.mood)
        unsettles |= clause in self.introductions and remarks.INTRODUCES_NO_ORDER(clause)
        if has_changed and (unsettles or (W.MUSING in clause.says and not frame)):
            return self._unread(clause, [], is_likely=False)
        return None

    def _is_only_story(self, clause: Clause) -> bool:
        """It leads up to orders that leave no room for another, or stands apart from a turn's bare orders."""
        is_apart = self.bare and clause.sentence.paragraph < min(self.bare)
        leads_up = clause.span[0] < self.full_from and not clause.joined.step
        return bool(is_apart or leads_up) and not _COUNTS_MORE(clause)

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
            self.draft.new.append(self.account.step_of(clause, frame))
        return is_deed

    def _quoted_orders(self, clause: Clause) -> list[Orders]:
        """Words in quotes may be the character's own: "To the Mines, Grik," said Morgath."""
        passage, in_thread = self.passage, self.account.in_thread
        quotes = (one for one in clause.tokens[:3] if W.QUOTE in one.tags)
        quote = next((one for one in quotes if passage.text[one.span[0]] != ">"), None)
        is_own = all(one.doer in OWN for one in (clause, *clause.earlier_in_sentence()))
        if not quote or not is_own or clause.frame:
            return []
        inner = Passage(passage.text, (quote.span[0] + 1, quote.span[1] - 1), passage.language)
        steps = Account(inner, Context(), [] if in_thread else None).draft.new
        orders = tuple(
            order for one in steps if not (one.question or one.names <= self.ordered) for order in one.orders
        )
        is_to_a_unit = any(one.has(W.UNIT) and remarks.is_fresh(one, self.ordered) for one in inner.tokens)
        commands = any(one.has(W.ORDER, W.TOWARDS) for one in inner.tokens)
        is_begun = any(one.missing and one.verb.examples and not self._is_given(one) for one in steps)
        return [orders] if orders or is_begun or (is_to_a_unit and commands) else []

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
