from engines.crown import ENGINE
from engines.crown.squares import alignment, distance, offset
from engines.dice import Dice
from engines.rulings import Rulings
from engines.table import Table
from pbp.catalog import default_setup
from tests.engines.crown.matches import STAT_BLOCK


def test_four_teams_start_side_by_side_15_feet_from_the_crown_and_opposite_their_hallows():
    names = list("ABCDEFGH")
    entries = {name: [STAT_BLOCK] for name in names}
    table = Table(names, entries, {"the_king_and_i": True}, default_setup(ENGINE))
    match = ENGINE.start(table, Dice(b"teams"), Rulings()).state
    assert len({each.square for each in match.standing()}) == 8
    for each in match.standing():
        assert distance("H8", each.square) == 15
        assert distance(*(match.contenders[name].square for name in match.team(each.side))) == 5
        assert alignment("H8", each.square, offset("H8", match.hallow(each)[0])) < -0.8
