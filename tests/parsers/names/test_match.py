import pytest

from parsers.names import Name, match_name

PLAYERS = ["Mira", "Milo", "Dagny", "Magnus", "Sir Bors"]


def match(typed, *values):
    return match_name(typed, [value if isinstance(value, Name) else Name(value) for value in values])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("wren", "Wren"),
        ("quietotter", "Quiet Otter"),
        ("Quiet Otter", "quiet_otter"),
        ("Bjorn", "Bjørn"),
        ("Zoe", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Lukasz", "Łukasz"),
        ("Ｗｒｅｎ", "Wren"),
        ("Wren", "ᴡʀᴇɴ"),
        ("Natasha", "Наташа"),
        ("наташа", "Наташа"),
        ("Nikos", "Νίκος"),
        ("太郎", "太郎"),
        ("अर्जुन", "अर्जुन"),
        ("🦊", "🦊"),
        ("???", "???"),
        ("@Wren", "Wren"),
        ("the Fens", "Fens"),
        ("Fens", "Fens"),
        ("Lady Wren", "Wren"),
        ("Zone three", "Zone 3"),
        ("Wren (Jr.)", "Wren (Jr.)"),
    ],
)
def test_a_whole_name_is_exact_whatever_its_case_accents_script_or_spacing(typed, name):
    found = match(typed + " please", name, *PLAYERS)
    assert (found.sure, found.exact, found.length) == (name, True, len(typed))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        pytest.param("Gwen", "Gwendolyn", id="prefix"),
        pytest.param("QO", "Quiet Otter", id="initials"),
        pytest.param("tqo", "TheQuietOtter", id="initials at capitals"),
        pytest.param("T.Q.O", "The Quiet Otter", id="dotted initials"),
        pytest.param("LL", "Lady of the Lake", id="initials without small words"),
        pytest.param("S&P", "salt and pepper", id="initials and an ampersand"),
        pytest.param("QO77", "QuietOtter77", id="initials and digits"),
        pytest.param("tbw", "tumbleweed", id="initials with no visible breaks"),
        pytest.param("BBking", "bluebirdking", id="initials and a word"),
        pytest.param("7oC", "SevenOfCups", id="a digit for a word"),
        pytest.param("QOtter", "Quiet Otter", id="contraction"),
        pytest.param("otter", "otter1987", id="dropped digits"),
        pytest.param("otter1978", "otter1987", id="wrong digits"),
        pytest.param("Kay", "Sir Kay", id="one word"),
        pytest.param("Fens", "The Fens", id="no article"),
        pytest.param("TheWren", "Wren", id="an added article"),
        pytest.param("weed", "tumbleweed", id="its end"),
        pytest.param("Gwendloyn", "Gwendolyn", id="swapped letters"),
        pytest.param("Gwendolin", "Gwendolyn", id="a wrong letter"),
        pytest.param("Wreeeeeeen", "Wren", id="a held key"),
        pytest.param("Queit Oter", "Quiet Otter", id="a slip in each word"),
        pytest.param("Lancleot", "Sir Lancelot", id="a slip in one word"),
        pytest.param("Tortoise", "70r7015e", id="leet in the name"),
        pytest.param("$p4rr0w", "Sparrow", id="leet as typed"),
        pytest.param("Gwennie", "Gwendolyn", id="pet name"),
        pytest.param("Gwenscum", "Gwendolyn", id="Mafia slang"),
        pytest.param("Ravenface", "RavenQueen", id="a play on it"),
        pytest.param("WrenNOW", "Wren", id="no space after it"),
        pytest.param("wizards", "wizard", id="plural"),
        pytest.param("dwarf", "dwarves", id="singular"),
        pytest.param("spearmen", "spearman", id="irregular plural"),
        pytest.param("elves", "Wood Elf", id="plural of one word"),
        pytest.param("Z3", "Zone 3", id="initial and number"),
        pytest.param("3", "Zone 3", id="number alone"),
    ],
)
def test_a_shortened_or_misspelt_name_is_sure_when_one_fits(typed, name):
    found = match(typed + " because I say so", name, *PLAYERS)
    assert (found.sure, found.fits, found.exact, found.length) == (name, (name,), False, len(typed))


def test_one_clear_best_is_sure_among_names_that_begin_alike():
    assert match("Dag", *PLAYERS).sure == "Dagny"
    assert match("magnsu", *PLAYERS).sure == "Magnus"
    assert match("Mir", *PLAYERS).sure == "Mira"


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Mi", ["Mira", "Milo"]),
        ("Mila", ["Mira", "Milo"]),
        ("Mir", ["Mira", "Mirabella"]),
        ("Sir", ["Sir Bors", "Sir Kay"]),
        ("otter", ["otter1", "otter2"]),
        ("QO", ["Quiet Otter", "Quick Owl"]),
        ("Otter", ["Quiet Otter", "Otterly"]),
        ("North Fens", ["North Moor", "South Fens"]),
        ("Zone 9", ["Zone 1", "Zone 2"]),
    ],
)
def test_two_names_that_fit_are_both_offered_and_neither_is_sure(typed, names):
    found = match(typed, "Dagny", *names)
    assert (found.sure, set(found.fits)) == (None, set(names))
    assert found.ranked[-1] == "Dagny"


@pytest.mark.parametrize("typed", ["Zebedee", "Xo", "42", "", "   ", "?!", "Bolanteeeeeeeeeeeeeeeeeeeeeeee"])
def test_a_name_like_no_other_fits_none_but_every_name_is_ranked(typed):
    found = match(typed, *PLAYERS)
    assert (found.sure, found.fits, sorted(found.ranked)) == (None, (), sorted(PLAYERS))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Zone 9", "Zone 1"), ("Zone 12", "Zone 1"), ("Sir Kay", "Sir Bors"), ("East Gate", "West Gate")],
)
def test_another_of_the_same_series_is_not_the_only_one_that_we_know(typed, name):
    assert match(typed, name, "Dagny").sure is None


def test_a_whole_name_beats_the_longer_names_that_it_begins():
    names = ["Rob", "Robin", "Rob Roy"]
    assert match("Rob", *names).sure == "Rob"
    assert match("rob roy", *names).sure == "Rob Roy"
    assert match("Rob Ryo", *names).sure == "Rob Roy"
    assert match("Rob in the tower", *names).sure == "Rob"


def test_names_with_the_same_letters_are_told_apart_by_how_they_are_typed():
    assert match("-Bo- now", "Bo", "-Bo-").sure == "-Bo-"
    assert match("bo now", "Bo", "-Bo-").sure == "Bo"
    assert match("Zoë", "Zoe", "Zoë").sure == "Zoë"


def test_capitals_tell_initials_from_a_prefix():
    assert match("AL", "Alfred", "Ann Lee").sure == "Ann Lee"
    assert match("Al", "Alfred", "Ann Lee").sure is None


def test_a_replaced_players_name_and_a_nickname_find_the_seat():
    seat = Name("Wren", ("Gwendolyn", "Birdie"))
    assert [match(typed, seat, *PLAYERS).sure for typed in ("Gwendolyn", "Gwen", "birdie")] == ["Wren"] * 3


def test_a_remembered_nickname_settles_what_was_unsure():
    assert match("Mi", Name("Mira", ("Mi",)), "Milo").sure == "Mira"


def test_a_name_in_use_beats_the_same_name_as_an_alias():
    names = [Name("Wren", ("Gwendolyn",)), "Gwendolyn"]
    assert match("Gwendolyn", *names).sure == match("Gwen", *names).sure == "Gwendolyn"


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("Mira", " and Milo"),
        ("Dag", " Milo"),
        ("Mira", " Dag"),
        ("Dag", " Lancelot"),
        ("Bors", " from the Fens"),
        ("Sir Bros", " to Zone 1"),
        ("magnsu", ", obviously"),
        ("Dag", "'s stone"),
        ("Dagny", " L-1"),
        ("goblin", " units"),
        ("Zone 1", " 2 times"),
        ("Zone 1", ", 2"),
        ("Sir", "\nBors"),
    ],
)
def test_a_name_takes_nothing_that_follows_it(name, rest):
    found = match(name + rest, *PLAYERS, "Miranda", "Sir Lancelot", "Goblins", "Zone 1", "Zone 12")
    assert found.length == len(name)


ENGLISH_LOOKING = [
    "Timeless",
    "Time Lord",
    "Forrest",
    "Himalaya",
    "Myra",
    "King Olaf",
    "Someone Else",
    "Theo",
    "Andy",
]


@pytest.mark.parametrize(
    "typed",
    ["time", "time until dusk", "for him", "him", "Him", "my king", "someone", "them", "the rest", "and"],
)
def test_ordinary_words_are_never_a_sure_name(typed):
    assert match(typed, *ENGLISH_LOOKING).sure is None


@pytest.mark.parametrize("typed", ["for him", "him", "my king", "someone", "the rest", "and so"])
def test_small_words_are_not_even_worth_asking_about(typed):
    assert match(typed, *ENGLISH_LOOKING).fits == ()


def test_an_ordinary_word_is_a_name_when_it_is_written_as_one():
    assert match("Time", "Timeless", "Mira").sure == "Timeless"
    assert match("Will", "William", "Mira").sure == "William"
    assert match("IT", "Iron Toad", "Mira").sure == "Iron Toad"


@pytest.mark.parametrize(("typed", "name"), [("time", "Timeless"), ("QT", "Quiet Owl")])
def test_a_weak_match_is_sure_only_where_a_name_was_announced(typed, name):
    names = [Name(name), Name("Mira")]
    assert match_name(typed, names).sure is None
    assert match_name(typed, names, announced=True).sure == name


@pytest.mark.parametrize("typed", ["Mi", "Sir Kay", "him", "Zebedee"])
def test_announcing_a_name_settles_no_real_doubt(typed):
    assert match_name(typed, [Name(name) for name in (*PLAYERS, "Himalaya")], announced=True).sure is None


def test_a_player_named_by_a_small_word_is_sure_unless_the_sentence_goes_on():
    assert match("will", "Will", "Mira").sure == match("will tonight", "Will", "Mira").sure == "Will"
    assert match("will change soon", "Will", "Mira").sure is None


def test_a_longer_word_that_begins_with_a_short_name_is_not_that_name():
    assert match("Mirage", *PLAYERS).sure is None


def test_an_empty_list_has_no_match():
    assert match("Mira").ranked == ()
