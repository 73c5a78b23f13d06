"""Finds the games: each package under `engines`, and the entry point group `pbp.engines`."""

import importlib
import pkgutil
import sys
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import engines
from engines.contract import Engine
from parsers.settings import unknown
from pbp.problem import Problem


def game_ids() -> list[str]:
    return sorted({*_built_in(), *entry_points(group="pbp.engines").names})


@cache
def find_engine(game_id: str) -> Engine[Any]:
    if game_id in _built_in():
        engine = importlib.import_module(f"engines.{_built_in()[game_id]}").ENGINE
    elif game_id in game_ids():
        engine = entry_points(group="pbp.engines")[game_id].load()
    else:
        raise Problem(unknown("game", game_id, game_ids()))
    if not isinstance(engine, Engine):
        raise Problem(f"the game {game_id} is installed, but what it offers is no Engine.")
    return engine


def package_folder(engine: Engine[Any]) -> Path:
    return Path(str(sys.modules[type(engine).__module__].__file__)).parent


def default_setup(engine: Engine[Any]) -> str:
    path = package_folder(engine) / "setup.toml"
    return path.read_text(encoding="utf-8") if path.exists() else ""


def _built_in() -> dict[str, str]:
    packages = (module.name for module in pkgutil.iter_modules(engines.__path__) if module.ispkg)
    return {package.replace("_", "-"): package for package in packages}
