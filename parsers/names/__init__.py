"""Finds which player, area, hero or unit a typed name means: none, one or several."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Name:
    value: str
    aliases: tuple[str, ...] = ()
