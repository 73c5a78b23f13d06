"""Copies a state, to try orders out on."""

from typing import TypeVar

import msgspec

T = TypeVar("T")


def copy_of(state: T) -> T:
    """By way of JSON, which every state survives, since that is many times faster than `deepcopy`."""
    return msgspec.json.decode(msgspec.json.encode(state), type=type(state))
