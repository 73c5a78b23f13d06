"""Stage 2: divides the tokens into sentences and clauses."""

from collections.abc import Set

from parsers.orders.clause import NOTHING, Clause, Sentence
from parsers.orders.grammar import PLAYERS, Slot
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.rules import Table, rule
from parsers.orders.tokens import EDGE, Token
from parsers.orders.values import traits

_LONGEST_CLAUSE = 60
_LONGEST_LABEL = 6
_STEPS_FOR_A_CLAUSE = 35
_JOINING = frozenset({W.STOP, W.PAUSE, W.AND, W.OR, W.BUT, W.SO, W.REASON, W.RELATIVE, W.IF, W.CONTRAST})
_MAY_JOIN = _JOINING | {"as", "that", "rather than", "instead of"}
_SUBORDINATING = {W.REASON, W.RELATIVE, W.CONTRAST, W.ASKING}

_IS_IN_A_LABEL = rule("""
    no   !token::|-|=|BREAK
    no   token.after:BREAK [_* :|BREAK $]
    yes  [_* :|BREAK $] !token.after.after::|-                   # "Scan:" over a list
    no   [_* :|BREAK $]
    no   token:BREAK
    no   link:RELATIVE                                           # "here is what I want: ..."
    no   [_* NOT|CANCEL]
    no   [WE PAST]
    no   [_* NAME _* NAME|ORDER]
    no   [_* ORDER _* NAME]
    no   !is_plain
    yes  !token.after:STOP                                       # "Target: Ada", "Grik - the Mines"
    yes  token:: !token.after.after.after::
    yes  [ORDER $] token.before.before:BREAK                     # "Scan -", left blank
""")
_LINK = Table[Set[str] | None](
    {"own": None, "none": set(), "and": {W.AND}, "if": {W.IF}, "reason": {W.REASON}}
    | {"relative": {W.REASON, W.RELATIVE}, "not": {W.REASON, W.NOT}},
    None,
    """
    none      token:NAME|ORDER|CUE
    none      token:, [NAME to NAME $] token.after:COUNTED !token.after:UNIT   # "Gate > Hollow, 5 men"
    own       token:STOP|,|AND !token:+|after_this
    not       token:rather_than|instead_of token.rest[ARTICLE? _? ORDER|VERB] !token.after:NAME
    reason    token:so token.rest[that WE|HE]
    none      token:so token.before:PAST|BE token.after:FILLER|COMMON|UNKNOWN|VAGUE   # "she pushed so hard"
    and       token:as tokens token.rest[SELF|UNIT ORDER]        # "bells ring as Wren rides north"
    reason    token:as token.rest[_ as]                          # "as fast as he can"
    and       token:as token.rest[he|she ORDER] token.after.after:PRESENT   # "it flares as he pushes Bo"
    none      token:as|that token.before:CLEFT|EDGE|STOP|PAUSE|SO
    none      token:that token.before:WANT|BE|NAME|INTENT        # "I want that Ada is killed"
    reason    token:as|that tokens token.rest[WE|HE]
    reason    token:as|that tokens token.rest[OTHERS|NAME|ARTICLE|THAT|NOBODY AUXILIARY]
    none      token:as|that|rather_than|instead_of
    none      token:RELATIVE token.before:CLEFT !token.before.lead:ORDER|PREPOSITION   # "Ada is the one who"
    none      token:RELATIVE [FILLER* it is ARTICLE? NAME $]
    none      token:RELATIVE !tokens !link:,
    and       token:where link:, token.rest[UNIT|SELF PRESENT] \
              token.after.after:ORDER|INTENT  # ", where Vex digs"
    relative  token:RELATIVE
    none      token:+|- tokens is_a_sign                         # "wound Bo +1"
    none      token:until|till|after|before token.rest[ARTICLE? PROP? NAME] \
              !token.rest[_? _? NAME VERB|AUXILIARY|'s]
    none      token:once|when !token.after:WE|HE|OTHERS|NAME|ARTICLE|THAT|NOBODY   # "swings once"
    none      token:once|when token.rest[HE arrive|arrives|get|gets|reach|reaches]
    none      token:once|when token.rest[HE|WE is|am|are there]
    none      token:before|after|since token.after:PAUSE|STOP
    none      token:IF token.after:STOP
    none      token:but token.rest[NOT? ARTICLE? NAME] !token.rest[_? _? NAME !STOP|PAUSE|AND]  # "all but Bo"
    and       token:after|after_this !tokens link:AND|,          # "and after I hit Bo"
    reason    token:if \
              token.rest[WE AUXILIARY? NOT? read|understand|understood|remember|recall|mistaken|right]
    reason    token:when token.rest[_? _? PAST]
    if        token:in_case link:STOP !tokens
    """,
)
_OPENING = Table[tuple[int, W]](
    {"none": (0, W.BARE), "new": (1, W.BARE), "and": (1, W.AND), "subject": (2, W.AND)}
    | {"to": (2, W.PURPOSE), "doing": (1, W.PURPOSE), "onward": (-1, W.AND)},
    (0, W.BARE),
    """
    none     token:WE|HE [_* CLEFT]                              # "Ada is the one I scan"
    none     token:WE|HE [it is ARTICLE? NAME that? $]
    none     token:WE|HE [FILLER|ASKING|VAGUE|COMMON|COURTESY* AUXILIARY NOT? $]   # "so can I"
    new      token:WE|HE has_a_verb                              # "I bet | he lies"
    none     token.before::
    onward   token:NAME is_onward verb:MOTION|ESCORT !takes:from   # "go down the tunnel | to the Mines"
    onward   token:NAME is_onward !verb.word is_by_unit
    none     !token:VERB
    to       !verb.word [_* TOWARDS ARTICLE? NAME to $]          # "Vex to the Mines | to recruit them"
    none     !verb.word
    none     verb:see_who|find_out_who|let_me_know_who
    none     is_of_the_verb                                      # "forbid my men to attack"
    subject  token:ORDER !token:PAST token.before:UNIT !verb:INTENT|MOTION   # "Vex rests | Grik guards"
    subject  token:ORDER !token:PAST token.before:UNIT values[_ _]
    none     takes:free
    none     !values verb:INTENT|LIGHT|MOTION|NOUN               # "Wren is going to forage"
    to       token.before:to|for                                 # "go north | to forage"
    doing    token:ONGOING token.before.items
    and      token:ORDER !token:PAST|NAME verb:VERB \
             token.before:NAME|HIM|ME !wants_more  # "guard Bo | scan Ada"
    """,
)


def divide(passage: Passage, missing_commas: Set[Token]) -> list[Clause]:
    return _Divider(passage).divide(missing_commas)


class _Divider:
    """`tokens` are those of the clause so far, and `token` is the next."""

    def __init__(self, passage: Passage) -> None:
        self.passage, self.clauses, self.sentence = passage, list[Clause](), Sentence(0)
        self.token, self.tokens, self.link = EDGE, list[Token](), set[str]([W.STOP])

    def divide(self, missing_commas: Set[Token]) -> list[Clause]:
        for token in self.passage.tokens:
            if token in missing_commas or self._follows_a_call(token):
                self._close(len(self.tokens), {W.PAUSE, ","})
            self.token, may_join = token, not token.tags.isdisjoint(_MAY_JOIN)
            if may_join and 0 < len(self.tokens) <= _LONGEST_LABEL and _IS_IN_A_LABEL(self):
                self.tokens.append(token)
            elif may_join and (link := _LINK(self)) != set():
                self._join(set(link or token.tags))
            else:
                may_open = self.tokens and token.has(W.WE, W.HE, W.VERB, W.NAME)
                size, opening = _OPENING(self) if may_open else (0, W.BARE)
                size = 1 if len(self.tokens) >= _LONGEST_CLAUSE else size
                self.tokens.append(token)
                self._close(
                    self.tokens.index(token.lead) if size < 0 else len(self.tokens) - size if size else 0,
                    {opening},
                )
        self._close(len(self.tokens), set())
        return self.clauses

    def _follows_a_call(self, token: Token) -> bool:
        """As in "@Ada offering you 3 men"."""
        name = token.before
        is_called = W.PLAYER in name.tags and self.passage.text.endswith("@", 0, name.span[0])
        return is_called and self.tokens == [name] and token.has(W.ONGOING, W.BASE, W.COUNTED, W.WE, "you")

    def _close(self, size: int, link: set[str]) -> None:
        if size > 0:
            self.passage.language.spend(_STEPS_FOR_A_CLAUSE)
            previous = self.clauses[-1] if self.clauses else NOTHING
            self.clauses.append(Clause(self.tokens[:size], self.link, self.sentence, previous, self.passage))
            self.sentence.clauses.append(self.clauses[-1])
            self.tokens, self.link = self.tokens[size:], link

    def _join(self, link: set[str]) -> None:
        token, before, after = self.token, self.token.before, self.token.after
        if not self.tokens and (W.STOP in link or ("," in link and W.STOP not in self.link)):
            self.link -= _SUBORDINATING  # they had nothing after them: "until I know which, ..."
        self._close(len(self.tokens), set())
        is_capital = after.word not in ("i", "") and self.passage.text[after.span[0]].isupper()
        trails_off = token.word == "..." and is_capital
        ends = trails_off or (W.STOP in link and not (token.word == "\n" and before.word in (",", ":")))
        self.link |= link | {W.STOP} if ends else link - {W.STOP}
        self.sentence.asks |= token.word == "?"
        if ends and after.word != "?":
            self.sentence = Sentence(self.sentence.paragraph + (token.word == "\n" == before.word))

    @property
    def is_plain(self) -> bool:
        return all(not one.is_content or one.mentions or one.has(W.TELLING) for one in self.tokens)

    @property
    def is_a_sign(self) -> bool:
        return self.token.after.number is not None and self.token.span[1] == self.token.after.span[0]

    @property
    def has_a_verb(self) -> bool:
        return any(one.has(W.VERB, W.AUXILIARY, W.PAST) and one.after.word != ":" for one in self.tokens)

    @property
    def verb(self) -> Token:
        """The last of the game's verbs so far."""
        return next((one for one in reversed(self.tokens) if W.ORDER in one.tags), EDGE)

    @property
    def values(self) -> list[Token]:
        return [
            one for one in self.tokens if one.first > self.verb.first and (one.items or W.HIM in one.tags)
        ]

    @property
    def _slots(self) -> list[Slot]:
        return [slot for one in self.verb.mentions for slot in self.passage.language.verbs[one.verb].slots]

    @property
    def takes(self) -> set[str]:
        return traits(self._slots)

    @property
    def wants_more(self) -> bool:
        return any(
            one.required and one.among not in (PLAYERS, *self.token.before.kinds) for one in self._slots
        )

    @property
    def is_by_unit(self) -> bool:
        return self.passage.language.lexicon.is_by_unit

    @property
    def is_of_the_verb(self) -> bool:
        token, verb = self.token, self.verb
        leads = {token.word, f"{token.before.word} {token.word}", f"{token.word} {token.after.word}"}
        is_a_lead = any(not leads.isdisjoint(slot.after) for slot in self._slots) and not verb.has(W.MOTION)
        return is_a_lead or any(token in one.rest for one in verb.mentions)

    @property
    def is_onward(self) -> bool:
        """It is where a way that was just named leads to."""
        lead = self.token.lead
        way = lead.before.before if W.FILLER in lead.before.tags else lead.before
        is_a_way = (
            way.kinds & self.token.kinds and not way.has(W.UNIT, W.PLAYER, W.SELF) and way.lead.word != "from"
        )
        return lead.has("to", "into") and bool(is_a_way) and way in self.tokens
