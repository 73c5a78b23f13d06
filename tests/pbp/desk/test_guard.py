import logging
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from pbp.cli.desk import desk
from pbp.config import DeskSettings
from pbp.desk import serving
from pbp.problem import Problem
from tests.pbp.desk.visitor import Visitor, signed_in
from tests.players import fact


def printed_link(world, *options):
    return CliRunner().invoke(desk, ["--config", str(world.config_path), *options]).stdout.strip()


def test_the_link_works_more_than_once_and_leaves_the_address_bar(link):
    assert urlsplit(link).hostname == "127.0.0.1"
    for _ in range(2):
        page = Visitor(link).get(link)
        assert (page.status, page.url) == (200, link.partition("sign-in")[0])


def test_a_signed_out_visitor_sees_nothing_of_any_page(doubt, gm, link):
    stranger = Visitor(link)
    for page in [*gm.crawl(), gm.get("/no-such-page")]:
        refused = stranger.get(page.url)
        assert refused.status == 403
        assert "Demo" not in refused.text
    assert stranger.post("/reviews/1", {"pick": "1", "token": ""}).status == 403


@pytest.mark.parametrize("key", ["", "wrong", "nøkkel"])
def test_a_wrong_key_signs_nobody_in(link, key):
    assert "You are signed out" in Visitor(link).get("/sign-in", params={"key": key}).text


def test_a_form_needs_its_own_sessions_token(doubt, gm, link):
    anothers = signed_in(link).get("/reviews").value("token")
    for token in {}, {"token": ""}, {"token": "ø"}, {"token": anothers}:
        assert gm.post("/reviews/1", {"pick": "1", **token}).status == 403
    assert fact(doubt, "Hugo.vote") == "none"


def test_signing_out_ends_that_session_alone_and_every_copy_of_its_cookie(gm, link):
    copy, another = Visitor(link), signed_in(link)
    copy.session.cookies = gm.session.cookies.copy()
    assert copy.get("/").status == 200
    assert "You are signed out" in gm.get("/").press("Sign out").text
    assert [copy.get("/").status, another.get("/").status, gm.get(link).status] == [403, 200, 200]


def test_the_command_prints_the_running_desks_link(world, link):
    assert printed_link(world) == link


def test_a_co_gm_has_a_link_of_their_own_which_signs_the_log_and_lasts_while_they_are_one(day):
    alone = day.config_path.read_text()
    day.config_path.write_text(alone.replace("gm@pbp.example", "gm@pbp.example, kim@pbp.example"))
    day.restart()
    with serving(day.config, day.referee) as link:
        kim, gm = signed_in(printed_link(day, "--gm", "Kim@pbp.example")), signed_in(link)
        kim.get("/games/1").follow("Pause").press("Pause")
        gm.get("/games/1").follow("Resume").press("Resume")
        authors = [line.partition(", by ")[2] for line in gm.get("/games/1/log").all(".log small")]
        assert authors == ["gm@pbp.example", "kim@pbp.example"]
        assert printed_link(day, "--gm", "hugo@players.example") == ""
        day.referee.settings = replace(day.referee.settings, co_gms=())
        assert [kim.get("/").status, gm.get("/").status] == [403, 200]


def test_renewing_ends_every_session_and_the_old_link(world, gm, link):
    fresh = printed_link(world, "--renew")
    assert [gm.get("/").status, gm.get(link).status, gm.get(fresh).status] == [403, 403, 200]


def test_only_loopback_names_are_answered(gm):
    statuses = {
        host: gm.get("/static/page.css", headers={"Host": host}).status
        for host in ("localhost:1", "[::1]:1", "evil.example", "localhost.evil.example", "", "a@localhost")
    }
    assert [host for host, status in statuses.items() if status != 400] == ["localhost:1", "[::1]:1"]


def test_behind_tls_the_public_name_is_answered_and_the_cookie_is_secure(world):
    config = replace(world.config, desk=DeskSettings(port=0, url="https://games.example/desk/"))
    with serving(config, world.referee) as link:
        assert link.startswith("https://games.example/desk/sign-in?key=")
        inside = f"http://127.0.0.1:{world.referee.store.memos.recall('desk port')}"
        answer = Visitor(inside).get(
            link.removeprefix("https://games.example"),
            headers={"Host": "games.example"},
            allow_redirects=False,
        )
    assert answer.response.headers["Location"] == "/desk/"
    cookie = answer.response.headers["Set-Cookie"].split("; ")
    assert cookie[0].startswith("__Secure-")
    assert {"Secure", "HttpOnly", "SameSite=Lax", "Path=/desk"} <= set(cookie)


def test_pages_forbid_outside_content_framing_and_caching(gm):
    headers = gm.get("/").response.headers
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(
        headers["Content-Security-Policy"].split("; ")
    )
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")


def test_a_form_past_the_size_limit_is_refused(day, gm):
    page = gm.get("/games/1").follow("Announce").press("Send", text="x" * 500_001)
    assert (page.status, day.referee.store.acts.all()) == (413, [])
    assert "up to 500 kB" in page.text


def test_a_fault_is_logged_without_its_message_or_the_key(world, caplog):
    def broken():
        raise ValueError(" ".join(["Hugo", "is", "Dod"]))

    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.INFO, "urllib3")  # the visitor's side
    with serving(world.config, world.referee, broken) as link:
        page = Visitor(link).get(link)
    assert page.status == 500
    assert "ValueError" in caplog.text
    for secret in "Hugo is Dod", link.partition("key=")[2]:
        assert secret not in caplog.text + page.text


def test_a_busy_port_is_a_clear_problem(world, link):
    config = replace(world.config, desk=DeskSettings(port=urlsplit(link).port))
    with pytest.raises(Problem, match=r"cannot listen on 127.0.0.1:\d+: Address already in use"):
        serving(config, world.referee).__enter__()


def test_it_stops_cleanly_with_a_connection_open(world):
    with serving(world.config, world.referee) as link:
        visitor = signed_in(link)
    assert "desk" not in [thread.name for thread in threading.enumerate()]
    socket.create_server(("127.0.0.1", urlsplit(link).port)).close()
    visitor.session.close()


def test_flask_is_not_loaded_before_the_first_visit(world):
    script = (
        "import sys, pathlib, pbp.config, pbp.desk\n"
        "config = pbp.config.load_config(pathlib.Path(sys.argv[1]))\n"
        "with pbp.desk.serving(config, config.open_referee()):\n"
        "    print('flask' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, world.config_path], text=True) == "False\n"
