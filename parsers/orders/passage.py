"""A text's tokens, with the game's own verbs and names found among them."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from parsers.limits import MAX_READING_STEPS, Unreadable
from parsers.names import NameMatch, match_name
from parsers.names.english import ORDINARY_WORDS
from parsers.orders.english import CONTENT, Parts, W
from parsers.orders.grammar import PLAYERS, Grammar
from parsers.orders.lexicon import Mention, compile_names, compile_phrases, compile_verbs
from parsers.orders.tokens import Tokens
from parsers.words import Span

LONGEST_NAME = 80
_STEPS_FOR_A_WORD = 4
_STEPS_FOR_A_LOOSE_NAME = 18


class Language:
    """A grammar made ready for one message, and the work that is left for that message."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.verbs = list(grammar.verbs)
        if grammar.fallback and all(verb.name != grammar.fallback.name for verb in self.verbs):
            self.verbs.append(grammar.fallback)
        self.lexicon = compile_verbs(tuple([(verb.words, verb.nouns, verb.fates) for verb in self.verbs]))
        self.steps_left = MAX_READING_STEPS
        self.cues = tuple({cue for verb in self.verbs for cues in verb.cues.values() for cue in cues})
        slots = [slot for verb in self.verbs for slot in verb.slots]
        self.subject_kinds = {slot.among for slot in slots if slot.subject}
        self.patterns = {slot.pattern for slot in slots if slot.pattern}
        kinds = dict.fromkeys([PLAYERS, *(slot.among for slot in slots)])
        self.names = {kind: compile_names(tuple(grammar.vocabulary.get(kind, ()))) for kind in kinds}

    @cached_property
    def name_words(self) -> set[str]:
        return set().union(*self.names.values())

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Unreadable("the text is too long and involved to be read for orders")

    def match(self, typed: str, kind: str, *, announced: bool = False) -> NameMatch:
        names = self.grammar.vocabulary.get(kind, ())
        match = match_name(typed, names, announced=announced)
        self.spend(_STEPS_FOR_A_LOOSE_NAME * (1 if match.exact else len(names)))
        return match

    def me_among(self, kind: str) -> str:
        """What the writer is called in a vocabulary, if they are in it."""
        me, names = self.grammar.me, self.grammar.vocabulary.get(kind, ())
        return next((name.value for name in names if me == name.value or me in name.aliases), "")


class Named(NamedTuple):
    end: int
    values: dict[str, str]
    """By vocabulary. The value is "" where only one word of a name was typed."""


class Passage(Tokens):
    def __init__(self, text: str, span: Span | None, language: Language) -> None:
        super().__init__(text, span)
        language.spend(_STEPS_FOR_A_WORD * self.count)
        self.language = language
        self.named: dict[int, Named] = {}
        """The names that are plainly there, by first token. A slot may find more, misspelt or shortened."""
        self.mentions: dict[int, list[Mention]] = {}
        self._matches: dict[tuple[str, int], tuple[NameMatch, int]] = {}
        self.in_names: set[int] = set()
        named_to = 0
        for at, word in enumerate(self.words[: self.count]):
            if word in language.grammar.props:
                self.parts[at] = frozenset({W.FILLER, W.MEASURE, W.LIGHT})
            if at >= named_to and (named := self._name_at(at)):
                self.named[at], named_to = named, named.end
                self.parts[at:named_to] = [frozenset()] * (named_to - at)
                self.phrase_ends |= dict.fromkeys(range(at, named_to), named_to)
                self.in_names.update(range(at, named_to))
            if word in language.lexicon.spellings and self._may_be_a_verb(at):
                self.mentions |= {at: found} if (found := language.lexicon.mentions(self, at)) else {}

    def _may_be_a_verb(self, at: int) -> bool:
        """Not as in "the Mines", "the rest", "no lynch" or "turn 3"."""
        word, before = self.words[at], self.parts[at - 1]
        if (
            self.has(at, W.MEASURE)
            and self.has(at + 1, W.NUMBER)
            and self.words[at + 2] not in self.language.name_words
        ):
            return False
        if (cue := self.phrase_end(self.language.cues, at)) and (
            self.words[at - 1] == "(" or (cue > at + 1 and self.has(at, W.USING))
        ):
            return False
        if (
            self.has(at, W.CHANGE)
            and self.words[at + 1] == "my"
            and self.words[at + 2] in self.language.lexicon.spellings
            and not self.has(at, W.MOTION)
        ):
            return False  # "switch my check"
        if self.continues(at) and self.parts[at] & {W.FILLER, W.AGO, W.NEXT, W.LATER, W.REPEAT}:
            return False
        if at in self.named and self.named[at].end == at + 1:
            is_title = any(self.named[at].values.values()) and (
                self.is_title(at) or self.words[at + 1] == ":"
            )
            is_plural = (
                any(self.named[at].values.values())
                and word.endswith("s")
                and not self.has(at - 1, W.HE)
                and at - 1 not in self.in_names
            )
            is_plural &= not self.has(at + 1, W.BE, W.WILL, W.INTENT)  # "levies are raised"
            return not is_title and not is_plural and before.isdisjoint((W.ARTICLE, W.NUMBER))
        is_a_name = self.words[at - 1] == "the" and word in self.language.name_words
        return at not in self.in_names and not is_a_name

    def _name_at(self, at: int) -> Named | None:
        found: dict[int, dict[str, str]] = {}
        for kind, index in self.language.names.items():
            for words, value in index.get(self.words[at], ()):
                end = at + len(words)
                if tuple(self.words[at:end]) == words and self._stands_out(at, end, value, kind):
                    found.setdefault(end, {})[kind] = value
                    break
        return Named(max(found), found[max(found)]) if found else None

    def _stands_out(self, at: int, end: int, value: str, kind: str) -> bool:
        """An ordinary word is a name only with a capital that its place does not explain."""
        is_a_deed = self.has(at, W.REMAINDER) and end == at + 1 and self.words[at - 1] != "the"  # "a rest"
        if is_a_deed or end < self.phrase_ends.get(at, 0):
            return False
        if all(parts - CONTENT for parts in self.parts[at:end]) and (end == at + 1 or at in self.phrase_ends):
            return self.is_capitalised(at) and value[:1].isupper() and not self.has(at - 1, W.STOP)
        is_of_a_person = (kind == PLAYERS or kind in self.language.subject_kinds) and self.words[
            at
        ] not in ORDINARY_WORDS
        return (
            bool(value)
            or (is_of_a_person and not self.parts[at])
            or (self.is_capitalised(at) and not (self.parts[at] and self.has(at - 1, W.STOP)))
        )

    def match(self, kind: str, at: int) -> tuple[NameMatch, int]:
        """The name that starts at a token, and the token after it."""
        if (kind, at) not in self._matches:
            start = self.starts[at]
            match = self.language.match(self.text[start : min(start + LONGEST_NAME, self.ends[-1])], kind)
            self._matches[kind, at] = match, self.index_at(start + match.length, at + 1)
        return self._matches[kind, at]

    def is_me(self, at: int) -> bool:
        """The writer's name stands here, or their character's."""
        language = self.language
        values = self.named[at].values.items() if at in self.named else ()
        return any(
            (value or self.match(kind, at)[0].sure) == language.me_among(kind) for kind, value in values
        )

    def is_player(self, at: int) -> bool:
        return at in self.named and PLAYERS in self.named[at].values

    def is_singled_out(self, at: int) -> bool:
        """As in "Ada is who..." and "Ada is the one..."."""
        end = self.phrase_ends.get(at, at + 1)
        return (
            at in self.named
            and self.has(end, W.BE)
            and (self.words[end + 1] in ("who", "whom") or self.words[end + 1 : end + 3] == ["the", "one"])
        )

    def is_noun(self, at: int) -> bool:
        """As the verb is in "my kill", "a quick scan", "nice move", "today's pursuit" and "by order"."""
        is_described = self.has(at - 1, W.FILLER) and self.words[at - 2] in (
            "a",
            "an",
            "my",
            "the",
            "his",
            "her",
        )
        return (
            is_described
            or self.has(at - 1, W.ARTICLE, W.PRAISE)
            or self.words[at - 1] in ("by", "of", "more", "much")
            or (self.words[at - 1] == "'s" and not self.words[at].endswith("ing"))
        )

    def is_content(self, at: int) -> bool:
        """A word of substance that is no name."""
        return self.parts[at] <= CONTENT and at not in self.in_names

    def has_substance(self, at: int) -> bool:
        """It is a word of substance, a name, or a number that is no part of a heading."""
        is_number = (
            self.has(at, W.NUMBER) and not self.has((at - 1, at + 1), W.MEASURE) and self.words[at] != "one"
        )
        return self.parts[at] <= CONTENT or is_number

    def is_unknown(self, at: int) -> bool:
        return not self.parts[at] and at not in self.phrase_ends and at not in self.mentions

    def parts_in(self, tokens: Iterable[int]) -> Parts:
        return frozenset().union(*[self.parts[at] for at in tokens])

    def phrase_end(self, phrases: tuple[str, ...], at: int) -> int:
        """Where the longest of some phrases that starts here ends, or 0 if none does."""
        for words in compile_phrases(phrases).get(self.words[at], ()):
            if tuple(self.words[at : at + len(words)]) == words:
                return at + len(words)
        return 0

    def inside_verbs(self) -> set[int]:
        """The tokens of verbs and cues of several words, which no conjunction parts: "flee if attacked"."""
        inside = {at for found in self.mentions.values() for mention in found for at in mention.tokens[1:]}
        for at in range(self.count) if self.language.cues else ():
            inside.update(range(at, self.phrase_end(self.language.cues, at)))
        return inside
