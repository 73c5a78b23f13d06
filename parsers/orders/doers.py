"""Who does what a clause says, and what hangs over it from the clause before."""

from dataclasses import dataclass

from parsers.orders.clause import OWN, Clause
from parsers.orders.parts import Doer, W
from parsers.orders.rules import Table, rule
from parsers.orders.tokens import EDGE, Token

NOT_NOW = frozenset({W.LATER, W.MUSING, W.NEXT, W.AGO, W.HEDGE, W.ASKING})
_GOVERNING = NOT_NOW | {W.NOT, W.REPORT, W.PAST, W.WAVER, W.MAY, W.IF, W.REASON}
_PRONOUN_REACH = 36
_LONGEST_INTERRUPTION = 4

_DOER = Table[Doer | str](
    {**Doer.members, "he": "he"},
    Doer.UNSAID,
    """
    ME       token:WE
    ME       token:me token.before:PAUSE|STOP|AND token.after:ONGOING   # "me blocking Ada"
    he       token:HE
    UNSAID   token:you clause.joined.tokens[UNIT $]              # "Vex, you will rest"
    he       token:him|her|them token.before:have|let|WANT token.after:BASE|to   # "have him rest"
    he       token:him|her|them token.before:put|set|keep token.after:on|to   # "put her on guard"
    OTHER    token:him|her|them token.before:with token.before.before:STOP|PAUSE   # "with him unable to"
    MINE     token:UNIT token.before:for token.before.before:as   # "as for Grik, have him rest"
    UNSAID   is_governed
    ME       token:SELF clause.verb.word
    ME       token:SELF token.after::|,|(
    UNSAID   token:GUESSED|SELF
    UNSAID   token:PLAYER token.before:ARTICLE                   # "the Ada kill"
    MINE     token:UNIT|COUNTED
    MINE     token:ALLY clause.verb.word
    UNSAID   !clause.verb.word !token:OTHERS|NOBODY
    OTHER    token:PLAYER|OTHERS|NOBODY|whoever
    OTHER    token:that|it|this token.after:would|will|could|might \
             !token.after.after:be  # "that would use it up"
    UNKNOWN  token:NAME !token:NUMBER !token.after:GUESSED
    OTHER    token:that|it|this|there token.after:VERB|AUXILIARY is_next \
             !clause.verb:BASE|NOUN !token.before:USING  # "that puts him"
    UNKNOWN  token.before:the is_next clause.verb:PRESENT !token:ORDER|PROP|FILLER   # "the boss studies"
    UNKNOWN  token.before:their|your token.after:AUXILIARY !token:ORDER|PROP|FILLER|ORDERS
    UNSAID   !token.is_content
    UNSAID   is_plural token.before:AND token.after:FILLER|TOWARDS clause.joined.step   # "edges away"
    UNSAID   is_plural token.before:AND token.after:ARTICLE|NAME|HIM   # "and unloads a full attack"
    UNSAID   token:VERB|ORDER|PAST
    UNSAID   in_aside
    UNSAID   token.after:NAME|:
    UNSAID   clause.verb:BASE !token.before:ARTICLE !token.after:AUXILIARY !is_plural
    ME       token.before:MY                                     # "my dwarf"
    ME       token.before.before:MY
    UNKNOWN                                                      # "the smiths"
    """,
)
_IS_STRANGE = rule("""
    no   in_aside
    no   !clause.verb.word
    yes  token:PLAYER
    no   token:ORDER|OWNED|TELLING|'s
    no   token:MOTION token.before:COUNTED                       # "ten men pour out to storm the Crypt"
    no   token.after::|NAME !token:VERB                          # "Verdict: kill Ada", "dear Boris"
    no   is_in_the_subject
    yes  token.is_content                                        # "I decline to kill Ada"
""")
_INTERRUPTS = rule("""
    no   step
    no   !joined
    yes  link:RELATIVE|(|PURPOSE                                 # "Wren, who is tired, rests"
    yes  mood:REASON closer:,
    yes  link:, !verb:BASE|PRESENT|AUXILIARY !has_subject        # "Wren, still footsore, rests"
""")
_SHARES_ITS_SUBJECT = rule("""
    no   frame.fronted
    no   link:then governor.link:BARE governor.doer:OTHER first_verb:BASE   # "... he lied then kill Ada"
    no   link:: governor.mood:REASON|PAST
    no   [ARTICLE? FIELD BE]                                     # "Bo carries it, target is Ada"
    yes  link:PURPOSE
    yes  link:OR governor.doer:UNSAID                            # "don't kill Ada or scan Bo"
    no   verb.word !governor.doer:UNSAID|ME|MINE \
         ![FILLER|HEDGE|NOT|SLIP|PREPOSITION* VERB|AUXILIARY|WILL|INTENT|UNKNOWN|COMMON]
    yes  governor.doer:UNSAID link:AND governor.mood:LATER|MUSING|NEXT|AGO|HEDGE|ASKING
    no   governor.doer:UNSAID
    no   governor.subject:OTHERS|THAT
    no   link:SO governor.doer:OTHER|UNKNOWN
    no   link:SO governor.subject:ALLY first_verb:BASE
    no   !verb.word !link:AND|OR governor.doer:OTHER|UNKNOWN
    yes  !first_verb:BASE                                        # "he lies and kills Ada"
    yes  link:AND [MAY|WILL] governor.doer:OTHER                 # "he is a big boy and can guard himself"
    no   governor.mood:REASON
    no   governor.mood:IF governor.doer:OTHER|MINE               # "if he lives, kill Ada"
    yes  governor.stance:ORDER                                   # "Wren and Fox ride north, forage"
    yes  governor.doer:MINE
    no   !link:AND|OR                                            # "he lies, kill Ada"
    no   link:PAUSE
    yes  governor.mood:WILL|MAY|HEDGE|NOT|IF|PAST|to             # "he will lie and kill Ada"
    yes  governor.frame
""")
_CARRIES = Table[frozenset[W]](
    {"all": _GOVERNING, "time": NOT_NOW, "heading": NOT_NOW - {W.ASKING} | {W.IF}}
    | {"plan": NOT_NOW - {W.ASKING, W.AGO} | {W.IF}}
    | {"speech": frozenset({W.LATER, W.REPORT}), "mood": _GOVERNING - {W.PAST, W.NOT}},
    frozenset(),
    """
    all      link:: governor.says:REPORT governor.doer:OTHER|UNKNOWN   # "Bo said: kill Ada"
    plan     link:: governor.subject:WE \
             !governor.says:AGO|REPORT|TELLING|ORDERS|MAIL|this  # "I got it wrong: kill Ada"
    heading  link::                                              # "Note for later: kill Ada"
    all      link:PURPOSE
    speech   link:BARE governor.mood:REASON|IF|CONTRAST|PURPOSE  # "since he lies I kill him"
    speech   link:BARE governor.frame.objects
    all      link:BARE governor.verb:REPORT|INTENT|STATE         # "he says I kill Ada"
    mood     link:BARE
    time     !link:BUT|SO !governor.verb.word !governor.has_subject \
             !governor.says:COURTESY  # "Next week, kill Ada"
    """,
)


@dataclass(slots=True)
class _Lead:
    """One of the tokens before a clause's verb."""

    clause: Clause
    token: Token = EDGE
    in_aside: bool = False
    """It is in one such as "at dawn" or "using my stone"."""

    @property
    def is_governed(self) -> bool:
        lead = self.token.lead
        return lead.has(W.PREPOSITION) and W.VERB not in lead.tags and self.token is not self.clause.tokens[0]

    @property
    def is_next(self) -> bool:
        return self.token.after is self.clause.verb

    @property
    def is_plural(self) -> bool:
        return self.token.word.endswith("s")

    @property
    def is_in_the_subject(self) -> bool:
        return self.token.before is self.clause.subject and self.clause.subject.is_content


def find_doer(clause: Clause, tokens: list[Token]) -> None:
    """`tokens` are the loose ones before the verb."""
    frame, lead = clause.frame, _Lead(clause)
    for token in tokens:
        lead.token = token
        named = _DOER(lead)
        doer, subject = (named, token) if isinstance(named, Doer) else _meant_by_he(clause, token)
        is_embedded = doer in (Doer.MINE, Doer.OTHER) and clause.doer is Doer.ME and not token.has(W.OTHERS)
        is_subject = token.has(W.WE, W.HE) or (token.items and lead.is_next and tokens[0].has(W.PREPOSITION))
        if doer is not Doer.UNSAID and (clause.doer is Doer.UNSAID or is_embedded or is_subject):
            if not (W.HE in token.tags and clause.doer in (Doer.ME, Doer.MINE)):  # "my dwarf he"
                clause.doer, clause.subject = doer, subject
            clause.strange, lead.in_aside = clause.strange and not is_subject, False
        else:
            clause.strange |= _IS_STRANGE(lead)
            lead.in_aside = (lead.in_aside or token.has(W.PREPOSITION, W.USING)) and token.word != "to"
    troops = (one for one in frame.values if W.COUNTED in one.tags and one.first < clause.verb.first)
    own = frame.subject.token if frame.subject else next(troops, EDGE) if clause.doer is Doer.UNSAID else EDGE
    is_meant = (W.ALLY in own.tags and W.HE in clause.subject.tags) or clause.subject.word == "you"
    if own.word and (clause.doer is not Doer.OTHER or is_meant):
        clause.doer, clause.subject = Doer.ME if W.SELF in own.tags else Doer.MINE, own


def _meant_by_he(clause: Clause, pronoun: Token) -> tuple[Doer, Token]:
    """The last doer that was named. If that is another's, but one of the writer's is named too, who knows?"""
    last = next(filter(_NAMES_A_DOER, clause.earlier()), None)
    is_its_object = last and pronoun.word == "he" and any(map(_is_done_to_him, last.tokens))
    if last and last.doer in OWN and not is_its_object:  # unlike "the Queen finds him an errand: he rides"
        return last.doer, last.subject
    near = list(pronoun.backwards(_PRONOUN_REACH))
    own = next((token for token in near if token.has(W.SELF, W.UNIT, W.ALLY)), None)
    if not own or last:
        is_a_player = any(token.has(W.PLAYER, W.OTHERS) for token in near)
        is_anothers = not own and (last or is_a_player or pronoun.word == "they")
        if own and W.ALLY in own.tags and "shared" in clause.frame.takes and not clause.frame.objects:
            return Doer.MINE, own  # Only a partner can "carry it".
        return Doer.OTHER if is_anothers else Doer.UNKNOWN, pronoun
    return Doer.ME if W.SELF in own.tags else Doer.MINE, own


def _is_done_to_him(token: Token) -> bool:
    return token.word == "him" and W.PREPOSITION not in token.before.tags


_NAMES_A_DOER = rule("""
    no   doer:UNKNOWN
    no   doer:OTHER mood:REASON|IF
    yes  subject:NAME|him|her|them !subject:WE
    yes  doer:ME subject.is_content subject.word
""")


def inherit(clause: Clause) -> None:
    before = clause.joined
    if ")" in clause.link:  # What is in brackets governs nothing after them.
        before = next((one.joined for one in clause.earlier_in_sentence() if "(" in one.link), before)
    for _ in range(_LONGEST_INTERRUPTION):
        resumes = clause.doer is Doer.UNSAID and clause.linked_by(",", ")", W.AND) and W.IF not in clause.link
        before = before.joined if resumes and _INTERRUPTS(before) else before
    clause.governor = before
    said = before.says - {W.IF, W.REASON, W.ASKING} | before.verb.tags & {
        *[W.REPORT] * (W.BARE in clause.link)
    }
    carried = (before.mood | said) & _CARRIES(clause)
    if W.SO not in clause.link:
        carried |= before.mood & ({W.MUSING, W.ASKING} if clause.sentence.asks else {W.MUSING})
    carried |= {W.MUSING} if ":" in clause.link and W.LATER in carried else set()  # so for all that it heads
    goes_on = not clause.linked_by(W.BUT, W.SO)
    if clause.doer is Doer.UNSAID and W.RELATIVE in clause.link and before.tokens[-1].has(W.PLAYER):
        clause.doer, clause.subject = Doer.OTHER, before.tokens[-1]
    elif clause.doer is Doer.UNSAID and _SHARES_ITS_SUBJECT(clause):
        clause.doer, clause.subject = before.doer, before.subject
        is_finite = W.PRESENT in clause.verb.tags or W.AUXILIARY in clause.says
        ended = {*[W.NOT] * (W.OR not in clause.link), *[W.PAST] * is_finite}
        carried |= before.mood & (_GOVERNING | {W.WANT, W.WILL, "to"}) - ended if goes_on else set()
    elif goes_on and clause.verb.has(W.PAST, W.FATE) and W.WE not in clause.subject.tags:
        carried |= before.mood & {W.WANT}  # "I'd like Ada scanned and Bo protected"
    is_for_now = clause.has(W.NOW, W.MEANT)
    clause.mood |= carried - ({W.AGO, W.LATER, W.NEXT} if is_for_now else set())
