"""The sentences that are not read for orders: requests, letters, signatures, disclaimers and accounts."""

from collections.abc import Iterable
from itertools import pairwise

from parsers.orders.clause import Clause, Sentence
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind
from parsers.orders.rules import rule
from parsers.orders.tokens import Token
from parsers.requests import Ask, Request, absence_in, is_meant_for_gm, request_in
from parsers.words import Span

_AFTERTHOUGHT = (W.NOT, W.CANCEL, W.UNDO, W.WAVER, W.HEDGE, W.WE, W.SLIP, "that", "it")
_LONGEST_NAME = 5

_IS_A_LEDGER = rule("""
    yes  [on _* wrote $] closer::                                # "On Monday, Bo wrote:"
    no   !says:LEDGER
    no   [ORDER PLAYER]
    no   [ONGOING ARTICLE]                                       # "Spending the treasury: four traps"
    no   sentence.tokens[_ _* ORDER ARTICLE? NAME]               # "Role action: scan Ada"
    yes  [!:|ORDER? !:|ORDER? !:|ORDER? LEDGER !:|ORDERS? !:|ORDERS? !:|ORDERS? :]   # "Upkeep: 3 Food"
    yes  [!ORDER? !ORDER? !ORDER? LEDGER !ORDERS? !ORDERS? !ORDERS? $] closer::
""")
_MAY_BE_PART_OF_AN_ORDER = rule("""
    yes  tags:NAME|QUOTE !tags:SELF|GUESSED
    yes  tags:ORDER tags:VERB !tags:LIGHT|INTENT
    yes  tags:ORDER tags:VERB before:STOP|PAUSE !tags:PAST
""")


def _sentences(clauses: Iterable[Clause]) -> Iterable[Sentence]:
    return dict.fromkeys(clause.sentence for clause in clauses)


def mark_asides(passage: Passage, clauses: list[Clause]) -> None:
    legal = [one.sentence.paragraph for one in clauses for token in one.tokens if W.LEGAL in token.tags]
    disclaimers = {one for one, following in pairwise(legal) if one == following}
    signed_off = False
    for sentence in _sentences(clauses):
        tokens, first = sentence.tokens, sentence.clauses[0]
        first.says = set().union(*(token.tags for token in first.tokens))
        signed_off |= _signs_off(passage, tokens)
        is_signature = signed_off and not any(token.has(*_AFTERTHOUGHT) for token in tokens)
        if (is_signature or sentence.paragraph in disclaimers) and not any(
            map(_MAY_BE_PART_OF_AN_ORDER, tokens)
        ):
            _mark(sentence.clauses, Kind.COURTESY)
        elif _IS_A_LEDGER(first):
            _mark(sentence.clauses, Kind.TALK)
        elif (request := request_in(*_typed(passage, sentence))) and request.ask not in (Ask.JOIN, Ask.LEAVE):
            _mark(sentence.clauses, Kind.ABSENCE if request.ask is Ask.AWAY else Kind.REQUEST, request)


def mark_what_is_for_the_gm(passage: Passage, clauses: list[Clause], *, in_thread: bool) -> None:
    """Among the clauses that hold no order."""
    for sentence in _sentences(clause for clause in clauses if not clause.kind):
        free, (words, span) = [one for one in sentence.clauses if not one.kind], _typed(passage, sentence)
        if is_meant_for_gm(words, in_thread=in_thread):
            _mark(free, Kind.LETTER)
        if absence := absence_in(words, span[0]):
            start, end = absence.span
            _mark([one for one in free if one.span[0] < end and one.span[1] > start], Kind.ABSENCE, absence)


def _typed(passage: Passage, sentence: Sentence) -> tuple[str, Span]:
    start, end = sentence.clauses[0].span[0], sentence.clauses[-1].span[1]
    start -= passage.text[start - 1 : start] == "@" or passage.text[start - 1 : end].lower() == "/out"
    return passage.text[start:end] + "?" * (sentence.clauses[-1].closer.word == "?"), (start, end)


def _mark(clauses: list[Clause], kind: Kind, request: Request | None = None) -> None:
    for clause in clauses:
        clause.kind, clause.request = kind, request


def _signs_off(passage: Passage, tokens: list[Token]) -> bool:
    """A closing word does, and so does a name on a line of its own."""
    first, last = tokens[0], tokens[-1]
    opener = first.before.before if first.before.word == "-" else first.before
    if W.SIGN_OFF in first.tags or opener.word != "\n" or len(tokens) > _LONGEST_NAME:
        return W.SIGN_OFF in first.tags
    is_apart = opener.before.word == "\n" or opener is not first.before or not last.after.word
    words = (W.UNKNOWN, W.COMMON, W.SELF, W.LIFE)
    is_a_name = all(one.has(*words) and not passage.typed(one.span).islower() for one in tokens)
    return (first is last and first.has(W.SELF)) or (is_apart and is_a_name)
