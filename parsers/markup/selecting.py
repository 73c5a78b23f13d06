"""Tells which elements a CSS selector matches. Most of ours name only classes, which needs no search."""

import re
from collections.abc import Callable
from functools import cache

from bs4 import Tag

from parsers.markup.elements import attribute
from parsers.markup.tree import Element

Matcher = Callable[[Tag | Element], bool]
BY_CLASS = re.compile(r"([a-z]*)\.([A-Za-z][\w-]*)")


def nothing(tag: Tag | Element) -> bool:
    return False


def matcher(root: Tag | Element, selector: str) -> Matcher:
    """An `Element` can be matched only `by_class`."""
    if matches := by_class(selector):
        return matches
    assert isinstance(root, Tag)
    # By identity, since two tags with the same content are equal.
    selected = {id(tag) for tag in root.select(selector)}
    return lambda tag: id(tag) in selected


@cache
def by_class(selector: str) -> Matcher | None:
    """None unless the selector is a list of such as ".quote" and "img.smilie"."""
    if not selector:
        return nothing
    parts = [BY_CLASS.fullmatch(part.strip()) for part in selector.split(",")]
    if not all(parts):
        return None
    wanted = {part.groups() for part in parts if part}

    def matches(tag: Tag | Element) -> bool:
        return "class" in tag.attrs and any(
            ("", name) in wanted or (tag.name, name) in wanted for name in attribute(tag, "class").split()
        )

    return matches
