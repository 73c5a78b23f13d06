"""Reads a phrase in the player's own words, up to the next slot or the next order."""

from parsers.orders import english
from parsers.orders.english import BOUNDARIES, SENTENCE_ENDS
from parsers.orders.found import Found
from parsers.orders.grammar import Slot
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood, mood_of
from parsers.orders.opening import read_opening
from parsers.orders.passage import Passage
from parsers.orders.phrases import Phrases, phrases_of
from parsers.orders.quotes import quotation_end
from parsers.orders.values import FREE_TEXT, read_value

_LONGEST_PHRASE = 80
_ENDS = SENTENCE_ENDS | english.words("if unless then while whilst meanwhile because instead")


def read_phrase(passage: Passage, start: int, later_slots: list[Slot], cues: Phrases) -> Found | None:
    tokens, words = passage.tokens, passage.words
    start = tokens.skip(start, english.words(": ="), 1)
    if (end := quotation_end(tokens, start)) > start + 2:
        return Found([tokens.typed(start + 1, end - 1)], start, end, exact=False)
    if words[start] == "(" and ")" in words[start + 2 : start + 10] and not cues.end(tokens, start + 1):
        end = words.index(")", start)
        return Found([tokens.typed(start + 1, end)], start, end + 1, exact=False)
    if words[start] in BOUNDARIES:
        return None
    end = start
    while end < start + _LONGEST_PHRASE and words[end] not in _ENDS:
        if end > start and cues.end(tokens, end + (words[end] == "(")):
            break
        if words[end] in BOUNDARIES and _order_follows(passage, end + 1):
            break
        if any(_slot_starts(passage, slot, end) for slot in later_slots):
            break
        end += 1
    while end > start and words[end - 1] in BOUNDARIES and words[end - 1] != ")":
        end -= 1
    if all(word in english.ASIDES for word in words[start:end]):
        return None
    return Found([tokens.typed(start, end)], start, end, exact=False)


def _slot_starts(passage: Passage, slot: Slot, at: int) -> bool:
    start = phrases_of(slot.after).end(passage.tokens, at)
    return bool(start and (slot.takes in FREE_TEXT or read_value(passage, slot, start, expected=False)))


def _order_follows(passage: Passage, at: int) -> bool:
    opening = read_opening(passage, at)
    if opening.subject and (opening.mentions or opening.words or passage.words[opening.end] == ":"):
        return opening.subject.start == at
    if opening.words[:1] == ["i"]:
        return True
    spelt = any(mention.form not in (Form.MISSPELT, Form.PAST) for mention in opening.mentions)
    return spelt and mood_of(passage, opening) is Mood.ORDER
