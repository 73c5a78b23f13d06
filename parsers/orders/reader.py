"""Reads what a player wrote. docs/orders.md explains the stages."""

import re
from collections.abc import Sequence
from dataclasses import replace

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.orders.account import Account
from parsers.orders.context import Context
from parsers.orders.draft import Draft, Step
from parsers.orders.grammar import Grammar
from parsers.orders.leftovers import weigh_leftovers
from parsers.orders.passage import LONGEST_NAME, Language, Passage
from parsers.orders.reading import Kind, Reading, Stretch, Why
from parsers.orders.votes import has_only_votes, is_like_a_vote, marked_spans, name_alone, read_marked
from parsers.requests import may_address_us
from parsers.words import OwnWords, Span

_NO_CONTEXT = Context()
_LINE = re.compile(r"[^\s;][^\n]*")
_WORD = re.compile(r"[a-z]+")
_SHORT_LINE = 3


def read_orders(
    words: OwnWords, grammar: Grammar, *, in_thread: bool = False, context: Context | None = None
) -> Reading:
    """Raises `Unreadable` if the text is over the limit of length or of work."""
    if len(words.text) > MAX_OWN_CHARACTERS:
        raise Unreadable(f"the text is longer than {MAX_OWN_CHARACTERS:,} characters")
    language, context = Language(grammar), context or _NO_CONTEXT
    if in_thread:
        draft, stretches = _read_post(words, language, context)
    else:
        passage = Passage(words.text, None, language)
        draft, stretches = _read_prose(passage, context, None)
        if (step := name_alone(passage)) and not step.why:
            draft.new, stretches = [step], [Stretch(Kind.ORDER, step.span)]
    _doubt_within(draft.new, words.hidden, Why.HIDDEN_TEXT)
    _doubt_within(draft.new, words.maybe_quoted, Why.BROKEN_QUOTE)
    return Reading(*draft.outcome(), _covering(words.text, stretches))


def _read_prose(passage: Passage, context: Context, marked: list[Span] | None) -> tuple[Draft, list[Stretch]]:
    account = Account(passage, context, marked)
    weigh_leftovers(account)
    return account.draft, [Stretch(one.kind or Kind.TALK, one.span, one.request) for one in account.clauses]


def _read_post(words: OwnWords, language: Language, context: Context) -> tuple[Draft, list[Stretch]]:
    """Its marked votes, and then the prose around them."""
    votes, emphasised, skipped = list[Step](), list[Span](), list[Stretch]()
    for start, end in marked_spans(words):
        start = max(start, votes[-1].span[1]) if votes else start
        steps = read_marked(words.text, (start, end), language) if start < end else []
        emphasised += [(start, end)] if steps is None else []
        votes += steps or []
        skipped += (
            [
                Stretch(
                    Kind.ORDER if steps else Kind.TALK, (start, max([end, *(one.span[1] for one in steps)]))
                )
            ]
            if steps is not None and start < end
            else []
        )
    # Somebody who marks a vote is only talking when they write "vote" unmarked.
    voted = any(order.args for step in votes for order in step.orders)
    text = _blanked(words.text, skipped)
    if has_only_votes(language):
        idle = [
            Stretch(Kind.TALK, line.span())
            for line in _LINE.finditer(text)
            if not _is_worth_reading(line[0], language, voted=voted)
        ]
        text, skipped = _blanked(text, idle), skipped + idle
    draft, stretches = _read_prose(Passage(text, None, language), context, emphasised)
    draft.remove(
        [one for one in draft.new if votes and one.verb and is_like_a_vote(one.verb) and (voted or one.why)]
    )
    if not votes and not draft.new and (step := _closing_name(words, language)):
        votes, stretches, skipped = (
            [step],
            [],
            [Stretch(Kind.TALK, (0, step.span[0])), Stretch(Kind.ORDER, step.span)],
        )
    if votes:
        draft.new += _without_replaced(votes)
    return draft, sorted(stretches + skipped, key=lambda one: one.span[1])


def _blanked(text: str, stretches: list[Stretch]) -> str:
    pieces, at = [], 0
    for start, end in (one.span for one in stretches):
        pieces += [text[at:start], ";".ljust(end - start)]
        at = end
    return "".join([*pieces, text[at:]])


def _is_worth_reading(line: str, language: Language, *, voted: bool) -> bool:
    """Most lines of a long thread hold no word that could begin a vote, a request or a letter."""
    words = set(_WORD.findall(line.lower()))
    has_verb = len(words) < _SHORT_LINE or not words.isdisjoint(language.lexicon.bases)
    return (has_verb and not voted) or may_address_us(words)


def _closing_name(words: OwnWords, language: Language) -> Step | None:
    """A name alone may be a vote: as the whole post, or marked on its last line."""
    text = words.text.rstrip(" .!\n")
    start = text.rfind("\n") + 1
    is_alone = not start or any(first <= start and len(text) <= last for first, last in words.marked[-1:])
    step = (
        name_alone(Passage(text, (start, len(text)), language))
        if is_alone and len(text) - start < LONGEST_NAME
        else None
    )
    if step and step.verb and step.verb.must_be_marked:
        step.why = Why.UNCLEAR
    return step


def _without_replaced(votes: list[Step]) -> list[Step]:
    """Nobody need ask what a vote meant if a clear one follows it."""
    last_clear = {step.verb and step.verb.name: at for at, step in enumerate(votes) if not step.why}
    return [
        one
        for at, one in enumerate(votes)
        if not one.why or last_clear.get(one.verb and one.verb.name, -1) < at
    ]


def _doubt_within(steps: list[Step], spans: Sequence[Span], why: Why) -> None:
    remaining = sorted(spans, reverse=True)
    for step in sorted(steps, key=lambda step: step.span) if spans else ():
        while remaining and remaining[-1][1] <= step.span[0]:
            remaining.pop()
        if remaining and remaining[-1][0] < step.span[1]:
            step.doubt(why)


def _covering(text: str, stretches: list[Stretch]) -> tuple[Stretch, ...]:
    """Joins neighbours of one kind, and gives each stretch the conjunctions before it and the marks after."""
    joined: list[Stretch] = []
    for stretch in stretches or [Stretch(Kind.COURTESY, (0, 0))] * bool(text.strip()):
        last, start = (joined[-1], joined[-1].span[1]) if joined else (None, 0)
        end = max(start, stretch.span[1])
        while text[end : end + 1] in (*".,;:!?)…",):
            end += 1
        if last and (last.kind, last.request) == (stretch.kind, stretch.request):
            joined[-1] = replace(last, span=(last.span[0], end))
        elif text[start:end].strip() or not joined:
            joined.append(replace(stretch, span=(end - len(text[start:end].lstrip()), end)))
    if joined:
        joined[-1] = replace(joined[-1], span=(joined[-1].span[0], len(text.rstrip())))
    return tuple(joined)
