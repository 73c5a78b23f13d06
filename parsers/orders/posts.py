"""Reads a post in the thread: its marked votes, and then the prose around them."""

import re

from parsers.orders.context import Context
from parsers.orders.draft import Draft, Step
from parsers.orders.leftovers import read_prose
from parsers.orders.lexicon import Language
from parsers.orders.marked_votes import marked_spans, name_alone, read_marked
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind, Stretch, Why
from parsers.orders.votes import has_only_votes, is_like_a_vote
from parsers.requests import addresses_us
from parsers.words import OwnWords, Span

_LINE = re.compile(r"[^\s;][^\n]*")
_WORD = re.compile(r"[a-z]+")
_SWITCHING = re.compile(
    r"(?:i['’]m )?(?:switching|changing|moving|going|back) (?:to|with|onto|on) |(?:off \w+,? )?onto ",
    re.IGNORECASE,
)
_SHORT_LINE = 3


def read_post(words: OwnWords, language: Language, context: Context) -> tuple[Draft, list[Stretch]]:
    votes, emphasised, done = _read_marks(words, language)
    voted = any(step.found for step in votes)
    text = _blanked(words.text, done)
    if has_only_votes(language):
        lines = (one for one in _LINE.finditer(text) if not _is_worth_reading(one[0], language, voted=voted))
        idle = [Stretch(Kind.TALK, line.span()) for line in lines]
        text, done = _blanked(text, idle), done + idle
    draft, stretches = Draft(list), list[Stretch]()
    if text.strip("; \n"):
        draft, stretches = read_prose(Passage(text, None, language), context, emphasised)
    # Somebody who marks a vote is only talking when they write "vote" unmarked.
    unmarked = [step for step in draft.new if is_like_a_vote(step.verb)] if votes else []
    draft.remove([step for step in unmarked if voted or step.question])
    draft.new += _without_replaced(votes)
    if not draft.new and (step := _closing_name(words, language)):
        draft.new.append(step)
        around = (0, step.span[0]), (step.span[1], len(words.text))
        before, after = (Stretch(Kind.TALK, span) for span in around)
        return draft, [before, Stretch(Kind.ORDER, step.span), after]
    return draft, sorted(stretches + done, key=lambda one: one.span[1])


def _read_marks(words: OwnWords, language: Language) -> tuple[list[Step], list[Span], list[Stretch]]:
    """The votes, the marked spans that are only emphasis, and the stretches that need no more reading."""
    votes, emphasised, done = list[Step](), list[Span](), list[Stretch]()
    for start, end in marked_spans(words):
        start = max(start, done[-1].span[1]) if done else start
        steps = read_marked(words.text, (start, end), language) if start < end else None
        if steps is None:
            emphasised.append((start, end))
        else:
            votes += steps
            end = max([end, *(step.span[1] for step in steps)])
            done.append(Stretch(Kind.ORDER if steps else Kind.TALK, (start, end)))
    return votes, emphasised, done


def _blanked(text: str, stretches: list[Stretch]) -> str:
    pieces, at = [], 0
    for start, end in (one.span for one in stretches):
        pieces += [text[at:start], ";".ljust(end - start)]
        at = end
    return "".join([*pieces, text[at:]])


def _is_worth_reading(line: str, language: Language, *, voted: bool) -> bool:
    """Most lines of a long thread hold no word that could begin a vote, a request or a letter."""
    words = set(_WORD.findall(line.lower()))
    lexicon = language.lexicon
    has_verb = len(words) < _SHORT_LINE or (
        not words.isdisjoint(lexicon.spellings) and any(map(words.issuperset, lexicon.commands))
    )
    return (has_verb and not voted) or addresses_us(line, words)


def _closing_name(words: OwnWords, language: Language) -> Step | None:
    """A name alone may be a vote: as the whole post, or marked as its last line or first sentence."""
    text = words.text.rstrip(" .!\n")
    start = text.rfind("\n") + 1
    is_alone = not start or any(first <= start and len(text) <= last for first, last in words.marked[-1:])
    step = name_alone(text, (start, len(text)), language) if is_alone else None
    starts = (start, words.marked[-1][0]) if words.marked and not step else ()
    if switch := next(filter(None, (_SWITCHING.match(text, at) for at in starts)), None):
        step = name_alone(text, (switch.end(), len(text)), language)
    for first, last in words.marked[:1] if not step else ():
        if not text[:first].strip() and text[last : last + 2] == ". ":
            step = name_alone(text, (first, last), language)
    if step and step.verb.must_be_marked:
        step.doubt(Why.UNCLEAR, instead=())
    return step


def _without_replaced(votes: list[Step]) -> list[Step]:
    """Nobody need ask what a vote meant if a clear one follows it."""
    last_clear = {step.verb.name: at for at, step in enumerate(votes) if not step.question}
    return [one for at, one in enumerate(votes) if not one.question or last_clear.get(one.verb.name, -1) < at]
