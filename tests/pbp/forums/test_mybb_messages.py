"""What is particular to MyBB's private messages."""

from datetime import timedelta

import pytest

from pbp.forums.board import Board
from pbp.forums.messages import Outgoing
from pbp.forums.trouble import Flooded, OurBoxFull, TheirBoxFull
from tests.boards.base import IDS
from tests.boards.mybb import MyBBBoard

ROLE = Outgoing(IDS["Ada"], "Your role", "You are the Doctor")


@pytest.fixture
def mybb(start):
    return start(MyBBBoard)


@pytest.fixture
def board(mybb, clock):
    return Board(mybb.settings, clock)


def test_a_players_full_box_is_told_from_ours(mybb, board):
    mybb.full_boxes = ["Ada"]
    with pytest.raises(TheirBoxFull):
        board.send_message(ROLE)
    mybb.full_boxes, mybb.box_limit = [], 1
    mybb.pm_as("Bo", "hello")
    with pytest.raises(OurBoxFull):
        board.send_message(ROLE)
    assert not mybb.pms_to("Ada")


def test_the_boards_own_wait_is_passed_on(mybb, board, clock):
    mybb.pm_flood_seconds = 90
    board.send_message(ROLE)
    clock.now += timedelta(seconds=20)
    with pytest.raises(Flooded) as flooded:
        board.send_message(Outgoing(IDS["Bo"], "Your role", "You are the Cop"))
    assert flooded.value.retry_after == 71


def test_a_time_shown_to_the_minute_is_narrowed_by_the_reads_around_it(mybb, board, clock):
    cursor, before = board.inbox_end(), clock()
    mybb.pm_as("Ada", "kill Bo")
    clock.now += timedelta(seconds=10)
    [message] = board.read_messages(cursor).messages
    assert (message.posted_at, message.time_slack) == (before, 11)


def test_a_withdrawal_that_shifts_the_pages_during_a_read_hides_no_message(mybb, board):
    board.inbox_end()
    numbers, answer = [mybb.pm_as("Ada", f"order {number}") for number in range(7)], mybb.answer

    def withdrawing(request):
        if request.query.get("page") == "2" and numbers[-1] in mybb.folders:
            mybb.withdraw_pm(numbers[-1])
        return answer(request)

    mybb.answer = withdrawing
    assert [message.id for message in board.read_messages("").messages] == numbers[:-1]


def test_a_sender_is_known_where_profiles_are_addressed_by_name(mybb, board, monkeypatch):
    monkeypatch.setattr("tests.boards.mybb_messages._profile", '<a href="User-{0}">{0}</a>'.format)
    mybb.pm_as("Ada", "kill Bo")
    [message] = board.read_messages("").messages
    assert (message.author_id, message.others) == (IDS["Ada"], ())
