"""Decides whether a clause that has been read is an order, a doubt or talk."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.english import is_filler
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood, mood_of
from parsers.orders.passage import Passage
from parsers.orders.signs import SIGNS
from parsers.orders.signs.nouns import NOUN_WORDS, is_noun
from parsers.orders.speakers import narrates_self, players_named


def judge(passage: Passage, clause: Clause) -> Mood:
    """Never `Mood.UNKNOWN`."""
    if passage.in_thread and not clause.verb.in_thread:
        return Mood.TALK
    known, pronoun = _accounted_for(passage, clause), _pronoun(passage, clause)
    if pronoun in (Mood.ORDER, Mood.UNSURE):
        known |= english.THIRD_PERSON | english.HELPING_VERBS
    mood = mood_of(passage, clause.opening, known)
    if mood in (Mood.TALK, Mood.REFUSAL):
        return mood
    if mood is Mood.UNKNOWN:
        mood = _after_unknown_words(passage, clause)
    signs = [pronoun, *(rule(passage, clause) for rule in SIGNS)]
    return next((worse for worse in (Mood.TALK, Mood.UNSURE) if worse in signs or worse is mood), mood)


def _accounted_for(passage: Passage, clause: Clause) -> set[str]:
    """The words of the opening that this verb has a use for."""
    filling, opening, words = clause.filling, clause.opening, passage.words
    if not opening.words:
        return set()
    known = set(NOUN_WORDS if is_noun(clause) else ())
    if known and "on" in opening.words[-2:] and english.INSTRUMENT_VERBS.intersection(opening.words):
        known.update(opening.words[-5:])  # "use one of my stones on a scan"
    for at in range(opening.start, opening.end):
        if end := filling.cue_end(at):
            known.update(words[at:end], ("with", "using"), english.ARTICLES, english.INSTRUMENT_VERBS)
    for found in filling.found.values():
        if found.start < opening.end and found.end > opening.start and found is not opening.subject:
            known.update(words[found.start : found.end], english.PREPOSITIONS, ("my", "send", "make"))
    return known


def _pronoun(passage: Passage, clause: Clause) -> Mood | None:
    """Whether a "he", "she" or "they" before the verb is somebody whom the writer commands."""
    if english.THIRD_PERSON.isdisjoint(clause.opening.words):
        return None
    has_subject = clause.inherited or (clause.opening.subject and clause.opening.words[0] == "if")
    mood = Mood.ORDER if has_subject else narrates_self(passage, clause.opening.start)
    return mood if mood is Mood.ORDER or (mood is Mood.UNSURE and clause.form is Form.PRESENT) else None


def _after_unknown_words(passage: Passage, clause: Clause) -> Mood:
    """Words that we don't know lead up to the verb. If it has all its parts, it may well be an order."""
    opening, filling = clause.opening, clause.filling
    unknown = [word for word in opening.words if word not in english.INTENT and not is_filler(word)]
    if named := players_named(passage, max(opening.start, opening.end - 12), opening.end):
        last = next((word for word in reversed(unknown) if word not in english.HELPING_VERBS), "")
        acts = last in (named[-1] or "").lower()
        if named[-1] == passage.grammar.me and acts:
            return Mood.ORDER
        commands = clause.form is Form.BASE and opening.words[-1] not in english.HELPING_VERBS
        if named[-1] != passage.grammar.me and (acts or not commands):
            return Mood.TALK
    lacks_subject = any(slot.subject for slot in filling.open)
    if any(not slot.subject for slot in filling.missing):
        return Mood.TALK
    return (
        Mood.UNSURE
        if filling.objects or opening.subject or (lacks_subject and len(unknown) < 4)
        else Mood.TALK
    )
