"""One clause, and all that the stages find out about it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from parsers.orders.draft import Step
from parsers.orders.english import W
from parsers.orders.frames import Frame
from parsers.orders.inflection import Form
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind
from parsers.requests import Request
from parsers.words import Span

_REACH = 12


class Doer(Enum):
    UNSAID = auto()
    ME = auto()
    MINE = auto()  # one of the writer's units
    OTHER = auto()
    UNKNOWN = auto()  # "the smiths", who may be the writer's


class Stance(Enum):
    ORDER = auto()
    UNSURE = auto()  # it is the writer's own, but hedged or not all understood
    FAINT = auto()  # it may be no order at all
    REFUSAL = auto()
    QUESTION = auto()
    TALK = auto()


OWN = (Doer.UNSAID, Doer.ME, Doer.MINE)


@dataclass(slots=True, eq=False)
class Sentence:
    start: int
    paragraph: int
    end: int = 0
    asks: bool = False
    """It ends in a question mark."""


@dataclass(slots=True, eq=False)
class Clause:
    passage: Passage
    start: int
    end: int
    link: set[W]
    """The parts of the words that join it to the clause before. With none, that clause governs it."""
    sentence: Sentence
    frame: Frame | None = None
    rivals: list[Frame] = field(default_factory=list)
    """Frames of other verbs that fit as well."""
    before: "Clause | None" = None
    parts: set[W] = field(default_factory=set)
    """Of the words that no slot took."""
    lead: set[W] = field(default_factory=set)
    """Of those before the verb, with what hangs over them from an earlier clause."""
    doer: Doer = Doer.UNSAID
    subject: int = -1
    """The token that names the doer, which may be in an earlier clause."""
    strange: bool = False
    """Words that we don't know lead up to the verb, and may change its meaning: "I decline to"."""
    stance: Stance = Stance.TALK
    kind: Kind | None = None
    step: Step | None = None
    request: Request | None = None

    @property
    def tokens(self) -> range:
        return range(self.start, self.end)

    @property
    def words(self) -> list[str]:
        return self.passage.words[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.passage.span(self.start, self.end)

    @property
    def closer(self) -> str:
        """The word or mark after it."""
        return self.passage.words[self.end]

    @property
    def form(self) -> Form | None:
        return self.frame.mention.form if self.frame and self.frame.mention else None

    @property
    def joined(self) -> "Clause | None":
        """The clause before, if it is in the same sentence."""
        return self.before if self.before and self.before.sentence is self.sentence else None

    def earlier(self) -> Iterator["Clause"]:
        """The few clauses before it, nearest first."""
        clause = self.before
        for _ in range(_REACH):
            if clause:
                yield clause
                clause = clause.before

    def says(self, *parts: W) -> bool:
        return not self.parts.isdisjoint(parts)

    def led_by(self, *parts: W) -> bool:
        return not self.lead.isdisjoint(parts)

    def linked_by(self, *parts: W) -> bool:
        return not self.link.isdisjoint(parts)
