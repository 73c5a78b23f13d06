from datetime import UTC, datetime, timedelta

import pytest

from pbp.problem import Problem
from tests.boards.mybb import MyBBBoard
from tests.boards.read_only import SMFBoard
from tests.boards.roleplayerguild import GuildBoard
from tests.boards.watcher import Watcher

NOON = datetime(2026, 3, 4, 12, tzinfo=UTC)


def minutes(count):
    return timedelta(minutes=count)


def span(post):
    return post.posted_at, post.posted_at + timedelta(seconds=post.time_slack)


@pytest.fixture
def mybb(start):
    return start(MyBBBoard)


def test_a_merged_post_adds_only_its_own_words_at_its_own_time(mybb, clock):
    mybb.post_as("Ada", "vote Bo")
    watcher = Watcher(mybb)
    watcher.poll()
    clock.now += minutes(30)
    mybb.merge("unvote")
    clock.now += minutes(10)
    [change] = watcher.poll()
    assert (change.kind, change.added.words.text, change.added.author_id) == ("added", "unvote", "11")
    assert span(change.added) == (NOON + minutes(30), NOON + minutes(31))
    assert change.added.id != change.post.id
    assert change.post.posted_at == NOON
    assert watcher.news() == []


def test_a_post_first_seen_after_two_merges_is_three_messages(mybb, clock):
    watcher = Watcher(mybb)
    watcher.poll()
    mybb.post_as("Ada", "vote Bo")
    for text in "unvote", "vote Cy":
        clock.now += minutes(10)
        mybb.merge(text)
    first, second, third = watcher.poll()
    assert (first.kind, first.post.words.text, first.post.posted_at) == ("new", "vote Bo", NOON)
    assert (second.added.words.text, span(second.added)[1]) == ("unvote", NOON + minutes(21))
    assert second.added.posted_at <= NOON + minutes(10)
    assert (third.added.words.text, third.added.posted_at) == ("vote Cy", NOON + minutes(20))
    assert watcher.news() == []


def test_a_merge_with_no_edit_mark_lies_between_two_polls(mybb, clock):
    mybb.shows_edits = False
    mybb.post_as("Ada", "vote Bo")
    watcher = Watcher(mybb)
    earlier = clock.now = clock.now + minutes(20)
    watcher.poll()
    clock.now += minutes(2)
    mybb.merge("unvote")
    assert span(watcher.poll()[0].added) == (earlier, clock.now)


def test_a_merge_into_a_post_that_was_also_rewritten_is_an_edit_and_a_new_message(mybb):
    number = mybb.post_as("Ada", "vote Bo")
    watcher = Watcher(mybb)
    watcher.poll()
    mybb.edit(number, "vote Cy")
    mybb.merge("as I said")
    assert watcher.news() == [("edited", "vote Cy"), ("added", "as I said")]
    assert watcher.news() == []


def test_each_of_our_merged_reports_is_found(mybb):
    board, url = Watcher(mybb).board, mybb.thread_url
    links = {board.post(url, report) for report in ("Day 1 ends", "Day 2 begins")}
    assert {board.find(url, report, "") for report in ("Day 1 ends", "Day 2 begins")} == links
    assert len(mybb.posts) == 2
    assert board.find(url, "Day 2 ends", "") is None


def test_a_quotes_ageing_date_is_no_edit(mybb):
    number = mybb.post_as("Ada", "<blockquote><cite>1 hour ago</cite>hm</blockquote>vote Bo")
    watcher = Watcher(mybb)
    watcher.poll()
    mybb.edit(number, "<blockquote><cite>2 hours ago</cite>hm</blockquote>vote Bo")
    assert watcher.news() == []


def test_a_rename_is_no_edit_and_keeps_the_user_id(phpbb):
    phpbb.post_as("Ada", "vote Bo")
    watcher = Watcher(phpbb)
    ada = watcher.poll()[-1].post.author_id
    phpbb.rename("Ada", "Countess")
    phpbb.post_as("Countess", "unvote")
    [change] = watcher.poll()
    assert (change.post.author, change.post.author_id) == ("Countess", ada)


def test_making_an_old_word_bold_is_an_edit(phpbb):
    number = phpbb.post_as("Ada", "vote Bo")
    watcher = Watcher(phpbb)
    watcher.poll()
    phpbb.edit(number, "[b]vote Bo[/b]")
    assert watcher.news() == [("edited", "vote Bo")]


def test_a_board_that_writes_the_day_first_is_read_by_its_own_clock(mybb):
    mybb.date_format = "%d-%m-%Y"
    assert span(Watcher(mybb).poll()[0].post) == (NOON, NOON + minutes(1))


def test_a_time_with_no_known_zone_is_bounded_by_the_polls_around_it(start, clock):
    smf = start(SMFBoard)
    watcher = Watcher(smf, time_zone="")
    earliest, latest = span(watcher.poll()[0].post)
    assert earliest < clock.now < latest
    assert latest - earliest >= timedelta(hours=26)
    clock.now += minutes(1)
    smf.post_as("Ada", "vote Bo")
    earliest, latest = span(watcher.poll()[0].post)
    assert earliest <= clock.now <= latest < earliest + minutes(2)
    assert "set time_zone" in watcher.board.check(watcher.url)[-1]


def test_an_unknown_time_zone_is_named(phpbb):
    with pytest.raises(Problem, match='"Oslo" is not a zone'):
        Watcher(phpbb, time_zone="Oslo")


def test_invisible_text_is_flagged_against_the_boards_own_background(phpbb):
    phpbb.post_as("Ada", "[color=#101010]dark[/color] [color=white]pale[/color]")
    assert Watcher(phpbb).poll()[-1].post.words.hidden == ((5, 9),)
    assert Watcher(phpbb, background="#111111").poll()[-1].post.words.hidden == ((0, 4),)


@pytest.mark.parametrize("colour", ["#ECF3F7", "#E1EBF2"])
def test_text_in_the_colour_behind_phpbbs_posts_is_invisible(phpbb, colour):
    phpbb.post_as("Ada", f"[color={colour}]gone[/color] here")
    assert Watcher(phpbb).poll()[-1].post.words.hidden == ((0, 4),)


def test_a_hider_gives_its_title_and_its_text_and_is_not_invisible(start):
    guild = start(GuildBoard)
    guild.post_as(
        "Ada",
        '<div class="hider-panel"><div>'
        '<button class="hider-button" data-name="Sir Bors">Sir Bors [+]</button>'
        '</div><div class="hider-body" style="display: none">Class: Knight</div></div>',
    )
    words = Watcher(guild).poll()[-1].post.words
    assert (words.text, words.hidden) == ("Sir Bors\nClass: Knight", ())


def test_a_name_that_cloudflare_scrambled_is_restored(mybb):
    code = bytes([0x42, *(byte ^ 0x42 for byte in b"bo@home")]).hex()
    scrambled = f'<span class="__cf_email__" data-cfemail="{code}">[email&#160;protected]</span>'
    mybb.post_as("Bo", f"I am {scrambled}")
    mybb.posts[-1].author = scrambled
    post = Watcher(mybb).poll()[-1].post
    assert (post.author, post.words.text) == ("bo@home", "I am bo@home")


def test_one_post_past_a_limit_is_set_aside_and_the_rest_go_on(phpbb):
    phpbb.post_as("Bo", "[quote]" * 3000 + "deep" + "[/quote]" * 3000)
    phpbb.post_as("Ada", "vote Bo")
    _, bad, good = (change.post for change in Watcher(phpbb).poll())
    assert ("nested" in bad.fault, bad.words.text) == (True, "")
    assert (good.fault, good.words.text) == ("", "vote Bo")
