"""Decides whether a clause that is no order is harmless, or must be asked about.

To bear on an order, a clause has to refer to one: by naming things that no order took, by "that" or "it", or
by leaving out its own subject or verb. So a clause is harmless on evidence that it is whole in itself, or is
about something else. What has no such evidence is unread.
"""

from dataclasses import dataclass

from parsers.orders.english import Word
from parsers.orders.passage import Passage
from parsers.orders.stance import Doer, Sense, Stance
from parsers.orders.unspoken import deed_at

_POLITE = frozenset(
    {Word.COURTESY, Word.FILLER, Word.FLOURISH, Word.ARTICLE, Word.PREPOSITION, Word.PAUSE, Word.MEASURE}
    | {
        Word.ORDERS,
        Word.FIELD,
        Word.NUMBER,
        Word.QUOTE,
        Word.ME,
        Word.BE,
        Word.OTHERS,
        Word.REPEAT,
        Word.NOBODY,
    }
)
NOT_FOR_NOW = frozenset(
    {Word.PAST, Word.AGO, Word.LATER, Word.MUSING, Word.REPORT, Word.ASKING, Word.NOT, Word.REASON, Word.IF}
)
_ABOUT_THE_ORDER = frozenset({Word.THAT, Word.ORDERS})
_DOUBTING = frozenset({Word.NOT, Word.HEDGE, Word.SLIP, Word.NEXT, Word.LATER})
_PREDICATES = frozenset({Word.AUXILIARY, Word.STATE, Word.LIGHT, Word.INTENT, Word.DEED})
_SHORTEST_STATEMENT = 3


@dataclass(frozen=True)
class Scene:
    """What the rest of the message has ordered."""

    names: set[str]
    follows_order: bool
    """The clause comes after an order, and nothing later settles what it may have unsettled."""


def is_courtesy(passage: Passage, sense: Sense) -> bool:
    polite = not sense.parts.isdisjoint((Word.COURTESY, Word.FLOURISH)) and Word.PRAISE not in sense.parts
    return not sense.clause.frame and all(
        not passage.parts[at].isdisjoint(_POLITE)
        or passage.is_me(at)
        or (polite and passage.is_content(at))
        or (not passage.parts[at] and passage.phrase_ends.get(at - 1, 0) > at)
        for at in sense.clause.tokens
    )


def may_be_an_order(passage: Passage, sense: Sense, scene: Scene) -> bool:
    """It is for now, and names things that no order took."""
    clause = sense.clause
    fresh = [at for at in clause.tokens if at in passage.named and _is_fresh(passage, at, scene)]
    if (
        not sense.lead.isdisjoint(NOT_FOR_NOW)
        or Word.PRAISE in sense.lead
        or is_courtesy(passage, sense)
        or Word.LIFE in sense.parts
    ):
        return False
    thanked = passage.phrase_ends.get(clause.start, clause.start + 1)
    if Word.COURTESY in passage.parts[clause.start] and passage.words[thanked] in ("for", "about"):
        return False
    if sense.doer is Doer.OTHER:
        return sense.subject in fresh and _is_done_to(passage, sense)
    if clause.frame and (clause.frame.objects or not fresh):
        return False
    if sense.doer is Doer.UNKNOWN and sense.subject not in fresh:
        objects = (at for at in fresh if at > sense.subject)
        return Word.AUXILIARY not in sense.parts and any(_is_aimed_at(passage, at) for at in objects)
    verb = deed_at(passage, sense)
    is_wish = passage.words[verb - 1] in ("want", "like", "need", "have") and verb in fresh
    is_state = Word.STATE in passage.parts_in((verb - 1, verb)) and not is_wish
    is_described = Word.BE in passage.parts_in(range(clause.start, verb)) and not passage.words[
        verb
    ].endswith("ing")
    if is_state or (
        is_described
        and Word.WILL not in sense.parts
        and not _is_aimed_at(passage, verb + 1)
        and passage.words[verb - 1] != "to"
    ):
        return False
    return bool(fresh) or (Word.VAGUE in sense.parts and Word.MEASURE in sense.parts)


def _is_fresh(passage: Passage, at: int, scene: Scene) -> bool:
    values = {value or passage.match(kind, at)[0].sure for kind, value in passage.named[at].values.items()}
    return not passage.is_me(at) and values.isdisjoint(scene.names)


def _is_aimed_at(passage: Passage, at: int) -> bool:
    before = at - 1 - (Word.ARTICLE in passage.parts[at - 1])
    is_led = not passage.parts[before].isdisjoint((Word.PREPOSITION, Word.NUMBER))
    return at in passage.named and is_led and passage.words[before] not in ("of", "about")


def _is_done_to(passage: Passage, sense: Sense) -> bool:
    """Another player is the subject, but of the writer's doing: "Ada must go", "Ada gets my other stone"."""
    words, frame = passage.words[sense.clause.start : sense.clause.end], sense.clause.frame
    is_stated = Word.BE in sense.parts and not {"get", "gets", "getting"} & {*words}
    if not {"must", "needs", "gets", "shall", "deserves"}.isdisjoint(words) or "has to" in " ".join(words):
        return True
    is_mine = not sense.parts.isdisjoint((Word.MY, Word.ADD, Word.NOW, Word.INSTEAD))
    return (
        (is_mine or bool(frame and frame.missing))
        and not is_stated
        and Word.WILL not in sense.parts
        and Word.STATE not in sense.parts
    )


def unsettles(passage: Passage, sense: Sense, scene: Scene) -> bool:
    """It may take back, put off or qualify an order."""
    if Word.MUSING in sense.parts and not sense.clause.frame:
        return True
    if not scene.follows_order or Word.LIFE in sense.parts | sense.lead or Word.REASON in sense.lead:
        return False
    return _wavers(passage, sense) or not _is_harmless(passage, sense)


def _wavers(passage: Passage, sense: Sense) -> bool:
    clause, parts = sense.clause, sense.parts
    if Word.WAVER in parts or Word.CONTRAST in clause.link:
        return sense.doer is not Doer.OTHER or Word.CONTRAST in clause.link
    last = next((at for at in reversed(clause.tokens) if Word.FILLER not in passage.parts[at]), clause.start)
    if Word.NOT in passage.parts[last] and Word.IF not in sense.lead and sense.doer is not Doer.OTHER:
        return True  # "maybe don't"
    is_about_it = any(_points_back(passage, at) for at in clause.tokens)
    if sense.stance is Stance.QUESTION:
        return Word.OR in clause.link or (
            Word.WE in parts and "should" in passage.words[clause.start : clause.end]
        )
    return (
        is_about_it
        and sense.doer is not Doer.OTHER
        and not parts.isdisjoint(_DOUBTING)
        and Word.STATE not in parts
    )


def _points_back(passage: Passage, at: int) -> bool:
    """Unlike the "that" of "that door"."""
    parts = passage.parts[at]
    if Word.THAT in parts and Word.ARTICLE in parts:
        return not passage.is_unknown(at + 1) and at + 1 not in passage.named
    return not parts.isdisjoint(_ABOUT_THE_ORDER) and Word.NOT not in passage.parts[at - 1]


def _is_harmless(passage: Passage, sense: Sense) -> bool:
    clause, parts = sense.clause, sense.parts
    if clause.frame or sense.stance is Stance.QUESTION or is_courtesy(passage, sense):
        return True
    if sense.doer is Doer.OTHER or not sense.lead.isdisjoint((Word.PAST, Word.REPORT)):
        return len(clause.tokens) > 1 or Word.PAUSE in clause.link
    if (Word.MEANT in parts and len(clause.tokens) == 2) or Word.PRAISE in parts:
        return True
    if Word.THAT in passage.parts[clause.start] or passage.words[clause.start] == "there":
        return len(clause.tokens) > 1
    is_command = sense.doer is Doer.UNSAID and "trust" not in passage.words[clause.start : clause.end]
    objects = clause.tokens[1:]
    if any(
        _points_back(passage, at) or (is_command and passage.words[at] in ("him", "her")) for at in objects
    ):
        return Word.STATE in parts and not is_command
    if Word.HEDGE in parts and sense.subject < 0:
        return False
    is_listed = not clause.link.isdisjoint((Word.AND, Word.OR)) or (
        Word.PAUSE in clause.link and Word.NUMBER in passage.parts[clause.start]
    )
    if (
        is_listed
        and parts.isdisjoint((*_PREDICATES, Word.WE))
        and (sense.subject < 0 or sense.subject in clause.tokens)
    ):
        return False  # "... and 3 dragons"
    is_afterthought = Word.STOP not in clause.link and not passage.is_capitalised(clause.start)
    return len(clause.tokens) >= _SHORTEST_STATEMENT or is_afterthought or Word.STATE in parts
