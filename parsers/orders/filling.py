"""One try at filling a verb's slots from the words after it."""

from parsers.orders import english
from parsers.orders.english import NEW_LINE, PREPOSITIONS
from parsers.orders.found import Found
from parsers.orders.free_text import read_phrase
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.passage import Passage
from parsers.orders.phrases import phrases_of
from parsers.orders.quotes import introduces_message, message_start
from parsers.orders.reading import Why
from parsers.orders.values import FREE_TEXT, NAMED, read_value

_LABEL_MARKS = english.words(': = > ( [ " @')
_WIDEST_GAP = 3


class Filling:
    """Each `take_` method returns the token after what it took, or 0."""

    def __init__(self, passage: Passage, verb: Verb) -> None:
        self.passage = passage
        self.verb = verb
        self.cues = phrases_of(tuple([phrase for phrases in verb.cues.values() for phrase in phrases]))
        self.open = sorted(verb.slots, key=lambda slot: (slot.subject, bool(slot.after)))
        self.found: dict[str, Found] = {}
        self.strays: list[int] = []
        """The words that no slot took."""
        self.gap: list[str] = []
        """The strays since the verb or the last slot."""
        self.end = 0
        self.narrated = False
        """Its verb is in the third person, so the writer is not its subject: "helps me"."""
        self.unread: Slot | None = None
        """A message may run to the end of the text, so it is read only once its verb is obeyed."""

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.open if slot.required]

    @property
    def objects(self) -> list[Found]:
        return [
            self.found[slot.name] for slot in self.verb.slots if slot.name in self.found and not slot.subject
        ]

    def cue_end(self, at: int) -> int:
        return self.cues.end(self.passage.tokens, at)

    def lead_end(self, slot: Slot, at: int) -> int:
        return phrases_of(slot.after).end(self.passage.tokens, at) if slot.after else 0

    def take(self, slot: Slot, found: Found) -> int:
        self.open.remove(slot)
        self.found[slot.name] = found
        self.gap = []
        return found.end

    def take_led(self, at: int) -> int:
        """A slot whose lead words stand here."""
        passage = self.passage
        for slot in self.open:
            if start := self.lead_end(slot, at):
                start = passage.tokens.skip(start, _LABEL_MARKS - {'"'}, 2)
                if passage.words[start - 1 : start + 1] == [":", NEW_LINE]:
                    start += 1 + (passage.words[start + 1] == "-")
                if slot.takes is Takes.PHRASE:
                    found = self._phrase(slot, start)
                else:
                    found = read_value(passage, slot, start, expected=True)
                if found:
                    return self.take(slot, _with_alternative(passage, slot, found))
        return 0

    def take_bare(self, at: int) -> int:
        """The slot that the words here fit best, with no lead words."""
        if len(self.gap) > _WIDEST_GAP or not english.REDIRECTIONS.isdisjoint(self.gap):
            return 0
        best: tuple[Slot, Found] | None = None
        for slot in self.open:
            if self._may_stand_bare(slot, at):
                expected = (
                    not self.gap and not slot.subject and (slot.required or not (slot.after or self.objects))
                )
                found = read_value(self.passage, slot, at, expected=expected)
                if found and (not best or found.quality > best[1].quality):
                    best = slot, found
        if not best or (not best[1].exact and best[1].end <= self.cue_end(at)):
            return 0
        if best[0].subject and not _is_sent(self.passage, best[1]):
            return 0
        return self.take(best[0], _with_alternative(self.passage, *best))

    def take_text(self, at: int) -> int:
        """A phrase or a message, once the slots that must come before it are filled."""
        for slot in self.open:
            if slot.takes not in FREE_TEXT or self._waits(slot):
                continue
            if slot.takes is Takes.MESSAGE:
                if self._message_starts(at):
                    self.unread = slot
                    return self.take(slot, Found([""], at, at))
            elif (slot.required or not slot.after) and (found := self._phrase(slot, at)):
                return self.take(slot, found)
        return 0

    def _may_stand_bare(self, slot: Slot, at: int) -> bool:
        before = self.passage.words[at - 1]
        if slot.subject:  # "send Bors north", but not "train Bors"
            acts_on_words = any(other.takes is Takes.PHRASE and not other.after for other in self.open)
            if self.narrated and self.passage.words[at] in english.MYSELF:
                return False
            return not (self.found or self.gap or acts_on_words or before in PREPOSITIONS or before == ",")
        if slot.takes in FREE_TEXT or (slot.after and before in ("from", "of") and slot.takes in NAMED):
            return False
        filled = (other for other in self.verb.slots if other.name in self.found)
        if slot.pattern and not slot.required and any(other.pattern == slot.pattern for other in filled):
            return False  # which square is which in "move D4 E5 F6" is not for us to say
        if not slot.required and any(other.takes is Takes.MESSAGE for other in self.open):
            return self.passage.words[at + 1] == ":"
        if (
            slot.after
            and before == "to"
            and "to" not in slot.after
            and self.passage.words[at] in english.MYSELF
        ):
            return False  # "take the keys to myself from Ada"
        return slot.required or not (slot.after and self.gap)

    def _waits(self, slot: Slot) -> bool:
        before = self.verb.slots[: self.verb.slots.index(slot)]
        return any(other in self.open and other.required and not other.subject for other in before)

    def _message_starts(self, at: int) -> bool:
        tokens = self.passage.tokens
        if self._cue_before_message(at) or message_start(tokens, at) == tokens.ends[-1]:
            return False
        return bool(self.objects) or introduces_message(tokens, at)

    def _cue_before_message(self, at: int) -> bool:
        words = self.passage.words
        if words[at] == ")":
            return words[at + 1] in (":", "(")
        end = self.cue_end(at + (words[at] == "("))
        return bool(end) and words[end] in (":", ")", '"')

    def _phrase(self, slot: Slot, at: int) -> Found | None:
        later = [other for other in self.open if other is not slot and other.after]
        return read_phrase(self.passage, at, later, self.cues)


def _is_sent(passage: Passage, name: Found) -> bool:
    """A name after its verb is not the subject if it owns something, or has a verb of its own."""
    return not passage.words[name.end - 1].endswith("'s") and not passage.mentions(name.end)


def _with_alternative(passage: Passage, slot: Slot, found: Found) -> Found:
    """Adds the other half of "Ada or Bo"."""
    at = found.end + (passage.words[found.end] == ",")
    if slot.takes in FREE_TEXT or passage.words[at] not in ("or", "/"):
        return found
    at = passage.tokens.skip(at + 1, english.HEDGES | PREPOSITIONS | {"else", "otherwise"})
    other = None if passage.mentions(at) else read_value(passage, slot, at, expected=True)
    if not other:
        return found
    options = found.options + [option for option in other.options if option not in found.options]
    if len(options) == 1:
        return Found(options, found.start, other.end)
    span = passage.tokens.span(found.start, other.end)
    return Found(options, found.start, other.end, False, Why.EITHER_OR, span)
