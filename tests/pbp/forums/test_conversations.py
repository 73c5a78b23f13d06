"""What is particular to XenForo's and Discourse's conversations."""

from dataclasses import replace
from datetime import timedelta

import pytest

from pbp.forums.board import Board
from pbp.forums.messages import Outgoing
from pbp.forums.trouble import DailyCap, ForumTrouble, PasswordRefused, UnknownUser
from pbp.rehearsal.board.server import Reply
from tests.boards.base import IDS
from tests.boards.kinds import DiscourseBoard, XenForoApiBoard

ROLE = Outgoing(IDS["Ada"], "Your role", "You are the Doctor")
on_discourse = pytest.mark.parametrize("forum", [DiscourseBoard], indirect=True)


@pytest.fixture(params=[XenForoApiBoard, DiscourseBoard])
def forum(request, start):
    return start(request.param)


@pytest.fixture
def board(forum, clock):
    return Board(forum.settings, clock)


def texts(messages):
    return [message.words.text for message in messages]


def test_an_answer_goes_on_in_the_players_own_conversation(forum, board):
    forum.pm_as("Ada", "what am I?")
    [asked] = board.read_messages("").messages
    assert (
        board.send_message(replace(ROLE, conversation=asked.conversation)).conversation == asked.conversation
    )
    assert len(forum.conversations) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda talk: talk.members.append("Bo"),
        lambda talk: talk.members.__setitem__(1, "Bo"),
        lambda talk: setattr(talk, "is_open", False),
    ],
    ids=["invited", "another's", "closed"],
)
def test_a_secret_goes_into_no_conversation_but_an_open_one_of_the_two_of_us(forum, board, change):
    first = board.send_message(replace(ROLE, part="Welcome"))
    change(forum.conversations[first.conversation])
    assert (
        board.send_message(replace(ROLE, conversation=first.conversation)).conversation != first.conversation
    )
    assert forum.messages[-1].to == ("Ada",)


@on_discourse
def test_a_group_counts_as_a_third_reader(forum, board):
    forum.pm_as("Ada", "what am I?", also_to=["wolves"])
    [asked] = board.read_messages("").messages
    board.send_message(replace(ROLE, conversation=asked.conversation))
    assert (asked.others, forum.messages[-1].to) == (("wolves",), ("Ada",))


def test_new_messages_at_the_end_of_a_long_conversation_come_in_order_with_other_ones(forum, board):
    first = forum.pm_as("Ada", "hello")
    for number in range(23):
        forum.pm_as("Ada", f"old {number}", reply_to=first)
    cursor = board.inbox_end()
    (
        forum.pm_as("Ada", "one", reply_to=first),
        forum.pm_as("Bo", "two"),
        forum.pm_as("Ada", "three", reply_to=first),
    )
    assert texts(board.read_messages(cursor).messages) == ["one", "two", "three"]


def test_a_reply_in_a_long_forgotten_conversation_does_not_bring_back_its_old_messages(forum, board, clock):
    first = forum.pm_as("Ada", "from last year")
    for _ in range(forum.per_page):
        forum.pm_as("Bo", "later")
    clock.now += timedelta(days=1)
    cursor = board.inbox_end()
    forum.pm_as("Ada", "kill Bo", reply_to=first)
    assert texts(board.read_messages(cursor).messages) == ["kill Bo"]


def test_a_recheck_shows_an_edit(forum, board):
    number = forum.pm_as("Ada", "kill Bo")
    cursor = board.read_messages("").cursor
    forum.edit_pm(number, "kill Cy")
    read = board.read_messages(cursor, [number])
    assert (read.messages, texts(read.again), read.withdrawn) == ([], ["kill Cy"], [])


@on_discourse
def test_a_recheck_shows_a_withdrawal_and_an_edits_time(forum, board, clock):
    numbers = forum.pm_as("Ada", "kill Bo"), forum.pm_as("Bo", "kill Ada")
    cursor = board.read_messages("").cursor
    clock.now += timedelta(hours=1)
    forum.withdraw_pm(numbers[0]), forum.edit_pm(numbers[1], "kill Cy")
    read = board.read_messages(cursor, numbers)
    assert (read.withdrawn, [message.posted_at for message in read.again]) == ([numbers[0]], [clock()])


def test_a_revoked_key_is_not_taken_for_a_withdrawal(forum, board):
    number = forum.pm_as("Ada", "kill Bo")
    cursor, answer = board.read_messages("").cursor, forum.answer

    def revoking(request):
        reply, forum.key = answer(request), "another"
        return reply

    forum.answer = revoking
    with pytest.raises(PasswordRefused):
        board.read_messages(cursor, [number])


def test_a_read_that_needs_more_requests_than_the_rate_limit_allows_still_ends(forum, board, clock):
    cursor, answer = board.inbox_end(), forum.answer
    for number in range(4):
        forum.pm_as("Ada", f"order {number}")
    forum.answer = lambda request: answer(request) if forum.requests <= 3 else Reply("Slow down", 429)
    forum.requests = 0
    with pytest.raises(ForumTrouble) as trouble:
        board.read_messages(cursor)
    clock.now += timedelta(seconds=trouble.value.retry_after)
    forum.requests = 0
    assert len(board.read_messages(cursor).messages) == 4


@on_discourse
def test_the_daily_cap_holds_back_new_conversations_alone(forum, board):
    forum.pms_a_day = 1
    first = board.send_message(ROLE)
    for _ in range(2):
        with pytest.raises(DailyCap) as cap:
            board.send_message(replace(ROLE, to=IDS["Bo"]))
        assert cap.value.retry_after == 40_000
    assert board.send_message(replace(ROLE, conversation=first.conversation))
    assert board.post(forum.thread_url, "Day 1 begins")


@on_discourse
def test_a_hidden_profile_is_reached_by_a_name_only_while_that_is_still_theirs(forum, board):
    forum.hidden_profiles = ["Ada"]
    with pytest.raises(UnknownUser):
        board.send_message(replace(ROLE, name="Bo"))
    board.send_message(replace(ROLE, name="Ada"))
    assert [message.to for message in forum.messages] == [("Ada",)]
