from pathlib import Path

from engines.paigeturne import picture
from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import Scenario, read_scenarios
from pbp.texts import Texts

KINGDOM = Path(__file__).parents[3] / "scenarios" / "paigeturne"


def test_the_map_with_a_ruling_shows_where_the_moves_have_led(monkeypatch):
    def where_wren_is(view):
        found = (region for region in view["regions"] for unit in region["units"] if unit["name"] == "Wren")
        return next(found, {"name": ""})["name"].encode()

    monkeypatch.setattr(picture, "draw", where_wren_is)
    lines = [line for file in ("table.inc", "start.inc") for line in read_scenarios(KINGDOM / file)[0].lines]
    stage = Run(Scenario("", lines), Texts(), draws=True).stage
    stage.mail("Ada", "Wren travels to the Fens and explores")
    stage.run_to_deadline()
    assert stage.game.engine.facts(stage.game.state)["Ada.Wren.region"] == "Greenhollow"
    assert [told.letter.picture for told in stage.told if told.letter.review_ids][-1] == b"Fens"
