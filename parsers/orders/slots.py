"""Walks the words after a verb and fills its slots."""

from parsers.orders import english
from parsers.orders.english import BOUNDARIES, NEW_LINE, PREPOSITIONS, SENTENCE_ENDS, is_filler
from parsers.orders.found import Found
from parsers.orders.free_text import read_phrase
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.passage import Passage
from parsers.orders.phrases import Phrases, phrases_of
from parsers.orders.quotes import read_message
from parsers.orders.reading import Why
from parsers.orders.values import FREE_TEXT, NAMED, read_value

_MOST_STRAYS = 12
_STOPS = BOUNDARIES | english.CONDITIONS | english.REASONS
_LABEL_MARKS = english.words(": - = > ( [ \" @ ' ‘ ,")
_CONTINUATIONS = english.words(", ( ) - : and") | {NEW_LINE}


def cue_phrases(verb: Verb) -> Phrases:
    return phrases_of(tuple([phrase for phrases in verb.cues.values() for phrase in phrases]))


class Filling:
    """One try at reading a verb's slots. `strays` are the words that no slot took."""

    def __init__(self, passage: Passage, verb: Verb, subjects: list[Slot]) -> None:
        self.passage = passage
        self.verb = verb
        self.subjects = subjects
        self.cues = cue_phrases(verb)
        self.open = sorted(verb.slots, key=lambda slot: (slot.subject, bool(slot.after)))
        self.found: dict[str, Found] = {}
        self.strays: list[int] = []
        self.end = 0
        self._gap: list[str] = []
        """The strays since the verb or the last slot."""

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.open if slot.required]

    def take(self, slot: Slot, found: Found) -> int:
        self.open.remove(slot)
        self.found[slot.name] = found
        self._gap = []
        return found.end

    def take_led(self, at: int) -> int:
        """Fills the slot whose lead words stand here. Like the other steps, it returns its end, or 0."""
        passage = self.passage
        for slot in self.open:
            if slot.after and (start := phrases_of(slot.after).end(passage.tokens, at)):
                start = passage.tokens.skip(start, _LABEL_MARKS - {"-", ","}, 2)
                if slot.takes is Takes.PHRASE:
                    found = self._phrase(slot, start)
                else:
                    found = read_value(passage, slot, start, expected=True)
                if found:
                    return self.take(slot, self._with_alternative(slot, found))
        return 0

    def walk(self, at: int) -> None:
        self.end = self.take_led(at - 1) if self.passage.words[at - 1] in PREPOSITIONS else 0
        at = self.end = self.end or at
        while len(self.strays) < _MOST_STRAYS and at < self.passage.tokens.count:
            if after := self.take_led(at) or self._take_bare(at) or self._take_text(at) or self._cue(at):
                at = self.end = after
            elif after := self._past_pause(at):
                at = after
            elif self.passage.words[at] in _STOPS or self._verb_starts(at):
                break
            else:
                self._pass_over(at)
                at = self.end = at + 1

    def _cue(self, at: int) -> int:
        return self.cues.end(self.passage.tokens, at)

    def _verb_starts(self, at: int) -> bool:
        passage = self.passage
        if passage.words[at] == "to":
            at += 1
        elif passage.words[at - 1] in english.DETERMINERS or passage.words[at - 1] in PREPOSITIONS:
            return False
        return bool(passage.mentions(at))

    def _pass_over(self, at: int) -> None:
        word = self.passage.words[at]
        if not is_filler(word) and word not in english.ARTICLES and word not in PREPOSITIONS:
            self.strays.append(at)
            self._gap.append(word)

    def _take_bare(self, at: int) -> int:
        passage, gap = self.passage, self._gap
        if len(gap) > 3 or english.REDIRECTIONS.intersection(gap):
            return 0
        best: tuple[Slot, Found] | None = None
        for slot in self.open:
            if not self._may_stand_bare(slot, at):
                continue
            found = read_value(passage, slot, at, expected=slot.required and not gap)
            if found and (not best or _is_better(found, best[1])):
                best = slot, found
        if not best or (not best[1].exact and best[1].end <= self._cue(at)):
            return 0
        return self.take(best[0], self._with_alternative(*best))

    def _may_stand_bare(self, slot: Slot, at: int) -> bool:
        if slot.subject:  # "send Bors north"
            return not self.found and not self._gap and self.passage.words[at - 1] not in PREPOSITIONS
        if slot.after and self.passage.words[at - 1] in ("from", "of") and slot.takes in NAMED:
            return False
        message_waits = any(other.takes is Takes.MESSAGE for other in self.open)
        if message_waits and not slot.required:
            return self.passage.words[at + 1] == ":"
        return slot.takes not in FREE_TEXT and not (slot.after and self._gap and not slot.required)

    def _take_text(self, at: int) -> int:
        for slot in self.open:
            waits = any(other.required and not other.subject for other in self._open_before(slot))
            if slot.takes is Takes.MESSAGE and not waits and not self._cue_before_message(at):
                found = read_message(self.passage.tokens, at - 1)
            elif slot.takes is Takes.PHRASE and not waits and (slot.required or not slot.after):
                found = self._phrase(slot, at)
            else:
                continue
            if found:
                return self.take(slot, found)
        return 0

    def _cue_before_message(self, at: int) -> bool:
        words = self.passage.words
        bracketed = words[at] == "(" and self._cue(at + 1)
        closes = words[at] == ")" and words[at + 1] in (":", "(")
        return bool(bracketed or closes or ((end := self._cue(at)) and words[end] in (":", ")", '"')))

    def _open_before(self, slot: Slot) -> list[Slot]:
        before = self.verb.slots[: self.verb.slots.index(slot)]
        return [other for other in before if other in self.open and other.takes not in FREE_TEXT]

    def _phrase(self, slot: Slot, at: int) -> Found | None:
        others = [other for other in self.open if other is not slot and other.after]
        return read_phrase(self.passage, at, others, self.cues, self.subjects)

    def _past_pause(self, at: int) -> int:
        """Goes on past a mark if the order plainly does: "Protect - me", "go north, from the Fens"."""
        passage, words = self.passage, self.passage.words
        wanted = not self.found or any(not slot.subject for slot in self.missing)
        if self.open and wanted and not self.strays:
            if (
                words[at] in _LABEL_MARKS
                and (words[at] != "," or self.missing)
                and not passage.mentions(at + 1)
            ):
                return at + 1
            if words[at] == NEW_LINE and words[at - 1] == ":":
                return at + 1
        after = passage.tokens.skip(at, _CONTINUATIONS, 3)
        if after == at:
            return 0
        led = any(phrases_of(slot.after).end(passage.tokens, after) for slot in self.open)
        is_label = words[after + 1] == ":" or NEW_LINE not in words[at:after]
        if led and is_label and (words[after + 1] == ":" or wanted or self._no_verb_ahead(after)):
            return after
        if words[at] == "(" and self._cue(after):
            return after
        return after if NEW_LINE not in words[at:after] and self._only_cue_ahead(after) else 0

    def _no_verb_ahead(self, at: int) -> bool:
        words = self.passage.words
        for place in range(at, at + _MOST_STRAYS):
            if words[place] in SENTENCE_ENDS or words[place] in english.JOINERS:
                return True
            if self.passage.mentions(place) and words[place - 1] not in english.DETERMINERS:
                return False
        return True

    def _only_cue_ahead(self, at: int) -> bool:
        if not self.verb.cues or self.passage.words[at - 1] == "and":
            return False
        for place in range(at, at + 4):
            if self.passage.words[place] in BOUNDARIES:
                return False
            if self._cue(place):
                return self._no_verb_ahead(at)
        return False

    def _with_alternative(self, slot: Slot, found: Found) -> Found:
        """Adds the other half of "Ada or Bo"."""
        passage = self.passage
        at = found.end + (passage.words[found.end] == ",")
        if slot.takes in FREE_TEXT or passage.words[at] not in ("or", "/"):
            return found
        at += 1
        while passage.words[at] in english.HEDGES or passage.words[at] in PREPOSITIONS:
            at += 1
        other = None if passage.mentions(at) else read_value(passage, slot, at, expected=True)
        if not other:
            return found
        options = found.options + [option for option in other.options if option not in found.options]
        if len(options) == 1:
            return Found(options, found.start, other.end)
        span = passage.tokens.span(found.start, other.end)
        return Found(options, found.start, other.end, False, Why.EITHER_OR, span)


def _is_better(found: Found, best: Found) -> bool:
    return (found.why is None, found.exact, found.end) > (best.why is None, best.exact, best.end)
