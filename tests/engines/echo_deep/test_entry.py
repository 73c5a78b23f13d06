import pytest

from engines.echo_deep.cast_sheets import SHEETS
from engines.echo_deep.entry import read_entry, sheet_of


def lieutenants(*texts):
    return [(each.name, each.title) for each in sheet_of(texts).lieutenants]


def zones(*texts):
    return [(each.name, each.resource, each.hazard) for each in sheet_of(texts).zones]


def faults(*texts):
    return [fault.macro for fault in read_entry(texts).faults]


@pytest.mark.parametrize("player", SHEETS)
def test_the_casts_sheets_have_no_faults(player):
    assert faults(*SHEETS[player]) == []


def test_talk_is_no_part_of_a_sheet():
    assert read_entry(["Count me in!"]).understood is None
    assert faults() == ["sheet_needed"]


@pytest.mark.parametrize(
    "text",
    [
        "Lieutenants: Grik the Scout and Vex the Necromancer",
        "Lieutenants: Grik the Scout, Vex the Necromancer",
        "Lieutenants: Grik (Scout), Vex (Necromancer)",
        "Lieutenants: Grik, the Scout; Vex, my Necromancer",
        "Lieutenants:\n1. Grik - Scout. Vex hates him.\n2. Vex - Necromancer\nThey both eat rats.",
        "Lieutenant 1: Grik\nTitle: Scout\nWhy he serves: fear\nLieutenant 2: Vex\nTitle: Necromancer",
        "Lieutenants\nName: Grik\nTitle: Scout\n\nName: Vex\nTitle: Necromancer",
        "Type: Lich\nLieutenants:\nGrik\nClass: Scout\nVex\nClass: Necromancer",
        "[b]Leiutenants:[/b] Grik is a Scout who owes me his life.\nVex is my Necromancer.",
        "Lieutenants: Grik is my Scout. He is small. Vex is my Necromancer. She is not.",
        "Lieutenants:\nGrik the Scout\nGrik is a coward.\nVex the Necromancer",
        "Lieutenants:\nGrik the Scout\nA wiry little liar.\nVex the Necromancer\nServes for the books.",
    ],
)
def test_lieutenants_are_read_however_they_are_listed(text):
    assert lieutenants(text) == [("Grik", "Scout"), ("Vex", "Necromancer")]


@pytest.mark.parametrize(
    "text",
    [
        "Zone 1: Mines\nResource: silver\nHazard: spiders\nZone 2: Fen\nResource: peat\nHazard: leeches",
        "Zones:\nMines\nResource: silver\nHazard: spiders\n\nThe Fen\nResource: peat\nHazard: leeches",
        "Zones:\nMines\nHazard: spiders\nResource: silver\nFen\nHazard: leeches\nResource: peat",
        "Zones\n- Mines. Resource: silver. Hazard: spiders.\n- Fen. Resource: peat. Hazard: leeches.",
        "Zones:\nMines: silver, if you don't mind spiders.\nFen - peat, but beware of leeches",
        "Zone: Mines\nVery old.\nResource: silver\nHazard: spiders\nZone: Fen: peat, but leeches",
        "Relic: a drum\n\nMines\nResource: silver\nHazard: spiders\n\nFen\nResource: peat\nHazard: leeches",
        "[hider=Zones][b]Name:[/b] Mines\nResource: silver\nHazard: spiders\n"
        "[b]Name:[/b] Fen\nResource: peat\nHazard: leeches[/hider]",
    ],
)
def test_zones_are_read_however_they_are_listed(text):
    assert zones(text) == [("Mines", "silver", "spiders"), ("Fen", "peat", "leeches")]


@pytest.mark.parametrize(
    ("words", "nature"),
    [
        ("Death Knight", "Warrior"),
        ("an elderly beholder", "Mage"),
        ("Mage (a dragon who reads)", "Mage"),
        ("Other: a dragon-shaped fog", "Other"),
        ("Ooze. It eats dragons.", "Other"),
    ],
)
def test_the_type_follows_the_players_first_words(words, nature):
    assert sheet_of([f"Type: {words}"]).nature == nature


def test_a_lieutenants_name_is_not_the_lords():
    assert sheet_of(["Name: Morgath\nLieutenants:\nName: Grik\nTitle: Scout"]).name == "Morgath"


def test_a_title_sent_alone_goes_to_the_lieutenant_who_lacks_one():
    assert lieutenants("Lieutenants: Grik the Scout and Vex", "Title: Cook") == [
        ("Grik", "Scout"),
        ("Vex", "Cook"),
    ]


def test_a_new_list_of_lieutenants_replaces_the_old():
    texts = ("Lieutenants: Grik the Scout and Vex the Cook", "Lieutenants: Grik the Scout and Orm the Spy")
    assert lieutenants(*texts) == [("Grik", "Scout"), ("Orm", "Spy")]


def test_a_fourth_zone_is_a_fault_until_three_are_sent_together():
    fourth = "Zone: Fen. Resource: peat. Hazard: leeches"
    assert faults(*SHEETS["Maren"], fourth) == ["zones_miscounted"]
    assert faults(*SHEETS["Maren"], fourth, "Zone: Fen\nZone: Rat Market\nZone: Candle Caves") == []


def test_a_domain_with_no_name_is_a_fault():
    assert faults(*SHEETS["Maren"], "Domain: somewhere very deep and very wet under the hills") == [
        "sheet_lacks_name"
    ]


def test_a_lieutenant_may_not_share_the_lords_name():
    assert faults(*SHEETS["Maren"], "Name: Quill") == ["name_used_twice"]


def test_lieutenants_with_labelled_titles_may_share_a_line():
    text = 'Lieutenants: Grik, Title: "Scout". Vex, Title: "Necromancer".'
    assert lieutenants(text) == [("Grik", "Scout"), ("Vex", "Necromancer")]


def test_zones_under_labels_and_zones_in_sentences_may_be_mixed():
    text = "Zones:\nMines: resource: silver, hazard: spiders\nFen: peat, but beware of leeches"
    assert zones(text) == [("Mines", "silver", "spiders"), ("Fen", "peat", "leeches")]
