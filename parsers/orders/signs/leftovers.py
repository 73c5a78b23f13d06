"""Signs that part of the order was not understood."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.english import BOUNDARIES
from parsers.orders.grammar import Takes
from parsers.orders.mood import Mood
from parsers.orders.numbers import read_number
from parsers.orders.passage import Passage
from parsers.orders.things import things_of

_EXCEPTIONS = english.words("except excluding minus besides save")
_VAGUE = english.words("some few several little bit lot lots many most spare enough handful")
_REJECTING = english.words("not no instead than")
_ABOUT_TALK = english.words("that me us everyone everybody how what why")


def possessive(passage: Passage, clause: Clause) -> Mood | None:
    """Ada is not the target in "kill Ada's killer"."""
    ends = (found.end for found in clause.filling.objects if passage.words[found.end - 1].endswith("'s"))
    return Mood.UNSURE if any(end in clause.filling.strays for end in ends) else None


def companion(passage: Passage, clause: Clause) -> Mood | None:
    """Nor is she in "check with Ada"."""
    for slot in clause.verb.slots:
        found = clause.filling.found.get(slot.name)
        bare = found and slot.takes is Takes.NAME and not slot.subject and not slot.after
        if found and bare and found.start > clause.mention.end and passage.words[found.start - 1] == "with":
            return Mood.UNSURE
    return None


def before_a_message(passage: Passage, clause: Clause) -> Mood | None:
    """Words that are passed on can't be called back, and "reply to your question: yes" is for the GM."""
    return Mood.UNSURE if clause.filling.unread and "your" in clause.strays else None


def nothing_understood(passage: Passage, clause: Clause) -> Mood | None:
    """The verb needs nothing after it, but has something that we can't place: "go team", "help me out"."""
    filling = clause.filling
    if not filling.strays or filling.objects or filling.missing or clause.verb.must_stand_out:
        return None
    wants_object = any(not slot.subject and not slot.after for slot in filling.open)
    has_subject = clause.opening.subject or clause.inherited or clause.filling.narrated
    if clause.mention.size == 1 and not has_subject and _ABOUT_TALK.intersection(clause.strays[:1]):
        return Mood.TALK
    bare = clause.mention.size == 1 and not has_subject and (clause.is_headless or not filling.found)
    return Mood.UNSURE if wants_object or bare else None


def empty_in_thread(passage: Passage, clause: Clause) -> Mood | None:
    """The thread is mostly talk, so a verb that got none of what it needs is talk: "We march at dawn!"."""
    filling = clause.filling
    if not passage.in_thread or filling.objects or not filling.strays or clause.verb.must_stand_out:
        return None
    named = "whoever" in clause.strays or any(passage.is_capitalised(at) for at in filling.strays)
    return None if named or clause.opening.subject or clause.inherited else Mood.TALK


def signed_off(passage: Passage, clause: Clause) -> Mood | None:
    """In "protect Ada, Bo" from Bo, the last name may be a signature."""
    end, me = clause.filling.end, passage.grammar.me
    if passage.words[end] != english.END or passage.words[end - 2] not in (",", "-"):
        return None
    listed = any(
        isinstance(names := found.options[0], list) and len(names) > 1 and names[-1] == me
        for found in clause.filling.objects
    )
    return Mood.UNSURE if listed and passage.words[end - 1] not in english.MYSELF else None


def thing_left_over(passage: Passage, clause: Clause) -> Mood | None:
    """Something that this verb can take was named, and not taken: "attack with a third of my men"."""
    filling, words = clause.filling, passage.words
    if not filling.strays:
        return None
    starts = {found.start for found in filling.objects}
    if "twice" in clause.strays or any(words[at].isdigit() and at + 1 in starts for at in filling.strays):
        return Mood.UNSURE
    things = things_of(passage.grammar, [clause.verb])
    for at in filling.strays:
        if things.end(passage, at) and _REJECTING.isdisjoint(words[max(0, at - 3) : at]):
            return Mood.UNSURE
    return None


def vague_amount(passage: Passage, clause: Clause) -> Mood | None:
    """A name with no number means all of it, which "some food" does not."""
    for slot in clause.verb.slots:
        found = clause.filling.found.get(slot.name)
        if found and slot.takes is Takes.AMOUNTS:
            start = max(clause.opening.start, found.start - 3)
            if _VAGUE.intersection(passage.words[start : found.end]):
                return Mood.UNSURE
    return None


def amount_left_over(passage: Passage, clause: Clause) -> Mood | None:
    """As in "20 warriors and 3 dragons" and "all but 5", where part of the force was not understood."""
    filling, words = clause.filling, passage.words
    if _EXCEPTIONS.intersection(clause.strays):
        return Mood.UNSURE
    counted = [slot for slot in clause.verb.slots if slot.takes is Takes.AMOUNTS]
    if counted and any(read_number(passage.tokens, at) for at in filling.strays):
        return Mood.UNSURE
    if all(slot.subject for slot in counted):
        return None
    at = passage.tokens.skip(filling.end, english.words(", and but"), 2)
    number = read_number(passage.tokens, at) if at > filling.end else None
    but = words[filling.end] == "but" and (number or words[filling.end - 1] in ("all", "everything"))
    if words[at] in _EXCEPTIONS or but:
        return Mood.UNSURE
    return Mood.UNSURE if number and words[number[1] + 1] in BOUNDARIES else None
