"""Stage 2: fills one verb's slots from a run of tokens, in whatever sequence they come."""

from parsers.orders.english import CONTENT, W
from parsers.orders.faults import find_faults
from parsers.orders.frames import FREE_TEXT, Frame
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.order import ALL, Value, names_in
from parsers.orders.passage import Passage
from parsers.orders.quotes import message_at
from parsers.orders.reading import Why
from parsers.orders.values import Found, read_value

_NEAR = 4


def fill(passage: Passage, verb: Verb, mention: Mention | None, tokens: range, own: int) -> Frame:
    """`own` is where the verb's own clause starts. Any tokens before it were put in front: "Ada: kill"."""
    frame = _Filling(passage, Frame(verb, mention, tokens.start, tokens.stop), own).done()
    passage.language.spend((min(frame.end, tokens.stop) - frame.start) * (1 + len(verb.slots)))
    return frame


class _Filling:
    """Each `_take` method returns the token after what it took, or 0."""

    def __init__(self, passage: Passage, frame: Frame, own: int) -> None:
        self.passage, self.frame, self.own = passage, frame, own
        self.open = frame.open
        self.cues = tuple([phrase for phrases in frame.verb.cues.values() for phrase in phrases])
        self.used = set(frame.mention.tokens if frame.mention else ())
        self.gap = 0
        """How many words of substance there have been since the verb or the last value."""

    def done(self) -> Frame:
        passage, frame, at = self.passage, self.frame, self.frame.start
        while at < frame.end:
            cue_end = passage.phrase_end(self.cues, at)
            if (
                frame.mention
                and at == frame.mention.tokens[-1] > frame.head
                and passage.has(at, W.PREPOSITION)
            ):
                self.used.update(
                    range(at, end := self._take_value(at, led_only=True) or at + 1)
                )  # "go toward"
                at, frame.end = end, max(end, frame.end)
            elif at in self.used:
                self.gap, at = 0, at + 1
            elif cue_end > at + 1 and not any(self._lead_end(slot, at) > at + 1 for slot in self.open):
                at = cue_end
            elif end := self._take_value(at) or self._take_excluded(at) or self._take_text(at):
                self.used.update(range(at, end))
                at, frame.end = end, max(end, frame.end)
            elif not cue_end and self._next_verb_is_at(at):
                frame.end = max(one for one in self.used if one < at) + 1
            else:
                self.gap, at = self.gap + (passage.parts[at] <= CONTENT and not cue_end), at + 1
        self._take_message()
        self._take_cues()
        frame.loose = [at for at in range(frame.start, frame.end) if at not in self.used]
        find_faults(passage, frame)
        return frame

    def _next_verb_is_at(self, at: int) -> bool:
        passage, mention = self.passage, self.frame.mention
        if at not in passage.mentions or not mention or at < mention.tokens[-1] or at in passage.named:
            return False
        is_noun = passage.is_noun(at) or passage.words[at + 1] == ":" or passage.words[at] == "using"
        return not is_noun and any(one.form is not Form.PAST for one in passage.mentions[at])

    def _keep(self, slot: Slot, found: Found) -> int:
        self.open.remove(slot)
        self.frame.found[slot.name], self.gap = found, 0
        return found.end

    def _lead_end(self, slot: Slot, at: int) -> int:
        """Past a slot's lead words, or its name as a label, and any colon."""
        words = self.passage.words
        end = self.passage.phrase_end(slot.after, at) or (at + 1) * (
            words[at] == slot.name and (words[at + 1] == ":" or at + 1 in self.passage.named)
        )
        while 0 < end < min(at + _NEAR, self.frame.end) and words[end] in (":", "=", "\n"):
            end += 1
        return end

    def _take_value(self, at: int, *, led_only: bool = False) -> int:
        passage, frame, fits = self.passage, self.frame, []
        for slot in self.open:
            led = self._lead_end(slot, at)
            if (
                slot.takes in FREE_TEXT
                or (slot.takes is Takes.NUMBER and at < self.own)
                or not (led or (not led_only and self._may_stand_bare(slot, at)))
            ):
                continue
            found = self._value(slot, led or at, expected=bool(led) or not self.gap)
            if found and (led or slot.required or not found.why or passage.is_capitalised(at)):
                is_in_place = slot.subject == (
                    at <= frame.head or not frame.mention or passage.words[at - 1] == "by"
                )
                fits.append(((bool(led), not found.why, found.exact, found.end, is_in_place), slot, found))
        if not fits:
            return 0
        (is_led, *_), slot, found = max(fits, key=lambda fit: fit[0])
        frame.faults += [] if is_led or self._is_plainly_meant(slot, found) else [at]
        return self._keep(slot, found)

    def _value(self, slot: Slot, start: int, *, expected: bool) -> Found | None:
        passage, frame = self.passage, self.frame
        for at in range(start, min(start + 3, frame.end)):
            if found := read_value(passage, slot, at, frame.end, expected=expected):
                is_idle_pronoun = passage.has(at, W.HIM) and (
                    not frame.mention or passage.has(at - 1, W.BESIDE)
                )
                is_cue = not found.exact and found.end <= passage.phrase_end(self.cues, at)
                return None if is_idle_pronoun or is_cue or self.used & {*range(at, found.end)} else found
            if not passage.has(at, W.ARTICLE):
                break
        return None

    def _may_stand_bare(self, slot: Slot, at: int) -> bool:
        passage, frame = self.passage, self.frame
        before = passage.word_before(at)
        before = -1 if before in self.used or before < frame.start else before
        if passage.has(at, W.FIELD) and passage.words[at + 1] == ":":
            return False
        if slot.subject:
            return self._may_be_the_subject(at, before)
        is_company = slot.after and slot.among in passage.language.subject_kinds and not passage.is_player(at)
        if is_company and (not frame.subject or passage.has(before, W.FIELD) or passage.has(at, W.HIM)):
            return False
        if (at < frame.head and not self._may_come_first(slot, at)) or (
            at == frame.start and slot.after and passage.is_me(at)
        ):
            return False
        alike = [
            other
            for other in frame.verb.slots
            if (other.among, other.takes, other.pattern) == (slot.among, slot.takes, slot.pattern)
        ]
        has_arrow = passage.words[at + 1] == "to" and (
            (bool(slot.pattern) and passage.has(at + 2, W.NUMBER))
            or passage.typed(at + 1, at + 2).lower() != "to"
        )  # "Gate -> Eyrie"
        if passage.has(before, W.SOURCE) or (has_arrow and any("from" in other.after for other in alike)):
            return "from" in slot.after
        if slot.required or (slot.after and passage.has(at, W.ME)):
            return slot.required and not (
                slot.after and passage.has(at, W.ME) and passage.words[before] == "to"
            )
        if any(other.takes is Takes.MESSAGE for other in self.open):
            return passage.words[at + 1] == ":"
        if any(other.name in frame.found and not other.subject for other in alike):
            return "from" in slot.after and passage.words[before] in ("in", "at", "of")
        return not (self.gap and slot.after and not passage.has(before, W.PREPOSITION))

    def _may_be_the_subject(self, at: int, before: int) -> bool:
        passage, frame, lead = self.passage, self.frame, self.passage.words[before]
        if passage.has(before, W.PREPOSITION):
            is_with = lead == "with" and passage.words[frame.head].endswith("ing")  # "with Bo helping"
            return lead == "by" or ((at <= frame.head or not frame.mention) and (is_with or lead == "for"))
        if at <= frame.head or not frame.mention:
            return passage.words[at] != "i"
        acts_on_words = any(other.takes is Takes.PHRASE and not other.after for other in self.open)
        is_sent = not (frame.found or self.gap or acts_on_words or frame.mention.form is Form.PRESENT)
        return (is_sent or passage.has(before, W.FIELD)) and not passage.has(at, W.ME)

    def _may_come_first(self, slot: Slot, at: int) -> bool:
        """A name before an active verb is whoever does it, and not what it is done to."""
        passage, frame = self.passage, self.frame
        is_a_thing = slot.after and at in passage.named and not passage.is_player(at) and at >= self.own
        if slot.takes is Takes.AMOUNTS or is_a_thing or passage.words[at] == "self":
            return not passage.is_me(at)
        is_owner = (
            passage.words[at + 1] == "'s"
            and not passage.has(at + 2, W.OWNED)
            and not passage.is_singled_out(at)
        )
        if is_owner or passage.is_me(at):
            return False
        if (
            passage.words[at - 2 : at] == ["it", "is"]
            or passage.typed(at + 1, at + 2) in ("gets", "receives", "->", "→", "=>")
            or passage.is_singled_out(at)
        ):
            return True
        if frame.mention and frame.mention.form in (Form.PAST, Form.NOUN, Form.FATE):
            return True
        if (
            not frame.verb.in_thread
            and at == frame.start
            and frame.head == at + 1
            and not frame.subject
            and all(passage.has(one, W.FILLER) for one in range(frame.head + 1, frame.end))
            and len(frame.verb.slots) == 1
            and frame.mention
            and frame.mention.form is Form.BASE
        ):
            return True  # "Ada scan please"
        if at < self.own:
            return passage.words[self.own - 1] not in (",", "and") or passage.has(self.own, W.WE)
        return passage.has(range(at + 1, frame.head), W.ARTICLE)

    def _is_plainly_meant(self, slot: Slot, found: Found) -> bool:
        """Not as in "the friend of Ada", "Ada's killer", "Go Bo!" or "guard Grik"."""
        passage, frame, after = self.passage, self.frame, found.end
        if found.start <= frame.head:
            return True
        if self.gap > 2 or (
            (self.gap or not frame.mention) and passage.words[passage.word_before(found.start)] == "of"
        ):
            return False
        if passage.words[after] == "'s" and after + 1 not in self.used:
            return passage.has((after + 1, after + 2), W.OWNED, W.MEASURE) or after + 1 in passage.named
        if slot.required or not frame.mention:
            return True
        if slot.subject:
            return passage.words[found.start - 1] in (":", "-", "by") or bool(frame.missing)
        is_cheer = slot.after and found.start == frame.head + 1 and passage.is_player(found.start)
        return not (is_cheer and passage.has(frame.head, W.MOTION))

    def _take_excluded(self, at: int) -> int:
        """As in "not Ada", "except the clerics" and the first name of "switch my scan from Ada to Bo"."""
        passage, frame = self.passage, self.frame
        after = passage.phrase_ends.get(at, at + 1)
        after += passage.has(at, W.EXCEPT) and passage.has(after, W.PREPOSITION)
        is_none = passage.has(at, W.NOBODY) or (
            passage.words[at] in ("anyone", "anybody") and passage.has(range(frame.start, at), W.NOT)
        )
        if is_none and frame.mention and at > frame.head and not frame.objects:
            frame.is_declined = True
            return after
        is_changed = passage.has(at, W.SOURCE) and passage.has(range(frame.start, at), W.CHANGE)
        is_changed = is_changed and not any(self._lead_end(slot, at) for slot in self.open)
        if passage.has(at, W.EXCEPT) or is_changed or (passage.words[at] == "but" and frame.found):
            for slot in frame.verb.slots:
                if slot.takes not in FREE_TEXT and (found := self._value(slot, after, expected=False)):
                    return found.end if self._exclude(slot, found.options[0]) else 0
        return 0

    def _exclude(self, slot: Slot, left_out: Value) -> bool:
        """False where it would have to be taken out of a group, and the slot has no way to say so."""
        taken = self.frame.found.get(slot.name)
        amounts = taken.options[0] if taken else None
        if not (isinstance(amounts, dict) and isinstance(left_out, dict)):
            self.frame.excluded += names_in(left_out)
            return not (taken and slot.subject)
        if {*left_out.values()} != {ALL} or (ALL in amounts.values() and not slot.exceptions):
            return False
        amounts |= dict.fromkeys(left_out, 0) if [*amounts.values()] == [ALL] else {}
        return True

    def _take_text(self, at: int) -> int:
        passage, frame, waits = self.passage, self.frame, False
        for slot in self.open:
            if slot.takes is Takes.MESSAGE and passage.has(at, W.QUOTE):
                words = passage.typed(at, at + 1)[1:-1].strip()
                return self._keep(slot, Found([words], at, at + 1)) if words else 0
            is_passive = (
                frame.mention and frame.mention.form is Form.PAST and at < frame.head and at in passage.named
            )
            if (
                slot.takes is Takes.PHRASE
                and is_passive
                and not slot.after
                and not passage.is_me(at)
                and not frame.subject
            ):
                end = passage.named[at].end  # "spears are to be forged"
                return self._keep(slot, Found([passage.typed(at, end)], at, end))
            if slot.takes is Takes.PHRASE and at >= frame.head and not waits:
                led = self._lead_end(slot, at)
                is_bare = slot.required or not (
                    slot.after or passage.words[at - 1] == "," or passage.has(at - 1, W.STOP)
                )
                if (led or is_bare) and (found := self._phrase(slot, led or at)):
                    return self._keep(slot, found)
            waits |= slot.required and not slot.subject and bool(frame.mention)
        return 0

    def _phrase(self, slot: Slot, start: int) -> Found | None:
        """It runs to the next slot, cue or order."""
        passage, end = self.passage, start
        if passage.has(start, W.QUOTE):
            return Found([passage.typed(start, start + 1)[1:-1]], start, start + 1, exact=False)
        while slot.after and passage.has(end, W.AUXILIARY):  # "his name will be Ash"
            start = end = end + 1
        while end < self.frame.end and not self._ends_phrase(slot, end):
            end += 1
        while (
            end > start
            and passage.has(end - 1, W.FILLER, W.PAUSE, W.AND, W.COURTESY)
            and not passage.is_title(end - 1)
        ):
            end -= 1
        if end == start or passage.has(start, W.PAUSE, W.ADD) or passage.words[start] == "by":
            return None
        end += passage.words[end] == ")" and "(" in passage.words[start:end]
        self.frame.free_text = range(start, end)
        return Found([passage.typed(start, end)], start, end, exact=False)

    def _ends_phrase(self, slot: Slot, at: int) -> bool:
        passage, named = self.passage, self.passage.named.get(at)
        if at in self.used or passage.has(at, W.STOP, W.INSTEAD) or passage.phrase_end(self.cues, at):
            return True
        if slot.after and passage.words[at] == ",":
            return True
        if named and named.end in passage.mentions and passage.language.subject_kinds & named.values.keys():
            return True
        leads = ((other, self._lead_end(other, at)) for other in self.open if other is not slot)
        return any(
            led and (other.takes in FREE_TEXT or self._value(other, led, expected=False))
            for other, led in leads
        )

    def _take_message(self) -> None:
        """It follows the last value, or is the next quotation: "a note for Bo, while I can: '...'"."""
        passage, frame = self.passage, self.frame
        slot = next((slot for slot in self.open if slot.takes is Takes.MESSAGE), None)
        if not slot or not frame.mention or frame.missing not in ([], [slot]):
            return
        is_addressed = any(other.takes is Takes.NAME for other in frame.verb.slots)
        if not is_addressed and passage.has(range(frame.start, frame.head), W.ORDERS, W.BE):
            return  # "actions for the team: ..."
        first = max(self.used)
        for last in range(first, min(passage.count, first + 3 * _NEAR)):
            is_near = last < min(frame.end, first + _NEAR) or passage.has(last + 1, W.QUOTE)
            message = message_at(passage.text, passage.ends[last], passage.ends[-1]) if is_near else None
            if message and message[0]:
                frame.end = passage.index_at(message[1], last)
                is_marked = (
                    passage.text[message[1] - 1] in "\"”'’»" or ":" in passage.words[last + 2 : last + 4]
                )
                why = Why.UNCLEAR if passage.words[last + 1] == "\n" and not is_marked else None
                self._keep(
                    slot,
                    Found([message[0]], last + 1, frame.end, True, why, passage.span(last + 1, frame.end)),
                )
                self.used.update(range(last + 1 if last < first + _NEAR else first, frame.end))
                return
            if passage.has(last + 1, W.STOP) and not passage.has(last + 2, W.QUOTE):
                return

    def _take_cues(self) -> None:
        passage, frame = self.passage, self.frame
        texts = [frame.found[slot.name] for slot in frame.objects if slot.takes in FREE_TEXT]
        for at in range(frame.start, frame.end):
            if passage.phrase_end(self.cues, at) and not any(text.start <= at < text.end for text in texts):
                before = passage.word_before(at)
                is_denied = before > frame.head and passage.has(before, W.NOT)  # "without a stone"
                cues = {cue for cue, phrases in frame.verb.cues.items() if passage.phrase_end(phrases, at)}
                frame.cues |= set() if is_denied else cues
                self.used.update(range(before if is_denied else at, passage.phrase_end(self.cues, at)))
