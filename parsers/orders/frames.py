"""Stage 2: fills one verb's slots from a run of tokens, in whatever sequence they come.

A frame keeps the tokens that it could not place. Its faults are those of them that may change the order.
"""

from dataclasses import dataclass, field
from itertools import product

from parsers.orders.english import Parts, Word
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.order import ALL, Order, Orders, Value, names_in
from parsers.orders.passage import Named, Passage
from parsers.orders.quotes import message_at
from parsers.orders.reading import Why
from parsers.orders.values import Found, read_value, unsure_name

FREE_TEXT = (Takes.PHRASE, Takes.MESSAGE)
_COUNTING = (Takes.NUMBER, Takes.AMOUNTS, Takes.PATTERN)
_SPOILING = frozenset({Word.VAGUE, Word.NOT, Word.EXCEPT, Word.LATER, Word.WAVER})
_PADDING = frozenset({Word.FILLER, Word.PAUSE, Word.AND, Word.COURTESY, Word.STOP})
_LOOK_BACK = 4


@dataclass(slots=True, eq=False)
class Frame:
    verb: Verb
    mention: Mention | None
    """None where the verb is left unsaid."""
    start: int
    end: int
    found: dict[str, Found] = field(default_factory=dict)
    cues: set[str] = field(default_factory=set)
    excluded: list[Value] = field(default_factory=list)
    """The names after "not" and "instead of"."""
    loose: list[int] = field(default_factory=list)
    faults: list[int] = field(default_factory=list)
    free_text: range = range(0)
    is_declined: bool = False
    """Its object is nobody: "Kill: none"."""

    @property
    def head(self) -> int:
        return self.mention.tokens[0] if self.mention else self.start

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.verb.slots if slot.required and slot.name not in self.found]

    @property
    def objects(self) -> list[Slot]:
        return [slot for slot in self.verb.slots if slot.name in self.found and not slot.subject]

    @property
    def subject(self) -> Found | None:
        return next((self.found.get(slot.name) for slot in self.verb.slots if slot.subject), None)

    @property
    def rank(self) -> tuple[int, ...]:
        """Of two frames for the same words, the lower is the better."""
        unsure = sum(found.why is not None for found in self.found.values())
        spelt = len(self.mention.tokens) if self.mention else 0
        flaws = len(self.missing) + unsure + bool(self.faults)
        return flaws, len(self.faults), 2 * len(self.free_text) + len(self.loose), -spelt

    def readings(self) -> list[Orders]:
        """One for each value of its first doubtful slot."""
        args = {slot.name: self.found[slot.name] for slot in self.verb.slots if slot.name in self.found}
        doubtful = next((found for found in args.values() if found.why), None)
        return [
            self._orders({name: value if one is doubtful else one.options[0] for name, one in args.items()})
            for value in (doubtful.options if doubtful else [""])
        ]

    def _orders(self, args: dict[str, Value]) -> Orders:
        each = {slot.name for slot in self.verb.slots if slot.each}
        lists = [list(one) if name in each and isinstance(one, list) else [one] for name, one in args.items()]
        cues = frozenset(self.cues)
        return tuple(
            Order(self.verb.name, dict(zip(args, one, strict=True)), cues) for one in product(*lists)
        )


def fill(passage: Passage, verb: Verb, mention: Mention | None, tokens: range, own: int) -> Frame:
    """`own` is where the verb's own clause starts. Any tokens before it were put in front: "Ada: kill"."""
    frame = _Filling(passage, Frame(verb, mention, tokens.start, tokens.stop), own).done()
    passage.language.spend((min(frame.end, tokens.stop) - frame.start) * (1 + len(verb.slots)))
    return frame


class _Filling:
    """Each `_take` method returns the token after what it took, or 0."""

    def __init__(self, passage: Passage, frame: Frame, own: int) -> None:
        self.passage, self.frame, self.own = passage, frame, own
        self.open = list(frame.verb.slots)
        self.used = set(frame.mention.tokens if frame.mention else ())
        self.gap: list[int] = []
        """The words of substance since the verb or the last value."""

    def done(self) -> Frame:
        frame, at = self.frame, self.frame.start
        while at < frame.end:
            if at in self.used:
                self.gap, at = [], at + 1
            elif self._cue_end(at) > at + 1 and not any(
                self._lead_end(slot, at) > at + 1 for slot in self.open
            ):
                at = self._cue_end(at)
            elif end := self._take_value(at) or self._take_excluded(at) or self._take_text(at):
                self.used.update(range(at, end))
                at, frame.end = end, max(end, frame.end)
            elif self._next_verb_is_at(at):
                frame.end = max(one for one in self.used if one < at) + 1
            else:
                self.gap += [at] if self._is_content(at) or at in self.passage.named else []
                at += 1
        self._take_message()
        self._take_cues()
        frame.loose = [at for at in range(frame.start, frame.end) if at not in self.used]
        frame.faults += [at for at in frame.loose if self._is_fault(at)]
        return frame

    def _is_content(self, at: int) -> bool:
        return self.passage.is_content(at) and not self._cue_end(at)

    def _cue_end(self, at: int) -> int:
        return max((self.passage.phrase_end(words, at) for words in self.frame.verb.cues.values()), default=0)

    def _word_before(self, at: int) -> int:
        """Past any articles and marks."""
        for before in range(at - 1, max(self.frame.start, at - _LOOK_BACK) - 1, -1):
            if Word.ARTICLE not in self.passage.parts[before] and self.passage.words[before] not in (
                ":",
                "(",
            ):
                return before
        return -1

    def _next_verb_is_at(self, at: int) -> bool:
        passage, frame = self.passage, self.frame
        if not frame.mention or at < frame.mention.tokens[-1] or at in passage.named or self._cue_end(at):
            return False
        is_noun = passage.is_noun(at) or passage.words[at + 1] == ":"
        return not is_noun and any(one.form is not Form.PAST for one in passage.mentions.get(at, ()))

    def _keep(self, slot: Slot, found: Found) -> int:
        self.open.remove(slot)
        self.frame.found[slot.name], self.gap = found, []
        return found.end

    def _take_excluded(self, at: int) -> int:
        """As in "not Ada", "except the clerics" and the first name of "switch my scan from Ada to Bo"."""
        passage, frame, parts = self.passage, self.frame, self.passage.parts[at]
        is_changed = Word.SOURCE in parts and Word.CHANGE in passage.parts_in(range(frame.start, at))
        if Word.NOBODY in parts and frame.mention and at > frame.head and not frame.objects:
            frame.is_declined = True
            return passage.phrase_ends.get(at, at + 1)
        is_but = passage.words[at] == "but" and bool(frame.found)
        if (
            Word.EXCEPT not in parts
            and not is_but
            and not (is_changed and not any(self._lead_end(s, at) for s in self.open))
        ):
            return 0
        start = passage.phrase_ends.get(at, at + 1)
        for slot in frame.verb.slots:
            if slot.takes not in FREE_TEXT and (found := self._value(slot, start, False)):
                return found.end if self._exclude(slot, found.options[0]) else 0
        return 0

    def _exclude(self, slot: Slot, left_out: Value) -> bool:
        """False where it would have to be taken out of a group, and the slot has no way to say so."""
        taken = self.frame.found.get(slot.name)
        amounts = taken.options[0] if taken else None
        if isinstance(amounts, dict) and isinstance(left_out, dict):
            if {*left_out.values()} != {ALL} or (ALL in amounts.values() and not slot.exceptions):
                return False
            amounts |= dict.fromkeys(left_out, 0) if [*amounts.values()] == [ALL] else {}
        elif taken and slot.subject:
            return False
        else:
            self.frame.excluded += left_out if isinstance(left_out, list | dict) else [left_out]
        return True

    def _lead_end(self, slot: Slot, at: int) -> int:
        passage = self.passage
        end = passage.phrase_end(slot.after, at)
        if not end and passage.words[at + 1] == ":" and passage.words[at] == slot.name:
            end = at + 1
        while (
            end and end < at + _LOOK_BACK and passage.words[end] in (":", "=", "\n") and end < self.frame.end
        ):
            end += 1
        return end

    def _take_value(self, at: int) -> int:
        passage, fits = self.passage, []
        for slot in self.open:
            if slot.takes in FREE_TEXT:
                continue
            led = self._lead_end(slot, at)
            if not led and not self._may_stand_bare(slot, at):
                continue
            expected = bool(led) or not self.gap
            found = self._value(slot, led or at, expected)
            if found and (led or slot.required or not found.why or passage.is_capitalised(at)):
                fits.append(
                    (
                        (
                            bool(led),
                            not found.why,
                            found.exact,
                            found.end,
                            slot.subject == (at <= self.frame.head),
                        ),
                        slot,
                        found,
                    )
                )
        if not fits:
            return 0
        (is_led, *_), slot, found = max(fits, key=lambda fit: fit[0])
        if not is_led and not self._plainly_meant(slot, found):
            self.frame.faults.append(at)
        return self._keep(slot, found)

    def _value(self, slot: Slot, at: int, expected: bool) -> Found | None:
        start = at
        while True:
            found = read_value(self.passage, slot, at, self.frame.end, expected=expected)
            if found or Word.ARTICLE not in self.passage.parts[at] or at > start + 1:
                break
            at += 1
        if at >= self.frame.end or not found or not self.used.isdisjoint(range(at, found.end)):
            return None
        if Word.HIM in self.passage.parts[at] and (
            not self.frame.mention or Word.BESIDE in self.passage.parts[at - 1]
        ):
            return None
        return None if not found.exact and found.end <= self._cue_end(at) else found

    def _may_stand_bare(self, slot: Slot, at: int) -> bool:
        passage, frame = self.passage, self.frame
        if Word.FIELD in passage.parts[at] and passage.words[at + 1] == ":":
            return False
        before = self._word_before(at)
        lead = passage.parts[before] if before >= 0 and before not in self.used else frozenset[Word]()
        if slot.subject:
            return self._may_be_the_subject(slot, at, before, lead)
        if at < frame.head and not self._may_come_first(slot, at):
            return False
        if Word.SOURCE in lead or (passage.words[at + 1] == "to" and passage.typed(at + 1, at + 2) != "to"):
            sources = [other for other in self.open if "from" in other.after]  # as in "Gate -> Eyrie"
            if any(other.among == slot.among and other.takes is slot.takes for other in sources):
                return slot in sources
            if Word.SOURCE in lead:
                return False
        if not slot.required and any(other.takes is Takes.MESSAGE for other in self.open):
            return passage.words[at + 1] == ":"
        rivals = (other for other in frame.objects if (other.among, other.takes) == (slot.among, slot.takes))
        if not slot.required and any(other.pattern == slot.pattern for other in rivals):
            return "from" in slot.after and passage.words[before] in ("in", "at", "of")
        return not (self.gap and slot.after and not slot.required and Word.PREPOSITION not in lead)

    def _may_be_the_subject(self, slot: Slot, at: int, before: int, lead: Parts) -> bool:
        passage, frame = self.passage, self.frame
        if Word.PREPOSITION in lead:
            return passage.words[before] == "by" or (passage.words[before] == "for" and at <= frame.head)
        if at <= frame.head or not frame.mention:
            return Word.WE not in passage.parts[at] or passage.words[at] == "we"
        acts_on_words = any(other.takes is Takes.PHRASE and not other.after for other in self.open)
        is_sent = not (frame.found or self.gap or acts_on_words or frame.mention.form is Form.PRESENT)
        return (is_sent or Word.FIELD in lead) and Word.ME not in passage.parts[at]

    def _may_come_first(self, slot: Slot, at: int) -> bool:
        """A name before an active verb is whoever does it, and not what it is done to."""
        passage, frame = self.passage, self.frame
        assert frame.mention
        if slot.takes is Takes.AMOUNTS or (
            slot.after and at in passage.named and not passage.is_player(at) and at >= self.own
        ):
            return not passage.is_me(at)
        if passage.words[at + 1] == "'s" or passage.is_me(at):
            return False
        if at < self.own:
            return passage.words[self.own - 1] not in (",", "and") or Word.WE in passage.parts[self.own]
        is_noun = Word.ARTICLE in passage.parts_in(range(at + 1, frame.head))
        return is_noun or frame.mention.form in (Form.PAST, Form.NOUN, Form.FATE)

    def _plainly_meant(self, slot: Slot, found: Found) -> bool:
        """Not as in "the friend of Ada", "Ada's killer" or "guard Grik", where Grik may not be the guard."""
        passage, after = self.passage, found.end
        is_remote = len(self.gap) > 2 or passage.words[self._word_before(found.start)] == "of"
        if self.gap and found.start > self.frame.head and is_remote:
            return False
        if passage.words[after] == "'s" and after + 1 not in self.used and found.start > self.frame.head:
            return Word.OWNED in passage.parts_in((after + 1, after + 2)) or after + 1 in passage.named
        if (
            slot.after
            and not slot.required
            and passage.is_player(found.start)
            and found.start == self.frame.head + 1
        ):
            return Word.LIGHT not in passage.parts[self.frame.head] or not any(
                one.takes is Takes.PATTERN for one in self.open
            )  # "Go Bo!"
        if slot.subject and not slot.required and self.frame.mention and found.start > self.frame.head:
            is_named_as_doer = passage.words[found.start - 1] in (":", "-", "by")
            return is_named_as_doer or any(other.required for other in self.open)
        return True

    def _take_text(self, at: int) -> int:
        passage, frame = self.passage, self.frame
        for slot in self.open:
            if slot.takes is Takes.MESSAGE and Word.QUOTE in passage.parts[at]:
                words = passage.typed(at, at + 1)[1:-1].strip()
                return self._keep(slot, Found([words], at, at + 1)) if words else 0
            earlier = frame.verb.slots[: frame.verb.slots.index(slot)]
            waits = any(other.required and not other.subject and other in self.open for other in earlier)
            if slot.takes is Takes.PHRASE and at >= frame.head and not waits:
                led = self._lead_end(slot, at)
                is_apart = passage.words[at - 1] == "," and not slot.required  # "Resign, Bo!"
                if (
                    (led or slot.required or not slot.after)
                    and not is_apart
                    and (found := self._phrase(slot, led or at))
                ):
                    return self._keep(slot, found)
        return 0

    def _phrase(self, slot: Slot, start: int) -> Found | None:
        """It runs to the next slot, cue or order."""
        passage, end = self.passage, start
        if Word.QUOTE in passage.parts[start]:
            return Found([passage.typed(start, start + 1)[1:-1]], start, start + 1, exact=False)
        if Word.PAUSE in passage.parts[start]:
            return None
        while end < self.frame.end and not self._ends_phrase(slot, end):
            end += 1
        while end > start and self._is_padding(end - 1):
            end -= 1
        if end == start:
            return None
        end += passage.words[end] == ")" and "(" in passage.words[start:end]
        self.frame.free_text = range(start, end)
        return Found([passage.typed(start, end)], start, end, exact=False)

    def _is_padding(self, at: int) -> bool:
        parts = self.passage.parts[at]
        is_title = self.passage.is_capitalised(at) and Word.STOP not in self.passage.parts[at - 1]
        return not _PADDING.isdisjoint(parts) and not is_title

    def _ends_phrase(self, slot: Slot, at: int) -> bool:
        passage = self.passage
        if Word.STOP in passage.parts[at] or Word.INSTEAD in passage.parts[at] or self._cue_end(at):
            return True
        named = passage.named.get(at)
        if named and named.end in passage.mentions and passage.language.subject_kinds & named.values.keys():
            return True
        return any(
            (led := self._lead_end(other, at))
            and (other.takes in FREE_TEXT or self._value(other, led, False))
            for other in self.open
            if other is not slot
        )

    def _take_message(self) -> None:
        passage, frame = self.passage, self.frame
        slot = next((slot for slot in self.open if slot.takes is Takes.MESSAGE), None)
        if not slot or not frame.mention or frame.missing not in ([], [slot]):
            return
        first = max(self.used)
        for last in range(first, min(frame.end, first + _LOOK_BACK)):
            message = message_at(passage.text, passage.ends[last], passage.ends[-1])
            if message and message[0]:
                end = passage.index_at(message[1], last)
                unmarked = passage.words[last + 1] == "\n" and passage.text[message[1] - 1] not in "\"”'’»"
                why = Why.UNCLEAR if unmarked and passage.words[last + 3] != ":" else None
                self._keep(slot, Found([message[0]], last + 1, end, True, why, passage.span(last + 1, end)))
                self.used.update(range(last + 1, end))
                frame.end = end
                return
        for at in range(
            first, min(passage.count, first + 3 * _LOOK_BACK)
        ):  # "a note for Bo, while I can: ..."
            if Word.STOP in passage.parts[at] and passage.words[at + 1] != '"':
                return
            if Word.QUOTE in passage.parts[at] and self._take_text(at):
                self.used.update(range(first, at + 1))
                frame.end = at + 1
                return

    def _take_cues(self) -> None:
        passage, frame = self.passage, self.frame
        texts = [frame.found[slot.name] for slot in frame.objects if slot.takes in FREE_TEXT]
        for at in range(frame.start, frame.end) if frame.verb.cues else ():
            for cue, phrases in frame.verb.cues.items():
                end = passage.phrase_end(phrases, at)
                if end and not any(text.start <= at < text.end for text in texts):
                    before = self._word_before(at)
                    is_denied = before > frame.head and Word.NOT in passage.parts[before]
                    frame.cues |= set() if is_denied else {cue}
                    self.used.update(range(before if is_denied else at, end))

    def _is_fault(self, at: int) -> bool:
        passage, frame, parts = self.passage, self.frame, self.passage.parts[at]
        if named := passage.named.get(at):
            kinds = {
                slot.among for slot in frame.verb.slots if slot.takes not in (*FREE_TEXT, *_COUNTING[::2])
            }
            kinds |= passage.language.subject_kinds if at < frame.head else set()
            return bool(kinds & named.values.keys()) and not passage.is_me(at) and not self._is_taken(named)
        if Word.NUMBER in parts:
            is_measure = Word.MEASURE in passage.parts_in((at - 1, at + 1)) or passage.words[at] == "one"
            return not is_measure and any(slot.takes in _COUNTING for slot in frame.verb.slots)
        if at < frame.head:
            return Word.VAGUE in parts and not any(
                Word.USING in one for one in passage.parts[frame.start : at]
            )
        if Word.BESIDE in parts:
            return (
                any(self._word_before(found.start) == at for found in frame.found.values())
                or not frame.objects
            )
        if passage.words[at] in ("about", "around") and Word.NUMBER in passage.parts[at + 1]:
            return True
        return (self._is_content(at) or not _SPOILING.isdisjoint(parts)) and not self._is_by_the_way(at)

    def _is_taken(self, named: Named) -> bool:
        taken = (name for found in self.frame.found.values() for name in names_in(found.options[0]))
        return not {*named.values.values()}.isdisjoint(taken)

    def _is_by_the_way(self, at: int) -> bool:
        """It describes a value, or is in an aside that no slot could claim: "as a token of friendship"."""
        passage, frame = self.passage, self.frame
        is_content = self._is_content(at)
        is_counted = Word.NUMBER in passage.parts[at - 1] and at - 1 in self.used  # "gain Ada 1 stone"
        if is_counted or any(at < found.start <= at + 2 for found in frame.found.values()):
            return is_content
        opener = at
        while opener not in self.used and opener > frame.start and not self._opens_aside(opener):
            opener -= 1
        slots = [slot for slot in self.open if slot.takes not in FREE_TEXT and not slot.subject]
        if self._opens_aside(opener) and opener not in self.used:
            slots = [slot for slot in slots if self._lead_end(slot, opener)]
        elif frame.objects or not frame.subject:
            return passage.words[opener + 1] == "'s" and is_content
        if is_content and passage.is_capitalised(at) and self._word_before(at) == opener:
            named = next((slot for slot in slots if slot.takes is Takes.NAME), None)
            if named and (found := unsure_name(passage, named.among, at)).options:
                self._keep(named, found)
        is_owned = passage.words[at - 1] in ("my", "his", "her") and opener == at - 2
        if is_owned and any(slot.takes is Takes.NAMES for slot in slots):
            return False
        return Word.NOT not in passage.parts[at] and not any(slot.takes is Takes.AMOUNTS for slot in slots)

    def _opens_aside(self, at: int) -> bool:
        return Word.PREPOSITION in self.passage.parts[at] or self.passage.words[at] == "like"
