"""One clause, and all that the stages find out about it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from parsers.orders.draft import Step
from parsers.orders.frames import NO_FRAME, Frame
from parsers.orders.parts import Doer, Stance, W
from parsers.orders.passage import Passage
from parsers.orders.reading import Kind
from parsers.orders.tagger import Odds, average, has_met
from parsers.orders.tokens import EDGE, Token, span_of
from parsers.requests import Request
from parsers.words import Span

REACH = 12
"""How many clauses back one may refer."""
OWN = (Doer.UNSAID, Doer.ME, Doer.MINE)
NOT_FOR_NOW = frozenset({W.PAST, W.AGO, W.LATER, W.MUSING, W.REPORT, W.ASKING, W.NOT, W.REASON, W.IF})


@dataclass(slots=True, eq=False)
class Sentence:
    paragraph: int
    clauses: list["Clause"] = field(default_factory=list)
    asks: bool = False
    """It ends in a question mark."""

    @property
    def tokens(self) -> list[Token]:
        return [token for clause in self.clauses[: 2 * REACH] for token in clause.tokens]


@dataclass(slots=True, eq=False)
class Clause:
    tokens: list[Token]
    link: set[str]
    """The tags of the words and marks that join it to the clause before."""
    sentence: Sentence
    previous: "Clause"
    passage: Passage
    frame: Frame = NO_FRAME
    verb: Token = EDGE
    """Its main verb, whether or not that is the game's."""
    says: set[str] = field(default_factory=set)
    """The tags of the tokens that no slot took."""
    mood: set[str] = field(default_factory=set)
    """Of those before the verb, with what hangs over them from an earlier clause."""
    doer: Doer = Doer.UNSAID
    subject: Token = EDGE
    """It names the doer, and may be in an earlier clause."""
    strange: bool = False
    """Words that we don't know lead up to the verb, and may change its meaning: "I decline to"."""
    governor: "Clause" = field(default_factory=lambda: NOTHING)
    """The clause that it goes on from."""
    fresh: list[Token] = field(default_factory=list)
    """The names in it that no order has."""
    stance: Stance = Stance.TALK
    kind: Kind | None = None
    step: Step | None = None
    request: Request | None = None

    def __bool__(self) -> bool:
        return self is not NOTHING

    @property
    def span(self) -> Span:
        return span_of(self.tokens)

    @property
    def odds(self) -> Odds:
        return average([self.passage.odds[token] for token in self.tokens]) if self else Odds(1, 0, 0)

    @property
    def has_a_new_word(self) -> bool:
        """The tagger has never met it, and can only go by the words around it."""
        return any(W.UNKNOWN in token.tags and not has_met(token.word) for token in self.tokens)

    @property
    def closer(self) -> Token:
        return self.tokens[-1].after

    @property
    def joined(self) -> "Clause":
        """The clause before, if it is in the same sentence."""
        return self.previous if self.previous.sentence is self.sentence else NOTHING

    @property
    def follows_an_order(self) -> bool:
        """It is in the same sentence as one, or opens the next."""
        return any(one.step for one in (self.previous, *self.previous.earlier_in_sentence()))

    @property
    def is_last(self) -> bool:
        return self is self.sentence.clauses[-1]

    @property
    def is_live(self) -> bool:
        return self.mood.isdisjoint(NOT_FOR_NOW)

    @property
    def has_subject(self) -> bool:
        return self.subject is not EDGE and self.subject in self.tokens

    @property
    def is_a_command(self) -> bool:
        """It opens a sentence as the game's own examples do: with a verb, or with its doer and a verb."""
        ahead = [token for token in self.tokens if token.first < self.frame.head.first]
        is_plain = all(token.has("i", "will", W.SELF, W.UNIT) for token in ahead)
        is_its_verb = self.frame.form in (W.BASE, W.PRESENT) and not (ahead and self.frame.head.has(W.INTENT))
        return is_plain and is_its_verb and W.STOP in self.link

    @property
    def is_a_bare_command(self) -> bool:
        """Nothing in it says who or when, so it may go on from the clause before."""
        return W.BASE in self.verb.tags and not (
            self.has_subject or self.has(W.NOW, W.INSTEAD, "just", "please")
        )

    @property
    def content(self) -> list[Token]:
        """The words of substance that no slot took."""
        return [token for token in (self.frame.loose if self.frame else self.tokens) if token.is_content]

    @property
    def first_verb(self) -> Token:
        return next((token for token in self.tokens if W.VERB in token.tags), self.verb)

    def earlier(self) -> Iterator["Clause"]:
        """The few clauses before it, nearest first."""
        clause = self.previous
        for _ in range(REACH):
            if clause:
                yield clause
                clause = clause.previous

    def earlier_in_sentence(self) -> list["Clause"]:
        return [one for one in self.earlier() if one.sentence is self.sentence]

    def has(self, *tags: str) -> bool:
        return not self.says.isdisjoint(tags)

    def is_under(self, *tags: str) -> bool:
        return not self.mood.isdisjoint(tags)

    def linked_by(self, *tags: str) -> bool:
        return not self.link.isdisjoint(tags)


@dataclass(slots=True)
class About:
    """For a table that knows more than the clause does, and may ask about the clause too."""

    clause: Clause

    def __getattr__(self, name: str) -> object:
        return getattr(self.clause, name)


NOTHING: Clause = Clause([EDGE], set(), Sentence(-1), None, None, governor=None)  # type: ignore[arg-type]
"""It stands where there is no clause, so that a rule can ask about that one too."""
NOTHING.previous = NOTHING.governor = NOTHING
