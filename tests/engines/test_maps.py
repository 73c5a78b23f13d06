import io
from itertools import combinations, pairwise
from math import dist

import networkx
import pytest
from PIL import Image, ImageColor

from engines import maps
from engines.drawing import drawable
from engines.map_detours import CLEARANCE, way_round
from engines.map_layout import lay_out
from engines.maps import FOES, TEXT, Path, Place, colour_of, draw_map

PLACES = [Place("Fens", ["3 scouts"], colour_of(0)), Place("Moor"), Place("Peak", faint=True)]
PATHS = [Path("Fens", "Moor", "old road"), Path("Moor", "Peak")]


def opened(png):
    return Image.open(io.BytesIO(png))


def is_drawn(colour, png):
    """Over an area, and to within what the picture's palette rounds off."""
    counts = opened(png).convert("RGB").getcolors()
    return sum(count for count, drawn in counts if dist(drawn, ImageColor.getrgb(colour)) < 8) > 500


def test_the_same_map_gives_the_same_bytes():
    first = draw_map("The North", PLACES, PATHS)
    lay_out.cache_clear(), maps._draw.cache_clear()
    assert draw_map("The North", PLACES, PATHS) == first


def test_a_place_is_drawn_in_its_owners_colour():
    drawn = draw_map("The North", PLACES, PATHS)
    assert is_drawn(colour_of(0), drawn)
    assert not is_drawn(colour_of(1), drawn)


def test_the_legend_shows_an_owner_who_holds_no_place():
    assert is_drawn(colour_of(1), draw_map("", PLACES, PATHS, {"Bo": colour_of(1)}))


def test_a_place_with_a_title_does_not_show_its_name():
    assert draw_map("", [Place("Vault", title="?")], []) == draw_map("", [Place("Mine", title="?")], [])


def test_a_long_word_makes_its_box_taller_and_not_wider():
    short, long = (opened(draw_map("", [Place("Fens", [word])], [])) for word in ("m", "m" * 80))
    assert long.width == short.width
    assert long.height > short.height


@pytest.mark.parametrize("name", ["Zoë’s Sø", "Łucja", "Дмитрий", "Ωμέγα", "Nguyễn"])
def test_latin_greek_and_cyrillic_names_are_drawn_as_written(name):
    assert drawable(name) == name


def test_a_name_in_a_script_that_the_font_lacks_is_spelled_out_and_not_drawn_as_boxes():
    assert drawable("さくら 龙") == "sakura Long"
    assert draw_map("", [Place("さくら")], []) == draw_map("", [Place("sakura")], [])


def test_text_is_over_eleven_pixels_high_when_a_large_map_fills_a_phone():
    places = [Place(f"Cave {number}") for number in range(24)]
    paths = [Path(a.name, b.name) for a, b in pairwise(places)]
    assert TEXT * 343 / opened(draw_map("", places, paths)).width > 11


def test_foes_are_set_apart_from_ones_own_forces():
    assert not is_drawn(FOES, draw_map("", [Place("Fens", ["Goblins", "Trolls"])], []))
    assert is_drawn(FOES, draw_map("", [Place("Fens", ["Goblins"], foes=["Trolls"])], []))


def test_a_map_with_no_places_is_just_its_heading():
    assert opened(draw_map("Nothing yet", [], [])).format == "PNG"


@pytest.mark.parametrize("count", [1, 2, 7, 30])
def test_no_two_places_share_a_cell_or_half_of_one(count):
    cells = lay_out(count, tuple(networkx.gnm_random_graph(count, count * 4 // 3, seed=1).edges))
    assert len(cells) == count
    assert all(a[1] != b[1] or abs(a[0] - b[0]) >= 2 for a, b in combinations(cells, 2))


def test_the_places_of_a_ring_lie_next_to_their_neighbours():
    ring = tuple(networkx.cycle_graph(6).edges)
    cells = lay_out(6, ring)
    steps = {(abs(cells[a][0] - cells[b][0]), abs(cells[a][1] - cells[b][1])) for a, b in ring}
    assert steps <= {(2, 0), (1, 1)}


def test_paths_run_the_way_that_they_are_asked_to():
    east, north = ((0, 1), (1, 0)), ((0, 2), (0, -1))
    middle, eastern, northern = lay_out(3, ((0, 1), (0, 2)), (east, north))
    assert eastern == (middle[0] + 2, middle[1])
    assert northern[1] < middle[1]


def test_a_path_with_nothing_in_its_way_is_straight():
    assert way_round((0, 0), (0, 900), [(100, 400, 300, 500)]) == [(0, 0), (0, 900)]


def test_a_path_goes_round_the_nearer_side_of_a_box_in_its_way():
    corners = [(-50 - CLEARANCE, 400 - CLEARANCE), (-50 - CLEARANCE, 500 + CLEARANCE)]
    assert way_round((0, 0), (0, 900), [(-50, 400, 300, 500)]) == [(0, 0), *corners, (0, 900)]
