from dataclasses import replace
from random import Random

import networkx
import pytest

from engines.echo_deep import ENGINE
from engines.events import Refused
from engines.rulings import Ruling, Rulings
from engines.table import BadSetup
from parsers.orders.order import Order
from tests.engines.random_play import dice_for, play_randomly, table_for


def table(**changes):
    return replace(table_for(ENGINE, Random(0)), **changes)


@pytest.mark.parametrize("seed", range(20))
def test_the_map_joins_every_zone_and_holds_each_desire_abroad(seed):
    zones = ENGINE.start(table(), dice_for(seed), Rulings()).state.zones
    graph = networkx.Graph({name: list(zone.exits.values()) for name, zone in zones.items()})
    assert len(zones) == 3 * 4
    assert networkx.is_connected(graph)
    assert sum(zone.ritual_site for zone in zones.values()) == 2
    desires = [(seat, zone.domain_of) for zone in zones.values() for seat in zone.desires]
    assert sorted(seat for seat, _ in desires) == sorted(ENGINE.cast.players)
    assert all(seat != owner for seat, owner in desires)


def test_players_who_send_the_same_sheet_share_zones_but_not_domains():
    sheet = table().entries["Maren"]
    twins = table(players=["Ada", "Bo"], entries={"Ada": sheet, "Bo": sheet})
    assert set(ENGINE.start(twins, dice_for(0), Rulings()).state.zones) == {
        *("Ada's Drowned Library", "Bo's Drowned Library"),
        *("Candle Caves", "Weeping Gallery", "Rat Market"),
    }


def test_the_gm_cannot_start_with_a_map_in_pieces():
    exits = ENGINE.start(table(), dice_for(0), Rulings()).state.zones["Cinder Hall"].exits
    cuts = tuple(Order("disconnect", {"zone": "Cinder Hall", "other": other}) for other in exits.values())
    with pytest.raises(Refused, match="map_in_pieces"):
        ENGINE.start(table(), dice_for(0), Rulings({"map": Ruling(effects=cuts)}))


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"rules": {"battle_rounds": 0}}, "battle_rounds"),
        ({"rules": {"deadlines": "often"}}, "deadlines"),
        ({"setup": 'passages = [["door", "door"]]'}, "passages"),
        ({"setup": "passages = []\nritual_sights = 1"}, "ritual_sights"),
        ({"setup": "passages = []\nritual_sites = -1"}, "ritual_sites"),
    ],
)
def test_a_wrong_setup_is_refused_by_its_key(changes, named):
    with pytest.raises(BadSetup, match=named):
        ENGINE.seat_counts(table(**changes))


def test_the_cast_plays_at_least_six_turns():
    *_, last = play_randomly(ENGINE, 0)
    assert last.after.day > 6
