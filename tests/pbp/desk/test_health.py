from datetime import timedelta

from pbp.desk import serving
from pbp.referee import sources
from tests.pbp.desk.visitor import Visitor, signed_in

WELL = {
    "ok": True,
    "daemon_running": True,
    "daemon_troubles": 0,
    "failing_sources": 0,
    "failed_deliveries": 0,
    "gm_unreachable": False,
    "waiting_on_cap": False,
    "broken_games": 0,
}


def health(link):
    page = Visitor(link).get("/health")
    return page.status, page.response.json()


def test_a_working_daemon_is_healthy_to_anyone_who_asks(day, link):
    assert health(link) == (200, WELL)


def test_a_daemon_that_never_ran_or_has_gone_quiet_is_not(world, link, gm):
    down = 503, WELL | {"ok": False, "daemon_running": False}
    assert health(link) == down
    world.pass_time(minutes=1)
    world.clock.now += timedelta(minutes=4)
    assert health(link) == down
    assert "The daemon is not running It was last seen 4 min ago." in gm.get("/").text


def test_a_failing_source_is_counted_in_public_and_named_to_the_gm(day, link, gm):
    sources.note_failure(day.referee, sources.thread_of(day.game().record), "the board is down")
    assert health(link) == (503, WELL | {"ok": False, "failing_sources": 1})
    assert "The thread of Demo has been failing" in gm.get("/").text


def test_a_failed_delivery_to_a_player_is_counted_but_is_no_alarm(day, link):
    day.servers.interfere = lambda stage, to: "450 Try later" if to.startswith("hugo") else None
    day.mail("Hugo", "status")
    day.pass_time(seconds=1)
    assert health(link) == (200, WELL | {"failed_deliveries": 1})


def test_a_failed_delivery_to_the_gm_is_an_alarm_since_no_mail_can_raise_one(day, link):
    day.servers.interfere = lambda stage, to: "550 No such user" if to.startswith("gm@") else None
    day.mail("Hugo", "vote Mi")
    day.pass_time(seconds=1)
    assert health(link) == (503, WELL | {"ok": False, "failed_deliveries": 1, "gm_unreachable": True})


def test_the_daemons_troubles_are_counted_in_public_and_told_to_the_gm(day):
    with serving(day.config, day.referee, lambda: ["sending mail: the disk is full"]) as link:
        assert health(link) == (503, WELL | {"ok": False, "daemon_troubles": 1})
        assert "the disk is full" in signed_in(link).get("/").text


def test_mail_that_waits_on_the_daily_cap_is_an_alarm(day, link, gm):
    day.config_path.write_text(day.config_path.read_text().replace("per_day = 100000", "per_day = 16"))
    day.restart()
    gm.get("/games/1").follow("Announce").press("Send", text="Hello")
    day.pass_time(minutes=1)
    status, answer = health(link)
    assert (status, answer["waiting_on_cap"]) == (503, True)
    assert "Mail has been waiting on the daily cap" in gm.get("/").text
