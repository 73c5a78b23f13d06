"""A macro that is seldom used must not wait for a player to find its fault."""

import ast
from pathlib import Path

import pytest
from jinja2 import ChainableUndefined, meta, nodes

import pbp
from pbp.catalog import game_ids
from pbp.texts import BUILT_IN
from pbp.texts.macros import environment_for

FILES = sorted(path.relative_to(BUILT_IN).as_posix() for path in BUILT_IN.glob("*/*.j2"))


class Anything(int):
    """Stands for any fact: a number, a name, a list of them, a mapping or a view."""

    def __getattr__(self, name):
        if name.startswith(("__", "jinja_")) or name in ("unsafe_callable", "alters_data"):
            raise AttributeError(name)
        return self

    def __getitem__(self, key):
        return self

    def __call__(self, *given, **named):
        return self

    def __radd__(self, other):
        return other

    def __iter__(self):
        return iter(())

    def __len__(self):
        return 0

    def __contains__(self, other):
        return bool(self)


def environment():
    made = environment_for([BUILT_IN])
    made.globals["say"] = lambda note: "said"
    return made


def macros_in(name):
    return list(environment().parse((BUILT_IN / name).read_text("utf-8")).find_all(nodes.Macro))


def test_every_folder_is_covered():
    assert {name.partition("/")[0] for name in FILES} >= {"referee", "shared", *game_ids()}


@pytest.mark.parametrize("name", FILES)
def test_no_branch_of_any_macro_uses_a_name_that_it_is_not_given(name):
    tree = environment().parse((BUILT_IN / name).read_text("utf-8"))
    # Jinja also lists a name that every branch of an `if` sets.
    set_here = {
        node.target.name for node in tree.find_all(nodes.Assign) if isinstance(node.target, nodes.Name)
    }
    assert (
        meta.find_undeclared_variables(tree) - set_here - {macro.name for macro in macros_in(name)} == set()
    )


@pytest.mark.parametrize("name", FILES)
def test_every_macro_renders(name):
    made = environment()
    made.undefined = ChainableUndefined  # a stand-in is no key of a macro's own tables
    module = made.get_template(name).module
    for macro in macros_in(name):
        for fact in Anything(0), Anything(1):
            if not macro.name.startswith("_"):
                assert isinstance(getattr(module, macro.name)(*[fact] * len(macro.args)), str)


def test_the_referee_gives_each_macro_just_what_it_takes():
    takes = {macro.name: macro for name in FILES if name.startswith("referee/") for macro in macros_in(name)}
    calls = [
        (path.name, call)
        for path in Path(pbp.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "say" and call.args
        if isinstance(call.args[0], ast.Constant) and all(keyword.arg for keyword in call.keywords)
    ]
    assert len(calls) > 100
    for file, call in calls:
        macro, given = takes[call.args[0].value], {keyword.arg for keyword in call.keywords}
        names = [argument.name for argument in macro.args]
        assert set(names[: len(names) - len(macro.defaults)]) <= given <= set(names), (file, macro.name)
