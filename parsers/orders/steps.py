"""Turns a clause's frame into orders, with the subject that it takes from an earlier clause."""

from parsers.orders.draft import Step
from parsers.orders.english import Word
from parsers.orders.frames import Frame
from parsers.orders.grammar import Takes
from parsers.orders.order import ALL, CARRIED, Value
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.stance import Doer, Sense, Stance
from parsers.orders.values import Found, antecedent, read_value, unsure_name

_HEADING_REACH = 12


def give_subject(passage: Passage, sense: Sense, frame: Frame, earlier: list[Sense]) -> None:
    slot = next((slot for slot in frame.verb.slots if slot.subject), None)
    if not slot or slot.name in frame.found:
        return
    if sense.doer is Doer.UNSAID and (heading := _heading(passage, sense, earlier)):
        sense.doer, sense.subject = heading.doer, heading.subject
    at, me = sense.subject, passage.language.me_among(slot.among)
    found = (
        read_value(passage, slot, at, sense.clause.end, expected=True)
        if at >= 0 and passage.words[at] != "i"
        else None
    )
    if not found and sense.doer is Doer.ME and me:
        value: Value = {me: ALL} if slot.takes is Takes.AMOUNTS else [me] if slot.each else me
        found = Found([value], at, at + 1)
    if found:
        frame.found[slot.name] = found
        is_shared = any(one.subject == at and one.stance is Stance.ORDER for one in earlier[-_HEADING_REACH:])
        frame.cues |= {CARRIED} & frame.verb.cues.keys() if is_shared else set()


def _heading(passage: Passage, sense: Sense, earlier: list[Sense]) -> Sense | None:
    """The doer of the lines under "Bors:", or of a sentence that begins with "then"."""
    sentence = sense.clause.sentence
    for one in earlier[: -_HEADING_REACH - 1 : -1]:
        if one.clause.sentence.paragraph != sentence.paragraph:
            break
        if one.doer in (Doer.ME, Doer.MINE):
            heads = not {":", "\n"}.isdisjoint(
                passage.words[one.subject + 1 : one.subject + 4]
            ) and passage.starts_line(one.subject)
            heads &= passage.words[passage.phrase_ends.get(one.subject, one.subject + 1)] in (":", "\n")
            return one if heads or Word.AND in sense.clause.link else None
    return None


def step_of(passage: Passage, sense: Sense, frame: Frame) -> Step:
    step = Step([], passage.span(frame.start, frame.end), frame.verb)
    _guess_missing_name(passage, frame)
    if frame.missing:
        step.why = Why.MISSING_PART
        return step
    step.options = frame.readings()
    if doubtful := next((found for found in frame.found.values() if found.why), None):
        step.why, step.doubtful = doubtful.why, doubtful.span
    elif sense.clause.rivals:
        step.why = Why.SEVERAL_VERBS
        step.options += [rival.readings()[0] for rival in sense.clause.rivals]
    elif frame.faults:
        step.doubt(Why.UNREAD, passage.span(min(frame.faults), max(frame.faults) + 1))
    elif sense.stance is Stance.UNSURE:
        step.doubt(Why.UNCLEAR)
    return step


def _guess_missing_name(passage: Passage, frame: Frame) -> None:
    """Where words stand in a name's place, every name is offered."""
    slot = frame.missing[0] if len(frame.missing) == 1 else None
    if not slot or slot.takes is not Takes.NAME or slot.subject:
        return
    words = [at for at in frame.loose if at > frame.head]
    unknown = next((at for at in words if passage.is_content(at) or Word.VAGUE in passage.parts[at]), None)
    pronoun = next((at for at in words if Word.HIM in passage.parts[at]), None)
    at = unknown if unknown is not None else pronoun
    if at is not None:
        found = antecedent(passage, slot.among, at) if at == pronoun else None
        found = found or unsure_name(passage, slot.among, at)
        found.options = [[str(name)] if slot.each else name for name in found.options]
        frame.found |= {slot.name: found} if found.options else {}
