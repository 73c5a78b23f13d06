"""Reads a passage from left to right, clause by clause, keeping what one clause hands on to the next."""

from parsers.orders import english
from parsers.orders.clause import Clause, Setting, read_clauses
from parsers.orders.corrections import is_bare_refusal
from parsers.orders.draft import Draft
from parsers.orders.english import BOUNDARIES, NEW_LINE, SENTENCE_ENDS, is_filler
from parsers.orders.fallback import read_fallback
from parsers.orders.found import Found, Step
from parsers.orders.grammar import Takes
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood, mood_of
from parsers.orders.opening import Opening, read_opening
from parsers.orders.passage import Passage
from parsers.orders.quotes import quotation_end
from parsers.orders.speakers import addresses_another
from parsers.orders.taking_back import taking_back_end
from parsers.orders.unknown_verb import read_unknown_verb
from parsers.orders.unspoken import read_named_order, read_repeat, read_verbless
from parsers.orders.verdict import judge
from parsers.orders.walk import walk_message
from parsers.words import Span

_OBEYED = (Mood.ORDER, Mood.UNSURE)
_RUNS_ON = english.words(": , and then or")


def read_prose(passage: Passage, marked: list[Span]) -> list[Step]:
    return _Reader(passage, Draft(passage, marked)).read()


class _Reader:
    """Each method that reads returns the token to go on from, or 0 if it has nothing to say."""

    def __init__(self, passage: Passage, draft: Draft) -> None:
        self.passage = passage
        self.draft = draft
        self.setting = Setting()
        self.heading: Found | None = None
        """A subject that heads the lines below it."""

    def read(self) -> list[Step]:
        at, tokens = 0, self.passage.tokens
        while at < tokens.count:
            if self.draft.steps and (after := taking_back_end(tokens, at)):
                self.draft.taking_back = True
                at = self.setting.start = after
            elif tokens.words[at] in BOUNDARIES:
                at = self._cross(at)
            else:
                at = self._skip_quotation(at) or self._read_segment(at)
        return self.draft.finish()

    def _cross(self, at: int) -> int:
        tokens, words = self.passage.tokens, self.passage.words
        if words[at] == ">" and tokens.starts_line(at):
            while words[at] not in (NEW_LINE, english.END):
                at += 1
            return at
        if words[at] not in SENTENCE_ENDS:
            self.draft.sentence.joiners.append(words[at])
        elif not (words[at] == NEW_LINE != words[at + 1] and words[at - 1] in _RUNS_ON):
            self._end_sentence(at)
        return at + 1

    def _end_sentence(self, at: int) -> None:
        words = self.passage.words
        self.draft.end_sentence()
        self.setting.start = at + 1
        if words[at] == NEW_LINE == words[at + 1]:
            self.heading = None
        following = words[at + 1 + (words[at + 1] == NEW_LINE)]
        if following != "then" and following not in english.THIRD_PERSON:
            self.setting.subject = self.heading

    def _skip_quotation(self, at: int) -> int:
        tokens = self.passage.tokens
        end = quotation_end(tokens, at)
        if (
            end
            and tokens.starts_line(at)
            and tokens.words[end] in SENTENCE_ENDS
            and not self.passage.in_thread
        ):
            self.draft.sentence.go_on_as(Mood.UNSURE, past_commas=True)  # perhaps copied from our examples
            return at + 1
        return end

    def _read_segment(self, at: int) -> int:
        passage, sentence = self.passage, self.draft.sentence
        opening = read_opening(passage, at)
        sentence.enter(passage.tokens, opening)
        if "i" in opening.words:
            self.setting.subject = self.heading = None
        clauses = read_clauses(passage, opening, self.setting) if opening.mentions else []
        mood = judge(passage, clauses[0]) if clauses else Mood.TALK
        if mood in _OBEYED:
            end = self._skip_sending(clauses[0]) or self._obey(clauses, mood)
        else:
            end = self._read_unspoken(opening, mood) or self._pass_talk(opening, clauses, mood)
        self.draft.sentence.joiners = []
        return max(end, at + 1)

    def _skip_sending(self, clause: Clause) -> int:
        """In "send 20 warriors to attack the Caves", the first verb only says who does the second."""
        filling = clause.filling
        if not filling.missing or not filling.found or self.passage.words[filling.end] != "to":
            return 0
        self._hand_on_subject(clause)
        return filling.end

    def _read_unspoken(self, opening: Opening, mood: Mood) -> int:
        """Orders with no verb of their own, or none that the game knows."""
        passage, setting, draft = self.passage, self.setting, self.draft
        if clause := read_named_order(passage, opening, setting):
            return self._obey([clause], Mood.ORDER)
        last = draft.last if draft.may_repeat(opening.start) else None
        if last and (clause := read_repeat(passage, opening, setting, last, corrects=draft.taking_back)):
            draft.add_repeat(clause)
            return self._hand_on(clause)
        if mood is Mood.REFUSAL or (draft.last and draft.last.filling.end == opening.start):
            return 0
        if clauses := read_verbless(passage, opening, setting):
            return self._obey(clauses, Mood.ORDER)
        clause = read_fallback(passage, opening, setting)
        if (
            clause
            and (mood := judge(passage, clause)) in _OBEYED
            and not (passage.in_thread and clause.verb.must_be_marked)
        ):
            return self._obey([clause], mood)
        guess = read_unknown_verb(passage, opening, setting, joined=bool(draft.sentence.steps))
        if guess:
            return self._obey([guess], Mood.UNSURE)
        return self._obey([clause], mood) if clause and mood in _OBEYED else 0

    def _obey(self, clauses: list[Clause], mood: Mood) -> int:
        for clause in clauses:
            walk_message(clause.filling)
        self.draft.add(clauses, mood)
        return self._hand_on(clauses[0])

    def _hand_on(self, clause: Clause) -> int:
        end = self.setting.start = clause.filling.end
        self._hand_on_subject(clause)
        self.setting.ordered = True
        for slot in clause.verb.slots:
            if (
                slot.takes is Takes.NAME
                and not slot.subject
                and (found := clause.filling.found.get(slot.name))
            ):
                name = found.options[0]
                self.passage.last_named[slot.among] = str(name[-1] if isinstance(name, list) else name), end
        return end

    def _hand_on_subject(self, clause: Clause) -> None:
        for slot in clause.verb.slots:
            if slot.subject and (found := clause.filling.found.get(slot.name)) and found.end > found.start:
                self.setting.subject, self.setting.ordered = found, False
                if self.heading and found.start > self.heading.start:
                    self.heading = None

    def _pass_talk(self, opening: Opening, clauses: list[Clause], mood: Mood) -> int:
        passage, sentence = self.passage, self.draft.sentence
        self.draft.digressed |= self.draft.taking_back and not all(map(is_filler, opening.words))
        if opening.subject:
            self.setting.subject, self.setting.ordered = opening.subject, False
        if not clauses:
            self._pass_verbless(opening)
            return opening.end
        clause, words = clauses[0], opening.words
        if words or opening.subject or clause.form is Form.PAST:
            aside = not (english.CONDITIONS.isdisjoint(words) and english.REASONS.isdisjoint(words))
            lasting = mood is Mood.TALK and not aside and clause.form is not Form.PAST
            sentence.go_on_as(mood, past_commas=lasting and bool(clause.filling.objects))
        if mood is Mood.REFUSAL:
            self.draft.refuse(clause)
        if passage.in_thread and not clause.verb.in_thread and not words:
            walk_message(clause.filling)  # a secret order is talk here, but its message is still no order
        self.setting.start = clause.filling.end
        return clause.filling.end

    def _pass_verbless(self, opening: Opening) -> None:
        passage, sentence, words = self.passage, self.draft.sentence, opening.words
        after = passage.words[opening.end]
        if opening.subject and all(map(is_filler, words)):
            self.heading = opening.subject if after in (":", NEW_LINE) else self.heading
        elif (mood := mood_of(passage, opening)) in (Mood.TALK, Mood.REFUSAL):
            self.draft.taking_back |= bool(self.draft.steps) and is_bare_refusal(words)
            if words[:1] == ["i"] and "where" in words:  # "I stay where I am and attack"
                mood = Mood.UNSURE
            if not sentence.conditional:
                sentence.go_on_as(mood, past_commas=not english.REPORTS.isdisjoint(words[-2:]))
        elif after in (",", ":") and not sentence.steps and addresses_another(passage, opening):
            sentence.go_on_as(Mood.UNSURE, past_commas=True)
