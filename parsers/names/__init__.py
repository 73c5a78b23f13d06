"""Finds which player, area, hero or unit a typed name means: none, one or several."""

from parsers.names.match import match_name
from parsers.names.name import Name, NameMatch
from parsers.names.scan import find_names

__all__ = ["Name", "NameMatch", "find_names", "match_name"]
