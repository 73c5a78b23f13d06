import pytest

from engines.crown.rolls import Handful
from engines.crown.stat_block import MAX_CHARACTERS, read_entry, read_stat_block
from engines.crown.weapons import Weapon

ONE_LINE = "HP 44, AC 18, Init +2, Speed 30, Fort +5 Ref +3 Will +1, longsword +9 (1d8+4/19-20)"
NUMBERS = {"HP": 44, "AC": 18, "Initiative": 2, "Speed": 30, "Fortitude": 5, "Reflex": 3, "Will": 1}
LONGSWORD = Weapon("longsword", (9,), Handful(1, 8, 4), threat=19)


@pytest.mark.parametrize(
    "text",
    [
        ONE_LINE,
        ONE_LINE.replace(",", ""),
        ONE_LINE.upper(),
        "Human fighter 5\r\nLN Medium humanoid\r\nInit +2; Senses low-light vision\r\nDEFENSE\r\n"
        "AC 18, touch 12, flat-footed 16 (+6 armor, +2 Dex)\r\nhp 44 (5d10+12)\r\n"
        "Fort +5, Ref +3, Will +1 (+1 vs. fear)\r\nOFFENSE\r\nSpeed 30\N{NO-BREAK SPACE}ft.\r\n"
        "Melee +1 longsword +9 (1d8+4/19–20)",
        "**Hit Points:** 44/44\n**Touch AC:** 12\n**Armor Class:** 18\n**Initiative:** +2\n**Speed:** 30 ft\n"
        "**Saves:** Fortitude +5, Reflex +3, Will +1\n**Attack:** Longsword +9 melee (1d8 + 4, 19-20/×2)",
        "Hi! I have 44 hp, 18 AC, +2 init and 30 ft speed. fort 5, ref 3, will 1. "
        "I fight with a longsword +9, 1d8+4, 19-20/x2. I will be away on the 3rd.",
        "44 HP 18 AC +2 Init 30 Speed +5 Fort +3 Ref +1 Will, longsword +9 (1d8+4/19-20)",
        "HP=44 | AC=18 | Init=+2 | Spd=30 | Fort/Ref/Will +5/+3/+1 | longsword: +9 to hit, 1d8+4 (19-20)",
        "Hit Dice: 5d10+12 (44 hp)\nInitiative: +2\nSpeed: 30 ft. (6 squares)\nArmor Class: 18 (+2 Dex)\n"
        "Base Attack/Grapple: +5/+8\nAttack: Longsword +9 melee (1d8+4/19-20)\n"
        "Saves: Fort +5, Ref +3, Will +1",
    ],
)
def test_a_stat_block_reads_the_same_however_it_is_typed(text):
    block = read_stat_block([text])
    assert (block.numbers, block.weapons) == (NUMBERS, [LONGSWORD])
    assert read_entry([text]).faults == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("greataxe +11/+6 (1d12+7/x3)", {"bonuses": (11, 6), "multiplier": 3, "threat": 20}),
        ("2 claws +5 (1d4+2)", {"name": "claws", "bonuses": (5, 5)}),
        ("dagger −1 (1d4−1/19–20)", {"bonuses": (-1,), "damage": Handful(1, 4, -1), "ranged": False}),
        ("axe +8 (1d8+3 plus 1d6 fire)", {"damage": Handful(1, 8, 3), "extra": (Handful(1, 6),)}),
        ("axe +8 (1d8+2d6)", {"damage": Handful(1, 8), "extra": (Handful(2, 6),)}),
        ("Ranged mwk composite longbow +7 (1d8+2/x3)", {"ranged": True, "increment": 110}),
        ("dagger +7 (1d4, range 10 ft)", {"ranged": True, "increment": 10, "thrown": True}),
        ("glaive +9 (1d10+6/x3)", {"polearm": True, "ranged": False}),
        ("whip +5 (1d3, reach 10 ft)", {"polearm": True, "ranged": False}),
        ("Ranged: sling +3 (1d4). Melee: club +4 (1d6)", {"name": "club", "ranged": False}),
    ],
)
def test_an_attack_keeps_its_details(text, expected):
    weapon = read_stat_block([text]).weapons[-1]
    assert {name: getattr(weapon, name) for name in expected} == expected


def test_flight_size_reach_and_skills_are_read_and_a_fly_skill_is_no_speed():
    block = read_stat_block(
        ["NE Small humanoid\nSpeed 20 ft., fly 40 ft.; Reach 10 ft.\nSkills Fly +8, Stealth +12"]
    )
    assert block.numbers == {"Speed": 20, "flight": 40, "reach": 10, "Stealth": 12}
    assert block.small


def test_a_later_message_corrects_only_what_it_names():
    block = read_stat_block([ONE_LINE, "oops, AC 19 and longsword +10 (1d8+4/19-20)"])
    assert block.numbers == NUMBERS | {"AC": 19}
    assert [weapon.bonuses for weapon in block.weapons] == [(10,)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (ONE_LINE.replace("AC 18, ", ""), "stats_missing"),
        (ONE_LINE.replace("HP 44", "HP 0"), "stats_too_low"),
        (ONE_LINE.replace("1d8", "1d0"), "attack_missing"),
        (ONE_LINE + "\nRanged blowgun +4 (1d2)", "ranges_missing"),
        (ONE_LINE + " la" * MAX_CHARACTERS, "stat_block_too_long"),
    ],
    ids=lambda value: value[-20:],
)
def test_each_fault_is_named(text, fault):
    assert [note.macro for note in read_entry([text]).faults] == [fault]


def test_talk_is_no_stat_block():
    assert read_entry(["Count me in! I will send my fighter tomorrow."]).understood is None
