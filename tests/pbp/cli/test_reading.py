import json

import pytest
from click.testing import CliRunner

from pbp.cli.reading import read
from pbp.problem import Problem

REPLY = b"From: Ada <ada@players.example>\nSubject: Re: Night 1\n\nkill Bo\n\n> kill Cy\n"
AWAY = b"From: bo@players.example\nAuto-Submitted: auto-replied\n\nI am away.\n"
PAGE = b"""<html><body><div class="post" id="p3"><span class="who">Ada</span>
<span class="when">2021-06-07 21:15</span>
<div class="says"><blockquote>VOTE: Cy</blockquote>VOTE: Bo</div></div></body></html>"""
SELECTORS = [f"--select={each}" for each in ("post=.post", "author=.who", "time=.when", "body=.says")]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        for name, content in files.items():
            if content is not None:
                (tmp_path / name).write_bytes(content)
        return CliRunner().invoke(read, [*options, *files], catch_exceptions=False)

    return run


def test_json_is_one_object_a_line_in_the_order_given(run):
    result = run({"reply.eml": REPLY, "away.txt": AWAY}, "--json")
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"kind": "message", "text": "kill Bo"},
        {"kind": "automatic", "text": "I am away."},
    ]


def test_a_mail_is_shown_with_its_sender_and_what_is_in_doubt(run):
    assert run({"a.eml": REPLY + b"--\nscan Di"}).stdout == (
        "== a.eml\nFrom: ada@players.example\nSubject: Re: Night 1\n"
        "    kill Bo\n\n    scan Di\nPerhaps not their own: scan Di\n\n"
    )


def test_a_page_is_read_with_the_gms_selectors_and_time_zone(run):
    result = run({"thread.html": PAGE}, "--json", "--time-zone", "Europe/Oslo", *SELECTORS)
    [post] = json.loads(result.stdout)["posts"]
    assert list(post) == ["id", "author", "author_id", "posted_at", "edited", "text"]
    assert (post["author"], post["posted_at"], post["text"]) == ("Ada", "2021-06-07T19:15:00Z", "VOTE: Bo")


def test_control_characters_never_reach_the_terminal(run):
    noise = "\x1b]0;x\x07\x9b\u202e".encode()
    files = {"a\x1b.eml": b"Subject: %b\n\n%b" % (noise, noise), "b.html": PAGE.replace(b"Bo", noise)}
    output = run(files, "--time-zone", "UTC", *SELECTORS).output
    assert "VOTE:" in output
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("lost.eml", None, "No such file"),
        ("empty.eml", b"", "the file is empty"),
        ("body.eml", b"kill Bo", "does not begin with mail headers"),
        ("login.html", b"<title>Log in</title><input type=password>", "asks for a login"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line_and_the_rest_go_on(run, name, content, cause):
    result = run({name: content, "reply.eml": REPLY}, "--json")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"pbp: {name}: ")
    assert cause in line
    assert (result.exit_code, json.loads(result.stdout)["text"]) == (1, "kill Bo")


@pytest.mark.parametrize(
    ("option", "cause"), [("--time-zone=Oslo", "not a time zone"), ("--select=p", "CSS")]
)
def test_a_wrong_option_is_named(run, option, cause):
    with pytest.raises(Problem, match=cause):
        run({"reply.eml": REPLY}, option)
