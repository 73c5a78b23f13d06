"""Reads one clause, and picks the verb whose slots fill best."""

from dataclasses import dataclass

from parsers.orders import english
from parsers.orders.filling import Filling
from parsers.orders.found import Found
from parsers.orders.fronting import take_fronted_object, take_fronted_slots
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.opening import Opening
from parsers.orders.order import ALL, Value
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.values import FREE_TEXT, read_value
from parsers.orders.walk import walk

_NOUN_LINKS = english.words("is will be shall goes go tonight today for this night turn now of")


@dataclass(slots=True)
class Setting:
    """What a clause takes over from the words before it."""

    start: int = 0
    """Where its words begin, labels such as "Stone 1:" included."""
    subject: Found | None = None
    ordered: bool = False
    """That subject has been given an order already."""


@dataclass(slots=True)
class Clause:
    start: int
    opening: Opening
    mention: Mention
    filling: Filling
    inherited: bool = False
    """Its subject was written before its opening."""
    carried: bool = False
    """It shares its subject with an earlier order."""
    wrong_subject: bool = False
    """The subject that was written cannot do this."""
    object_first: bool = False
    guessed: bool = False
    """It has no verb that we know, and only the look of an order."""

    @property
    def verb(self) -> Verb:
        return self.filling.verb

    @property
    def form(self) -> Form:
        return self.mention.form

    @property
    def strays(self) -> list[str]:
        return [self.filling.passage.words[at] for at in self.filling.strays]

    @property
    def is_headless(self) -> bool:
        return not self.opening.words and not self.opening.subject and not self.inherited

    def rank(self) -> tuple[int, ...]:
        filling = self.filling
        slots = [
            slot for slot in self.verb.slots if slot.name in filling.found and slot.takes not in FREE_TEXT
        ]
        named = [filling.found[slot.name] for slot in slots]
        return (
            not self.wrong_subject,
            not filling.missing,
            not any(found.why for found in named),
            self.mention.size
            + sum(found.end - found.start for found in named if found.start > self.opening.end),
            -len(filling.strays),
            sum(found.exact for found in named),
            -len(filling.open),
        )


def read_clauses(passage: Passage, opening: Opening, setting: Setting) -> list[Clause]:
    """The best readings of the verb at the end of an opening: one, unless several verbs fit as well."""
    clauses = [read_clause(passage, opening, setting, passage.verbs[m.verb], m) for m in opening.mentions]
    if len(clauses) == 1:
        return clauses
    best = max(clause.rank() for clause in clauses)
    return list({clause.verb.name: clause for clause in clauses if clause.rank() == best}.values())


def read_clause(passage: Passage, opening: Opening, setting: Setting, verb: Verb, mention: Mention) -> Clause:
    filling = Filling(passage, verb)
    filling.narrated = mention.form is Form.PRESENT
    clause = Clause(setting.start, opening, mention, filling)
    subject = next((slot for slot in verb.slots if slot.subject), None)
    if opening.subject:
        _take_written_subject(clause, subject, opening.subject)
    is_noun = mention.form is Form.NOUN or "my" in opening.words[-2:] or opening.words[-1:] == ["a"]
    walk(filling, mention, passage.tokens.skip(mention.end, _NOUN_LINKS) if is_noun else mention.end)
    if filling.open and setting.start < opening.end:
        start = max(setting.start, setting.subject.end if subject and setting.subject else 0)
        take_fronted_slots(filling, start, opening.end)
        clause.object_first = take_fronted_object(filling, start, opening.end)
    if subject and subject in filling.open:
        _take_implied_subject(clause, subject, setting)
    return clause


def _take_written_subject(clause: Clause, slot: Slot | None, written: Found) -> None:
    passage = clause.filling.passage
    found = slot and read_value(passage, slot, written.start, expected=True, subject=True)
    if slot and found:
        if found.end + (passage.words[found.end] == "else") < written.end:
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
            clause.inherited, clause.carried = True, setting.ordered
    elif (speaker or slot.required) and passage.has_me(slot.among):
        me = passage.grammar.me
        listed = slot.each or slot.takes is Takes.NAMES
        value: Value = {me: ALL} if slot.takes is Takes.AMOUNTS else [me] if listed else me
        filling.take(slot, Found([value], clause.opening.end, clause.opening.end))
