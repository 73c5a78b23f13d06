"""A verb used as a noun is talk ("the kill was odd"), unless it is the writer's own ("my kill is Ada")."""

from parsers.orders import english
from parsers.orders.clause import Clause
from parsers.orders.inflection import Form
from parsers.orders.mood import Mood
from parsers.orders.passage import Passage

_SHIFTING = english.CHANGING | english.words("swap swapping take")
_MAKING = _SHIFTING | english.words("""
    put putting place placing cast casting make making use using spend perform add do launch mount order give
""")
NOUN_WORDS = _MAKING | english.words("my the a an one another is be for of on final free own usual target")
_PRAISE = english.words("good nice great bad bold smart clever lucky")
_BEFORE_A_NOUN = english.DETERMINERS - {"that", "this", "no"}


def is_noun(clause: Clause) -> bool:
    words = clause.opening.words
    return clause.form is Form.NOUN or (bool(words) and words[-1] in _BEFORE_A_NOUN) or "my" in words[-2:-1]


def praise(passage: Passage, clause: Clause) -> Mood | None:
    """As in "good move Bo"."""
    words = clause.opening.words
    return Mood.TALK if words and words[-1] in _PRAISE and not clause.opening.subject else None


def noun(passage: Passage, clause: Clause) -> Mood | None:
    if not is_noun(clause) or (clause.form is not Form.NOUN and _is_subject(clause)):
        return None
    words, objects = clause.opening.words, clause.filling.objects
    after = passage.words[clause.mention.end]
    mine = "my" in words or english.DETERMINERS.isdisjoint(words) or after == ":"
    if not objects or not (mine or _MAKING.intersection(words)):
        return Mood.TALK
    if _SHIFTING.intersection(words) and len(objects) == 1 and passage.words[objects[0].start - 1] == "from":
        return Mood.UNSURE  # "move my protection from Ada"
    strays = clause.filling.strays
    is_topic = after in ("of", "on") and _MAKING.isdisjoint(words)  # "my scan of Ada came back"
    return Mood.TALK if strays and (is_topic or strays[0] < objects[0].start) else None


def _is_subject(clause: Clause) -> bool:
    """In "my heroes forage", the noun is "heroes"."""
    words = clause.opening.words
    return words[-1] not in NOUN_WORDS | english.DETERMINERS | english.ASIDES
