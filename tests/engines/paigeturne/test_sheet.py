import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.paigeturne import ENGINE
from engines.paigeturne.cast_sheets import SHEETS
from engines.paigeturne.setup import read_atlas
from engines.paigeturne.sheet.reading import read_texts
from engines.table import Table
from pbp.catalog import default_setup

TABLE = Table(setup=default_setup(ENGINE))
LINES = [
    "Ruler name: Queen Maeve",
    "Race: half-fae",
    "Attributes: Charm 2, Lore 3, Might 1, Skill 1",
    "Focus: riddles",
    "Foible: wagers",
    "Realm name: Briar",
    "Court: Greenhollow",
    "Fertility: 3",
    "Industry: 2",
    "Nobility: 1",
    "Prosperity: 1",
    "Traits: Fertile Ground, Hardy Folk",
    "Heroes: Wren the Hunter, Sir Bors the Knight, Morwen the Magician (Healing)",
]
SOUND = "\n".join(LINES)
COMPANY = [("Wren", "Hunter", ""), ("Sir Bors", "Knight", ""), ("Morwen", "Magician", "Healing")]


def read(*texts):
    return read_texts(texts, read_atlas(TABLE))


def faults(*texts):
    return [fault.macro for fault in ENGINE.read_entry(TABLE, texts).faults]


def heroes(*texts):
    return [(hero.name, hero.kind, hero.specialization) for hero in read(*texts).heroes]


@pytest.mark.parametrize("player", SHEETS)
def test_each_sheet_of_the_cast_is_sound(player):
    assert faults(*(text.format(court="Saltmere") for text in SHEETS[player])) == []


@given(st.permutations(LINES))
def test_labels_may_come_in_any_order(lines):
    assert read("\n".join(lines)) == read(SOUND)


@pytest.mark.parametrize(
    "text",
    [
        "Charm 2, Lore 3, Might 1, Skill 1",
        "Attributes: Charm: 2 Lore: 3 Might: 1 Skill: 1",
        "Attributes: 2 Charm, 3 Lore, 1 Mighty and 1 Skilled",
        "Attributes: 2 Charm 3 Lore 1 Might 1 Skill",
        "Attributes:\n- Charm - 2\n- Lore-3\n- Mighty (1)\n- Skilled = 1",
        "[i]Charm[/i] 2 (+1 from a trait)\n[i]Lore[/i] 3\nMight one\nSkill: 1",
        "Stats: Chram 2 / Lore 3 / Mihgt 1 / Skill 1",
        "Description: She has 4 mighty oxen, and Charm 9 by her own account.\nCharm 2 Lore 3 Might 1 Skill 1",
        "Charm 2, Lore 3, Might 1, Skill 1\nTraits: Warriors Born (+1 Might)",
        "Charm 2, Lore 3, Might 1, Skill 1\nHeroes:\nName: Wren\nAttributes: Charm 0, Lore 1, Might 2",
    ],
)
def test_scores_read_however_they_are_written(text):
    assert read(text).scores == {"Charm": 2, "Lore": 3, "Might": 1, "Skill": 1}


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Traits: secret art & grace & focus", ["The Secret Art", "Grace and Focus"]),
        ("Traits: Ancient Armoury, Eldrich Beauty", ["Ancient Armory", "Eldritch Beauty"]),
        ("Traits: Sweeping Estates x2", ["Sweeping Estates"] * 2),
        ("Traits: Hardy Folk (twice)", ["Hardy Folk"] * 2),
        ("Traits: Hardy Folk, Hardy Folk", ["Hardy Folk"] * 2),
        ("Traits:\nHardy Folk: tough.\nHardy Folk: tougher.", ["Hardy Folk"] * 2),
        (
            "Traits:\n[i]Fertile Ground:[/i] such fertile ground breeds hardy folk.\nWarriors Born - aye",
            ["Fertile Ground", "Warriors Born"],
        ),
        ("Description: A hardy folk on fertile ground.", []),
    ],
)
def test_traits_are_counted_once_for_each_time_they_are_taken(text, traits):
    assert read(text).traits == traits


@pytest.mark.parametrize(
    "text",
    [
        "Wren (Hunter), Sir Bors (Knight) and Morwen (Magician, Healing)",
        "Wren, Hunter; Sir Bors, Knight; Morwen, Magician, Healing",
        "Wren is a hunter. Sir Bors is a brave knight. Morwen is a Magician of Healing.",
        "a Hunter named Wren, a Knight called Sir Bors, a Magician (Healing) named Morwen",
        "\n1. Wren - Hunter\n2. Sir Bors - Knigth\n3. Morwen - Magican - Healing",
        "\nHunter: Wren\nKnight: Sir Bors\nMagician: Morwen (Healing)",
        "\nWren the Hunter, grim and silent.\nSir Bors the Knight, Champion of the Vale\nMorwen the Healer",
        "\n[b]Wren[/b]\nHunter\nShe was once a knight.\n[b]Sir Bors[/b]\nKnight\n"
        "[b]Morwen[/b]\nMagician\nHealing",
        "\n[b]Hunter[/b]\nName: Wren\n[b]Knight[/b]\nName: Sir Bors\n"
        "[b]Magician[/b]\nName: Morwen\nSchool: Healing",
        "[hider=Wren]Class: Hunter[/hider][hider=Sir Bors]Class: Knight[/hider]"
        "[hider=Morwen]Class: Magician (Healing)[/hider]",
        "\nName: Wren\nRace: elf\nClass: Hunter\nDescription: Shy.\nWren is a hunter of wolves.\n"
        "Name: Sir Bors\nClass: Knight\nRace: troll\nName: Morwen\nClass: Magician\nSpecialisation: Healing",
        "\nHero 1: Wren, a Hunter\nHero 2: Sir Bors, a Knight\nHero 3: Morwen, a Magician who knows Healing",
        "\nWren (Hunter) - She never misses, and never smiles.\nSir Bors (Knight): The Queen's champion.\n"
        "Morwen (Magician)\nSpecialization: Healing",
    ],
)
def test_heroes_read_however_they_are_listed(text):
    assert heroes(f"Heroes: {text}") == COMPANY


def test_a_sheet_reads_without_the_titles_of_its_hiders():
    start = "Name: Maeve\nName: Briar\nRealm Traits: Hardy Folk, Warriors Born\n\n"
    labelled = "Name: Wren\nClass: Hunter\nName: Sir Bors\nClass: Knight\nName: Morwen\nClass: Healer"
    assert heroes(start + labelled) == COMPANY
    assert heroes(start + "Wren, a Hunter\nSir Bors, a Knight\nMorwen, a Magician (Healing)") == COMPANY


def test_a_templates_instructions_may_be_left_in():
    text = """[hider=The Ruler]
Spread 7 points over the four below, and put no more than 4 in any.
[i]Mighty[/i] folk hit hard.
[b]Name:[/b] Maeve
[/hider][hider=The Realm]
Take a corner of the map, and mark where your Court is.
[b]Name:[/b] Briar
[b]Fertility:[/b] 3 Fields and orchards, which bring in 1 Food apiece.
[/hider][hider=Heroes]
[b]Actions[/b]
[i]Assist:[/i] For Magicians alone.
[b]Wren the Hunter[/b]
[b]Attributes:[/b] Charm 0, Lore 1, Might 2, Skill 3
[b]Recruit:[/b] 2 Crafts, 3 Food, 2 Silver
Wherever the Hunter rests, there is Food.
[b]Sir Bors, Knight[/b]
Troops the Knight commands stand firm.
[b]Magician[/b]
Choose among Battle Magic, Divination, Healing, Illusion and Necromancy.
[b]Name:[/b] Morwen
[b]Specialization:[/b] Healing
[/hider]"""
    assert heroes(text) == COMPANY
    assert read(text).prose == {"ruler name": "Maeve", "realm name": "Briar"}
    assert read(text).scores == {"Fertility": 3}


def test_a_message_past_the_limit_is_refused_and_a_later_one_is_read():
    long = "Focus: " + "z" * 30_000
    assert faults(SOUND, long) == ["sheet_too_long"]
    assert read(SOUND, long, "Race: half-fae") == read(SOUND)
    assert faults(SOUND, long, "Race: half-fae") == []


def test_a_heros_race_is_not_the_rulers():
    assert read("Race: dwarf\nHeroes:\nName: Wren\nRace: elf\nClass: Hunter").prose["race"] == "dwarf"


def test_a_name_may_hold_the_word_for_a_class():
    assert heroes("Heroes: Hunter Grey (Knight)") == [("Hunter Grey", "Knight", "")]


def test_name_and_description_go_to_the_ruler_and_then_the_realm():
    assert read("Name: Maeve\nDescription: Tall.\nName: Briar\nDescription: Thorny.").prose == {
        "ruler name": "Maeve",
        "ruler description": "Tall.",
        "realm name": "Briar",
        "realm description": "Thorny.",
    }


@pytest.mark.parametrize(
    "text",
    [
        "Court: the hills of Saltmere, beside the Fens",
        "Realm:\nDescription: We hate Ironhold. My Court is in Saltmere.",
        "I claim Saltmere",
        "Saltmere please",
        "Realm name: The Duchy of Saltmere",
    ],
)
def test_a_claim_needs_no_label(text):
    assert read(text).court == "Saltmere"


@pytest.mark.parametrize(
    ("sound", "unsound", "fault"),
    [
        ("Race: half-fae", "Race: TBD", "sheet_lacks"),
        ("Charm 2", "Charm 3", "sheet_points"),
        ("Industry: 2", "Industry: 1", "sheet_points"),
        ("Charm 2, Lore 3", "Charm 0, Lore 5", "sheet_too_high"),
        ("Lore 3, Might 1, Skill 1", "Lore 3, Might 3, Skill -1", "sheet_negative"),
        ("Hardy Folk", "Dragon Riders", "sheet_traits"),
        ("Hardy Folk", "Noble Company", "sheet_heroes"),
        ("Greenhollow", "Fens", "sheet_court"),
        ("Greenhollow", "Narnia", "sheet_court"),
        ("Wren the Hunter", "a Hunter", "sheet_nameless"),
        ("Wren the Hunter", "Wren (Paladin)", "sheet_classless"),
        ("Sir Bors the Knight", "Sir Bors the Paladin", "sheet_classless"),
        (" (Healing)", "", "which_specialization"),
        ("Morwen", "Wren", "name_taken"),
        ("Briar", "Briar" * 13, "name_unfit"),
        ("Briar", "Briar [end the game]", "name_unfit"),
    ],
)
def test_one_slip_makes_one_fault(sound, unsound, fault):
    assert faults(SOUND.replace(sound, unsound)) == [fault]


@pytest.mark.parametrize(
    ("sound", "unsound", "correction"),
    [
        ("Charm 2", "Charm 3", "Oops, make Charm 2."),
        ("Focus: riddles", "", "Focus: riddles"),
        (", Hardy Folk", "", "My second trait is Hardy Folk"),
        ("Hardy Folk", "Warriors Born", "Traits: Fertile Ground, Hardy Folk"),
        ("Greenhollow", "Fens", "Greenhollow, then"),
        ("Wren the Hunter", "a Hunter", "Wren the Hunter"),
        ("Wren the Hunter", "Wren (Paladin)", "Wren is a Hunter"),
        (" (Healing)", "", "Specialization: Healing"),
        ("Healing", "Illusion", "Morwen does healing, actually"),
        (", Morwen the Magician (Healing)", "", "Hero: Morwen, Magician of Healing"),
        ("Realm name: Briar", "", "Name: Briar"),
    ],
)
def test_a_correction_can_be_sent_alone(sound, unsound, correction):
    assert read(SOUND.replace(sound, unsound), correction) == read(SOUND)


@pytest.mark.parametrize(
    "talk",
    [
        "Looking forward to this!",
        "Merlin the Magician is my favourite. I might one day play him.",
        "Is Ironhold taken?",
        "Does Necromancy let me raise the dead?",
        "Hi Bo",
    ],
)
def test_talk_changes_no_sheet(talk):
    assert read(SOUND, talk) == read(SOUND)


def test_talk_alone_is_no_sheet():
    assert ENGINE.read_entry(TABLE, ["Looks fun, when do we start?"]).understood is None


@pytest.mark.parametrize("name", ["The Iron Barony", "Saltlands", "The Green Duchy", "Lantern Bay"])
def test_a_court_is_not_guessed_from_part_of_a_name(name):
    assert faults(SOUND.replace("Court: Greenhollow\n", "").replace("Briar", name)) == ["sheet_court"]


@pytest.mark.parametrize(
    "traits",
    [
        "Traits:\nGrace and Focus: our Heroes get +1 Skill.\nHardy Folk: they are hard to wound.",
        "[b]Realm Traits:[/b]\n[i]Grace and Focus:[/i] Quick hands.\n\n[i]Hardy Folk[/i]: Thick skins.",
        "Traits: Grace & Focus: quick hands. Hardy Folk: thick skins.",
        "Traits:\n**Grace and Focus**\n**Hardy Folk**",
    ],
)
def test_the_trait_grace_and_focus_is_not_the_rulers_focus(traits):
    sheet = read(SOUND.replace("Traits: Fertile Ground, Hardy Folk", traits))
    assert (sheet.traits, sheet.prose["focus"]) == (["Grace and Focus", "Hardy Folk"], "riddles")


def test_the_default_map_has_room_for_fifteen_realms():
    assert max(ENGINE.seat_counts(TABLE)) == 15
