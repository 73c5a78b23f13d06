"""Secrecy through the whole referee: mail, headers and posts, as `pbp play --as` prints them."""

import pytest
from click.testing import CliRunner

from pbp.cli.play import play

SEATS = "Hakon Helga Hugo Hilde Hans Erik Ebba Egil Elsa Espen Magnus Mira Mads Mona Milo Dagny"
MIRA_IS_DOD = "Hakon Helga Hugo Hilde Hans Erik Ebba Egil Elsa Espen Magnus Dagny Mads Mona Milo Mira"
MILO_IS_KING = "Hakon Helga Hugo Hilde Hans Erik Ebba Egil Elsa Espen Milo Mira Mads Mona Magnus Dagny"
REPLY = "deadline\nHugo answers: who is this?"

# What Hugo may not know, and two games that differ in nothing else.
TWINS = {
    "whether he protected or pinged Dod": [
        (seats, "Hugo mails: protect Mira and ping Mira: hello") for seats in (SEATS, MIRA_IS_DOD)
    ],
    "why his attack failed": [
        (SEATS, "Hugo mails: kill Mira\nErik mails: protect Mira"),
        (MIRA_IS_DOD, "Hugo mails: kill Mira"),
    ],
    "whether his protection was used": [
        (SEATS, f"Hugo mails: protect me\n{attack}") for attack in ("", "Dagny mails: kill Hugo")
    ],
    "who killed whom": [
        (SEATS, "Dagny mails: kill Mona\nErik mails: kill Elsa"),
        (SEATS, "Mads mails: kill Mona\nDagny mails: kill Elsa"),
    ],
    "whether a dead King was a Jester": [
        (seats, "Dagny mails: kill Milo") for seats in (SEATS, MILO_IS_KING)
    ],
    "why he gained no Keys": [
        (SEATS, "Dagny mails: kill Milo\nHugo mails: re-attune Milo"),
        (MILO_IS_KING, "Dagny mails: kill Milo\nHugo, Mira mail: re-attune Milo"),
    ],
    "who sent which ping": [
        (SEATS, "Erik mails: ping Hugo: one\nMira mails: ping Hugo: two"),
        (SEATS, "Ebba mails: ping Hugo: two\nDagny mails: ping Hugo: one"),
    ],
    "whether his reply arrived": [
        (SEATS, f"Dagny mails: kill Mona\n{sender} mails: also ping Hugo: hello\n{REPLY}")
        for sender in ("Erik", "Mona", "Dagny")
    ],
}


def seen_by_hugo(folder, seats, lines):
    path = folder / "twin.txt"
    opening = f"game trekongedommer\nseats {seats}\nrule first_phase = night\nscenario twin"
    path.write_text(f"{opening}\n{lines}\ndeadline\ndeadline\nHugo mails: status\n")
    result = CliRunner().invoke(play, [str(path), "--as", "Hugo"])
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize("secret", TWINS)
def test_a_player_cannot_tell(tmp_path, secret):
    first, *others = [seen_by_hugo(tmp_path, seats, lines) for seats, lines in TWINS[secret]]
    assert others == [first] * len(others)


def test_a_scan_does_tell(tmp_path):
    scan = "Hugo mails: scan Mira"
    assert seen_by_hugo(tmp_path, SEATS, scan) != seen_by_hugo(tmp_path, MIRA_IS_DOD, scan)
