"""Stage 3: divides a passage into clauses, and gives each the frame that explains most of its words.

The text is first cut at every mark and conjunction. A piece with a verb then grows over the pieces beside it
for as long as they hold nothing but more of its slots, which is how lists and forms are read.
"""

from collections import deque
from dataclasses import replace
from itertools import islice

from parsers.orders.clause import Clause, Sentence
from parsers.orders.english import Parts, W
from parsers.orders.filling import fill
from parsers.orders.frames import Frame
from parsers.orders.grammar import Takes
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.passage import Passage

_JOINING = frozenset({W.STOP, W.BREAK, W.PAUSE, W.AND, W.OR, W.BUT, W.SO, W.REASON, W.IF, W.CONTRAST})
_LISTING = frozenset({W.STOP, W.BREAK, W.PAUSE, W.AND, W.BUT})
_LONGEST_CLAUSE = 120
_STEPS_FOR_A_PIECE = 35
_MOST_FRAMES = 12
_MOST_PIECES = 24
_LONGEST_APPOSITION = 5


def divide(passage: Passage) -> list[Clause]:
    return _Divider(passage).divide()


class _Divider:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.pieces = deque(_pieces(passage))
        self.read: list[Clause] = []
        passage.language.spend(_STEPS_FOR_A_PIECE * len(self.pieces))

    def divide(self) -> list[Clause]:
        while self.pieces:
            clause = self.pieces.popleft()
            if frames := self._frames(clause):
                best, *others = sorted(frames, key=lambda frame: frame.rank)
                if best.mention and best.mention.misspelt:
                    alike = (one for one in others if one.rank == best.rank)
                    clause.rivals = [one for one in alike if one.verb.name != best.verb.name]
                self._take(clause, best)
            self.read.append(clause)
        return self.read

    def _take(self, clause: Clause, frame: Frame) -> None:
        """Moves the clause's edges to the frame's."""
        while self.read and self.read[-1].start >= frame.start:
            clause.link = self.read.pop().link
        if frame.end < clause.end:
            self.pieces.appendleft(Clause(self.passage, frame.end, clause.end, set(), clause.sentence))
        while self.pieces and self.pieces[0].start < frame.end:
            if (piece := self.pieces.popleft()).end > frame.end:
                self.pieces.appendleft(replace(piece, start=frame.end, link={W.PAUSE}))
        clause.start, clause.end, clause.frame = frame.start, frame.end, frame

    def _frames(self, clause: Clause) -> list[Frame]:
        """The first verb that has its objects is the clause's. Any before it only lead up to it."""
        passage, frames = self.passage, list[Frame]()
        for at in clause.tokens[: _LONGEST_CLAUSE // 2]:
            mentions = passage.mentions.get(at, [])
            if at + 1 in passage.mentions and passage.is_unknown(at):  # "ful attack"
                mentions = [one for one in self._misspelt(at) if len(one.tokens) > 1]
            here = [self._grown(clause, one) for one in mentions]
            frames += here
            if any(map(_has_objects, here)):
                return frames if mentions[0].form is Form.PAST else here
            if here and (len(frames) > _MOST_FRAMES or not self._may_lead_up(at, clause.end)):
                is_meant = passage.words[at - 1] == "to" and not all(one.missing for one in here)
                frames = here if is_meant else frames
                break
        if all(frame.missing for frame in frames):
            typos = islice(filter(passage.is_unknown, clause.tokens), 2)
            guesses = (self._grown(clause, mention) for at in typos for mention in self._misspelt(at))
            frames += filter(self._is_plain, guesses)
        return frames

    def _misspelt(self, at: int) -> list[Mention]:
        return self.passage.language.lexicon.mentions(self.passage, at, misspelt=True)

    def _is_plain(self, frame: Frame) -> bool:
        passage = self.passage
        is_sure = any(found.exact or found.start in passage.named for found in frame.found.values()) or (
            len(frame.found) > len(frame.free_text) and not passage.has(range(frame.start, frame.end), W.HIM)
        )
        has_support = is_sure or passage.count == 1 or passage.is_me(frame.head - 1)
        return bool(has_support) and not (
            frame.missing or frame.faults or any(map(passage.is_unknown, frame.loose))
        )

    def _may_lead_up(self, at: int, end: int) -> bool:
        """As the first verb does in "try to hide", "use my kill to kill Ada" and "vote to lynch Ada"."""
        passage = self.passage
        verbs = {mention.verb for mention in passage.mentions.get(at, ())}
        later = {one.verb for place in range(at + 1, end) for one in passage.mentions.get(place, ())}
        return (
            bool(verbs & later) or passage.is_noun(at) or passage.has(at, W.LIGHT, W.INTENT, W.MOTION, W.PAST)
        )

    def _grown(self, clause: Clause, mention: Mention) -> Frame:
        passage, verb = self.passage, self.passage.language.verbs[mention.verb]
        frame = fill(passage, verb, mention, clause.tokens[:_LONGEST_CLAUSE], clause.start)
        for start in self._starts(clause):
            wider = fill(passage, verb, mention, range(start, frame.end), clause.start)
            takes = wider.cues > frame.cues or any(one.start < clause.start for one in wider.found.values())
            if (
                takes
                and len(wider.found) >= len(frame.found)
                and self._fits(wider, frame, start, clause.start)
            ):
                frame = wider
                break
        ends = self._ends(clause, frame) if frame.end == clause.end else []
        while grown := next(
            filter(None, (self._widened(frame, end, clause.start) for end in ends if end > frame.end)), None
        ):
            frame = grown
        return frame

    def _widened(self, frame: Frame, end: int, own: int) -> Frame | None:
        wider = fill(self.passage, frame.verb, frame.mention, range(frame.start, end), own)
        grows = wider.end > frame.end and (
            self._fits(wider, frame, frame.end, end) or self._is_led_into(wider, frame)
        )
        return wider if grows else None

    def _ends(self, clause: Clause, frame: Frame) -> list[int]:
        """How far it might grow, furthest first."""
        ends: list[int] = []
        lacks_object = any(not slot.subject for slot in frame.missing)
        for piece in islice(self.pieces, _MOST_PIECES):
            is_near = piece.sentence.paragraph == clause.sentence.paragraph or (
                lacks_object and not ends and not frame.loose
            )
            if not (is_near and piece.link and piece.link <= _LISTING and self._is_bare(piece.tokens)):
                break
            if W.STOP in piece.link and not self._carries_on(piece, lacks_object=lacks_object):
                break
            if frame.free_text and (
                len(piece.tokens) > _LONGEST_APPOSITION
                or (W.STOP in piece.link and not self._is_field(piece))
            ):
                break
            ends += [] if self._is_field(piece) else [piece.end]
        return ends[::-1]

    def _carries_on(self, piece: Clause, *, lacks_object: bool) -> bool:
        """A new line or sentence is part of the last order only as a field, a bullet or a led slot."""
        if piece.closer in (":", "-"):
            return self._is_field(piece)
        if piece.closer == "i" or self.passage.has(piece.end, W.HE):
            return False
        is_bullet = self.passage.words[piece.start - 1] == "-"
        return lacks_object or is_bullet or self.passage.has(piece.start, W.PREPOSITION, W.NUMBER)

    def _starts(self, clause: Clause) -> list[int]:
        """How far back it might grow, furthest first."""
        passage, starts, later, crossed = self.passage, [], clause, False
        for piece in self.read[: -_MOST_PIECES - 1 : -1]:
            is_next_line = W.BREAK in later.link and piece.sentence.paragraph == clause.sentence.paragraph
            if (
                piece.frame
                or piece.closer == "then"
                or not later.link <= _LISTING
                or (W.STOP in later.link and not is_next_line)
            ):
                break
            first = next((at for at in piece.tokens if at in passage.named), piece.start)
            if passage.has(piece.tokens, W.NOT, W.PAST, W.HEDGE, W.UNDO) or not self._is_bare(
                range(first, piece.end)
            ):
                break
            crossed |= W.STOP in later.link
            is_whole_line = W.STOP in piece.link and (self._is_field(piece) or W.STOP in later.link)
            starts += [piece.start] if is_whole_line or not crossed else []
            later = piece
        return starts[::-1]

    def _is_field(self, piece: Clause) -> bool:
        return piece.closer == ":" and self.passage.has(piece.start, W.FIELD)

    def _is_bare(self, tokens: range) -> bool:
        """It has no verb of its own."""
        passage, first = self.passage, tokens.start
        is_field = len(tokens) == 1 and passage.has(first, W.FIELD) and passage.words[tokens.stop] == ":"
        if is_field or any(
            passage.phrase_end(passage.language.cues, at) > at + 1
            for at in tokens[:4]
            if passage.words[first] in ("using", "with", "claiming")
        ):
            return True
        is_counted = passage.has(first, W.NUMBER)  # "... and 2 men to attack"
        verbs = [
            at
            for at in tokens
            if at in passage.mentions
            and at not in passage.named
            and not (is_counted and passage.words[at - 1] == "to")
        ]
        if any(not passage.is_noun(at) and passage.words[at + 1] != "by" for at in verbs):
            return False
        if passage.has(first, W.INTENT, W.CANCEL, W.KEEP) and not passage.has(first, W.PREPOSITION):
            return False
        words = [at for at in tokens if passage.words[at] != "'s"]
        return not passage.has(words, W.AUXILIARY, W.WE, W.HE, W.HEDGE, W.UNDO, W.MEANT, W.SLIP, W.REPEAT)

    def _fits(self, wider: Frame, frame: Frame, start: int, end: int) -> bool:
        """It places every word of substance that was added, and something in them counts."""
        passage = self.passage
        strays = [at for at in wider.loose if start <= at < end]
        edge = end - 1 if start >= frame.end else start
        if any(passage.has_substance(at) and not passage.is_me(at) for at in strays) or wider.end <= edge:
            return False
        reaches = edge not in strays or passage.has(edge, W.FIELD, W.PREPOSITION, W.FILLER, W.WE, W.INTENT)
        return reaches and len(strays) < end - start and len(wider.faults) <= len(frame.faults)

    def _is_led_into(self, wider: Frame, frame: Frame) -> bool:
        """What follows begins with a slot or a cue of the verb, whatever is said after that."""
        passage, mark = self.passage, self.passage.words[frame.end]
        opening = frame.end + (mark == ",")
        is_led = passage.has(opening, W.PREPOSITION) or (
            passage.words[opening].endswith(("ed", "ing", "wn")) and passage.has(opening + 1, W.PREPOSITION)
        )
        gains = (is_led and len(wider.found) > len(frame.found)) or (mark == "," and wider.cues > frame.cues)
        is_labelled = mark in (":", "-") and len(wider.missing) < len(frame.missing)
        return (gains or is_labelled) and len(wider.faults) <= len(frame.faults)


def _has_objects(frame: Frame) -> bool:
    return not frame.missing and any(slot.takes is not Takes.PHRASE for slot in frame.objects)


def _pieces(passage: Passage) -> list[Clause]:
    words, pieces = passage.words, list[Clause]()
    sentence, start, link = Sentence(0, 0), 0, {W.STOP}
    whole = passage.inside_verbs()
    for at in range(passage.count + 1):
        parts = frozenset[W]() if at in whole else _joining(passage, at, start)
        if not parts and (at in whole or not _opens_clause(passage, at, start)):
            continue
        if at > start:
            pieces.append(Clause(passage, start, at, link, sentence))
            link = set()
        link |= parts
        start = at + bool(parts)
        if W.STOP in parts:
            sentence.end = at
            sentence.asks |= words[at] == "?"
            if not (words[at + 1] == "?" or (words[at] == "\n" and words[at - 1] in (",", ":"))):
                sentence = Sentence(at + 1, sentence.paragraph + (words[at] == "\n" == words[at - 1]))
            elif words[at - 1] == ":":
                link -= parts
    return pieces


def _joining(passage: Passage, at: int, start: int) -> Parts:
    """The parts by which a token joins two clauses, if it does."""
    word, parts, after = passage.words[at], passage.parts[at] & _JOINING, at + 1
    if at in passage.phrase_ends:
        opens_with_case = word in ("in", "case") and passage.has(at - 1 - (word == "case"), W.STOP)
        return frozenset({W.IF}) if opens_with_case and parts else parts
    if (
        at - 1 in passage.in_names
        and "it is" in " ".join(passage.words[start : min(at, start + 4)])
        and word in ("who", "that")
    ):
        return frozenset()  # "it is Ada who rides"
    if word in ("who", "whom", "that") and any(map(passage.is_singled_out, range(start, at))):
        return frozenset()
    if word == "when" and passage.has((after + 1, after + 2), W.PAST):
        return frozenset({W.REASON})
    if passage.has(at, W.RELATIVE) or (word in ("as", "that") and passage.has(after, W.WE, W.HE)):
        return frozenset({W.REASON} if at > start or passage.words[at - 1] == "," else ())
    if word in ("once", "when") and not (
        after in passage.named or passage.has(after, W.WE, W.HE, W.OTHERS, W.ARTICLE)
    ):
        return frozenset()
    if word in ("before", "after", "since") and passage.has(after, W.PAUSE, W.STOP):
        return frozenset()
    after += 2 * (word in ("until", "till") and passage.has(after, W.ARTICLE))
    is_sign = word in ("+", "-") and passage.ends[at] == passage.starts[after] and at > start
    return frozenset() if passage.has(after, W.NUMBER) and (is_sign or word in ("until", "till")) else parts


def _opens_clause(passage: Passage, at: int, start: int) -> bool:
    """A new subject with no conjunction before it: "I bet | he lies"."""
    if at > start and at in passage.named and at - 1 not in passage.mentions:
        return passage.has(at - 1, W.REPORT) or passage.words[at - 1] in (
            "think",
            "guess",
            "reckon",
            "suppose",
        )
    if (
        not passage.has(at, W.WE, W.HE)
        or passage.has(at - 1, W.AUXILIARY)
        or (passage.words[at - 1] == "that" and at - 2 in passage.in_names)
    ):
        return False
    if passage.continues(at) or any(map(passage.is_singled_out, range(max(start, at - 6), at))):
        return False
    is_resumed = (
        passage.has(at, W.HE) and at - start < 3 and (passage.has(start, W.ARTICLE) or start in passage.named)
    )
    return not is_resumed and not all(
        passage.has(before, W.FILLER) for before in range(start, at)
    )  # "my dwarf he"
