"""An export can be handed round."""

import base64
import re

import pytest

from engines.events import GM
from pbp.chronicle.verify import verify
from pbp.referee.game.keys import gm_key
from pbp.referee.gm.powers.orders import announce, enter_order
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.gm.powers.seats import renew_key
from pbp.referee.orders import settling
from tests.pbp.chronicle.games import Game
from tests.players import PLAYERS

ADDRESS = re.compile(r"\w@\w")


@pytest.fixture(autouse=True)
def few_pictures(monkeypatch):
    monkeypatch.setattr("pbp.chronicle.page.MOST_PICTURES", 2)


def ended(game, folder):
    game.use(end_game)
    files = game.export(folder)
    verify(files.record)
    return files, files.json + files.page


def with_stones(game, stones):
    roster = game.game.view(GM)["roster"]
    return [one["name"] for one in roster if one["stones"] >= stones and not one["is_dod"]]


def received(game, name):
    return "\n".join(told.text for told in game.told if told.reader == name)


def test_it_holds_no_address_no_key_and_nothing_of_the_id_secret(eventful):
    game, files = eventful
    secret, letters = game.game.record.secret, [one for one in game.referee.store.outbox.all() if one.tag]
    keys = {letter.tag.partition(".")[0] for letter in letters}
    assert len(keys) > len(PLAYERS)
    for text in files.json, files.page:
        assert not ADDRESS.search(text)
        assert not [key for key in (*keys, secret.hex(), base64.b64encode(secret).decode()) if key in text]


def test_addresses_and_keys_that_people_typed_are_withheld(tmp_path):
    game = Game("underdark")
    name = "Quill"
    key = game.game.seat(name).key
    game.mail(name, f"Drow, please. I'm also at O'Hara+pbp@Home.example, and my code is #{key}.1")
    game.use(renew_key, name)
    game.play_to(1)
    game.use(announce, f"I had a mail with {gm_key(game.referee).upper()} in it.")
    files, both = ended(game, tmp_path)
    assert files.record.game.table.entries[name][0] == (
        "Drow, please. I'm also at (withheld), and my code is #(key hidden).1"
    )
    assert "I had a mail with (withheld) in it." in files.page
    assert key not in both


def test_a_seat_named_by_an_address_keeps_its_name_since_the_dice_know_it_so(tmp_path):
    game = Game("trekongedommer", [*PLAYERS[:-1], "dagny@hall.example"])
    files, _ = ended(game, tmp_path)
    assert files.record.game.table.players[-1] == "dagny@hall.example"


def test_someone_who_got_no_seat_is_left_out(tmp_path):
    game = Game("crown", ["Ada", "Bors", "Latecomer"])
    game.mail("Latecomer", "HP: 12\nI'll send the rest tomorrow")
    assert game.game.state.table.entries["Latecomer"]
    game.play_to(1)
    _, both = ended(game, tmp_path)
    assert "Latecomer" not in both
    assert "tomorrow" not in both


@pytest.mark.parametrize("kind", ["crown", "echo-deep", "paigeturne", "underdark"])
def test_a_message_between_players_is_blanked(kind, tmp_path):
    game = Game(kind)
    game.play_to(1)
    sender = game.game.phase.turn_of or game.players[0]
    to = next(name for name in game.players if name != sender)
    game.mail(sender, f'message {to}: "Meet me under the walnut tree."')
    game.play_to(2)
    assert "walnut" in received(game, to)
    files, both = ended(game, tmp_path)
    assert "walnut" not in both
    assert "(private message" in files.page


def test_a_message_that_the_gm_entered_or_reviewed_is_not_in_the_log(tmp_path):
    game = Game("trekongedommer", PLAYERS, first_phase="night")
    first, second, to, *_ = with_stones(game, 1)
    game.use(enter_order, first, f'ping {to}: "walnut"')
    game.mail(second, "scan Mira or Mona")
    [review] = game.referee.store.reviews.waiting_for_gm()
    settling.rewrite(game.referee, review.id, f'ping {to}: "hazelnut"')
    game.close_phase()
    assert "walnut" in received(game, to)
    assert "hazelnut" in received(game, to)
    _, both = ended(game, tmp_path)
    assert "walnut" not in both
    assert "hazelnut" not in both


def test_blanked_pings_still_cost_and_sort_as_their_words_did(tmp_path):
    """Pings are numbered in the order of their words, and the same words twice are one ping."""
    game = Game("trekongedommer", PLAYERS, first_phase="night")
    wordy, twice, *_ = with_stones(game, 2)
    to = next(name for name in with_stones(game, 0) if name not in (wordy, twice))
    stones = game.game.engine.facts(game.game.state)
    for name, words in (wordy, "zebra"), (wordy, "mongoose"), (twice, "aardvark"), (twice, "aardvark"):
        game.mail(name, f'also ping {to}: "{words}"')
    game.close_phase()
    game.mail(to, 'reply to ping 3: "pelican"')
    assert "pelican" in received(game, wordy)

    files, both = ended(game, tmp_path)
    assert not re.search("zebra|mongoose|aardvark|pelican", both)
    night, day = files.record.phases[1:]
    blanks = [one.move.orders[0].text("message") for one in (*night.inputs, *day.inputs)]
    assert blanks == [f"(private message {number})" for number in (4, 2, 1, 1, 3)]
    spent = [
        int(stones[fact]) - int(files.record.result[fact]) for fact in (f"{wordy}.stones", f"{twice}.stones")
    ]
    assert spent == [2, 1]
