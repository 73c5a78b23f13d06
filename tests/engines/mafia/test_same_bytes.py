"""Secrecy through the whole referee: mail, headers, posts and their times, as `pbp play --as` prints them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.texts import Texts

TEXTS = Texts()
SEATS = ("Anna", "Boris", "Clara", "Dmitri", "Elif", "Milo", "Mira")

# What Anna may not know, and games that differ in nothing else. She has the first role.
TWINS = {
    "why nobody died": [
        ("VT, Goon, Doctor, 4x VT", "Boris mails: kill Elif\nClara mails: protect Elif"),
        ("VT, Goon, Jailkeeper, 4x VT", "Boris mails: kill Elif\nClara mails: jail Boris"),
        ("VT, VT, Goon, 4x VT", ""),
    ],
    "why she got no result": [
        ("Cop, Mafia Roleblocker, 5x VT", "Anna mails: cop Elif\nBoris mails: block Anna"),
        ("Cop, Goon, 2x VT, Commuter, 2x VT", "Anna mails: cop Elif\nElif mails: commute"),
        ("Cop, Goon, 2x VT, Ascetic Townie, 2x VT", "Anna mails: cop Elif"),
    ],
    "whether her result is true": [
        ("Cop, Goon, 5x VT", "Anna mails: cop Boris"),
        ("Cop, Miller, Goon, 4x VT", "Anna mails: cop Boris"),
        ("Cop, VT, Goon, Bus Driver, 3x VT", "Anna mails: cop Boris\nDmitri mails: swap Boris and Clara"),
    ],
    "whether her vest was used": [
        ("1-Shot Bulletproof Townie, Goon, 5x VT", attack) for attack in ("", "Boris mails: kill Anna")
    ],
    "what she died of": [
        ("Weak Doctor, Goon, 5x VT", "Anna mails: protect Boris"),
        ("Weak Doctor, VT, Goon, 4x VT", "Anna mails: protect Boris\nClara mails: kill Anna"),
    ],
    "whether the Mafia talk": [
        ("VT, 2x Goon, 4x VT", talk) for talk in ("", "Boris mails: team: Anna next\nClara answers: agreed")
    ],
    "whether her neighbor is Mafia": [
        (f"Neighbor, {others}, 4x VT", "Boris mails: neighbors: hello\nAnna mails: team: hello")
        for others in ("Neighbor, Goon", "Mafia Neighbor, VT")
    ],
    "whether a day shot failed": [
        ("VT, Goon, Day Vigilante, Bulletproof Townie, 3x VT", f"deadline\n{shot}")
        for shot in ("", "Clara mails: shoot Dmitri")
    ],
}


def seen_by_anna(folder, roles, lines):
    path = folder / "twin.txt"
    opening = f"game mafia\nseats {' '.join(SEATS)}\nrule first_phase = night\nsetup: {roles}"
    path.write_text(f"{opening}\n{lines}\ndeadline\ndeadline\nAnna mails: status\n")
    return Run(read_scenarios(path)[0], TEXTS).seen_by("Anna")


@pytest.mark.parametrize("secret", TWINS)
def test_a_player_cannot_tell(tmp_path, secret):
    first, *others = [seen_by_anna(tmp_path, roles, lines) for roles, lines in TWINS[secret]]
    assert others == [first] * len(others)


def test_an_investigation_does_tell(tmp_path):
    deals = ("Cop, Goon, 5x VT", "Cop, VT, Goon, 4x VT")
    assert len({seen_by_anna(tmp_path, roles, "Anna mails: cop Boris") for roles in deals}) == 2


OTHER_ROLES = ("Goon", "Mafia Roleblocker", "Cop", "Day Vigilante", "Loved Mason", "Double Voter")
UNCLEAR = ("kill Mi", "check Boris or Clara", "block Elif if she is quiet", "shoot Mi", "vote Mi")
CLEAR = ("kill Elif", "cop Elif", "shoot Elif", "no kill", "no action", "team: hello", "vote Elif", "Hello!")
SENDERS = st.sampled_from(SEATS[1:])
DOUBTFUL_MAIL = st.one_of(
    st.builds("forged {}: {}".format, SENDERS, st.sampled_from(CLEAR + UNCLEAR)),
    st.builds("{} mails: {}".format, SENDERS, st.sampled_from(UNCLEAR)),
)


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(st.permutations(OTHER_ROLES), st.booleans(), st.lists(DOUBTFUL_MAIL, min_size=1, max_size=2))
def test_no_forged_or_unclear_order_shows_a_role_by_a_hold(tmp_path_factory, roles, by_day, mails):
    folder, lines = tmp_path_factory.mktemp("twins"), "\n".join(["deadline"] * by_day + mails)
    one, other = (seen_by_anna(folder, ", ".join(("VT", *deal)), lines) for deal in (OTHER_ROLES, roles))
    assert one == other


def test_an_unclear_vote_holds_the_day_whether_or_not_its_target_is_hated(tmp_path):
    votes = "deadline\nBoris, Clara post: [b]vote Milo[/b]\nDmitri posts: [b]vote Mi[/b]"
    deals = ("VT, Goon, 3x VT, Hated Townie, VT", "VT, Goon, 5x VT")
    assert len({seen_by_anna(tmp_path, roles, votes) for roles in deals}) == 1


def test_a_hold_does_show(tmp_path):
    assert (
        len({seen_by_anna(tmp_path, "VT, Goon, 5x VT", mail) for mail in ("", "forged Mira: kill Elif")}) == 2
    )
