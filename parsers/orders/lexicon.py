"""A grammar's verbs, cues and names, compiled so that one look-up tells whether a word begins one."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA

from parsers.limits import MAX_READING_STEPS, Unreadable
from parsers.names import Name, NameMatch, match_name
from parsers.names.english import FUNCTION_WORDS, ORDINARY_WORDS, TITLES
from parsers.orders.english import PARTS
from parsers.orders.grammar import ALLIES, PLAYERS, Grammar, Takes, Verb
from parsers.orders.inflection import inflections
from parsers.orders.parts import W
from parsers.orders.tokens import Mention
from parsers.orders.words import words_of

Words = tuple[str, ...]

_ARTICLES = frozenset({"a", "an", "the", "my", "our", "his", "her", "their", "its", "one", "some", "another"})
_LONG_WORD = 8
"""From this length a verb may have two letters wrong."""
_STEPS_FOR_A_LOOSE_NAME = 18


class Verbs:
    """All that follows from the verbs alone, whichever of them are in season."""

    def __init__(self, verbs: Sequence[Verb]) -> None:
        self.spellings: dict[str, list[tuple[Words, Mention]]] = {}
        for place, verb in enumerate(verbs):
            for words, form in _spellings(verb.words, verb.nouns, verb.fates).items():
                self.spellings.setdefault(words[0], []).append((words[1:], Mention(place, form)))
        self.commands = {
            frozenset((word, *rest))
            for word, found in self.spellings.items()
            for rest, mention in found
            if mention.form in (W.BASE, W.ONGOING)
        }
        """The words of each spelling that can command, for a quick test of a line."""
        slots = [slot for verb in verbs for slot in verb.slots]
        cues = {cue for verb in verbs for cues in verb.cues.values() for cue in cues}
        self.cues = by_first_word(tuple(cues - {lead for slot in slots for lead in slot.after}))
        self.kinds = tuple(dict.fromkeys([PLAYERS, ALLIES, *(slot.among for slot in slots)]))
        self.subject_kinds = {slot.among for slot in slots if slot.subject}
        self.is_by_unit = bool(self.subject_kinds - {PLAYERS})
        """Orders are given unit by unit, so a new one leaves those of the others standing."""
        self.counted_kinds = {slot.among for slot in slots if slot.takes is Takes.AMOUNTS}
        self.patterns = {slot.pattern for slot in slots if slot.pattern}
        self.implied_patterns = {slot.pattern for verb in verbs if verb.implied for slot in verb.slots} - {""}
        self.meant_by = lru_cache(maxsize=2048)(self._meant_by)

    def longest(self, first: str, words: Sequence[str], at: int) -> tuple[int, list[Mention]]:
        """Where the longest verb ends whose first word is the one at `at`, and each verb that it may be."""
        spelt = [
            (end, rest, one)
            for rest, one in self.spellings.get(first, ())
            if (end := spelt_to(rest, words, at + 1))
        ]
        longest = max((end for end, _, _ in spelt), default=0)
        found = [(rest, mention) for end, rest, mention in spelt if end == longest]
        exact = [mention for rest, mention in found if not rest or rest[-1] == words[longest - 1]]
        return longest, exact or [mention for _, mention in found]

    def _meant_by(self, word: str) -> list[str]:
        """The words of which it may be a typo, or the start: "prot"."""
        if len(word) < 3 or word in FUNCTION_WORDS or word in ORDINARY_WORDS:
            return []
        return [
            known
            for known in self.spellings
            if known[0] == word[0] and len(known) > 3
            if OSA.distance(word, known, score_cutoff=2) <= (2 if len(known) >= _LONG_WORD else 1)
            or (len(word) > 3 and len(known) > len(word) + 2 and known.startswith(word))
        ]


class Names:
    def __init__(self, vocabulary: tuple[tuple[str, tuple[Words, ...]], ...]) -> None:
        """Each name is given as its value and then its aliases."""
        found: dict[Words, dict[str, list[str]]] = {}
        self.words: dict[str, set[str]] = {}
        """The single words of longer names, with their vocabularies."""
        self.kinds: dict[str, list[str]] = {}
        aliases: dict[str, dict[str, None]] = {}
        for kind, names in vocabulary:
            for value, *others in names:
                self.kinds.setdefault(value, []).append(kind)
                # "My king" is one player, and "the king" may be another, so these count only as spelt.
                loose = [one for one in others if not one.startswith(("my ", "our "))]
                aliases.setdefault(value, {}).update(dict.fromkeys(loose))
                for words in dict.fromkeys(map(_name_words, (value, *others))):
                    found.setdefault(words, {}).setdefault(kind, []).append(value)
                for words in map(_name_words, (value, *loose)):
                    for word in filter(_may_stand_for_a_name, words if len(words) > 1 else ()):
                        self.words.setdefault(word, set()).add(kind)
        self.all = tuple(Name(value, tuple(others)) for value, others in aliases.items())
        self.spellings: dict[str, list[tuple[Words, dict[str, list[str]]]]] = {}
        for words in sorted(filter(None, found), key=len, reverse=True):
            self.spellings.setdefault(words[0], []).append((words, found[words]))


class Language:
    """A grammar made ready for one message, and the work that is left for that message."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.verbs = grammar, list(grammar.verbs)
        if grammar.fallback and all(verb.name != grammar.fallback.name for verb in self.verbs):
            self.verbs.append(grammar.fallback)
        self.lexicon = _compile_verbs(_Declared(self.verbs))
        self.steps_left = MAX_READING_STEPS

    @cached_property
    def names(self) -> Names:
        vocabulary = self.grammar.vocabulary
        return _compile_names(
            tuple(
                (kind, tuple([(name.value, *name.aliases) for name in vocabulary.get(kind, ())]))
                for kind in self.lexicon.kinds
            )
        )

    @cached_property
    def me(self) -> dict[str, Sequence[str]]:
        """What the writer is called in each vocabulary that has them."""
        me = words_of(self.grammar.me)
        spellings = self.names.spellings.get(me[0], ()) if me else ()
        return dict(next((found for words, found in spellings if words == me), {}))

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Unreadable("the text is too long and involved to be read for orders")

    def match(self, typed: str, kind: str | None, *, announced: bool = False) -> NameMatch:
        """Among all the names, if no kind is given."""
        names = self.grammar.vocabulary.get(kind, ()) if kind else self.names.all
        match = match_name(typed, names, announced=announced)
        self.spend(_STEPS_FOR_A_LOOSE_NAME * (1 if match.exact else len(names)))
        return match


class _Declared(tuple[Verb, ...]):
    """Verbs as a key. A game makes new ones as they come into season, but from the same parts."""

    @cached_property
    def key(self) -> list[int]:
        return [
            id(part) for verb in self for part in (verb.words, verb.nouns, verb.fates, verb.slots, verb.cues)
        ]

    def __hash__(self) -> int:
        return hash(tuple(self.key))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Declared) and self.key == other.key


_compile_verbs = lru_cache(maxsize=64)(Verbs)
_compile_names = lru_cache(maxsize=1024)(Names)


@lru_cache(maxsize=1024)
def by_first_word(phrases: Words) -> dict[str, list[Words]]:
    """Longest first."""
    index: dict[str, list[Words]] = {}
    for words in sorted(filter(None, map(words_of, phrases)), key=len, reverse=True):
        index.setdefault(words[0], []).append(words)
    return index


def spelt_to(rest: Words, words: Sequence[str], at: int) -> int:
    """Where a verb's later words end, or 0. One may have an article or a typo: "has a quick look"."""
    for word in rest:
        if words[at] != word and words[at] in _ARTICLES and word not in FUNCTION_WORDS:
            at += 1 + (words[at + 1] != word and W.FILLER in PARTS.get(words[at + 1], ()))
        typed = words[at]
        is_typo = len(word) > 4 and typed[:1] == word[0] and typed not in PARTS and not word.startswith(typed)
        if typed != word and not (is_typo and OSA.distance(typed, word) <= 1 + (len(word) > _LONG_WORD)):
            return 0
        at += 1
    return at


def _name_words(name: str) -> Words:
    """Without "the", unless that is all that makes it a name: "the rest"."""
    words = words_of(name)
    has_the = words[:1] == ("the",) and len(words) > 1
    return words[1:] if has_the and W.VERB not in PARTS.get(words[1], ()) else words


def _may_stand_for_a_name(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and word not in FUNCTION_WORDS and word not in TITLES


@lru_cache(maxsize=1024)
def _spellings(phrases: Words, nouns: Words, fates: Words) -> dict[Words, W]:
    bases = [base for phrase in phrases for base in _bases(phrase)]
    spellings = {words_of(noun): W.NOUN for noun in nouns}
    for fate in (base for phrase in fates for base in _bases(phrase)):
        present = (words for words, form in _inflected(fate) if form is W.PRESENT)
        spellings |= dict.fromkeys([fate, *present], W.FATE)
    inflected = {words: form for base in bases for words, form in _inflected(base)}
    spellings = inflected | spellings | dict.fromkeys(bases, W.BASE)
    return spellings | {passive: W.BASE for base in bases for passive in _passives(base)}


def _bases(phrase: str) -> Iterator[Words]:
    """Without its articles, and with or without a hyphen: "reattune", "un-vote"."""
    for spelling in (phrase, phrase.replace("-", ""), phrase.replace("un", "un ", phrase.startswith("un"))):
        first, *rest = words_of(spelling)
        yield (first, *(word for word in rest[:-1] if word not in _ARTICLES), *rest[-1:])


def _inflected(base: Words) -> Iterator[tuple[Words, W]]:
    """Either end of a phrase may be its verb: "picks up", "full attacks"."""
    for word, form in inflections(base[0]).items():
        yield (word, *base[1:]), form
    if len(base) > 1 and base[-1] not in FUNCTION_WORDS:
        for word, form in inflections(base[-1]).items():
            yield (*base[:-1], word), form


def _passives(base: Words) -> Iterator[Words]:
    """As in "levies are to be raised"."""
    if len(base) == 2 and base[1].endswith("s"):
        for word, form in inflections(base[0]).items():
            if form is W.PAST:
                for be in ("are", "are to be", "shall be", "will be", "to be", "should be"):
                    yield (base[1], *be.split(), word)
