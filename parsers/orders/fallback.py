"""Tells a command that no verb covers ("Bors builds a bridge") from chatter."""

from dataclasses import replace

from parsers.orders import english
from parsers.orders.clause import Clause, Setting
from parsers.orders.english import is_filler, words
from parsers.orders.inflection import Form, inflections
from parsers.orders.opening import Opening
from parsers.orders.passage import Passage
from parsers.orders.unspoken import read_without_verb

_DEEDS = words("""
    ambush arm arrest assassinate attack bargain barricade befriend besiege bless block bluff break bribe
    bring build burn bury buy call capture carry carve cast challenge charm chase climb close collapse
    collect conjure construct convince craft cross curse cut dance declare defend demand destroy dig disarm
    disguise dispel dive draw drink drop enchant erect escort establish examine feed feint fetch fish flood
    fly follow fortify found free gather grapple guard harvest heal hide hire hold host hunt inspect
    interrogate intimidate invite jump kidnap kill lay lead leap light listen lure marry meditate mend mine
    negotiate open organise organize parley persuade plant poison pray preach prepare proclaim pull push
    question raid rally read rebuild recruit repair rescue research sabotage sacrifice scout scry seal search
    seduce seize sell send set sing smash spread spy steal study summon sunder survey swim tame taunt tax
    delay dodge make ready teach threaten throw torture track train trip tumble visit ward warn watch
""")
_DEED_FORMS = {form for deed in _DEEDS for form, kind in inflections(deed).items() if kind is not Form.PAST}
_STATES = words("""
    agree apologise apologize appreciate believe care deserve doubt enjoy fear feel forget forgot get got hear
    know laugh lie like look love mean mind miss nod promise realise realize remember see seem sigh smile
    sound swear talk thank trust understand wonder worry write reply post grin cheer excuse pardon
    brood cackle chuckle frown gaze glare grit grumble mutter ponder scowl shrug smirk snarl sneer stare
""")
STATES = _STATES | {form for state in _STATES for form in inflections(state)}
"""Verbs of thought, feeling and manner, which command nothing."""
_NOT_DEEDS = (
    STATES
    | english.SMALL_WORDS
    | english.LINKING_VERBS
    | english.REPORTS
    | words("wants needs thinks likes loves hopes wishes hope what best good great nice happy enjoy")
)
_OBJECT_STARTS = words("a an the my our some")
_BEGINNING = words("begin start")
"""They lead up to a verb, but are the verb in "I begin a ritual"."""


def read_fallback(passage: Passage, opening: Opening, setting: Setting) -> Clause | None:
    verb = passage.grammar.fallback
    if not verb:
        return None
    at = opening.subject.end if opening.subject else opening.start
    while at < opening.end and _leads_up(passage.words[at]):
        at += 1
    at -= passage.words[at - 1] in _BEGINNING and passage.words[at] in _OBJECT_STARTS and at > opening.start
    lead = [word for word in passage.words[opening.start : at] if word in opening.words]
    if at >= opening.end or not _is_deed(passage, at, opening, lead, setting):
        return None
    own = replace(opening, end=at, words=lead, mentions=[])
    clause = read_without_verb(passage, own, setting, verb)
    return None if clause.filling.missing else clause


def _leads_up(word: str) -> bool:
    return word in english.INTENT or word in english.HELPING_VERBS or word == "would" or is_filler(word)


def _is_deed(passage: Passage, at: int, opening: Opening, lead: list[str], setting: Setting) -> bool:
    word, after = passage.words[at : at + 2]
    if word == "make" and after in english.SMALL_WORDS - _OBJECT_STARTS:  # "make sure", "make it so"
        return False
    if word in _BEGINNING:
        return True
    if word in _NOT_DEEDS or not word.isalpha() or (word.endswith("ed") and word not in _DEEDS):
        return False
    if lead and lead[-1] in ("am", "is", "are", "be") and not word.endswith("ing"):
        return False
    if opening.subject or "will" in lead or ("i" in lead and lead[-1] in ("to", "gonna")):
        return passage.words[at - 1] != "have"
    if word in _DEEDS and ("i" in lead or (after.isalpha() and passage.is_capitalised(at + 1))):
        return after not in english.LINKING_VERBS and after not in english.SPEAKER
    if word in _DEED_FORMS:
        bare = bool(lead) or setting.subject is not None
        return bare and after not in english.LINKING_VERBS and (bool(lead) or after not in english.BOUNDARIES)
    return after in _OBJECT_STARTS and not word.endswith("ing") and word not in english.COMMON_WORDS
