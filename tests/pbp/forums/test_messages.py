"""What must hold for private messages and locks on every forum that has them."""

from dataclasses import replace
from datetime import timedelta

import pytest

from pbp.forums.board import Board
from pbp.forums.messages import Outgoing, Picture
from pbp.forums.settings import ForumSettings
from pbp.forums.trouble import (
    Flooded,
    ForumTrouble,
    MayNotLock,
    MayNotSend,
    MessageRefused,
    MessagesOff,
    PicturesRefused,
    UnknownUser,
)
from tests.boards.kinds import (
    WITH_MESSAGES,
    DiscourseBoard,
    GuildBoard,
    MyBBBoard,
    PhpBBBoard,
    XenForoApiBoard,
)

MAP = Picture("map.png", b"\x89PNG\r\n\0\xff")
with_folders = pytest.mark.parametrize("forum", [PhpBBBoard, MyBBBoard], indirect=True)
with_pictures = pytest.mark.parametrize("forum", [PhpBBBoard, XenForoApiBoard, DiscourseBoard], indirect=True)


@pytest.fixture(params=WITH_MESSAGES)
def forum(request, start):
    return start(request.param)


@pytest.fixture
def board(forum, clock):
    return Board(forum.settings, clock)


def to(forum, name, text="You are the Doctor", **more):
    return Outgoing(forum.add_user(name), "Your role", text, **more)


def texts(read):
    return [message.words.text for message in read.messages]


def test_a_new_message_is_read_once_with_its_sender_time_and_own_words(forum, board, clock):
    forum.pm_as("Ada", "from before the game")
    cursor = board.inbox_end()
    clock.now += timedelta(minutes=7)
    sent = clock()
    number = forum.pm_as("Bo", forum.quote.format("kill Cy") + "protect Ada", "Night <1> & after")
    clock.now += timedelta(minutes=7)
    read = board.read_messages(cursor)
    [message] = read.messages
    assert (message.id, message.author, message.author_id) == (number, "Bo", forum.add_user("Bo"))
    assert (message.subject, message.words.text, message.others) == ("Night <1> & after", "protect Ada", ())
    assert message.posted_at <= sent <= message.latest <= message.posted_at + timedelta(minutes=1)
    assert not board.read_messages(read.cursor).messages


def test_a_quiet_inbox_costs_one_request_however_many_messages_it_has(forum, board):
    forum.box_limit = 200
    for number in range(27):
        forum.pm_as("Ada", f"order {number}")
    read = board.read_messages("")
    assert texts(read) == [f"order {number}" for number in range(27)]
    before = forum.requests
    board.read_messages(read.cursor)
    assert forum.requests == before + 1


def test_a_message_that_a_third_person_can_read_says_so(forum, board):
    forum.pm_as("Ada", "kill Bo", also_to=["Host"])
    assert [message.others for message in board.read_messages("").messages] == [("Host",)]


def test_our_own_messages_are_never_read_as_orders(forum, board):
    sent = board.send_message(to(forum, "Ada"))
    forum.pm_as("Ada", "thanks", reply_to=sent.id)
    assert texts(board.read_messages("")) == ["thanks"]


def test_the_same_words_reach_each_player_and_the_same_player_again(forum, board):
    ids = {board.send_message(to(forum, name)).id for name in ("Ada", "Bo", "Ada")}
    assert (len(ids), len(forum.pms_to("Ada")), len(forum.pms_to("Bo"))) == (3, 2, 1)


def test_a_long_message_goes_in_parts_that_fit_under_a_subject_that_fits(forum, clock):
    board = Board(replace(forum.settings, max_length=100), clock)
    parts = board.message_parts("\n".join(f"Line {number} of the report" for number in range(9)))
    for part in parts:
        board.send_message(Outgoing(forum.add_user("Ada"), "Day 1\n" + "é" * 300, part))
    assert len(parts) > 1 and all(len(part) <= 100 for part in parts)
    assert [pm.subject[:7] for pm in forum.pms_to("Ada")] == ["Day 1 é"] * len(parts)


def test_a_message_whose_answer_was_lost_is_found_and_not_taken_for_an_earlier_one(forum, board, clock):
    message = to(
        forum, "Ada", board.message_parts("<b>Noted:</b> kill [Bo]<blockquote>kill Bo</blockquote>")[0]
    )
    known = {board.send_message(message).id, board.send_message(replace(message, to=forum.add_user("Bo"))).id}
    assert board.find_message(message, clock(), known) is None
    forum.timeout_after_pm = True
    with pytest.raises(ForumTrouble) as trouble:
        Board(replace(forum.settings, timeout_seconds=0.3), clock).send_message(message)
    assert not isinstance(trouble.value, MessageRefused | Flooded)
    assert board.find_message(message, clock(), known).id == forum.pms_to("Ada")[-1].id
    assert board.find_message(replace(message, part="Other words"), clock(), known) is None
    assert board.find_message(message, clock() + timedelta(hours=1), known) is None


def test_each_reason_for_a_refusal_has_its_own_trouble(forum, board):
    forum.pms_off.add("Bo")
    with pytest.raises(MessagesOff):
        board.send_message(to(forum, "Bo"))
    with pytest.raises(UnknownUser):
        board.send_message(Outgoing("999", "Your role", "You are the Doctor"))
    forum.may_send_pms = False
    with pytest.raises(MayNotSend):
        board.send_message(to(forum, "Ada"))
    assert not forum.messages


def test_messages_keep_the_forums_flood_interval(forum, clock):
    board = Board(replace(forum.settings, flood_seconds=-1), clock)
    board.send_message(to(forum, "Ada"))
    with pytest.raises(Flooded) as flooded:
        board.send_message(to(forum, "Bo"))
    clock.now += timedelta(seconds=flooded.value.retry_after)
    board.send_message(to(forum, "Bo"))
    assert len(forum.messages) == 2


@pytest.mark.parametrize("fault", ["down", "cut_off"])
def test_an_inbox_that_cannot_be_read_is_trouble_and_never_a_quiet_one(forum, board, fault):
    cursor = board.inbox_end()
    setattr(forum, fault, True)
    with pytest.raises(ForumTrouble):
        board.read_messages(cursor)


@with_pictures
def test_a_picture_is_attached_and_its_message_is_still_found(forum, board, clock):
    sent = board.send_message(message := to(forum, "Ada", pictures=(MAP,)))
    assert forum.pms_to("Ada")[0].attachments == {MAP.name: MAP.content}
    assert board.can_attach() and board.find_message(message, clock()) == sent
    forum.may_attach = False
    with pytest.raises(PicturesRefused):
        board.send_message(message)
    assert len(forum.messages) == 1


@with_pictures
def test_the_names_of_a_players_attachments_are_read(forum, board):
    forum.pm_as("Ada", "my sheet", attachments=["sheet.png"])
    [message] = board.read_messages("").messages
    assert (message.words.text, message.attachments) == ("my sheet", ("sheet.png",))


@with_folders
def test_a_message_withdrawn_before_we_look_is_never_read(forum, board):
    forum.withdraw_pm(forum.pm_as("Ada", "kill Bo"))
    forum.pm_as("Ada", "kill Cy")
    assert texts(board.read_messages("")) == ["kill Cy"]


@with_folders
def test_our_box_never_fills_and_keeps_what_was_there_before(forum, board):
    forum.box_limit = 12
    older = forum.pm_as("Host", "from before the game")
    cursor, seen = board.inbox_end(), []
    for number in range(15):
        forum.pm_as("Ada", f"order {number}")
        read = board.read_messages(cursor)
        cursor, seen = read.cursor, seen + texts(read)
        board.send_message(to(forum, "Ada", f"receipt {number}"))
    assert seen == [f"order {number}" for number in range(15)]
    assert forum.inbox[0].id == older and len(forum.inbox) < 9


@with_folders
@pytest.mark.parametrize("keep", [True, False])
def test_a_box_that_we_may_not_empty_is_warned_of_and_still_costs_one_request(forum, clock, keep):
    forum.box_limit = 5
    board = Board(replace(forum.settings, keep_messages=keep), clock)
    for _ in range(4):
        forum.pm_as("Host", "an old letter")
    cursor = board.read_messages(board.read_messages("").cursor if keep else board.inbox_end()).cursor
    before = forum.requests
    assert "80% full" in board.read_messages(cursor).warning
    assert (forum.requests, len(forum.inbox)) == (before + 1, 4)


def test_only_a_bot_with_the_right_locks_the_thread_and_its_posts_leave_it_locked(forum, board):
    assert not board.can_lock(forum.thread_url)
    with pytest.raises(MayNotLock):
        board.set_locked(forum.thread_url, True)
    forum.moderator = True
    assert board.can_lock(forum.thread_url)
    for locked in True, True, False, False:
        board.set_locked(forum.thread_url, locked)
        board.post(forum.thread_url, "Night falls")
        assert forum.locked == locked


def test_the_posters_are_the_members_who_have_posted_but_for_us(forum, board):
    for name in "Bo", "Ada", "Bo":
        forum.post_as(name, "/in")
    forum.post_as("Stranger", "/in", guest=True)
    board.post(forum.thread_url, "Sign-ups are open")
    posters = board.posters(forum.thread_url)
    assert [(each.name, len(each.posts)) for each in posters] == [("Host", 1), ("Bo", 2), ("Ada", 1)]
    assert posters[1].id == forum.add_user("Bo")


def test_the_check_sends_a_message_and_finds_it(forum, board):
    assert "found again" in " ".join(board.check_messages("A test", "It works", forum.add_user("Host")))
    assert len(forum.pms_to("Host")) == 1
    cursor = board.inbox_end()
    alone = " ".join(board.check_messages("A test", "It works"))
    assert ("None was sent" if isinstance(forum, XenForoApiBoard) else "the bot itself") in alone
    assert not board.read_messages(cursor).messages


def test_a_guest_and_a_forum_whose_messages_we_do_not_know_have_none(phpbb, start, clock):
    assert Board(phpbb.settings, clock).has_messages()
    guild = start(GuildBoard)
    for forum, settings in (phpbb, ForumSettings(phpbb.url)), (guild, guild.settings):
        (board := Board(settings, clock)).normal_url(forum.thread_url)
        assert not board.has_messages()
        with pytest.raises(MayNotSend, match="need an account"):
            board.read_messages("")
