"""Stage 4: works out whether the writer means a clause as an order of their own, for now."""

import re

from parsers.orders.clause import OWN, Clause, Doer, Stance
from parsers.orders.doers import GOVERNING, SUBORDINATE, find_doer, inherit
from parsers.orders.english import W
from parsers.orders.frames import Frame
from parsers.orders.inflection import Form
from parsers.orders.passage import Passage

_PHASE = re.compile(r"([a-z]+) (\d+)")
_VERBS = (W.LIGHT, W.STATE, W.DEED, W.REPORT, W.PAST, W.MOTION, W.CANCEL)


def read_stance(clause: Clause, phase: str) -> None:
    passage, frame = clause.passage, clause.frame
    loose = [*frame.loose, *frame.free_text] if frame else list(clause.tokens)
    lead = [at for at in loose if at < frame.head] if frame and clause.form else _up_to_verb(passage, loose)
    clause.parts = set(passage.parts_in(loose))
    clause.lead = set(passage.parts_in(lead)) - {W.ASKING, W.IF, W.REASON} | clause.link & SUBORDINATE
    clause.lead |= clause.parts & ({W.AGO} if clause.form else {W.AGO, W.LATER, W.MUSING, W.HEDGE})
    clause.lead |= _opening(clause) | _later_phase(phase, " ".join([passage.words[at] for at in loose]))
    find_doer(clause, lead)
    if before := clause.joined:
        inherit(clause, before)
    is_last = clause.sentence.end - clause.end < 3 and len(clause.tokens) > 3
    if clause.sentence.asks and is_last and (not frame or frame.faults or clause.strange):
        clause.lead.add(W.ASKING)
    if W.ASKING in clause.lead and not (frame and _asks_politely(clause, frame)):
        clause.stance = Stance.QUESTION
    elif frame:
        clause.stance = _not_an_order(clause, frame) or _how_sure(clause, frame)


def _up_to_verb(passage: Passage, tokens: list[int]) -> list[int]:
    """In a clause with none of the game's verbs: as far as the first word that is or must be another one."""
    for place, at in enumerate(tokens):
        is_verb = (
            passage.has(at, *_VERBS) and not passage.has(at, W.AUXILIARY) and not passage.has(at + 1, W.NOT)
        )
        has_object = at + 1 in passage.named or passage.has(at + 1, W.ARTICLE, W.HIM)
        is_unlisted = has_object and (passage.is_content(at) or passage.has(at, W.WANT))
        if is_unlisted or (is_verb and not passage.has(at - 1, W.ARTICLE, W.PREPOSITION)):
            return tokens[: place + 1]
    return tokens


def _opening(clause: Clause) -> set[W]:
    """A question is known by its first words, and so is the condition in "should they flee, ..."."""
    passage, asks = clause.passage, clause.sentence.asks
    at = next((at for at in clause.tokens if not passage.has(at, W.FILLER)), clause.start)
    if at in passage.phrase_ends or passage.words[at + 1] == ":":
        return set()
    if not asks and at > clause.start and passage.has(at, W.BE):  # "here is an offer"
        return set()
    has_subject = at + 1 in passage.named or passage.has(at + 1, W.WE, W.HE, W.OTHERS, W.ARTICLE, W.HIM)
    if not passage.has(at, W.AUXILIARY) or not (
        has_subject or (asks and bool(clause.link) and W.AND not in clause.link - {W.STOP})
    ):
        return (
            {W.ASKING}
            if passage.has(at, W.ASKING) and clause.link and (asks or at + 1 < clause.end)
            else set()
        )
    if (
        asks
        or passage.has(at + 1, W.WE)
        or passage.words[at] in ("can", "could", "would", "will", "is", "does")
    ):
        return {W.ASKING}
    return {W.IF} if passage.words[at] in ("should", "were", "had") else set()


def _later_phase(phase: str, words: str) -> set[W]:
    """As "for Night 3" and "N3" are in Night 2."""
    now = _PHASE.search(phase.lower())
    named = re.findall(rf"\b(?:{now[1]} |{now[1][0]})(\d{{1,4}})\b", words) if now else []
    return {W.NEXT} if now and any(int(number) > int(now[2]) for number in named) else set()


def _asks_politely(clause: Clause, frame: Frame) -> bool:
    """As in "could you scan Ada?". With anything more to it, it is a question about the rules."""
    passage, sentence = clause.passage, clause.sentence
    lead = passage.words[frame.start : frame.head]
    opens = not {"can", "could", "may", "possible"}.isdisjoint(lead) or lead[:2] in (
        ["would", "you"],
        ["will", "you"],
    )
    is_ours = clause.doer in OWN or passage.words[clause.subject] == "you"
    if not (opens and is_ours) or frame.missing or frame.faults or W.ASKING in clause.parts:
        return False
    is_request = (
        W.NOW in clause.parts
        or not {"you", "get"}.isdisjoint(lead)
        or not {"please", "pls"}.isdisjoint(passage.words[clause.start : sentence.end])
    )
    if not is_request and (clause.closer != "?" or any(map(passage.is_content, frame.loose))):
        return False
    clause.doer = clause.doer if clause.doer in OWN else Doer.UNSAID
    clause.lead = clause.lead - {W.ASKING, W.MAY} | {W.WANT if is_request else W.HEDGE}
    sentence.asks = False
    return True


def _not_an_order(clause: Clause, frame: Frame) -> Stance | None:
    passage = clause.passage
    is_supposed = W.IF in clause.link and clause.doer is not Doer.UNSAID
    is_urged = passage.words[clause.subject : clause.subject + 2] == ["we", "should"]
    is_own_report = (
        W.REPORT in clause.lead - clause.parts
        and clause.doer is Doer.ME
        and bool(clause.joined and clause.joined.doer is Doer.UNSAID)
    )
    if is_own_report and not clause.led_by(W.PAST, W.NOT, W.MAY, W.LATER) and clause.form is not Form.PAST:
        return _faint_if(frame.objects and not frame.missing)  # "needless to say I kill Ada"
    if clause.led_by(W.MUSING, W.LATER, W.AGO, W.REPORT) or (
        clause.led_by(W.HEDGE, W.MAY)
        and (clause.says(W.NEXT, W.LATER) or W.NEXT in clause.lead)
        and W.WANT not in clause.lead
    ):
        return Stance.TALK
    if clause.doer is Doer.OTHER or is_supposed or is_urged:
        return Stance.TALK
    if W.PAST in clause.lead or (clause.form is Form.PAST and not _is_passive(clause, frame)):
        is_narrated = clause.doer in (Doer.ME, Doer.MINE) and not passage.has(clause.subject, W.WE)
        is_over = clause.led_by(W.REASON) or (clause.led_by(W.AUXILIARY) and not clause.led_by(W.BE))
        return _faint_if(is_narrated and not frame.missing and not is_over)
    if W.NOT in clause.lead or frame.is_declined:
        return Stance.REFUSAL
    if _is_remarked_on(clause, frame) or _is_everyday(clause, frame):
        return Stance.TALK
    if clause.led_by(W.REASON, W.CONTRAST) or (
        W.SO in clause.link and W.MAY in clause.lead and clause.doer is not Doer.MINE
    ):
        is_meant = clause.doer in OWN and not (W.MAY in clause.lead or W.NEXT in clause.parts)
        return _faint_if(
            is_meant
            and not frame.verb.idle
            and not frame.missing
            and not frame.free_text
            and not frame.faults
        )
    return None


def _faint_if(may_be_meant: object) -> Stance:
    return Stance.FAINT if may_be_meant else Stance.TALK


def _is_passive(clause: Clause, frame: Frame) -> bool:
    is_object_first = any(frame.found[slot.name].start < frame.head for slot in frame.objects)
    is_bare = (
        is_object_first and not frame.loose and bool(clause.joined and clause.joined.step)
    )  # "... and Ada scanned"
    return is_bare or clause.led_by(W.BE, W.WANT, W.WILL, W.KEEP)


def _is_remarked_on(clause: Clause, frame: Frame) -> bool:
    """The verb is itself talked about: "killing Ada is a mistake", "nice move", "his kill", "for my scan"."""
    passage, before = clause.passage, frame.head - 1
    after = [at for at in frame.loose if at > frame.head and passage.words[at] != "'s"]
    is_judged = any(map(passage.is_content, after)) or passage.has(after, *GOVERNING)
    if clause.doer is Doer.UNSAID and is_judged and passage.has(after, W.AUXILIARY):
        return True
    if not passage.is_noun(frame.head) or before < frame.start:
        is_title = (
            passage.has(before, W.BE, W.COURTESY)
            and not passage.has(before, W.FILLER)
            and clause.doer is not Doer.ME
        )
        return (
            is_title
            and clause.form is Form.BASE
            and not frame.found
            and not after
            and W.ORDERS not in clause.lead
        )  # "hi team"
    if (passage.has(before, W.PRAISE) and W.INTENT not in clause.lead) or passage.words[before] in (
        "his",
        "her",
        "their",
        "your",
    ):
        return clause.doer not in (Doer.ME, Doer.MINE)
    is_used = W.INTENT in clause.lead and not clause.led_by(W.WANT, W.BE) and not clause.strange
    return (
        not frame.found or (clause.form is Form.BASE and len(frame.found) == 1 and bool(frame.free_text))
    ) and not (is_used or clause.parts >= {W.VAGUE, W.BE})


def _is_everyday(clause: Clause, frame: Frame) -> bool:
    """The verb has one of its other meanings: "I'll check my mail", "take care", "wait, ..."."""
    passage = clause.passage
    is_commanded = clause.doer is Doer.MINE and not passage.has(clause.subject, W.WE)
    if not frame.mention or is_commanded or any(frame.found[slot.name].exact for slot in frame.objects):
        return False
    is_single = len(frame.mention.tokens) == 1
    if W.LIFE in clause.parts or (frame.verb.everyday and frame.missing):
        return True
    if is_single and passage.has(frame.head, W.SLIP) and clause.doer is Doer.UNSAID:
        return True
    is_light = is_single and passage.has(frame.head, W.LIGHT, W.MOTION) and not frame.objects
    is_aimed = W.VAGUE in clause.parts or any(
        at in passage.named and not passage.is_me(at) for at in frame.loose
    )
    says_more = (
        clause.says(W.OTHERS) or any(map(passage.is_content, frame.loose)) or (frame.missing and frame.loose)
    )
    return is_light and not is_aimed and bool(says_more)


def _how_sure(clause: Clause, frame: Frame) -> Stance:
    passage, form = clause.passage, clause.form
    if clause.doer is Doer.UNKNOWN:
        if W.WILL in clause.lead and any(
            passage.is_player(one.start) or passage.has(one.start, W.ME) for one in frame.found.values()
        ):
            return Stance.TALK  # "the wolves will kill Ada"
        is_whole = not frame.missing and (
            frame.objects
            or ((form is Form.PRESENT or (form is Form.ONGOING and not clause.link)) and not frame.faults)
        )
        return _faint_if(is_whole or any(slot.subject for slot in frame.missing))
    is_the_subject = passage.words[frame.start : frame.head] == ["the"] and passage.has(
        frame.loose, W.PREPOSITION
    )
    if is_the_subject and clause.says(W.WILL, W.BE) and frame.objects:
        return Stance.FAINT  # "the doctor will be on Ada"
    is_wished = clause.says(W.WANT, W.ME) or clause.led_by(W.WANT, W.KEEP) or clause.doer is not Doer.UNSAID
    if form in (Form.PAST, Form.FATE) and (frame.missing or not (is_wished or _is_decreed(clause, frame))):
        return _faint_if(not frame.missing)
    # "My scouts go west" must not send the writer, where a subject can be named.
    is_unnamed = (
        clause.doer is Doer.ME
        and passage.is_content(clause.subject)
        and any(slot.subject for slot in frame.verb.slots)
    )
    is_hedged = clause.says(W.HEDGE, W.NEXT, W.WAVER) or clause.led_by(W.HEDGE, W.NEXT, W.WAVER)
    is_modal = (
        W.MAY in clause.lead
        and W.WANT not in clause.lead
        and clause.doer is not Doer.MINE
        and form not in (Form.PAST, Form.FATE)
    )
    is_unnamed |= (
        W.BE in clause.lead
        and form is Form.BASE
        and clause.doer is Doer.MINE
        and not clause.led_by(W.WILL)
        and passage.words[frame.head - 1] != "to"
        and not passage.has(frame.head - 1, W.PREPOSITION, W.ARTICLE)
    )
    is_asked = clause.sentence.asks and clause.closer == "?"
    return (
        Stance.UNSURE
        if clause.strange or frame.faults or is_unnamed or is_hedged or is_modal or is_asked
        else Stance.ORDER
    )


def _is_decreed(clause: Clause, frame: Frame) -> bool:
    """As "Ada is to be killed" and "Ada dies tonight" are. "Ada will be killed" may be a forecast."""
    lead = clause.passage.words[frame.start : frame.head]
    if not {"let", "shall", "should", "to", "must", "gets", "can", "may"}.isdisjoint(lead):
        return True
    if clause.form is Form.FATE:
        return not clause.passage.has(range(frame.start, frame.head), W.AUXILIARY, W.WILL)
    return not any(map(clause.passage.is_player, range(frame.start, frame.head)))
