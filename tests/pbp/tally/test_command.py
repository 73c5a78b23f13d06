import json
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from pbp.cli import pbp
from pbp.problem import Problem
from tests.pbp.tally.test_days import day

BOARD = "https://forum.example/"
PLAYERS = ["--players", "Mira,Milo,Dagny,Sir Bors,Zoë"]
POSTS = [
    ("GM", "Day 1 begins."),
    ("Mira", "<b>Vote: Dag</b>"),
    ("Sir Bors", "<b>Vote: Mi</b>"),
    ("Dagny", "<b>Vote: Bors</b>"),
    ("Milo", "<blockquote><b>Vote: Bors</b></blockquote>No. <b>Vote: Dagny</b>"),
    ("Zoë", "Hello."),
]


def page(posts, first_id=101, next_page=""):
    """A phpBB page. An author whose name ends in "?" is a guest."""
    shown = []
    for number, (author, html) in enumerate(posts, start=first_id):
        name = escape(author.removesuffix("?"))
        profile = "" if author.endswith("?") else f'href="memberlist.php?u={sum(author.encode())}"'
        shown.append(
            f'<div class="post" id="p{number}"><p class="author"><a class="username" {profile}>{name}</a>'
            f'<time datetime="2026-03-01T12:00:00+00:00"></time></p><div class="content">{html}</div></div>'
        )
    pager = f'<a rel="next" href="{next_page}">Next</a>' if next_page else ""
    pager += '<a rel="prev" href="viewtopic.php?t=7">Previous</a>' if first_id > 101 else ""
    return (
        f'<html><head><meta charset="utf-8"><link rel="canonical" href="{BOARD}viewtopic.php?t=7"></head>'
        f'<body id="phpbb"><div class="action-bar"><div class="pagination">{pager}</div></div>'
    ) + "".join(shown)


def link(post):
    return f"{BOARD}viewtopic.php?p={post}#p{post}"


@pytest.fixture
def saved(tmp_path):
    def saved(posts=POSTS, first_id=101, next_page=""):
        path = tmp_path / f"{first_id}.html"
        path.write_text(page(posts, first_id, next_page), encoding="utf-8")
        return str(path)

    return saved


def tally(*args):
    return CliRunner().invoke(pbp, ["tally", *args], catch_exceptions=False)


def test_the_count_is_ready_to_paste_with_unsure_votes_under_it(saved):
    result = tally(saved(), *PLAYERS)
    assert result.stdout.splitlines() == [
        "[b]Vote count[/b], as of post 6",
        "",
        f"[b]Dagny (2)[/b]: [url={link(102)}]Mira[/url], [url={link(105)}]Milo[/url]",
        f"[b]Sir Bors (1)[/b]: [url={link(104)}]Dagny[/url]",
        "Not voting (2): Sir Bors, Zoë",
        "",
        "With 5 alive, it takes 3 to lynch.",
        "",
        "[b]Unsure, and not counted[/b]",
        f'Sir Bors, [url={link(103)}]post 3[/url]: "Vote: Mi". It could be Mira or Milo.',
    ]
    assert result.stderr == ""


def test_another_markup_can_be_chosen(saved):
    assert f"Sir Bors (1): Dagny ({link(104)})" in tally(saved(), *PLAYERS, "--markup", "text").stdout
    assert f"[Dagny]({link(104)})" in tally(saved(), *PLAYERS, "--markup", "markdown").stdout


@pytest.mark.parametrize(
    "players",
    [
        ["--players", "Mira", "Milo", "Dagny", "Sir Bors", "Zoë"],
        ["--players", "Mira,", "Milo,", "Dagny,", "Sir", "Bors,", "Zoë"],
        ["--players", "Mira", "Milo", "--players=Dagny, Sir Bors", "--players", "Zoë"],
        ["--players", "Mira\r\nMilo\r\nDagny\r\nSir Bors\r\nZoë\r\n"],
    ],
)
def test_players_can_be_listed_in_any_usual_way_before_or_after_the_thread(saved, players):
    expected = tally(saved(), *PLAYERS).output
    assert tally(saved(), *players).output == tally(*players, saved()).output == expected


def test_a_player_listed_without_their_accents_or_spaces_still_votes(saved):
    thread = saved([("Zoë", "<b>Vote: Mira</b>"), ("Sir Bors", "<b>Vote: Mira</b>"), ("Mira", "Oh.")])
    assert "Mira is lynched" in tally(thread, "--players", "zoe,sirbors,Mira").stdout


def test_the_hammer_is_announced_and_later_votes_are_left_out(saved):
    thread = saved([*POSTS, ("Sir Bors", "<b>Vote: Dagny</b>"), ("Mira", "<b>Unvote</b>")])
    count = tally(thread, *PLAYERS).stdout
    assert f"[b]Dagny is lynched.[/b] Sir Bors cast the hammer in [url={link(107)}]post 7[/url]" in count
    assert "Dagny (3)" in count
    assert "They have voted or unvoted since." in count


@pytest.mark.parametrize(
    ("first", "last"), [("4", "#4"), (link(104), f"{BOARD}viewtopic.php?t=7&sid=9f1#p104")]
)
def test_a_day_is_chosen_by_post_numbers_or_links(saved, first, last):
    count = tally(saved(), *PLAYERS, "--first", first, "--last", last).stdout
    assert "Sir Bors (1)" in count
    assert "Not voting (4)" in count
    assert "Unsure" not in count


def test_saved_pages_may_come_in_any_order_and_overlap(saved):
    whole = tally(saved(), *PLAYERS).output
    assert (
        tally(saved(POSTS[2:], 103), saved(POSTS[:4], 101, "viewtopic.php?t=7&start=4"), *PLAYERS).output
        == whole
    )


class TwoPageBoard(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/robots.txt":
            body = self.server.robots
        elif "start=4" in self.path:
            body = page(POSTS[4:], 105)
        else:
            body = page(POSTS[:4], 101, "viewtopic.php?t=7&amp;start=4")
        raw = body.replace(BOARD, self.server.address).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(raw)))
        self.end_headers()
        self.wfile.write(raw)

    def log_message(self, *_):
        pass


@pytest.fixture
def board():
    with ThreadingHTTPServer(("127.0.0.1", 0), TwoPageBoard) as server:
        server.address, server.robots = f"http://127.0.0.1:{server.server_port}/", ""
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_url_is_read_to_the_end_of_the_thread(saved, board):
    expected = tally(saved(), *PLAYERS).output.replace(BOARD, board.address)
    assert (
        tally(
            "--players", "Mira", "Milo", "Dagny", "Sir Bors", "Zoë", f"{board.address}viewtopic.php?t=7"
        ).output
        == expected
    )


def test_a_board_that_forbids_robots_is_read_only_with_its_leave(board):
    board.robots = "User-agent: *\nDisallow: /"
    url = f"{board.address}viewtopic.php?t=7"
    with pytest.raises(Problem, match=r"robots\.txt forbids"):
        tally(url, *PLAYERS)
    assert "Dagny (2)" in tally(url, *PLAYERS, "--ignore-robots").stdout


def test_a_missing_last_page_is_pointed_out(saved):
    assert "goes on past" in tally(saved(next_page="viewtopic.php?t=7&start=6"), *PLAYERS).stderr


def test_a_replaced_account_counts_once_it_is_named(saved):
    thread = saved([*POSTS, ("Wren", "<b>Vote: Dagny</b>")])
    assert "Votes by Wren were not counted" in tally(thread, *PLAYERS).stderr
    assert "Dagny is lynched" in tally(thread, *PLAYERS, "--replaced", "Wren=Zoe").stdout


def test_a_nickname_settles_an_unsure_vote(saved):
    assert "Milo (1)" in tally(saved(), *PLAYERS, "--nickname", "Mi=Milo").stdout


def test_a_guest_cannot_cast_a_members_vote(saved):
    result = tally(saved([*POSTS, ("Zoë?", "<b>Vote: Dagny</b>")]), *PLAYERS)
    assert "Dagny (2)" in result.stdout
    assert "Zoë (guest)" in result.stderr


def test_a_misspelt_player_is_pointed_out(saved):
    assert (
        "Dagni has not posted. Did you mean Dagny?" in tally(saved(), "--players", "Mira,Milo,Dagni").stderr
    )


def test_players_text_can_neither_steer_the_terminal_nor_open_a_tag(saved):
    thread = saved(
        [("Mira", "<b>Vote: Xx\x1b[2J\x9b\u202e [youtube2]</b>"), ("Y\x1b]0;x\x07", "<b>Vote: Mira</b>")]
    )
    output = tally(thread, *PLAYERS).output
    assert "Xx" in output
    assert not set(output) & set("\x1b\x9b\x07\u202e")
    assert "[youtube2]" not in output


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ([], "name the living players"),
        (["--players", "Ada,Bo"], "none of these players has posted"),
        (["--players", "Mira,mira"], "in --players twice"),
        ([*PLAYERS, "--replaced", "Wren=Ada"], "should be OTHER=PLAYER"),
        ([*PLAYERS, "--first", "7"], "the posts run from 1 to 6"),
        ([*PLAYERS, "--first", "dawn"], "neither a post's number nor a link"),
        ([*PLAYERS, "--first", "3", "--last", "2"], "--last comes before --first"),
        (["--days", "days.jsonl"], "--days takes nothing else"),
        (["missing.html", *PLAYERS], "missing.html: No such file"),
    ],
)
def test_a_mistake_in_the_command_gets_one_clear_line(saved, args, complaint):
    with pytest.raises(Problem, match=complaint):
        tally(saved(), *args)


def test_a_page_that_is_no_thread_is_an_error(tmp_path):
    (tmp_path / "home.html").write_text("<p>Welcome</p>")
    with pytest.raises(Problem, match=r"home\.html: this is not a thread"):
        tally(str(tmp_path / "home.html"), *PLAYERS)
    with pytest.raises(Problem, match="give the thread's URL"):
        tally(*PLAYERS)


def test_days_are_printed_one_a_line_in_their_order(tmp_path):
    (tmp_path / "days.jsonl").write_text(f"{day(('Mira', 'vote Milo'))}\n{day()}\n", encoding="utf-8")
    lines = tally("--days", str(tmp_path / "days.jsonl")).stdout.splitlines()
    assert [len(json.loads(line)["votes"]) for line in lines] == [1, 0]
