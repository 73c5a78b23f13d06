"""Words with no verb that we know, which may still be an order: "I leg it to F7". They are asked about."""

import re
from itertools import takewhile

from parsers.orders import english
from parsers.orders.clause import Clause, Setting
from parsers.orders.fallback import STATES
from parsers.orders.inflection import IRREGULAR_PAST
from parsers.orders.mood import Mood, mood_of
from parsers.orders.numbers import read_number
from parsers.orders.opening import Opening
from parsers.orders.passage import Passage
from parsers.orders.things import things_of
from parsers.orders.unspoken import read_without_verb

_REMARKS = STATES | english.LINKING_VERBS | english.REAL_LIFE | english.words("thanks luck got")
_LEADS = english.PREPOSITIONS - {"from"} | {">"}
_BEFORE_A_THING = english.PREPOSITIONS | english.ARTICLES | english.words("all half both")
_ROLL = re.compile(r"\d+d\d+")
_LONGEST_ORDER = 16


def read_unknown_verb(passage: Passage, opening: Opening, setting: Setting, *, joined: bool) -> Clause | None:
    """As the game's fallback. It is `joined` if an order stands before it in its sentence."""
    fallback = passage.grammar.fallback
    if not fallback or opening.mentions or not _could_command(passage, opening):
        return None
    if not joined and _is_fronted(passage, opening):
        return None
    if not ((joined and _goes_on(passage, opening, setting)) or _aims(passage, opening, setting)):
        return None
    clause = read_without_verb(passage, Opening(opening.start, opening.start), setting, fallback)
    clause.guessed = True
    return clause


def _could_command(passage: Passage, opening: Opening) -> bool:
    words = opening.words
    if opening.subject and "same" in words[:3]:  # "Wren does the same as last turn"
        return True
    if not 0 < len(words) <= _LONGEST_ORDER or passage.words[opening.end] == "?":
        return False
    if _ROLL.fullmatch(words[0]):
        return False
    mood = mood_of(passage, opening, known=() if words[0] == "it" else ("it",))
    past = any(word.endswith("ed") or word in IRREGULAR_PAST for word in words[:2])
    owns = "have" in words[1:]
    return not (past or owns) and _REMARKS.isdisjoint(words) and mood in (Mood.ORDER, Mood.UNKNOWN)


def _is_fronted(passage: Passage, opening: Opening) -> bool:
    """It is part of an order whose verb is yet to come: "10 warriors and a wizard march north"."""
    at, words = opening.start, passage.words
    named = things_of(passage.grammar, passage.verbs).names.end(passage.tokens, at) or read_number(
        passage.tokens, at
    )
    if not (named or words[at] in _BEFORE_A_THING):
        return False
    ahead = takewhile(lambda at: words[at] not in english.SENTENCE_ENDS, range(at, at + 2 * _LONGEST_ORDER))
    return any(map(passage.mentions, ahead))


def _goes_on(passage: Passage, opening: Opening, setting: Setting) -> bool:
    """As in "with 20 men and a few wizards", "Wren rides north and pokes around" and "..., Fox too"."""
    words, things = passage.words, things_of(passage.grammar, passage.verbs)
    adds = words[opening.start - 1] in ("and", "then", "plus")
    if adds and setting.subject and len(opening.words) > 1 and opening.words[0] not in english.SMALL_WORDS:
        return True
    places = range(opening.start, opening.end)
    if words[opening.start - 1] == "but" and any(read_number(passage.tokens, at) for at in places):
        return True
    return any(things.end(passage, at) and (adds or words[at - 1] not in ("of", "for")) for at in places)


def _aims(passage: Passage, opening: Opening, setting: Setting) -> bool:
    """It names a square or an amount, or makes for a place. The thread's stories are full of places."""
    words, things = passage.words, things_of(passage.grammar, passage.verbs)
    if opening.subject and "same" in opening.words:
        return True
    own = not passage.in_thread or words[opening.start] in ("i", passage.grammar.me.lower())
    for at in range(opening.start, opening.end):
        if not things.end(passage, at):
            continue
        before = at - 1 - (words[at - 1] in english.ARTICLES or words[at - 1] == "more")
        commands = before > opening.start or (before == opening.start and not passage.in_thread)
        if things.is_pattern(passage, at) or (commands and read_number(passage.tokens, before)):
            return True
        labelled = words[before] in (":", "-") and setting.subject and setting.subject.end == before
        if labelled or (own and words[before] in _LEADS):
            return True
    return False
