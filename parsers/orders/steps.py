"""Makes a clause's orders, or the ways to read it."""

from itertools import product

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.found import Found, Step
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.naming import unsure_name
from parsers.orders.order import CARRIED, Order, Value
from parsers.orders.phrases import phrases_of
from parsers.orders.reading import Why

_WITHOUT = english.words("no not without never")


def step_of(clause: Clause) -> Step:
    filling = clause.filling
    span = filling.passage.tokens.span(clause.opening.start, filling.end)
    found, missing = dict(filling.found), filling.missing
    if len(missing) > 1 or (missing and missing[0].takes is not Takes.NAME):
        return Step([], span, Why.MISSING_PART)
    if unnamed := (missing[0] if missing else _misnamed(clause)):
        found[unnamed.name] = _every_name(clause, unnamed)
    unsure = next((name for name, value in found.items() if value.why), "")
    if not all(value.options for value in found.values()):
        return Step([], span, found[unsure].why, found[unsure].span)
    args = {slot.name: found[slot.name].options[0] for slot in clause.verb.slots if slot.name in found}
    cues = _cues(clause) if clause.verb.cues else frozenset()
    if not unsure:
        return Step([_orders(clause.verb, args, cues)], span)
    options = [_orders(clause.verb, args | {unsure: one}, cues) for one in found[unsure].options]
    return Step(options, span, found[unsure].why, found[unsure].span)


def _misnamed(clause: Clause) -> Slot | None:
    """An optional slot for which the player gave a name that we don't know: "attack from Narnia"."""
    filling, passage = clause.filling, clause.filling.passage
    if not filling.strays or not passage.is_capitalised(filling.strays[0]):
        return None
    at = filling.strays[0]
    at -= passage.words[at - 1] in english.ARTICLES
    slots = [slot for slot in filling.open if slot.takes is Takes.NAME and not slot.subject]
    led = [slot for slot in slots if at in (filling.lead_end(slot, at - 1), filling.lead_end(slot, at - 2))]
    return next(iter(led or (slots if at == clause.mention.end else [])), None)


def _every_name(clause: Clause, slot: Slot) -> Found:
    filling, passage = clause.filling, clause.filling.passage
    if filling.strays and not slot.subject:
        found = unsure_name(passage, slot.among, filling.strays[0])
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
        if slot.each and slot.takes is not Takes.NAMES and isinstance(names := args.get(slot.name), list)
    }
    chosen = (dict(zip(each, names, strict=True)) for names in product(*each.values()))
    return tuple([Order(verb.name, args | names, cues) for names in chosen])


def _cues(clause: Clause) -> frozenset[str]:
    filling, tokens = clause.filling, clause.filling.passage.tokens
    cues = {CARRIED} if clause.carried and CARRIED in clause.verb.cues else set()
    for at in range(clause.start, filling.end):
        if not filling.cue_end(at) or any(found.start <= at < found.end for found in filling.found.values()):
            continue
        if tokens.words[at] == "too" and tokens.words[at + 1] not in english.BOUNDARIES | english.ASIDES:
            continue  # "too loud"
        if _WITHOUT.isdisjoint(tokens.words[max(clause.start, at - 3) : at]):
            cues |= {cue for cue, words in clause.verb.cues.items() if phrases_of(words).end(tokens, at)}
    return frozenset(cues)
