"""Decides whether a clause that has been read is an order, a doubt or talk."""

from parsers.names import find_names
from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.english import is_filler
from parsers.orders.grammar import PLAYERS, Takes
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood, mood_of
from parsers.orders.passage import Passage

_NOUN_VERBS = english.words("""
    my the a an one another put place cast change switch move make use using spend is for final of perform
""")
"""These make an order of a verb used as a noun: "change my vote to Ada", "use a scan on Ada"."""
_MAKING = _NOUN_VERBS - english.ARTICLES - {"is", "for", "of", "one", "final"}
_AFTERWARDS = english.words("tomorrow later eventually someday")
_BEFORE = english.words("yesterday ago earlier")
_NOBODY = english.words("nobody noone none nothing neither no")


def judge(passage: Passage, clause: Clause) -> Mood:
    if passage.in_thread and not clause.verb.in_thread:
        return Mood.TALK
    noun = _is_noun(clause)
    mood = mood_of(passage, clause.opening, _accounted_for(clause, noun=noun))
    if mood in (Mood.TALK, Mood.REFUSAL):
        return mood
    for rule in (_noun_rule,) * noun + _RULES:
        if (verdict := rule(passage, clause)) is Mood.TALK:
            return verdict
        if verdict and mood is Mood.ORDER:
            mood = verdict
    if mood is Mood.UNKNOWN:
        return _unknown_opening(passage, clause)
    return mood


def _is_noun(clause: Clause) -> bool:
    last = clause.opening.words[-1] if clause.opening.words else ""
    return clause.form is Form.NOUN or (last in english.DETERMINERS and last not in ("that", "this", "no"))


def _accounted_for(clause: Clause, *, noun: bool) -> frozenset[str]:
    filling, opening = clause.filling, clause.opening
    if not opening.words:
        return frozenset()
    words, known = filling.passage.words, set(_NOUN_VERBS if noun else ())
    for at in range(opening.start, opening.end):
        if end := filling.cues.end(filling.passage.tokens, at):
            known.update(words[at:end], ("with", "using"), english.ARTICLES, english.INSTRUMENT_VERBS)
    for found in filling.found.values():
        if opening.start < found.start < opening.end:
            known.update(words[found.start - 1 : found.end])
    if clause.filling.found and not opening.subject and clause.carried:
        known.update(english.THIRD_PERSON, english.HELPING_VERBS)
    return frozenset(known)


def _is_complete(clause: Clause) -> bool:
    return not clause.filling.missing and not any(found.why for found in clause.objects)


def _noun_rule(passage: Passage, clause: Clause) -> Mood | None:
    words = clause.opening.words
    after = passage.words[clause.opening.end + clause.spelling]
    made = _MAKING.intersection(words)
    mine = "my" in words or not english.DETERMINERS.intersection(words) or after == ":"
    if after in ("was", "were", "had") or not (made or mine) or not clause.objects:
        return Mood.TALK
    first = clause.objects[0].start
    if any(stray < first for stray in clause.filling.strays):
        return Mood.TALK
    return None


def _tense_rule(passage: Passage, clause: Clause) -> Mood | None:
    if clause.form is Form.PAST:
        return Mood.TALK
    if clause.form is Form.PRESENT and not clause.filling.found:
        return Mood.TALK
    if clause.form is Form.ONGOING and not clause.opening.words and not clause.filling.found:
        return Mood.TALK if clause.filling.strays or clause.filling.missing else None
    return None


def _spelling_rule(passage: Passage, clause: Clause) -> Mood | None:
    """A misspelt verb is believed only as far as the rest of the clause bears it out."""
    if clause.form is not Form.MISSPELT:
        return None
    filling = clause.filling
    slots = [slot for slot in clause.verb.slots if slot.takes not in (Takes.PHRASE, Takes.MESSAGE)]
    named = any(slot.name in filling.found and not filling.found[slot.name].why for slot in slots)
    if filling.missing or not (named or len(passage.words[clause.opening.end]) > 4):
        return Mood.TALK
    if not named and (filling.strays or filling.found):
        return Mood.TALK
    return Mood.UNSURE if filling.strays else None


def _subject_rule(passage: Passage, clause: Clause) -> Mood | None:
    return Mood.UNSURE if clause.wrong_subject else None


def _ending_rule(passage: Passage, clause: Clause) -> Mood | None:
    """What follows can show that it was no order: "killing Ada is a mistake", "kill Ada tomorrow"."""
    filling, words = clause.filling, passage.words
    strays = [words[at] for at in filling.strays]
    headless = not clause.opening.words and not clause.opening.subject
    if strays and strays[0] in english.LINKING_VERBS and headless:
        return Mood.TALK
    if strays and not clause.objects and (strays[0] in _NOBODY or (strays[0] == "of" and headless)):
        return Mood.TALK
    if _BEFORE.intersection(strays):
        return Mood.TALK
    if _AFTERWARDS.intersection(strays):
        return Mood.UNSURE if headless or clause.opening.subject else Mood.TALK
    if english.HEDGES.intersection(strays) or words[filling.end] == "?":
        return Mood.UNSURE if _is_complete(clause) and clause.objects and not passage.in_thread else Mood.TALK
    return None


def _possessive_rule(passage: Passage, clause: Clause) -> Mood | None:
    """ "Kill Ada's killer" does not name Ada."""
    for found in clause.objects:
        possessive = passage.words[found.end - 1].endswith("'s") and found.end in clause.filling.strays
        if possessive and not any(passage.words[found.end] in phrase for phrase in clause.verb.words):
            return Mood.UNSURE
    return None


_RULES = (_tense_rule, _spelling_rule, _subject_rule, _ending_rule, _possessive_rule)


def _unknown_opening(passage: Passage, clause: Clause) -> Mood:
    """Words that we don't know lead up to the verb. If it has all its parts, it may well be an order."""
    opening = clause.opening
    unknown = [word for word in opening.words if word not in english.INTENT and not is_filler(word)]
    players = passage.grammar.vocabulary.get(PLAYERS, ())
    text = passage.tokens.typed(max(opening.start, opening.end - 12), opening.end)
    if named := [match.sure for _, match in find_names(text, players)]:
        me = passage.grammar.me
        if named[-1] != me:
            return Mood.TALK
        if all(word in me.lower() or word in english.HELPING_VERBS for word in unknown):
            return Mood.ORDER
    filled = clause.objects or opening.subject
    return Mood.UNSURE if filled and not clause.filling.missing else Mood.TALK
