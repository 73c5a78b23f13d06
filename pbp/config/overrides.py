"""Finds the mistakes in a GM's own templates, which would otherwise show at a deadline, or never."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import Environment, TemplateSyntaxError, meta, nodes

from parsers.settings import unknown
from pbp.catalog import find_engine, game_ids, package_folder
from pbp.problem import Problem
from pbp.texts import BUILT_IN
from pbp.texts.macros import counted, listed, signed

Arguments = dict[str, list[str]]
"""Each macro's arguments, by its name."""

_JINJA = Environment()
_JINJA.filters |= {"listed": listed, "counted": counted, "signed": signed}


@dataclass
class Overrides:
    replaced: int = 0
    """How many of our macros they replace."""
    warnings: list[str] = field(default_factory=list)
    """Of macros that are not used. An upgrade can bring that about, and the game goes on with ours."""


def check_overrides(root: Path) -> Overrides:
    folders, found = _our_folders(), Overrides()
    for path in _files(root):
        folder = path.parent.relative_to(root).as_posix()
        if folder not in folders or path.suffix != ".j2":
            raise Problem(
                f"{path} is never read. A template ends in .j2, and lies in one of: {', '.join(folders)}."
            )
        ours = {name: takes for place in folders[folder] for name, takes in _macros_in(place).items()}
        _check_file(path, ours, found)
    return found


def _files(root: Path) -> Iterator[Path]:
    """Less hidden files and editors' backups."""
    for path in sorted(root.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(root).parts)
        if ".j2" in path.name.lower() and not (hidden or path.name.endswith(("~", ".bak"))):
            yield path


def _our_folders() -> dict[str, list[Path]]:
    """For each folder that a GM may have, where the macros that it can replace are."""
    shared = BUILT_IN / "shared"
    games = {
        game: [shared, BUILT_IN / game, package_folder(find_engine(game)) / "templates" / game]
        for game in game_ids()
    }
    return {"referee": [BUILT_IN / "referee"], "shared": [shared], **games}


def _check_file(path: Path, ours: Arguments, found: Overrides) -> None:
    try:
        tree = _parse(path)
        undefined = meta.find_undeclared_variables(tree) - {"say"}
    except TemplateSyntaxError as fault:
        raise Problem(f"{path}, line {fault.lineno}: {fault.message}") from None
    except UnicodeDecodeError:
        raise Problem(f"{path} must be saved as UTF-8.") from None
    used = [node for node in tree.find_all(nodes.Name) if node.ctx == "load"]
    theirs = list(tree.find_all(nodes.Macro))
    for node in used:
        if node.name in undefined - {macro.name for macro in theirs}:
            raise Problem(f'{path}, line {node.lineno}: "{node.name}" is not given to this macro.')
    for macro in theirs:
        place, takes = f"{path}, line {macro.lineno}", ours.get(macro.name)
        if takes is None and all(node.name != macro.name for node in used):
            cause = unknown("macro", macro.name, ours).partition(" Choose from")[0]
            found.warnings.append(f"{place}: {cause} Yours is never used.")
        elif takes is not None and not set(takes) <= {argument.name for argument in macro.args}:
            start = f"{macro.name}({', '.join(takes)})"
            found.warnings.append(f"{place}: the macro must start {start}. Until it does, ours is used.")
        elif takes is not None:
            found.replaced += 1


def _macros_in(folder: Path) -> Arguments:
    macros = (macro for path in sorted(folder.glob("*.j2")) for macro in _parse(path).find_all(nodes.Macro))
    return {macro.name: [argument.name for argument in macro.args] for macro in macros}


def _parse(path: Path) -> nodes.Template:
    return _JINJA.parse(path.read_text(encoding="utf-8-sig"))
