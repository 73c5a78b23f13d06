"""Stage 3: divides a passage into clauses, and gives each the frame that explains most of its words.

The text is first cut at every mark and conjunction. A piece with a verb then grows over the pieces beside it
for as long as they hold nothing but more of its slots, which is how lists and forms are read.
"""

from collections import deque
from dataclasses import dataclass, field, replace
from itertools import islice

from parsers.orders.english import CONTENT, Parts, Word
from parsers.orders.frames import Frame, fill
from parsers.orders.grammar import Takes
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.passage import Passage

_JOINING = frozenset(
    {Word.STOP, Word.PAUSE, Word.AND, Word.OR, Word.BUT, Word.SO, Word.REASON, Word.IF, Word.CONTRAST}
)
_LISTING = frozenset({Word.STOP, Word.BREAK, Word.PAUSE, Word.AND, Word.BUT})
_PREDICATING = frozenset(
    {Word.AUXILIARY, Word.WE, Word.HE, Word.HEDGE, Word.UNDO, Word.MEANT, Word.SLIP, Word.REPEAT}
)
_NOT_NOW = frozenset({Word.NOT, Word.PAST, Word.HEDGE, Word.MEANT, Word.UNDO})
_LONGEST_CLAUSE = 60
_MOST_FRAMES = 12
_MOST_PIECES = 24
_LONGEST_APPOSITION = 5


@dataclass(slots=True, eq=False)
class Sentence:
    start: int
    paragraph: int
    end: int = 0
    asks: bool = False
    """It ends in a question mark."""


@dataclass(slots=True, eq=False)
class Clause:
    start: int
    end: int
    link: set[Word]
    """The parts of the words that join it to the clause before. With none, that clause governs it."""
    sentence: Sentence
    frame: Frame | None = None
    rivals: list[Frame] = field(default_factory=list)
    """Frames of other verbs that fit as well."""

    @property
    def tokens(self) -> range:
        return range(self.start, self.end)


def read_clauses(passage: Passage) -> list[Clause]:
    return _Divider(passage).divide()


class _Divider:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.pieces = deque(_pieces(passage))
        self.read: list[Clause] = []

    def divide(self) -> list[Clause]:
        while self.pieces:
            clause = self.pieces.popleft()
            if frames := self._frames(clause):
                best, *others = sorted(frames, key=lambda frame: frame.rank)
                if best.mention and best.mention.misspelt:
                    clause.rivals = [
                        one for one in others if one.rank == best.rank and one.verb.name != best.verb.name
                    ]
                self._take(clause, best)
            self.read.append(clause)
        return self.read

    def _take(self, clause: Clause, frame: Frame) -> None:
        """Moves the clause's edges to the frame's."""
        while self.read and self.read[-1].start >= frame.start:
            clause.link = self.read.pop().link
        if frame.end < clause.end:
            link = self.passage.parts[frame.end] & _JOINING
            self.pieces.appendleft(Clause(frame.end, clause.end, set(link), clause.sentence))
        while self.pieces and self.pieces[0].start < frame.end:
            piece = self.pieces.popleft()
            if piece.end > frame.end:
                self.pieces.appendleft(replace(piece, start=frame.end, link={Word.PAUSE}))
        clause.start, clause.end, clause.frame = frame.start, frame.end, frame

    def _grown(self, clause: Clause, mention: Mention) -> Frame:
        passage, verb = self.passage, self.passage.language.verbs[mention.verb]
        frame = fill(passage, verb, mention, clause.tokens[: 2 * _LONGEST_CLAUSE], clause.start)
        for end in self._ends(clause, frame) if frame.end == clause.end else ():
            wider = fill(passage, verb, mention, range(clause.start, end), clause.start)
            if self._gains(wider, frame, range(clause.end, end)):
                frame = wider
                break
        for start in self._starts(clause):
            wider = fill(passage, verb, mention, range(start, frame.end), clause.start)
            is_fronted = any(found.start < clause.start for found in wider.found.values())
            is_fronted |= wider.cues > frame.cues
            if (
                is_fronted
                and len(wider.found) >= len(frame.found)
                and self._gains(wider, frame, range(start, clause.start))
            ):
                return wider
        return frame

    def _frames(self, clause: Clause) -> list[Frame]:
        """The first verb that has its objects is the clause's. Any before it only lead up to it."""
        passage, frames = self.passage, []
        for at in clause.tokens[:_LONGEST_CLAUSE]:
            if len(frames) > _MOST_FRAMES:
                break
            mentions = passage.mentions.get(at, [])
            if at + 1 in passage.mentions and passage.is_unknown(at):  # "ful attack"
                mentions = [one for one in self._misspelt(at) if len(one.tokens) > 1]
            here = [self._grown(clause, one) for one in mentions]
            frames += here
            if any(_has_objects(frame) for frame in here):
                return here if here[0].mention and here[0].mention.form is not Form.PAST else frames
            if here and not self._may_lead_up(at, clause.end):
                break
        if not all(frame.missing for frame in frames):
            return frames
        for at in islice(filter(passage.is_unknown, clause.tokens), 2):
            for frame in (self._grown(clause, mention) for mention in self._misspelt(at)):
                is_plain = not (frame.missing or frame.faults or any(map(passage.is_unknown, frame.loose)))
                frames += (
                    [frame]
                    if is_plain and (frame.found or passage.count == 1 or passage.is_me(at - 1))
                    else []
                )
        return frames

    def _may_lead_up(self, at: int, end: int) -> bool:
        """As the first verb does in "try to hide", "use my kill to kill Ada" and "vote to lynch Ada"."""
        passage = self.passage
        verbs = {mention.verb for mention in passage.mentions.get(at, ())}
        is_repeated = any(
            one.verb in verbs for later in range(at + 1, end) for one in passage.mentions.get(later, ())
        )
        return (
            is_repeated
            or passage.is_noun(at)
            or bool(passage.parts[at] & {Word.LIGHT, Word.INTENT, Word.MOTION, Word.PAST})
        )

    def _misspelt(self, at: int) -> list[Mention]:
        return self.passage.language.lexicon.mentions(self.passage, at, misspelt=True)

    def _ends(self, clause: Clause, frame: Frame) -> list[int]:
        """How far it might grow, furthest first."""
        passage, ends = self.passage, []
        for piece in islice(self.pieces, _MOST_PIECES):
            if piece.sentence.paragraph != clause.sentence.paragraph and not frame.missing:
                break
            if not piece.link or not piece.link <= _LISTING or not self._is_bare(piece.tokens):
                break
            if Word.STOP in piece.link and not frame.missing and not self._carries_on(piece):
                break
            is_label = self._is_field(piece)
            is_heading = passage.words[piece.end] in (":", "-") and Word.STOP in piece.link and not is_label
            if is_heading or (frame.free_text and len(piece.tokens) > _LONGEST_APPOSITION):
                break
            ends += [] if is_label else [piece.end]
        return ends[::-1]

    def _starts(self, clause: Clause) -> list[int]:
        """How far back it might grow, furthest first."""
        passage, starts, later = self.passage, [], clause
        crossed = False
        for piece in self.read[: -_MOST_PIECES - 1 : -1]:
            is_near = Word.BREAK in later.link and piece.sentence.paragraph == clause.sentence.paragraph
            if piece.frame or not later.link <= _LISTING or (Word.STOP in later.link and not is_near):
                break
            first = next((at for at in piece.tokens if at in passage.named), piece.start)
            if not self._is_bare(range(first, piece.end)) or not _NOT_NOW.isdisjoint(
                passage.parts_in(piece.tokens)
            ):
                break
            crossed |= Word.STOP in later.link
            is_line = Word.STOP in piece.link and (self._is_field(piece) or Word.STOP in later.link)
            starts += [piece.start] if is_line or not crossed else []
            later = piece
        return starts[::-1]

    def _is_field(self, piece: Clause) -> bool:
        return self.passage.words[piece.end] == ":" and Word.FIELD in self.passage.parts[piece.start]

    def _is_bare(self, tokens: range) -> bool:
        """It has no verb of its own."""
        passage = self.passage
        if (
            passage.words[tokens.stop] == ":"
            and Word.FIELD in passage.parts[tokens.start]
            and len(tokens) == 1
        ):
            return True
        if not all(
            passage.is_noun(at)
            for at in tokens
            if at in passage.mentions and at not in passage.named and passage.words[at + 1] != "by"
        ):
            return False
        is_verb = (
            Word.INTENT in passage.parts[tokens.start] and Word.PREPOSITION not in passage.parts[tokens.start]
        )
        is_verb &= not passage.phrase_end(passage.language.cues, tokens.start)
        return not is_verb and _PREDICATING.isdisjoint(
            passage.parts_in(at for at in tokens if passage.words[at] != "'s")
        )

    def _carries_on(self, piece: Clause) -> bool:
        """A new line or sentence is part of the last order only as a field, a bullet or a led slot."""
        parts, opener = self.passage.parts[piece.start], self.passage.words[piece.start - 1]
        return opener == "-" or not parts.isdisjoint((Word.FIELD, Word.PREPOSITION, Word.NUMBER))

    def _gains(self, wider: Frame, frame: Frame, added: range) -> bool:
        """It places every word of substance that was added, and something in them counts."""
        passage = self.passage
        strays = [at for at in wider.loose if at in added]
        opening = added[0] + (passage.words[added[0]] == ",")
        is_led = (Word.PREPOSITION in passage.parts[opening] or passage.words[opening + 1] == "by") and len(
            wider.found
        ) > len(frame.found)
        if (
            is_led or (len(wider.missing) < len(frame.missing) and passage.words[added[0]] in (":", "-"))
        ) and added.start >= frame.end:
            return len(wider.faults) <= len(frame.faults)
        if any(passage.parts[at] <= CONTENT and not passage.is_me(at) for at in strays):
            return False
        if any(
            Word.NUMBER in passage.parts[at] and Word.MEASURE not in passage.parts[at - 1] for at in strays
        ):
            return False
        edge = added[-1] if added.start >= frame.end else added[0]
        is_label = Word.FIELD in passage.parts[edge] or Word.PREPOSITION in passage.parts[edge]
        reaches = wider.end > edge and (edge not in strays or is_label or Word.FILLER in passage.parts[edge])
        return reaches and len(strays) < len(added) and len(wider.faults) <= len(frame.faults)


def _has_objects(frame: Frame) -> bool:
    return not frame.missing and any(slot.takes is not Takes.PHRASE for slot in frame.objects)


def _pieces(passage: Passage) -> list[Clause]:
    words, pieces = passage.words, list[Clause]()
    sentence, start, link = Sentence(0, 0), 0, {Word.STOP}
    whole = passage.inside_verbs()
    for at in range(passage.count + 1):
        parts = frozenset[Word]() if at in whole else _joining(passage, at, start)
        if not parts and (at in whole or not _opens_clause(passage, at, start)):
            continue
        if at > start:
            pieces.append(Clause(start, at, link, sentence))
            link = set()
        link |= parts
        start = at + bool(parts)
        if Word.STOP in parts:
            sentence.end = at
            sentence.asks |= words[at] == "?"
            if not (words[at + 1] == "?" or (words[at] == "\n" and words[at - 1] in (",", ":"))):
                sentence = Sentence(at + 1, sentence.paragraph + (words[at] == "\n" == words[at - 1]))
            elif words[at - 1] == ":":
                link -= parts
    return pieces


def _joining(passage: Passage, at: int, start: int) -> Parts:
    word, parts, following = passage.words[at], passage.parts[at], passage.parts[at + 1]
    if Word.RELATIVE in parts or (word in ("as", "that") and not following.isdisjoint((Word.WE, Word.HE))):
        is_tied = at > start or passage.words[at - 1] == ","
        return frozenset({Word.REASON} if is_tied and passage.phrase_ends.get(at) is None else ())
    if (
        Word.REASON in parts
        and word in ("in", "case")
        and Word.STOP in passage.parts[at - 1 - (word == "case")]
    ):
        return frozenset({Word.IF})  # "in case" gives a reason, unless it opens its sentence
    is_sign = (
        word in "+-"
        and passage.ends[at] == passage.starts[at + 1]
        and passage.words[at + 1].isdigit()
        and at > start
    )
    if (
        is_sign
        or (word == "when" and Word.AUXILIARY in following)
        or (word == "once" and following & _JOINING)
    ):
        return frozenset()
    return parts & (_JOINING | {Word.BREAK})


def _opens_clause(passage: Passage, at: int, start: int) -> bool:
    """A new subject with no conjunction before it: "I bet | he lies"."""
    if at > start and at in passage.named and at - 1 not in passage.mentions:
        return Word.REPORT in passage.parts[at - 1] or passage.words[at - 1] in (
            "think",
            "guess",
            "reckon",
            "suppose",
        )
    if passage.parts[at].isdisjoint((Word.WE, Word.HE)):
        return False
    before = passage.parts[start:at]
    if (
        Word.HE in passage.parts[at]
        and 0 < at - start < 3
        and (Word.ARTICLE in before[0] or start in passage.named)
    ):
        return False  # "my dwarf he goes"
    return not all(Word.FILLER in parts for parts in before) and Word.AUXILIARY not in passage.parts[at - 1]
