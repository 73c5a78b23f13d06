"""Signs that a verb is about the player's own life, and not about the game."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.mood import Mood
from parsers.orders.passage import Passage

_OBLIGED = english.words("have need got gotta must")


def own_affairs(passage: Passage, clause: Clause) -> Mood | None:
    """As in "I'll return on Monday" and "I will try to post tomorrow"."""
    filling, fallback = clause.filling, passage.grammar.fallback
    if clause.opening.subject or clause.inherited:
        return None
    if fallback and clause.verb.name == fallback.name:
        said = passage.words[clause.opening.end : filling.end]
    else:
        said = [] if filling.objects else clause.strays
    away = "week" in said and "next" in passage.words[clause.mention.end : filling.end]
    if not away and english.REAL_LIFE.isdisjoint(said):
        return None
    return Mood.TALK if clause.verb.slots else Mood.UNSURE


def excuse(passage: Passage, clause: Clause) -> Mood | None:
    """In the thread, "I have to run" and "I'll move tonight" go nowhere."""
    filling = clause.filling
    if not passage.in_thread or filling.objects or all(slot.subject for slot in clause.verb.slots):
        return None
    later = "tonight" in passage.words[clause.mention.end : filling.end]
    return Mood.TALK if later or _OBLIGED.intersection(clause.opening.words) else None


def favour(passage: Passage, clause: Clause) -> Mood | None:
    """The writer is not the target in "save me a seat"."""
    objects, words = clause.filling.objects, passage.words
    if len(objects) != 1 or words[objects[0].start] != "me" or not clause.filling.strays:
        return None
    return Mood.TALK if words[objects[0].end] in ("a", "an", "some", "the") else None
