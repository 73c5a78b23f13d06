"""Tells from the words before a verb whether it gives an order, or only talks about one."""

from collections.abc import Container
from enum import Enum, auto

from parsers.orders import english
from parsers.orders.english import is_filler
from parsers.orders.opening import Opening
from parsers.orders.passage import Passage


class Mood(Enum):
    ORDER = auto()
    UNSURE = auto()  # "I'll probably kill Ada"
    UNKNOWN = auto()  # words that say neither: "with luck kill Ada"
    REFUSAL = auto()  # "don't kill Ada"
    TALK = auto()  # a question, a prediction, a report, or somebody else's action


_WOULD_LIKE = english.words("like love prefer rather better")
_ANOTHER = english.words("the one other another second my to")
_TALK_WORDS = english.PREDICTIONS | english.PAST | english.REPORTS | english.QUESTION_WORDS | english.REASONS
_REQUESTS = (["can", "you"], ["could", "you"], ["would", "you"], ["will", "you"])
_ASKING_LEAVE = (["can", "i"], ["could", "i"], ["may", "i"])


def mood_of(passage: Passage, opening: Opening, known: Container[str] = ()) -> Mood:
    """`known` are the words that the verb accounts for, such as its cues."""
    words = [word for word in opening.words if word not in known]
    if not words:
        return Mood.ORDER
    if opening.words[-1] in english.THIRD_PERSON - set(words) and words[0] in english.CONDITIONS:
        return Mood.ORDER  # "if Wren meets anyone she flees", which its sentence marks as a condition
    words = _without_run_up(_past_condition(_past_reason(words)))
    present = set(words)
    if present & english.NEGATIONS:
        return Mood.REFUSAL
    if _is_request(words):
        return Mood.TALK if passage.in_thread else Mood.UNSURE
    if opening.subject and passage.words[opening.start] in ("is", "are", "does"):
        return Mood.TALK
    if _is_talk(words, present, has_subject=opening.subject is not None):
        return Mood.TALK
    if present & english.HEDGES or ("should" in present and not opening.subject):
        return Mood.UNSURE
    if "i" in present:  # whatever came before, the order starts here: "after all that I'll scan Ada"
        words = words[words.index("i") :]
    allowed = english.HELPING_VERBS if opening.subject else ()
    if all(word in english.INTENT or word in allowed or is_filler(word) for word in words):
        return Mood.ORDER
    return Mood.UNKNOWN


def _past_reason(words: list[str]) -> list[str]:
    """As in "since Bo was attacked I will protect him"."""
    is_reason = words[0] in ("since", "because", "as", "although", "given", "seeing")
    return words[words.index("i", 2) :] if is_reason and "i" in words[2:] else words


def _past_condition(words: list[str]) -> list[str]:
    """The verb is the condition's own in "if I kill Ada", but comes after it in "if Bo lives I kill Ada"."""
    at = next((at for at, word in enumerate(words) if word in english.CONDITIONS), None)
    if at is None or (english.QUESTION_WORDS | english.REASONS).intersection(words[:at]):
        return words
    condition = words[at + 1 :]
    if words[at] in ("otherwise", "else"):
        return condition
    if "i" in condition[1:]:
        return condition[condition.index("i", 1) :]
    ends_in_subject = (
        len(condition) < 2 or condition[-1] in english.INTENT | english.NEGATIONS | english.OTHER_PEOPLE
    )
    return words if ends_in_subject or condition[-1] in english.DETERMINERS else []


def _without_run_up(words: list[str]) -> list[str]:
    """Leaves out "use a stone to", "the other to", "my plan is to" and the "would" of "I would like to"."""
    if words[:1] == ["my"] and words[-1] == "is" and all(map(is_filler, words[1:-1])):
        return []  # "my second action is"
    if words[-1:] == ["to"]:
        if _ANOTHER.issuperset(words) or (words[0] == "my" and words[-2] == "is"):
            return []
        for place, word in enumerate(words):
            if word in english.INSTRUMENT_VERBS:
                words = words[:place]
                break
    if "would" in words and _WOULD_LIKE.intersection(words):
        words = [word for word in words if word != "would" and word not in _WOULD_LIKE]
    return words


def _is_request(words: list[str]) -> bool:
    start = [word for word in words if not is_filler(word)][:2]
    return start in _REQUESTS or (start in _ASKING_LEAVE and "please" in words)


def _is_talk(words: list[str], present: set[str], *, has_subject: bool) -> bool:
    if present & _TALK_WORDS or present & english.CONDITIONS:
        return True
    if english.names_past_time(words):
        return True
    if has_subject:
        return False
    people = present & english.OTHER_PEOPLE - {"all"}
    first, second, *_ = [*(word for word in words if not is_filler(word)), "", ""]
    advice = "we" in present and bool(present & {"should", "need", "must", "can"})
    return bool(people) or advice or (first in english.INVERTED and second in english.SPEAKER)
