"""Signs that the words were not meant as an order for now."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.english import BOUNDARIES
from parsers.orders.grammar import PLAYERS, Takes
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood
from parsers.orders.naming import read_name
from parsers.orders.passage import Passage
from parsers.orders.values import FREE_TEXT

_AFTERWARDS = english.words("tomorrow later eventually someday")
_BEFORE = english.words("yesterday ago earlier")
_NOBODY = english.words("nobody noone none nothing neither no you")
_MOMENTS = english.words("sec second minute moment")
_INTERJECTIONS = english.words("wait help stop look")


def remark(passage: Passage, clause: Clause) -> Mood | None:
    """As in "killing Ada is a mistake", "rest of the day" and "kill nobody"."""
    strays = clause.strays
    if any(slot.takes is Takes.MESSAGE for slot in clause.filling.missing) and not clause.filling.objects:
        return Mood.TALK if strays or clause.opening.words else None
    if not strays:
        return None
    if clause.is_headless and (strays[0] in english.LINKING_VERBS or _is_a_subject(clause)):
        return Mood.TALK
    if clause.filling.objects:
        return None
    return Mood.TALK if strays[0] in _NOBODY or (strays[0] == "of" and clause.is_headless) else None


def _is_a_subject(clause: Clause) -> bool:
    """As in "killing Ada can wait"."""
    return clause.form is Form.ONGOING and clause.strays[0] in english.INVERTED | english.PREDICTIONS


def other_time(passage: Passage, clause: Clause) -> Mood | None:
    words = passage.words[clause.mention.end : clause.filling.end]
    if _BEFORE.intersection(clause.strays) and {"like", "as"}.isdisjoint(words):
        return Mood.UNSURE if clause.is_headless and clause.form is Form.BASE else Mood.TALK
    if not any(slot.takes in FREE_TEXT for slot in clause.verb.slots) and english.names_past_time(words):
        return Mood.TALK if clause.opening.words else Mood.UNSURE
    if _AFTERWARDS.intersection(clause.strays):
        return Mood.TALK if "i" in clause.opening.words else Mood.UNSURE
    whole = [*clause.opening.words, *passage.words[clause.opening.end : clause.filling.end]]
    return Mood.UNSURE if english.names_next_time(whole) else None


def wavering(passage: Passage, clause: Clause) -> Mood | None:
    filling = clause.filling
    after = passage.words[filling.end : filling.end + 3]
    if after[0] == "?":
        whole = filling.objects and not filling.missing
        return Mood.UNSURE if whole and not passage.in_thread else Mood.TALK
    afterthought = after[0] in english.PAUSES and after[1] in english.HEDGES and after[2] in BOUNDARIES
    return Mood.UNSURE if afterthought or english.HEDGES.intersection(clause.strays) else None


def cheer(passage: Passage, clause: Clause) -> Mood | None:
    """In "Go Bo!", Bo is not a place to go to."""
    if not clause.is_headless or passage.words[clause.filling.end] != "!":
        return None
    slots = [slot for slot in clause.verb.slots if slot.after and slot.takes is Takes.NAME]
    found = [clause.filling.found.get(slot.name) for slot in slots]
    return Mood.UNSURE if any(name and name.start == clause.mention.end for name in found) else None


def interjection(passage: Passage, clause: Clause) -> Mood | None:
    """As in "Wait, what happened?" and "Hold on"."""
    if not clause.is_headless or clause.filling.objects or clause.mention.size > 1:
        return None
    word, after, then = passage.words[clause.opening.end : clause.opening.end + 3]
    if (word, after) == ("rest", "assured") or (after == "a" and then in _MOMENTS):
        return Mood.TALK
    if word == "stop" and after.endswith("ing"):
        return Mood.UNSURE
    is_one = (word, after) in (("hold", "on"), ("hold", "up"), ("hang", "on")) or word in _INTERJECTIONS
    goes_on = word == "hold" or word == "hang" or (after in (",", "!", "...", "-") and then.isalpha())
    return Mood.TALK if is_one and goes_on else None


def threat(passage: Passage, clause: Clause) -> Mood | None:
    """In the thread, "attack Blackwater and you'll regret it" is a warning."""
    end = clause.filling.end
    if not (passage.in_thread and clause.is_headless and passage.words[end] in ("and", "or")):
        return None
    return Mood.UNSURE if "you" in passage.words_to_boundary(end + 1) else None


def addressed(passage: Passage, clause: Clause) -> Mood | None:
    """In the thread, "Resign, Bo!" tells Bo to, and "Hit me!" is a dare."""
    end, after = clause.filling.end, passage.words[clause.mention.end]
    if passage.in_thread and clause.is_headless and after == "me" and clause.filling.objects:
        return Mood.TALK
    if not (passage.in_thread and clause.is_headless and passage.words[end] == ","):
        return None
    name = read_name(passage, PLAYERS, end + 1, expected=False)
    called = name and name.exact and passage.words[name.end] in BOUNDARIES
    return Mood.TALK if name and called and name.options != [passage.grammar.me] else None
