"""The commands of the GM's page, with the daemon doing what follows from them."""

from datetime import timedelta

import pytest

from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import NAME
from tests.players import PLAYERS, bot_posts, fact, texts


@pytest.fixture
def game(world):
    world.create(Plan(NAME, "trekongedommer"), PLAYERS)
    world.pass_time(minutes=10)
    return world


@pytest.fixture
def gm(pbp, game):
    """Gives a command that must work, and lets a minute pass."""

    def command(line):
        run = pbp(line)
        assert not run.failed, run.said
        game.pass_time(minutes=1)
        return run.said

    return command


@pytest.mark.parametrize(
    ("answer", "vote"), [("1", None), ('"vote Mona"', "Mona"), ("reject too vague", "none")]
)
def test_a_review_is_seen_in_status_and_settled(answer, vote, gm, game):
    game.mail("Hugo", "vote Mira or Mads")
    game.pass_time(minutes=1)
    assert "1 open review" in gm("status")
    shown = gm("review")
    assert all(words in shown for words in ("vote Mira or Mads", "1. vote Mira", "2. vote Mads"))
    gm(f"review 1 {answer}")
    assert fact(game, "Hugo.vote") == (vote or "Mira")
    assert "nothing waits for you" in gm("status")


def test_status_names_a_hold_and_the_source_that_fails(gm, game):
    game.board.down = True
    game.run_to_close()
    said = gm("status")
    assert "HELD: The thread of Demo has not been read" in said
    assert "thread of Demo: FAILING" in said
    gm("resolve Demo Day 1 --go-on")
    assert fact(game, "phase") == "Night 1"


def test_the_clock_is_extended_paused_and_resumed_on_the_record(gm, game):
    deadline = game.game().phase.deadline
    gm("extend demo 12h")
    gm("pause Demo")
    game.pass_time(days=5, minutes=-1)
    gm("resume Demo")
    assert game.game().phase.deadline == deadline + timedelta(days=5, hours=12)
    assert [line.split("  ")[1].partition(":")[0] for line in gm("log Demo").splitlines()] == [
        "extend",
        "pause",
        "resume",
    ]


def test_a_phase_is_previewed_resolved_once_and_rolled_back(gm, pbp, game):
    for name in PLAYERS[:8]:
        gm(f"order Demo {name} vote Mira")
    gm("cancel Demo Hakon")
    gm('paste Demo Elsa "vote Mads"')
    assert (fact(game, "Hakon.vote"), fact(game, "Elsa.vote")) == ("none", "Mads")
    assert "Night 1 has begun" in gm("preview Demo")
    assert fact(game, "phase") == "Day 1"
    gm("resolve Demo Day 1")
    assert pbp("resolve Demo Day 1").failed
    assert fact(game, "phase") == "Night 1"
    gm('rollback Demo Day 1 --correction "I was too quick" --yes')
    assert (fact(game, "phase"), fact(game, "Helga.vote")) == ("Day 1", "Mira")
    assert "I was too quick" in texts(game, "Hugo")[-1]


def test_seats_change_hands_and_addresses(gm, game):
    role = texts(game, "Hugo")[0].partition("You are ")[2][:12]
    gm(f"replace Demo Hugo Cy {address_of('Cy')} --yes")
    gm(f"address Demo Elsa {address_of('Elsa2')}")
    gm("remove Demo Milo --yes")
    gm("prod Demo Elsa")
    assert any(role in text for text in texts(game, "Cy"))
    assert game.mailbox("Elsa2")
    assert fact(game, "Milo.alive") == "no"
    listed = gm("seats Demo")
    assert address_of("Cy") in listed
    assert address_of("Hugo") not in listed


def test_a_seat_gets_a_new_key_and_account_and_the_gm_can_rule_unasked(gm, game):
    old_key, user = game.game().seat("Hugo").key, game.board.add_user("Hugo_2")
    gm("renew-key Demo Hugo")
    gm("account Demo Hugo Hugo_2")
    gm('rule Demo "A storm. [kill Milo]"')
    seat = game.game().seat("Hugo")
    assert (seat.key != old_key, seat.forum_id, fact(game, "Milo.alive")) == (True, user, "no")
    assert "Dod" in gm("show Demo")


def test_backups_to_a_folder_are_named_by_the_time(gm, tmp_path):
    (tmp_path / "backups").mkdir()
    gm("backup backups")
    gm("backup backups")
    names = sorted(path.name for path in (tmp_path / "backups").iterdir())
    assert names == ["pbp-20300107-181000.db", "pbp-20300107-181100.db"]


def test_an_announcement_and_the_end_reach_mail_and_thread(gm, game):
    gm('announce Demo "We stop for the winter"')
    assert "We stop for the winter" in texts(game, "Hugo")[-1]
    assert "We stop for the winter" in bot_posts(game)[-1]
    gm("end Demo --yes")
    assert game.game().record.seed.hex() in bot_posts(game)[-1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pause Summer", "Summer"),
        ("resume Demo", "not paused"),
        ("extend Demo soon", "no date"),
        ("order Demo Zed vote Mira", "Zed"),
        ("order Demo Hugo hello", "order"),
        ("address Demo Hugo hugo-at-home", "not a mail address"),
        ("review 9 1", "no review 9"),
        ("rollback Demo Day 1 --yes", "has resolved yet"),
        ("backup pbp.db", "already there"),
        ("restore players.csv", "nothing was changed"),
    ],
)
def test_a_command_that_cannot_work_says_why_in_one_line(line, cause, pbp, game):
    run = pbp(line)
    assert run.failed
    assert cause in run.said
    assert "\n" not in run.said
    assert game.referee.store.acts.count() == 0
