"""One namespace of Jinja macros."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import (
    BytecodeCache,
    Environment,
    FileSystemLoader,
    StrictUndefined,
    TemplateRuntimeError,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from engines.events import Note
from pbp.faults import log
from pbp.problem import Problem

_BLANK_LINES = re.compile(r"\n{3,}")
_OF_EVERY_DICT = frozenset(dir(dict))


class MissingMacro(Problem):
    """Its message holds nothing of any game's secrets, so it can be logged."""


class Macros:
    """A macro in an earlier folder, and then in an earlier root, hides those of its name further on."""

    def __init__(self, roots: Sequence[Path], folders: Sequence[str]) -> None:
        self._folder, self._warned = folders[0], set[str]()
        self._macros: dict[str, list[Callable[..., str]]] = {}
        for folder in folders:
            for place, root in enumerate(roots):
                # Imports look no further up, so a GM's file hides only the macros that it defines.
                environment = environment_for(roots[place:])
                environment.globals["say"] = self.say
                for path in sorted((root / folder).glob("*.j2")):
                    for name, macro in _macros_of(environment, folder, path).items():
                        self._macros.setdefault(name, []).append(macro)

    def knows(self, macro: str) -> bool:
        return macro in self._macros

    def say(self, note: Note) -> Markup:
        if not self.knows(note.macro):
            wanted = f"{note.macro}({', '.join(note.facts)})"
            raise MissingMacro(f"no .j2 file in templates/{self._folder} has the macro {wanted}.")
        words = self._words(note)
        return Markup(_BLANK_LINES.sub("\n\n", words).strip())

    def _words(self, note: Note) -> str:
        """An override that no longer fits what it is given gives way to the macro that it hides."""
        *overrides, ours = self._macros[note.macro]
        for override in overrides:
            try:
                return override(**note.facts)
            except (TypeError, TemplateRuntimeError):
                if note.macro not in self._warned:
                    self._warned.add(note.macro)
                    log.warning("Your macro %s failed, so pbp's own is used. See: pbp check", note.macro)
        return ours(**note.facts)


class _Compiled(BytecodeCache):
    """Compiling is most of the cost of a template, so a process does it once for each text."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


COMPILED = _Compiled()


class _Environment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Views are dicts, whose keys Jinja would reach only by way of an `AttributeError`."""
        if type(obj) is dict and attribute in obj and attribute not in _OF_EVERY_DICT:
            return obj[attribute]
        return super().getattr(obj, attribute)


def environment_for(roots: Sequence[Path]) -> Environment:
    environment = _Environment(
        loader=FileSystemLoader(roots, encoding="utf-8-sig"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
        auto_reload=False,
        bytecode_cache=COMPILED,
    )
    environment.filters |= {"listed": listed, "counted": counted, "signed": signed}
    return environment


def _macros_of(environment: Environment, folder: str, path: Path) -> dict[str, Callable[..., str]]:
    try:
        module = environment.get_template(f"{folder}/{path.name}").module
    except TemplateSyntaxError as fault:
        raise Problem(f"{path}, line {fault.lineno}: {fault.message}") from None
    except UnicodeDecodeError:
        raise Problem(f"{path} must be saved as UTF-8.") from None
    return {name: macro for name, macro in vars(module).items() if isinstance(macro, Macro)}


def listed(items: Iterable[object], last: str = "and") -> Markup:
    *most, final = [escape(item) for item in items] or [Markup()]
    return Markup(f"{', '.join(most)} {last} {final}") if most else final


def counted(number: float, one: str, many: str = "") -> str:
    return f"{number:g} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}"
