from parsers.names import Name, find_names

NAMES = [
    Name(value) for value in ("Mira", "Milo", "Dagny", "Sir Bors", "The Fens", "wizard", "Will", "Timeless")
]


def found(text):
    return [(text[start:end], match.fits) for (start, end), match in find_names(text, NAMES)]


def test_names_are_found_in_the_order_written():
    assert found("I saw Dag and sir bors lead the wizards into the fens.") == [
        ("Dag", ("Dagny",)),
        ("sir bors", ("Sir Bors",)),
        ("the wizards", ("wizard",)),
        ("the fens", ("The Fens",)),
    ]


def test_a_word_that_only_resembles_a_name_is_prose():
    assert found("Time will tell. A mirage, a mile, a dagger. Mild weather. Mi casa. Plan D.") == []


def test_a_name_that_is_also_a_word_needs_its_capital():
    assert found("I will follow Will.") == [("Will", ("Will",))]
