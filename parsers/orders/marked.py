"""Votes that a poster has marked: in bold, in a vote tag or with `##`."""

import re

from parsers.orders import english
from parsers.orders.english import BOUNDARIES
from parsers.orders.found import Orders, Step
from parsers.orders.grammar import Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.marked_name import read_marked_name
from parsers.orders.mood import Mood, mood_of
from parsers.orders.naming import read_name
from parsers.orders.opening import Opening, read_opening
from parsers.orders.order import Order
from parsers.orders.passage import Language, Passage
from parsers.orders.reading import Why
from parsers.orders.tokens import Tokens
from parsers.words import OwnWords, Span

_HASHED = re.compile(r"##[^\n#]+")
_QUOTING = re.compile(r"""(?:^> *|(?<!\S)["“])\Z""", re.MULTILINE)
_QUOTING_REACH = 4
_REFUSAL = re.compile(r"(?:\bnot|n['’]t|\bnever|\bif (?:i|you|we))(?: going)?(?: to)? *$", re.IGNORECASE)
_REFUSAL_REACH = 20
_REPORT = re.compile(r"(?:\b(?:[Ss]?[Hh]e|[Yy]ou)|\b(?!That|This|Enough)[A-Z]\w+) (?:said|wrote):? *\Z")
_PROMISE = re.compile(r"\bif [^.!?\n]*(?:['’]ll|\bwill) *\Z", re.IGNORECASE)
_PROMISE_REACH = 80
_LATER = re.compile(r" +(?:tomorrow|later)\b", re.IGNORECASE)
_ABOUT_NAMES = (Why.NO_NAME, Why.SEVERAL_NAMES)
_PRETENCES = ("fake", "pseudo", "mock", "pre", "non", "no")


def marked_spans(words: OwnWords) -> list[Span]:
    """In order and apart from each other, without those that open a quotation."""
    spans: list[Span] = []
    for start, end in sorted([*words.marked, *(line.span() for line in _HASHED.finditer(words.text))]):
        if _QUOTING.search(words.text, max(0, start - _QUOTING_REACH), start):
            continue
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def is_like_a_vote(verb: Verb) -> bool:
    """It must stand out, and takes one name or nothing."""
    return verb.must_stand_out and [(slot.takes, slot.required) for slot in verb.slots] in (
        [],
        [(Takes.NAME, True)],
    )


def read_marked(text: str, span: Span, language: Language) -> list[Step] | None:
    """None if the span is prose: it has no vote in it, or has other orders too."""
    passage = Passage(Tokens(text, span), language)
    if _changes_vote(passage):
        return None
    _unglue(passage)
    steps: list[Step] = []
    at, has_vote = 0, False
    while at < passage.tokens.count:
        opening = read_opening(passage, at)
        verbs = [passage.verbs[mention.verb] for mention in opening.mentions]
        if any(verb.in_thread and not is_like_a_vote(verb) for verb in verbs):
            return None
        at, has_vote = opening.end + 1, has_vote or bool(verbs)
        if verbs and (step := _read_order(passage, opening)):
            steps.append(step)
            at = passage.tokens.index_at(step.span[1], at)
    return steps if has_vote else None


def _changes_vote(passage: Passage) -> bool:
    """As in "changing my vote from Ada to Bo", where the first name is the wrong one, or "my vote is Bo"."""
    words = passage.words
    if english.CHANGING.intersection(words[:2]):
        return "your" not in words and not {"to", ">"}.isdisjoint(words)
    return any(words[at : at + 2] == ["my", "vote"] and words[at + 2] != ":" for at in range(4))


def _unglue(passage: Passage) -> None:
    """A label that has run into the word before it, as in "UNVOTE: AdaVOTE: Bo", is still a label."""
    labels = [verb.words[0] for verb in passage.verbs if is_like_a_vote(verb)]
    for at, word in enumerate(passage.words[: passage.tokens.count]):
        if passage.words[at + 1] == ":" and not passage.mentions(at) and not word.startswith(_PRETENCES):
            passage.words[at] = max(filter(word.endswith, labels), key=len, default=word)


def _read_order(passage: Passage, opening: Opening) -> Step | None:
    tokens, words = passage.tokens, passage.words
    mention = max(opening.mentions, key=lambda mention: mention.end)
    verb, start = passage.verbs[mention.verb], tokens.starts[opening.end]
    if not verb.in_thread or mention.form in (Form.PAST, Form.NOUN):
        return None
    labelled = words[mention.end] == ":" and mention.form is not Form.PRESENT
    if mention.form is Form.ONGOING and _heads_a_count(passage, opening, mention):
        return None
    if not labelled and _is_talk(passage, opening, mention):
        return _own_name(passage, verb, opening)
    # "VOTE" may be followed by anything, but "lynch" and "voting" are as often the start of a remark.
    formal = labelled or (mention.form is Form.BASE and words[opening.end] in verb.words[0])
    if not verb.slots:
        plain = formal or words[mention.end] in BOUNDARIES
        return (
            Step([(Order(verb.name, marked=True),)], tokens.span(opening.end, mention.end)) if plain else None
        )
    slot = verb.slots[0]
    name = read_marked_name(passage, slot.among, mention.end, labelled=labelled)
    if not name or not (formal or (not name.why and words[name.end] in BOUNDARIES)):
        return None
    if not labelled and _is_put_off(tokens.text, start, name.span[1]):
        name.why = name.why or Why.CONDITION
    if _REPORT.search(tokens.text, max(0, start - _REFUSAL_REACH), start):
        name.why = name.why or Why.UNCLEAR
    options: list[Orders] = [(Order(verb.name, {slot.name: value}, marked=True),) for value in name.options]
    return Step(options, (start, name.span[1]), name.why, name.span if name.why in _ABOUT_NAMES else None)


def _heads_a_count(passage: Passage, opening: Opening, mention: Mention) -> bool:
    """As in "Not voting: Ada, Bo" and "Voting Cy: Ada, Bo"."""
    return opening.words[-1:] == ["not"] or ":" in passage.words[mention.end + 1 : mention.end + 4]


def _is_put_off(text: str, start: int, end: int) -> bool:
    """As in "if Bo is town I'll **vote Ada**" and "**vote Ada** tomorrow"."""
    return bool(_PROMISE.search(text, max(0, start - _PROMISE_REACH), start) or _LATER.match(text, end))


def _is_talk(passage: Passage, opening: Opening, mention: Mention) -> bool:
    """As in "don't **vote Ada**", "**why vote Ada**" and "**I am voting Ada**"."""
    start = passage.tokens.starts[opening.end]
    refused = _REFUSAL.search(passage.tokens.text, max(0, start - _REFUSAL_REACH), start)
    reported = mention.form is Form.PRESENT or (mention.form is Form.ONGOING and opening.words)
    return bool(refused or reported) or mood_of(passage, opening) is not Mood.ORDER


def _own_name(passage: Passage, verb: Verb, opening: Opening) -> Step | None:
    """A name that holds its verb: "no lynch"."""
    if opening.words != ["no"] or not verb.slots:
        return None
    name = read_name(passage, verb.slots[0].among, opening.start, expected=False)
    if not name or not name.exact or passage.words[name.end] not in english.SENTENCE_ENDS:
        return None
    order = Order(verb.name, {verb.slots[0].name: name.options[0]}, marked=True)
    return Step([(order,)], passage.tokens.span(name.start, name.end))
