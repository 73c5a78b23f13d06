"""Reads what a player wrote. docs/orders.md explains the stages."""

from collections.abc import Sequence

from parsers.limits import MAX_OWN_CHARACTERS, Unreadable
from parsers.orders.context import Context
from parsers.orders.draft import Step
from parsers.orders.grammar import Grammar
from parsers.orders.leftovers import read_prose
from parsers.orders.lexicon import Language
from parsers.orders.marked_votes import name_alone
from parsers.orders.order import Order
from parsers.orders.passage import Passage
from parsers.orders.posts import read_post
from parsers.orders.reading import Kind, Reading, Stretch, Why
from parsers.orders.tagger import Odds
from parsers.words import OwnWords, Span

_NO_CONTEXT = Context()


def read_orders(
    words: OwnWords, grammar: Grammar, *, in_thread: bool = False, context: Context | None = None
) -> Reading:
    """Raises `Unreadable` if the text is over the limit of length or of work."""
    if len(words.text) > MAX_OWN_CHARACTERS:
        raise Unreadable(f"the text is longer than {MAX_OWN_CHARACTERS:,} characters")
    language, context = Language(grammar), context or _NO_CONTEXT
    if in_thread:
        draft, stretches = read_post(words, language, context)
    else:
        passage = Passage(words.text, None, language)
        draft, stretches = read_prose(passage, context, None)
        is_a_name = passage.tokens and passage.tokens[0].items and len(passage.tokens) < 3
        if is_a_name and (step := name_alone(words.text, passage.span, language)) and not step.question:
            draft.new, stretches = [step], [Stretch(Kind.ORDER, step.span)]
    _doubt_within(draft.new, words.hidden, Why.HIDDEN_TEXT)
    _doubt_within(draft.new, words.maybe_quoted, Why.BROKEN_QUOTE)
    return Reading(*draft.outcome(), _covering(words.text, stretches))


def read_effect(text: str, grammar: Grammar) -> tuple[Order, ...]:
    """Empty unless it is sure. The GM means all that is within the brackets, so the tagger isn't asked."""
    passage = Passage(text, None, Language(grammar))
    passage.odds = dict.fromkeys(passage.tokens, Odds(talk=0, order=1, doubt=0))
    return read_prose(passage, _NO_CONTEXT, None)[0].outcome()[0]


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
            joined[-1] = Stretch(last.kind, (last.span[0], end), last.request)
        elif text[start:end].strip() or not joined:
            joined.append(Stretch(stretch.kind, (end - len(text[start:end].lstrip()), end), stretch.request))
    if joined:
        last = joined.pop()
        joined.append(Stretch(last.kind, (last.span[0], len(text.rstrip())), last.request))
    return tuple(joined)
