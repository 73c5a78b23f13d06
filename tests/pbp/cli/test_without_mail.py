"""The shortest way: a thread's address, the bot's login, and a list of names."""

import io
import threading

import pytest

from pbp.config import load_config
from pbp.problem import Problem
from pbp.rehearsal.world import GM, World

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
NEW = "new Demo --game mafia"


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with World(tmp_path, mail=False) as world:
        monkeypatch.setattr("pbp.cli.common.system_clock", world.clock)
        for name in NAMES:
            world.board.add_user(name)
        yield world


@pytest.fixture
def answer(monkeypatch):
    def type_in(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*lines, ""])))
        monkeypatch.setattr("click.termui.hidden_prompt_func", input)

    return type_in


def test_the_answers_to_init_are_all_that_a_game_needs_and_slips_are_asked_again(pbp, world, answer):
    board, bot = world.board, world.board.settings.user
    world.config_path.unlink()
    answer("my forum", board.thread_url, bot, "wrong", "y", "", board.password, bot, "Hots", "Host", "")
    run = pbp("init --ask")
    assert (run.failed, run.said.count("did not work"), board.password in run.said) == (False, 2, False)
    assert not pbp(f"{NEW} --players '{', '.join(NAMES)}'").failed
    world.config_path.write_text(
        world.config_path.read_text().replace(
            "gm_account =", "flood_seconds = 0\nform_wait_seconds = 0\ngm_account ="
        )
    )
    world.restart()
    world.daemon.catch_up()
    assert [len(world.pms(name)) for name in (*NAMES, GM)] == [1] * 10
    assert "by private message to this account" in board.posts[-1].text


def test_init_asks_for_a_mailbox_when_there_is_no_thread(pbp, tmp_path, answer):
    answer("", "game@own.example", "me@home.example", "imap.own.example", "smtp.own.example", '"p #1"')
    assert not pbp(f"init --ask -c {tmp_path / 'config.ini'}").failed
    config = load_config(tmp_path / "config.ini")
    assert (config.imap.host, config.smtp.password, config.unset) == ("imap.own.example", '"p #1"', ())


@pytest.mark.parametrize(
    ("change", "cause"), [("", "needs gm_account"), ("gm_account = gm assistant", "not the bot's")]
)
def test_with_no_mailbox_the_gm_needs_an_account_of_their_own(world, change, cause):
    world.config_path.write_text(world.config_path.read_text().replace("gm_account = Host", change))
    with pytest.raises(Problem, match=cause):
        load_config(world.config_path)


def test_the_roster_is_those_whose_last_word_is_that_they_are_in(pbp, world):
    posts = [("Host", "/in"), ("Jo", "/in"), ("Kim", "Who is in?"), ("Lu", "[quote]/in[/quote] Good luck")]
    posts += [("Mo", "/in as a replacement"), ("Ned", "/in to spectate"), ("Oz", "/in"), ("Oz", "/in as sub")]
    for name, text in *posts, *((name, "I'm in!") for name in NAMES), ("Jo", "/out"):
        world.board.post_as(name, text)
    assert not pbp(f"{NEW} --thread {world.board.thread_url} --from-posts").failed
    assert [seat.name for seat in world.game().seats()] == NAMES


@pytest.mark.parametrize(
    ("last", "cause"),
    [("Ivi", 'no member called "Ivi"'), ("Host", "your own forum account"), ("4", "forum account")],
)
def test_a_name_that_is_no_players_creates_nothing(pbp, world, last, cause):
    run = pbp(f"{NEW} --thread {world.board.thread_url} --players '{', '.join([*NAMES[:-1], last])}'")
    assert (run.failed, cause in run.said, world.referee.store.games.count()) == (True, True, 0)


def test_a_roster_with_its_accounts_where_the_names_belong_creates_nothing(pbp, world, tmp_path):
    (tmp_path / "roster.csv").write_text("".join(f"{name},,{name} Lind\n" for name in NAMES))
    run = pbp(f"{NEW} --thread {world.board.thread_url} --roster roster.csv")
    assert (run.failed, "account,address,name" in run.said) == (True, True)


def test_a_roster_of_the_wrong_size_is_listed(pbp, world):
    run = pbp(f"{NEW} --thread {world.board.thread_url} --players 'Ada, Bo, Cy'")
    assert "with its default setup, Mafia needs 9 players, and the roster has 3: Ada, Bo, Cy." in run.said


def test_the_commands_serve_a_seat_with_no_address(pbp, world, tmp_path):
    (tmp_path / "names.txt").write_text("\n".join(NAMES))
    assert "Ada: by PM" in pbp(f"{NEW} --thread {world.board.thread_url} --roster names.txt").said
    world.board.add_user("Jo")
    for line in (
        "write Demo Ada Hello",
        "prod Demo Bo",
        "replace Demo Cy Jo --yes",
        "desk --gm host",
        "status",
    ):
        assert not pbp(line).failed
    world.daemon.catch_up()
    subjects = [world.pms(name)[-1].subject for name in ("Ada", "Bo", "Cy", "Jo")]
    assert all(
        words in subject
        for words, subject in zip(("writes", "reminder", "left", "take over"), subjects, strict=True)
    )
    assert "by PM" in pbp("seats Demo").said
    assert "no mailbox" in pbp("address Demo Ada ada@players.example").said
    assert "mail" not in pbp("status").said


def test_check_sends_the_gm_a_message_and_waits_for_the_reply(pbp, world, monkeypatch):
    assert [line[:4] for line in pbp("check --wait 0").said.splitlines()] == ["ok  ", "ok  ", "warn"]
    monkeypatch.setattr("pbp.config.checkup.POLL_SECONDS", 0.05)
    done = threading.Event()

    def reply():
        while len(world.pms(GM)) < 2 and not done.wait(0.02):
            pass
        world.pm(GM, "Got it")

    threading.Thread(target=reply).start()
    run = pbp("check --wait 20")
    done.set()
    assert (run.failed, run.said.splitlines()[-1]) == (
        False,
        "ok   Your reply: A private message from Host arrived.",
    )


def test_no_game_is_created_for_a_gm_whom_the_forum_does_not_know(pbp, world):
    world.config_path.write_text(world.config_path.read_text().replace("= Host", "= Hots"))
    run = pbp(f"{NEW} --thread {world.board.thread_url} --players '{', '.join(NAMES)}'")
    assert (run.failed, "Mend gm_account" in run.said) == (True, True)
