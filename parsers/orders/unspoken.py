"""Orders whose verb is not said, or is not the game's: "Bors to the Fens", "no, Erik", "Bors digs a well"."""

from collections.abc import Iterable
from dataclasses import replace

from parsers.orders.draft import Step
from parsers.orders.english import CONTENT, Word
from parsers.orders.frames import FREE_TEXT, Frame, fill
from parsers.orders.grammar import Takes, Verb
from parsers.orders.numbers import read_number
from parsers.orders.order import ALL, Order, Orders, Value
from parsers.orders.passage import Passage
from parsers.orders.reading import Why
from parsers.orders.stance import Doer, Sense
from parsers.orders.values import Found

_LEADING_UP = frozenset({Word.FILLER, Word.AUXILIARY, Word.WILL, Word.PAUSE, Word.WANT, Word.WE})


def bare_frames(passage: Passage, verbs: Iterable[Verb], tokens: range) -> list[Frame]:
    """The frames of those verbs that find a value in the tokens, best first."""
    named = (replace(verb, slots=tuple(s for s in verb.slots if s.takes not in FREE_TEXT)) for verb in verbs)
    frames = [
        replace(frame, verb=verb)
        for verb, bare in zip(verbs, named, strict=True)
        if bare.slots and (frame := fill(passage, bare, None, tokens, tokens.start)).found
    ]
    return sorted(frames, key=lambda frame: (len(frame.missing), len(frame.loose), not frame.verb.implied))


def is_whole(passage: Passage, frame: Frame) -> bool:
    """No word of substance is left over."""
    return not frame.faults and not any(
        passage.is_content(at) or (at in passage.named and not passage.is_me(at)) for at in frame.loose
    )


def implied(passage: Passage, tokens: range) -> Frame | None:
    """The one verb that two or more values can only mean."""
    kinds = {frozenset(passage.named[at].values) for at in tokens if at in passage.named}
    has_more = any(passage.is_content(at) or passage.words[at][-1:].isdigit() for at in tokens)
    if not kinds or (len(kinds) == 1 and not has_more and len(passage.named) > 1):
        return None
    verbs = passage.language.verbs
    marked = [verb for verb in verbs if verb.implied]
    frames = [
        frame
        for frame in bare_frames(passage, marked or verbs, tokens)
        if (
            len(frame.found) > 1
            or (marked and len(frame.verb.slots) == 1 and not passage.mentions and len(passage.named) == 1)
        )
        and not frame.missing
        and is_whole(passage, frame)
        if _is_no_report(passage, frame)
        if marked or all(slot.required for slot in frame.verb.slots if slot.name in frame.found)
    ]
    return frames[0] if frames and (marked or len(frames) == 1) else None


def _is_no_report(passage: Passage, frame: Frame) -> bool:
    """Unlike "Grik is in the Mines" and "I have walls at the Gate"."""
    parts, words = passage.parts_in(frame.loose), [passage.words[at] for at in frame.loose]
    if (
        Word.AUXILIARY in parts
        and parts.isdisjoint((Word.ORDERS, Word.WILL, Word.MAY))
        and "off" not in words
    ):
        return False
    led = [frame.found[slot.name] for slot in frame.objects if slot.after and slot.required]
    return Word.WANT in parts or not any(
        found.start - back in frame.loose and passage.words[found.start - back] in ("in", "at", "of")
        for found in led
        for back in (1, 2)
    )


def overlaid(passage: Passage, step: Step, tokens: range) -> Step | None:
    """An order given again, with the values in a fragment in place of its own."""
    if not step.verb or not step.orders:
        return None
    frame = next(iter(bare_frames(passage, [step.verb], tokens)), None)
    frame = frame or _recounted(passage, step, tokens)
    if not frame or not is_whole(passage, frame):
        return None
    is_subject = any(
        not passage.parts[found.end].isdisjoint((Word.AUXILIARY, Word.INTENT))
        and found.end < tokens.stop
        and passage.words[found.end] != "to"
        for found in frame.found.values()
    )
    if is_subject and Word.LIKEWISE not in passage.parts_in(tokens):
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
    doubtful = next((found for found in frame.found.values() if found.why), None)
    result = Step(options, passage.span(tokens.start, tokens.stop), step.verb)
    if doubtful and doubtful.why:
        result.why, result.doubtful = doubtful.why, doubtful.span
    elif others or any(
        _drops_a_kind(last.args.get(name), found.options[0]) for name, found in frame.found.items()
    ):
        result.why = Why.UNCLEAR
        result.options.insert(0, tuple(_merged(last, order) for order in options[0]))
    return result


def _recounted(passage: Passage, step: Step, tokens: range) -> Frame | None:
    """As in "8 men. Sorry, make that 5"."""
    counted = [(name, value) for name, value in step.orders[-1].args.items() if isinstance(value, dict)]
    numbers = [(at, number) for at in tokens if (number := read_number(passage.words, at))]
    if not step.verb or len(counted) != 1 or len(counted[0][1]) != 1 or len(numbers) != 1:
        return None
    (name, amounts), (at, (count, end)) = counted[0], numbers[0]
    found = {name: Found([dict.fromkeys(amounts, count)], at, end)}
    loose = [one for one in tokens if not at <= one < end]
    return (
        None
        if ALL in amounts.values()
        else Frame(step.verb, None, tokens.start, tokens.stop, found, loose=loose)
    )


def _drops_a_kind(old: Value | None, new: Value) -> bool:
    return isinstance(old, dict) and isinstance(new, dict) and len(old) > 1 and not old.keys() <= new.keys()


def _merged(old: Order, new: Order) -> Order:
    both = {
        name: was | value
        for name, value in new.args.items()
        if isinstance(value, dict) and isinstance(was := old.args.get(name), dict)
    }
    return replace(new, args=new.args | both)


def deed_at(passage: Passage, sense: Sense) -> int:
    """Where a verb that the game doesn't know would stand, past its doer and the words that lead up to it."""
    at, end = sense.clause.start, sense.clause.end
    if sense.subject in sense.clause.tokens:
        at = passage.phrase_ends.get(sense.subject, sense.subject + 1)
    while at < end:
        parts, following = passage.parts[at], passage.parts[at + 1]
        leads = Word.INTENT in parts and Word.ARTICLE not in following and at + 1 not in passage.named
        if (
            not leads
            and parts.isdisjoint(_LEADING_UP)
            and not (at == sense.clause.start and Word.HE in parts)
        ):
            break
        at += 1
    return at


def fallback_frame(passage: Passage, sense: Sense) -> Frame | None:
    """All from the unknown verb on is its phrase."""
    verb, clause, at = passage.language.grammar.fallback, sense.clause, deed_at(passage, sense)
    if not verb or at >= clause.end or sense.doer in (Doer.OTHER, Doer.UNKNOWN) or at in passage.named:
        return None
    if not passage.parts[at] <= CONTENT | {Word.INTENT}:
        return None
    slot = next(slot for slot in verb.slots if slot.takes is Takes.PHRASE)
    found = {slot.name: Found([passage.typed(at, clause.end)], at, clause.end, exact=False)}
    return Frame(verb, None, clause.start, clause.end, found, free_text=range(at, clause.end))
