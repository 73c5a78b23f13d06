"""Two domains of one name are "Ada's Pit" and "Bo's Pit" in the state, which would tell each of the other.

So a Lord knows the first of them that they see as "Pit". All that passes to or from them is renamed here.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from engines.echo_deep.state import State
from engines.events import Note

T = TypeVar("T")


def as_known(state: State, audience: object, thing: T) -> T:
    names = _plain_names(state, audience)
    return _renamed(thing, names) if names else thing


def as_meant(state: State, seat: str, thing: T) -> T:
    names = {plain: zone for zone, plain in _plain_names(state, seat).items()}
    return _renamed(thing, names) if names else thing


def _plain_names(state: State, audience: object) -> dict[str, str]:
    known = state.lords[audience].known if isinstance(audience, str) else {}
    taken, names = {zone.casefold() for zone in known}, {}
    for zone, memory in known.items():
        if memory.zone.domain_of:
            plain = state.lords[memory.zone.domain_of].sheet.domain_name
            if plain.casefold() not in taken:
                names[zone] = plain
                taken.add(plain.casefold())
    return names


def _renamed(thing: Any, names: Mapping[str, str]) -> Any:
    match thing:
        case Note(macro="narrated"):  # A suggested narration names zones as the GM knows them.
            words = str(thing.facts["narration"])
            for zone, plain in names.items():
                words = words.replace(zone, plain)
            return Note(thing.macro, narration=words)
        case Note():
            return Note(thing.macro, **{key: _renamed(fact, names) for key, fact in thing.facts.items()})
        case str():
            return names.get(thing, thing)
        case dict():
            return {_renamed(key, names): _renamed(value, names) for key, value in thing.items()}
        case list() | tuple():
            return type(thing)(_renamed(item, names) for item in thing)
    if is_dataclass(thing) and not isinstance(thing, type):
        return replace(
            thing, **{one.name: _renamed(getattr(thing, one.name), names) for one in fields(thing)}
        )
    return thing
