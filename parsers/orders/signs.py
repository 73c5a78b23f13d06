"""Signs, in a verb's form or in what follows it, that a clause is not the plain order that it looks like."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.english import BOUNDARIES
from parsers.orders.grammar import PLAYERS, Takes
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood
from parsers.orders.naming import read_name
from parsers.orders.nouns import is_noun
from parsers.orders.numbers import read_number
from parsers.orders.passage import Passage
from parsers.orders.values import FREE_TEXT

_AFTERWARDS = english.words("tomorrow later eventually someday")
_BEFORE = english.words("yesterday ago earlier")
_NOBODY = english.words("nobody noone none nothing neither no you")
_EXCEPTIONS = english.words("except excluding minus besides save")
_ABOUT_TALK = english.words("that me us everyone everybody how what why")
_INTERJECTIONS = english.words("wait help stop look")
_CAUSING = english.words("want like make have get")


def _tense(passage: Passage, clause: Clause) -> Mood | None:
    filling = clause.filling
    if clause.form is Form.PAST and not clause.object_first:
        return Mood.TALK
    joined = clause.opening.start > 0 and passage.words[clause.opening.start - 1] in ("and", "then")
    narrated = clause.opening.words or clause.opening.subject or clause.inherited or joined
    if clause.form is Form.PRESENT and not (narrated or filling.objects):
        return Mood.TALK
    if clause.form is Form.ONGOING and clause.is_headless and not filling.objects:
        return Mood.TALK if filling.strays or filling.missing else None
    return None


def _object_first(passage: Passage, clause: Clause) -> Mood | None:
    """It is an order in "Ada is my victim" and "I want Ada killed", and Ada's own deed in "Ada will vote"."""
    words = clause.opening.words
    if not clause.object_first or is_noun(clause) or _CAUSING.intersection(words):
        return None
    labelled = not words and clause.form is Form.BASE
    return Mood.UNSURE if labelled or (clause.form is Form.PAST and "be" in words) else Mood.TALK


def _misspelling(passage: Passage, clause: Clause) -> Mood | None:
    """A misspelt verb is believed only as far as the rest of the clause bears it out."""
    if clause.form is not Form.MISSPELT:
        return None
    filling = clause.filling
    found = [filling.found.get(slot.name) for slot in clause.verb.slots if slot.takes not in FREE_TEXT]
    if filling.missing or clause.object_first:
        return Mood.TALK
    if any(value and value.end > value.start for value in found):
        return Mood.UNSURE if filling.strays else None
    short = len(passage.words[clause.opening.end]) < 5
    return Mood.TALK if short or filling.strays or filling.objects else None


def _wrong_subject(passage: Passage, clause: Clause) -> Mood | None:
    return Mood.UNSURE if clause.wrong_subject else None


def _remark(passage: Passage, clause: Clause) -> Mood | None:
    """As in "killing Ada is a mistake", "rest of the day" and "kill nobody"."""
    strays = clause.strays
    if any(slot.takes is Takes.MESSAGE for slot in clause.filling.missing) and not clause.filling.objects:
        return Mood.TALK if strays or clause.opening.words else None
    if not strays:
        return None
    if clause.is_headless and strays[0] in english.LINKING_VERBS:
        return Mood.TALK
    if clause.filling.objects:
        return None
    return Mood.TALK if strays[0] in _NOBODY or (strays[0] == "of" and clause.is_headless) else None


def _other_time(passage: Passage, clause: Clause) -> Mood | None:
    words = passage.words[clause.mention.end : clause.filling.end]
    if _BEFORE.intersection(clause.strays):
        return Mood.TALK
    if not any(slot.takes in FREE_TEXT for slot in clause.verb.slots) and english.names_past_time(words):
        return Mood.TALK if clause.opening.words else Mood.UNSURE
    if _AFTERWARDS.intersection(clause.strays):
        return Mood.TALK if "i" in clause.opening.words else Mood.UNSURE
    return None


def _wavering(passage: Passage, clause: Clause) -> Mood | None:
    filling = clause.filling
    after = passage.words[filling.end : filling.end + 3]
    if after[0] == "?":
        whole = filling.objects and not filling.missing
        return Mood.UNSURE if whole and not passage.in_thread else Mood.TALK
    afterthought = after[0] in english.PAUSES and after[1] in english.HEDGES and after[2] in BOUNDARIES
    return Mood.UNSURE if afterthought or english.HEDGES.intersection(clause.strays) else None


def _possessive(passage: Passage, clause: Clause) -> Mood | None:
    """Ada is not the target in "kill Ada's killer"."""
    ends = (found.end for found in clause.filling.objects if passage.words[found.end - 1].endswith("'s"))
    return Mood.UNSURE if any(end in clause.filling.strays for end in ends) else None


def _nothing_understood(passage: Passage, clause: Clause) -> Mood | None:
    """The verb needs nothing after it, but has something that we can't place: "go team", "help me out"."""
    filling = clause.filling
    if not filling.strays or filling.objects or filling.missing or clause.verb.must_stand_out:
        return None
    wants_object = any(not slot.subject and not slot.after for slot in filling.open)
    has_subject = clause.opening.subject or clause.inherited
    if clause.mention.size == 1 and not has_subject and _ABOUT_TALK.intersection(clause.strays[:1]):
        return Mood.TALK
    bare = clause.mention.size == 1 and not has_subject and (clause.is_headless or not filling.found)
    return Mood.UNSURE if wants_object or bare else None


def _interjection(passage: Passage, clause: Clause) -> Mood | None:
    """As in "Wait, what happened?" and "Hold on"."""
    if not clause.is_headless or clause.filling.objects or clause.mention.size > 1:
        return None
    word, after, then = passage.words[clause.opening.end : clause.opening.end + 3]
    is_one = (word, after) in (("hold", "on"), ("hold", "up"), ("hang", "on")) or word in _INTERJECTIONS
    goes_on = word == "hold" or word == "hang" or (after in (",", "!", "...", "-") and then.isalpha())
    return Mood.TALK if is_one and goes_on else None


def _addressed(passage: Passage, clause: Clause) -> Mood | None:
    """In the thread, "Resign, Bo!" tells Bo to."""
    end = clause.filling.end
    if not (passage.in_thread and clause.is_headless and passage.words[end] == ","):
        return None
    name = read_name(passage, PLAYERS, end + 1, expected=False)
    called = name and name.exact and passage.words[name.end] in BOUNDARIES
    return Mood.TALK if name and called and name.options != [passage.grammar.me] else None


def _empty_in_thread(passage: Passage, clause: Clause) -> Mood | None:
    """The thread is mostly talk, so a verb that got none of what it needs is talk: "We march at dawn!"."""
    filling = clause.filling
    if not passage.in_thread or filling.objects or not filling.strays or clause.verb.must_stand_out:
        return None
    named = any(passage.is_capitalised(at) for at in filling.strays)
    return None if named or clause.opening.subject or clause.inherited else Mood.TALK


def _cheer(passage: Passage, clause: Clause) -> Mood | None:
    """In "Go Bo!", Bo is not a place to go to."""
    if not clause.is_headless or passage.words[clause.filling.end] != "!":
        return None
    slots = [slot for slot in clause.verb.slots if slot.after and slot.takes is Takes.NAME]
    found = [clause.filling.found.get(slot.name) for slot in slots]
    return Mood.UNSURE if any(name and name.start == clause.mention.end for name in found) else None


def _signed_off(passage: Passage, clause: Clause) -> Mood | None:
    """In "protect Ada, Bo" from Bo, the last name may be a signature."""
    end, me = clause.filling.end, passage.grammar.me
    if passage.words[end] != english.END or passage.words[end - 2] not in (",", "-"):
        return None
    listed = any(
        isinstance(names := found.options[0], list) and len(names) > 1 and names[-1] == me
        for found in clause.filling.objects
    )
    return Mood.UNSURE if listed and passage.words[end - 1] not in english.MYSELF else None


def _amount_left_over(passage: Passage, clause: Clause) -> Mood | None:
    """As in "20 warriors and 3 dragons" and "all but 5", where part of the force was not understood."""
    filling, words = clause.filling, passage.words
    if _EXCEPTIONS.intersection(clause.strays):
        return Mood.UNSURE
    if not any(slot.takes is Takes.AMOUNTS and not slot.subject for slot in clause.verb.slots):
        return None
    if any(read_number(passage.tokens, at) for at in filling.strays):
        return Mood.UNSURE
    at = passage.tokens.skip(filling.end, english.words(", and but"), 2)
    number = read_number(passage.tokens, at) if at > filling.end else None
    if words[at] in _EXCEPTIONS or (number and words[filling.end] == "but"):
        return Mood.UNSURE
    return Mood.UNSURE if number and words[number[1] + 1] in BOUNDARIES else None


SIGNS = (
    _tense,
    _object_first,
    _misspelling,
    _wrong_subject,
    _remark,
    _other_time,
    _wavering,
    _possessive,
    _nothing_understood,
    _cheer,
    _signed_off,
    _interjection,
    _addressed,
    _empty_in_thread,
    _amount_left_over,
)
