"""Reads one clause: picks the verb whose slots fill best, and makes its orders."""

from dataclasses import dataclass
from itertools import product

from parsers.orders import english
from parsers.orders.found import Found, Step
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.naming import unsure_name
from parsers.orders.opening import Opening
from parsers.orders.order import ALL, CARRIED, Order, Value
from parsers.orders.passage import Passage
from parsers.orders.phrases import phrases_of
from parsers.orders.reading import Why
from parsers.orders.slots import Filling
from parsers.orders.values import FREE_TEXT, read_value

_NOUN_LINKS = english.words("is will be shall goes go tonight today for this night turn now")
_WITHOUT = english.words("no not without never")


@dataclass(slots=True)
class Setting:
    """What a clause takes over from the words before it."""

    subjects: list[Slot]
    start: int = 0
    """Where its words begin, labels such as "Stone 1:" included."""
    subject: Found | None = None


@dataclass(slots=True)
class Clause:
    opening: Opening
    form: Form
    filling: Filling
    spelling: int
    """How many tokens the verb took."""
    carried: bool = False
    wrong_subject: bool = False
    """The subject that was written cannot do this."""

    @property
    def verb(self) -> Verb:
        return self.filling.verb

    @property
    def objects(self) -> list[Found]:
        found = self.filling.found
        return [found[slot.name] for slot in self.verb.slots if slot.name in found and not slot.subject]

    def rank(self) -> tuple[int, ...]:
        filling = self.filling
        named = [
            filling.found[s.name]
            for s in self.verb.slots
            if s.name in filling.found and s.takes not in FREE_TEXT
        ]
        return (
            not self.wrong_subject,
            not filling.missing,
            not any(found.why for found in named),
            self.spelling + sum(found.end - found.start for found in named if found.start > self.opening.end),
            -len(filling.strays),
            sum(found.exact for found in named),
            -len(filling.open),
        )


def read_clauses(passage: Passage, opening: Opening, setting: Setting) -> list[Clause]:
    """The best readings of the verb at the end of an opening: one, unless several verbs fit as well."""
    verbs = passage.grammar.verbs
    clauses = [read_clause(passage, opening, setting, verbs[m.verb], m) for m in opening.mentions]
    if len(clauses) == 1:
        return clauses
    best = max(clause.rank() for clause in clauses)
    return list({clause.verb.name: clause for clause in clauses if clause.rank() == best}.values())


def read_clause(passage: Passage, opening: Opening, setting: Setting, verb: Verb, mention: Mention) -> Clause:
    filling = Filling(passage, verb, setting.subjects)
    clause = Clause(opening, mention.form, filling, mention.end - opening.end)
    subject = next((slot for slot in verb.slots if slot.subject), None)
    if opening.subject:
        _take_written_subject(clause, subject, opening.subject)
    at = mention.end
    if mention.form is Form.NOUN or (opening.words[-1:] == ["my"]):
        at = passage.tokens.skip(at, _NOUN_LINKS)
    filling.walk(at)
    _take_fronted_slots(filling, setting.start, opening)
    if subject in filling.open and subject:
        _take_implied_subject(clause, subject, setting)
    return clause


def _take_written_subject(clause: Clause, slot: Slot | None, written: Found) -> None:
    passage = clause.filling.passage
    found = slot and read_value(passage, slot, written.start, expected=True, subject=True)
    if slot and found:
        if found.end < written.end:
            found.why, found.span = Why.SEVERAL_NAMES, passage.tokens.span(written.start, written.end)
        clause.filling.take(slot, found)
    else:
        me = passage.grammar.me
        clause.wrong_subject = written.options[0] not in (me, [me], {me: ALL})


def _take_implied_subject(clause: Clause, slot: Slot, setting: Setting) -> None:
    filling, passage = clause.filling, clause.filling.passage
    speaker = "i" in clause.opening.words
    if setting.subject and not speaker:
        if found := read_value(passage, slot, setting.subject.start, expected=True, subject=True):
            filling.take(slot, found)
            clause.carried = setting.subject.end < setting.start
    elif (speaker or slot.required) and passage.has_me(slot.among):
        me = passage.grammar.me
        listed = slot.each or slot.takes is Takes.NAMES
        value: Value = {me: ALL} if slot.takes is Takes.AMOUNTS else [me] if listed else me
        filling.take(slot, Found([value], clause.opening.end, clause.opening.end))


def _take_fronted_slots(filling: Filling, at: int, opening: Opening) -> None:
    """As in "from Blackwater, attack the Caves"."""
    while at < opening.end and any(slot.after for slot in filling.open):
        fronted = filling.passage.words[at] != "to" and not any(s.takes in FREE_TEXT for s in filling.open)
        at = (fronted and filling.take_led(at)) or at + 1


def step_of(clause: Clause, start: int) -> Step:
    filling, passage = clause.filling, clause.filling.passage
    step = Step([], passage.tokens.span(clause.opening.start, filling.end))
    found = dict(filling.found)
    for slot in filling.missing:
        if slot.takes is not Takes.NAME or len(filling.missing) > 1:
            step.why = Why.MISSING_PART
            return step
        found[slot.name] = _every_name(clause, slot)
    unsure = next((name for name, value in found.items() if value.why), None)
    args = {
        slot.name: found[slot.name].options[0]
        for slot in clause.verb.slots
        if slot.name in found and found[slot.name].options
    }
    cues = _cues(clause, start)
    if unsure is None:
        step.options = [_orders(clause.verb, args, cues)]
    else:
        step.why, step.doubtful = found[unsure].why, found[unsure].span
        if all(value.options for value in found.values()):
            step.options = [_orders(clause.verb, args | {unsure: one}, cues) for one in found[unsure].options]
    return step


def _every_name(clause: Clause, slot: Slot) -> Found:
    filling, passage = clause.filling, clause.filling.passage
    if filling.strays and not slot.subject:
        at = filling.strays[0]
        match = passage.match(slot.among, at)
        found = unsure_name(
            passage,
            match,
            at,
            max(at + 1, passage.tokens.index_at(passage.tokens.starts[at] + match.length, at)),
        )
    else:
        names = passage.grammar.vocabulary.get(slot.among, ())
        span = passage.tokens.span(clause.opening.start, filling.end)
        found = Found([name.value for name in names], 0, 0, False, Why.MISSING_PART, span)
    if slot.each:
        found.options = [[str(name)] for name in found.options]
    return found


def _orders(verb: Verb, args: dict[str, Value], cues: frozenset[str]) -> tuple[Order, ...]:
    each = {
        slot.name: names
        for slot in verb.slots
        if slot.each and slot.takes is Takes.NAME and isinstance(names := args.get(slot.name), list)
    }
    return tuple(
        [
            Order(verb.name, args | dict(zip(each, names, strict=True)), cues)
            for names in product(*each.values())
        ]
    )


def _cues(clause: Clause, start: int) -> frozenset[str]:
    filling, tokens = clause.filling, clause.filling.passage.tokens
    if not clause.verb.cues:
        return frozenset()
    cues = {CARRIED} if clause.carried and CARRIED in clause.verb.cues else set()
    taken = [
        range(found.start, found.end)
        for slot in clause.verb.slots
        if (found := filling.found.get(slot.name)) and slot.takes is not Takes.PHRASE
    ]
    for at in range(start, filling.end):
        if tokens.words[at] not in filling.cues.by_first_word or any(at in span for span in taken):
            continue
        if not _WITHOUT.intersection(tokens.words[max(start, at - 3) : at]):
            cues |= {cue for cue, words in clause.verb.cues.items() if phrases_of(words).end(tokens, at)}
    return frozenset(cues)
