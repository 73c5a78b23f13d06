"""Finds the clauses that only lead up to a message's orders, or tell them first as story."""

from collections import Counter
from dataclasses import dataclass

from parsers.orders.account import Account
from parsers.orders.clause import About
from parsers.orders.draft import Step
from parsers.orders.parts import Stance, W
from parsers.orders.rules import rule

_HEADS_THE_ORDERS = rule("""
    no   !link:STOP
    yes  [ooc|summary|tldr|mechanically|in_short]
    yes  [my|the|actual|MEASURE|NUMBER|for* orders|actions for|MEASURE|NUMBER|NOW* :? $]
""")
_ONLY_LEADS_UP = rule("""
    no   is_a_choice
    yes  mood:NEXT                                               # "I'll attack next round"
    yes  is_out_of_season !frame.verb.anytime                    # "Ada will draw the protection", from a goon
    yes  subject:ALLY says:send|submit !step.orders              # "Bo will send you the kill"
    no   names_more
    no   frame.faults[_* NAME]
    no   frame.faults[NUMBER] [NUMBER on|to|ORDER]               # "... and 4 guards"
    no   is_aimed                                                # "kill Zed"
    yes  is_said_again !step.orders                              # "take my shot: Ada"
    no   [FILLER|WE|WILL|WANT* ORDER _? _? _? $] frame.form:BASE !verb:LIGHT|MOTION|NOUN !link:PURPOSE \
         !closer::|(
    no   frame.is_pointed
    no   [ORDER the UNKNOWN $] joined.step
    no   [WE? ORDER it up $]
    no   step.orders link:AND joined.step !frame.has_stand_in !frame.tail
    no   frame.form:PAST mood:please|is_to|are_to
    no   step.takes:message closer.after:QUOTE                   # 'with this note: "..."'
    no   mood:USING says:PROP                                    # "I spend a stone on a ward"
    no   step.orders frame.named
    no   subject:SELF mood:WILL !frame.verb.slots                # "the Queen will do the basic Rule"
    no   step.orders frame.free_text
    no   step.orders frame.subject !frame.has_stand_in
    yes                                                          # "I'll take it easy"
""")


def story_ends(account: Account) -> int:
    """Before this place the words only tell of the orders, which leave no room or are summed up later."""
    starts = sorted(step.span[0] for step in account.draft.new)
    if not starts or _fill_the_room(account.draft.new, account):
        return max(starts, default=0)
    headings = (one.span[0] for one in account.clauses if one.span[0] <= starts[0] and _HEADS_THE_ORDERS(one))
    return _summary(account) or max(headings, default=0)


def drop_what_only_led_up(account: Account) -> None:
    """Beside a clear order, a verb that is aimed at nothing is talk, and so is what was only weighed."""
    draft = account.draft
    clear = [step for step in draft.recent if not step.question]
    if len(clear) == len(draft.new) or not (clear or account.thoughts.dropped):
        return
    is_full, summary = _fill_the_room(clear, account), _summary(account)
    givers = Counter(one.step for one in account.clauses if one.stance in (Stance.ORDER, Stance.UNSURE))
    for clause in account.clauses:
        step = clause.step
        if not (
            step and clause.frame and step.place == clause.span[0] and step.question and givers[step] < 2
        ):
            continue
        is_story = step.place < summary or _ONLY_LEADS_UP(_Beginning(clause, step, clear, is_full))
        if is_story and step in draft.recent:
            draft.remove([step])
            clause.step, clause.kind, clause.stance = None, None, Stance.TALK


def _summary(account: Account) -> int:
    """Where a turn's last paragraph starts, if it holds clear orders and nothing else."""
    last = account.clauses[-1].sentence.paragraph
    clauses = [one for one in account.clauses if one.sentence.paragraph == last]
    is_bare = all(not one.step.question if one.step else not one.verb.word for one in clauses)
    has_orders = any(one.step for one in clauses)
    return clauses[0].span[0] if last and account.context.my_turn and is_bare and has_orders else 0


def _fill_the_room(steps: list[Step], account: Account) -> bool:
    own = sum(len(step.orders) for step in steps if not (step.verb.anytime or step.verb.for_team))
    return 0 < account.passage.language.grammar.room <= own + any(step.verb.for_team for step in steps)


@dataclass(slots=True)
class _Beginning(About):
    """A clause whose order is unsure, beside some that are clear."""

    step: Step
    clear: list[Step]
    is_full: bool

    @property
    def is_a_choice(self) -> bool:
        return any(self.step.others)

    @property
    def is_out_of_season(self) -> bool:
        """The writer has no such order to give, and the clear ones leave no room for it."""
        return self.is_full and not self.step.verb.examples and not self.is_said_again

    @property
    def is_said_again(self) -> bool:
        return any(one.is_of(self.step.verb) and (one.doers >= self.step.doers) for one in self.clear)

    @property
    def names_more(self) -> bool:
        names = set().union(*(one.names for one in self.clear))
        named = (one for one in self.step.found.values() if one.is_anothers_name)
        return any(not one.why and (W.VAGUE in self.clause.says or not one.names <= names) for one in named)

    @property
    def is_aimed(self) -> bool:
        return any(
            one.why and (not one.is_stand_in or W.VAGUE in one.token.tags) for one in self.step.found.values()
        )
