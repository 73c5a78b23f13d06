import pytest

from parsers.limits import Unreadable
from parsers.roster import Entrant, read_roster

ADA, BO = Entrant("Ada", "ada@x.example", "Ada_L"), Entrant("Bø", "bo@x.example")


@pytest.mark.parametrize(
    "text",
    [
        "Ada,ada@x.example,Ada_L\nBø,bo@x.example",
        "\ufeffName;E-mail;Forum account\r\nAda;ADA@x.example;Ada_L\r\n;;\r\n\r\nBø;bo@x.example;\r\n",
        "Winter game,,\nNAME,MAIL ADDRESS,USERNAME\nAda,ada@x.example,Ada_L\nBø,bo@x.example,\n",
        "Winter game\n\nAda, ada@x.example, Ada_L\n# Cy dropped out\nBø, bo@x.example\n",
        "Handle\tNotes\tEmail\tPlayer\nAda_L\tslow, but sure\tada@x.example\tAda\n\t\tbo@x.example\tBø\n",
        '"Ada","Ada L <ada@x.example>","Ada_L"\r"Bø","mailto:bo@x.example",""\r',
        "\tAda\tada@x.example\tAda_L\n\tBø\tbo@x.example\t\n",
        "Winter game,,,,\n,,,,\n,,Ada,ada@x.example,Ada_L\n,,# Cy dropped out,,\n,,Bø,bo@x.example,\n",
        "1\tAda\tada@x.example\tAda_L\n2\tBø\tbo@x.example\n",
        "ada@x.example, Ada, Ada_L\nbo@x.example, Bø\n",
        "#,Full name,E-mail,Forum name\n1,Ada,ada@x.example,Ada_L\n2,Bø,bo@x.example,\n",
        "Name,Contact,Forum\nAda,ada@x.example,Ada_L\nBø,bo@x.example,\n",
        "Timestamp\tEmail Address\tWhat is your name?\tYour name on the forum\tMay we mail you?\n"
        "1/7/2030 9:12:01\tada@x.example\tAda\tAda_L\tYes\n1/7/2030 9:40:55\tbo@x.example\tBø\t\tYes\n",
    ],
)
def test_it_reads_the_same_however_it_was_saved(text):
    assert read_roster(text) == [ADA, BO]


@pytest.mark.parametrize(
    "text", ["account,address,name\nAda,a@x.example,R2", "R2,a@x.example,Ada\nBo,b@x.example,"]
)
def test_a_name_may_look_like_an_account_where_the_columns_are_not_in_doubt(text):
    assert read_roster(text)[0] == Entrant("R2", "a@x.example", "Ada")


def test_a_first_and_a_last_name_make_one():
    text = "First name,Last name,Email,Character name\nAda,Lind,ada@x.example,Zed\nBø,,bo@x.example,Yu"
    assert read_roster(text) == [Entrant("Ada Lind", "ada@x.example"), BO]


def test_players_whose_names_hold_a_titles_words_are_no_header():
    text = "No Name,mail@x.example\nForum Name Pending,bo@x.example"
    assert [entrant.name for entrant in read_roster(text)] == ["No Name", "Forum Name Pending"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists nobody"),
        ("PK\x03\x04", "Save it as CSV"),
        ("Ada,ada@x.example\nBo,bo at home", 'line 2 .* "bo at home" is not a mail address'),
        ("Ada,ada@x.example\nada,bo@x.example", "lines 1 and 2 .* share the name"),
        ("Ada,ada@x.example\nBo,ADA@x.example", "share the address"),
        ("Ada ada@x.example", "holds an address"),
        ("Your name?,Hero's name?,Email\nAda,Zed,ada@x.example", "columns 1 and 2 .* each be the name"),
        (",Ada,ada@x.example\n,,bo@x.example\n", "line 2 .* in column 2, is missing"),
        ("Ada_L,ada@x.example,Ada\nbobo,bo@x.example,Bo", "column 1 .* accounts, and column 3 like names"),
        ("ada@x.example,NightOwl,Ada\nbo@x.example,Bo,Bo", "column 2 .* accounts, and column 3 like names"),
        ("Ada\nBo,bo@x.example", "If that is a player"),
        ("Ada,ada@x.example\nname,mail\nBo,bo@x.example", "above the header"),
        ('Ada,"ada@x.example\nBo,bo@x.example\n', "never closed"),
        ("Ada,ada@x.example\n" * 10_000, "longer than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_and_nobody_is_silently_left_out(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_roster(text)
