"""Every file under scenarios/ is part of a game's rulebook."""

from pathlib import Path

import pytest

from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.texts import Texts

FOLDER = Path(__file__).parent / "scenarios"
TEXTS = Texts()


@pytest.mark.parametrize(
    "scenario",
    [
        pytest.param(scenario, id=f"{path.parent.name}/{path.stem}: {scenario.title}")
        for path in sorted(FOLDER.glob("*/*.txt"))
        for scenario in read_scenarios(path)
    ],
)
def test_the_scenario_holds(scenario):
    assert any(line.head.startswith("expect") for line in scenario.lines)
    assert not (failures := Run(scenario, TEXTS).failures), "\n".join(failures)
