"""Games with no mailbox, through the daemon, on each forum that has private messages."""

from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import timedelta
from random import Random
from unittest.mock import Mock

import pytest

from parsers.roster import Entrant
from pbp import backups, boards
from pbp.catalog import find_engine
from pbp.daemon import forum_posting
from pbp.forums.board import Board
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import DailyCap
from pbp.problem import Problem
from pbp.referee import sources
from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.new_game import Plan, create_game
from pbp.referee.gm.powers import seats, teams, timing
from pbp.referee.orders import settling
from pbp.referee.outgoing import bulletins
from pbp.rehearsal.letters import address_of
from pbp.rehearsal.scenarios.fixed_dice import FixedDice
from pbp.rehearsal.world import GM, NAME, World
from tests.boards.kinds import WITH_MESSAGES, DiscourseBoard, MyBBBoard, PhpBBBoard, XenForoApiBoard
from tests.players import PLAYERS, fact, texts

FIVE = GOON, PARTNER, DOCTOR, VICTIM, TOWNIE = ["Hakon", "Helga", "Hugo", "Mira", "Milo"]
ROLES = 'roles = ["2x Mafia Goon", "Town Doctor", "4x Vanilla Townie"]'
NIGHT = Plan(
    NAME,
    "mafia",
    [Entrant(name) for name in (*FIVE, "Erik", "Ebba")],
    rules={"first_phase": "night"},
    setup=ROLES,
)
KINGS = find_engine("crown").cast.players
with_conversations = pytest.mark.parametrize("kind", [XenForoApiBoard, DiscourseBoard])


@contextmanager
def no_mail(folder, kind=PhpBBBoard, plan=NIGHT, *, switches=None, **settings):
    """Yields the world, whose board is of that kind, once the game has opened. Roles go in seat order."""
    sections = {}
    world = World(folder, sections, mail=False)
    with kind(world.clock) as board:
        defaults, own = asdict(ForumSettings()), asdict(board.settings) | settings
        sections["forum"] = {"user": "", "password": ""} | {k: v for k, v in own.items() if v != defaults[k]}
        with world:
            world.board, world.referee.dice = board, FixedDice
            for name in "Host", "Ada", *PLAYERS, *(KINGS if kind is PhpBBBoard else ()):
                board.add_user(name)
            vars(board).update(switches or {})
            world.create(plan)
            yield world


def say(world, name, text, answering=None, **more):
    world.clock.now += timedelta(minutes=2)
    board, account = world.board, "Host" if name == GM else name
    if answering:
        more |= {"reply_to": answering.id, "subject": f"Re: {answering.subject}"}
        text = board.quote.format("What we wrote: kill Hugo") + text
    number = board.pm_as(account, text, **more)
    world.pass_time(minutes=2)
    return number


def last(world, name):
    """Less the marks with which a forum's markup is escaped."""
    return world.pms(name)[-1].text.replace("\\", "")


def all_to(world, name):
    return "\n".join(pm.text for pm in world.pms(name)).replace("\\", "")


@pytest.mark.parametrize("kind", WITH_MESSAGES, ids=lambda kind: kind.__name__)
def test_a_night_is_played_with_a_chat_a_question_a_review_and_a_letter(tmp_path, kind):
    with no_mail(tmp_path, kind) as world:
        assert ["Mafia Goon" in last(world, name).partition("everyone")[0] for name in FIVE] == [
            1,
            1,
            0,
            0,
            0,
        ]
        say(world, GOON, "team: shall we go for Mira?")
        say(world, PARTNER, "Fine by me", world.pms(PARTNER)[-1])
        assert "Fine by me" in last(world, GOON)

        say(world, GOON, "kill Mi", world.pms(GOON)[0])
        assert "1. kill Milo" in last(world, GOON)
        say(world, GOON, "2", world.pms(GOON)[-1])
        assert "kill Mira" in last(world, GOON)

        world.pass_time(minutes=5)
        say(world, DOCTOR, "protect Mi")
        assert "\u200b/blockquote" not in last(world, GM)
        say(world, GM, "1", world.pms(GM)[-1])
        assert "protect Milo" in last(world, DOCTOR)

        say(world, TOWNIE, "gm: when does the day begin?")
        say(world, GM, "Tomorrow at six.", world.pms(GM)[-1])
        assert "Tomorrow at six" in last(world, TOWNIE)

        world.run_to_close()
        assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Day 1", "no")
        assert "mail" not in "".join(all_to(world, name) for name in FIVE).lower()


def test_a_quiet_inbox_costs_one_request_a_poll_beside_the_threads(tmp_path):
    with no_mail(tmp_path) as world:
        before = world.board.requests
        world.pass_time(minutes=2)
        assert world.board.requests - before == 2


def test_an_order_sent_just_in_time_counts_and_the_night_waits_while_the_forum_is_down(tmp_path):
    with no_mail(tmp_path) as world:
        world.clock.now = world.game().phase.deadline - timedelta(seconds=1)
        world.pm(GOON, "kill Mira")
        world.board.down = True
        world.pass_time(hours=1)
        assert (world.game().phase.hold, len(sources.failing(world.referee))) == ("source", 3)
        world.board.down = False
        world.pass_time(minutes=20)
        assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Day 1", "no")
        assert "is held" in all_to(world, GM)


def test_a_renamed_player_keeps_the_seat_and_whoever_takes_the_old_name_gets_nothing(tmp_path):
    with no_mail(tmp_path) as world:
        world.board.rename(GOON, "Renamed")
        world.board.users[GOON] = "99"
        say(world, GOON, "status")
        assert "no seat" in last(world, GOON)
        assert "who has no seat" in last(world, GM)
        say(world, "Renamed", "status")
        assert "Mafia Goon" in last(world, "Renamed")


def test_sixteen_roles_go_out_at_the_boards_pace_and_then_the_clock_starts(tmp_path):
    plan = Plan(NAME, "trekongedommer", [Entrant(name) for name in PLAYERS], rules={"day_hours": "48"})
    with no_mail(tmp_path, plan=plan, switches={"flood_seconds": 60}, flood_seconds=60) as world:
        for _ in range(17):
            world.pass_time(minutes=1)
        roles = [pm for name in PLAYERS for pm in world.pms(name)]
        assert len(roles) == 16
        assert world.game().phase.deadline == max(pm.at for pm in roles) + timedelta(hours=48)
        assert "the clock starts now" in world.board.posts[-1].text


@contextmanager
def flooded_day(folder):
    """The bot has just posted a count, and may post again in a minute."""
    plan = replace(NIGHT, rules={"count_minutes": "0"})
    with no_mail(folder, plan=plan) as world:
        world.board.flood_seconds = 60
        world.pass_time(minutes=2)
        world.board.post_as(GOON, "[b]vote Mira[/b]")
        world.pass_time(seconds=1)
        assert "Mira[/b] (1)" in world.board.posts[-1].text
        yield world


@pytest.mark.parametrize("seconds", [1, 90], ids=["seen while the count waits", "seen as it is due"])
def test_a_count_that_flood_control_kept_back_is_not_posted_after_the_hammer(tmp_path, seconds):
    with flooded_day(tmp_path) as world:
        world.board.post_as(PARTNER, "[b]vote Mira[/b]")
        world.board.post_as("Erik", "@mod may we have an extension?")
        world.pass_time(seconds=1)
        for name in DOCTOR, TOWNIE:
            world.board.post_as(name, "[b]vote Mira[/b]")
        posts = len(world.board.posts)
        world.pass_time(seconds=seconds)
        for _ in range(3):
            world.pass_time(minutes=2)
        (report,) = world.board.posts[posts:]
        assert "Night 1 has begun" in report.text
        assert "passed it on to the GM" in report.text


def test_a_count_that_flood_control_kept_back_is_brought_up_to_date(tmp_path):
    with flooded_day(tmp_path) as world:
        for name in PARTNER, DOCTOR:
            world.board.post_as(name, "[b]vote Mira[/b]")
            world.pass_time(seconds=1)
        posts = len(world.board.posts)
        for _ in range(2):
            world.pass_time(minutes=2)
        (count,) = world.board.posts[posts:]
        assert f"Noted: {PARTNER} (vote Mira), {DOCTOR} (vote Mira)." in count.text
        assert "Mira[/b] (3)" in count.text


def test_a_count_that_may_be_on_the_board_is_not_taken_back_and_one_taken_back_is_not_posted(tmp_path):
    with flooded_day(tmp_path) as world:
        world.board.post_as(PARTNER, "[b]vote Mira[/b]")
        world.pass_time(seconds=1)
        outbox, game = world.referee.store.outbox, world.game()
        (count,) = outbox.bulletins_to_post(game.id)
        outbox.update(count, tried_after="before a crash")
        bulletins.take_back_unsent(game)
        assert not outbox.get(count.id).withdrawn
        outbox.update(count, tried_after="")
        bulletins.take_back_unsent(game)
        board = Mock(parts=lambda *_, **__: ["the count"], can_post=lambda _: True)
        forum_posting.send(world.referee, board, game.record, count)
        assert (outbox.get(count.id).withdrawn, board.post.called) == (True, False)


def test_news_of_an_old_deadline_does_not_come_after_the_next_phases_notice(tmp_path):
    with no_mail(tmp_path) as world:
        with locked_game(world.referee, NAME) as game:
            timing.extend(game, "12h")
            timing.resolve_now(game, "Night 0", go_on=True)
        world.pass_time(seconds=30)
        assert all_to(world, TOWNIE).index("more time") < all_to(world, TOWNIE).index("Day 1 has begun")


def test_receipts_that_have_had_to_wait_go_with_the_next_notice_and_before_it(tmp_path):
    with no_mail(tmp_path, timeout_seconds=0.5) as world:
        world.board.may_send_pms = False
        say(world, DOCTOR, "protect Milo")
        say(world, DOCTOR, "protect Mira")
        world.run_to_close()
        world.board.may_send_pms = world.board.timeout_after_pm = True
        world.pass_time(minutes=20)
        world.board.timeout_after_pm = False
        world.pass_time(minutes=20)
        _, joined = world.pms(DOCTOR)
        places = [joined.text.index(words) for words in ("protect Milo", "protect Mira", "Day 1 has begun")]
        assert (joined.subject, places) == ("#4 [Demo] Day 1 has begun", sorted(places))
        assert world.referee.store.outbox.unsent() == []


def test_a_message_whose_answer_was_lost_is_found_and_not_sent_again(tmp_path):
    with no_mail(tmp_path, timeout_seconds=0.3) as world:
        world.board.timeout_after_pm = True
        say(world, GOON, "kill Mira")
        world.board.timeout_after_pm = False
        world.restart()
        world.pass_time(minutes=5)
        say(world, GOON, "kill Mira")
        assert [pm.subject[:2] for pm in world.pms(GOON)] == ["#1", "#2", "#3"]


@pytest.mark.parametrize(("kind", "switch"), [(PhpBBBoard, "pms_off"), (MyBBBoard, "full_boxes")])
def test_the_clock_waits_for_a_role_that_is_refused_and_the_others_go_out(tmp_path, kind, switch):
    with no_mail(tmp_path, kind, switches={switch: {PARTNER}}) as world:
        assert [len(world.pms(name)) for name in FIVE] == [1, 0, 1, 1, 1]
        world.clock.now = world.game().phase.deadline
        world.pass_time(hours=1)
        assert (world.game().phase.hold, all_to(world, GM).count("reach Helga")) == ("notices", 1)
        setattr(world.board, switch, set())
        world.pass_time(hours=1)
        assert "Mafia Goon" in all_to(world, PARTNER)
        assert (fact(world, "phase"), world.game().seat(PARTNER).bouncing) == ("Night 0", False)


def test_a_new_account_that_may_not_send_holds_everything_until_it_may(tmp_path):
    with no_mail(tmp_path, switches={"may_send_pms": False}) as world:
        (failing,) = sources.failing(world.referee)
        assert "sending of private messages" in failing.name
        world.board.may_send_pms = True
        world.pass_time(minutes=10)
        assert [len(world.pms(name)) for name in FIVE] == [1] * 5
        assert ("newcomers" in all_to(world, GM), sources.failing(world.referee)) == (True, [])


def test_under_a_daily_cap_open_conversations_go_on_and_new_ones_wait(tmp_path, monkeypatch):
    send = Board.send_message

    def capped(board, message):
        if not message.conversation:
            raise DailyCap("the bot may start no more conversations today")
        return send(board, message)

    with no_mail(tmp_path, DiscourseBoard) as world:
        with monkeypatch.context() as patch:
            patch.setattr(Board, "send_message", capped)
            say(world, GOON, "team: are you there?")
            say(world, DOCTOR, "protect Mira")
            assert ("protect Mira" in last(world, DOCTOR), len(world.pms(PARTNER))) == (True, 1)
        world.pass_time(hours=1)
        assert ("are you there" in last(world, PARTNER), all_to(world, GM).count("no more conv")) == (True, 1)


def test_after_a_restore_what_has_gone_since_the_backup_is_not_sent_again(tmp_path):
    with no_mail(tmp_path, switches={"may_send_pms": False}) as world:
        backups.back_up(world.referee, tmp_path / "copy.db")
        world.board.may_send_pms = True
        world.pass_time(minutes=10)
        world.referee.store.close()
        backups.put_back(tmp_path / "copy.db", world.config.database, world.clock())
        world.restart()
        backups.take_up(world.referee)
        world.pass_time(minutes=10)
        assert [all_to(world, name).count("Your role is") for name in FIVE] == [1] * 5


def test_more_orders_than_our_inbox_holds_are_all_read(tmp_path):
    with no_mail(tmp_path, switches={"box_limit": 4}) as world:
        for targets in ["Milo", "Erik", "Milo"], ["Ebba", "Milo", "Erik", "Ebba", "Mira"]:
            for target in targets:
                world.clock.now += timedelta(minutes=1)
                world.pm(GOON, f"kill {target}")
            world.pass_time(minutes=1)
        assert len(world.pms(GOON)) == 1 + 8
        world.run_to_close()
        assert fact(world, "Mira.alive") == "no"


def test_a_message_changed_before_it_is_read_counts_as_it_then_stands(tmp_path):
    with no_mail(tmp_path) as world:
        world.clock.now += timedelta(minutes=1)
        world.board.edit_pm(world.pm(GOON, "kill Milo"), "kill Mira")
        world.board.withdraw_pm(world.pm(DOCTOR, "protect Mira"))
        world.run_to_close()
        assert (fact(world, "Mira.alive"), fact(world, "Milo.alive")) == ("no", "yes")


@with_conversations
def test_an_edit_after_the_receipt_is_put_to_the_gm_and_never_to_the_thread(tmp_path, kind):
    with no_mail(tmp_path, kind) as world:
        world.board.edit_pm(say(world, GOON, "kill Milo"), "kill Mira")
        world.run_to_close()
        (review,) = world.game().open_reviews()
        assert (world.game().phase.hold, review.choices) == ("reviews", ("kill Milo", "kill Mira"))
        assert "first text stands" in all_to(world, GOON)
        assert not any(word in post.text for post in world.board.posts for word in ("edit", "kill"))
        say(world, GM, "2", next(pm for pm in world.pms(GM) if "review" in pm.subject))
        assert (fact(world, "phase"), fact(world, "Mira.alive")) == ("Day 1", "no")


@with_conversations
def test_somebody_added_to_a_conversation_is_sent_no_secret_and_the_gm_is_told(tmp_path, kind):
    with no_mail(tmp_path, kind) as world:
        (role,) = world.pms(GOON)
        talk = world.board.conversation_of(role.id)
        talk.members.append(TOWNIE)
        say(world, TOWNIE, "status", role)
        say(world, GOON, "status", role)
        world.run_to_close()
        assert [pm.author for pm in talk.messages[1:]] == [TOWNIE, GOON]
        assert "Milo can read your message too" in all_to(world, GOON)
        assert all_to(world, GM).count("Milo can now read") == 1


@with_conversations
def test_a_conversations_title_is_an_order_only_once_and_conversations_are_reused(tmp_path, kind):
    with no_mail(tmp_path, kind) as world:
        say(world, DOCTOR, "Thanks!", subject="protect Mira")
        say(world, DOCTOR, "protect Milo", world.pms(DOCTOR)[-1])
        say(world, DOCTOR, "Thanks!", world.pms(DOCTOR)[-1])
        assert "protect Milo" in last(world, DOCTOR)
        world.run_to_close()
        assert len({world.board.conversation_of(pm.id).id for pm in world.pms(DOCTOR)}) == 2


@pytest.mark.parametrize("may_attach", [True, False])
def test_a_map_is_attached_where_the_forum_allows_it_and_is_there_as_text_anyhow(tmp_path, may_attach):
    plan = Plan(NAME, "crown", [Entrant(name) for name in KINGS])
    with no_mail(tmp_path, plan=plan, switches={"may_attach": may_attach}) as world:
        for name in KINGS:
            game = world.game()
            for said in game.engine.cast.entry(game.signup.table, name, Random(1)):
                say(world, name, said.text)
        world.run_to_close()
        while waiting := world.referee.store.reviews.waiting_for_gm():
            settling.pick(world.referee, waiting[0].id, 1)
            world.daemon.catch_up()
        opening = world.pms(KINGS[0])[-1]
        assert (list(opening.attachments), "[code]" in opening.text) == (["map.png"] * may_attach, True)


def test_people_sign_up_in_the_thread_or_by_message_and_the_gm_admits_them_by_replying(tmp_path):
    plan = replace(NIGHT, roster=NIGHT.roster[2:], signup_until=World(tmp_path).clock.now + timedelta(days=1))
    with no_mail(tmp_path, plan=plan) as world:
        world.board.post_as(GOON, "/in")
        say(world, PARTNER, "I'd like to join")
        say(world, GM, "A: 1\nB: 1", world.pms(GM)[-1])
        world.run_to_close()
        assert ["Your role is" in last(world, name) for name in (GOON, PARTNER)] == [True, True]


def test_a_replacement_gets_the_seats_history_and_the_one_who_left_gets_no_more(tmp_path):
    with no_mail(tmp_path) as world:
        with locked_game(world.referee, NAME) as game:
            seats.replace_player(game, GOON, "Ada", "", "Ada", world.board.add_user("Ada"))
        say(world, GOON, "kill Mira", world.pms(GOON)[0])
        say(world, "Ada", "kill Milo")
        world.run_to_close()
        assert "Mafia Goon" in world.pms("Ada")[0].text
        farewell, answer = (pm.text for pm in world.pms(GOON)[-2:])
        assert ("You have left" in farewell, "no longer has a seat" in answer) == (True, True)
        assert (fact(world, "Mira.alive"), fact(world, "Milo.alive")) == ("yes", "no")


def test_a_teams_thread_is_read_for_its_members_shared_order_alone(tmp_path):
    with no_mail(tmp_path) as world:
        board, url = world.board, world.board.add_thread(private=True)
        board.post_as(GOON, "[b]kill Erik[/b]", thread=url)
        with pytest.raises(Problem, match="anyone can read"):
            boards.private_thread(world.referee, world.config, world.game().record, board.add_thread())
        found = boards.private_thread(world.referee, world.config, world.game().record, url)
        with locked_game(world.referee, NAME) as game:
            teams.set_thread(game, "Mafia", *found)
        for name, text in [
            (GOON, "Maybe we could kill Ebba, or wait. What do you think?"),
            (PARTNER, "[b]kill Mira[/b]"),
            (DOCTOR, "[b]protect Mira[/b]\n[b]kill Milo[/b]"),
            (GOON, "[b]vote Milo[/b]"),
            (GOON, "@mod may we both act?"),
        ]:
            world.pass_time(minutes=2)
            board.post_as(name, text, thread=url)
        world.run_to_close()
        assert world.game().present.out == [VICTIM]
        assert ("as talk" in all_to(world, GOON), "kill Mira" in world.pms(PARTNER)[-2].text) == (True, True)
        assert [url in all_to(world, name) for name in FIVE] == [True, True, False, False, False]
        assert not any("kill Mira" in post.text for post in board.posts)
        (letter,) = world.referee.store.letters.open()
        assert (letter.text, letter.in_thread) == ("@mod may we both act?", False)


def test_the_thread_is_locked_at_night_and_open_by_day(tmp_path):
    plan = replace(NIGHT, rules={**NIGHT.rules, "lock_at_night": "yes"})
    with no_mail(tmp_path, plan=plan, switches={"moderator": True}) as world:
        assert (world.board.locked, "Night 0 has begun" in world.board.posts[-1].text) == (True, True)
        world.run_to_close()
        assert (world.board.locked, "Day 1 has begun" in world.board.posts[-1].text) == (False, True)


def test_the_lock_is_refused_at_the_start_where_the_bot_has_no_right_to_it(tmp_path):
    with (
        pytest.raises(Problem, match="right to lock"),
        no_mail(tmp_path, plan=replace(NIGHT, rules={"lock_at_night": "yes"})),
    ):
        pass


def test_a_player_of_two_games_is_asked_which_unless_they_reply_or_name_it(tmp_path):
    with no_mail(tmp_path) as world:
        plan = boards.with_thread(
            world.referee, world.config, replace(NIGHT, name="Other"), world.board.add_thread()
        )
        create_game(world.referee, plan)
        say(world, GOON, "kill Mira")
        assert "Which game" in last(world, GOON)
        say(world, GOON, "kill Milo", subject="Other")
        assert world.pms(GOON)[-1].subject == "#2 [Other] Night 0: received"
        world.pm(GOON, "kill Erik", replace(world.pms(GOON)[0], id=""))  # by its subject alone, as on MyBB
        world.pass_time(minutes=2)
        assert world.pms(GOON)[-1].subject == "#2 [Demo] Night 0: received"


def test_a_refused_message_goes_by_mail_to_a_player_who_has_both(day_one):
    day_one.board.pms_off = {"Mira"}
    day_one.pm("Mira", "vote Milo")
    day_one.daemon.catch_up()
    assert ("vote Milo" in texts(day_one, "Mira")[-1], texts(day_one, GM)[1:]) == (True, [])


def test_a_game_in_which_nobody_has_an_address_does_not_wait_for_the_mailbox(world):
    for entrant in NIGHT.roster:
        world.board.add_user(entrant.name)
    world.create(NIGHT)
    world.config_path.write_text(world.config_path.read_text().replace(world.servers.imap.password, "wrong"))
    world.restart()
    world.run_to_close()
    assert fact(world, "phase") == "Day 1"
    assert address_of(GOON) not in [delivery.recipient for delivery in world.servers.received]
