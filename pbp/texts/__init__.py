"""Turns notes into words, through the macros in `templates/` and in the GM's own folder."""

from pathlib import Path
from typing import Any

import templates
from engines.contract import Engine
from pbp.catalog import is_built_in, package_folder
from pbp.texts.macros import Macros, MissingMacro, listed

BUILT_IN = Path(templates.__file__).parent
EVERY_GAME_HAS = ("rules", "status", "standing", "overview")


class Texts:
    def __init__(self, overrides: Path | None = None) -> None:
        self.roots = [overrides, BUILT_IN] if overrides else [BUILT_IN]
        self._games: dict[str, Macros] = {}
        self.referee = Macros(self.roots, ["referee"])

    def game(self, engine: Engine[Any]) -> Macros:
        """A game from another distribution keeps its folder in `templates/` inside its own package."""
        if engine.id not in self._games:
            own = package_folder(engine) / "templates"
            macros = Macros([*self.roots, own], [engine.id, "shared"])
            if missing := [macro for macro in EVERY_GAME_HAS if not macros.knows(macro)]:
                folder = (BUILT_IN if is_built_in(engine.id) else own) / engine.id
                raise MissingMacro(f"{engine.title} needs a macro for {listed(missing)} in {folder}/*.j2.")
            self._games[engine.id] = macros
        return self._games[engine.id]
