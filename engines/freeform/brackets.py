"""Reads what the GM writes. Brackets hold an effect only if they are shaped like one, and else are text."""

import re
from collections.abc import Sequence

from engines import notation
from engines.effects import END_THE_GAME
from engines.events import Refused
from engines.freeform import verbs
from engines.freeform.reading import matches_in, rolls_in, whole_match
from engines.freeform.state import Campaign
from engines.rulings import Ruling
from parsers.names import Name, match_name
from parsers.orders.order import Order, Value

_BRACKETS = re.compile(r"[ \t]?\[([^\[\]]{1,200})\]")
_NUMBER = r"(?P<amount>[-+]?\d{1,3}(?:,\d{3}){1,3}|[-+]?\d{1,12})"
_THING = r"(?P<thing>[^\W\d][\w' -]{0,39})"
_CHANGE = re.compile(rf"(?:(?P<who>.+) )?{_NUMBER} {_THING}")
_SETTING = re.compile(rf"{_THING}(?:(?<! to)(?<! ) | to | ?[=:] ?){_NUMBER}")
_ENDING = re.compile(r"(?i)end (?:the )?game(?:,? (?:for|won by) (?P<winners>.+))?")
_LEDGER_VERBS = (verbs.GAIN.name, verbs.LOSE.name, verbs.SET.name)


def read_ruling(campaign: Campaign, text: str) -> Ruling:
    """Raises `Refused` for a near miss, which would else go out as text and change nothing."""
    names, effects = verbs.names_of(campaign), list[Order]()

    def take(found: re.Match[str]) -> str:
        effect = _effect(" ".join(found[1].split()), names)
        effects.extend([effect] if effect else [])
        return "" if effect else found[0]

    return Ruling(_BRACKETS.sub(take, text).strip(), tuple(effects))


def _effect(typed: str, names: Sequence[Name]) -> Order | None:
    verb, _, rest = typed.partition(" ")
    verb = verb.lower()
    if verb in _LEDGER_VERBS and re.search(r"\d", rest):
        args = _setting(rest, names) if verb == verbs.SET.name else _change(rest, names)
        if args is None:
            raise Refused("effect_unclear", typed=typed, players=[name.value for name in names])
        return Order(verb, args)
    if verb in _LEDGER_VERBS and match_name(rest, names).exact and " " in rest and "'s " not in rest:
        raise Refused("effect_unclear", typed=typed, players=[name.value for name in names])
    if verb == verbs.ROLL.name and (roll := next(rolls_in(typed), None)):
        notation.spelt(roll.text("dice"))
        return roll
    if verb == verbs.REMOVE.name and whole_match(rest, names):
        return Order(verb, {"who": _players(typed, rest, names)[0]})
    if ending := _ENDING.fullmatch(typed):
        winners = ending["winners"]
        return Order(END_THE_GAME.name, {"winners": _players(typed, winners, names)} if winners else {})
    return None


def _players(typed: str, part: str, names: Sequence[Name]) -> list[str]:
    found = [match.sure or "" if match else "" for match in matches_in(part, names)]
    if not all(found):
        raise Refused("effect_unclear", typed=typed, players=[name.value for name in names])
    return found


def _change(rest: str, names: Sequence[Name]) -> dict[str, Value] | None:
    if not (found := _CHANGE.fullmatch(rest)):
        return None
    if not found["who"]:
        return _entry(found)
    match = whole_match(found["who"], names)
    return {"who": match.sure, **_entry(found)} if match and match.sure else None


def _setting(rest: str, names: Sequence[Name]) -> dict[str, Value] | None:
    """With no name, the thing is one word: in "Zed stability 4", Zed is more likely a slip than a thing."""
    match = match_name(rest, names, announced=True)
    after = re.sub(r"^['’]s\b", "", rest[match.length :]).strip()
    if match.sure and (found := _SETTING.fullmatch(after)):
        return {"who": match.sure, **_entry(found)}
    found = _SETTING.fullmatch(rest)
    return _entry(found) if found and not match.exact and " " not in found["thing"].strip() else None


def _entry(found: re.Match[str]) -> dict[str, Value]:
    return {"amount": int(found["amount"].replace(",", "")), "thing": found["thing"].strip().lower()}
