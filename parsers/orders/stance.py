"""Stage 4: works out whether the writer means a clause as an order of their own, for now."""

import re

from parsers.orders.clause import Clause
from parsers.orders.doers import find_doer, inherit
from parsers.orders.parts import Doer, Stance, W
from parsers.orders.rules import Table, rule
from parsers.orders.tokens import EDGE, Token, tags_in

_FROM_ITS_LINK = frozenset({W.REASON, W.IF, W.CONTRAST, W.PURPOSE, W.NOT, W.MUSING})
_FROM_ANYWHERE = frozenset({W.AGO, W.LATER, W.NEXT, W.MUSING, W.HEDGE})
_BETWEEN_VERBS = (W.FILLER, W.NOT, W.INTENT, W.HEDGE, W.WE, W.HE, W.UNIT, W.OTHERS, W.PAST)
_PHASE = re.compile(r"([a-z]+) (\d+)")

_IS_A_VERB = rule("""
    yes  tags:VERB|AUXILIARY|WILL
    no   !tags:UNKNOWN|COMMON
    no   tags:TITLE|'s
    yes  before:WE|HE|WILL|MAY|SELF|UNIT|PLAYER|please           # "Vex skedaddles"
    yes  after:ARTICLE|HIM|NAME|THAT !before:ARTICLE|PREPOSITION   # "yoink the keys"
    yes  tags:PAST before.is_content
""")
_IS_NOT_PAST = rule("""
    yes  tags:decided|chosen|resolved
    yes  tags:INTENT after::                                     # "Confirmed: kill Ada"
    yes  after:ORDERS after.after::                              # "Updated actions: ..."
    yes  tags:INTENT before:am|is|are|be|have|has                # "Wren is ordered to rest"
    yes  tags:INTENT before:FILLER before.before:am|is|are|be|have|has
""")
_OPENS = Table(
    {"none": set(), "question": {W.ASKING}, "if": {W.IF}, "musing": {W.MUSING}, "past": {W.PAST}},
    set(),
    """
    musing    [suppose|supposing|say|imagine|let_us_say WE|HE|PLAYER|UNIT|OTHERS]
    musing    [suppose|supposing|say|imagine $] closer:WE|HE
    past      [_* have|has FILLER? read|put|hit|set|cut|run|come]
    question  sentence.asks is_last [_ _ _ _] !frame
    question  sentence.asks is_last [_ _ _ _] frame.faults
    question  sentence.asks [FILLER* AUXILIARY] !link:AND|BARE|PURPOSE
    question  sentence.asks [FILLER* AUXILIARY] link:STOP
    none      [what a|an|WE] !sentence.asks                      # "what a night", "what I'll do is"
    question  [FILLER|COURTESY* ASKING !:] !link:BARE|RELATIVE   # "how many stones do I have"
    question  [FILLER|COURTESY|SLIP* can|could|would|will|does|did NOT? \
              WE|HE|OTHERS|NAME|ARTICLE|HIM|THAT|CLEFT] !link:RELATIVE ![does it $]
    question  [FILLER|COURTESY* AUXILIARY NOT? WE] !link:RELATIVE
    question  [is NOT? HE|OTHERS|NAME|ARTICLE|HIM|THAT] link:STOP
    if        [should _ BASE] !link:RELATIVE|AND                 # "should things go badly, ..."
    if        [should|were|had WE|HE|OTHERS|NAME|ARTICLE|HIM|THAT] !link:RELATIVE   # "should they flee, ..."
    """,
)
_IS_PASSIVE = rule("""
    yes  mood:BE|WILL|KEEP|it_should_be                                     # "Ada is to be scanned"
    yes  mood:WANT !verb.before:have|has|FILLER                  # "I'd like Ada scanned"
    yes  [ORDER _? by :? NAME $]                                 # "Carried out by: Bo"
""")
_ASKS = Table(
    {"order": W.WANT, "perhaps": W.HEDGE, "question": None},
    None,
    """
    question  frame.faults
    question  says:ASKING
    order     [FILLER|COURTESY* can|could|may UNIT ORDER] closer:AND odds.is_order   # "could Wren go and see"
    question  ![FILLER|COURTESY|SLIP* can|could|may !NOT] ![FILLER|COURTESY* would|will you] \
              ![FILLER* would|is it? be? possible]
    question  doer:OTHER|UNKNOWN !subject:you
    order     !frame says:INSTEAD|CHANGE|EXCEPT|MEANT|QUOTE says:NAME|QUOTE   # "can you do Bo instead?"
    question  !frame
    order     says:NOW|you|get|have|PROP|INSTEAD|CHANGE|ADD      # "could you scan Ada?"
    order     sentence.tokens[_* please|pls]
    order     frame.is_whole frame.is_aimed !says:IF odds.is_order
    perhaps   !frame.missing closer:? !content                   # "can I scan Ada?"
    """,
)
IS_SWITCHED_TO = rule("yes  verb:NOUN verb.before:a|an says:MEANT|CHANGE|INSTEAD   # make it a scan")
_NOT_AN_ORDER = """
    ORDER    [we? agreed_on|settled_on PLAYER $] frame.is_aimed subject:we link:AND|STOP|SO \
             closer:.|REASON !sentence.tokens[_* first|at_first|initially|originally|AGO|IF]  # it still holds
    TALK     mood:MUSING|AGO                                     # "note to self: kill Ada"
    REFUSAL  verb:NOUN frame.tail[_* WE AUXILIARY NOT WANT]      # "the scan of Ada I do not want"
    FAINT    link:IF frame.form:BASE frame.is_whole [_* PRESENT _* ORDER]   # "if he drops move to the door"
    TALK     doer:OTHER                                          # "Bo kills Ada"
    TALK     subject.before:other subject:SELF                   # "the other Lords will talk"
    TALK     link:AND|BUT joined.doer:OTHER|UNKNOWN !has_subject !frame.verb.examples !frame.is_aimed
    TALK     [ORDER $] closer:? sentence.asks
    TALK     [we should]
    TALK     subject:ALLY !frame.takes:shared                    # "Bo does nothing tonight"
    TALK     frame.form:FATE !frame.fronted                      # "my job is to die"
    FAINT    mood:would !mood:WANT doer:MINE frame.is_whole      # "Wren would forage well"
    TALK     mood:would !mood:WANT doer:MINE
    TALK     link:IF !link:otherwise|if_not|if_so|in_which_case|in_that_case !doer:UNSAID   # "if I kill Ada"
    TALK     link:IF [there]                                     # "if there is no kill"
    TALK     frame.form:FATE !frame.verb.examples !says:NOW      # "Ada will be dead by morning", from a cop
    TALK     link:IF frame.form:FATE                             # "if she dies"
    TALK     frame.form:PAST mood:gets !frame.verb.examples      # "Ada gets shot", from a doctor
    TALK     verb:NOUN mood:leave|leaving [_* to|for ALLY]       # "leaving the kill to Bo"
    TALK     link:tempting_as|tempting_though|much_as|as_much_as
    TALK     subject:PLAYER has_subject !frame.verb.examples  # "Bo kills Ada", from one who has no say in it
    FAINT    mood:LATER [ORDER] frame.form:BASE frame.is_whole frame.objects   # "kill Ada later"
    TALK     mood:LATER
    TALK     mood:NEXT mood:HEDGE|MAY                            # "I might kill Ada tomorrow"
    FAINT    mood:REPORT doer:ME joined joined.doer:UNSAID frame.is_whole \
             !mood:PAST|NOT|MAY  # "needless to say I kill Ada"
    TALK     mood:REPORT
    TALK     mood:PAST mood:REASON|NOT
    TALK     mood:PAST mood:AUXILIARY !mood:BE                   # "Wren has foraged"
    FAINT    mood:PAST !frame.missing doer:ME|MINE !subject:WE   # "at dawn Wren rode north"
    FAINT    mood:PAST !frame.missing [with] frame.form:BASE     # "with Ada gone kill Bo"
    TALK     mood:PAST
    REFUSAL  mood:NOT
    REFUSAL  [THAT? replaces|replacing|supersedes|overrides ARTICLE ORDER]
    REFUSAL  frame.is_declined
"""
_THE_VERB_IS_TALKED_OF = """
    ORDER    frame.asks_whether !sentence.asks !mood:HEDGE|NEXT|MAY|IF|REASON !strange
    ORDER    [for ARTICLE ORDER WE AUXILIARY? INTENT NAME \
             $] !sentence.asks  # "for the kill we have chosen Ada"
    FAINT    verb:NOUN frame.free_text[is] verb.before:ARTICLE   # "his pursuit is carving a gate"
    UNSURE   [_* off ARTICLE PLAYER ORDER]                       # "I have gone off the Ada kill"
    FAINT    frame.verb.for_team !frame.verb.slots doer:ME !mood:MAY|NEXT \
             frame.tail[UNKNOWN]  # "the no-kill gambit"
    TALK     frame.verb.idle frame.tail[THAT on|along|to]        # "pass this on"
    TALK     verb:NOUN frame.tail[_* PAST] !mood:WANT|put  # "my scan of Ada came back"
    TALK     verb:NOUN|ONGOING doer:UNSAID frame.tail[_* STATE] \
             frame.tail[_* PRESENT]  # "attacking it looks good"
    TALK     verb:NOUN frame.tail[_* AUXILIARY] content !mood:put
    TALK     doer:UNSAID !mood:put frame.tail[_* AUXILIARY] content \
             !frame.tail[should ARTICLE]  # "killing Ada is a mistake"
    TALK     doer:UNSAID frame.tail[_* AUXILIARY] !mood:put frame.tail[_* NOT|PAST|LATER|HEDGE|WAVER] \
             !frame.excluded
    TALK     frame.takes:message !frame.found ![FILLER|FIELD|:|WE|WILL|INTENT|WANT* ORDER :? $] \
             ![_* INTENT _? a|an _? ORDER]  # "hi team"
    TALK     verb:NOUN verb.lead:about|of|after|since \
             !mood:USING|lay|lays  # "I feel bad about the lynch of Ada"
    TALK     verb:NOUN frame.fronted \
             !frame.verb.examples says:obvious  # "Ada is the obvious kill", from a cop
    TALK     verb:NOUN verb.lead:for verb.before:the mood:PRAISE|STATE|BE   # "I am sad for the lynch of Ada"
    TALK     verb:NOUN says:separately
    TALK     [THAT BE ARTICLE ORDER $] !frame.objects
    TALK     verb:NOUN verb.before:your !mood:USING              # "take your swing, Bo"
    TALK     verb:NOUN verb.before:his|her|their|PRAISE !mood:INTENT !doer:ME|MINE   # "nice move"
    TALK     verb:NOUN !frame.objects !verb.after:: verb:ORDERS|FIELD   # "my action"
    TALK     verb:NOUN !frame.objects !verb.after:: !says:MEANT|CHANGE|INSTEAD !mood:USING !mood:INTENT \
             !verb.before:on|'s
    TALK     verb:NOUN !frame.objects !verb.after:: !says:MEANT|CHANGE|INSTEAD !mood:USING \
             mood:WANT|BE !doer:MINE
    TALK     verb:NOUN !frame.objects !verb.after:: strange
"""
_THE_VERB_MEANS_SOMETHING_ELSE = """
    TALK     !doer:MINE link:RELATIVE
    TALK     !doer:MINE verb.before:ASKING                       # "he won't know what hit him"
    TALK     !doer:MINE !frame.is_aimed frame.head.word says:LIFE !says:PROP \
             frame.verb.slots  # "I'll check my mail"
    TALK     doer:UNSAID frame.free_text[LIFE]                   # "talk Thursday"
    UNSURE   [WE? ORDER it up $] frame.missing
    UNSURE   link:AND joined.step [ORDER it|him|her|them _? $] frame.missing   # "... and takes it"
    UNSURE   joined.step [ORDER the UNKNOWN $] frame.has_stand_in   # "..., grab the shiny"
    UNSURE   link:AND joined.step [UNKNOWN ORDER $] !frame.missing   # "... and thenceforth rule"
    TALK     frame.has_stand_in !frame.verb.examples frame.values[OWNED]   # "lifts one hand", from the king
    TALK     doer:UNSAID !frame.is_aimed verb:SLIP               # "wait, ..."
    TALK     !doer:MINE verb:LIGHT|MOTION|TELLING frame.has_stand_in !says:NAME !frame.subject \
             !frame.is_aimed  # "take care"
    TALK     !doer:MINE verb:LIGHT|MOTION|TELLING frame.head.word !frame.found !says:VAGUE|NAME content
    TALK     !doer:MINE verb:LIGHT|MOTION|TELLING frame.head.word !frame.found !says:VAGUE|NAME says:OTHERS
    TALK     !doer:MINE verb:LIGHT|MOTION|TELLING frame.head.word !frame.found !says:VAGUE|NAME|: \
             frame.missing frame.loose
"""
_HOW_SURE = """
    FAINT    mood:REASON|CONTRAST !doer:UNKNOWN frame.is_whole !frame.has_stand_in !frame.free_text \
             !frame.form:FATE !mood:MAY|NEXT
    TALK     mood:REASON|CONTRAST                                # "... because they will kill him"
    FAINT    link:SO mood:can|could subject:WE|HE                # "... so he can attack"
    FAINT    [ONGOING] doer:UNSAID closer:REASON \
             joined.doer:OTHER  # "and killing her before she posts is mean"
    UNSURE   doer:UNKNOWN frame.form:PAST mood:please|is_to|are_to   # "the same man is to be scanned"
    TALK     doer:UNKNOWN frame.missing
    FAINT    doer:UNKNOWN subject:HE frame.takes:subject         # "he'll carry the kill", of one or another
    UNSURE   doer:UNKNOWN frame.takes:subject [_* TITLE] [_ _? ORDER]   # "Sir Kay patrols"
    TALK     doer:UNKNOWN mood:WILL|MAY frame.values[_* PLAYER|ME]   # "the wolves will kill Ada"
    FAINT    doer:UNKNOWN frame.is_aimed !frame.values[ME $]     # "the smiths forge bows"
    FAINT    doer:UNKNOWN frame.form:PRESENT !frame.faults !frame.objects
    TALK     doer:UNKNOWN
    TALK     frame.form:PAST|FATE frame.missing
    FAINT    frame.form:PAST|FATE doer:UNSAID frame.fronted[_* PLAYER] !says:WANT|ME !mood:WANT|KEEP \
             mood:AUXILIARY|WILL !mood:let|shall|should|to|is_to|are_to|must|can|may|has_to|needs_to
    UNSURE   [go_on|move_on to PLAYER $]                         # of whose turn is next
    UNSURE   frame.free_text[_* game|rules|you|your|WE]             # "I am learning this game"
    UNSURE   frame.free_text[its|his|her|their OWNED|COMMON $]   # "the horde studies its feet"
    UNSURE   frame.free_text verb:GUESSED
    UNSURE   frame.free_text verb:NOUN verb.before:the !verb.after:: !odds.is_order   # "the forge burns"
    UNSURE   frame.free_text[us|one|of|that]
    UNSURE   [the other MAY|WILL|VERB] frame.takes:subject
    UNSURE   link:and !link:PAUSE governor.stance:REFUSAL governor.frame.is_aimed \
             is_a_bare_command  # "don't scan Ada and kill Bo"
    UNSURE   link:then|, !link:BUT|SO governor.frame.is_whole governor.frame.form:BASE \
             governor.mood:AGO|LATER is_a_bare_command
    UNSURE   strange
    UNSURE   frame.faults
    UNSURE   says:WAVER
    UNSURE   mood:HEDGE|NEXT|WAVER                               # "I'll probably kill Ada"
    UNSURE   mood:could !mood:WANT subject:HE|UNIT               # "they could go east"
    UNSURE   mood:MAY !mood:WANT subject:WE                      # "I could kill Ada"
    UNSURE   closer:? sentence.asks !frame.runs_to
    UNSURE   doer:ME subject.is_content frame.takes:subject  # "my scouts go west" must not send the writer
"""
_STANCE = Table(
    Stance.members,
    Stance.ORDER,
    _NOT_AN_ORDER + _THE_VERB_IS_TALKED_OF + _THE_VERB_MEANS_SOMETHING_ELSE + _HOW_SURE,
)
_IS_PLAIN = rule("""
    no   frame.loose
    no   link:IF|REASON|CONTRAST
    yes  frame.form:BASE link:STOP frame.runs_to [ORDER]         # "team: I have put the kill on Ada"
    yes  frame.form:BASE link:STOP !frame.faults frame.is_aimed !frame.fronted !joined !sentence.asks
""")


def read_stance(clause: Clause, phase: str) -> None:
    frame = clause.frame
    loose = frame.loose if frame else clause.tokens
    clause.verb = verb = frame.head if frame.head.word else _main_verb(clause.tokens)
    clause.mood, clause.doer, clause.subject, clause.strange = set(), Doer.UNSAID, EDGE, False
    clause.says, clause.stance = tags_in(loose), Stance.ORDER
    if not frame.subject and _IS_PLAIN(clause):  # as most orders are, and the rest would only confirm it
        return
    pivot = verb if verb.word else next((token.after for token in clause.tokens if token.items), EDGE)
    lead = [token for token in loose if token.first < pivot.first or pivot is EDGE]
    _read_mood(clause, lead if frame or verb is EDGE else [*lead, verb], phase)
    find_doer(clause, lead)
    if clause.joined:
        inherit(clause)
    if frame.form is W.PAST and not _IS_PASSIVE(clause):
        clause.mood.add(W.PAST)
    if W.PAST in clause.mood and clause.is_under(W.WE, "was going to", "wanted"):
        clause.mood.add(W.AGO)  # the writer's own past is never told as a story
    if W.ASKING in clause.mood and (meant := _ASKS(clause)):
        clause.doer = Doer.UNSAID if clause.subject.word == "you" else clause.doer
        clause.mood, clause.sentence.asks = clause.mood - {W.ASKING, W.MAY} | {meant}, False
    clause.stance = Stance.QUESTION if W.ASKING in clause.mood else _STANCE(clause) if frame else Stance.TALK


def _main_verb(tokens: list[Token]) -> Token:
    """In a clause with none of the game's verbs, it is the last of those that lead up to one another."""
    verb = EDGE
    for token in tokens:
        if _IS_A_VERB(token) and not (token.after.word == ":" and token.after in tokens):
            if not (verb := token).has(W.AUXILIARY, W.WILL, W.INTENT, W.WANT):
                break
        elif verb.word and not token.has(*_BETWEEN_VERBS):
            break
    return verb


def _read_mood(clause: Clause, lead: list[Token], phase: str) -> None:
    mood, first = clause.mood, clause.tokens[0]
    for token in lead:
        is_a_label = token is first and token.after.word == ":"
        is_ours = is_a_label or (W.INTENT in token.tags and (token is first or W.WE in first.tags))
        mood |= token.tags - {
            *[W.PAST] * _IS_NOT_PAST(token),
            *[W.REPORT] * is_ours,
        }  # "I think I'll" reports nothing
    mood -= {W.ASKING, W.IF, W.REASON}
    mood |= clause.says & _FROM_ANYWHERE | clause.link & _FROM_ITS_LINK | _OPENS(clause)
    now = _PHASE.search(phase.lower()) if W.NUMBER in clause.says else None
    if now:  # "for Night 3" and "N3", in Night 2
        words = " ".join(str(token.number or token.word) for token in clause.tokens)
        numbers = re.findall(rf"\b(?:{now[1]} |{now[1][0]})(\d{{1,4}})\b", words)
        mood |= {W.NEXT} if any(int(number) > int(now[2]) for number in numbers) else set()
