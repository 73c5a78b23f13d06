"""Words that only lead up to the real verb, though the game may have them as verbs too."""

from parsers.orders.english import INSTRUMENT_VERBS, INTENT
from parsers.orders.grammar import Slot
from parsers.orders.inflection import Form
from parsers.orders.lexicon import Mention
from parsers.orders.passage import Passage
from parsers.orders.phrases import listed
from parsers.orders.values import FREE_TEXT, read_value

_RUN_UPS = listed("""
    go ahead and, go and, try and, after that, after which, make sure to, be sure to, do not forget to,
    remember to, it is time to, time to, put me down for, put me down as
""")
_BEFORE_A_VERB = listed("go with, going with, go for, opt for")


def skip_run_up(passage: Passage, at: int, mentions: list[Mention]) -> int:
    """Where the run-up that starts here ends, or 0: "going to", "take a (step)", "vote: (unvote)"."""
    after = _RUN_UPS.end(passage.tokens, at)
    if (end := _BEFORE_A_VERB.end(passage.tokens, at)) and passage.mentions(end):
        return end
    if after or not mentions:
        return after
    words = passage.words
    end = max(mention.end for mention in mentions)
    if words[at] in ("go", "goes") and any(mention.form is Form.ONGOING for mention in passage.mentions(end)):
        return end  # "goes hunting"
    if words[end : end + 2] == ["action", ":"] and passage.mentions(end + 2):
        return end + 2  # "Move action: move to D4"
    following = end + (words[end] in ("to", ":", "a"))
    if not any(mention.form is Form.BASE and not mention.tail for mention in passage.mentions(following)):
        return 0
    slots = [slot for mention in mentions for slot in passage.verbs[mention.verb].slots if not slot.subject]
    if any(read_value(passage, slot, following, expected=False) for slot in slots):
        return 0
    if words[end] == ":" and any(mention.verb == mentions[0].verb for mention in passage.mentions(following)):
        return following  # "Move: walk to D4"
    leads = words[at] in INSTRUMENT_VERBS or (words[at] in INTENT and words[following - 1] == "to")
    return following if leads or _cannot_stand_alone(slots) else 0


def _cannot_stand_alone(slots: list[Slot]) -> bool:
    return any(slot.required for slot in slots) and not any(slot.takes in FREE_TEXT for slot in slots)
