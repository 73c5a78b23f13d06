"""A marked vote is read whole, apart from the clauses around it, since a forum name may hold any mark."""

import re
from itertools import takewhile

from parsers.names.english import ORDINARY_WORDS
from parsers.orders.draft import Step
from parsers.orders.english import PARTS
from parsers.orders.grammar import Slot, Verb
from parsers.orders.lexicon import Language
from parsers.orders.parts import W
from parsers.orders.passage import LONGEST_NAME, Passage
from parsers.orders.reading import Why
from parsers.orders.tokens import EDGE, Mention, Token
from parsers.orders.values import Found, candidates
from parsers.orders.votes import is_like_a_vote
from parsers.orders.words import words_of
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
_BEFORE_A_VOTE = (W.WE, W.FILLER, W.COURTESY, W.WILL, W.QUOTE, W.UNDO, W.SLIP)
_ENDS_A_VOTE = (W.STOP, W.PAUSE, W.AND, W.REASON)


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
    passage, tick = Passage(text, span, language, finds_names=False), _TICK.match(text, span[0])
    found = {token: _mention(passage, token) for token in passage.tokens}
    mentions = {token: (language.verbs[one.verb], one) for token, one in found.items() if one}
    if all(token.before.word == "no" for token in mentions):
        step = name_alone(text, (tick.end() if tick else span[0], span[1]), language, is_ticked=bool(tick))
        if step and (tick or not step.question):
            return [step]
    if any(verb.in_thread and not is_like_a_vote(verb) for verb, _ in mentions.values()):
        return None
    if not mentions or any(token.before.word == "my" and token.after.word != ":" for token in mentions):
        return None
    steps: list[Step] = []
    for token, (verb, mention) in mentions.items():
        is_free = not steps or token.span[0] >= steps[-1].span[1]
        if is_free and verb.in_thread and (step := _marked_order(passage, verb, mention.form, token)):
            steps.append(step)
    return steps


def _mention(passage: Passage, token: Token) -> Mention | None:
    """A label may be misspelt, or have run into the word before it: "VOET:", "UNVOTE: AdaVOTE: Bo"."""
    spellings, is_labelled = passage.language.lexicon.spellings, token.after.word == ":"
    if W.UNKNOWN in token.tags and is_labelled:
        label = max(filter(token.word.endswith, spellings), key=len, default="")
        is_capitalised = label and passage.typed(token.span)[-len(label)].isupper()
        if is_capitalised and W.PRETENCE not in PARTS.get(token.word.removesuffix(label), ()):
            return spellings[label][0][1]._replace(form=W.BASE)
        if token.word == "v" and token.before is EDGE and "vote" in spellings:
            return spellings["vote"][0][1]._replace(form=W.BASE)
    is_placed = W.ORDER in token.tags or is_labelled or token.before.has(W.EDGE, "[")
    return next((one for one in token.mentions if is_placed and not one.rest), None)


def name_alone(text: str, span: Span, language: Language, *, is_ticked: bool = False) -> Step | None:
    """A candidate's name and nothing else. It is a sure vote if it holds the verb, as "no lynch" does."""
    verb = next((one for one in language.verbs if is_like_a_vote(one) and one.slots and one.examples), None)
    typed = text[span[0] : span[1]].rstrip(" .!?;\n")
    start = span[0] + len(typed) - len(typed := typed.lstrip())
    if not verb or "@" in text[max(0, start - 2) : start + 1] or not (is_ticked or len(typed) < LONGEST_NAME):
        return None
    words, names = words_of(typed[:LONGEST_NAME]), language.names
    if not is_ticked and not (words and (words[0] in names.spellings or words[0] in names.words)):
        return None
    match = language.match(typed, verb.slots[0].among)
    if not match.fits or not (is_ticked or match.length >= len(typed)):
        return None
    is_sure = match.sure and (is_ticked or (match.exact and words[-1] in language.lexicon.spellings))
    span = start, start + match.length
    name = Found(list(match.fits), why=None if is_sure else Why.UNCLEAR, span=span)
    return Step(verb, {verb.slots[0].name: name}, span=span, marked=True)


def _marked_order(passage: Passage, verb: Verb, form: W, token: Token) -> Step | None:
    text, start, labelled = passage.text, token.span[0], token.after.word == ":"
    is_count = form is W.ONGOING and (
        token.before.word == "not" or any(one.word == ":" for one in token.after.onwards(3))
    )
    if form not in (W.BASE, W.ONGOING) or is_count or W.PRETENCE in token.before.tags:
        return None
    clause = list(
        takewhile(lambda one: not one.has(W.STOP, W.PAUSE, W.AND, W.SO, W.BUT), token.backwards(_REACH))
    )
    opening = takewhile(lambda one: W.ORDER not in one.tags, reversed(clause))
    is_talk = not all(one.has(*_BEFORE_A_VOTE) for one in opening) or (form is W.ONGOING and clause)
    is_talk = is_talk and [one.word for one in clause] != ["am", "i"]
    if not labelled and (is_talk or _REFUSAL.search(text, max(0, start - _REACH), start)):
        return None
    # "VOTE" may be followed by anything, but "lynch" and "voting" are as often the start of a remark.
    formal = labelled or (form is W.BASE and token.word.replace(" ", "") in verb.words[0].replace(" ", ""))
    if not verb.slots:
        is_whole = formal or token.after.has(*_ENDS_A_VOTE) or token.word.endswith(" off")
        step = Step(verb, span=token.span, marked=True)
        if goes_on := not is_whole and " my " in token.word and W.SOURCE in token.after.tags:
            step.doubt(Why.UNREAD, passage.span)  # "I withdraw my vote from Ada and cast it against Bo"
        return step if is_whole or goes_on else None
    name = _marked_name(passage, verb.slots[0], token)
    if not name or not (formal or (not name.why and _after(name.span, token).has(*_ENDS_A_VOTE))):
        return None
    step = Step(verb, {verb.slots[0].name: name}, span=(start, name.span[1]), marked=True)
    may_be_anothers = not labelled or text.endswith("said ", 0, start)
    if may_be_anothers and _NOT_YET.search(text, max(0, start - _REACH), start):
        name.why = name.why or Why.CONDITION
    name.span = name.span if name.why in (Why.NO_NAME, Why.SEVERAL_NAMES) else step.span
    return step


def _after(span: Span, token: Token) -> Token:
    return next((one for one in token.onwards(LONGEST_NAME) if one.span[0] >= span[1]), EDGE)


def _marked_name(passage: Passage, slot: Slot, verb: Token) -> Found | None:
    """After a label ("VOTE:"), whatever follows was meant as a name. It may be outside the marks."""
    text, language, labelled = passage.text, passage.language, verb.after.word == ":"
    lead = verb.after if labelled else verb
    if lead.after.has("for", "to", "on") and not passage.match(slot.among, lead.after.span[0]).exact:
        colon = next((one for one in lead.onwards(4) if one.word == ":" and lead.after.word == "to"), None)
        lead, labelled = (colon, True) if colon else (lead.after, labelled)  # "vote to hammer:"
    line = _NAME.match(text, lead.span[1], lead.span[1] + LONGEST_NAME)
    assert line
    first, start, is_marked = lead.after, line.start(1), line.start(1) < passage.span[1]
    typed = text[start : min(line.end(1), passage.span[1]) if is_marked else line.end(1)]
    announced = labelled and is_marked and bool(typed)
    match = language.match(typed, slot.among, announced=announced)
    found = Found([], span=(start, start + match.length))
    is_oneself = first.has("myself", "self") or (first.word == "me" and labelled)  # "vote me" is a dare
    is_nameless = len(typed.split()) < 3 and W.UNKNOWN in first.tags and first.word not in ORDINARY_WORDS
    if not match.exact and is_oneself and first.after.has(*_ENDS_A_VOTE):
        found.options = list(language.me.get(slot.among, ()))
    elif W.ORDER in first.tags and not match.exact:
        return None  # "VOTE: Vote: Ada"
    elif match.sure or (announced and len(match.fits) == 1):
        found.options, end = [match.fits[0]], found.span[1]
        alternative = _ALTERNATIVE.match(text, end, end + LONGEST_NAME)
        if alternative and (other := language.match(alternative[1], slot.among).sure) not in (
            None,
            match.fits[0],
        ):
            found.options, found.why = [match.fits[0], str(other)], Why.EITHER_OR
        elif _CONDITION.match(text, end) or (not labelled and _LATER.match(text, end)):
            found.why = Why.CONDITION
    elif announced or len(match.fits) > 1 or ((is_marked or match.fits) and is_nameless):
        found.why, names = candidates(match)
        found.options = list(names)
    return found if found.options else None
