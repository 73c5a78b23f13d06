"""An order may be spread over several clauses: a form, a list, or two verbs for one deed."""

from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from parsers.orders.clause import NOTHING, Clause
from parsers.orders.draft import UNREAD, Draft, Step
from parsers.orders.grammar import Slot, Takes
from parsers.orders.order import ALL, names_in
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Why
from parsers.orders.rules import rule
from parsers.orders.tokens import Token, span_of
from parsers.orders.unspoken import fragment
from parsers.orders.values import FREE_TEXT, Found, kind_of, quotation, value_of

_IS_A_TITLE = rule("""
    no   !joined.step
    no   !link:(|,|:|-
    yes  [to? be? called|named? the? !UNIT|SELF|PLAYER|WE|VERB|FILLER|COURTESY|ARTICLE|PREPOSITION \
         of|the|TITLE* $]
    yes  [the? SELF TITLE TITLE* $]
""")
_GIVES_A_NAME = rule("""
    yes  [_* called|named|calling|call HIM? the? TITLE TITLE|of|the* $]   # "which shall be called Thornheart"
    yes  [goes by TITLE TITLE? $]
    yes  [_* name WILL? is|of|be the? TITLE TITLE|of|the* $]
""")
_IS_AN_ASIDE = rule("""
    yes  step                                                    # so the next clause may go on with its order
    yes  !verb.word
    yes  link:(
""")
_IS_APART = rule("""
    yes  [SELF $] link:BREAK
    yes  link:then verb:MOTION
""")
_FILLS_NOTHING = rule("""
    yes  mood:NOT|HEDGE
    yes  says:NOBODY
    yes  says:KEEP says:LIFE                                     # "leave the west for Thursday"
    yes  [sorry PLAYER $]
    yes  verb.word says:ME !odds.is_order                        # "... and make you all come to me"
""")
_IS_A_LETTERHEAD = rule("yes  [MEASURE|NUMBER|-* SELF $] closer:BREAK|/")
_LISTS_ANOTHER = rule("""
    yes  link:/|, [PLAYER $] previous.says::
    yes  link:/
    yes  [FIELD]
""")
_STANDS_OUT = rule("""
    no   [SELF $]                                                # a signature
    yes  link:STOP|SO|:|-|BREAK                                  # so it may complete an order from afar
    yes  says:FIELD|PREPOSITION
    yes  !link:AND
""")
_IS_PART_OF = rule("""
    no   is_in_doubt
    no   part.values[ME]
    no   !verb:MOTION|LIGHT|INTENT !part.verb.implied !is_alike
    no   !is_near !is_later !whole.missing
    yes  is_begun                                                # "5 men march out, and storm the Crypt"
    no   !is_near
    yes  shares_an_object verb:EDGE                              # "5 men into the Crypt, occupy it"
    yes  verb:EDGE part.takes:amounts !part.takes:subject !whole.found !is_later
    yes  shares_an_object verb:MOTION part.takes:amounts !part.takes:subject !is_later !is_alike
    no   !is_later
    no   whole.found
    yes  whole.verb.slots part.verb.implied                      # "withdraws and backs off to J2"
    yes  whole.verb.slots verb:MOTION
""")
_SETS_OFF = rule("yes  [_* MOTION over|up|across $] !frame.found !frame.missing")
GOES_ALONG = rule("""
    yes  [_* MOTION UNIT? FILLER|along? with him|her|them|UNIT|SELF FILLER* for? _? $]   # "Vex goes with him"
    yes  [_* MOTION UNIT? along? LIKEWISE|along|there FILLER* $]
    yes  [_* follow|follows him|her|them? FILLER* $]
""")


class Completing:
    def __init__(self, passage: Passage, draft: Draft) -> None:
        self.passage, self.draft = passage, draft

    def _last_order(self, clause: Clause) -> Clause:
        return next((one for one in clause.earlier() if one.step in self.draft.recent), NOTHING)

    def filling(self, clause: Clause, step: Step) -> dict[str, Found]:
        """Its values, if each is plainly for a slot that the step has open."""
        found = {} if _FILLS_NOTHING(clause) else fragment(self.passage, clause, step.verb, step.open).found
        optional = (slot for slot in step.open if slot.name in found and not slot.required)
        return found if all(_is_plainly_for(found[slot.name].token, slot, step) for slot in optional) else {}

    def take_in(self, clause: Clause, step: Step) -> None:
        """Gives a new step the values that were put in front of it: "Unit: Grik", "From the Gate, ..."."""
        later = clause
        for earlier in clause.earlier():
            is_above = W.BREAK in later.link and earlier.sentence.paragraph == clause.sentence.paragraph
            is_near = is_above or earlier.sentence is later.sentence
            if earlier.kind or not is_near or _IS_A_LETTERHEAD(earlier):
                return
            if "it" not in earlier.says and (found := self.filling(earlier, step)):
                step.found |= found
                earlier.kind, earlier.step = Kind.ORDER, step
            elif earlier.verb.word and W.RELATIVE not in earlier.link:
                return
            later = earlier

    def complete(self, clause: Clause) -> Kind | None:
        """As in "Target: Ada" and "attack the Gate, with 10 men"."""
        last = self._last_order(clause)
        if not (step := last.step) or W.OR in clause.link or (W.MEANT in clause.says and not step.missing):
            return None
        between = takewhile(lambda one: one is not last, clause.earlier())
        is_next = last.sentence.paragraph == clause.sentence.paragraph and all(map(_IS_AN_ASIDE, between))
        is_wanted = (is_next and not _IS_APART(clause)) or (step.missing and _STANDS_OUT(clause))
        found = (self.filling(clause, step) if is_wanted else {}) or self._free_text(clause, step, last)
        found = found or self._more_names(clause, step)
        if not self.colour(clause) and not found:
            return None
        step.found |= found
        clause.step = step
        return Kind.ORDER

    def _more_names(self, clause: Clause, step: Step) -> dict[str, Found]:
        """As in "swap Ada/Bo", and a form's second "Target:"."""
        slots = [one for one in step.verb.slots if one.takes is Takes.NAMES and one.required]
        is_listed = clause.previous.step is step and _LISTS_ANOTHER(clause)
        if not is_listed or step.question:
            return {}
        more = fragment(self.passage, clause, step.verb, slots).found
        return {
            name: replace(one, options=[[*names_in(step.found[name].value), *names_in(one.value)]])
            for name, one in more.items()
        }

    def _free_text(self, clause: Clause, step: Step, last: Clause) -> dict[str, Found]:
        """A quotation for its message, or a name for what it makes: "forge a relic, the Moon Sword"."""
        free = (one for one in step.open if one.takes in FREE_TEXT)
        slot = next((one for one in free if not one.after or "named" in one.after), None)
        quote = next(filter(None, (quotation(self.passage, token) for token in clause.tokens)), None)
        if not slot or quote or slot.takes is Takes.MESSAGE:
            is_its_own = slot and (slot.takes is Takes.MESSAGE or clause.joined is last)
            return {slot.name: quote} if slot and quote and is_its_own else {}
        if clause.sentence is last.sentence and _GIVES_A_NAME(clause):
            title = takewhile(lambda one: one.has(W.TITLE, "of", "the"), reversed(clause.tokens))
            tokens = [*dropwhile(lambda one: W.TITLE not in one.tags, reversed([*title]))]
        else:
            tokens = [
                one for one in clause.tokens if not one.has("called", "named", "to", "be")
            ] * _IS_A_TITLE(clause)
        typed = self.passage.typed(span_of(tokens)) if tokens else ""
        is_a_name = typed != typed.lower() or (typed and W.NAME in clause.says)
        return {slot.name: Found([typed], tokens[0])} if is_a_name else {}

    def colour(self, clause: Clause) -> bool:
        """A cue may come in a clause of its own: "..., with a stone", "... and he is a Scout"."""
        step = next((one.step for one in clause.earlier_in_sentence() if one.step), None)
        is_bracketed = "(" in clause.link and len(clause.tokens) == 1
        said = {
            one.word
            for one in clause.tokens
            if is_bracketed or (W.CUE in one.tags and not one.has(W.ADD, W.REMAINDER, W.INSTEAD))
        }
        is_only_a_cue = len(clause.tokens) < 4 or any(" " in cue for cue in said)
        if not step or clause.has(W.NOT, W.NUMBER) or not is_only_a_cue:
            return False
        cues = {cue for cue, phrases in step.verb.cues.items() if any(one.lower() in said for one in phrases)}
        step.cues |= cues
        return bool(cues)

    def share_object(self, clause: Clause, step: Step) -> None:
        """As in "block and kill Ada", and "run over and grab the sword"."""
        before = clause.joined
        if before.step and before.step.missing and len(before.tokens) == 1 and W.AND in clause.link:
            shared = (slot.name for slot in before.step.missing if slot in step.verb.slots)
            before.step.found |= {name: step.found[name] for name in shared if name in step.found}
        elif before.step and _SETS_OFF(before) and W.AND in clause.link and len(step.objects) == 1:
            goals = ((slot, value_of(step.values[0], slot)) for slot in before.step.open)
            before.step.found |= dict([(slot.name, found) for slot, found in goals if found][:1])

    def go_along(self, clause: Clause, step: Step) -> None:
        wanted = {slot.name for slot in step.open if slot.required and not slot.subject}
        if wanted and step.doers and GOES_ALONG(clause):
            going = (
                one.step
                for one in clause.earlier()
                if one.step and (one.verb.has(W.MOTION) or one.step.verb.implied)
            )
            if (leader := next(going, None)) and leader.found.keys() >= wanted:
                own = {slot.name: step.found[slot.name] for slot in step.verb.slots if slot.subject}
                step.found = own | {name: leader.found[name] for name in wanted}
                step.doubted, step.others = leader.doubted, []

    def merge(self, clause: Clause, step: Step) -> bool:
        """Two clauses may give one order: "5 men march out of the Gate and storm the Crypt"."""
        before = self._last_order(clause)
        first, is_near = before.step, before.sentence is clause.sentence
        if not first or first.verb is UNREAD or (first.doers and step.doers and first.doers != step.doers):
            return False
        if "then" in clause.link and first.objects and step.objects and W.MOTION in clause.verb.tags:
            return False  # "hit Bo, then go to G6"
        is_the_manner = step.missing and not first.missing and step.verb.slots == first.verb.slots
        if is_near and first.verb.implied and is_the_manner:
            first.verb, first.found = step.verb, step.found | first.found  # "go there, but sneaking"
            clause.step = first
            return True
        for part, whole, verb in ((first, step, before.verb), (step, first, clause.verb)):
            if _IS_PART_OF(_Pair(part, whole, verb, is_near, is_later=part is step)) and _refit(part, whole):
                if whole is step:
                    self.draft.replace([first], step)
                before.step = clause.step = whole
                return True
        return False


@dataclass(slots=True)
class _Pair:
    """Two steps. `verb` is the word that gave the part, and `is_later` says that the part came second."""

    part: Step
    whole: Step
    verb: Token
    is_near: bool
    is_later: bool

    @property
    def is_alike(self) -> bool:
        return self.part.is_of(self.whole.verb)

    @property
    def is_in_doubt(self) -> bool:
        why = self.part.doubted[0] if self.part.doubted else Why.UNCLEAR
        is_vague = any(W.VAGUE in found.token.tags for found in self.part.found.values())
        return is_vague or why is not Why.UNCLEAR or any(self.part.others)

    @property
    def is_begun(self) -> bool:
        return any(slot.required for slot in self.part.open)

    @property
    def shares_an_object(self) -> bool:
        return bool(self.part.names & self.whole.names - self.part.doers)


def _is_plainly_for(token: Token, slot: Slot, step: Step) -> bool:
    """A person's name or a number after an order is as often about something else."""
    is_taken = any(kind_of(one) == kind_of(slot) for one in step.verb.slots if one not in step.open)
    if slot.takes is Takes.NUMBER:
        return token.lead.has(W.PREPOSITION, ":") or token.after.has("gold")
    is_ambiguous = is_taken or token.has(W.PLAYER, W.UNIT, W.SELF)
    if slot.takes in FREE_TEXT or (slot.subject and W.ALLY in token.tags) or not is_ambiguous:
        return True
    lead = token.lead
    if slot.subject:
        return lead.word == "by" or (lead.word == ":" and lead.before.has(W.FIELD, W.ORDER, "by"))
    is_led = lead.has(W.PREPOSITION, W.USING, ":") or (lead.word == "is" and lead.before.word == slot.name)
    return is_led and not (is_taken and "to" in slot.after)


def _is_in(found: Found, step: Step) -> bool:
    """By name, and in the same number if it has one."""
    given = [one.amounts for one in step.found.values()]
    counts = ((name, amount) for name, amount in found.amounts.items() if amount != ALL)
    differs = any(one.get(name, amount) != amount for name, amount in counts for one in given)
    return found.names <= step.names and not differs


def _refit(part: Step, whole: Step) -> bool:
    """Moves a part's values to the open slots of another verb, if there is a place for each."""
    moved: dict[str, Found] = {}
    values = [
        (slot, found) for slot in part.verb.slots if (found := part.found.get(slot.name)) and not found.why
    ]
    for was, found in [(slot, found) for slot, found in values if not _is_in(found, whole)]:
        slots = [one for one in whole.open if one.name not in moved and one.takes not in FREE_TEXT]
        slots = [
            one for one in slots if (one.subject, "from" in one.after) == (was.subject, "from" in was.after)
        ]
        for slot in sorted(slots, key=lambda one: one.name != was.name):
            # Its value may have grown since its token was read.
            is_alike = (slot.takes, kind_of(slot)) == (was.takes, kind_of(was))
            is_kept = is_alike or (slot.name == was.name and not found.token.items)
            if value := found if is_kept else value_of(found.token, slot):
                moved[slot.name] = value
                break
        else:
            return False
    whole.found |= moved
    return bool(values) or part.is_of(whole.verb)
