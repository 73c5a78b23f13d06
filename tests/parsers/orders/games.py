"""The five games' own grammars, as one player has each when play begins."""

from functools import cache
from pathlib import Path

from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import Line, Scenario, read_scenarios
from pbp.texts import Texts
from tests.parsers.orders.grammars import read

SCENARIOS = Path(__file__).parents[2] / "scenarios"
OPENINGS = {
    "trekongedommer": ("Ebba", "table.inc"),
    "paigeturne": ("Ada", "table.inc", "start.inc"),
    "echo-deep": ("Ada", "day-one.inc"),
    "underdark": ("Ada", "small.inc"),
    "crown": ("Ada", "table.inc", "four.inc"),
}


@cache
def grammar_of(game):
    seat, *files = OPENINGS[game]
    lines = [line for file in files for line in read_scenarios(SCENARIOS / game / file)[0].lines]
    loaded = Run(Scenario(game, [Line(SCENARIOS, 0, f"game {game}"), *lines]), Texts()).stage.game
    return loaded.grammar(loaded.seat(seat))


def read_in(game, text, *, in_thread=False, context=None):
    """As `read`, but any doubt is just "?"."""
    reading = read(text, grammar_of(game), in_thread=in_thread, context=context)
    return "?" if reading.startswith("?") else reading
