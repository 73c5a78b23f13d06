import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.sheets import UNLABELLED, Field, read_sheet

LABELS = {
    "name": (),
    "race": ("species",),
    "description": ("looks",),
    "fear": (),
    "ship": (),
    "ship name": (),
    "crew": ("crew member",),
}


def read(text):
    return [(field.label, field.value) for field in read_sheet(text, LABELS)]


@pytest.mark.parametrize(
    "line",
    [
        "Name: Ada",
        "name:Ada",
        "NAME = Ada",
        "Name - Ada",
        "Name—Ada",
        "Name： Ada",
        "[b]Name:[/b] Ada",
        "[B]Name[/B]: Ada",
        "[b]Name[/b] Ada",
        "[color=#aa0000][b][u]Name:[/u][/b][/color] [i]Ada[/i]",
        "**Name:** Ada",
        "**Name** Ada",
        "*Name*: _Ada_",
        "## Name\nAda",
        "- Name: Ada",
        "• Name: Ada",
        "1. Name: Ada",
        "[list][*]Name: Ada[/list]",
        "Name:\r\n\r\n\u00a0Ada\r\n",
        "\ufeffName: Ada",
        "Nmae: Ada",
        "My name (in full): Ada",
        "Name: Ada [img]https://example.org/ada.png[/img]\n-----",
    ],
)
def test_a_label_reads_however_it_is_dressed(line):
    assert read(line) == [("name", "Ada")]


def test_fields_keep_the_order_written_and_take_other_spellings():
    assert read("Species: elf\nDiscripton: tall\nName: Ada") == [
        ("race", "elf"),
        ("description", "tall"),
        ("name", "Ada"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Name: Ada | Race: elf",
        "name: Ada, race: elf",
        "Name: Ada Race: elf",
        "[b]Name:[/b] Ada [b]race[/b]: elf",
    ],
)
def test_several_labels_share_a_line(line):
    assert read(line) == [("name", "Ada"), ("race", "elf")]


def test_the_longest_label_wins():
    assert read("Race: elf Ship's Name: Gull") == [("race", "elf"), ("ship name", "Gull")]


def test_a_number_before_a_label_stays_with_its_own_field():
    assert read("Crew: 12 Race: elf") == [("crew", "12"), ("race", "elf")]


def test_a_value_runs_over_paragraphs():
    fields = read_sheet("Looks: Tall.\n\n\n\nGrey, too.\nAge: 40\nRace: elf", LABELS)
    assert fields[0] == Field("description", "Tall.\n\nGrey, too.\nAge: 40")
    assert fields[0].first_line == "Tall."


@pytest.mark.parametrize(
    "prose", ["She has one fear: bees.", "Fear is her trade.", "Fear.", "Face: round", "Rack", "[sic] 2 * 3"]
)
def test_prose_is_not_taken_for_a_label(prose):
    assert read(f"Looks: Tall.\n{prose}") == [("description", f"Tall.\n{prose}")]


def test_labels_repeat_and_may_be_numbered():
    assert read("Crew member #1: Bo\nSecond crew member: Cy\nCrew 3\nDi") == [
        ("crew", "Bo"),
        ("crew", "Cy"),
        ("crew", "Di"),
    ]


def test_a_label_is_kept_as_it_was_typed():
    assert [field.typed for field in read_sheet("Crew 12\nName: Ada, rcae: elf", LABELS)] == [
        "Crew 12",
        "Name",
        "rcae",
    ]


def test_a_hider_title_is_a_heading_and_its_end_closes_the_field():
    assert read('Hello!\n[hider="The Ship"][b]Name:[/b] Gull[/hider]Thanks.') == [
        (UNLABELLED, "Hello!"),
        ("ship", ""),
        ("name", "Gull"),
        (UNLABELLED, "Thanks."),
    ]


def test_a_hider_title_that_is_no_label_is_kept_as_text():
    assert read("Crew:\n[spoiler=Old Bo]Race: dwarf[/spoiler]") == [("crew", "Old Bo"), ("race", "dwarf")]


@given(st.lists(st.sampled_from([*LABELS, ":", "[b]", "**", "[hider=", "]", "\n", " ", "-", "x", "\x01"])))
def test_any_text_gives_known_labels_and_no_control_characters(pieces):
    for label, value in read("".join(pieces)):
        assert label in (*LABELS, UNLABELLED)
        assert value.replace("\n", "").isprintable()
