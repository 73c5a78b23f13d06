"""Finds the parts of a message that are not read for orders: requests, signatures, disclaimers, accounts."""

from itertools import groupby

from parsers.orders.clauses import Clause
from parsers.orders.english import Word
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Stretch
from parsers.requests import Ask, absence_in, is_meant_for_gm, request_in

_OF_THE_SIGN_UP = (Ask.JOIN, Ask.LEAVE)
_LONGEST_LABEL = 4


def find_asides(passage: Passage, clauses: list[Clause], *, in_thread: bool) -> dict[Clause, Stretch]:
    found: dict[Clause, Stretch] = {}
    signed_off = False
    for _, in_paragraph in groupby(clauses, key=lambda clause: clause.sentence.paragraph):
        paragraph = list(in_paragraph)
        is_disclaimer = (
            sum(
                Word.LEGAL in passage.parts[at] and passage.phrase_ends.get(at - 1, 0) <= at
                for at in range(paragraph[0].start, paragraph[-1].end)
            )
            > 1
        )
        for _, in_sentence in groupby(paragraph, key=lambda clause: clause.sentence):
            sentence = list(in_sentence)
            tokens = range(sentence[0].start, sentence[-1].end)
            is_plain = not any(one.frame and one.frame.objects for one in sentence)
            signed_off |= Word.SIGN_OFF in passage.parts[tokens.start]
            signed_off &= passage.words[tokens.start] not in ("p", "ps", "edit", "oh", "actually", "wait")
            if (
                (is_disclaimer or (signed_off and _is_a_line_of_its_own(passage, tokens)))
                and is_plain
                and not any(at in passage.named and not passage.is_me(at) for at in tokens)
            ):
                found |= {one: Stretch(Kind.COURTESY, (0, 0)) for one in sentence}
            elif _is_ledger(passage, sentence):
                found |= {one: Stretch(Kind.TALK, (0, 0)) for one in sentence}
            elif not any(one.frame and "message" in one.frame.found for one in sentence):
                found |= _addressed_to_us(passage, sentence, in_thread=in_thread)
            signed_off |= len(tokens) < 3 and passage.is_me(tokens.start) and tokens.start > 0
    return found


def _is_a_line_of_its_own(passage: Passage, tokens: range) -> bool:
    """As a name, a title or an address is. It has none of the small words of a second thought."""
    return passage.parts_in(tokens).isdisjoint(
        (Word.THAT, Word.NOT, Word.CANCEL, Word.UNDO, Word.WAVER, Word.HEDGE, Word.WE)
    )


def _is_ledger(passage: Passage, sentence: list[Clause]) -> bool:
    """As in "Upkeep: 3 Food" and "Reason: he lurks", but not "Role action: scan Ada"."""
    first = sentence[0]
    label = range(first.start, first.start + _LONGEST_LABEL)
    colon = next((at for at in label if passage.words[at + 1] == ":"), None)
    if colon is None or Word.LEDGER not in passage.parts_in(range(first.start, colon + 1)):
        return False
    frames = [one.frame for one in sentence if one.frame and one.frame.objects and not one.frame.missing]
    return not frames or (Word.LEDGER in passage.parts[colon] and frames[0].head <= colon)


def _addressed_to_us(passage: Passage, sentence: list[Clause], *, in_thread: bool) -> dict[Clause, Stretch]:
    start, end = passage.span(sentence[0].start, sentence[-1].end)
    start -= passage.text[start - 1 : start] == "@"
    words = passage.text[start:end] + "?" * sentence[0].sentence.asks
    request = request_in(words, (start, end))
    if request and request.ask not in _OF_THE_SIGN_UP:
        kind = Kind.ABSENCE if request.ask is Ask.AWAY else Kind.REQUEST
        return dict.fromkeys(sentence, Stretch(kind, request.span, request))
    idle = [
        one
        for one in sentence
        if not one.frame or not (one.frame.objects or one.frame.verb.idle or not one.frame.verb.slots)
    ]
    if absence := absence_in(words, start):
        overlap = (
            one
            for one in sentence
            if passage.starts[one.start] < absence.span[1] and passage.ends[one.end - 1] > absence.span[0]
        )
        return {one: Stretch(Kind.ABSENCE, absence.span, absence) for one in overlap if one in idle}
    is_letter = is_meant_for_gm(words, in_thread=in_thread)
    return {
        one: Stretch(Kind.LETTER, (start, end))
        for one in sentence
        if is_letter and not (one.frame and not one.frame.missing)
    }
