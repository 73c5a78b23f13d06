"""Reads a passage from left to right, clause by clause, keeping what one clause hands on to the next."""

from parsers.orders import english
from parsers.orders.clause import Clause, Setting, read_clauses, step_of
from parsers.orders.corrections import TAKING_BACK, correct, take_back
from parsers.orders.english import BOUNDARIES, NEW_LINE, SENTENCE_ENDS, is_filler
from parsers.orders.fallback import read_fallback
from parsers.orders.found import Found, Step
from parsers.orders.grammar import Takes
from parsers.orders.mood import Mood, mood_of
from parsers.orders.opening import Opening, read_opening, subject_slots
from parsers.orders.passage import Passage
from parsers.orders.phrases import listed
from parsers.orders.quotes import closing_quote, opens_quote
from parsers.orders.reading import Why
from parsers.orders.standing_out import counts_in_thread
from parsers.orders.unspoken import read_named_order, read_repeat
from parsers.orders.verdict import judge

_COURTESIES = listed("""
    if possible, if i may, if i can, if you please, if you can, if you would, if you could, if you will,
    if you do not mind, if that is ok, if that is okay, if that is alright, if that is allowed,
    when you can, when you get a chance, once more, once again
""")
_LONGEST_QUOTE = 200


class ProseReader:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.steps: list[Step] = []
        self.setting = Setting(subject_slots(passage.grammar))
        self.last: Clause | None = None
        """The clause of the last step."""
        self.heading: Found | None = None
        """A subject that heads the lines below it."""
        self.taking_back = False
        self._start_sentence(0)

    def read(self) -> list[Step]:
        at, words = 0, self.passage.words
        while at < self.passage.tokens.count:
            if self.steps and (after := TAKING_BACK.end(self.passage.tokens, at)):
                self.taking_back, self.mood, at = True, Mood.ORDER, after
                self.setting.start = after
            elif words[at] in BOUNDARIES:
                at = self._cross(at)
            else:
                at = self._skip_quotation(at) or self._read_segment(at)
        self._end_sentence()
        if self.taking_back:
            take_back(self.steps)
        return self.steps

    def _start_sentence(self, at: int) -> None:
        self.setting.start = at
        self.sentence: list[Step] = []
        self.joiners: list[str] = []
        """The boundaries since the last words."""
        self.mood = Mood.ORDER
        """What the sentence has been so far, which a bare verb after "and" goes on with."""
        self.past_commas = False
        self.conditional = False
        self.giving_reasons = False

    def _end_sentence(self) -> None:
        if self.conditional:
            for step in self.sentence:
                step.doubt(Why.CONDITION)

    def _cross(self, at: int) -> int:
        tokens, words = self.passage.tokens, self.passage.words
        if words[at] == ">" and tokens.starts_line(at):
            while words[at] not in (NEW_LINE, english.END):
                at += 1
            return at
        if words[at] not in SENTENCE_ENDS:
            self.joiners.append(words[at])
            return at + 1
        if words[at] == NEW_LINE and words[at - 1] in (":", ",", "and", "then") and words[at + 1] != NEW_LINE:
            return at + 1
        self._end_sentence()
        self._start_sentence(at + 1)
        if words[at] == NEW_LINE == words[at + 1]:
            self.heading = None
        if words[at + 1] != "then" and words[at + 1] not in english.THIRD_PERSON:
            self.setting.subject = self.heading
        return at + 1

    def _skip_quotation(self, at: int) -> int:
        tokens = self.passage.tokens
        if tokens.words[at] != '"' or not opens_quote(tokens.text, tokens.starts[at]):
            return 0
        limit = tokens.ends[min(at + _LONGEST_QUOTE, tokens.count)]
        closing = closing_quote(tokens.text, tokens.starts[at], limit)
        if closing is None:
            return at + 1
        end = tokens.index_at(closing + 1, at)
        alone = tokens.starts_line(at) and tokens.words[end] in SENTENCE_ENDS
        if alone and not self.passage.in_thread:  # perhaps copied from our examples, quotes and all
            self.conditional = False
            self.mood, self.past_commas = Mood.UNSURE, True
            return at + 1
        return end

    def _read_segment(self, at: int) -> int:
        passage = self.passage
        opening = read_opening(passage, at, self.setting.subjects)
        self._carry_mood(opening)
        self._note_conditions(opening)
        if "i" in opening.words:
            self.setting.subject = self.heading = None
        clauses = read_clauses(passage, opening, self.setting) if opening.mentions else []
        mood = judge(passage, clauses[0]) if clauses else Mood.TALK
        if mood not in (Mood.ORDER, Mood.UNSURE) or clauses[0].filling.missing:
            unspoken = self._read_unspoken(opening, mood)
            if unspoken:
                return unspoken
        if not clauses or mood in (Mood.TALK, Mood.REFUSAL):
            return self._pass_talk(opening, clauses, mood)
        return self._add(clauses, mood)

    def _read_unspoken(self, opening: Opening, mood: Mood) -> int:
        """Orders with no verb of their own, or none that the game knows."""
        passage = self.passage
        if clause := read_named_order(passage, opening, self.setting):
            return self._add([clause], Mood.ORDER)
        repeats = (
            self.last and (self.taking_back or (self.sentence and self.joiners)) and not opening.mentions
        )
        if self.last and repeats and (clause := read_repeat(passage, opening, self.setting, self.last)):
            return self._add_repeat(clause)
        attached = self.last and self.last.filling.end == opening.start
        if passage.grammar.fallback and not attached and mood is Mood.TALK:
            clause = read_fallback(passage, opening, self.setting)
            if clause and (mood := judge(passage, clause)) in (Mood.ORDER, Mood.UNSURE):
                return self._add([clause], mood)
        return 0

    def _carry_mood(self, opening: Opening) -> None:
        joiners = self.joiners
        fresh = bool(opening.subject) or "i" in opening.words or "so" in joiners or "but" in joiners
        paused = not english.PAUSES.isdisjoint(joiners)
        reported = self.mood is Mood.TALK and self.past_commas and ":" in joiners
        if (fresh and joiners and not reported) or (paused and not self.past_commas):
            self.mood, self.past_commas = Mood.ORDER, False
        if joiners and (paused or fresh):
            self.giving_reasons = False

    def _note_conditions(self, opening: Opening) -> None:
        tokens = self.passage.tokens
        for at in range(opening.start, opening.end):
            word = tokens.words[at]
            self.giving_reasons |= word in english.REASONS
            if word in english.CONDITIONS and not self.giving_reasons and not _COURTESIES.end(tokens, at):
                self.conditional = True
                afterthought = word == "unless" or tokens.words[at - 1] == "only"
                if afterthought and self.steps and not self.sentence:
                    self.sentence.append(self.steps[-1])

    def _pass_talk(self, opening: Opening, clauses: list[Clause], mood: Mood) -> int:
        passage, words = self.passage, opening.words
        self.joiners = []
        if clauses:
            self.mood = (
                mood if mood_of(passage, opening) is not Mood.ORDER or mood is Mood.REFUSAL else Mood.ORDER
            )
            conditional = not english.CONDITIONS.isdisjoint(words)
            self.past_commas = (
                self.mood is Mood.TALK and not conditional and english.REASONS.isdisjoint(words)
            )
            clause = clauses[0]
            is_message = any(slot.takes is Takes.MESSAGE for slot in clause.verb.slots)
            ordered = passage.in_thread and not clause.verb.in_thread and not words
            end = opening.end + max(clause.spelling, 1)
            self.setting.start = end = end if is_message and not ordered else max(end, clause.filling.end)
            return end
        if opening.subject and all(is_filler(word) for word in words):
            self.setting.subject = opening.subject
            if passage.words[opening.end] in (":", NEW_LINE):
                self.heading = opening.subject
        elif (mood := mood_of(passage, opening)) in (Mood.TALK, Mood.REFUSAL):
            self.mood = Mood.ORDER if self.conditional else mood
            self.past_commas = not english.REPORTS.isdisjoint(words[-2:])
        elif opening.subject:
            self.setting.subject = opening.subject
        return max(opening.end, opening.start + 1)

    def _add(self, clauses: list[Clause], mood: Mood) -> int:
        passage, clause = self.passage, clauses[0]
        end = max(clause.filling.end, clause.opening.start + 1)
        if self.mood is Mood.TALK or (self.mood is Mood.REFUSAL and "or" in self.joiners):
            self.joiners = []
            return end
        step = step_of(clause, self.setting.start)
        for other in clauses[1:]:
            step.options += step_of(other, self.setting.start).options
            step.doubt(Why.SEVERAL_VERBS, maybe_talk=False)
        if mood is Mood.UNSURE or self.mood is not Mood.ORDER or self._is_purpose(clause):
            step.doubt(Why.UNCLEAR)
        if not passage.in_thread or counts_in_thread(passage, clause, step, self.setting.start):
            self._place(step, clause)
        self._hand_on(clause, end)
        return end

    def _add_repeat(self, clause: Clause) -> int:
        """A second name for a verb that takes one is a doubt: "vote Ada and Bo"."""
        step, before = step_of(clause, self.setting.start), self.steps[-1]
        several = len(clause.filling.found) > 1 or any(slot.each for slot in clause.verb.slots)
        if self.taking_back or several or "then" in self.joiners or "or" in self.joiners:
            self._place(step, clause)
        else:
            before.options = [before.orders, *step.options, before.orders + step.orders]
            before.span = before.span[0], step.span[1]
            before.doubt(Why.EITHER_OR, maybe_talk=False)
        self._hand_on(clause, clause.filling.end)
        return clause.filling.end

    def _is_purpose(self, clause: Clause) -> bool:
        """In "kill Ada to protect Bo", the second verb may only say why."""
        if not self.sentence or not self.last or clause.opening.words != ["to"]:
            return False
        among = [
            {s.among for s in c.verb.slots if s.takes is Takes.NAME and not s.subject}
            for c in (self.last, clause)
        ]
        return bool(among[0] & among[1])

    def _place(self, step: Step, clause: Clause) -> None:
        words = self.passage.words[self.setting.start : clause.filling.end + 2]
        instead = "instead" in words and words[words.index("instead") + 1 :][:1] != ["of"]
        if "or" in self.joiners and self.sentence:
            before = self.steps[-1]
            before.options += step.options
            before.span = before.span[0], step.span[1]
            before.doubt(Why.EITHER_OR, maybe_talk=False)
            return
        if self.taking_back or (instead and not self.conditional):
            correct(self.steps, step)
        elif "actually" in words and "also" not in words and self.steps and clause.objects:
            self.steps[-1].doubt(Why.UNCLEAR)
        self.taking_back = False
        self.steps.append(step)
        self.sentence.append(step)
        self.last = clause

    def _hand_on(self, clause: Clause, end: int) -> None:
        self.joiners = []
        self.setting.start = end
        for slot in clause.verb.slots:
            found = clause.filling.found.get(slot.name)
            if found and slot.subject and found.end > found.start:
                if self.heading and found.start > self.heading.start:
                    self.heading = None
                self.setting.subject = found
            elif found and slot.takes is Takes.NAME:
                name = found.options[0]
                self.passage.last_named[slot.among] = str(name[-1] if isinstance(name, list) else name), end
