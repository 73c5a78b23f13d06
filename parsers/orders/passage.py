"""Stage 1: turns a text into tokens, tagged with the parts that they play in English and in the game."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from parsers.names import NameMatch
from parsers.names.english import ORDINARY_WORDS
from parsers.orders.english import PARTS, PHRASE_STARTS, corrected, parts_of
from parsers.orders.grammar import ALLIES, PLAYERS
from parsers.orders.groups import grouped
from parsers.orders.lexicon import Language, spelt_to
from parsers.orders.numbers import read_number
from parsers.orders.parts import FORMS, GRAMMATICAL, W
from parsers.orders.reading import Why
from parsers.orders.rules import rule
from parsers.orders.tagger import Odds, odds_of
from parsers.orders.tokens import EDGE, Item, Mention, Token, link
from parsers.orders.words import split
from parsers.words import Span

LONGEST_NAME = 80
_STEPS_FOR_A_WORD = 12
_STEPS_TO_TAG_A_WORD = 12
_LOOK_AHEAD = 12
_WIDEST_SPLIT = 4
_PROP = frozenset({W.PROP, W.FILLER, W.MEASURE})
_OF_A_VERB = FORMS | {W.VERB, W.CANCEL, W.CHANGE, W.REPORT, W.KEEP, W.INTENT}
_PLAIN = frozenset(
    {W.NAME, W.ORDER, W.NUMBER, W.CUE, W.PROP, W.FIELD, W.MEASURE, W.QUOTE, W.ORDERS, W.ME, W.WE, W.WILL}
    | {W.WANT, W.BE, W.USING, W.AND, W.PAUSE, W.STOP, W.ARTICLE, W.PREPOSITION, W.FILLER, W.COURTESY}
)
_NEVER_PLAIN = frozenset(
    {W.SLIP, W.NOT, W.HEDGE, W.WAVER, W.UNDO, W.MEANT, W.IF, W.LATER, W.NEXT, W.AGO, W.MUSING, W.MAY}
    | {W.GUESSED, W.OTHERS}
)
_PARTICLES = frozenset({"up", "down", "back", "out", "off", "over", "away", "into", "round"})


class Passage:
    def __init__(self, text: str, span: Span | None, language: Language, *, finds_names: bool = True) -> None:
        self.text, self.language, self._finds_names = text, language, finds_names
        self.span = span = span or (0, len(text))
        self.words, self._spans = split(text, span)
        count, known = len(self.words), language.names.spellings if finds_names else ()
        self.words = [word if word in known else corrected(word) for word in self.words]
        language.spend(_STEPS_FOR_A_WORD * count)
        self.words += [""] * _LOOK_AHEAD  # so that a rule can look ahead without checking
        self._patterns = set(language.lexicon.implied_patterns)
        """Those of the verbs that may be meant so far."""
        tokens, at = [EDGE], 0
        while at < count:
            token, at = self._token_at(at, tokens[-1])
            tokens.append(token)
        link(tokens[1:])
        self.tokens = grouped(tokens[1:], language)
        for token in self.tokens:
            if token.word in language.lexicon.spellings and not token.items:
                self._find_split_verbs(token)
            if token.after.word == ":" and not token.has(W.SELF):
                _make_label(token)
            elif W.VERB in token.tags and _IS_NOUN(token):
                token.tags = token.tags - _OF_A_VERB | {W.NOUN}
            elif token.word == "too" and not token.after.has(W.STOP, W.PAUSE, W.AND, W.COURTESY):
                token.tags -= {W.ADD, W.LIKEWISE}

    @cached_property
    def has_words_over(self) -> bool:
        """It has more in it than the game's own words, courtesies and the small words between."""
        return any(
            _PLAIN.isdisjoint(one.tags) or not _NEVER_PLAIN.isdisjoint(one.tags) for one in self.tokens
        )

    @cached_property
    def odds(self) -> dict[Token, Odds]:
        """Asked for only where there are words over, as most orders have none."""
        self.language.spend(_STEPS_TO_TAG_A_WORD * len(self.tokens))
        return dict(zip(self.tokens, odds_of(self.tokens), strict=True))

    def typed(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def match(self, kind: str | None, start: int) -> NameMatch:
        """The name that starts at a place in the text."""
        return self.language.match(self.text[start : min(start + LONGEST_NAME, self.span[1])], kind)

    def _shape(self, at: int) -> tuple[int, dict[str, Sequence[str]]]:
        """The word after the longest match of a slot's pattern, and the text by each pattern that it fits."""
        start, patterns = self._spans[at][0], self._patterns or self.language.lexicon.patterns
        matches = {one: _compiled(one).match(self.text, start, self.span[1]) for one in patterns}
        end = max((match.end() for match in matches.values() if match), default=start)
        found = {one: match for one, match in matches.items() if match and match.end() == end > start}
        return self._word_at(end, at) if found else 0, {one: [match[0]] for one, match in found.items()}

    def _word_at(self, position: int, at: int) -> int:
        """The first word after `at` that starts at or after a position in the text."""
        at += 1
        while self.words[at] and self._spans[at][0] < position:
            at += 1
        return at

    def _token_at(self, at: int, before: Token) -> tuple[Token, int]:
        """The longest phrase, number, cue, verb or name that starts here, and the word after it."""
        words, lexicon, word = self.words, self.language.lexicon, self.words[at]
        phrase_end, parts = self._phrase(at)
        may_count = W.NUMBER in parts or word in ("a", "half")
        number, number_end = (read_number(words, at) if may_count else None) or (None, 0)
        verb_end, mentions = lexicon.longest(word, words, at) if word in lexicon.spellings else (0, [])
        cue_end = next((at + len(cue) for cue in lexicon.cues.get(word, ()) if self._has(cue, at)), 0)
        name_end, values = self._name(at, before, verb_end) if self._finds_names else (0, {})
        end = max(phrase_end, number_end, verb_end, cue_end, name_end)
        token = self._token(at, end, parts if end == phrase_end else frozenset(), before)
        if end == number_end:
            token.number, token.tags = number, token.tags | {W.NUMBER}
        if end == cue_end:
            token.tags = token.tags - {W.UNKNOWN} | {W.CUE, W.FILLER}
        if end > phrase_end and end in (cue_end, verb_end):  # "my other stone"
            token.tags = token.tags.union(*(parts_of(one) & {W.REMAINDER, W.ADD} for one in words[at:end]))
            token.tags |= {W.REMAINDER} if words[end - 2] == "one" else set()
        is_a_noun = token.has(W.MEASURE) and not before.has("to", W.WE, W.WILL)
        if is_a_noun and _is_numbered(words, end + (words[end] == ":"), self.language):
            verb_end = 0  # "turn 3"
        if words[end - 1] in self.language.grammar.props:
            token.tags = (
                token.tags | {W.PROP} if end == verb_end else token.tags - {W.UNKNOWN, W.VERB} | _PROP
            )
        is_listed = end == name_end and lexicon.patterns.isdisjoint(values)
        is_verb = end == verb_end and not (is_listed and _is_rather_a_name(token, mentions, words[end]))
        if is_verb:
            _make_verb(token, mentions, parts_of(word))
            for mention in mentions if lexicon.patterns else ():
                self._patterns.update(
                    slot.pattern for slot in self.language.verbs[mention.verb].slots if slot.pattern
                )
        if end == name_end and not (is_verb and is_listed and not before.has(W.PLAYER)):
            return self._named(token, values, end)
        if not self._finds_names:
            return (W.UNKNOWN in token.tags and self._misspelt_verb(token, at)) or (token, end)
        if W.ME in token.tags and self.language.me:
            token.items = (Item(self.language.me, token.span),)
        elif end == at + 1 and (token.is_content or W.TITLE in token.tags) and not is_verb:
            return self._guessed(token, at)
        return token, end

    def _token(self, at: int, end: int, parts: frozenset[W], before: Token) -> Token:
        start, stop = self._spans[at]
        word = " ".join(self.words[at:end])
        tags = {word, *parts}
        if self.text[start].isupper() and not before.has(W.STOP, ":", "-", "(", W.QUOTE):
            tags |= set() if self.text[start:stop].isupper() or self.words[at] == "i" else {W.TITLE}
        token = Token(word, (start, self._spans[end - 1][1]), at, frozenset(tags))
        token.before = before
        return token

    def _has(self, phrase: Sequence[str], at: int) -> bool:
        return tuple(self.words[at : at + len(phrase)]) == phrase

    def _phrase(self, at: int) -> tuple[int, frozenset[W]]:
        phrase, end, longest = self.words[at], at + 1, (at + 1, parts_of(self.words[at]))
        while phrase in PHRASE_STARTS:
            phrase, end = f"{phrase} {self.words[end]}", end + 1
            longest = (end, PARTS[phrase]) if phrase in PARTS else longest
        return longest

    def _name(self, at: int, before: Token, verb_end: int) -> tuple[int, Mapping[str, Sequence[str]]]:
        start = self._spans[at][0]
        end, found = self._shape(at) if self.language.lexicon.patterns else (0, {})
        end, found = (0, {}) if 0 < verb_end < end else (end, found)
        for words, values in self.language.names.spellings.get(self.words[at], ()):
            if at + len(words) >= end and self._has(words, at):
                # A player may be called Will, but is then not meant by every "will".
                is_small = len(words) == 1 and not GRAMMATICAL.isdisjoint(PARTS.get(words[0], ()))
                is_its_own = any(
                    name.casefold() == words[0] != name for names in values.values() for name in names
                )
                is_set_off = W.ORDER in before.tags or (self.text[start].isupper() and not before.has(W.STOP))
                if is_set_off or not (is_small and is_its_own):
                    return at + len(words), {**found, **values} if at + len(words) == end else values
        return end, found

    def _named(self, token: Token, values: Mapping[str, Sequence[str]], end: int) -> tuple[Token, int]:
        """It may be only the start of a longer name that is misspelt: "west tunel"."""
        may_go_on = token.word in self.language.names.words and W.UNKNOWN in parts_of(self.words[end])
        if may_go_on and (longer := self._misspelt_name(token, token.first, True)) and longer[1] > end:
            return longer
        self._make_name(token, Item(values, token.span))
        return token, end

    def _make_name(self, token: Token, item: Item) -> None:
        language, tags = self.language, {token.word, W.NAME}
        if any([*names] == language.me.get(kind) for kind, names in item.values.items()):
            tags.add(W.SELF)
        elif PLAYERS in item.values:
            tags |= {W.PLAYER, W.ALLY} if ALLIES in item.values else {W.PLAYER}
        elif not language.lexicon.subject_kinds.isdisjoint(item.values):
            tags.add(W.UNIT)
        is_common = token.mentions or token.has(W.OTHERS, W.NOBODY, W.ALL, W.VAGUE, W.WE)
        kept = token.tags if is_common else token.tags & {W.TITLE, W.LEDGER, W.FIELD}
        token.tags = kept | tags
        token.items = (item,)

    def _guessed(self, token: Token, at: int) -> tuple[Token, int]:
        """A word that is not the game's may be one of its names or verbs, cut short or misspelt."""
        lexicon, lead, is_unknown = self.language.lexicon, token.lead, W.UNKNOWN in token.tags
        if is_unknown and token.word[:2] == "un" and token.word[2:] in lexicon.spellings:  # "unprotect"
            token.tags = frozenset({token.word, W.CANCEL, W.VERB, W.BASE, W.ORDERS})
            return token, at + 1
        is_listed = lead.has(W.AND, ",") and W.NAME in lead.before.tags
        is_expected = is_listed or lead.has(W.ORDER, W.PREPOSITION, W.NUMBER, W.MOTION, ":", "-", W.GUESSED)
        if is_unknown and not is_expected and (misspelt := self._misspelt_verb(token, at)):
            return misspelt
        kinds = self.language.names.words.get(token.word, set())
        is_a_person = is_unknown and not kinds.isdisjoint((PLAYERS, *lexicon.subject_kinds))
        is_a_subject = self.words[at + 1] in lexicon.spellings
        is_placed = is_expected or is_a_subject or W.TITLE in token.tags or token.word[-1].isdigit()
        is_like_one = is_unknown or kinds or (W.TITLE in token.tags and W.ORDER in lead.tags)
        may_be_one = (is_placed or is_a_person) and is_like_one
        if may_be_one and (named := self._misspelt_name(token, at, bool(kinds))):
            return named
        return (is_unknown and is_expected and self._misspelt_verb(token, at)) or (token, at + 1)

    def _misspelt_name(self, token: Token, at: int, is_part: bool) -> tuple[Token, int] | None:
        start, words, language = token.span[0], self.words, self.language
        match = self.match(None, start)
        end = self._word_at(start + match.length, at)
        if end > at + 1 and not match.exact and words[at + 1] in language.lexicon.spellings and is_part:
            match, end = language.match(self.typed(token.span), None), at + 1  # "Bors disbands"
        last = end + 1 + (words[end + 1] == "the")
        if words[end] == "of" and (turned := language.match(f"{words[last]} {words[at]}", None)).exact:
            match, end = turned, last + 1  # "the tunnel of the west"
        is_evident = is_part or W.TITLE in token.tags
        is_an_object = end == at + 1 and W.ORDER in token.lead.tags
        is_an_owner = words[at + 1] == "'s" and not is_part  # "the Baron's hall"
        is_a_player = match.sure and PLAYERS in language.names.kinds[match.sure]
        is_a_thing = is_a_player and token.before.has(W.MY) and not is_evident  # "my gun"
        if not match.fits or is_an_owner or is_a_thing or not (match.sure or is_evident or is_an_object):
            return None
        kinds = dict.fromkeys(kind for name in match.fits for kind in language.names.kinds[name])
        matches = {kind: match if match.sure else self.match(kind, start) for kind in kinds}
        matches = {kind: one for kind, one in matches.items() if one.sure} or matches
        values = {
            kind: one.fits if len(one.fits) > 1 or one.sure else one.ranked for kind, one in matches.items()
        }
        why = None if any(one.sure or len(one.fits) > 1 for one in matches.values()) else Why.NO_NAME
        token = self._token(at, end, frozenset(), token.before)
        self._make_name(token, Item(values, token.span, why))
        is_rare = is_part and words[at] not in ORDINARY_WORDS
        is_plain = is_rare or W.TITLE in token.tags or end > at + 1 or words[at][-1].isdigit()
        token.tags |= set() if is_plain else {W.GUESSED}
        return token, end

    def _misspelt_verb(self, token: Token, at: int) -> tuple[Token, int] | None:
        lexicon = self.language.lexicon
        found = [lexicon.longest(known, self.words, at) for known in lexicon.meant_by(token.word)]
        end = max((end for end, _ in found), default=0)
        mentions = [
            one for stop, some in found if stop == end for one in some if one.form not in (W.PAST, W.FATE)
        ]
        if not mentions or token.before.has(W.ARTICLE):
            return None
        token = self._token(at, end, frozenset({W.GUESSED, W.UNKNOWN}), token.before)
        token.mentions = mentions
        return token, end

    def _find_split_verbs(self, token: Token) -> None:
        """As in "bring Ada back", "take Ada's keys", "command Ada to kneel" and "send Ada a ping"."""
        found = []
        for rest, mention in self.language.lexicon.spellings[token.word]:
            rest = rest[:-1] if len(rest) > 1 and rest[-1] == "to" else rest
            if rest and (len(rest) > 1 or rest[0] in _PARTICLES or W.PREPOSITION not in parts_of(rest[0])):
                found += [mention._replace(rest=later) for later in [self._later_words(token, rest)] if later]
        if found:
            _make_verb(token, [*found, *token.mentions], token.tags)

    def _later_words(self, token: Token, rest: tuple[str, ...]) -> list[Token]:
        has_object = False
        for later in token.onwards(_WIDEST_SPLIT + 1):
            if has_object and (end := spelt_to(rest, self.words, later.first)):
                return [one for one in (later, *later.onwards(len(rest) + 1)) if one.first < end]
            if not later.has(W.NAME, W.HIM, W.ME, W.ARTICLE, W.UNKNOWN, W.COMMON, W.OWNED, W.FILLER, "'s"):
                break
            has_object |= later.has(W.NAME, W.HIM, W.ME, W.UNKNOWN)
        return []


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?!\w)", re.IGNORECASE)


def _make_verb(token: Token, mentions: Sequence[Mention], head: frozenset[str]) -> None:
    """`head` is the tags of its first word, of which the manner of verb holds for all of it."""
    forms = {one.form for one in mentions}
    manner = {W.MOTION, W.ESCORT, W.INTENT} if token.word.endswith(" to") else {W.MOTION, W.ESCORT}
    tags = {W.ORDER, *forms, *(head & manner)} | (set() if forms == {W.NOUN} else {W.VERB})
    token.mentions, token.tags = mentions, token.tags - FORMS - {W.UNKNOWN} | tags


def _is_rather_a_name(token: Token, mentions: Sequence[Mention], following: str) -> bool:
    """As in "the Mines", "grik: mines" and "scout goes east"."""
    is_described = token.before.before.has(W.ARTICLE) and not token.before.has(W.NAME)
    is_sent = following == "to" and token.before.has(W.STOP)
    is_listed = following == "and" and token.before.has(W.UNIT)
    if is_described or is_sent or is_listed or W.PRESENT in parts_of(following):
        return True
    is_inflected = all(one.form is not W.BASE for one in mentions) and not token.before.has(W.HE, W.NAME)
    return is_inflected or W.TITLE in token.tags or token.before.has(W.ARTICLE, W.NUMBER, "(")


def _is_numbered(words: Sequence[str], at: int, language: Language) -> bool:
    return W.NUMBER in parts_of(words[at]) and words[at + 1] not in language.names.spellings


def _make_label(token: Token) -> None:
    """As in "Troops: ..." and "Ability used: ..."."""
    token.tags -= {W.CHANGE} if W.ORDERS in token.tags else set()
    if W.FIELD in token.tags or (W.FIELD in token.before.tags and not token.has(W.NAME, W.ORDER)):
        kept = token.tags & {
            token.word,
            W.ORDERS,
            W.LEDGER,
            W.TELLING,
            W.PREPOSITION,
            W.SOURCE,
            W.ORDER,
            W.NOUN,
        }
        token.items, token.tags = (), kept | {W.FIELD}


_IS_NOUN = rule("""
    no   tags:AUXILIARY|WILL
    yes  before:that|this|her|these tags:BASE !before.before:INTENT|WANT   # "that scan", not "let her rest"
    no   before:that|this|her|these|those
    no   before:'s|PREPOSITION tags:ONGOING
    no   before:for tags:BASE after:NAME|ME|STOP                           # "a stone for scan Ada"
    yes  before:'s|PREPOSITION !before:to|FILLER|VERB                      # "today's pursuit", "by order"
    yes  before:ARTICLE|PRAISE                                             # "my kill", "nice move"
    yes  before:FILLER|REMAINDER !before:PROP before.before:ARTICLE        # "a quick scan"
    yes  before.is_content before.before:a|an|one tags:BASE                # "a blind shot"
    yes  before:one|more|much|single|no tags:BASE !after:SELF              # "one attack"
""")
