"""One file for each kind of forum. Each defines `FORUM`, and is found by being here."""

import pkgutil
from functools import cache
from importlib import import_module

from parsers.forums.forum import Forum


@cache
def forums() -> dict[str, Forum]:
    found = [import_module(f"{__name__}.{module.name}").FORUM for module in pkgutil.iter_modules(__path__)]
    return {forum.name: forum for forum in found}
