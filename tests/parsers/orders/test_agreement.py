"""What the tagger may change in the tables' reading, and what it may not."""

import pytest

from parsers.orders import passage
from parsers.orders.reader import read_effect
from parsers.orders.tagger import Odds
from tests.parsers.orders.games import grammar_of, read_in
from tests.parsers.orders.grammars import written

TALK, ORDER, DOUBT = Odds(1, 0, 0), Odds(0, 1, 0), Odds(0, 0, 1)


@pytest.fixture
def tagger_says(monkeypatch):
    def say(odds):
        monkeypatch.setattr(passage, "odds_of", lambda tokens: [odds] * len(tokens))

    return say


@pytest.mark.parametrize("text", ["kill Hugo", "Hi,\n\nI kill Hugo tonight.\n\nThanks", "kill Hugo please"])
def test_it_is_not_asked_about_an_order_with_no_word_to_spare(monkeypatch, text):
    monkeypatch.delattr(passage, "odds_of")
    assert read_in("trekongedommer", text) == "kill(Hugo)"


@pytest.mark.parametrize(("odds", "reading"), [(TALK, "kill(Hugo)"), (DOUBT, "?")])
def test_other_words_are_harmless_only_if_it_says_so(tagger_says, odds, reading):
    tagger_says(odds)
    assert read_in("trekongedommer", "Kill Hugo. The geese are flying south early.") == reading


def test_an_order_that_only_it_sees_is_asked_about(tagger_says):
    tagger_says(ORDER)
    assert read_in("trekongedommer", "Kill Hugo. Mira meets the ferryman.") == "?"


@pytest.mark.parametrize(
    "text", ["kill Mi", "kill Zed", "kill Hugo or Erik", "I might kill Hugo", "ping Mira"]
)
def test_it_settles_no_doubt_about_what_is_ordered(tagger_says, text):
    tagger_says(ORDER)
    assert read_in("trekongedommer", text) == "?"


@pytest.mark.parametrize("text", ["Don't kill Hugo", "I killed Hugo last night", "Erik will kill Hugo"])
def test_it_makes_no_order_of_a_refusal_the_past_or_another_players_deed(tagger_says, text):
    tagger_says(ORDER)
    assert read_in("trekongedommer", text) in ("talk", "?")


def test_talk_at_the_end_of_an_order_is_left_out(monkeypatch):
    monkeypatch.setattr(passage, "odds_of", lambda tokens: [ORDER, ORDER, TALK])
    assert read_in("trekongedommer", "scan mads woop") == "scan(Mads)"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("kill hugo wait no", "?"),
        ("kill hugo ah forget that", "talk"),
        ("kill hugo disregard", "?"),
        ("kill hugo wrong chat sry ignore", "?"),
        ("scan hugo no wait erik", "scan(Erik)"),
        ("hold tight got nothing this round", "hold()"),
        ("ok so i wasnt going to do anything but hugo really annoyed me today kill hugo", "kill(Hugo)"),
    ],
)
def test_words_that_run_on_with_no_mark_are_read_as_if_they_had_one(text, reading):
    assert read_in("trekongedommer", text) == reading


def test_no_between_two_names_never_leaves_the_first_standing():
    assert read_in("trekongedommer", "kill hugo no erik") in ("kill(Erik)", "?")


def test_a_plain_command_stands_whatever_it_makes_of_the_free_words(tagger_says):
    tagger_says(TALK)
    assert read_in("echo-deep", "I will build a pit trap") == "build(Morgath=all, a pit trap)"


def test_it_has_no_say_in_a_gms_effect(tagger_says):
    tagger_says(DOUBT)
    assert written(read_effect("kill Hugo with a stone", grammar_of("trekongedommer"))) == "kill(Hugo)+stone"
    assert read_effect("kill Hugo, and Mira meets the ferryman", grammar_of("trekongedommer")) == ()


def test_it_drops_no_order_that_the_tables_read_whole(tagger_says):
    tagger_says(TALK)
    assert read_in("trekongedommer", "Kill Hugo. The wind howls, so Mira is to be scanned.") == "?"


@pytest.mark.parametrize(
    "text",
    [
        "Kill Hugo. Or so I thought an hour ago.",
        "Kill Hugo. On reflection I would rather you had not read that.",
        "My brother says I should write: kill Hugo",
        "Kill Hugo. Don't act on it until I confirm.",
        "Kill Hugo because he is lying, or maybe not",
        "Kill Hugo. No wait, Erik, but don't process that yet.",
    ],
)
def test_words_that_no_list_holds_can_unsettle_an_order(text):
    assert read_in("trekongedommer", text) == "?"


@pytest.mark.parametrize(
    ("game", "text", "reading"),
    [
        ("echo-deep", 'Morgath frowns. "Grik, take the east tunnel."', "go(Grik=all, east tunnel)"),
        ("echo-deep", "vex rests, grik to the east tunnel", "rest(Vex=all); go(Grik=all, east tunnel)"),
        ("echo-deep", "have the 4th goblins guard", "guard(Goblins 4=all)"),
        ("underdark", "hire a pair of monsters in Gate", "hire(monsters=2, Gate)"),
    ],
)
def test_an_order_among_other_words_is_taken(game, text, reading):
    assert read_in(game, text) == reading


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("echo-deep", '"Grik, take the east tunnel." Then he thinks better of it.'),
        ("paigeturne", "Bors builds a bridge. On second thoughts I would rather he didn't."),
        ("paigeturne", "Wren rode to the Fens, as you know. What did she find?"),
    ],
)
def test_story_that_is_taken_back_or_long_past_is_not_obeyed(game, text):
    assert read_in(game, text) in ("talk", "?")
