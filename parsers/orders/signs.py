"""Signs, in a verb's form or in what follows it, that a clause is not the plain order that it looks like."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.english import BOUNDARIES
from parsers.orders.grammar import Takes
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood
from parsers.orders.nouns import is_noun
from parsers.orders.numbers import read_number
from parsers.orders.passage import Passage
from parsers.orders.values import FREE_TEXT

_AFTERWARDS = english.words("tomorrow later eventually someday")
_BEFORE = english.words("yesterday ago earlier")
_NOBODY = english.words("nobody noone none nothing neither no you")
_EXCEPTIONS = english.words("except excluding minus besides save")
_CAUSING = english.words("want like make have get")


def _tense(passage: Passage, clause: Clause) -> Mood | None:
    filling = clause.filling
    if clause.form is Form.PAST and not clause.object_first:
        return Mood.TALK
    narrated = clause.opening.words or clause.opening.subject or clause.inherited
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
    return Mood.UNSURE if wants_object or (clause.is_headless and clause.mention.size == 1) else None


def _cheer(passage: Passage, clause: Clause) -> Mood | None:
    """In "Go Bo!", Bo is not a place to go to."""
    if not clause.is_headless or passage.words[clause.filling.end] != "!":
        return None
    slots = [slot for slot in clause.verb.slots if slot.after and slot.takes is Takes.NAME]
    found = [clause.filling.found.get(slot.name) for slot in slots]
    return Mood.UNSURE if any(name and name.start == clause.mention.end for name in found) else None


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
    _amount_left_over,
)
