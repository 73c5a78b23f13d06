"""Walks the words after a verb, for as long as they belong to its order."""

from parsers.orders import english
from parsers.orders.english import BOUNDARIES, DETERMINERS, NEW_LINE, PREPOSITIONS, is_filler
from parsers.orders.filling import Filling
from parsers.orders.grammar import Takes
from parsers.orders.lexicon import Mention
from parsers.orders.phrases import listed
from parsers.orders.quotes import read_message
from parsers.orders.taking_back import taking_back_end
from parsers.orders.values import read_value

_LONGEST_CLAUSE = 30
"""Words in a row that fill no slot."""
_STOPS = BOUNDARIES | english.CONDITIONS | english.REASONS
_LABEL_MARKS = english.words(": - = > ( [ ...")
_TURNS = {"not": "but", "from": "to", "off": "onto"}
_REFUSING = listed("not, never, do not, without, instead of, rather than")
_PLACING = listed("put them, place them, station them, send them")
_PAUSES = english.words(", ( ) - : and") | {NEW_LINE}


def walk(filling: Filling, mention: Mention, at: int) -> None:
    if mention.size > 1 and not mention.tail:  # its last word may lead a slot: "move to"
        at = filling.take_led(at - 1) or at
    _walk_from(filling, at, mention.tail)


def walk_message(filling: Filling) -> None:
    """Reads the message at which `walk` stopped, if it did, and any cues after it."""
    if slot := filling.unread:
        message = filling.found[slot.name] = read_message(filling.passage.tokens, filling.end)
        filling.unread = None
        _walk_from(filling, message.end, range(0))


def _walk_from(filling: Filling, at: int, tail: range) -> None:
    passage = filling.passage
    filling.end = progress = at
    while at < min(passage.tokens.count, progress + _LONGEST_CLAUSE) and not filling.unread:
        if at in tail:
            at = filling.end = tail.stop
        elif after := filling.take_led(at) or filling.take_bare(at) or filling.take_text(at):
            at = filling.end = progress = after
        elif after := filling.cue_end(at):
            at = filling.end = after
        elif after := _past_label(filling, at) or _past_rejected(filling, at) or _past_pause(filling, at):
            at = after
        elif passage.words[at] in _STOPS or _verb_starts(filling, at) or taking_back_end(passage.tokens, at):
            break
        else:
            _pass_over(filling, at)
            at = filling.end = at + 1


def _verb_starts(filling: Filling, at: int) -> bool:
    passage = filling.passage
    if passage.words[at] == "to":
        return bool(passage.mentions(at + 1))
    if refusal := _REFUSING.end(passage.tokens, at):
        return bool(passage.mentions(refusal))
    before = passage.words[at - 1]
    return before not in DETERMINERS and before not in PREPOSITIONS and bool(passage.mentions(at))


def _pass_over(filling: Filling, at: int) -> None:
    word = filling.passage.words[at]
    if word.isdigit() or not (is_filler(word) or word in english.ARTICLES or word in PREPOSITIONS):
        filling.strays.append(at)
        filling.gap.append(word)


def _past_label(filling: Filling, at: int) -> int:
    """The verb is a label for what follows: "Protect - me"."""
    passage, word = filling.passage, filling.passage.words[at]
    needs_more = any(not slot.subject for slot in filling.missing)
    if word == ")" and needs_more:
        return at + 1
    if not filling.open or filling.strays or (filling.objects and not needs_more):
        return 0
    if word == NEW_LINE:
        return at + 1 if passage.words[at - 1] == ":" else 0
    if word not in _LABEL_MARKS and not (word == "," and needs_more):
        return 0
    is_name = any(read_value(passage, slot, at + 1, expected=False) for slot in filling.open)
    return at + 1 if is_name or not passage.mentions(at + 1) else 0


def _past_rejected(filling: Filling, at: int) -> int:
    """The first name in "kill not Ada but Bo" and "change my vote from Ada to Bo"."""
    passage = filling.passage
    turn = _TURNS.get(passage.words[at])
    if not turn:
        return 0
    names = (read_value(passage, slot, at + 1, expected=True) for slot in filling.open if not slot.subject)
    ends = (passage.tokens.skip(name.end, english.PARTICLES, 1) for name in names if name)
    return next((end + (turn == "but") for end in ends if passage.words[end] == turn), 0)


def _past_pause(filling: Filling, at: int) -> int:
    """The order plainly goes on after a pause: "kill Ada, with a stone", a line "To: Zone 4"."""
    passage, words = filling.passage, filling.passage.words
    after = passage.tokens.skip(at, _PAUSES, 3)
    if after == at:
        return 0
    if words[at:after].count(NEW_LINE) > 1:
        return 0
    after = _PLACING.end(passage.tokens, after) or after  # "I accept the offer, put them in Blackwater"
    led = any(filling.lead_end(slot, after) for slot in filling.open)
    if (led and words[after + 1] == ":") or (words[after - 1] == "(" and filling.cue_end(after)):
        return after
    if not _is_verbless(filling, after):
        return 0
    if NEW_LINE in words[at:after]:
        return after if _starts(filling, after, Takes.AMOUNTS) or (led and _ends_open(filling, at)) else 0
    if words[after - 1] == "(" and _starts(filling, after, Takes.PATTERN):
        return after
    return after if led or _starts(filling, after, Takes.AMOUNTS) or _cue_ahead(filling, after) else 0


def _ends_open(filling: Filling, at: int) -> bool:
    """Mail clients wrap long lines, so one that ends with no full stop may go on."""
    return filling.passage.words[at - 1].isalnum()


def _starts(filling: Filling, at: int, takes: Takes) -> bool:
    slots = (slot for slot in filling.open if slot.takes is takes and not slot.subject)
    return any(read_value(filling.passage, slot, at, expected=False) for slot in slots)


def _is_verbless(filling: Filling, at: int) -> bool:
    words = filling.passage.words
    for place in range(at, at + _LONGEST_CLAUSE):
        if words[place] in english.SENTENCE_ENDS or words[place] in english.JOINERS:
            break
        if words[place - 1] not in DETERMINERS and filling.passage.mentions(place):
            return False
    return True


def _cue_ahead(filling: Filling, at: int) -> bool:
    words = filling.passage.words
    if not filling.verb.cues or words[at - 1] == "and":
        return False
    for place in range(at, at + 4):
        if words[place] in BOUNDARIES:
            break
        if filling.cue_end(place):
            return True
    return False
