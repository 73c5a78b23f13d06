"""Of the words that no slot took, finds those that may change the order."""

from parsers.orders.english import W
from parsers.orders.frames import FREE_TEXT, Frame
from parsers.orders.grammar import Takes
from parsers.orders.passage import Passage
from parsers.orders.values import unsure_name

_NAMING = (Takes.NAME, Takes.NAMES, Takes.AMOUNTS)
_COUNTING = (Takes.NUMBER, Takes.AMOUNTS, Takes.PATTERN)


def find_faults(passage: Passage, frame: Frame) -> None:
    frame.faults += [at for at in frame.loose if _is_fault(passage, frame, at)]


def _is_fault(passage: Passage, frame: Frame, at: int) -> bool:
    """Unknown words before the verb are left for the stance to judge."""
    if named := passage.named.get(at):
        kinds = {slot.among for slot in frame.verb.slots if slot.takes in _NAMING}
        kinds |= passage.language.subject_kinds if at < frame.head else set()
        is_new = not passage.is_me(at) and frame.names.isdisjoint(named.values.values())
        return is_new and not kinds.isdisjoint(named.values)
    others = {passage.language.verbs[one.verb].name for one in passage.mentions.get(at, ())}
    if (
        others
        and frame.verb.name not in others
        and not passage.parts[at]
        and at > frame.head
        and passage.is_noun(frame.head)
    ):
        return any(at < one.start for one in frame.found.values())  # "replace the scan with a kill on Ada"
    if passage.has(at, W.NUMBER):
        return passage.has_substance(at) and any(slot.takes in _COUNTING for slot in frame.verb.slots)
    if at < frame.head:
        return passage.has(at, W.VAGUE) and not passage.has(range(frame.start, at), W.USING)
    if passage.has(at, W.BESIDE):
        return not frame.objects or any(passage.word_before(one.start) == at for one in frame.found.values())
    if passage.words[at] in ("about", "around") and passage.has(at + 1, W.NUMBER):
        return True
    if passage.words[at] == "without":
        return at + 1 in passage.named or at + 2 in passage.named
    counts = passage.is_content(at) or passage.has(at, W.VAGUE, W.NOT, W.EXCEPT, W.LATER, W.WAVER)
    return counts and not _is_by_the_way(passage, frame, at)


def _is_by_the_way(passage: Passage, frame: Frame, at: int) -> bool:
    """It describes a value, or is in an aside that no slot could claim: "as a token of friendship"."""
    is_content, words = passage.is_content(at), passage.words
    is_counted = passage.has(at - 1, W.NUMBER) and at - 1 not in frame.loose  # "gain Ada 1 stone"
    if is_counted or frame.free_text or any(at < one.start <= at + 2 for one in frame.found.values()):
        return is_content
    opener = at
    while (
        opener in frame.loose and not passage.has(opener, W.PREPOSITION, W.USING) and words[opener] != "like"
    ):
        opener -= 1
    slots = [slot for slot in frame.open if slot.takes not in FREE_TEXT and not slot.subject]
    if opener in frame.loose:
        slots = [slot for slot in slots if passage.phrase_end(slot.after, opener)]
    elif frame.objects or not frame.subject:
        return words[opener + 1] == "'s" and is_content
    if is_content and passage.is_capitalised(at) and passage.word_before(at) == opener:
        named = next((slot for slot in slots if slot.takes is Takes.NAME), None)
        if named and (found := unsure_name(passage, named.among, at)).options:  # "from Narnia"
            frame.found[named.name] = found
    elif (
        words[opener:at] in (["to", "that"], ["to", "the"])
        and any(slot.takes is Takes.NAME for slot in slots)
        and not frame.objects
    ):
        return False  # "goes back to that place"
    elif (words[opener], opener) == ("to", at - 1) and passage.parts[at] <= {W.DEED}:
        return not (frame.subject and passage.language.grammar.fallback)  # "to bribe the guards"
    claims = (
        (Takes.AMOUNTS, Takes.NAMES)
        if words[at - 1] in ("my", "his", "her") and opener == at - 2
        else (Takes.AMOUNTS,)
    )
    return not passage.has(at, W.NOT) and not any(slot.takes in claims for slot in slots)
