"""Orders whose verb is left out: "no lynch", "Bors to the Fens", "give Ada 2 food and Bo 3 silver"."""

from dataclasses import replace

from parsers.orders import english
from parsers.orders.clause import Clause, Setting, read_clause
from parsers.orders.english import BOUNDARIES, is_filler
from parsers.orders.filling import Filling
from parsers.orders.grammar import Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.opening import Opening
from parsers.orders.passage import Passage
from parsers.orders.values import FREE_TEXT


def read_without_verb(passage: Passage, opening: Opening, setting: Setting, verb: Verb) -> Clause:
    """As if the verb stood at the end of the opening."""
    return read_clause(passage, opening, setting, verb, Mention(-1, Form.BASE, opening.end, 0))


def read_named_order(passage: Passage, opening: Opening, setting: Setting) -> Clause | None:
    """A name that holds its own verb is an order by itself."""
    if not opening.mentions or [word for word in opening.words if not is_filler(word)] != ["no"]:
        return None
    at, mention = opening.end - 1, opening.mentions[0]
    clause = read_without_verb(passage, Opening(opening.start, at), setting, passage.verbs[mention.verb])
    whole = any(
        name.exact and name.start == at and name.end >= mention.end for name in clause.filling.objects
    )
    return clause if whole and _is_clean(passage, clause) else None


def read_verbless(passage: Passage, opening: Opening, setting: Setting) -> list[Clause]:
    """A subject and "to" somewhere: the first verb that this completes."""
    subject = opening.subject
    if not subject or opening.mentions or opening.words[:1] != ["to"] or passage.words[subject.end] != "to":
        return []
    own = replace(opening, end=subject.end, words=[])
    verbs = [
        verb for verb in passage.verbs if any(slot.required and "to" in slot.after for slot in verb.slots)
    ]
    clauses = (read_without_verb(passage, own, setting, verb) for verb in verbs if _is_open(passage, verb))
    return [clause for clause in clauses if _is_clean(passage, clause) and not clause.wrong_subject][:1]


def read_repeat(
    passage: Passage, opening: Opening, setting: Setting, last: Clause, *, corrects: bool
) -> Clause | None:
    """The last verb again, with new values. If it `corrects` some of the old ones, the others stand."""
    at = passage.tokens.skip(opening.start, english.ASIDES)
    if opening.mentions or at >= opening.end or any(slot.takes in FREE_TEXT for slot in last.verb.slots):
        return None
    clause = read_without_verb(passage, Opening(opening.start, at), setting, last.verb)
    filling = clause.filling
    named = any(slot.takes is not Takes.NUMBER and slot.name in filling.found for slot in last.verb.slots)
    new = filling.objects or (opening.subject and opening.words == ["too"])
    if corrects and filling.found.keys() <= last.filling.found.keys():
        _keep_the_rest(filling, last.filling)
    return clause if named and new and _is_clean(passage, clause) else None


def _keep_the_rest(filling: Filling, old: Filling) -> None:
    """One amount may correct one of several, or all of them: "20 men and 2 clerics, no wait, 15 men"."""
    for name, found in filling.found.items():
        before, after = old.found[name].options[0], found.options[0]
        if isinstance(before, dict) and isinstance(after, dict) and not before.keys() <= after.keys():
            return
    for slot in [slot for slot in filling.open if slot.name in old.found]:
        filling.take(slot, old.found[slot.name])


def _is_open(passage: Passage, verb: Verb) -> bool:
    return verb.in_thread or not passage.in_thread


def _is_clean(passage: Passage, clause: Clause) -> bool:
    filling = clause.filling
    if filling.strays or filling.missing or any(found.why for found in filling.found.values()):
        return False
    return passage.words[filling.end] in BOUNDARIES - {"?", ":"}
