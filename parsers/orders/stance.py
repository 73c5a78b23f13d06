"""Stage 4: works out who does what a clause says, and whether its writer means it as an order, now."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from parsers.orders.clauses import Clause
from parsers.orders.english import CONTENT, Word
from parsers.orders.frames import Frame
from parsers.orders.inflection import Form
from parsers.orders.passage import Passage


class Doer(Enum):
    UNSAID = auto()
    ME = auto()
    MINE = auto()  # one of the writer's units
    OTHER = auto()
    UNKNOWN = auto()  # "the smiths", who may be the writer's


class Stance(Enum):
    ORDER = auto()
    UNSURE = auto()  # it is the writer's own, but hedged or not all understood
    FAINT = auto()  # it may be no order at all
    REFUSAL = auto()
    QUESTION = auto()
    TALK = auto()


OWN = (Doer.UNSAID, Doer.ME, Doer.MINE)
_NOT_NOW = frozenset({Word.LATER, Word.MUSING, Word.NEXT, Word.AGO, Word.HEDGE, Word.ASKING})
_GOVERNING = _NOT_NOW | {Word.NOT, Word.REPORT, Word.PAST, Word.WAVER, Word.MAY, Word.IF, Word.REASON}
_SUBORDINATE = frozenset({Word.REASON, Word.IF, Word.CONTRAST})
_SUBJECTS = frozenset({Word.WE, Word.HE, Word.OTHERS, Word.ARTICLE, Word.HIM})
_VERBS = frozenset({Word.LIGHT, Word.STATE, Word.DEED, Word.REPORT, Word.PAST, Word.MOTION, Word.CANCEL})
_REACH = 12
_PHASE = re.compile(r"([a-z]+) (\d+)")


@dataclass(slots=True, eq=False)
class Sense:
    clause: Clause
    parts: set[Word]
    """Of the words that no slot took."""
    lead: set[Word]
    """Of those before the verb, with what hangs over them from an earlier clause."""
    doer: Doer = Doer.UNSAID
    subject: int = -1
    """The token that names the doer, which may be in an earlier clause."""
    strange: bool = False
    """Words that we don't know lead up to the verb, and may change its meaning: "I decline to"."""
    stance: Stance = Stance.TALK


def read_senses(passage: Passage, clauses: list[Clause], phase: str) -> list[Sense]:
    senses: list[Sense] = []
    for clause in clauses:
        senses.append(sense_of(passage, clause, senses, phase))
    return senses


def sense_of(passage: Passage, clause: Clause, earlier: list[Sense], phase: str = "") -> Sense:
    frame = clause.frame
    loose = [*frame.loose, *frame.free_text] if frame else list(clause.tokens)
    lead = [at for at in loose if at < frame.head] if frame and frame.mention else _up_to_verb(passage, loose)
    sense = Sense(
        clause,
        set(passage.parts_in(loose)),
        set(passage.parts_in(lead)) - {Word.ASKING, Word.IF, Word.REASON},
    )
    sense.lead |= sense.parts & (
        {Word.AGO} if frame and frame.mention else {Word.AGO, Word.LATER, Word.MUSING, Word.HEDGE}
    )
    sense.lead |= (clause.link & _SUBORDINATE) | _opening(passage, clause)
    if _is_for_a_later(phase, [passage.words[at] for at in loose]):
        sense.lead.add(Word.NEXT)
    _find_doer(passage, sense, lead, earlier)
    if earlier and earlier[-1].clause.sentence is clause.sentence:
        _inherit(passage, sense, earlier[-1])
    if (
        clause.sentence.asks
        and (not frame or frame.faults or sense.strange)
        and len(clause.tokens) > 3
        and clause.sentence.end - clause.end < 3
    ):
        sense.lead.add(Word.ASKING)
    if Word.ASKING in sense.lead and not (frame and _asks_politely(passage, sense, frame)):
        sense.stance = Stance.QUESTION
    elif frame:
        sense.stance = _not_an_order(passage, sense, frame) or _how_sure(passage, sense, frame)
    return sense


def _up_to_verb(passage: Passage, tokens: list[int]) -> list[int]:
    """In a clause with none of the game's verbs: as far as the first word that is or must be another one."""
    for place, at in enumerate(tokens):
        parts, before = passage.parts[at], passage.parts[at - 1]
        is_verb = (
            not parts.isdisjoint(_VERBS)
            and before.isdisjoint((Word.ARTICLE, Word.PREPOSITION))
            and Word.AUXILIARY not in parts
        )
        has_object = at + 1 in passage.named or not passage.parts[at + 1].isdisjoint((Word.ARTICLE, Word.HIM))
        if (is_verb and Word.NOT not in passage.parts[at + 1]) or (
            has_object and (passage.is_content(at) or Word.WANT in parts)
        ):
            return tokens[: place + 1]
    return tokens


def _opening(passage: Passage, clause: Clause) -> set[Word]:
    """A question is known by its first words, and so is the condition in "should they flee, ..."."""
    at = clause.start
    while at < clause.end - 1 and Word.FILLER in passage.parts[at]:
        at += 1
    word, first, second = passage.words[at], passage.parts[at], passage.parts[at + 1]
    if at in passage.phrase_ends or passage.words[at + 1] == ":":
        return set()
    opens_question = clause.sentence.asks and Word.STOP in clause.link
    inverted = Word.AUXILIARY in first and (
        opens_question or at + 1 in passage.named or not second.isdisjoint(_SUBJECTS)
    )
    if (
        inverted
        and not clause.sentence.asks
        and word in ("should", "were", "had", "have", "do", "be")
        and Word.WE not in second
    ):
        return {Word.IF} if word in ("should", "were", "had") else set()
    return {Word.ASKING} if inverted or (Word.ASKING in first and bool(clause.link)) else set()


def _is_for_a_later(phase: str, words: list[str]) -> bool:
    """As "for Night 3" and "N3" are in Night 2."""
    if not (now := _PHASE.search(phase.lower())):
        return False
    named = re.findall(rf"\b(?:{now[1]} |{now[1][0]})(\d{{1,4}})\b", " ".join(words))
    return any(int(number) > int(now[2]) for number in named)


def _find_doer(passage: Passage, sense: Sense, lead: list[int], earlier: list[Sense]) -> None:
    frame, in_aside = sense.clause.frame, False
    if frame and frame.subject:
        sense.doer, sense.subject = Doer.MINE, frame.subject.start
        is_offered = any(verb.examples for verb in passage.language.verbs if verb.name == frame.verb.name)
        is_forecast = not is_offered or "so" in passage.words[frame.end : frame.end + 2]
        if (
            passage.is_player(sense.subject)
            and not passage.is_me(sense.subject)
            and is_forecast
            and sense.subject < frame.head
        ):
            sense.doer = Doer.OTHER
    for at in lead:
        parts = passage.parts[at]
        is_content = passage.is_content(at) and not passage.continues(at)
        if (
            at == sense.clause.start + 1
            and passage.words[at - 1] == "with"
            and frame
            and passage.words[frame.head - 1] == "to"
            and not passage.is_content(at)
            and Word.ARTICLE not in parts
        ):
            sense.doer, sense.subject = Doer.OTHER, at  # "with him unable to move"
        if at in passage.named and Word.PREPOSITION in passage.parts[at - 1]:
            continue
        if sense.doer is Doer.UNSAID and (doer := _doer_at(passage, at, earlier, in_aside=in_aside)):
            sense.doer, sense.subject = doer
        elif (
            (is_content or (passage.is_player(at) and not passage.is_me(at)))
            and not in_aside
            and not _describes_doer(passage, sense, at)
        ):
            sense.strange |= not (frame and _names_its_verb(passage, frame, at))
        in_aside = (
            (in_aside or not parts.isdisjoint((Word.PREPOSITION, Word.USING)))
            and at != sense.subject
            and passage.words[at] != "to"
        )
        if not frame and sense.doer is Doer.UNSAID and not parts.isdisjoint((Word.AUXILIARY, Word.NOT)):
            break
    if frame and frame.mention and frame.mention.form is Form.BASE and sense.doer is Doer.UNSAID:
        sense.strange |= Word.PAST in sense.lead and passage.words[frame.head - 1] != "to"
        sense.lead -= {Word.PAST} if sense.strange else set()  # "with Ada gone kill Bo"


def _describes_doer(passage: Passage, sense: Sense, at: int) -> bool:
    return at + 1 == sense.subject or (Word.MY in passage.parts[at - 1] and at + 1 in passage.named)


def _names_its_verb(passage: Passage, frame: Frame, at: int) -> bool:
    """As the first "kill" does in "use my kill to kill Ada"."""
    return any(
        passage.language.verbs[one.verb].name == frame.verb.name for one in passage.mentions.get(at, ())
    )


def _doer_at(passage: Passage, at: int, earlier: list[Sense], *, in_aside: bool) -> tuple[Doer, int] | None:
    parts = passage.parts[at]
    if Word.WE in parts or passage.is_me(at):
        return Doer.ME, at
    if named := passage.named.get(at):
        is_mine = bool(passage.language.subject_kinds & named.values.keys())
        return (Doer.OTHER if passage.is_player(at) else Doer.MINE if is_mine else Doer.UNKNOWN), at
    if Word.HE in parts:
        return _meant_by_he(passage, at, earlier)
    if Word.OTHERS in parts or Word.NOBODY in parts:
        return Doer.OTHER, at
    if (
        parts <= CONTENT
        and not in_aside
        and at not in passage.mentions
        and passage.phrase_ends.get(at - 1, 0) <= at
    ):
        is_mine = Word.MY in passage.parts_in((at - 1, at - 2))
        is_noun = Word.ARTICLE in passage.parts[at - 1] or not (
            parts
            or Word.ARTICLE in passage.parts[at + 1]
            or at + 1 in passage.named
            or passage.words[at + 1] in ("him", "her", "it")
        )
        return ((Doer.ME if is_mine else Doer.UNKNOWN), at) if is_noun else None
    return None


def _meant_by_he(passage: Passage, at: int, earlier: list[Sense]) -> tuple[Doer, int]:
    """The last doer that was named. If that is another's, but one of the writer's is named too, who knows?"""
    named = (one for one in earlier[:-_REACH:-1] if one.doer is not Doer.UNKNOWN and one.subject >= 0)
    last = next((one for one in named if Word.WE not in passage.parts[one.subject]), None)
    if last and last.doer in OWN:
        return last.doer, last.subject
    for before in range(at - 1, max(-1, at - 3 * _REACH), -1):
        doer = _doer_at(passage, before, [], in_aside=True) if before in passage.named else None
        if (doer and doer[0] in OWN and Word.STOP not in passage.parts[before + 1]) or (
            doer and doer[0] is Doer.MINE
        ):
            return (Doer.UNKNOWN, at) if last else doer
    return Doer.OTHER if last or not passage.language.subject_kinds else Doer.UNKNOWN, at


def _inherit(passage: Passage, sense: Sense, before: Sense) -> None:
    """What hangs over a clause from the one before it in its sentence."""
    clause, link = sense.clause, sense.clause.link
    is_headed = ":" in passage.words[before.clause.end : clause.start]
    carried = before.lead & {Word.MUSING}
    if (
        not link
        and Word.STOP in before.clause.link
        and before.clause.link & _SUBORDINATE
        and Word.WE in sense.lead
    ):
        carried |= before.lead & {Word.LATER}  # "since he lies I kill him"
    elif not link or is_headed:
        _be_governed(passage, sense, before, is_headed=is_headed)
    elif link.isdisjoint((Word.BUT, Word.SO)):
        is_adverb = (
            not before.clause.frame and before.doer is Doer.UNSAID and Word.COURTESY not in before.parts
        )
        is_adverb &= not any(passage.is_content(at) for at in before.clause.tokens)
        carried |= before.lead & (_NOT_NOW if is_adverb else {Word.ASKING} if clause.sentence.asks else set())
        carried |= before.lead & {Word.WANT} if Word.AND in link else set()
        if sense.doer is Doer.UNSAID and _shares_subject(sense, before):
            sense.doer, sense.subject = before.doer, before.subject
            carried |= before.lead & (_GOVERNING - (set() if Word.OR in link else {Word.NOT}))
        elif Word.REASON in before.lead and Word.IF in link:
            carried.add(Word.REASON)
    sense.lead |= carried - ({Word.AGO, Word.LATER, Word.NEXT} if Word.NOW in sense.parts else set())


def _be_governed(passage: Passage, sense: Sense, before: Sense, *, is_headed: bool) -> None:
    over = (before.lead | before.parts - {Word.IF, Word.REASON, Word.ASKING}) & _GOVERNING
    if is_headed and not (Word.REPORT in over and before.doer not in OWN):
        sense.strange |= Word.NOT in over and Word.LIFE not in before.parts
        over &= _NOT_NOW - {Word.ASKING} | {Word.IF}
    elif not before.clause.frame and (before.strange or before.doer is Doer.UNKNOWN):
        sense.strange |= before.parts.isdisjoint((Word.COURTESY, Word.LIFE))
    if sense.doer is Doer.UNSAID and not is_headed and before.clause.frame:
        sense.doer, sense.subject = before.doer, before.subject
    if Word.WE in before.lead and Word.INTENT in before.parts and sense.doer not in OWN:
        over.add(Word.REPORT)  # "I think he..."
    sense.lead |= over


def _shares_subject(sense: Sense, before: Sense) -> bool:
    """As in "he lies and kills Ada", but not "he lies, kill Ada" or "he lies and kill Ada"."""
    frame, link = sense.clause.frame, sense.clause.link
    if Word.IF in before.lead and before.doer not in OWN:
        return False
    if frame and any(found.start < frame.head for found in frame.found.values()):
        return False
    if before.doer is Doer.UNSAID:
        return Word.OR in link or (Word.AND in link and not before.lead.isdisjoint(_NOT_NOW))
    if not frame or not frame.mention or frame.mention.form is not Form.BASE:
        is_inflected = frame and frame.mention and frame.mention.form in (Form.PRESENT, Form.PAST)
        return bool(is_inflected) or Word.AND in link or (bool(frame) and before.stance is Stance.ORDER)
    if before.stance is Stance.ORDER or before.doer is Doer.MINE:
        return before.lead.isdisjoint(_SUBORDINATE)
    has_modal = not before.lead.isdisjoint((Word.WILL, Word.MAY, Word.HEDGE, Word.NOT))
    is_joined = not link.isdisjoint((Word.AND, Word.OR)) and Word.PAUSE not in link
    return (
        is_joined
        and (has_modal or Word.IF in before.lead or bool(before.clause.frame))
        and Word.REASON not in before.lead
    )


def _asks_politely(passage: Passage, sense: Sense, frame: Frame) -> bool:
    """As in "could you scan Ada?". With anything more to it, it is a question about the rules."""
    words = passage.words[frame.start : frame.head]
    opens = any(word in ("can", "could", "may") for word in words) or words[:2] in (
        ["would", "you"],
        ["will", "you"],
    )
    is_clean = (
        not frame.missing
        and not frame.faults
        and Word.ASKING not in sense.parts
        and "message" not in frame.found
    )
    if opens and is_clean and (sense.doer in OWN or passage.words[sense.subject] == "you"):
        sentence = passage.words[sense.clause.sentence.start : sense.clause.sentence.end]
        is_request = Word.NOW in sense.parts or not {"please", "pls", "plz", "you"}.isdisjoint(sentence)
        if is_request or (
            passage.words[frame.end] == "?" and not any(passage.is_content(at) for at in frame.loose)
        ):
            sense.doer = sense.doer if sense.doer in OWN else Doer.UNSAID
            sense.lead = sense.lead - {Word.ASKING, Word.MAY} | ({Word.WANT} if is_request else {Word.HEDGE})
            sense.clause.sentence.asks = False
            return True
    return False


def _not_an_order(passage: Passage, sense: Sense, frame: Frame) -> Stance | None:
    lead, form = sense.lead, frame.mention.form if frame.mention else None
    is_passive = form is Form.PAST and _is_passive(sense, frame)
    if not lead.isdisjoint((Word.MUSING, Word.LATER, Word.AGO, Word.REPORT)) or (
        Word.HEDGE in lead and not sense.parts.isdisjoint((Word.NEXT, Word.LATER))
    ):
        return Stance.TALK
    if passage.words[sense.subject : sense.subject + 2] == ["we", "should"]:
        return Stance.TALK
    if sense.doer is Doer.OTHER or (
        Word.IF in lead and Word.IF in sense.clause.link - {Word.PAUSE} and sense.doer is not Doer.UNSAID
    ):
        return Stance.TALK
    if Word.PAST in lead or (form is Form.PAST and not is_passive):
        is_narrated = sense.subject >= 0 and sense.doer in OWN and Word.WE not in passage.parts[sense.subject]
        is_undated = Word.AGO not in sense.parts and lead.isdisjoint((Word.AUXILIARY, Word.REASON))
        return Stance.FAINT if is_narrated and is_undated and not frame.missing else Stance.TALK
    if Word.NOT in lead or frame.is_declined:
        return Stance.REFUSAL
    if _is_remarked_on(passage, sense, frame) or _is_everyday(passage, sense, frame):
        return Stance.TALK
    if not lead.isdisjoint(_SUBORDINATE - {Word.IF}) or (Word.SO in sense.clause.link and Word.MAY in lead):
        is_own = (
            sense.doer in OWN and not frame.missing and Word.MAY not in lead and Word.NEXT not in sense.parts
        )
        return Stance.FAINT if is_own else Stance.TALK
    return None


def _is_passive(sense: Sense, frame: Frame) -> bool:
    is_object_first = any(frame.found[slot.name].start < frame.head for slot in frame.objects)
    is_bare = is_object_first and not frame.loose and Word.AND in sense.clause.link  # "... and Ada scanned"
    return is_bare or not sense.lead.isdisjoint((Word.BE, Word.WANT, Word.WILL))


def _is_remarked_on(passage: Passage, sense: Sense, frame: Frame) -> bool:
    """The order is itself the subject, or somebody else's: "killing Ada is a mistake", "nice move"."""
    after = [at for at in frame.loose if at > frame.head]
    is_subject = sense.doer is Doer.UNSAID and any(
        Word.AUXILIARY in passage.parts[at] and passage.words[at] != "'s" for at in after
    )
    is_noun = passage.is_noun(frame.head) and frame.head > frame.start
    is_a_title = (
        Word.COURTESY in passage.parts[frame.head - 1] and Word.FILLER not in passage.parts[frame.head - 1]
    ) or (Word.BE in passage.parts[frame.head - 1] and sense.doer is not Doer.ME)
    if (
        is_a_title
        and frame.missing
        and not frame.objects
        and not after
        and frame.mention
        and frame.mention.form is Form.BASE
    ):
        return True  # "hi team", "Ada is scum"
    if is_noun and Word.PRAISE in passage.parts[frame.head - 1] and sense.doer is Doer.UNSAID:
        return True
    if is_noun and passage.words[frame.head - 1] in ("his", "her", "their", "your"):
        return sense.doer not in (Doer.ME, Doer.MINE)
    is_judged = any(passage.is_content(at) or not passage.parts[at].isdisjoint(_GOVERNING) for at in after)
    is_used = (Word.INTENT in sense.lead and sense.lead.isdisjoint((Word.WANT, Word.BE))) or (
        Word.VAGUE in sense.parts and Word.BE in sense.parts
    )
    return (is_subject and is_judged) or (
        is_noun and not frame.found and (sense.strange or not is_used or Word.LIFE in sense.parts)
    )


def _is_everyday(passage: Passage, sense: Sense, frame: Frame) -> bool:
    """The verb has one of its other meanings: "I'll check my mail", "take care"."""
    if not frame.mention or sense.doer is Doer.MINE or any(found.exact for found in frame.found.values()):
        return False
    if (
        Word.SLIP in passage.parts[frame.head]
        and len(frame.mention.tokens) == 1
        and sense.doer is Doer.UNSAID
    ):  # "wait, ..."
        return True
    if Word.LIFE in sense.parts or (frame.verb.everyday and bool(frame.missing)):
        return True
    is_light = bool(passage.parts[frame.head] & {Word.LIGHT, Word.MOTION}) and len(frame.mention.tokens) == 1
    says_more = any(passage.is_content(at) or Word.OTHERS in passage.parts[at] for at in frame.loose)
    is_vague = Word.VAGUE in sense.parts or any(
        at in passage.named and not passage.is_me(at) for at in frame.loose
    )
    return (
        is_light
        and not frame.found
        and not is_vague
        and (says_more or (bool(frame.missing) and len(frame.loose) > 0))
    )


def _how_sure(passage: Passage, sense: Sense, frame: Frame) -> Stance:
    lead, form = sense.lead, frame.mention.form if frame.mention else None
    if sense.doer is Doer.UNKNOWN:
        return (
            Stance.FAINT
            if (frame.objects and not frame.missing)
            or any(slot.subject for slot in frame.missing)
            or (form is Form.PRESENT and not frame.missing and not frame.faults)
            else Stance.TALK
        )
    is_wished = Word.WANT in sense.parts | lead or Word.ME in sense.parts or sense.doer is not Doer.UNSAID
    if form in (Form.PAST, Form.FATE) and not is_wished and not _is_decreed(passage, frame, form):
        return Stance.TALK if frame.missing else Stance.FAINT
    is_unnamed = (
        sense.doer is Doer.ME and passage.is_content(sense.subject) and not passage.is_me(sense.subject)
    )
    is_modal = Word.MAY in lead and sense.doer is not Doer.MINE
    is_wavering = not (sense.parts | lead).isdisjoint((Word.HEDGE, Word.NEXT, Word.WAVER))
    if (
        sense.strange
        or frame.faults
        or is_modal
        or is_wavering
        or (is_unnamed and frame.verb.slots[:1] and frame.verb.slots[0].subject)
    ):
        return Stance.UNSURE
    return Stance.UNSURE if sense.clause.sentence.asks and passage.words[frame.end] == "?" else Stance.ORDER


def _is_decreed(passage: Passage, frame: Frame, form: Form | None) -> bool:
    """As "Ada is to be killed" and "Ada dies tonight" are. "Ada will be killed" may be a forecast."""
    words = passage.words[frame.start : frame.head]
    if not {"shall", "to", "must", "gets"}.isdisjoint(words):
        return True
    if form is Form.FATE:
        return passage.parts_in(range(frame.start, frame.head)).isdisjoint((Word.AUXILIARY, Word.WILL))
    return "be" in words and not any(slot.among == "player" and slot.each for slot in frame.objects)
