"""Marks the clauses that are not read for orders: requests, letters, signatures, disclaimers and accounts."""

from itertools import groupby

from parsers.orders.clause import Clause
from parsers.orders.english import W
from parsers.orders.grammar import PLAYERS, Takes
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind
from parsers.requests import Ask, Request, absence_in, is_meant_for_gm, request_in

_LONGEST_LABEL = 4
_LONGEST_NAME = 5


def mark_asides(passage: Passage, clauses: list[Clause], *, in_thread: bool) -> None:
    signed_off = False
    for _, in_paragraph in groupby(clauses, key=lambda clause: clause.sentence.paragraph):
        paragraph = list(in_paragraph)
        tokens = range(paragraph[0].start, paragraph[-1].end)
        is_disclaimer = sum(passage.has(at, W.LEGAL) and not passage.continues(at) for at in tokens) > 1
        for _, in_sentence in groupby(paragraph, key=lambda clause: clause.sentence):
            sentence = list(in_sentence)
            tokens = range(sentence[0].start, sentence[-1].end)
            signed_off |= _signs_off(passage, tokens)
            is_afterthought = passage.has(
                tokens, W.THAT, W.NOT, W.CANCEL, W.UNDO, W.WAVER, W.HEDGE, W.WE, W.SLIP
            )
            if (is_disclaimer or (signed_off and not is_afterthought)) and not _names_anything(sentence):
                _mark(sentence, Kind.COURTESY)
            elif _is_ledger(passage, sentence) or any(
                one.words[-1] == "wrote" and one.closer == ":" and passage.words[sentence[0].start] == "on"
                for one in sentence
            ):
                _mark(sentence, Kind.TALK)
            elif not any(
                slot.takes is Takes.MESSAGE for one in sentence if one.frame for slot in one.frame.objects
            ):
                _mark_what_is_for_us(passage, sentence, in_thread=in_thread)


def _mark(clauses: list[Clause], kind: Kind, request: Request | None = None) -> None:
    for clause in clauses:
        clause.kind, clause.request = kind, request


def _signs_off(passage: Passage, tokens: range) -> bool:
    """A closing word does, and so does a name on a line of its own."""
    first = tokens.start
    if passage.has(first, W.SIGN_OFF) or not first or "\n" not in passage.words[max(0, first - 2) : first]:
        return passage.has(first, W.SIGN_OFF)
    is_apart = passage.words[first - 2] in ("\n", "-") or (
        tokens.stop == passage.count and not passage.match(PLAYERS, first)[0].fits
    )
    is_capitalised = all(
        not passage.typed(at, at + 1).islower()
        and (passage.is_unknown(at) or passage.is_me(at) or passage.has(at, W.PAUSE) or passage.continues(at))
        for at in tokens
    )
    is_a_line = len(tokens) <= _LONGEST_NAME and passage.words[tokens.stop] in ("\n", "")
    return is_a_line and (
        (passage.is_me(first) and len(tokens) == 1) or (is_capitalised and (is_apart or passage.is_me(first)))
    )


def _names_anything(sentence: list[Clause]) -> bool:
    passage = sentence[0].passage
    is_order = any(
        one.frame and not one.frame.missing and (one.frame.found or not one.frame.faults) for one in sentence
    )
    return is_order or any(
        at in passage.named and not passage.is_me(at) for one in sentence for at in one.tokens
    )


def _is_ledger(passage: Passage, sentence: list[Clause]) -> bool:
    """As in "Upkeep: 3 Food" and "Reason: he lurks", but not "Role action: scan Ada"."""
    start = sentence[0].start
    last = next((at for at in range(start, start + _LONGEST_LABEL) if passage.words[at + 1] == ":"), None)
    if last is None or not passage.has(range(start, last + 1), W.LEDGER):
        return False
    if "," in passage.words[start:last]:
        return False
    frames = [one.frame for one in sentence if one.frame and one.frame.objects and not one.frame.missing]
    return not frames or (passage.has(last, W.LEDGER) and frames[0].head == last)


def _mark_what_is_for_us(passage: Passage, sentence: list[Clause], *, in_thread: bool) -> None:
    start, end = sentence[0].span[0], sentence[-1].span[1]
    start -= passage.text[start - 1 : start] == "@" or passage.text[start - 1 : end].lower() == "/out"
    words = passage.text[start:end] + "?" * sentence[0].sentence.asks
    request = request_in(words, (start, end))
    if request and request.ask not in (Ask.JOIN, Ask.LEAVE):
        _mark(sentence, Kind.ABSENCE if request.ask is Ask.AWAY else Kind.REQUEST, request)
        return
    free = [one for one in sentence if not one.frame or one.frame.missing]
    if is_meant_for_gm(words, in_thread=in_thread):
        _mark(free, Kind.LETTER)
    if absence := absence_in(words, start):
        _mark(
            [one for one in free if one.span[0] < absence.span[1] and one.span[1] > absence.span[0]],
            Kind.ABSENCE,
            absence,
        )
