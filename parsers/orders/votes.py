"""In a thread full of talk about voting, a vote must stand out: marked, or a plain order on its own."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from parsers.orders.clause import Clause
from parsers.orders.frames import Frame
from parsers.orders.grammar import Takes, Verb
from parsers.orders.lexicon import Language
from parsers.orders.parts import Stance, W
from parsers.orders.rules import Table
from parsers.orders.tokens import Token
from parsers.words import Span

_LONGEST_LINE = 40
_OWN = "ok|okay|alright|fine|right|hereby|actually"
_BETWEEN_ORDERS = (
    W.ORDER,
    W.AND,
    W.STOP,
    W.UNDO,
    ",",
    ":",
    "-",
    "/",
    "(",
    ")",
    "[",
    "]",
    "...",
    "=",
    *_OWN.split("|"),
)

_IN_THE_THREAD = Table[Stance | None](
    {**Stance.members, "as_is": None},
    Stance.TALK,
    f"""
    UNSURE  is_put frame.values[NAME|VAGUE] !frame.head.before:NOT|to|PAST \
            !clause.doer:OTHER  # "put me down for Ada"
    UNSURE  lead[FILLER* put my $] frame.objects \
            !frame.values[NAME] clause.is_live  # "put my vote on whoever"
    UNSURE  is_marked frame.head.before:my lead[ONGOING|WE] !frame.values[NAME]   # "*Parking my vote*"
    UNSURE  has_a_marked_name frame.head.before:my lead[ONGOING my $]   # "Moving my vote to *Ada*"
    TALK    !clause.stance:ORDER|UNSURE
    TALK    is_marked frame.verb.slots !frame.values[_* NAME|ME]
    as_is   is_marked
    as_is   has_a_marked_name is_announced                       # "Voting *Ada*"
    as_is   has_a_marked_name clause.tokens[my ORDER goes]
    TALK    frame.verb.must_be_marked
    TALK    frame.values[_* me|HIM]                              # "vote me" is a dare
    TALK    clause.sentence.asks
    UNSURE  is_announced frame.values[NAME]                      # "Voting Ada."
    UNSURE  lead[FILLER* put my $]
    TALK    frame.missing
    TALK    frame.objects !frame.values[NAME|ME] !frame.values[UNKNOWN $]
    TALK    frame.objects !frame.values[NAME|ME] !after[UNKNOWN? $]
    TALK    frame.faults frame.values[NAME|ME] !frame.head.after::   # "Vote Ada's wagon down"
    UNSURE  clause.tokens[NAME gets my ORDER FILLER* $] !is_conditional !clause.mood:REASON
    UNSURE  clause.tokens[my new? ORDER is NAME $] !is_conditional !clause.mood:REASON
    UNSURE  clause.tokens[i give|cast my ORDER PREPOSITION NAME $] !is_conditional
    TALK    !frame.objects frame.head:NOUN
    TALK    !frame.objects clause.closer:, clause.closer.after:NAME   # "Unvote, Bo!"
    as_is   is_plain is_alone frame.head.after:: !is_customary   # "Vote: Ada for lying"
    as_is   is_plain is_alone after[NAME|lol|now* $] frame.objects !is_customary ends_its_line
    as_is   is_plain is_alone after[NAME|lol|now* $] frame.objects !is_customary clause.closer:.
    as_is   is_plain is_alone after[NAME* $] !frame.objects ends_its_line !is_customary
    UNSURE  is_plain                                             # "Vote Ada, she is lying"
    TALK    clause.mood:REASON
    TALK    is_conditional
    UNSURE  clause.tokens[my ORDER goes]
    TALK    !clause.doer:ME
    UNSURE  lead[{_OWN}* i am|will? {_OWN}* $]                   # "I'm voting Ada"
    UNSURE  lead[{_OWN}* i am switching|changing my $]
    UNSURE  lead[i change my $] clause.link:STOP frame.values[NAME] !after
    UNSURE  !is_a_vote                                           # "I think I'll resign"
    """,
)


def is_like_a_vote(verb: Verb) -> bool:
    """It must stand out, and takes one name or nothing."""
    slots = [(slot.takes, slot.required) for slot in verb.slots]
    return verb.must_stand_out and slots in ([], [(Takes.NAME, True)]) and not verb.idle


def has_only_votes(language: Language) -> bool:
    """Then nothing in the thread but a vote's own words can be an order."""
    return all(is_like_a_vote(verb) for verb in language.verbs if verb.in_thread)


def standing_in_thread(clause: Clause, marked: list[Span], *, my_turn: bool) -> Stance:
    """What the thread makes of a stance. There a secret order is talk, and some others must stand out."""
    verb = clause.frame.verb
    if not verb.in_thread:
        return Stance.TALK
    is_free = not verb.must_be_marked and (not verb.must_stand_out or (verb.idle and my_turn))
    if is_free:
        return clause.stance
    return _IN_THE_THREAD(_Posted(clause, clause.frame, marked)) or clause.stance


@dataclass(slots=True)
class _Posted:
    clause: Clause
    frame: Frame
    marked: list[Span]

    @property
    def _next_mark(self) -> int:
        return bisect_right(self.marked, self.frame.head.span[0], key=lambda span: span[0])

    @property
    def is_marked(self) -> bool:
        return self._next_mark > 0 and self.frame.head.span[0] < self.marked[self._next_mark - 1][1]

    @property
    def has_a_marked_name(self) -> bool:
        starts = [start for start, _ in self.marked[self._next_mark :][:1]]
        return any(token.span[0] in starts for token in self.frame.values)

    @property
    def is_announced(self) -> bool:
        return (
            self.frame.form is W.ONGOING and len(self.clause.sentence.clauses) == 1 and not self.frame.loose
        )

    @property
    def is_put(self) -> bool:
        return " me " in self.frame.head.word

    @property
    def is_a_vote(self) -> bool:
        return is_like_a_vote(self.frame.verb)

    @property
    def is_customary(self) -> bool:
        """The table marks its votes, so this may be a plea or a bluff."""
        return self.frame.verb.usually_marked and bool(self.frame.objects or self.after)

    @property
    def is_conditional(self) -> bool:
        return any(W.IF in one.link for one in self.clause.sentence.clauses[:_LONGEST_LINE])

    @property
    def lead(self) -> list[Token]:
        return [token for token in self.clause.tokens if token.first < self.frame.head.first]

    @property
    def after(self) -> list[Token]:
        return [token for token in self.frame.tail if not token.has(W.PAUSE, W.PREPOSITION, W.ARTICLE)]

    @property
    def is_plain(self) -> bool:
        """It is a bare command, and opens its sentence."""
        lead = [token.word for token in self.lead if token.word not in _OWN.split("|")]
        opening = _up_to(W.STOP, self.clause.tokens[0].backwards(_LONGEST_LINE))
        is_opening = _only_orders(opening) and not any(token.word == "then" for token in opening[-1:])
        return W.BASE in self.frame.head.tags and lead in ([], ["i"], ["please"]) and is_opening

    @property
    def is_alone(self) -> bool:
        return _only_orders(_up_to(W.BREAK, self.clause.tokens[0].backwards(_LONGEST_LINE)))

    @property
    def ends_its_line(self) -> bool:
        rest = _up_to(W.BREAK, self.clause.tokens[-1].onwards(_LONGEST_LINE))
        trails_off = any(W.AND in token.tags and token.after.has(W.STOP) for token in rest[-2:])
        return _only_orders(rest) and not trails_off


def _up_to(part: W, tokens: Iterable[Token]) -> list[Token]:
    return list(takewhile(lambda token: part not in token.tags, tokens))


def _only_orders(tokens: list[Token]) -> bool:
    """They hold nothing but other votes and second thoughts: "Changed my mind. Unvote, vote Ada"."""
    return all(
        one.has(*_BETWEEN_ORDERS) or (one.before.has(W.ORDER) and one.has(W.NAME, W.UNKNOWN))
        for one in tokens
    )
