"""Reads one role as hosts write it: modifiers, an alignment and a role, in any case and order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engines.mafia.actions import SHOOT
from engines.mafia.catalog import JACK, KINDS, MODIFIERS, RATIONED, SIDES, Side, Trait
from engines.mafia.roles import Limits, Role
from engines.table import BadSetup

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_LONGEST_TERM = 4
_LONGEST_OWN_NAME = 3
_WORD = re.compile(r"\d+|[^\W\d_]+(?:['’][^\W\d_]+)?")
_TRADES = re.compile(r"\(([^()]*)\)")
_AS_WRITTEN = 'If it is a role of your own, put "Custom" before its name.'


class Is(Enum):
    SIDE = auto()
    KIND = auto()
    PLAIN = auto()  # Townie or Goon, which names a side and no power
    VANILLA = auto()
    JACK = auto()
    MODIFIER = auto()
    LIMIT = auto()
    DAY = auto()
    BACKUP = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Term:
    name: str
    part: Is
    value: Any = None


def squashed(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _glossary() -> Iterator[tuple[Term, Sequence[str]]]:
    yield from ((Term(kind.name, Is.KIND, kind), kind.aliases) for kind in KINDS.values())
    yield from ((Term(trait, Is.MODIFIER, trait), aliases) for trait, aliases in MODIFIERS.items())
    yield from ((Term(side, Is.SIDE, side), aliases) for side, aliases in SIDES.items())
    yield Term("Townie", Is.PLAIN, Side.TOWN), ("vt", "villager", "towny", "townsperson", "townspeople")
    yield Term("Goon", Is.PLAIN, Side.MAFIA), ("mafioso",)
    yield Term("Vanilla", Is.VANILLA), ()
    yield Term(JACK, Is.JACK), ("joat",)
    yield Term("Backup", Is.BACKUP), ()
    yield Term("Day", Is.DAY), ()
    yield Term("Odd-Night", Is.LIMIT, {"parity": "Odd"}), ("odd",)
    yield Term("Even-Night", Is.LIMIT, {"parity": "Even"}), ("even",)
    yield Term("Non-Consecutive", Is.LIMIT, {"non_consecutive": True}), ("non-consecutive night",)
    yield Term("Indecisive", Is.LIMIT, {"indecisive": True}), ()


_TERMS = {squashed(word): term for term, aliases in _glossary() for word in (term.name, *aliases)}


def read_role(text: str, side: Side = Side.TOWN, *, described: bool = False) -> Role:
    """`side` is its alignment if none is named or implied. A `described` role comes with the GM's text."""
    text = re.sub(r"\bday(?=vig)", "day ", text, flags=re.IGNORECASE)
    known, *custom = re.split(r"\bcustom\b", text, maxsplit=1, flags=re.IGNORECASE)
    trades = _TRADES.search(known) if _of(terms_in(known), Is.JACK) else None
    terms = terms_in(known.replace(trades[0], " ") if trades else known)
    invented = custom[0].strip() if custom else _invented_name(terms, described)
    if invented:
        terms = [term for term in terms if term.part not in (Is.KIND, Is.VANILLA, Is.JACK, Is.UNKNOWN)]
    if not terms and not invented:
        raise BadSetup("it names no role.")
    role = Role(
        side=_side(terms, side),
        kinds=tuple(dict.fromkeys(term.name for term in _of(terms, Is.KIND))),
        trades=_trades(trades[1] if trades else "") if _of(terms, Is.JACK) else (),
        invented=invented,
        by_day=bool(_of(terms, Is.DAY)),
        backup=bool(_of(terms, Is.BACKUP)),
    )
    powers = replace(role, backup=False)
    if role.backup and not (role.kinds or role.trades or invented):
        raise BadSetup("a Backup needs its role, as in Backup Cop.")
    if role.by_day and powers.actions != [SHOOT]:
        raise BadSetup("only a Vigilante can act by day.")
    return _with_modifiers(role, terms, acts=bool(powers.actions or invented))


def terms_in(text: str) -> list[Term]:
    """Takes the longest term at each word, however it is spaced or hyphenated: "role-blocker"."""
    words, terms = _WORD.findall(text), []
    while words:
        for length in range(min(len(words), _LONGEST_TERM), 0, -1):
            if term := _term(squashed("".join(words[:length])), words[:length]):
                break
        terms.append(term or Term(words[0], Is.UNKNOWN))
        words = words[length:]
    return terms


def nearest(typed: str) -> str | None:
    """The term that this may be a slip for."""
    word = squashed(typed)
    spellings = [spelling for spelling in _TERMS if len(spelling) > 3 or spelling == "cop"]
    slip = process.extractOne(word, spellings, scorer=OSA.distance, score_cutoff=1 + (len(word) > 5))
    cut_short = (spelling for spelling in spellings if len(word) > 3 and spelling.startswith(word))
    spelling = slip[0] if slip else next(cut_short, None)
    return _TERMS[spelling].name if spelling else None


def _term(word: str, words: Sequence[str]) -> Term | None:
    if len(words) == 2:
        first, second = map(str.casefold, words)
        if second in ("shot", "shots") and (shots := _number(first)):
            return Term(f"{shots}-Shot", Is.LIMIT, {"shots": shots})
        if first in ("night", "n") and (night := _number(second)) is not None:
            return Term(f"Night {night}", Is.LIMIT, {"nights": (night,)})
    return _TERMS.get(word) or (_TERMS.get(word[:-1]) if words[-1].lower().endswith("s") else None)


def _number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 4 else NUMBERS.get(word)


def _of(terms: Sequence[Term], *parts: Is) -> list[Term]:
    return [term for term in terms if term.part in parts]


def _invented_name(terms: Sequence[Term], described: bool) -> str:
    """The name of the GM's own role, or "" for one of ours."""
    unknown, powers = _of(terms, Is.UNKNOWN), _of(terms, Is.KIND, Is.JACK)
    if not unknown and not (powers and _of(terms, Is.VANILLA)):
        return ""
    words = [term.name for term in _of(terms, Is.UNKNOWN, Is.KIND, Is.JACK, Is.VANILLA)]
    name = " ".join(words)
    pairs = (f"{one.name} {other.name}" for one, other in pairwise(terms))
    split_terms = (pair for pair in pairs if any(term.name in pair.split() for term in unknown))
    for typed in (name, *(term.name for term in unknown), *split_terms):
        if meant := nearest(typed):
            raise BadSetup(f'there is no "{typed}". Did you mean {meant}? {_AS_WRITTEN}')
    if stray := next((term.name for term in unknown if term.name.isdecimal() or len(term.name) < 2), None):
        raise BadSetup(f'I can\'t place the "{stray}". Write a count like 2x Cop, and shots like 2-Shot Cop.')
    if not described and (powers or _of(terms, Is.PLAIN, Is.VANILLA)):
        meant = next((term.name for term in _of(terms, Is.KIND, Is.JACK, Is.PLAIN)), "Townie")
        raise BadSetup(f'there is no role "{name}". Did you mean {meant}? {_AS_WRITTEN}')
    # A list's title has several words too, but seldom starts with an alignment.
    if not described and len(words) > (1 if terms[0].part is Is.UNKNOWN else _LONGEST_OWN_NAME):
        raise BadSetup("it does not look like a role. Start a remark with #, or give your own role a text.")
    return name.title() if name.islower() else name


def _side(terms: Sequence[Term], default: Side) -> Side:
    named = [term.value for term in _of(terms, Is.SIDE, Is.PLAIN)]
    sides = list(dict.fromkeys([*named, *(t.value.side for t in _of(terms, Is.KIND) if t.value.side)]))
    if Side.THIRD_PARTY in sides and {Side.SERIAL_KILLER, Side.SURVIVOR, Side.JESTER} & set(sides):
        sides.remove(Side.THIRD_PARTY)
    if len(sides) > 1:
        raise BadSetup(f"it can't be both {sides[0]} and {sides[1]}.")
    return sides[0] if sides else default


def _trades(text: str) -> tuple[str, ...]:
    parts = [part for part in re.split(r"[,;/+&]|\band\b", text) if part.strip()]
    if not parts:
        raise BadSetup(f"a {JACK} needs its roles in brackets, as in {JACK} (Cop, Doctor, Vigilante).")
    trades: list[str] = []
    for part in parts:
        role = read_role(re.sub(r"^\s*1x", "", part))
        if len(role.kinds) != 1 or not role.actions or role.modifiers or role.by_day:
            raise BadSetup(f'"{part.strip()}" is no role with a night action, so a {JACK} can\'t have it.')
        if replace(role.limits, shots=None) != Limits():
            raise BadSetup(f"put {role.limits.words[-1]} before {JACK}, and not in its brackets.")
        trades += role.kinds * (role.limits.shots or 1)
    return tuple(trades)


def _with_modifiers(role: Role, terms: Sequence[Term], *, acts: bool) -> Role:
    """Limits just before Bulletproof are the vest's. Others are the action's, or else the modifier's."""
    modifiers: dict[Trait, Limits] = {}
    limits = run = Limits()
    for term in terms:
        if term.part is Is.LIMIT:
            run = _joined(run, Limits(**term.value))
        elif term.part is Is.MODIFIER and term.value in ((Trait.BULLETPROOF,) if acts else RATIONED):
            modifiers[term.value], run = run, Limits()
        elif term.part is not Is.SIDE:
            limits, run = _joined(limits, run), Limits()
            if term.part is Is.MODIFIER:
                modifiers[term.value] = Limits()
    limits = _joined(limits, run)
    if limits.words and not acts:
        rationed = next((trait for trait in modifiers if trait in RATIONED), None)
        if rationed is None:
            raise BadSetup(f"{limits.words[0]} needs an action to limit, and this role has none.")
        modifiers[rationed], limits = _joined(modifiers[rationed], limits), Limits()
    for trait, own in modifiers.items():
        if own.non_consecutive or own.indecisive:
            raise BadSetup(f"{trait} can't be {own.words[-1]}.")
    return replace(role, modifiers={t: modifiers[t] for t in MODIFIERS if t in modifiers}, limits=limits)


def _joined(one: Limits, other: Limits) -> Limits:
    if (one.shots and other.shots) or (one.parity and other.parity):
        raise BadSetup(f"it can't be both {' '.join(one.words)} and {' '.join(other.words)}.")
    return Limits(
        one.shots or other.shots,
        one.parity or other.parity,
        tuple(sorted({*one.nights, *other.nights})),
        one.non_consecutive or other.non_consecutive,
        one.indecisive or other.indecisive,
    )
