"""Votes that a poster has marked: in bold, in a vote tag or with `##`."""

import re

from parsers.names import match_name
from parsers.orders import english
from parsers.orders.english import BOUNDARIES, NEW_LINE
from parsers.orders.found import Step
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood, mood_of
from parsers.orders.naming import candidates, read_name
from parsers.orders.opening import Opening, read_opening
from parsers.orders.order import Order
from parsers.orders.passage import LONGEST_NAME, Language, Passage
from parsers.orders.reading import Why
from parsers.orders.tokens import Tokens
from parsers.words import OwnWords, Span

_HASHED = re.compile(r"##[^\n#]+")
_QUOTING = re.compile(r"""(?:^> *|(?<!\S)["“])\Z""", re.MULTILINE)
_QUOTING_REACH = 4
_GAP = re.compile(r"[\s:;,.=>-]*")
_REFUSAL_BEFORE = re.compile(
    r"(?:\bnot|n['’]t|\bnever|\bif (?:i|you|we))(?: going)?(?: to)? *$", re.IGNORECASE
)
_CONDITION_AFTER = re.compile(
    r" *(?:only )?(?:if|unless) (?!you|u|ya)[^,.!?\n]{1,50}(?:[.!\n]|$)", re.IGNORECASE
)
"""One that runs on, or speaks to the target, begins a remark: "VOTE: Bo if you are town, say why"."""
_PRETENCES = ("fake", "pseudo", "mock", "pre", "non", "no")
_ALTERNATIVE = re.compile(r"[ ,/]+or[ /]+", re.IGNORECASE)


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
    return (
        verb.must_stand_out
        and all(slot.takes is Takes.NAME and slot.required for slot in verb.slots[:1])
        and len(verb.slots) < 2
    )


def read_marked(text: str, span: Span, language: Language) -> list[Step] | None:
    """None if the span is prose: it has no vote in it, or has other orders too."""
    passage = Passage(Tokens(text, span), language)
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


def _unglue(passage: Passage) -> None:
    """A label that has run into the word before it, as in "UNVOTE: AdaVOTE: Bo", is still a label."""
    labels = [verb.words[0] for verb in passage.verbs if is_like_a_vote(verb)]
    for at, word in enumerate(passage.words[: passage.tokens.count]):
        if passage.words[at + 1] == ":" and not passage.mentions(at) and not word.startswith(_PRETENCES):
            passage.words[at] = max(
                (label for label in labels if word.endswith(label)), key=len, default=word
            )


def _read_order(passage: Passage, opening: Opening) -> Step | None:
    tokens, words = passage.tokens, passage.words
    mention = max(opening.mentions, key=lambda mention: mention.end)
    verb, start = passage.verbs[mention.verb], tokens.starts[opening.end]
    if not verb.in_thread or mention.form in (Form.PAST, Form.NOUN):
        return None
    labelled = words[mention.end] == ":" and mention.form is not Form.PRESENT
    if not labelled:
        refused = _REFUSAL_BEFORE.search(tokens.text, max(0, start - 20), start)
        if refused or mood_of(passage, opening) is not Mood.ORDER:
            return _own_name(passage, verb, opening)
        if mention.form is Form.ONGOING and opening.words:  # "I am voting Ada" only reports it
            return None
    if not verb.slots:
        plain = mention.form in (Form.BASE, Form.MISSPELT) or words[mention.end] in BOUNDARIES
        return Step([(Order(verb.name),)], tokens.span(opening.end, mention.end)) if plain else None
    at = _name_start(passage, verb.slots[0], mention.end)
    step = _read_name(
        passage, verb, start, at, labelled=words[at - 1] == ":" and (labelled or at > mention.end + 1)
    )
    if step and not labelled and (mention.form is not Form.BASE or words[opening.end] not in verb.words[0]):
        after = words[tokens.index_at(step.span[1], at)]
        return step if not step.why and after in BOUNDARIES and mention.form is not Form.PRESENT else None
    return step


def _own_name(passage: Passage, verb: Verb, opening: Opening) -> Step | None:
    """A name that holds its verb: "no lynch"."""
    if opening.words != ["no"] or not verb.slots:
        return None
    name = read_name(passage, verb.slots[0].among, opening.start, expected=False)
    if not name or not name.exact or passage.words[name.end] not in english.SENTENCE_ENDS:
        return None
    order = Order(verb.name, {verb.slots[0].name: name.options[0]})
    return Step([(order,)], passage.tokens.span(name.start, name.end))


def _name_start(passage: Passage, slot: Slot, at: int) -> int:
    """Past ":", "for", and the rest of a label such as "vote to hammer:", unless a name starts with them."""
    words = passage.words
    at += words[at] == ":"
    if words[at] in ("for", "to", "on") and not passage.match(slot.among, at)[0].exact:
        label = words[at : at + 4]
        return at + 1 + (label.index(":") if ":" in label and words[at] == "to" else 0)
    return at


def _read_name(passage: Passage, verb: Verb, start: int, at: int, *, labelled: bool) -> Step | None:
    """The name goes to the matcher whole, since it may hold any mark. It may lie past the marked text."""
    tokens, slot = passage.tokens, verb.slots[0]
    text, names = tokens.text, passage.grammar.vocabulary.get(slot.among, ())
    gap = _GAP.match(text, tokens.ends[at - 1], tokens.ends[at - 1] + LONGEST_NAME)
    first = gap.end() if gap else tokens.ends[at - 1]
    marked = first < tokens.ends[-1]
    typed = text[first : min(tokens.ends[-1] if marked else len(text), first + LONGEST_NAME)].partition(
        NEW_LINE
    )[0]
    match = match_name(typed, names, announced=labelled and marked)
    end = first + match.length

    def step(values: list[str], why: Why | None = None) -> Step:
        options: list[tuple[Order, ...]] = [(Order(verb.name, {slot.name: value}),) for value in values]
        return Step(options, (start, end), why, (first, end) if why else None)

    stand_in = marked and not match.exact and passage.words[at] in english.MYSELF | english.OBJECT_PRONOUNS
    if stand_in and passage.words[at + 1] in BOUNDARIES and passage.words[at] in ("me", "myself", "self"):
        return (
            step([passage.grammar.me])
            if passage.has_me(slot.among) and (labelled or passage.words[at] != "me")
            else None
        )
    name = match.sure or (match.fits[0] if len(match.fits) == 1 and labelled and marked else None)
    if not name:
        meant = typed and (
            (match.fits and (labelled or len(match.fits) > 1 or _is_one_odd_word(typed)))
            or (labelled and marked)
            or (marked and _is_one_odd_word(typed))
        )
        why, values = candidates(match)
        return step(list(values), why) if meant else None
    if (
        (joiner := _ALTERNATIVE.match(text, end))
        and (other := match_name(text[joiner.end() : joiner.end() + LONGEST_NAME], names).sure)
        and other != name
    ):
        return step([name, other], Why.EITHER_OR)
    sure = step([name])
    if _CONDITION_AFTER.match(text, end):
        sure.doubt(Why.CONDITION)
    return sure


def _is_one_odd_word(typed: str) -> bool:
    words = typed.lower().strip(" .!").split()
    return 0 < len(words) < 3 and words[0] not in english.COMMON_WORDS and words[0][0].isalpha()
