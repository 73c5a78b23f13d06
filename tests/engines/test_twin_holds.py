"""A forged or unclear order holds a deadline alike in two games that differ only in a secret."""

from pathlib import Path

import pytest

from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.store.reviews import Holding
from pbp.texts import Texts

SCENARIOS = Path(__file__).parents[1] / "scenarios"
TEXTS = Texts()

OTHERS = "Hakon Helga Hugo Hilde Erik Ebba Egil Elsa Magnus Mads Mona"
CONTEST = f"game trekongedommer\nseats {OTHERS} {{}}\nrule first_phase = night"
TOWN = "game mafia\nseats Anna {} Dmitri Elif Farid Greta\nrule first_phase = night\nsetup: 2x Goon, 5x VT"
KINGS = (
    f"include {SCENARIOS}/crown/table.inc\ninclude {SCENARIOS}/crown/three.inc\n"
    "gm decrees: [move Ada to H5] [crown Ada] [move Bo to I6]\nAda mails: move to {} and send a decoy to {}"
)
LORDS = (
    (SCENARIOS / "echo-deep/sheets.inc").read_text().replace("ring.toml", f"{SCENARIOS}/echo-deep/ring.toml")
)
REALMS = (
    f"include {SCENARIOS}/paigeturne/table.inc\ninclude {SCENARIOS}/paigeturne/start.inc\nAda mails: {{}}"
)
CAVES = f"game underdark\ninclude {SCENARIOS}/underdark/small.inc\nBors mails: occupy Hollow with {{}} men"

# For each game: two openings that differ in a secret, and what is then sent.
TWINS = {
    "trekongedommer": (
        [CONTEST.format(last) for last in ("Mira Dagny", "Dagny Mira")],
        [
            "forged Dagny: kill Hugo, scan Erik and scan Mads",  # with two stones, only Dod can afford it
            "forged Dagny: kill Hugo\nDagny mails: scan Erik",
            "forged Dagny: cancel my kill",
            "forged Dagny: Lovely weather.",
            "forged Dagny: protect my king",  # Dod has none
            "Dagny mails: scan Erik, scan Mads and kill E",
            "Hugo mails: kill Dagny if she is quiet",  # nothing comes of an attack on Dod
        ],
    ),
    "mafia": (
        [TOWN.format(pair) for pair in ("Boris Clara", "Clara Boris")],
        [
            "forged Boris: kill Greta",
            "forged Boris: no action; cancel the kill and the block",
            "forged Boris: team: whom tonight?",
            "forged Boris: no kill\nBoris mails: kill Greta or Elif\nBoris mails: no",
            "Boris mails: kill Greta or Elif",
        ],
    ),
    "crown": (
        [KINGS.format(*squares) for squares in (("H8", "K5"), ("K5", "H8"))],
        ["forged Bo: shoot the king at H8", "Bo mails: move to H8 or K5", "forged Ada: move to H9"],
    ),
    "echo-deep": (
        [f"game echo-deep\n{LORDS.replace('Grik', name)}deadline\ngm agrees" for name in ("Grik", "Snag")],
        ["forged Ada: Grik goes to the Mines", "Ada mails: Vex goes to the Mines or the Vault"],
    ),
    "paigeturne": (
        [REALMS.format(orders) for orders in ("rule", "raise levies")],
        ["forged Ada: rule", "forged Ada: give Bo 900 silver", "Bo mails: give Ada 1 food or 1 crafts"],
    ),
    "underdark": (
        [CAVES.format(men) for men in (3, 4)],
        [
            "forged Bors: occupy Hollow with 3 men\nAda mails: pass",
            "Ada mails: occupy Hollow with 3 or 4 men",
        ],
    ),
}


def held(path, lines):
    """The open reviews, and then the phase, its hold and when that ends, once the deadline has come."""
    path.write_text(f"scenario twin\n{lines}\n")
    stage = Run(read_scenarios(path)[0], TEXTS).stage
    kinds = [review.kind for review in stage.game.open_reviews() if review.hold is not Holding.NEVER]
    stage.run_to_deadline()
    return kinds, stage.game.phase.name, stage.game.phase.hold, stage.game.record.wake_at


@pytest.mark.parametrize(("game", "sent"), [(game, sent) for game in TWINS for sent in TWINS[game][1]])
def test_a_hold_and_its_length_do_not_depend_on_a_secret(tmp_path, game, sent):
    openings, _ = TWINS[game]
    one, other = (held(tmp_path / "twin.txt", f"{opening}\n{sent}") for opening in openings)
    assert one == other


def test_a_forged_order_does_hold_the_deadline_until_its_seat_disowns_it(tmp_path):
    opening = f"{TWINS['trekongedommer'][0][1]}\nforged Dagny: kill Hugo"
    for answer, phase in ("", "Night 0"), ("\nDagny mails: no", "Day 1"):
        assert held(tmp_path / "game.txt", opening + answer)[1] == phase
