"""Who does what a clause says, and what hangs over it from the clause before."""

from parsers.orders.clause import OWN, Clause, Doer, Stance
from parsers.orders.english import W
from parsers.orders.inflection import Form
from parsers.orders.passage import Passage

_NOT_NOW = frozenset({W.LATER, W.MUSING, W.NEXT, W.AGO, W.HEDGE, W.ASKING})
GOVERNING = _NOT_NOW | {W.NOT, W.REPORT, W.PAST, W.WAVER, W.MAY, W.IF, W.REASON}
SUBORDINATE = frozenset({W.REASON, W.IF, W.CONTRAST})
_PRONOUN_REACH = 36


def find_doer(clause: Clause, lead: list[int]) -> None:
    """Any other word of substance before the verb is strange, unless it is in an aside: "at dawn"."""
    passage, frame, in_aside = clause.passage, clause.frame, False
    if frame and frame.subject:
        clause.doer, clause.subject = Doer.OTHER if _is_forecast(clause) else Doer.MINE, frame.subject.start
    elif frame and clause.words[:2] in (["with", "him"], ["with", "her"], ["with", "them"]):
        clause.doer, clause.subject = Doer.OTHER, clause.start + 1  # "with him unable to move"
    for at in lead:
        if at in passage.named and passage.has(at - 1, W.PREPOSITION):
            continue
        if clause.doer is Doer.UNSAID and (doer := _doer_at(clause, at, in_aside=in_aside)):
            clause.doer, clause.subject = doer
        elif not in_aside or passage.has(at, W.HIM):
            clause.strange |= _is_strange(clause, at)
        in_aside |= passage.has(at, W.PREPOSITION, W.USING)
        in_aside &= at != clause.subject and passage.words[at] != "to"
        if not frame and clause.doer is Doer.UNSAID and passage.has(at, W.AUXILIARY, W.NOT):
            break
    is_command = frame and clause.form is Form.BASE and passage.words[frame.head - 1] != "to"
    if is_command and clause.doer is Doer.UNSAID and W.PAST in clause.lead:  # "with Ada gone kill Bo"
        clause.lead.remove(W.PAST)
        clause.strange = True


def _is_forecast(clause: Clause) -> bool:
    """Where one player may order for another, "Bo will kill Ada, so..." is still no order."""
    passage, frame = clause.passage, clause.frame
    assert frame and frame.subject
    at = frame.subject.start
    if at >= frame.head or not passage.is_player(at) or passage.is_me(at):
        return False
    is_offered = any(verb.examples for verb in passage.language.verbs if verb.name == frame.verb.name)
    return not is_offered or "so" in passage.words[frame.end : frame.end + 2]


def _is_strange(clause: Clause, at: int) -> bool:
    passage, verbs = clause.passage, clause.passage.language.verbs
    if (
        at + 1 == clause.subject
        or passage.has(at, W.OWNED, W.TELLING)
        or (at in passage.mentions and passage.has(at - 1, W.MY) and passage.has(at + 1, W.BE))
        or passage.continues(at)
        or passage.is_me(at)
    ):
        return False
    is_its_verb = clause.frame and any(
        verbs[one.verb].name == clause.frame.verb.name for one in passage.mentions.get(at, ())
    )
    is_company = passage.has(at, W.HIM) and passage.words[at - 1] == "with"  # "goes with her to carry"
    return is_company or ((passage.is_content(at) or passage.is_player(at)) and not is_its_verb)


def _doer_at(clause: Clause, at: int, *, in_aside: bool) -> tuple[Doer, int] | None:
    passage = clause.passage
    if passage.has(at, W.WE) or at in passage.named:
        return _named_doer(passage, at), at
    if passage.has(at, W.HE):
        return _meant_by_he(clause, at)
    is_a_fact = (
        at == clause.start and passage.words[at] in ("that", "it") and clause.form is Form.PRESENT
    )  # "that puts him"
    if passage.has(at, W.OTHERS, W.NOBODY) or is_a_fact:
        return Doer.OTHER, at
    if in_aside or not passage.is_content(at) or at in passage.mentions or passage.continues(at):
        return None
    has_object = passage.has(at + 1, W.ARTICLE, W.HIM) or at + 1 in passage.named
    is_noun = passage.has(at - 1, W.ARTICLE) or not (passage.parts[at] or has_object)
    return (Doer.ME if passage.has((at - 1, at - 2), W.MY) else Doer.UNKNOWN, at) if is_noun else None


def _named_doer(passage: Passage, at: int) -> Doer:
    if at not in passage.named or passage.is_me(at):
        return Doer.ME
    if passage.is_player(at):
        return Doer.OTHER
    return Doer.MINE if passage.language.subject_kinds & passage.named[at].values.keys() else Doer.UNKNOWN


def _meant_by_he(clause: Clause, at: int) -> tuple[Doer, int]:
    """The last doer that was named. If that is another's, but one of the writer's is named too, who knows?"""
    passage = clause.passage
    named = (one for one in clause.earlier() if one.doer is not Doer.UNKNOWN and one.subject >= 0)
    named = (
        one
        for one in named
        if (one.step and one.frame) or not (one.step or (W.AND in clause.link and W.STOP in clause.link))
    )
    last = next((one for one in named if not passage.has(one.subject, W.WE)), None)
    if last and last.doer in OWN:
        return last.doer, last.subject
    for before in range(at - 1, max(-1, at - _PRONOUN_REACH), -1):
        if before in passage.named and (doer := _named_doer(passage, before)) in OWN:
            return (Doer.UNKNOWN, at) if last else (doer, before)
    return Doer.OTHER if last or not passage.language.subject_kinds else Doer.UNKNOWN, at


def inherit(clause: Clause, before: Clause) -> None:
    """From the clause before it in its sentence."""
    is_headed = ":" in clause.passage.words[before.end : clause.start]
    carried = before.lead & ({W.MUSING, W.ASKING} if clause.sentence.asks else {W.MUSING})
    if (
        not clause.link
        and before.linked_by(W.STOP, W.AND, W.BUT, W.SO)
        and before.link & SUBORDINATE
        and clause.led_by(W.WE, W.HE)
    ):
        carried |= before.lead & {W.LATER}  # "since he lies I kill him"
    elif not clause.link and W.WE in clause.lead and before.frame and before.frame.objects:
        carried |= before.lead & {W.LATER, W.REPORT}  # "rather than save Ada I kill her"
    elif not clause.link or is_headed:
        carried |= _governed(clause, before, is_headed=is_headed)
    elif not clause.linked_by(W.BUT, W.SO):
        carried |= _coordinated(clause, before)
    clause.lead |= carried - ({W.AGO, W.LATER, W.NEXT} if W.NOW in clause.parts else set())


def _governed(clause: Clause, before: Clause, *, is_headed: bool) -> set[W]:
    over = (before.lead | before.parts - {W.IF, W.REASON, W.ASKING}) & GOVERNING
    if is_headed and not (W.REPORT in over and before.doer not in OWN):
        clause.strange |= (
            W.NOT in over and not before.says(W.LIFE) and not before.frame and before.says(W.AUXILIARY)
        )
        return over & (_NOT_NOW - {W.ASKING} | {W.IF})
    if not before.frame:
        clause.strange |= (before.strange or before.doer is Doer.UNKNOWN) and not before.says(
            W.COURTESY, W.LIFE
        )
    elif clause.doer is Doer.UNSAID and not is_headed:
        clause.doer, clause.subject = before.doer, before.subject
    is_opinion = (
        W.WE in before.lead and W.INTENT in before.parts and clause.doer not in OWN
    )  # "I think he..."
    return over | {W.REPORT} if is_opinion else over


def _coordinated(clause: Clause, before: Clause) -> set[W]:
    is_adverb = not before.frame and before.doer is Doer.UNSAID and not before.says(W.COURTESY)
    is_adverb &= not any(map(clause.passage.is_content, before.tokens))
    carried = before.lead & (
        (_NOT_NOW if is_adverb else set())
        | ({W.WANT} if W.AND in clause.link or clause.form is Form.PAST else set())
    )
    if clause.doer is Doer.UNSAID and _shares_subject(clause, before):
        clause.doer, clause.subject = before.doer, before.subject
        return carried | before.lead & (GOVERNING if W.OR in clause.link else GOVERNING - {W.NOT})
    carried |= (
        before.lead & {W.NEXT, W.LATER}
        if before.link & SUBORDINATE and not before.says(W.NEXT, W.LATER)
        else set()
    )
    return carried | before.lead & {W.REASON} if W.IF in clause.link else carried


def _shares_subject(clause: Clause, before: Clause) -> bool:
    """As in "he lies and kills Ada", but not "he lies, kill Ada" or "he lies and kill Ada"."""
    frame, is_joined = clause.frame, clause.linked_by(W.AND, W.OR)
    has_its_own = frame and any(found.start < frame.head for found in frame.found.values())
    if has_its_own or (W.IF in before.lead and before.doer not in OWN):
        return False
    if before.doer is Doer.UNSAID:
        return W.OR in clause.link or (is_joined and before.led_by(*_NOT_NOW))
    if clause.form is not Form.BASE:
        return (
            clause.form in (Form.PRESENT, Form.PAST)
            or is_joined
            or (bool(frame) and before.stance is Stance.ORDER)
        )
    if before.stance is Stance.ORDER or before.doer is Doer.MINE:
        return not before.led_by(*SUBORDINATE)
    agrees = before.led_by(W.WILL, W.MAY, W.HEDGE, W.NOT, W.IF) or bool(before.frame)
    return is_joined and agrees and W.PAUSE not in clause.link and W.REASON not in before.lead
