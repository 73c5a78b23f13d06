"""What is particular to phpBB's private messages."""

from dataclasses import replace
from datetime import timedelta

import pytest

from pbp.forums.board import Board
from pbp.forums.messages import Outgoing, Picture
from pbp.forums.trouble import Flooded, MayNotSend, OurBoxFull, OutOfOrder
from pbp.rehearsal.board import pages
from pbp.rehearsal.board.server import Reply


@pytest.fixture
def board(phpbb, clock):
    return Board(phpbb.settings, clock)


def texts(read):
    return [message.words.text for message in read.messages]


def test_a_message_edited_before_we_look_has_the_time_of_the_edit(phpbb, board, clock):
    cursor, sent = board.inbox_end(), clock()
    number = phpbb.pm_as("Ada", "kill Bo")
    clock.now += timedelta(hours=1)
    assert phpbb.edit_pm(number, "kill Cy")
    [message] = board.read_messages(cursor).messages
    assert (message.words.text, message.edited) == ("kill Cy", True)
    assert sent + timedelta(minutes=59) < message.posted_at <= clock() <= message.latest
    assert not phpbb.edit_pm(number, "kill Di")


def test_a_reply_names_our_message_that_it_answers(phpbb, board):
    sent = board.send_message(Outgoing(phpbb.add_user("Ada"), "Night 1", "Whom?"))
    phpbb.pm_as("Ada", "Bo", reply_to=sent.id)
    phpbb.pm_as("Ada", "Hello")
    assert [message.replies_to for message in board.read_messages("").messages] == [sent.id, ""]


def test_messages_held_outside_a_full_inbox_come_in_order_once_room_is_made(phpbb, board):
    phpbb.box_limit = 6
    phpbb.pm_as("Ada", "first")
    cursor = board.read_messages("").cursor
    for number in range(30):
        phpbb.pm_as("Bo", f"order {number}")
    read = board.read_messages(cursor)
    assert texts(read) == [f"order {number}" for number in range(30)] and read.complete


def test_a_read_is_not_complete_while_the_board_holds_messages_behind_unstored_ones(phpbb, board):
    phpbb.box_limit = 2
    phpbb.pm_as("Ada", "one")
    board.read_messages("")  # And we are killed before it is stored.
    phpbb.pm_as("Bo", "two"), phpbb.pm_as("Cy", "three")
    first = board.read_messages("")
    second = board.read_messages(first.cursor)
    assert (texts(first), first.complete) == (["one"], False)
    assert (texts(second), second.complete) == (["two", "three"], True)


def test_an_inbox_full_of_older_messages_is_trouble_and_never_a_quiet_one(phpbb, board):
    phpbb.box_limit = 1
    phpbb.pm_as("Host", "from before the game")
    cursor = board.inbox_end()
    phpbb.pm_as("Ada", "kill Bo")
    with pytest.raises(OurBoxFull, match="delete old private messages"):
        board.read_messages(cursor)
    phpbb.inbox.clear()
    assert texts(board.read_messages(cursor)) == ["kill Bo"]


def test_posts_and_messages_share_one_flood_interval(phpbb, clock):
    phpbb.flood_seconds = 15
    board = Board(replace(phpbb.settings, flood_seconds=-1), clock)
    board.post(phpbb.thread_url, "Day 1")
    clock.now += timedelta(seconds=5)
    with pytest.raises(Flooded) as flooded:
        board.send_message(Outgoing(phpbb.add_user("Ada"), "Role", "Doctor"))
    assert flooded.value.retry_after == 10


def test_several_pictures_go_with_one_message(phpbb, board):
    pictures = Picture("map.png", b"\x89PNG"), Picture("key.png", b"\xff")
    board.send_message(Outgoing(phpbb.add_user("Ada"), "Map", "Here", pictures))
    assert [pm.attachments for pm in phpbb.pms_to("Ada")] == [{p.name: p.content for p in pictures}]


def test_a_teams_private_thread_is_read_and_posted_in_apart_from_the_games(phpbb, board):
    lair = phpbb.add_thread(private=True)
    phpbb.post_as("Ada", "kill Bo", thread=lair)
    board.post(lair, "Noted")
    assert [post.words.text for post in board.posts(lair)][1:] == ["kill Bo", "Noted"]
    assert len(board.posts(phpbb.thread_url)) == 1


@pytest.mark.parametrize("title", ["Asia/Ho Chi Minh", "Ho-Chi-Minh-Stadt"])
def test_with_no_reply_form_the_time_is_the_minute_shown_in_the_footers_zone(
    phpbb, board, clock, monkeypatch, title
):
    monkeypatch.setattr(pages, "FOOTER", f'<p id="nav-footer"><span title="{title}">UTC+07:00</span></p>')
    phpbb.may_send_pms = False
    phpbb.pm_as("Ada", "kill Bo")  # Shown as 12:00.
    [message] = board.read_messages("").messages
    assert (message.posted_at, message.time_slack) == (clock().replace(hour=5, second=0), 60)


def test_a_board_with_messages_switched_off_is_told_from_one_that_is_failing(phpbb, board):
    board.inbox_end()
    answer = phpbb.answer
    phpbb.answer = lambda request: Reply("", 503) if "i=pm" in request.target else answer(request)
    with pytest.raises(OutOfOrder):
        board.read_messages("")
    failing = phpbb.answer
    phpbb.answer = lambda request: replace(
        reply := failing(request), body=reply.body.replace("folder=inbox", "")
    )
    with pytest.raises(MayNotSend, match="switched private messages off"):
        board.read_messages("")
