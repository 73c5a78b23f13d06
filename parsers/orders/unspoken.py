"""Orders whose verb is left out: "no lynch", and the second half of "give Ada 2 food and Bo 3"."""

from dataclasses import replace

from parsers.orders import english
from parsers.orders.clause import Clause, Setting, read_clause
from parsers.orders.english import BOUNDARIES, is_filler
from parsers.orders.grammar import Takes
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.opening import Opening
from parsers.orders.passage import Passage
from parsers.orders.values import FREE_TEXT


def read_named_order(passage: Passage, opening: Opening, setting: Setting) -> Clause | None:
    """A name that holds its own verb is an order by itself."""
    if not opening.mentions or [word for word in opening.words if not is_filler(word)] != ["no"]:
        return None
    at, mention = opening.end - 1, opening.mentions[0]
    verb = passage.grammar.verbs[mention.verb]
    own = replace(opening, end=at, words=[])
    clause = read_clause(passage, own, setting, verb, mention._replace(end=at))
    whole = any(found.exact and found.start == at and found.end >= mention.end for found in clause.objects)
    return clause if whole and _ends_cleanly(passage, clause) else None


def read_repeat(passage: Passage, opening: Opening, setting: Setting, last: Clause) -> Clause | None:
    """The last verb again, with new values."""
    at = opening.start
    while passage.words[at] in english.ASIDES and at < opening.end:
        at += 1
    if at == opening.end or any(slot.takes in FREE_TEXT for slot in last.verb.slots):
        return None
    own = Opening(opening.start, at)
    clause = read_clause(passage, own, setting, last.verb, Mention(-1, Form.BASE, at))
    if not clause.objects or clause.filling.missing or not _ends_cleanly(passage, clause):
        return None
    unsure = any(found.why for found in clause.filling.found.values())
    heads_next = passage.words[clause.filling.end] == ":"
    numbers = all(slot.takes is Takes.NUMBER for slot in last.verb.slots if slot.name in clause.filling.found)
    return None if unsure or heads_next or numbers else clause


def _ends_cleanly(passage: Passage, clause: Clause) -> bool:
    after = passage.words[clause.filling.end]
    return not clause.filling.strays and after in BOUNDARIES and after != "?"
