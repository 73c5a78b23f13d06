"""Signs in the form of the verb, and in what stands before it."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood
from parsers.orders.passage import Passage
from parsers.orders.signs.nouns import is_noun
from parsers.orders.values import FREE_TEXT

_CAUSING = english.words("want like make have get")
_WHOLE_GROUP = english.words("all everyone everybody every")


def tense(passage: Passage, clause: Clause) -> Mood | None:
    filling = clause.filling
    if clause.form is Form.PAST and not clause.object_first:
        return Mood.TALK
    joined = clause.opening.start > 0 and passage.words[clause.opening.start - 1] in ("and", "then")
    narrated = clause.opening.words or clause.opening.subject or clause.inherited or joined
    if clause.form is Form.PRESENT and not (narrated or filling.objects):
        return Mood.TALK
    if clause.form is Form.ONGOING and clause.opening.words[-1:] == ["for"]:  # "thanks for protecting me"
        return Mood.TALK
    if clause.form is Form.ONGOING and clause.is_headless and not filling.objects:
        return Mood.TALK if filling.strays or filling.missing else None
    return None


def object_first(passage: Passage, clause: Clause) -> Mood | None:
    """It is an order in "Ada is my victim" and "I want Ada killed", and Ada's own deed in "Ada will vote"."""
    words = clause.opening.words
    if not clause.object_first or is_noun(clause) or _CAUSING.intersection(words):
        return None
    labelled = not words and clause.form is Form.BASE
    return Mood.UNSURE if labelled or (clause.form is Form.PAST and "be" in words) else Mood.TALK


def misspelling(passage: Passage, clause: Clause) -> Mood | None:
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


def modifier(passage: Passage, clause: Clause) -> Mood | None:
    """As in "+9 to hit"."""
    number, to = ["", "", *clause.opening.words][-2:]
    return Mood.TALK if number.isdigit() and to == "to" and clause.filling.missing else None


def wrong_subject(passage: Passage, clause: Clause) -> Mood | None:
    return Mood.UNSURE if clause.wrong_subject else None


def excepted_subject(passage: Passage, clause: Clause) -> Mood | None:
    """Wren is the one who does not, in "everyone but Wren forages"."""
    start = clause.opening.start
    if not clause.opening.subject or passage.words[start - 1] != "but":
        return None
    return Mood.UNSURE if _WHOLE_GROUP.intersection(passage.words[max(0, start - 4) : start]) else None


def one_of_several(passage: Passage, clause: Clause) -> Mood | None:
    """As in "Wren and Fox ride north, and she forages"."""
    if not clause.inherited or {"he", "she"}.isdisjoint(clause.opening.words):
        return None
    subjects = [clause.filling.found[slot.name].options[0] for slot in clause.verb.slots if slot.subject]
    return Mood.UNSURE if any(isinstance(who, list | dict) and len(who) > 1 for who in subjects) else None
