"""What a game that is kept as written leaves on the record."""

import re
from dataclasses import replace

import pytest

from parsers.forums import Post
from parsers.markup import words_of_bbcode
from pbp.chronicle.verify import verify
from pbp.forums.changes import Change, Revision
from pbp.referee.gm.powers import rollback, timing
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.gm.turn import drafts, rolling, sending
from pbp.referee.orders import settling
from tests.pbp.chronicle.games import Game
from tests.pbp.turn.conftest import SEATS, mail_with_files, png

ROLL = "roll 20d100 to scale the wall"


def rolls(game, name="Ada"):
    return [throw.roll for throw in game.game.state.players[name].throws]


def send_turn(game, text="Done."):
    game.run_to_deadline()
    box = drafts.boxes_of(game.game)[0]
    drafts.write(game.game, box, text)
    drafts.attach(game.game, box, {"map.png": png()})
    game.use(sending.send, sending.preview(game.game).seal)


def test_a_roll_is_not_made_again_by_a_resend_or_a_rollback():
    game = Game("freeform", SEATS)
    send_turn(game)
    game.mail("Ada", ROLL)
    (first,) = rolls(game)
    game.mail("Ada", "Roll 20D100, to scale the wall!")
    game.post("Ada", ROLL)
    assert rolls(game) == [first]
    game.use(rollback.roll_back, "Turn 1")
    game.use(timing.resume)
    send_turn(game)
    game.mail("Ada", ROLL)
    assert rolls(game) == [first]


def test_other_words_another_player_or_a_second_line_is_a_new_roll():
    game = Game("freeform", SEATS)
    game.mail("Ada", f"{ROLL}\n{ROLL}\n{ROLL} again")
    game.mail("Boris", ROLL)
    assert len({*rolls(game), *rolls(game, "Boris")}) == 4


@pytest.mark.parametrize(
    "edited", ["Climb.\nroll 20d100 to scale a wall", "Climb.", "Run.\nroll 20d100 to flee"]
)
def test_an_edit_neither_makes_a_roll_nor_unmakes_one(edited):
    game = Game("freeform", SEATS, public_orders="yes")
    post = Post("1", "Ada", "Ada", game.clock.now, words=words_of_bbcode(f"Climb.\n{ROLL}"))
    game.see(Change("new", post))
    before = rolls(game)
    after = replace(post, words=words_of_bbcode(edited))
    game.see(Change("edited", after, post, revisions=(Revision(post, after, whole_text=edited),)))
    (review,) = game.game.open_reviews()
    settling.pick(game.referee, review.id, 2)
    game.settle()
    assert [dispatch.text for dispatch in game.game.state.players["Ada"].dispatches] == [edited]
    assert len(before) == 1 and rolls(game) == before
    assert sum("Ada rolls" in told.text for told in game.told) == 1


@pytest.mark.parametrize(
    ("subject", "text", "kept"),
    [
        ("Attack Boris", "", ["Attack Boris"]),
        ("Attack", "at dawn", ["Attack\n\nat dawn"]),
        ("Hello", "status", []),
    ],
)
def test_a_subject_is_part_of_the_orders(turn, subject, text, kept):
    turn.receive(mail_with_files("Zoë Fox", text, subject=subject))
    assert [dispatch.text for dispatch in turn.game.state.players["Zoë Fox"].dispatches] == kept


def test_the_export_verifies_with_its_rolls_and_holds_no_private_message(tmp_path):
    game = Game("freeform", SEATS)
    game.mail("Ada", "Build a fleet.\nmessage Boris: secret one\nroll 2d6 to write to me@home.example")
    game.mail("Boris", "secret two", [told.letter for told in game.told if told.letter.answer][-1])
    game.mail("Boris", "message Ada, Zed: secret three")
    game.receive(mail_with_files("Boris", "See the map.", [("plan.png", png())]))
    game.use(rolling.roll, "d20 for rain")
    game.run_to_deadline()
    game.mail("Ada", "Too late for this.\nmessage Boris: secret four")
    send_turn(game, "You dig. [roll d4 for ore] [gain 2 ore]")
    game.mail("Ada", "yes")
    game.use(end_game)

    files = game.export(tmp_path)
    verify(files.record, re.search(r"SHA-256 is (\w+)", game.told[0].text)[1])
    assert [roll.sides for roll in files.record.phases[1].rolls] == [6, 6, 20, 4]
    assert sum(f"secret {n}" in "".join(told.text for told in game.told) for n in ("one", "two", "four")) == 3
    for text in files.json, files.page:
        assert not re.findall(r"secret (?:one|two|three|four)|home\.example", text)
        assert all(
            words in text for words in ("Build a fleet.", "Too late for this.", "You dig.", "plan.png")
        )
