"""Follows the signs of a second thought, and puts each new order in place of any that it corrects.

The orders may be earlier in the same message or may have stood before it. The draft holds both alike.
"""

from parsers.orders.clause import NOTHING, Clause, Sentence
from parsers.orders.context import Context
from parsers.orders.draft import Draft, Step
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.rules import rule
from parsers.orders.tokens import tags_in
from parsers.orders.values import Found
from parsers.words import Span

SURE_SIGNS = frozenset({W.MEANT, W.UNDO, W.INSTEAD, W.CHANGE})
_SIGNS = SURE_SIGNS | {W.SLIP, W.WAVER}
_LASTING = frozenset({W.UNDO, W.WAVER})
"""These signs outlast a digression."""
_LONG_MESSAGE = 200
_REVERSED = ("backwards", "other way round", "other way around", "wrong way round", "wrong way around")

_IS_A_SIGN = {
    W.UNDO: rule("""
        no   [UNDO ARTICLE _ $] !frame                           # "never mind the typo"
        yes  says:UNDO
        yes  [WAVER|SLIP|FILLER|NOT|MEANT|:* no|nah|nope WAVER|SLIP|FILLER* $]   # "hmm, no"
    """),
    W.SLIP: rule("""
        yes  [wait] stance:TALK
        yes  [WAVER|SLIP|FILLER|NOT* no|nah|nope WAVER|SLIP|FILLER* $]
        no   [_* sorry for|about|to|if|this|it|WE|PLAYER]        # "sorry for the delay"
        no   [_* AUXILIARY|VERB better]
        no   [no]
        no   [WE actually]
        no   says:NOT ![FILLER* SLIP !NOT]
        yes  says:SLIP
    """),
    W.CHANGE: rule("""
        no   link:then
        no   mood:NOT|PAST
        no   says:MOTION !verb:NOUN !says:THAT|MAIL|ORDERS|FIELD   # "move to K5" changes nothing
        yes  says:CHANGE
    """),
    W.WAVER: rule("yes  says:WAVER ![_ _ _ _ _]"),
    W.MEANT: rule("yes  says:MEANT"),
    W.INSTEAD: rule("yes  says:INSTEAD"),
}
_IS_BESIDE_THE_POINT = rule("""
    yes  [_* replaces|replacing ARTICLE? old|previous|earlier|last|ALL|MAIL]   # the game sees to that
    yes  [revised list]
    yes  [updated ORDERS]
    no   [FILLER* SLIP|UNDO]
    yes  doer:OTHER !subject:THAT|you [_ _ _ _ _]
    yes  link:REASON|IF                                          # "before I change my mind"
""")
_REPLACES_ALL = rule("yes  [revised|revision]")
_HALTS = rule("yes  [FILLER* hang_on|hold_on|wait|whoops|oops $] link:STOP closer:,")
_DIGRESSES = rule("""
    yes  says:LIFE
    yes  has_subject verb.word stance:TALK !says:MEANT|enough    # "he is my only scout"
""")
_ADDS = rule("""
    yes  [_* PROP] [_* REMAINDER|spare]                          # "for my other stone"
    no   doer:OTHER
    yes  [ADD]
    no   has_subject verb.word stance:TALK
    yes  says:ADD                                                # "also scan Ada"
    yes  link:AND link:STOP                                      # "oh and scan Ada"
""")
_IS_OF_THE_REMAINDER = rule("""
    no   says:NOW
    yes  says:REMAINDER|PROP                                     # "I'll pass on the second stone"
    yes  verb:REMAINDER
""")


def meant(passage: Passage, clause: Clause, steps: list[Step]) -> list[Step]:
    """Those of the steps that a clause picks out, by their verb and by the names in them."""
    for token in clause.tokens:
        if W.NAME in token.tags and not (W.SELF in token.tags and token is clause.subject):
            steps = [
                one
                for one in steps
                if token.names & one.names or token.word in " ".join(one.verb.words).split()
            ]
    for token in clause.tokens:
        if token.word[:2] == "un" and W.CANCEL in token.tags and token.word != "undo":  # "unblock"
            steps = [one for one in steps if token.word[2:] in one.verb.words]
    heads = [one for one in clause.tokens if W.ORDER in one.tags and not one.has(W.CANCEL, W.KEEP)]
    if not heads or heads[-1].has(W.MAIL, W.ORDERS):
        return steps
    verbs = {passage.language.verbs[one.verb].name for one in heads[-1].mentions}
    return [step for step in steps if step.verb.name in verbs]


class SecondThoughts:
    def __init__(self, passage: Passage, draft: Draft, context: Context) -> None:
        self.passage, self.draft, self.context = passage, draft, context
        self.pending: set[W] = set()
        """The signs of a second thought since the last order."""
        self.dropped, self.repeated, self.kept = list[Step](), list[Step](), list[Step]()
        self.settled_to = 0
        """Any wavering before this place in the text has ended in a clear order."""
        self._corrected_to = 0
        """The same, where the wavering was over an order of this message."""
        self._pending_span: Span = (0, 0)
        self._halt = NOTHING
        self._correcting: tuple[Sentence | None, int] = (None, 0)
        """The sentence that is putting earlier orders right, and where it began to."""
        self._adds = self.keeps = self.has_withdrawn = False
        self._is_by_unit = passage.language.lexicon.is_by_unit

    def notice(self, clause: Clause) -> None:
        may_be_a_sign = clause.has(*_SIGNS, W.NOT) or clause.verb.word == "wait"
        is_heeded = may_be_a_sign and not _IS_BESIDE_THE_POINT(clause)
        signs = {sign for sign, holds in _IS_A_SIGN.items() if holds(clause)} if is_heeded else set()
        if (signs or self.pending) and _DIGRESSES(clause):
            self.pending &= _LASTING | {W.SLIP} if self._is_by_unit or clause.joined else _LASTING
            is_an_outburst = W.SLIP in clause.tokens[0].tags and "sorry" not in clause.says
            if not ((is_an_outburst and self._is_by_unit) or clause.subject.has(W.THAT, "you")):
                signs &= _LASTING | {W.CHANGE}
        self._pending_span = clause.span if signs - self.pending else self._pending_span
        self.pending |= signs
        self._halt = clause if signs and _HALTS(clause) else self._halt
        self._adds |= not self.draft.new and _ADDS(clause)

    def settle(self, span: Span, steps: list[Step]) -> None:
        """The words there have put those orders right, withdrawn them or said them again."""
        self.settled_to = span[0]
        self._corrected_to = self._corrected_to if all(step.old for step in steps) else span[0]

    def has_corrected(self, clause: Clause) -> bool:
        return clause.sentence.clauses[0].span[0] <= self._corrected_to > 0

    def just_spoken_of(self, clause: Clause) -> list[Step]:
        """The standing order that its "it" is: "the scan is not needed, so drop it"."""
        near = [one for one in clause.earlier() if one.frame][:1] if W.THAT in clause.says else []
        named = [step for one in near for step in meant(self.passage, one, self.draft.old)]
        return named if len(named) == 1 and named[0] not in self.kept else []

    def place(self, step: Step, clause: Clause) -> None:
        """Adds an order, in place of any that it corrects or only says again."""
        draft, excluded = self.draft, clause.frame.excluded
        signs = set() if W.ADD in clause.says and not self.pending & SURE_SIGNS else set(self.pending)
        if step.verb.idle and not _IS_OF_THE_REMAINDER(clause) and self._acts_in_person:
            signs.add(W.SLIP)  # "Kill Ada. I'll sit tight."
        before_a_halt = (one for one in draft.recent if one.span < self._halt.span > (self.settled_to, 0))
        if not signs and any(_has_its_place(step, one) for one in before_a_halt):
            signs.add(W.SLIP)  # "Vex goes west. Wait, he is all I have. Grik goes west, and Vex guards."
        if W.UNDO in signs and "other" in clause.says and draft.new:  # so it is not what was taken back
            draft.new[-1].doubt(Why.UNREAD, self._pending_span)
            signs = set()
        if step.verb.idle and " last " in clause.verb.word and not (draft.new or draft.old):
            step.doubt(Why.UNCLEAR)  # To keep the last stone is to spend the others.
        is_in_turn = step.found and ("then" in clause.link or (self.context.my_turn and W.AND in clause.link))
        is_begun = step.missing and clause.closer.word == "("
        again = [one for one in draft.recent if not (is_in_turn or is_begun) and step.says_again(one)]
        if excluded and (named := [one for one in (*draft.old, *draft.recent) if excluded & one.names]):
            self.replace(named, step)
        elif again and not signs & SURE_SIGNS:
            self._restate(again[0], step, clause)
        elif (signs and not self.has_withdrawn) or self.repeated or self._correcting[0] is clause.sentence:
            self._correct_with(step, clause, signs)
        else:
            for one in draft.recent:
                is_alike = one.is_of(step.verb) and one.names - one.doers == step.names - step.doers
                is_along = self._is_by_unit and one.is_of(step.verb) and step.names < one.names
                if (is_alike and _overlap(step, one)) or (is_along and step.doers.isdisjoint(one.doers)):
                    step.doubt(Why.UNCLEAR)  # "All goblins attack. Only Goblins 1 attack."
            draft.new.append(step)
        self.pending, self.has_withdrawn = set(), False

    @property
    def _acts_in_person(self) -> bool:
        """So far. One who has an action besides the team's can hold that back and still act for the team."""
        steps, has_both = self.draft.recent, self.passage.language.grammar.room > 1
        sends_an_ally = any(W.ALLY in found.token.tags for step in steps for found in step.found.values())
        acts = (one.verb for one in steps if not (one.verb.anytime or one.verb.idle or one.question))
        return not sends_an_ally and any(not (verb.for_team and has_both) for verb in acts)

    def switch_verb(self, step: Step) -> bool:
        """As in "make that a scan"."""
        wanted, steps = {slot.name for slot in step.missing}, self.draft.recent or self.draft.old
        models = [one for one in steps if wanted and wanted <= one.found.keys() and not one.is_of(step.verb)]
        if len(models) == 1:
            step.found |= {name: models[0].found[name] for name in wanted}
            self.replace(models, step)
        return len(models) == 1

    def _restate(self, first: Step, step: Step, clause: Clause) -> None:
        clause.step, says_all = first, step.found.keys() >= first.found.keys()
        if self.context.my_turn and all(one.span < step.span for one in self.draft.recent):
            first.place = step.place  # A turn goes in the sequence of its last telling.
        if not step.doubted and not any(found.why for found in step.found.values()):
            first.found, first.cues = first.found | step.found, first.cues | step.cues
            if not step.missing and says_all:
                first.doubted, first.others = None, []
                self.settle(step.span, [first])

    def _mistaken(self, step: Step, clause: Clause, signs: set[W]) -> tuple[list[Step], bool]:
        """The orders with its verb, or else its doer's, or else the only one, and whether that is sure."""
        start = clause.span[0] if signs - {W.INSTEAD} else clause.sentence.clauses[0].span[0]
        start = self._correcting[1] if not signs and self._correcting[0] is clause.sentence else start
        steps = [one for one in self.draft.recent if one.span[0] < start or one in self.repeated]
        is_first = signs & SURE_SIGNS and not (self.draft.new or self.dropped)
        goes_on = not steps and self._correcting[0] is clause.sentence
        steps = self.draft.old if is_first or goes_on else steps
        if is_first and not self._is_by_unit and any(map(_REPLACES_ALL, (clause, *clause.earlier()))):
            return [one for one in steps if one.verb.for_team == step.verb.for_team], True
        own = [one for one in steps if one.doers == step.doers or _overlap(one, step) or not self._is_by_unit]
        alike, is_sure = [one for one in own if _are_rivals(step, one)], bool(signs & SURE_SIGNS) or not signs
        if not alike and W.CHANGE in clause.says and W.THAT not in clause.says and not self._is_by_unit:
            alike = [one for one in self.draft.old if _are_rivals(step, one)]  # "... and shift the block"
        if step.doers and self._is_by_unit and own:
            wrong = own if signs & {W.UNDO, W.SLIP} else alike or own
            return wrong, (is_sure or W.SLIP in signs) and all(one.doers >= step.doers for one in own)
        if alike:
            is_only_one = not any(slot.each for slot in step.verb.slots)  # so this can't be a second
            return alike, len(alike) == 1 and (is_sure or (W.SLIP in signs and is_only_one))
        if (
            own
            and signs
            and (not own[0].old or (len(own) > 1 and W.INSTEAD in signs and not step.verb.for_team))
        ):
            # A verb gives way to another only where nothing else has come between to be thought better of.
            between = (
                one for one in clause.earlier() if own[-1].span[1] <= one.span[0] < self._pending_span[0]
            )
            is_next = not any(W.NAME in one.says or one.frame or one.step for one in between)
            return own, is_sure and len(own) == 1 and is_next
        if signs & {W.UNDO, W.MEANT, W.INSTEAD} and steps and not steps[0].old:
            is_akin = step.is_of(steps[0].verb) or bool(step.names & steps[0].names)
            return steps[-1:], len(steps) == 1 and is_akin
        return [], True  # What stood is left to the game's own rule.

    def _correct_with(self, step: Step, clause: Clause, signs: set[W]) -> None:
        wrong, is_sure = self._mistaken(step, clause, signs)
        if not is_sure and any(one.orders or not one.is_of(step.verb) for one in wrong):
            wrong, start = wrong[-1:], min(self._pending_span[0], step.span[0])
            step.doubt(Why.UNCLEAR, (start, step.span[1]), [(*wrong[0].orders, *step.orders)])
        if wrong and self._correcting[0] is not clause.sentence:
            self._correcting = clause.sentence, clause.span[0]
        for one in [one for one in wrong if one.doers > step.doers > set()]:
            _take_out(step.doers, one)
            wrong.remove(one)
        self.replace(wrong, step)

    def replace(self, steps: list[Step], step: Step) -> None:
        self.draft.replace(steps, step)
        self.dropped, self.pending = self.dropped + steps, set()
        if steps and not step.question:
            self.settle(step.span, steps)

    @property
    def _is_halted(self) -> bool:
        """The writer stopped themself after the last order, and never went on."""
        return self._halt.span[0] > max(self.draft.new[-1].span[0], self.settled_to)

    def _doubt_what_is_left_as_it_was(self) -> None:
        """After "instead", something should differ. After "backwards", everything should."""
        words, draft = tags_in(self.passage.tokens[:_LONG_MESSAGE]), self.draft
        if not draft.new or words.isdisjoint((W.INSTEAD, *_REVERSED)) or self._is_by_unit:
            return
        stood = self.context.standing
        is_same = all(order in stood for step in draft.new for order in step.orders) and bool(stood)
        if is_same or (not words.isdisjoint(_REVERSED) and len(draft.new) < len(stood)):
            draft.new[-1].doubt(Why.UNCLEAR)

    def finish(self) -> None:
        draft = self.draft
        idle = [step for step in draft.new if step.verb.idle and not step.doubted]
        acts = any(not (step.verb.idle or step.verb.anytime or step.verb.for_team) for step in draft.new)
        keeps_own = self.keeps and not (self.kept and all(step.verb.for_team for step in self.kept))
        draft.remove(idle if acts or (idle and (keeps_own or self._adds) and draft.old) else idle[1:])
        is_idle = not (draft.new or idle or self.dropped or self.keeps)
        if draft.new and (
            W.UNDO in self.pending or self._is_halted or (W.MEANT in self.pending and not draft.old)
        ):
            draft.new[-1].doubt(Why.UNREAD, self._pending_span)
        elif self.pending & {W.UNDO, W.CHANGE} and is_idle and draft.old:
            draft.starts_over = True
            draft.old[-1].doubt(Why.UNCLEAR, self._pending_span)
        self._doubt_what_is_left_as_it_was()
        adds = self._adds and not any(step.cues for step in draft.new)
        if draft.new and not self._is_by_unit and (self.keeps or adds) and draft.old:
            draft.starts_over = True
            is_open = [one for one in draft.old if one not in self.kept and not self._adds]
            changed = [one for one in is_open if any(_are_rivals(step, one) for step in draft.new)]
            said_again = [one for one in draft.old if any(map(one.says_again, draft.new))]
            draft.remove(one for one in draft.old if one.verb.idle or one in changed or one in said_again)
        for step in draft.new if draft.starts_over and not (self._adds or self._is_by_unit) else ():
            draft.remove(one for one in draft.old if _leaves_no_room(step, one))


def _are_rivals(new: Step, old: Step) -> bool:
    """They have one verb, or each aims the team's one deed: "kill Ada", "make the kill on Bo"."""
    return new.is_of(old.verb) or all(one.verb.for_team and one.objects for one in (new, old))


def _has_its_place(new: Step, old: Step) -> bool:
    return new.doers == old.doers if new.doers or old.doers else new.is_of(old.verb)


def _leaves_no_room(new: Step, old: Step) -> bool:
    """A verb that takes one name can stand only once, and a hold stands beside no act of the writer's own."""
    if new.verb.idle:
        return not (old.verb.for_team or new.question or old.question)
    takes_one = bool(new.objects) and not any(slot.each for slot in new.verb.slots)
    return takes_one and _are_rivals(new, old) and not new.verb.in_thread


def _overlap(first: Step, second: Step) -> bool:
    """Their doers differ, but have some in common, as "Goblins" and "Goblins 2" do."""
    pairs = ((f"{one} ", f"{other} ") for one in first.doers for other in second.doers)
    is_within = any(one.startswith(other) or other.startswith(one) for one, other in pairs)
    return is_within and first.doers != second.doers


def _take_out(doers: set[str], step: Step) -> None:
    for name in (slot.name for slot in step.verb.slots if slot.subject):
        if isinstance(value := step.found[name].value, dict):
            step.found[name] = Found(
                [{one: amount for one, amount in value.items() if one.casefold() not in doers}]
            )
        elif isinstance(value, list):
            step.found[name] = Found([[one for one in value if one.casefold() not in doers]])
