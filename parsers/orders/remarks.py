"""Decides whether a clause that is no order is harmless, or must be asked about.

To bear on an order, a clause has to refer to one: by naming things that no order took, by "that" or "it", or
by leaving out its own subject or verb. So a clause is harmless on evidence that it is whole in itself, or is
about something else. What has no such evidence is unread.
"""

import re

from parsers.orders.clause import Clause, Doer, Stance
from parsers.orders.english import W
from parsers.orders.grammar import Takes
from parsers.orders.inflection import Form
from parsers.orders.passage import Passage
from parsers.orders.unspoken import deed_at

NOT_FOR_NOW = (W.PAST, W.AGO, W.LATER, W.MUSING, W.REPORT, W.ASKING, W.NOT, W.REASON, W.IF)
_POLITE = (W.COURTESY, W.FILLER, W.FLOURISH, W.ARTICLE, W.PREPOSITION, W.PAUSE, W.MEASURE, W.ORDERS, W.FIELD)
_EMPTY = (*_POLITE, W.NUMBER, W.QUOTE, W.ME, W.BE, W.OTHERS, W.REPEAT, W.NOBODY)
_SHORTEST_STATEMENT = 3
_LONGEST_HESITATION = 7


def is_courtesy(clause: Clause) -> bool:
    passage = clause.passage
    is_polite = clause.says(W.COURTESY, W.FLOURISH) and not clause.says(W.PRAISE)
    is_signed = clause.start == passage.count - 1 > 0 and passage.words[clause.start - 2 : clause.start] == [
        ",",
        "\n",
    ]
    if is_signed and passage.is_unknown(clause.start):
        return True
    if passage.language.patterns and any(
        _is_fresh(passage, at, set()) for at in clause.tokens if at not in passage.named
    ):
        return False
    return not clause.frame and all(
        passage.has(at, *_EMPTY)
        or passage.is_me(at)
        or passage.continues(at)
        or (is_polite and (passage.is_content(at) or passage.has(at, W.VAGUE)))
        for at in clause.tokens
    )


def is_label(clause: Clause) -> bool:
    """It only heads what follows: "Move: attack Bo", "Heroes"."""
    frame, passage = clause.frame, clause.passage
    if len(clause.tokens) > 3 or (frame and frame.found) or passage.has(clause.tokens, W.NOT, W.MUSING):
        return False
    if frame and frame.missing:
        return clause.closer in (":", "(", "-")
    is_a_name = clause.doer in (Doer.ME, Doer.MINE) and clause.end == passage.phrase_ends.get(clause.start)
    is_title = (
        not frame
        and clause.closer == "\n"
        and (is_a_name or (clause.parts <= {W.FIELD, W.ORDERS} and bool(clause.parts)))
    )
    return W.STOP in clause.link and (clause.closer == ":" or (is_title and clause.end + 1 < passage.count))


def may_be_an_order(clause: Clause, ordered: set[str]) -> bool:
    """It is for now, and names things that no order took, or is one more thing that a unit does."""
    passage, frame = clause.passage, clause.frame
    fresh = [at for at in clause.tokens if _is_fresh(passage, at, ordered)]
    is_thanks = passage.has(clause.start, W.COURTESY) and passage.words[
        passage.phrase_ends.get(clause.start, clause.start + 1)
    ] in ("for", "about")
    is_passive = clause.lead >= {W.PAST, W.BE}
    if (
        clause.lead.intersection((*NOT_FOR_NOW, W.PRAISE)) - ({W.PAST} if is_passive else set())
        or is_thanks
        or is_courtesy(clause)
    ):
        return False
    if frame and not frame.found and clause.form is Form.NOUN and clause.lead >= {W.THAT, W.BE, W.MY}:
        return True  # "that is my pursuit"
    order = clause.joined.frame if clause.joined and clause.joined.step else None
    wants_a_name = order and any(slot.takes is Takes.PHRASE and "named" in slot.after for slot in order.open)
    if wants_a_name and any(passage.is_unknown(at) and passage.is_title(at) for at in clause.tokens):
        return True
    if clause.doer is Doer.OTHER:
        return clause.subject in fresh and _is_done_to(clause)
    if frame and (
        (frame.objects and not frame.missing) or not fresh or (not clause.link and clause.words[0] == "to")
    ):
        return False
    is_aimed = any(_is_aimed_at(passage, at) for at in fresh if at > clause.subject)
    if clause.doer is Doer.UNKNOWN and (
        clause.subject not in fresh
        or any(passage.is_content(at) and not passage.has(at, W.PAST) for at in clause.tokens[-1:])
    ):
        return is_aimed and not clause.says(W.AUXILIARY, W.LIFE)
    verb = deed_at(clause)
    before = passage.words[verb - 1]
    if passage.has(range(clause.start, verb), W.BE) and not passage.words[verb].endswith("ing"):
        is_going = is_aimed and (is_passive or any(word.endswith("ing") for word in clause.words))
        return is_going or (bool(fresh) and (W.WILL in clause.parts or before in ("to", "off")))
    if passage.has((verb - 1, verb), W.STATE, W.KEEP) and not (
        before in ("want", "like", "need", "have") and verb in fresh
    ):
        return is_aimed and (clause.doer is Doer.MINE or not passage.has(verb, W.STATE, W.KEEP))
    goes_on = (
        clause.doer is Doer.MINE
        and verb < clause.end
        and (
            (W.AND in clause.link and bool(clause.joined and clause.joined.step))
            or passage.words[verb + 1] == "there"
        )
    )
    is_vague = clause.parts >= {W.VAGUE, W.USING} and not clause.says(W.AUXILIARY)
    return is_aimed or (not clause.says(W.LIFE) and (bool(fresh) or is_vague or goes_on))


def _is_fresh(passage: Passage, at: int, ordered: set[str]) -> bool:
    if at not in passage.named:
        patterns = passage.language.patterns if passage.has(at, W.NUMBER) else ()
        return (
            any(re.fullmatch(one, passage.words[at], re.I) for one in patterns)
            and passage.typed(at, at + 1) not in ordered
        )
    values = {value or passage.match(kind, at)[0].sure for kind, value in passage.named[at].values.items()}
    return not passage.is_me(at) and values.isdisjoint(ordered)


def _is_aimed_at(passage: Passage, at: int) -> bool:
    before = at - 1 - passage.has(at - 1, W.ARTICLE)
    is_led = passage.has(before, W.PREPOSITION, W.NUMBER) and passage.words[before] not in ("of", "about")
    return (
        is_led
        and passage.words[before - 1] != "than"
        and passage.words[passage.phrase_ends.get(at, at + 1)] != "'s"
    )


def _is_done_to(clause: Clause) -> bool:
    """Another player is the subject, but of the writer's doing: "Ada must go", "Ada gets my other stone"."""
    words = set(clause.words)
    if words & {"must", "needs", "gets", "shall", "deserves"} or (
        len(words) == 1
        and clause.closer == "and"
        and clause.passage.has(range(clause.end, clause.sentence.end), W.NOW)
        and clause.passage.words[clause.end + 1] != "i"
    ):
        return True
    is_listed = (
        W.AND in clause.link and len(words) < 3 and bool(clause.joined and clause.joined.step)
    )  # "and Ada dead"
    is_due = bool(clause.frame and clause.frame.missing) and {"to", "be"} <= words  # "Ada's turn to be saved"
    if is_listed or is_due or clause.parts >= {W.ADD, W.NUMBER}:
        return True
    is_stated = (W.BE in clause.parts and not words & {"get", "getting"}) or clause.says(W.WILL, W.STATE)
    return not is_stated and (
        clause.says(W.MY, W.ADD, W.NOW, W.INSTEAD) or bool(clause.frame and clause.frame.missing)
    )


def unsettles(clause: Clause) -> bool:
    """Coming after an order, it may take it back, put it off or qualify it."""
    is_fronted = (
        clause.closer in (",", "i")
        and clause.led_by(W.NEXT, W.LATER)
        and len(clause.tokens) < 4
        and not clause.says(W.NOT, W.THAT)
    )
    is_fronted |= clause.words in (["i", "am"], ["hope"]) or (
        clause.sentence.asks
        and clause.end < clause.sentence.end - _LONGEST_HESITATION
        and len(clause.tokens) > 3
    )
    if (
        is_fronted
        or clause.says(W.LIFE)
        or clause.led_by(W.LIFE, W.REASON)
        or (
            W.IF in clause.lead
            and len(clause.tokens) > 2
            and W.THAT not in clause.passage.parts[clause.start]
        )
    ):
        return False
    is_tacked_on = (
        W.AND in clause.link
        and not clause.says(W.COURTESY)
        and all(clause.passage.has(at, W.FILLER) for at in clause.tokens)
        and clause.passage.has(clause.end, W.STOP)
    )  # "... and back"
    return (
        (is_tacked_on and bool(clause.joined and clause.joined.step))
        or _wavers(clause)
        or not _is_harmless(clause)
    )


def _wavers(clause: Clause) -> bool:
    passage = clause.passage
    if W.CONTRAST in clause.link and clause.doer is not Doer.UNKNOWN:
        return True
    if clause.stance is Stance.QUESTION:
        is_alternative = clause.link >= {W.OR, W.STOP} or (
            clause.words[:2] == ["should", "i"] and bool(clause.frame)
        )
        return is_alternative or (
            clause.says(W.WAVER) and len(clause.tokens) < _LONGEST_HESITATION and not clause.joined
        )
    if clause.doer is Doer.OTHER:
        return False
    points_back = any(_points_back(passage, at) for at in clause.tokens)
    if W.WAVER in clause.parts:
        return points_back or (len(clause.tokens) <= _LONGEST_HESITATION and W.PAST not in clause.lead)
    last = next((at for at in reversed(clause.tokens) if not passage.has(at, W.FILLER)), clause.start)
    if passage.has(last, W.NOT) and W.IF not in clause.lead:
        return True  # "maybe don't"
    is_short = len(clause.tokens) <= _LONGEST_HESITATION and not clause.says(W.STATE)
    is_hedged = W.HEDGE in clause.parts and not passage.has(clause.start, W.THAT)
    return points_back and is_short and (is_hedged or clause.says(W.NOT, W.SLIP, W.NEXT, W.LATER))


def _points_back(passage: Passage, at: int) -> bool:
    """Unlike the "that" of "that door"."""
    if passage.parts[at] >= {W.THAT, W.ARTICLE}:
        is_embedded = passage.has(at + 1, W.AUXILIARY) and passage.has(
            at - 2, W.WE
        )  # "I gather that is free"
        return (
            not passage.is_content(at + 1)
            and passage.words[at + 1] != "of"
            and at + 1 not in passage.named
            and not is_embedded
        )
    return passage.has(at, W.THAT, W.ORDERS) and not passage.has(at - 1, W.NOT)


def _is_harmless(clause: Clause) -> bool:
    passage, size = clause.passage, len(clause.tokens)
    if clause.frame or clause.stance is Stance.QUESTION or is_courtesy(clause) or W.PRAISE in clause.parts:
        return True
    if (
        clause.doer is Doer.OTHER
        or clause.led_by(W.PAST, W.REPORT, W.MEANT)
        or passage.has(clause.start, W.THAT, W.HIM)
    ):
        return (
            size > 1
            or W.PAUSE in clause.link
            or clause.closer == "and"
            or (clause.closer == "," and W.PAST in clause.parts)
        )
    if size > _LONGEST_HESITATION:
        return True
    is_command = (
        clause.doer is Doer.UNSAID and "trust" not in clause.words and not clause.words[0].endswith("ing")
    )
    if any(
        _points_back(passage, at) or (is_command and passage.words[at] in ("him", "her"))
        for at in clause.tokens[1:]
    ):
        return (
            clause.doer is Doer.UNKNOWN
            or clause.words[0].endswith("ing")
            or (W.STATE in clause.parts and not is_command)
        )
    is_listed = clause.linked_by(W.AND, W.OR) or (
        W.PAUSE in clause.link and passage.has(clause.start, W.NUMBER)
    )
    has_verb = (
        clause.says(W.AUXILIARY, W.STATE, W.LIGHT, W.INTENT, W.DEED, W.WE)
        or 0 <= clause.subject < clause.start
    )
    if (W.HEDGE in clause.parts and clause.subject < 0) or (is_listed and not has_verb and size < 4):
        return False  # "... and 3 dragons"
    is_afterthought = (W.STOP not in clause.link and not passage.is_capitalised(clause.start)) or (
        passage.words[clause.start - 1] == "(" and size > 1
    )
    is_afterthought |= (
        clause.closer == "," or (size > 1 and not (clause.before and clause.before.step))
    ) and all(
        passage.is_content(at) or (passage.has(at, W.FILLER) and not passage.has(at, W.SLIP))
        for at in clause.tokens
    )
    return size >= _SHORTEST_STATEMENT or is_afterthought or W.STATE in clause.parts
