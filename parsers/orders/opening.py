"""The start of a clause: whatever stands before its verb."""

from dataclasses import dataclass, field

from parsers.orders import english
from parsers.orders.english import BOUNDARIES, INTENT, is_filler
from parsers.orders.found import Found
from parsers.orders.lexicon import Mention
from parsers.orders.passage import Passage
from parsers.orders.quotes import quotation_end
from parsers.orders.run_up import skip_run_up
from parsers.orders.values import read_value

_SUBJECT_REACH = 8
"""How many words may come before a subject."""
_NEVER_SUBJECTS = english.OBJECT_PRONOUNS | english.MYSELF
_BEFORE_NOUNS = english.words("as of with from at in")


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


def read_opening(passage: Passage, at: int) -> Opening:
    opening, words = Opening(at), passage.words
    verb_is_due = True
    while words[at] not in BOUNDARIES:
        mentions = [] if opening.words and opening.words[-1] in _BEFORE_NOUNS else passage.mentions(at)
        mentions = [mention for mention in mentions if _is_borne_out(passage, mention)]
        if after := skip_run_up(passage, at, mentions) or quotation_end(passage.tokens, at):
            at = after
            continue
        if passage.subjects and not opening.subject and len(opening.words) < _SUBJECT_REACH:
            opening.subject = _read_subject(passage, at, is_verb=bool(mentions))
            if opening.subject:
                at = opening.subject.end
                continue
        if not mentions and verb_is_due and not (words[at + 1] == ":" and passage.mentions(at + 2)):
            mentions = passage.lexicon.misspelt(passage.tokens, at)
        if mentions:
            opening.mentions = mentions
            break
        verb_is_due = words[at] == "to" or (verb_is_due and (words[at] in INTENT or is_filler(words[at])))
        opening.words.append(words[at])
        at += 1
    opening.end = at
    return opening


def _is_borne_out(passage: Passage, mention: Mention) -> bool:
    verb = passage.verbs[mention.verb]
    if not verb.everyday:
        return True
    slot = next(slot for slot in verb.slots if not slot.subject)
    found = (read_value(passage, slot, mention.end + gap, expected=False) for gap in range(3))
    return any(value and value.exact for value in found)


def _read_subject(passage: Passage, at: int, *, is_verb: bool) -> Found | None:
    word = passage.words[at]
    if (word in _NEVER_SUBJECTS and passage.words[at + 1] != "and") or passage.words[at - 1] in _BEFORE_NOUNS:
        return None
    found = (read_value(passage, slot, at, expected=False, subject=True) for slot in passage.subjects)
    subject = max(filter(None, found), key=lambda value: value.end, default=None)
    if subject is None:
        return None
    subject.start = at
    if passage.words[subject.end] == "else":  # "everyone else"
        subject.end += 1
    if passage.verb_follows(subject.end + (passage.words[subject.end] in (":", "-"))):
        return subject
    several_words = subject.end > at + 1
    if is_verb or (word in english.SMALL_WORDS and not several_words):
        return subject if subject.exact and several_words else None
    return subject if subject.exact or (passage.is_capitalised(subject.end - 1) and not subject.why) else None
