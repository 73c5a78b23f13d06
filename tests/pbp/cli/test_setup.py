import stat
from pathlib import Path

import pytest

from pbp.config import load_config
from pbp.rehearsal.world import GM
from tests.players import PLAYERS, bot_posts

NEW = "new Winter --game trekongedommer --roster players.csv"


def test_init_writes_the_example_for_its_owner_alone_and_never_over_another(pbp, tmp_path):
    config = tmp_path / "config.ini"
    assert not pbp(f"init -c {config}").failed
    assert config.read_bytes() == (Path(__file__).parents[3] / "config.example.ini").read_bytes()
    assert stat.S_IMODE(config.stat().st_mode) == 0o600
    config.write_text("mine")
    assert pbp(f"init -c {config}").failed
    assert config.read_text() == "mine"


def test_init_knows_gmails_servers_so_only_the_password_is_left(pbp, tmp_path):
    path = tmp_path / "config.ini"
    assert "an app password" in pbp(f"init -c {path} --address My.Game@gmail.com --gm me@home.example").said
    config = load_config(path)
    assert (config.imap.host, config.smtp.host) == ("imap.gmail.com", "smtp.gmail.com")
    assert config.unset == ("[imap] needs a password, or else an [oauth] section.",)


def test_check_tries_everything_and_posts_nothing(pbp, world):
    run = pbp(f"check --thread {world.board.thread_url}")
    tried = [line.partition(": ")[0] for line in run.said.splitlines()]
    assert tried == [
        f"ok   {what}"
        for what in ("IMAP", "SMTP", "Delivery", "Your address", world.board.thread_url, "Private messages")
    ]
    assert (run.failed, len(world.mailbox(GM)), bot_posts(world)) == (False, 1, [])


def test_check_names_each_refused_password_and_shows_none(pbp, world):
    text = world.config_path.read_text()
    for password in world.servers.imap.password, world.board.password:
        text = text.replace(password, "hunter2")
    world.config_path.write_text(text)
    run = pbp(f"check --thread {world.board.thread_url}")
    assert run.failed
    assert [line[:4] + str("password" in line) for line in run.said.splitlines()] == ["FAILTrue"] * 3
    assert "hunter2" not in run.said


def test_a_dry_run_creates_nothing_and_the_real_one_opens_the_game(pbp, world):
    for name in PLAYERS:
        world.board.add_user(name)
    line = f"{NEW} --thread {world.board.thread_url} --time-zone Europe/Oslo --rule day_hours=48"
    assert "Day 1 ends Wed 9 Jan 2030, 19:00 CET" in pbp(f"{line} --dry-run").said
    world.daemon.catch_up()
    assert world.servers.received == []
    assert not pbp(line).failed
    world.daemon.catch_up()
    assert (len(world.servers.received), len(bot_posts(world))) == (16, 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--game trekongedomer", "trekongedommer"),
        ("--roster lost.csv", "No such file"),
        ("--roster config.ini", "roster"),
        ("--time-zone Oslo", "time zone"),
        ("--rule day_hours=soon", "day_hours"),
        ("--rule dayhours=3", "day_hours"),
        ("--rule hammer", "needs a value"),
        ("--thread forum", "https://"),
        ("--thread {board}memberlist.php", "thread"),
        ("--setup players.csv", "takes no setup"),
        ("--signup-until 3/5", "two dates"),
    ],
)
def test_bad_input_gets_one_line_and_nothing_is_half_created(options, cause, pbp, world):
    run = pbp(f"{NEW} {options.format(board=world.board.url)}")
    assert run.failed
    assert cause in run.said
    assert "\n" not in run.said
    store = world.referee.store
    assert (store.games.count(), store.seats.count(), store.outbox.count()) == (0, 0, 0)
