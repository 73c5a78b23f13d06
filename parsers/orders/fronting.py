"""Slots that are filled before their verb: "from Blackwater, 20 warriors attack", "Ada is my victim"."""

from itertools import pairwise

from parsers.orders.english import words
from parsers.orders.filling import Filling
from parsers.orders.grammar import Takes
from parsers.orders.values import FREE_TEXT, read_value

_NOT_SENT = words("leave leaves leaving keep keeps keeping except lost")
"""After these come the troops that do not take part: "leave 5 men at home and attack"."""
_REACH = 30
_OBJECT_REACH = 6


def take_fronted_slots(filling: Filling, start: int, verb: int) -> None:
    if any(slot.takes in FREE_TEXT for slot in filling.open):
        return
    at = max(start, verb - _REACH)
    before = filling.passage.words[at:verb]
    if not _NOT_SENT.isdisjoint(before) or ("i", "have") in pairwise(before):
        return
    while at < verb and filling.open:
        taken = next((found.end for found in filling.found.values() if found.start <= at < found.end), 0)
        leads_to_verb = filling.passage.words[at] in ("to", "for")
        at = taken or (not leads_to_verb and filling.take_led(at)) or _take_amounts(filling, at) or at + 1


def _take_amounts(filling: Filling, at: int) -> int:
    passage = filling.passage
    for slot in filling.open:
        if slot.takes is Takes.AMOUNTS and not slot.subject:
            found = read_value(passage, slot, at, expected=False, subject=True)
            if found and found.exact and (found.end > at + 1 or passage.words[at - 1] == "my"):
                return filling.take(slot, found)
    return 0


def take_fronted_object(filling: Filling, start: int, verb: int) -> bool:
    """Only where the verb has nothing after it, and lacks just one name."""
    missing = filling.missing
    if filling.strays or len(missing) != 1 or missing[0].takes is not Takes.NAME or missing[0].subject:
        return False
    for at in range(max(start, verb - _OBJECT_REACH), verb):
        found = read_value(filling.passage, missing[0], at, expected=False, subject=True)
        if found and found.exact and found.end <= verb and filling.passage.words[at] != "i":
            filling.take(missing[0], found)
            return True
    return False
