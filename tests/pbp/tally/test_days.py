import json

import pytest

from pbp.problem import Problem
from pbp.tally.days import tally_days

PLAYERS = [{"name": name, "accounts": [name]} for name in ("Mira", "Milo", "Dagny", "Magnus")]
PLAYERS.append({"name": "Zoë", "accounts": ["Wren", "Zoë"]})


def day(*posts, players=PLAYERS):
    numbered = [
        {"number": n, "author": author, "html": html} for n, (author, html) in enumerate(posts, start=1)
    ]
    return json.dumps({"id": "d1", "players": players, "posts": numbered}, ensure_ascii=False)


@pytest.fixture
def tally(tmp_path):
    def tally(text, encoding="utf-8"):
        (tmp_path / "days.jsonl").write_bytes(text.encode(encoding))
        return list(tally_days(tmp_path / "days.jsonl"))

    return tally


def test_the_day_ends_at_the_hammer(tally):
    posts = [
        ("Mira", "<b>Vote: Dag</b>"),
        ("Milo", '<span class="bbvote">VOTE: Dagny</span>'),
        ("Milo", "<b>unvote</b>"),
        ("Magnus", "vote dagny"),
        ("Dagny", '<span class="noboldsig">Vote: me</span>'),
        ("Mira", "<b>Unvote</b>"),
    ]
    votes = [(1, "Mira", "Dagny"), (2, "Milo", "Dagny"), (3, "Milo", None), (4, "Magnus", "Dagny")]
    votes.append((5, "Dagny", "Dagny"))
    assert tally(day(*posts)) == [
        {
            "id": "d1",
            "lynched": "Dagny",
            "hammer_post": 5,
            "reviews": [],
            "votes": [{"post": post, "voter": voter, "target": target} for post, voter, target in votes],
        }
    ]


def test_the_largest_wagon_is_no_lynch_without_a_majority(tally):
    [result] = tally(day(("Mira", "<b>Vote: Dagny</b>"), ("Milo", "<b>Vote: Dagny</b>")))
    assert (result["lynched"], result["hammer_post"]) == (None, None)


def test_a_majority_for_no_lynch_ends_the_day_with_nobody_lynched(tally):
    [result] = tally(
        day(*[(voter, "<b>Vote: no lynch</b>") for voter in ("Mira", "Milo", "Dagny", "Magnus")])
    )
    assert (result["lynched"], result["hammer_post"], result["votes"][-1]["target"]) == (None, 3, "No Lynch")


def test_unsure_and_unreadable_posts_go_to_review_and_count_as_no_vote(tally):
    [result] = tally(day(("Dagny", "<b>Vote: Mi</b>"), ("Milo", "<div>" * 200 + "<b>Vote: Dagny</b>")))
    assert (result["reviews"], result["votes"]) == ([1, 2], [])


def test_quoted_votes_and_those_of_outsiders_do_not_count(tally):
    [result] = tally(
        day(("Mira", "<blockquote><b>Vote: Milo</b></blockquote>Why?"), ("GM", "<b>Vote: Milo</b>"))
    )
    assert (result["reviews"], result["votes"]) == ([], [])


def test_a_replaced_account_votes_and_is_voted_for_as_its_seat(tally):
    [result] = tally(day(("Wren", "<b>Vote: Mira</b>"), ("Mira", "<b>Vote: Wren</b>")))
    assert [(vote["voter"], vote["target"]) for vote in result["votes"]] == [("Zoë", "Mira"), ("Mira", "Zoë")]


def test_an_author_is_known_however_their_accents_are_stored(tally):
    [result] = tally(day(("zoe\u0308 ", "<b>Vote: Mira</b>")))
    assert result["votes"][0]["voter"] == "Zoë"


def test_somebody_who_came_back_in_another_seat_votes_for_that_one(tally):
    [result] = tally(day(("Wren", "<b>Vote: Mira</b>"), players=[{"name": "Wren"}, *PLAYERS]))
    assert result["votes"][0]["voter"] == "Wren"


def test_two_seats_with_one_name_both_count_among_the_living(tally):
    posts = [(voter, "<b>Vote: Zoë</b>") for voter in ("Mira", "Milo", "Dagny", "Magnus")]
    [result] = tally(day(*posts, players=[*PLAYERS, {"name": "Zoë"}]))
    assert (result["lynched"], result["hammer_post"]) == ("Zoë", 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tally, encoding):
    line = day(("Mira", "<b>Vote: Zoë</b>"))
    assert tally(f"{line}\r\n\r\n{line}\r\n", encoding) == tally(line) * 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\n", "holds no days"),
        (day() + "\n{oops", "line 2 is not a day"),
        ('{"id": "d1", "posts": []}', "missing required field `players`"),
        ('{"notes":' + "[" * 100_000, "line 1 is not a day"),
    ],
    ids=["empty", "not JSON", "no players", "deeply nested"],
)
def test_a_malformed_file_is_refused_with_its_cause(tally, text, complaint):
    with pytest.raises(Problem, match=complaint):
        tally(text)
