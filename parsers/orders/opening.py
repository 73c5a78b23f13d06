"""The start of a clause: whatever stands before its verb."""

from dataclasses import dataclass, field

from parsers.orders.english import (
    ARTICLES,
    BOUNDARIES,
    HELPING_VERBS,
    INSTRUMENT_VERBS,
    INTENT,
    SMALL_WORDS,
    is_filler,
)
from parsers.orders.found import Found
from parsers.orders.grammar import Grammar, Slot
from parsers.orders.lexicon import Mention
from parsers.orders.passage import Passage
from parsers.orders.phrases import listed
from parsers.orders.values import FREE_TEXT, read_value

_SUBJECT_REACH = 8
"""How many words may come before a subject."""
_RUN_UPS = listed("go ahead and, go and, try and, after that, after which, make sure to, be sure to")


@dataclass(slots=True)
class Opening:
    start: int
    end: int = 0
    """At the verb, or if there is none, at the next boundary."""
    words: list[str] = field(default_factory=list)
    """All but the subject."""
    subject: Found | None = None
    """Names that some verb of the grammar can have as its subject."""
    mentions: list[Mention] = field(default_factory=list)


def subject_slots(grammar: Grammar) -> list[Slot]:
    verbs = [*grammar.verbs, grammar.fallback] if grammar.fallback else grammar.verbs
    slots = {
        (slot.takes, slot.among, slot.each): slot for verb in verbs for slot in verb.slots if slot.subject
    }
    return list(slots.values())


def read_opening(passage: Passage, at: int, subjects: list[Slot]) -> Opening:
    opening, words = Opening(at), passage.words
    could_be_verb = True
    while words[at] not in BOUNDARIES:
        mentions = passage.mentions(at)
        if after := _RUN_UPS.end(passage.tokens, at) or _run_up(passage, at, mentions):
            at = after
            continue
        if subjects and not opening.subject and len(opening.words) < _SUBJECT_REACH:
            opening.subject = _read_subject(passage, at, subjects, is_verb=bool(mentions))
            if opening.subject:
                at = opening.subject.end
                continue
        if not mentions and could_be_verb:
            mentions = passage.lexicon.misspelt(passage.tokens, at)
        if mentions:
            opening.mentions = mentions
            break
        could_be_verb = words[at] == "to" or (could_be_verb and (words[at] in INTENT or is_filler(words[at])))
        opening.words.append(words[at])
        at += 1
    opening.end = at
    return opening


def _run_up(passage: Passage, at: int, mentions: list[Mention]) -> int:
    """Skips a word that is a verb of the game, but here only leads to one: "going to", "vote: unvote"."""
    if not mentions:
        return 0
    words = passage.words
    end = max(mention.end for mention in mentions)
    if words[end] == "to" and passage.mentions(end + 1) and not _is_name(passage, mentions, end + 1):
        return (
            end + 1
            if words[at] in INTENT or words[at] in INSTRUMENT_VERBS or _needs_more(passage, mentions)
            else 0
        )
    following = end + (words[end] == ":")
    if passage.mentions(following) and _needs_more(passage, mentions):
        return 0 if _is_name(passage, mentions, following) else following
    return 0


def _needs_more(passage: Passage, mentions: list[Mention]) -> bool:
    verbs = (passage.grammar.verbs[mention.verb] for mention in mentions)
    return all(any(slot.required and not slot.subject for slot in verb.slots) for verb in verbs)


def _is_name(passage: Passage, mentions: list[Mention], at: int) -> bool:
    slots = [slot for mention in mentions for slot in passage.grammar.verbs[mention.verb].slots]
    if any(slot.takes in FREE_TEXT for slot in slots):
        return True
    return any(read_value(passage, slot, at, expected=False) for slot in slots if not slot.subject)


def _read_subject(passage: Passage, at: int, slots: list[Slot], *, is_verb: bool) -> Found | None:
    word = passage.words[at]
    if word in ("i", "me", "myself") and passage.words[at + 1] != "and":
        return None
    found = [
        value for slot in slots if (value := read_value(passage, slot, at, expected=False, subject=True))
    ]
    subject = max(found, key=lambda value: value.end, default=None)
    if subject is None:
        return None
    subject.start = at
    verb_follows = _verb_follows(passage, subject.end)
    if is_verb:
        return subject if verb_follows or (subject.end > at + 1 and subject.exact) else None
    clear = subject.exact and (word not in SMALL_WORDS or word in ARTICLES or subject.end > at + 1)
    return subject if clear or verb_follows or passage.words[subject.end] in (":", "-") else None


def _verb_follows(passage: Passage, at: int) -> bool:
    at = passage.tokens.skip(at, HELPING_VERBS | {":", "-"})
    return bool(passage.mentions(at))
