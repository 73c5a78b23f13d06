"""A name, and what a search for one finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Name:
    value: str
    aliases: tuple[str, ...] = ()
    """Other names for the same thing: a replaced player's account, a remembered nickname."""


@dataclass(frozen=True)
class NameMatch:
    sure: str | None
    """The one clear best."""
    fits: tuple[str, ...]
    """None, one or several that fit well. One alone is not sure if it was typed as an ordinary word."""
    ranked: tuple[str, ...]
    """Every value, best first."""
    length: int
    """How many of the typed characters the name took. If none fits, those of the first word."""
    exact: bool = False
    """It was typed in full, give or take case, accents, spaces and punctuation."""
