"""A marked vote is read whole, apart from the clauses around it, since a forum name may hold any mark."""

import re
from itertools import takewhile

from parsers.names.english import ORDINARY_WORDS
from parsers.orders.draft import Step
from parsers.orders.english import PARTS, W
from parsers.orders.grammar import Verb
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.order import Order
from parsers.orders.passage import LONGEST_NAME, Language, Passage
from parsers.orders.reading import Why
from parsers.orders.values import Found, candidates
from parsers.orders.votes import is_like_a_vote
from parsers.words import OwnWords, Span

_TAGGED = re.compile(r"##[^\n#]+|^[ \t]*\[[xX]\][^\n]+", re.MULTILINE)
_TICK = re.compile(r"[ \t]*\[[xX]\]")
_QUOTING = re.compile(r"""(?:^> *|(?<!\S)["“])\Z""", re.MULTILINE)
_NAME = re.compile(r"[\s:;,.=>-]*([^\n]*)")
_ALTERNATIVE = re.compile(r"[ ,/]+or[ /]+([^\n]*)", re.IGNORECASE)
_CONDITION = re.compile(
    r" *(?:only )?(?:if|unless) (?!you|u|ya|not)[^,.!?\n]{1,50}(?:[.!\n]|$)"
    r"|[ ,]*(?:(?:but )?only if|unless (?!i\b)|provided|as long as)",
    re.IGNORECASE,
)
_LATER = re.compile(r" +(?:tomorrow|later)\b", re.IGNORECASE)
_REFUSAL = re.compile(r"(?:\bnot|n['’]t|\bnever|\bif (?:i|you|we))(?: going)?(?: to)? *\Z", re.IGNORECASE)
_NOT_YET = re.compile(
    r"(?:\b(?!That)(?:[Ss]?[Hh]e|[Yy]ou|[A-Z]\w+) (?:said|wrote):?"
    r"|(?i:\bif) [^.!?\n]*(?:['’]ll|\bwill)) *\Z"
)
_REACH = 80
_BEFORE_A_VOTE = frozenset({W.WE, W.FILLER, W.COURTESY, W.WILL, W.QUOTE, W.UNDO, W.SLIP})


def marked_spans(words: OwnWords) -> list[Span]:
    """In order and apart from each other, without those that open a quotation."""
    spans: list[Span] = []
    for start, end in sorted([*words.marked, *(line.span() for line in _TAGGED.finditer(words.text))]):
        if _QUOTING.search(words.text, max(0, start - 4), start):
            continue
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def read_marked(text: str, span: Span, language: Language) -> list[Step] | None:
    """None if the span is prose: it has no vote in it, or has other orders too."""
    passage = Passage(text, span, language)
    found = {at: _longest(passage, at) for at in range(passage.count)}
    mentions = {at: (language.verbs[one.verb], one) for at, one in found.items() if one}
    if any(verb.in_thread and not is_like_a_vote(verb) for verb, _ in mentions.values()):
        return None
    if any(passage.words[at - 1] == "my" and passage.words[at + 1] != ":" for at in mentions):
        return None
    if not mentions and (step := name_alone(passage, is_ticked=bool(_TICK.match(text, span[0])))):
        return [step] if not step.why or _TICK.match(text, span[0]) else None
    steps: list[Step] = []
    for at, (verb, mention) in mentions.items():
        is_free = not steps or passage.starts[at] >= steps[-1].span[1]
        if is_free and verb.in_thread and (step := _marked_order(passage, verb, mention)):
            steps.append(step)
    return steps if mentions else None


def _longest(passage: Passage, at: int) -> Mention | None:
    """A label may be misspelt, or have run into the word before it: "VOET:", "UNVOTE: AdaVOTE: Bo"."""
    word, lexicon = passage.words[at], passage.language.lexicon
    mentions = passage.mentions.get(at, [])
    if passage.words[at : at + 2] == ["v", ":"] and at == 0 and "vote" in lexicon.spellings:
        return Mention(lexicon.spellings["vote"][0][0], Form.BASE, (at,))
    if not mentions and passage.is_unknown(at) and (at == 0 or passage.words[at + 1] == ":"):
        label = max(filter(word.endswith, lexicon.spellings), key=len, default="")
        if (
            label
            and passage.words[at + 1] == ":"
            and passage.typed(at, at + 1)[-len(label)].isupper()
            and W.PRETENCE not in PARTS.get(word.removesuffix(label), ())
        ):
            return Mention(lexicon.spellings[label][0][0], Form.BASE, (at,))
        mentions = lexicon.mentions(passage, at, misspelt=True)
    return max(mentions, key=lambda mention: len(mention.tokens), default=None)


def name_alone(passage: Passage, *, is_ticked: bool = False) -> Step | None:
    """A candidate's name and nothing else. It is a sure vote if it holds the verb, as "no lynch" does."""
    verb = next(
        (verb for verb in passage.language.verbs if is_like_a_vote(verb) and verb.slots and verb.examples),
        None,
    )
    at = 3 if is_ticked else 0
    if (
        not verb
        or "@" in passage.text[max(0, passage.starts[0] - 2) : passage.starts[0]]
        or not (is_ticked or at in passage.named or passage.words[at] == "no")
    ):
        return None
    match, end = passage.match(verb.slots[0].among, at)
    if not match.fits or not (
        is_ticked or all(W.STOP in parts for parts in passage.parts[end : passage.count])
    ):
        return None
    is_sure = match.sure and (
        is_ticked or (match.exact and passage.words[end - 1] in passage.language.lexicon.spellings)
    )
    options = [(Order(verb.name, {verb.slots[0].name: name}, marked=True),) for name in match.fits]
    return Step(list(options), passage.span(at, end), verb, None if is_sure else Why.UNCLEAR)


def _marked_order(passage: Passage, verb: Verb, mention: Mention) -> Step | None:
    words, text, at, after = passage.words, passage.text, mention.tokens[0], mention.tokens[-1] + 1
    start, labelled = passage.starts[at], words[after] == ":"
    first = at
    while first and not passage.has(first - 1, W.STOP, W.PAUSE, W.AND, W.SO, W.BUT):
        first -= 1
    is_count = mention.form is Form.ONGOING and (
        words[at - 1] == "not" or ":" in words[after + 1 : after + 4]
    )
    if mention.form not in (Form.BASE, Form.ONGOING) or is_count:
        return None
    opening = takewhile(lambda before: before not in passage.mentions, range(first, at))
    is_own = all(passage.parts[before] & _BEFORE_A_VOTE for before in opening)
    is_talk = not is_own or (mention.form is Form.ONGOING and at > first)
    if passage.has(at - 1, W.PRETENCE) and at:
        return None
    if not labelled and (is_talk or _REFUSAL.search(text, max(0, start - _REACH), start)):
        return None
    # "VOTE" may be followed by anything, but "lynch" and "voting" are as often the start of a remark.
    formal = labelled or (mention.form is Form.BASE and words[at] in verb.words[0])
    if not verb.slots:
        is_plain = formal or _ends_here(passage, after)
        return Step([(Order(verb.name, marked=True),)], passage.span(at, after), verb) if is_plain else None
    name = _marked_name(passage, verb.slots[0].among, after, labelled=labelled)
    if not name or not (formal or (not name.why and _ends_here(passage, name.end))):
        return None
    may_be_anothers = not labelled or text.endswith("said ", 0, start)
    if may_be_anothers and _NOT_YET.search(text, max(0, start - _REACH), start):
        name.why = name.why or Why.CONDITION
    options = [(Order(verb.name, {verb.slots[0].name: value}, marked=True),) for value in name.options]
    about_name = name.why in (Why.NO_NAME, Why.SEVERAL_NAMES)
    return Step(list(options), (start, name.span[1]), verb, name.why, name.span if about_name else None)


def _ends_here(passage: Passage, at: int) -> bool:
    return passage.has(at, W.STOP, W.PAUSE, W.AND, W.REASON)


def _marked_name(passage: Passage, kind: str, at: int, *, labelled: bool) -> Found | None:
    """After a label ("VOTE:"), whatever follows was meant as a name. It may be outside the marks."""
    words, text, language = passage.words, passage.text, passage.language
    at += words[at] == ":"
    if words[at] in ("for", "to", "on") and not passage.match(kind, at)[0].exact:
        relabelled = words[at] == "to" and ":" in words[at : at + 4]  # "vote to hammer:"
        at, labelled = (words.index(":", at) + 1, True) if relabelled else (at + 1, labelled)
    line = _NAME.match(text, passage.ends[at - 1], passage.ends[at - 1] + LONGEST_NAME)
    assert line
    start, is_marked = line.start(1), line.start(1) < passage.ends[-1]
    typed = text[start : min(line.end(1), passage.ends[-1]) if is_marked else line.end(1)]
    announced = labelled and is_marked and bool(typed)
    match = language.match(typed, kind, announced=announced)
    span = start, start + match.length
    found = Found([], at, passage.index_at(span[1], at), span=span)
    is_oneself = words[at] in ("myself", "self") or (words[at] == "me" and labelled)  # "vote me" is a dare
    if not match.exact and is_oneself and _ends_here(passage, at + 1) and language.me_among(kind):
        found.options = [language.me_among(kind)]
    elif at in passage.mentions and not match.exact:
        return None  # "VOTE: Vote: Ada"
    elif match.sure or (announced and len(match.fits) == 1):
        found.options = [match.fits[0]]
        alternative = _ALTERNATIVE.match(text, span[1], span[1] + LONGEST_NAME)
        if alternative and (other := language.match(alternative[1], kind).sure) not in (None, match.fits[0]):
            found.options, found.why = [match.fits[0], str(other)], Why.EITHER_OR
        elif _CONDITION.match(text, span[1]) or (not labelled and _LATER.match(text, span[1])):
            found.why = Why.CONDITION
    elif (
        announced
        or len(match.fits) > 1
        or (
            (is_marked or match.fits)
            and len(typed.split()) < 3
            and passage.is_unknown(at)
            and words[at] not in ORDINARY_WORDS
        )
    ):
        found.why, names = candidates(match)
        found.options = list(names)
    return found if found.options else None
