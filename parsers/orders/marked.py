"""Orders that a poster has marked, in bold, in a vote tag or with `##`."""

import re

from parsers.names import match_name
from parsers.orders.clause import Setting, read_clauses, step_of
from parsers.orders.english import BOUNDARIES, NEW_LINE
from parsers.orders.found import Step
from parsers.orders.grammar import Grammar, Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Lexicon
from parsers.orders.mood import Mood, mood_of
from parsers.orders.opening import Opening, read_opening
from parsers.orders.order import Order
from parsers.orders.passage import LONGEST_NAME, Passage
from parsers.orders.reading import Why
from parsers.orders.tokens import Tokens
from parsers.words import OwnWords, Span

_HASHED = re.compile(r"##[^\n#]+")
_GAP = re.compile(r"[\s:;,.=>-]*")
_LINE = re.compile(r"\s*[^\n]*")


def marked_spans(words: OwnWords) -> list[Span]:
    """In order and apart. One that ends on a bare verb runs on to take its name: "**Vote:** Ada"."""
    spans: list[Span] = []
    for start, end in sorted([*words.marked, *(line.span() for line in _HASHED.finditer(words.text))]):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def read_marked(text: str, span: Span, grammar: Grammar, lexicon: Lexicon) -> list[Step]:
    passage = Passage(Tokens(text, span), grammar, lexicon, in_thread=True)
    steps, at = [], 0
    while at < passage.tokens.count:
        if passage.words[at] in BOUNDARIES:
            at += 1
            continue
        opening = read_opening(passage, at, [])
        step = _read_order(passage, opening) if opening.mentions else None
        if step:
            steps.append(step)
        at = passage.tokens.index_at(step.span[1], opening.end + 1) if step else opening.end + 1
    return steps


def _read_order(passage: Passage, opening: Opening) -> Step | None:
    mention = max(opening.mentions, key=lambda mention: mention.end)
    verb = passage.grammar.verbs[mention.verb]
    if not verb.must_stand_out or mention.form not in (Form.BASE, Form.MISSPELT, Form.ONGOING):
        return None
    labelled = passage.words[mention.end] == ":"
    if not labelled and mood_of(passage, opening) is not Mood.ORDER:
        return None
    if [slot.takes for slot in verb.slots] != [Takes.NAME]:
        clause = read_clauses(passage, opening, Setting([], opening.start))[0]
        return (
            step_of(clause, opening.start)
            if verb.slots
            else Step([(Order(verb.name),)], passage.tokens.span(opening.end, mention.end))
        )
    return _with_whole_name(passage, verb, opening, mention.end, sure=labelled or mention.form is Form.BASE)


def _with_whole_name(passage: Passage, verb: Verb, opening: Opening, at: int, *, sure: bool) -> Step | None:
    tokens, slot = passage.tokens, verb.slots[0]
    text, names = tokens.text, passage.grammar.vocabulary.get(slot.among, ())
    start = _GAP.match(text, tokens.ends[at - 1]).end()
    limit = tokens.ends[-1] if start < tokens.ends[-1] else len(text)
    typed = text[start : min(limit, start + LONGEST_NAME)].partition(NEW_LINE)[0]
    match = match_name(typed, names)
    if not match.fits:
        clause = read_clauses(passage, opening, Setting([], opening.start))[0]
        if not clause.filling.missing:
            return step_of(clause, opening.start)
    if not typed or (not sure and not match.sure):
        return None
    span = tokens.starts[opening.end], start + match.length
    if match.sure:
        return Step([(Order(verb.name, {slot.name: match.sure}),)], span)
    several = len(match.fits) > 1
    options = [(Order(verb.name, {slot.name: name}),) for name in (match.fits if several else match.ranked)]
    return Step(list(options), span, Why.SEVERAL_NAMES if several else Why.NO_NAME, (start, span[1]))
