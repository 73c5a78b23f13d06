"""Finds the games: each package under `engines`, and the entry point group `pbp.engines`."""

import importlib
import pkgutil
import sys
import traceback
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

import engines
from engines.contract import Engine
from parsers.settings import unknown
from pbp.problem import Problem

GROUP = "pbp.engines"
_DECLARED = ("id", "title", "state_type", "rules_type")


def game_ids() -> list[str]:
    return sorted({*_built_in(), *entry_points(group=GROUP).names})


def is_built_in(game_id: str) -> bool:
    return game_id in _built_in()


@cache
def find_engine(game_id: str) -> Engine[Any]:
    if is_built_in(game_id):
        engine = importlib.import_module(f"engines.{_built_in()[game_id]}").ENGINE
    elif game_id in game_ids():
        engine = _loaded(entry_points(group=GROUP)[game_id])
    else:
        raise Problem(unknown("game", game_id, game_ids()))
    if not isinstance(engine, Engine):
        raise _broken(game_id, "its entry point must name an instance of a subclass of Engine")
    if missing := [name for name in _DECLARED if not hasattr(engine, name)]:
        raise _broken(game_id, f"its engine does not set {', '.join(missing)}")
    if engine.id != game_id:
        raise _broken(game_id, f'its engine has the id "{engine.id}", and the two must be the same')
    return engine


def package_folder(engine: Engine[Any]) -> Path:
    return Path(str(sys.modules[type(engine).__module__].__file__)).parent


def default_setup(engine: Engine[Any]) -> str:
    path = package_folder(engine) / "setup.toml"
    return path.read_text(encoding="utf-8") if path.exists() else ""


def _built_in() -> dict[str, str]:
    packages = (module.name for module in pkgutil.iter_modules(engines.__path__) if module.ispkg)
    return {package.replace("_", "-"): package for package in packages}


def _loaded(entry_point: EntryPoint) -> object:
    try:
        return entry_point.load()
    except Exception as fault:  # someone else's code, which may raise anything
        modules = [frame for frame in traceback.extract_tb(fault.__traceback__) if frame.name == "<module>"]
        place = f"{modules[-1].filename}, line {modules[-1].lineno}" if modules else entry_point.value
        raise _broken(entry_point.name, f"{place}: {type(fault).__name__}: {fault}") from None


def _broken(game_id: str, why: str) -> Problem:
    return Problem(f"the game {game_id} is installed, but cannot be used: {why}.")
