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
    ],
)
def test_it_reads_the_same_however_it_was_saved(text):
    assert read_roster(text) == [ADA, BO]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists nobody"),
        ("PK\x03\x04", "Save it as CSV"),
        ("Ada,ada@x.example\nBo,bo at home", 'line 2 .* "bo at home" is not a mail address'),
        ("Ada,ada@x.example\nada,bo@x.example", "lines 1 and 2 .* share the name"),
        ("Ada,ada@x.example\nBo,ADA@x.example", "share the address"),
        ("Ada ada@x.example", "holds an address"),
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
