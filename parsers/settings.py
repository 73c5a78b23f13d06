"""Reads settings typed as text, in a config file or as house rules, into the fields of a dataclass."""

import dataclasses
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from rapidfuzz import fuzz, process

from parsers.limits import Unreadable

Setting = bool | int | float | str

_YES = ("yes", "true", "on", "1")
_NO = ("no", "false", "off", "0")


def read_settings(shape: type[Any], texts: Mapping[str, str]) -> dict[str, Setting]:
    """Only the fields that `texts` names. Raises `Unreadable` for an unknown name or a wrong value."""
    plain, bounded = get_type_hints(shape), get_type_hints(shape, include_extras=True)
    values: dict[str, Setting] = {}
    for name, text in texts.items():
        if name not in setting_names(shape):
            raise Unreadable(unknown("setting", name, setting_names(shape)))
        try:
            values[name] = msgspec.convert(_value(plain[name], text.strip()), bounded[name])
        except (ValueError, msgspec.ValidationError) as fault:
            raise Unreadable(f'{name} = "{text.strip()}": {_in_plain_words(str(fault))}.') from None
    return values


def setting_names(shape: type[Any]) -> list[str]:
    return [field.name for field in dataclasses.fields(shape)]


def unknown(what: str, typed: str, known: Iterable[str]) -> str:
    """Says that a word is unknown, and offers the nearest or else all."""
    choices = list(known)
    nearest = process.extractOne(typed, choices, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=70)
    offer = f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(choices) or 'none yet'}."
    return f'there is no {what} "{typed}". {offer}'


def _in_plain_words(fault: str) -> str:
    bounds = {"<=": "of at most", ">=": "of at least", ">": "above", "<": "below"}
    match = re.fullmatch(r"Expected `\w+` ([<>]=?) ([\d.]+)", fault)
    return f"write a number {bounds[match[1]]} {float(match[2]):g}" if match else fault


def _value(kind: Any, text: str) -> Setting:
    if kind is bool:
        if text.lower() not in _YES + _NO:
            raise ValueError("write yes or no")
        return text.lower() in _YES
    if get_origin(kind) is Literal:
        choices: dict[str, Setting] = {_plain(str(choice)): choice for choice in get_args(kind)}
        if _plain(text) not in choices:
            raise ValueError(f"choose from {', '.join(map(str, get_args(kind)))}")
        return choices[_plain(text)]
    return _number(kind, text) if kind in (int, float) else text


def _plain(choice: str) -> str:
    return "".join(filter(str.isalnum, choice.casefold()))


def _number(kind: type[int] | type[float], text: str) -> float:
    try:
        number = kind(text)
    except ValueError:
        number = -1
    if number < 0 or not math.isfinite(number):
        raise ValueError(
            "write a whole number, 0 or more" if kind is int else "write a number, such as 12 or 1.5"
        )
    return number
