"""In a thread full of talk about voting, a vote must stand out: marked, or a plain order on its own."""

from bisect import bisect_right

from parsers.orders.clause import Clause, Doer, Stance
from parsers.orders.english import W
from parsers.orders.frames import Frame
from parsers.orders.grammar import Takes, Verb
from parsers.orders.inflection import Form
from parsers.orders.passage import Language, Passage
from parsers.words import Span

_BETWEEN_ORDERS = frozenset({W.PAUSE, W.AND, W.STOP, W.UNDO})
_OWN_WORDS = frozenset({"ok", "okay", "alright", "fine", "right", "hereby", "actually"})
_OWN_LEADS = ("i", "i am", "i will", "i am switching my", "i am changing my")
_LONGEST_LINE = 40


def is_like_a_vote(verb: Verb) -> bool:
    """It must stand out, and takes one name or nothing."""
    slots = [(slot.takes, slot.required) for slot in verb.slots]
    return verb.must_stand_out and slots in ([], [(Takes.NAME, True)]) and not verb.idle


def has_only_votes(language: Language) -> bool:
    """Then nothing in the thread but a vote's own words can be an order."""
    return all(is_like_a_vote(verb) for verb in language.verbs if verb.in_thread)


def standing_in_thread(clause: Clause, frame: Frame, marked: list[Span], *, my_turn: bool) -> Stance:
    """What the thread makes of a stance. There a secret order is talk, and some others must stand out."""
    passage, verb, stance = clause.passage, frame.verb, clause.stance
    if not (verb.must_stand_out or verb.must_be_marked) or not verb.in_thread:
        return stance if verb.in_thread else Stance.TALK
    is_announced = (
        clause.form is Form.ONGOING
        and frame.head == clause.sentence.start
        and clause.end == clause.sentence.end
        and not frame.loose
    )
    before = bisect_right(marked, (passage.starts[frame.head], len(passage.text)))
    is_marked = before > 0 and passage.starts[frame.head] < marked[before - 1][1]
    is_marked |= (clause.words[:3] == ["my", verb.name, "goes"] or is_announced) and any(
        passage.starts[one.start] == start
        for one in frame.found.values()
        for start, _ in marked[before : before + 1]
    )
    if verb.idle and my_turn and not verb.must_be_marked:
        return stance
    if stance not in (Stance.ORDER, Stance.UNSURE) or (is_marked and frame.missing):
        return Stance.TALK
    is_dare = any(
        passage.words[one.start] in ("me", "him", "her", "them", "it") for one in frame.found.values()
    )
    if is_marked or verb.must_be_marked or is_dare or clause.sentence.asks:
        return stance if is_marked else Stance.TALK
    return Stance.UNSURE if is_announced and frame.objects else _plainness(clause, frame)


def _plainness(clause: Clause, frame: Frame) -> Stance:
    """Sure on a line of its own, unsure if it opens a sentence or is plainly the writer's, and else talk."""
    passage, words, sentence = clause.passage, clause.passage.words, clause.sentence
    near = range(
        max(sentence.start, frame.start - _LONGEST_LINE), min(sentence.end, frame.end + _LONGEST_LINE)
    )
    lead = [word for word in words[frame.start : frame.head] if word not in _OWN_WORDS]
    after = [
        at for at in frame.loose if at > frame.head and not passage.has(at, W.PAUSE, W.PREPOSITION, W.ARTICLE)
    ]
    is_labelled = words[frame.head + 1] == ":" and not lead
    is_plain = (
        clause.form is Form.BASE and lead in ([], ["i"], ["please"]) and words[sentence.start] != "then"
    )
    is_plain &= _only_orders(passage, range(near.start, frame.start))
    is_own = clause.doer is Doer.ME and (" ".join(lead) in _OWN_LEADS or not is_like_a_vote(frame.verb))
    is_own |= lead == ["put", "my"] or (lead == ["my"] and words[frame.head + 1] == "goes")
    is_own &= W.REASON not in clause.lead and not passage.has(near, W.IF)
    is_urged = clause.closer == "," and clause.end + 1 in passage.named
    is_nameless = (
        bool(frame.missing)
        and lead != ["put", "my"]
        and not (0 < len(after) < 3 and all(map(passage.is_unknown, after)))
    )
    is_remark = (
        bool(frame.faults) and not is_labelled
        if frame.objects
        else is_urged or (passage.is_noun(frame.head) and lead != ["put", "my"])
    )
    if not (is_plain or is_own) or is_nameless or is_remark:
        return Stance.TALK
    first, last = sentence.start, frame.end
    while first > max(0, sentence.start - _LONGEST_LINE) and words[first - 1] != "\n":
        first -= 1
    while last < frame.end + _LONGEST_LINE and words[last] not in ("\n", ""):
        last += 1
    is_bare = all(at in passage.in_names or (words[at] in ("lol", "now") and frame.objects) for at in after)
    ends_line = _only_orders(passage, range(frame.end, last)) and not passage.has((last - 2, last - 1), W.AND)
    is_alone = is_labelled or (is_bare and (ends_line or (clause.closer == "." and bool(frame.objects))))
    is_custom = frame.verb.usually_marked and bool(frame.objects)
    is_sure = is_plain and is_alone and not is_custom and _only_orders(passage, range(first, sentence.start))
    return clause.stance if is_sure else Stance.UNSURE


def _only_orders(passage: Passage, tokens: range) -> bool:
    """They hold nothing but other votes and second thoughts: "Changed my mind. Unvote, vote Ada"."""
    return all(
        at in passage.mentions
        or (at - 1 in passage.mentions and not passage.parts[at])
        or passage.words[at] in _OWN_WORDS
        or not passage.parts[at].isdisjoint(_BETWEEN_ORDERS)
        for at in tokens
    )
