"""Starting a game costs as much as all the steps after it, so property tests copy a started one."""

from copy import deepcopy


def copy_of(stage):
    """It has told nobody anything yet."""
    copy = object.__new__(type(stage))
    store, texts = stage.referee.store, stage.referee.texts
    fresh = type(store)()
    store._connection().backup(fresh._connection())
    vars(copy).update(deepcopy(vars(stage), {id(store): fresh, id(texts): texts, id(stage.told): []}))
    return copy
