"""In a thread full of talk about voting, a vote that is not marked must be a plain order on its own."""

from bisect import bisect_right

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.english import END, NEW_LINE, SENTENCE_ENDS
from parsers.orders.found import Step
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.taking_back import taking_back_end
from parsers.words import Span

_OWN_WORDS = english.words("i hereby ok okay alright fine right actually")
"""They may open a plain order. Others, such as "then" and "please", urge it on somebody else."""
_PLEASE = english.words("please pls plz")
_BETWEEN_ORDERS = english.words(", - ... and then")
_LONGEST_ORDER = 16


def standing_in_thread(clause: Clause, step: Step, marked: list[Span]) -> Mood:
    verb = clause.verb
    if not (verb.must_stand_out or verb.must_be_marked) or _is_marked(clause, marked):
        return Mood.ORDER
    if verb.must_be_marked or step.why in (Why.UNCLEAR, Why.MISSING_PART):
        return Mood.TALK
    if clause.form not in (Form.BASE, Form.MISSPELT) or not _starts_sentence(clause):
        return Mood.UNSURE if _is_all_that_is_said(clause) else Mood.TALK
    mood = _plainness(clause, step)
    names_somebody = clause.filling.objects or clause.filling.strays
    return Mood.UNSURE if mood is Mood.ORDER and verb.usually_marked and names_somebody else mood


def _is_all_that_is_said(clause: Clause) -> bool:
    """A post that says only "I'm voting Ada" may be meant as the vote."""
    filling = clause.filling
    own = "i" in clause.opening.words or clause.is_headless
    ends = filling.passage.tokens.count <= filling.end + 1
    return own and clause.opening.start == 0 and ends and not filling.strays and not filling.missing


def _plainness(clause: Clause, step: Step) -> Mood:
    words = clause.filling.passage.words
    if words[clause.mention.end] == ":" and (clause.filling.objects or not clause.verb.slots):
        return Mood.ORDER
    typed = [words[found.start] for found in clause.filling.objects]
    if "me" in typed or english.OBJECT_PRONOUNS.intersection(typed):
        return Mood.TALK
    if not _ends_sentence(clause):  # "Vote Ada, she is lying" may be a vote or a plea
        whole = (
            (clause.filling.objects or not clause.verb.slots) and not step.why and not clause.filling.strays
        )
        return Mood.UNSURE if whole and clause.start == 0 and clause.is_headless else Mood.TALK
    if clause.filling.missing and not english.COMMON_WORDS.isdisjoint(clause.strays):
        return Mood.TALK
    return Mood.ORDER if _has_own_line(clause) and not _urges(clause) else Mood.UNSURE


def _urges(clause: Clause) -> bool:
    """As in "vote Ada please", "unvote right now" and "vote Ada then!", but not "vote Ada for now"."""
    words, end = clause.filling.passage.words, clause.filling.end
    hurries = words[end - 1] in ("now", "first") and words[end - 2] != "for"
    concludes = words[end] == "then" and words[end + 1] in SENTENCE_ENDS
    return hurries or concludes or not _PLEASE.isdisjoint(words[clause.start : end])


def _is_marked(clause: Clause, marked: list[Span]) -> bool:
    position = clause.filling.passage.tokens.starts[clause.opening.end]
    before = bisect_right(marked, position, key=lambda span: span[0])
    return before > 0 and position < marked[before - 1][1]


def _order_starts(passage: Passage, at: int) -> bool:
    return bool(passage.mentions(at) or taking_back_end(passage.tokens, at))


def _starts_sentence(clause: Clause) -> bool:
    """Or it follows another order: "unvote, and vote Ada"."""
    words = clause.filling.passage.words
    allowed = _OWN_WORDS | _PLEASE | {"will"}
    if clause.start and words[clause.start - 1] not in SENTENCE_ENDS:
        if not _follows_order(clause):
            return False
        allowed |= {"and", "then"}
    lead = words[max(clause.start, clause.opening.end - _LONGEST_ORDER) : clause.opening.end]
    return all(word in allowed or not word.isalnum() for word in lead) and lead[:1] != ["..."]


def _follows_order(clause: Clause) -> bool:
    passage = clause.filling.passage
    at = clause.start
    while at > max(0, clause.start - _LONGEST_ORDER) and passage.words[at - 1] not in SENTENCE_ENDS:
        at -= 1
    at = passage.tokens.skip(at, _OWN_WORDS | english.PAUSES)
    return _order_starts(passage, at)


def _ends_sentence(clause: Clause) -> bool:
    """Or another order follows. A verb with no slots may name what it undoes: "unvote Ada"."""
    filling, passage = clause.filling, clause.filling.passage
    spare = 2 if filling.missing or not clause.verb.slots else 0
    after = passage.tokens.skip(filling.end, _BETWEEN_ORDERS)
    is_over = passage.words[after] in SENTENCE_ENDS | {"because"} or _order_starts(passage, after)
    return is_over and len(filling.strays) <= spare


def _has_own_line(clause: Clause) -> bool:
    """It is the first sentence of its line, or shares the line only with orders and second thoughts."""
    passage = clause.filling.passage
    words, tokens = passage.words, passage.tokens
    if "will" in clause.opening.words and (clause.start > 0 or words[clause.filling.end + 1] != END):
        return False
    first = clause.start
    while first > max(0, clause.start - _LONGEST_ORDER) and words[first - 1] != NEW_LINE:
        first -= 1
    first = tokens.skip(first, english.words("i have") | _OWN_WORDS | english.PAUSES)
    starts = first >= clause.start or _order_starts(passage, first)
    if clause.filling.objects and tokens.starts_line(clause.start) and words[clause.filling.end] == ".":
        return True
    after = tokens.skip(clause.filling.end, _BETWEEN_ORDERS | {".", "!", ";"})
    return starts and (words[after] in (NEW_LINE, END) or _order_starts(passage, after))
