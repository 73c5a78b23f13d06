"""Turns a clause's frame into orders, with the subject that it takes from an earlier clause."""

from parsers.orders.clause import Clause, Doer, Stance
from parsers.orders.draft import Step
from parsers.orders.english import W
from parsers.orders.frames import Frame
from parsers.orders.grammar import Takes
from parsers.orders.order import ALL, CARRIED, Value
from parsers.orders.reading import Why
from parsers.orders.values import Found, antecedent, read_value, unsure_name


def step_of(clause: Clause, frame: Frame) -> Step:
    give_subject(clause, frame)
    _guess_missing_name(clause, frame)
    step = Step([] if frame.missing else frame.readings(), clause.span, frame.verb)
    if frame.missing:
        step.why = Why.MISSING_PART
    elif doubtful := next((found for found in frame.found.values() if found.why), None):
        step.why, step.doubtful = doubtful.why, doubtful.span
    elif clause.rivals:
        step.why = Why.SEVERAL_VERBS
        step.options += [rival.readings()[0] for rival in clause.rivals]
    elif frame.faults:
        step.doubt(Why.UNREAD, clause.passage.span(min(frame.faults), max(frame.faults) + 1))
    elif clause.stance is Stance.UNSURE:
        step.doubt(Why.UNCLEAR)
    return step


def give_subject(clause: Clause, frame: Frame) -> None:
    passage, slot = clause.passage, next((slot for slot in frame.verb.slots if slot.subject), None)
    if not slot or slot.name in frame.found:
        return
    if clause.doer is Doer.UNSAID and (heading := _heading(clause)):
        clause.doer, clause.subject = heading.doer, heading.subject
    at, me = clause.subject, passage.language.me_among(slot.among)
    found = (
        read_value(passage, slot, at, clause.end, expected=True)
        if at >= 0 and passage.words[at] != "i"
        else None
    )
    if not found and clause.doer is Doer.ME and me:
        value: Value = {me: ALL} if slot.takes is Takes.AMOUNTS else [me] if slot.each else me
        found = Found([value], at, at + 1)
    if found:
        frame.found[slot.name] = found
        if any(one.subject == at and one.step for one in clause.earlier()):
            frame.cues |= {CARRIED} & frame.verb.cues.keys()


def _heading(clause: Clause) -> Clause | None:
    """The doer of the lines under "Bors:", or of a sentence that begins with "then"."""
    passage = clause.passage
    near = (one for one in clause.earlier() if one.sentence.paragraph == clause.sentence.paragraph)
    last = next((one for one in near if one.doer in (Doer.ME, Doer.MINE)), None)
    if not last:
        return None
    after = passage.phrase_ends.get(last.subject, last.subject + 1)
    heads = passage.starts_line(last.subject) and passage.words[after] in (":", "\n")
    return last if heads or W.AND in clause.link else None


def _guess_missing_name(clause: Clause, frame: Frame) -> None:
    """Where other words stand in a name's place, every name is offered. "His keys" points back to one."""
    passage, slot = clause.passage, frame.missing[0] if len(frame.missing) == 1 else None
    if not slot or slot.takes is not Takes.NAME or slot.subject:
        return
    after = [
        at
        for at in range(frame.head + 1, frame.end)
        if at in frame.loose or passage.words[at] in ("his", "her")
    ]
    unknown = [at for at in after if passage.is_content(at) or passage.has(at, W.VAGUE)]
    pronouns = [at for at in after if passage.has(at, W.HIM) or passage.words[at] == "his"]
    found = antecedent(passage, slot.among, [*pronouns, frame.head][0]) if not unknown else None
    if found and not pronouns:  # "Ada is too quiet, so a scan"
        is_near = any(at in passage.named for at in range(clause.sentence.start, frame.head))
        found.why = found.why or (
            None
            if is_near and W.NOT not in passage.parts_in(range(clause.sentence.start, frame.head))
            else Why.MISSING_PART
        )
        found = (
            found
            if passage.is_noun(frame.head) and clause.link & {W.SO, W.PAUSE} and W.STOP not in clause.link
            else None
        )
    found = found or (
        unsure_name(passage, slot.among, (unknown or pronouns)[0]) if unknown or pronouns else None
    )
    if found and found.options:
        found.options = [[str(name)] if slot.each else name for name in found.options]
        frame.found[slot.name] = found
