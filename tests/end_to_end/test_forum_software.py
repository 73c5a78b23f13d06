"""A day on each kind of forum, and on one that cannot be read at all."""

from datetime import timedelta

import pytest

from parsers.roster import Entrant
from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.new_game import Plan
from pbp.referee.gm.powers import orders, timing
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.world import GM, NAME
from tests.boards.blogger import BloggerBoard
from tests.boards.games import day_on, gm_mails, open_reviews
from tests.boards.kinds import ALL, WITH_MESSAGES, WRITABLE, PhpBBBoard
from tests.boards.mybb import MyBBBoard
from tests.boards.read_only import SMFBoard
from tests.players import EIGHT, PLAYERS, fact, texts


@pytest.mark.parametrize("kind", ALL, ids=lambda kind: kind.__name__)
def test_a_day_is_played_to_its_hammer_and_the_report_is_posted_or_mailed_to_paste(tmp_path, kind):
    with day_on(kind, tmp_path) as (world, board):
        board.post_as("Mona", board.quote.format(board.bold.format("vote Mira")) + "I disagree.")
        for name in EIGHT:
            board.post_as(name, board.bold.format("vote Mira"))
        world.pass_time(minutes=2)
        assert (fact(world, "phase"), fact(world, "Mona.vote")) == ("Day 1", "none")
        before = board.requests
        world.pass_time(minutes=2)
        assert board.requests - before == 1 + (kind in WITH_MESSAGES)  # the thread, and the bot's inbox
        board.post_as("Elsa", board.bold.format("vote Mira"))
        world.pass_time(minutes=2)
        assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Night 1", "no")
        posted, to_paste = "is lynched" in board.posts[-1].text, gm_mails(world, "is lynched")
        assert (posted, len(to_paste)) == ((True, 0) if kind in WRITABLE else (False, 1))


def test_a_report_to_paste_is_in_the_forums_markup_and_parts_and_keeps_players_text_harmless(tmp_path):
    with day_on(SMFBoard, tmp_path, max_length=1000) as (world, _):
        with locked_game(world.referee, NAME) as game:
            orders.announce(game, "[img]x[/img] @Mira <b>\n" + "A long story. " * 100)
        world.daemon.catch_up()
        mail = texts(world, GM)[-1]
        assert "[\u200bimg]x[\u200b/img] @\u200bMira <\u200bb>" in mail
        assert ("post 1 of 2" in mail, mail.count("story"), "[b]" in mail) == (True, 100, True)


def test_a_long_report_is_posted_in_parts_at_the_boards_own_pace_and_through_a_restart(tmp_path):
    with day_on(PhpBBBoard, tmp_path, max_length=1000, flood_seconds=15) as (world, phpbb):
        phpbb.flood_seconds, before = 15, len(phpbb.posts)
        with locked_game(world.referee, NAME) as game:
            orders.announce(game, "\n".join(f"Line {number} of the story." for number in range(100)))
        for step in range(12):
            world.pass_time(seconds=5)
            if step == 1:
                world.restart()
        parts = phpbb.posts[before:]
        assert (len(parts), "".join(part.text for part in parts).count("of the story")) == (3, 100)
        assert texts(world, GM) == []


def test_a_game_posts_for_itself_once_the_config_has_an_account(tmp_path):
    with day_on(MyBBBoard, tmp_path, password="") as (world, mybb):
        assert mybb.sent == []
        config = world.config_path.read_text()
        section = "[forum games]\n"
        world.config_path.write_text(
            config.replace(section, f"{section}password = {mybb.settings.password}\n")
        )
        world.restart()
        for name in "Hugo", "Helga":
            mybb.post_as(name, "vote Mira")
            world.pass_time(hours=1)
        assert ["Noted: Hugo" in mybb.sent[0], "Noted: Helga" in mybb.sent[1]] == [True, True]


@pytest.mark.parametrize(("answer", "vote"), [("Yes, that was me.", "Mira"), ("no", "none")])
def test_a_blog_comment_with_no_user_id_counts_only_once_it_is_confirmed_by_mail(tmp_path, answer, vote):
    with day_on(BloggerBoard, tmp_path) as (world, blog):
        blog.post_as("Hugo", "vote Mira", guest=True)
        world.pass_time(minutes=2)
        assert (fact(world, "Hugo.vote"), "vote Mira" in texts(world, "Hugo")[-1]) == ("none", True)
        world.mail("Hugo", answer, world.mailbox("Hugo")[-1])
        world.pass_time(minutes=2)
        assert fact(world, "Hugo.vote") == vote


def test_a_player_whose_account_the_roster_leaves_out_confirms_their_first_order_alone(world):
    world.create(Plan(NAME, "trekongedommer", [Entrant("Dagny", address_of("Dagny"))]), PLAYERS[:-1])
    world.pass_time(minutes=1)
    world.board.post_as("Dagny", "vote Mira")
    world.pass_time(minutes=1)
    assert fact(world, "Dagny.vote") == "none"
    world.mail("Dagny", "yes", world.mailbox("Dagny")[-1])
    world.pass_time(minutes=1)
    assert fact(world, "Dagny.vote") == "Mira"
    world.board.post_as("Dagny", "vote Milo")
    world.pass_time(minutes=1)
    assert fact(world, "Dagny.vote") == "Milo"


def test_an_order_in_the_colour_of_a_dark_theme_goes_to_review(tmp_path):
    with day_on(PhpBBBoard, tmp_path, background="#222222") as (world, phpbb):
        phpbb.post_as("Hugo", "[color=#222222][b]vote Mira[/b][/color]")
        phpbb.post_as("Helga", "[color=white][b]vote Mira[/b][/color]")
        world.pass_time(minutes=2)
        assert (fact(world, "Hugo.vote"), fact(world, "Helga.vote")) == ("none", "Mira")
        assert ["can't see" in review.why for review in open_reviews(world)] == [True]


def test_a_forum_that_cannot_be_read_is_played_by_pasting_and_is_never_visited(tmp_path):
    with day_on(MyBBBoard, tmp_path, by_hand=True) as (world, mybb):
        assert "[b]Day 1 has begun[/b]" in texts(world, GM)[-1]
        deadline = world.game().phase.deadline
        with locked_game(world.referee, NAME) as game:
            for name in EIGHT:
                orders.paste_post(game, name, "[quote]vote Milo[/quote]No. [b]vote Mira[/b]")
        world.run_to_close()
        world.pass_time(hours=8)
        assert fact(world, "phase") == "Day 1"
        assert ["hand in any that are left" in mail for mail in gm_mails(world, "is held")] == [True]
        with locked_game(world.referee, NAME) as game:
            orders.paste_post(game, "Elsa", "vote Mira", deadline - timedelta(minutes=5))
            timing.resolve_now(game, "Day 1", go_on=True)
        world.pass_time(minutes=2)
        assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Night 1", "no")
        assert "[b]Mira[/b] is lynched" in texts(world, GM)[-1]
        assert (mybb.requests, sum(bool(one.error) for one in world.referee.store.sources.all())) == (0, 0)
