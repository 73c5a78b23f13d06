"""A page holds a secret only if its request names it, so that a screen can be shared or a page saved."""

from urllib.parse import urlencode

from flask import request

EVERYTHING = "all"


def asked_for(key: str) -> bool:
    return not {key, EVERYTHING}.isdisjoint(request.values.getlist("show"))


def asking_for(key: str) -> str:
    """The address of this page with one more secret on it."""
    query = urlencode([*request.args.items(multi=True), ("show", key)])
    return f"{request.script_root}{request.path}?{query}#{key}"
