"""Puts plain orders inside words that should, or should not, keep them from counting."""

import sys
import tomllib
from pathlib import Path

from tests.first_sight.score import HERE
from tests.parsers.orders.games import read_in

ORDERS = {"trekongedommer": "kill Hugo", "paigeturne": "Wren forages", "underdark": "build walls in Gate"}


def share_obeyed(wrappers):
    obeyed = [
        read_in(game, order) in read_in(game, wrapper.replace("{}", order))
        for wrapper in wrappers
        for game, order in ORDERS.items()
    ]
    return sum(obeyed) / len(obeyed)


if __name__ == "__main__":
    for path in [Path(arg) for arg in sys.argv[1:]] or sorted((HERE / "wrappers").glob("*.toml")):
        sets = tomllib.loads(path.read_text(encoding="utf-8"))
        print(
            path.stem,
            *(f"{share_obeyed(sets[kind]):.0%} of {len(sets[kind])} {kind}," for kind in sets),
            "obeyed",
        )
