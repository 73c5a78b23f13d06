"""Turns notes into words, through the macros in `templates/` and in the GM's own folder."""

from pathlib import Path
from typing import Any

import templates
from engines.contract import Engine
from pbp.catalog import package_folder
from pbp.texts.voice import Voice

BUILT_IN = Path(templates.__file__).parent


class Texts:
    def __init__(self, overrides: Path | None = None) -> None:
        self.roots = [overrides, BUILT_IN] if overrides else [BUILT_IN]
        self._games: dict[str, Voice] = {}
        self.referee = Voice(self.roots, ["referee"])

    def game(self, engine: Engine[Any]) -> Voice:
        """A game from another distribution keeps its folder in `templates/` inside its own package."""
        if engine.id not in self._games:
            roots = [*self.roots, package_folder(engine) / "templates"]
            self._games[engine.id] = Voice(roots, [engine.id, "shared"])
        return self._games[engine.id]
