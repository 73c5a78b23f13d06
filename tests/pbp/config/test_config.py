import pytest

from pbp.config import load_config
from pbp.problem import Problem

CLEAN = """\
[mail]
address = game@club.example
gm_address = me@home.example
name = Mästaren

[imap]
host = imap.club.example
password = 100% #secret; really

[smtp]
host = smtp.club.example
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "config.ini").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "config.ini")

    return load


def test_a_password_is_the_whole_rest_of_its_line_and_smtp_logs_in_as_imap_does(load):
    config = load(CLEAN)
    assert (config.smtp.user, config.smtp.password) == ("game@club.example", "100% #secret; really")
    assert config.mail.name == "Mästaren"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_as_windows_saves_it(encoding, load):
    assert load(CLEAN.replace("\n", "\r\n"), encoding) == load(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[imap]\nhost", "[IMAP]\nHost"),
        ("gm_address =", "  GM address:"),
        ("game@club.example", '"Game@Club.example"'),
        ("smtp.club.example", "smtp.club.example  ; ours"),
        ("[smtp]", "[smtp]\nport ="),
    ],
)
def test_it_reads_the_same_as_people_type_it(clean, typed, load):
    assert load(CLEAN.replace(clean, typed)) == load(CLEAN)


def test_co_gms_are_listed_after_the_gm(load):
    config = load(CLEAN.replace("me@home.example", "me@home.example, Bo@home.example;cy@home.example,"))
    referee = config.open_referee()
    referee.store.close()
    assert referee.settings.gm_addresses == ("me@home.example", "bo@home.example", "cy@home.example")


def test_a_password_can_come_from_the_environment_and_is_missed_only_when_needed(load, monkeypatch):
    text = CLEAN.replace("password = 100% #secret; really", "password_env = PBP_TEST_PASSWORD")
    config = load(text)
    with pytest.raises(Problem, match="no variable PBP_TEST_PASSWORD"):
        config.require_secrets()
    monkeypatch.setenv("PBP_TEST_PASSWORD", "open-sesame")
    assert load(text).imap.password == "open-sesame"


@pytest.mark.parametrize(
    ("clean", "typed", "cause"),
    [
        ("[mail]\n", "", "line 1 comes before any"),
        ("[smtp]", "[smpt]", "smtp"),
        ("gm_address", "gm_adress", "gm_address"),
        ("password =", "password", "line 8 is neither"),
        ("[smtp]", "[smtp]\nport = many", "port"),
        ("[smtp]", "[smtp]\nper_day = 9", r"belongs under \[mail\]"),
        ("[smtp]", "[smtp]\nhost = other.example", "repeats host"),
        ("smtp.club.example", "smtp.club.example:587", "port has its own key"),
        ("imap.club.example", "imap.example.org", "placeholder"),
        ("me@home.example", "game+me@club.example", "your own"),
        ("me@home.example", "me@home.example, game@club.example", "your own"),
        ("me@home.example", "me@home.example, bo", '"bo" is not a mail address'),
        ("me@home.example", "me at home", "not a mail address"),
    ],
)
def test_a_mistake_is_named_and_the_password_is_never_quoted(clean, typed, cause, load):
    with pytest.raises(Problem, match=cause) as raised:
        load(CLEAN.replace(clean, typed))
    assert "secret" not in str(raised.value)
