"""Orders whose verb is not said, or is not the game's: "Bors to the Fens", "no, Erik", "Bors digs a well"."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.orders.clause import OWN, Clause, Doer
from parsers.orders.draft import Step
from parsers.orders.english import CONTENT, W
from parsers.orders.filling import fill
from parsers.orders.frames import FREE_TEXT, Frame
from parsers.orders.grammar import Takes, Verb
from parsers.orders.numbers import read_number
from parsers.orders.order import ALL, Order, Orders
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.values import Found, read_name

_WIDEST_INTRODUCTION = 20
_TOWARDS = ("to", "into", "towards", "toward", "down", "up", "through")


def bare_frames(passage: Passage, verbs: Sequence[Verb], tokens: range) -> list[Frame]:
    """The frames of those verbs that find a value in the tokens, best first."""
    frames = []
    for verb in verbs:
        slots = tuple(
            slot for slot in verb.slots if slot.takes not in FREE_TEXT or (slot.after and not slot.required)
        )
        if slots and (frame := fill(passage, replace(verb, slots=slots), None, tokens, tokens.start)).found:
            frames.append(replace(frame, verb=verb))
    return sorted(frames, key=lambda frame: (len(frame.missing), len(frame.loose), not frame.verb.implied))


def _is_whole(passage: Passage, frame: Frame) -> bool:
    """No word of substance is left over."""
    last = max(found.end for found in frame.found.values())
    loose = [at for at in frame.loose if at < last or passage.words[last] != "as"]  # "... as a present"
    return not frame.faults and not any(passage.has_substance(at) and not passage.is_me(at) for at in loose)


def implied(passage: Passage, tokens: range) -> Frame | None:
    """The one verb that two or more values can only mean, or that a game gives to a name on its own."""
    kinds = {frozenset(passage.named[at].values) for at in tokens if at in passage.named}
    has_more = any(passage.is_content(at) or passage.words[at][-1:].isdigit() for at in tokens)
    is_lone = len(passage.named) == 1 and not passage.mentions
    if not (len(kinds) > 1 or (kinds and is_lone) or (has_more and (kinds or passage.language.patterns))):
        return None
    declared = [verb for verb in passage.language.verbs if verb.implied]
    for frame in bare_frames(passage, declared or passage.language.verbs, tokens):
        goes = _unknown_going(passage, frame) if declared else None
        frame.loose = [at for at in frame.loose if at != goes]
        frame.faults = [at for at in frame.faults if at != goes]
        is_enough = (
            len(frame.found) > 1 or goes is not None or (declared and is_lone and len(frame.verb.slots) == 1)
        )
        is_plain = declared or all(slot.required for slot in frame.verb.slots if slot.name in frame.found)
        if (
            is_enough
            and is_plain
            and not frame.missing
            and _is_whole(passage, frame)
            and not _is_report(passage, frame)
        ):
            return frame
    return None


def _unknown_going(passage: Passage, frame: Frame) -> int | None:
    """A verb that we don't know, between a doer and where they go: "Vex nips over to the Mines"."""
    unknown = [at for at in frame.loose if passage.is_content(at)]
    if (
        len(unknown) != 1
        or not frame.objects
        or passage.parts[at := unknown[0]] - {W.MOTION}
        or passage.is_title(at)
    ):
        return None
    lead = range(frame.start, at)
    has_doer = (
        frame.subject.start < at
        if frame.subject
        else passage.has(lead, W.WE) or any(map(passage.is_me, lead))
    )
    is_bound = (
        any(word in _TOWARDS for word in passage.words[at + 1 : at + 4]) and "to" in frame.objects[0].after
    )
    return at if has_doer and is_bound and not passage.has(at - 1, W.ARTICLE, W.BE) else None


def _is_report(passage: Passage, frame: Frame) -> bool:
    """As "Grik is in the Mines" and "I have walls at the Gate" are."""
    loose, words = frame.loose, passage.words
    if passage.has(loose, W.AUXILIARY) and not passage.has(loose, W.ORDERS, W.WILL, W.MAY):
        return not any(words[at] == "off" for at in loose)
    led = [frame.found[slot.name].start for slot in frame.objects if slot.after and slot.required]
    is_placed = any(words[at] in ("in", "at", "of") and (at + 1 in led or at + 2 in led) for at in loose)
    return is_placed and not passage.has(loose, W.WANT)


def implied_message(clause: Clause) -> Frame | None:
    """As in "have a bat carry this to Bo: '...'"."""
    passage, at = clause.passage, clause.end - 1
    if not passage.has(at, W.QUOTE) or not (
        ":" in passage.words[at - 2 : at] or passage.has(at - 1, W.TELLING)
    ):
        return None
    introduction = range(max(0, at - _WIDEST_INTRODUCTION), at)
    leading = [one for one in (clause, *clause.earlier()) if one.end > introduction.start][:3]
    players = [
        one
        for one in introduction
        if passage.is_player(one) and not passage.is_me(one) and one >= leading[-1].start
    ]
    verb = next(
        (
            one
            for one in passage.language.verbs
            if [slot.takes for slot in one.slots if slot.required] == [Takes.NAME, Takes.MESSAGE]
        ),
        None,
    )
    if (
        not verb
        or not players
        or not (
            passage.has(introduction, W.TELLING) or passage.words[players[-1] - 1 : at : 2] == ["to", ":"]
        )
    ):
        return None
    if any(
        one.led_by(W.PAST, W.NOT) or one.subject == players[-1] for one in leading if one.end > players[-1]
    ):
        return None
    to, words = (slot for slot in verb.slots if slot.required)
    name = read_name(passage, to.among, players[-1], expected=False)
    found = {words.name: Found([passage.typed(at, at + 1)[1:-1].strip()], at, at + 1)}
    return Frame(verb, None, clause.start, clause.end, {to.name: name, **found}) if name else None


def overlaid(step: Step, clause: Clause) -> Step | None:
    """An order given again, with the values in a fragment in place of its own or added to them."""
    passage = clause.passage
    if not step.verb or not step.orders:
        return None
    # In "kill Ada or Bo", Bo is another victim, and not the killer whom the order left unsaid.
    said = tuple(slot for slot in step.verb.slots if not slot.subject or slot.name in step.orders[-1].args)
    frames = [
        None if any(at in passage.named for at in clause.tokens) else _recounted(step, clause),
        *bare_frames(passage, [replace(step.verb, slots=said)], clause.tokens),
        *bare_frames(passage, [step.verb], clause.tokens),
    ]
    frame = next((one for one in frames if one and _is_whole(passage, one)), None)
    if not frame or (passage.has(clause.tokens, W.HE) and not frame.free_text):
        return None
    if (
        passage.has(clause.tokens, W.PAST, W.WE)
        and not all(one.exact for one in frame.found.values())
        and not passage.has(clause.tokens, W.MEANT)
        and not frame.free_text
    ):
        return None
    if (
        len(clause.tokens) > 3
        and all(passage.has(one.start, W.ME) for one in frame.found.values())
        and not passage.has(clause.tokens, W.MEANT)
    ):
        return None
    predicates = [
        one.end for one in frame.found.values() if one.end < clause.end and passage.words[one.end] != "to"
    ]
    if passage.has(predicates, W.AUXILIARY, W.INTENT) and not passage.has(clause.tokens, W.LIKEWISE):
        return None
    last = step.orders[-1]
    others = (
        step.orders[:-1]
        if any(step.orders[0].args.get(name) != last.args.get(name) for name in frame.found)
        else ()
    )
    options: list[Orders] = [
        (*others, *(replace(last, args=last.args | order.args) for order in orders))
        for orders in frame.readings()
    ]
    result = Step(options, clause.span, step.verb)
    recounted = tuple(_recounting(last, order) for order in options[0])
    if doubtful := next((found for found in frame.found.values() if found.why), None):
        result.why, result.doubtful = doubtful.why, doubtful.span
    elif others or recounted != options[0]:
        result.options.insert(0, recounted)
        result.why = Why.UNCLEAR if others or not passage.has(clause.tokens, W.MEANT) else None
    return result


def _recounted(step: Step, clause: Clause) -> Frame | None:
    """As in "8 men. Sorry, make that 5"."""
    counted = [(name, value) for name, value in step.orders[-1].args.items() if isinstance(value, dict)]
    numbers = [(at, number) for at in clause.tokens if (number := read_number(clause.passage.words, at))]
    if not step.verb or len(counted) != 1 or len(numbers) != 1:
        return None
    (name, amounts), (at, (count, end)) = counted[0], numbers[0]
    found = {name: Found([dict.fromkeys(amounts, count)], at, end)}
    frame = Frame(
        step.verb,
        None,
        clause.start,
        clause.end,
        found,
        loose=[one for one in clause.tokens if not at <= one < end],
    )
    return frame if len(amounts) == 1 and ALL not in amounts.values() else None


def _recounting(old: Order, new: Order) -> Order:
    """Keeps the kinds of troops that a correction leaves out: "4 men and 2 monsters. Make it 6 men"."""
    both = {
        name: was | value
        for name, value in new.args.items()
        if isinstance(value, dict) and isinstance(was := old.args.get(name), dict) and len(was) > 1
    }
    return replace(new, args=new.args | both)


def deed_at(clause: Clause) -> int:
    """Where a verb that the game doesn't know would stand, past its doer and the words that lead up to it."""
    passage = clause.passage
    at = (
        passage.phrase_ends.get(clause.subject, clause.subject + 1)
        if clause.subject in clause.tokens
        else clause.start
    )
    while at < clause.end:
        leads = (
            passage.has(at, W.INTENT) and not passage.has(at + 1, W.ARTICLE) and at + 1 not in passage.named
        )
        if not leads and not passage.has(at, W.FILLER, W.AUXILIARY, W.WILL, W.PAUSE, W.WANT, W.WE, W.HE):
            break
        at += 1
    return at


def fallback_frame(clause: Clause) -> Frame | None:
    """All from the unknown verb on is its phrase."""
    passage, at = clause.passage, deed_at(clause)
    verb = passage.language.grammar.fallback
    slot = next((slot for slot in verb.slots if slot.takes is Takes.PHRASE), None) if verb else None
    if not verb or not slot or at >= clause.end or clause.doer not in OWN or at in passage.named:
        return None
    is_unnamed = clause.doer is Doer.ME and passage.is_content(clause.subject)
    if is_unnamed or not passage.parts[at] <= CONTENT | {W.INTENT}:
        return None
    found = {slot.name: Found([passage.typed(at, clause.end)], at, clause.end, exact=False)}
    return Frame(verb, None, clause.start, clause.end, found, free_text=range(at, clause.end))
