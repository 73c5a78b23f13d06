"""Role lists as hosts write them."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.events import Refused
from engines.mafia import ENGINE
from engines.mafia.catalog import KINDS
from engines.mafia.role_names import read_role
from engines.mafia.setup import read_setup
from engines.rulings import Rulings
from engines.table import BadSetup, Table
from pbp.texts import Texts
from pbp.texts.plain import plain
from tests.engines.mafia.towns import DICE, random_role

SMALL_GAME = {"Mafia Goon": 1, "Mafia Roleblocker": 1, "Town Cop": 1, "Vanilla Townie": 4}


def titles(text):
    return [Counter(place.role.title for place in one) for one in read_setup(text).lists]


@pytest.mark.parametrize(
    "text",
    [
        "Mafia Goon\nMafia Roleblocker\nTown Cop\n4x Vanilla Townie",
        "1 mafia goon, 1 mafia roleblocker, 1 cop and 4 VTs",
        "- Goon\r\n- Scum RB\r\n- cop\r\n- Vanilla Townie x4\r\n",
        "1. Goon\n2. Roleblocker (Mafia)\n3. Cop\n4. VT\n5. VT\n6. VT\n7. VT",
        "Mafia:\n  Goon\n  Role-blocker\n\nTown:\n  Cop\n  Vanilla (4)",
        "Mafia (2)\nGoon\nRoleblocker\nTown (5)\nCop\nfour townies",
        "Mafia:\nGoon\nRoleblocker\n\nCop\n4 × VT",
        "Mafia: Goon, Roleblocker\nTown: Cop, 4x Vanilla",
        "1 Mafia\nMafia Roleblocker\nCop\n4 Town",
        "[b]Roles:[/b]\n[list]\n[*][color=#FF0000]Mafia Goon[/color]\n[*]Mafia RB\n[*]Cop\n[*]4x VT\n[/list]",
        "# my game\n**Goon** # the boss\n• Mafia Roleblocker.\n• A Cop\n• Townie: 4",
        "Anna - Mafia Goon\nBoris: Mafia Roleblocker\nClara\tCop\n4\u00a0x\u00a0VT",
        "[code]\nSetup\nGoon\nMafia Roleblocker\nCop\n4x VT\n[/code]",
        '```toml\rroles\u00a0= ["Goon", "Mafia RB", "Cop", "4x VT"]\r```',
        'roles = ["goon", "Roleblocker Mafia", "TOWN COP", "4x VT"]',
        'roles = """\nGoon\nMafia Roleblocker\nCop\n4 VT\n"""',
        'roles = ["Goon", "Mafia RB", {role="Cop", name="Holmes", text="Hm.", player="Anna"}, "4x VT"]',
    ],
)
def test_a_list_reads_the_same_however_it_is_written(text):
    assert titles(text) == [SMALL_GAME]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("one-shot vig", "1-Shot Town Vigilante"),
        ("Vigilante Town 2 shot", "2-Shot Town Vigilante"),
        ("Cop (Odd Night)", "Odd-Night Town Cop"),
        ("N2 dayvig", "Night 2 Town Day Vigilante"),
        ("Mafia Ninja", "Mafia Ninja"),
        ("loved scum", "Loved Mafia Goon"),
        ("Bulletproof 1-Shot", "1-Shot Bulletproof Townie"),
        ("1-Shot Bulletproof Cop", "1-Shot Bulletproof Town Cop"),
        ("Bulletproof 1-Shot Cop", "Bulletproof 1-Shot Town Cop"),
        ("1-Shot Ninja Mafia Tracker", "Ninja 1-Shot Mafia Tracker"),
        ("GF", "Mafia Godfather"),
        ("Third Party Survivor", "Survivor"),
        ("1-shot BP SK", "1-Shot Bulletproof Serial Killer"),
        ("friendly neighbour", "Town Friendly Neighbor"),
        ("rolecop mafia backup", "Mafia Backup Role Cop"),
        ("Mason Doctor", "Town Mason Doctor"),
        ("jack of all trades (1-shot cop / doc / vig)", "Town Jack-of-all-Trades (Cop, Doctor, Vigilante)"),
        ("town gunsmith", "Town Gunsmith"),
        ("Mafia Custom Hacker", "Mafia Hacker"),
    ],
)
def test_a_role_may_be_written_in_any_case_and_order(typed, title):
    assert read_role(typed).title == title


def test_a_player_whose_name_holds_a_role_is_dealt_to_and_not_taken_for_one():
    place = read_setup("Doctor Who: Mafia Goon").lists[0][0]
    assert (place.player, place.role.title) == ("Doctor Who", "Mafia Goon")


def test_a_text_goes_on_in_the_lines_indented_under_it():
    places = read_setup("Mafia:\n  2x Goon: You are a thug.\n    Cop killer, too.\n  Framer").lists[0]
    assert [place.role.text for place in places] == ["You are a thug.\nCop killer, too."] * 2 + [""]


def test_every_title_reads_back_as_its_role():
    chance = Random(1)
    for typed in [*KINDS, *(random_role(chance, side) for side in ("Town", "Mafia") * 100)]:
        assert read_role(read_role(typed).title) == read_role(typed)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Town Docter", "Did you mean Doctor?"),
        ("Town Docter: heals people", "Did you mean Doctor?"),
        ("Anna: Docter", "Did you mean Doctor?"),
        ("Mafia Roleblock", "Did you mean Roleblocker?"),
        ("Bus Drivr", "Did you mean Bus Driver?"),
        ("Town Cpo", "Did you mean Cop?"),
        ("Mafai Framer", "Did you mean Mafia?"),
        ("Bulletprof Townie", "Did you mean Bulletproof?"),
        ("Weak Motion Detecter", "Did you mean Motion Detector?"),
        ("Compulsive Vigilante", "Did you mean Vigilante?"),
        ("Vanilla Cop", "Did you mean Cop?"),
        ("Cop 11", "Did you mean Cop 13?"),
        ("Mountanous", "Did you mean Mountainous?"),
        ("Town Goon", "both Town and Mafia"),
        ("Mafia Mason", "both Mafia and Town"),
        ("Day Cop", "only a Vigilante"),
        ("1-Shot Townie", "needs an action"),
        ("Odd-Night Even-Night Cop", "both Odd-Night and Even-Night"),
        ("Backup", "needs its role"),
        ("JOAT", "in brackets"),
        ("JOAT (Cop, Mason)", "no role with a night action"),
        ("Cop or Doctor", "each setup in full"),
        ("500x VT", "at most 100 players"),
        ("Anna = 2x Cop", "only one role"),
        ("Baker Street Mafia", "does not look like a role"),
        ("Let me know what you think of it", "does not look like a role"),
    ],
)
def test_a_wrong_role_names_its_line_and_says_what_to_do(line, advice):
    for text in f"Goon\n\n{line}\n5x VT", f'roles = [\n  "Goon",\n  "{line}",\n]':
        with pytest.raises(BadSetup) as fault:
            read_setup(text)
        assert str(fault.value).startswith(f'line 3, "{line}": ')
        assert advice in str(fault.value)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Cop\nRoleblocker\n5x VT", "no Mafia and no Serial Killer"),
        ("Anna: Goon\nAnna: Cop", "line 2"),
        ('role = ["Goon"]', "unknown field `role`"),
        ('roles = ["Goon"\n"Cop"]', "line 2"),
        ('name = "NewD2"', "Did you mean NewD3?"),
        ("VT\n" * 50_000, "at most 100,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_setup_says_why(text, advice):
    with pytest.raises(BadSetup, match=advice.replace("?", r"\?")):
        read_setup(text)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(
            [*'(),:="x/\n#-0²', "Goon", "JOAT", "Shot", "Custom", "Night", "or", "Bo", "Mafia", "9"]
        )
    )
)
def test_any_text_is_a_setup_or_a_clear_error(words):
    try:
        assert all(read_setup(" ".join(words)).lists)
    except BadSetup as fault:
        assert str(fault)


def test_the_named_setups_are_those_of_the_rules():
    assert titles("Cop 9") == [{"Mafia Goon": 2, "Town Cop": 1, "Vanilla Townie": 6}]
    assert titles("cop13") == [{"Mafia Goon": 3, "Town Cop": 1, "Vanilla Townie": 9}]
    assert titles("Vigilante 10") == [{"Mafia Goon": 2, "Town Vigilante": 1, "Vanilla Townie": 7}]
    mountains = {one.total(): one for one in titles("Mountainous")}
    assert min(mountains) == 5
    assert [mountains[players]["Mafia Goon"] for players in (5, 9, 10, 14, 15)] == [1, 1, 2, 2, 3]


def test_newd3_is_one_of_nine():
    setups = titles("NewD3")
    assert all(one.total() == 9 and sum(one[t] for t in one if "Mafia" in t) == 2 for one in setups)
    powers = [
        {t.split(" ", 1)[1]: n for t, n in one.items() if t not in ("Mafia Goon", "Vanilla Townie")}
        for one in setups
    ]
    assert powers == [
        {"Roleblocker": 1, "Cop": 1, "Doctor": 1},
        {"Roleblocker": 1, "Jailkeeper": 1, "Tracker": 1},
        {"Roleblocker": 1, "Mason": 2},
        {"Role Cop": 1, "Tracker": 1, "Friendly Neighbor": 1},
        {"Role Cop": 1, "Jailkeeper": 1, "Friendly Neighbor": 1},
        {"Role Cop": 1, "Tracker": 1, "Doctor": 1},
        {"Cop": 1},
        {"Jailkeeper": 1},
        {"Mason": 2},
    ]


def test_setups_of_several_sizes_seat_any_of_them():
    assert ENGINE.seat_counts(Table(setup='setups = ["Cop 13", ["Goon", "4x VT"]]')) == [5, 13]


def test_a_role_dealt_to_somebody_who_has_no_seat_stops_the_start():
    with pytest.raises(Refused) as refusal:
        ENGINE.start(Table(["Anna", "Boris", "Clara"], setup="Ana: Goon\n2x VT"), DICE, Rulings())
    assert "Did you mean Anna?" in Texts().game(ENGINE).say(refusal.value.note)


def test_the_host_can_read_the_mail_of_every_role_before_the_start():
    words = Texts().game(ENGINE)
    table = Table(setup="\n".join([*KINDS, "Goon", "2x VT", "Mafia Poisoner: Your victim dies a day late."]))
    preview = plain("\n".join(words.say(note) for note in ENGINE.preview(table)))
    assert preview.count("Your role is") == len(KINDS) + 3
    assert all(f"{name}." in preview for name in KINDS)
    assert "Your victim dies a day late." in preview
