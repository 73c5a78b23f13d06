from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.forums import Post
from parsers.limits import MAX_MAIL_BYTES
from parsers.markup import words_of_bbcode
from parsers.roster import Entrant
from pbp.forums.changes import Change, Revision
from pbp.mail.inbox import Arrival
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.new_game import Plan, create_game
from pbp.referee.intake import pending
from pbp.referee.sources import inbox
from pbp.referee.tick import tick
from pbp.rehearsal.letters import address_of, write_mail
from pbp.rehearsal.scenarios.stage import SETTINGS
from tests.players import PLAYERS, fact


def test_heavy_mails_are_read_a_few_at_a_time_and_none_is_left(day):
    heavy = b"Auto-Submitted: auto-replied\n\n" + b"x" * (MAX_MAIL_BYTES * 6 // 10)
    inbox.receive_mail(day.referee, [Arrival(str(n), day.referee.clock(), heavy) for n in range(5)], "")
    assert [pending.read_pending(day.referee) for _ in range(4)] == [2, 2, 1, 0]


def arrives(table, name, text, subject=""):
    raw = write_mail(address_of(name), SETTINGS.address, text, text[-4:], subject=subject)
    inbox.receive_mail(table.referee, [Arrival(f"{name} {text}", table.clock.now, raw)], "")


def test_an_order_for_a_game_that_cannot_be_loaded_waits_and_counts_once_it_is_mended(day):
    games, record = day.referee.store.games, day.game.record
    games.update(record, engine="uninstalled")
    arrives(day, "Hugo", "vote Mira")
    tick(day.referee)
    day.clock.now += timedelta(hours=1)
    games.update(record, engine="trekongedommer")
    day.settle()
    assert (fact(day, "Hugo.vote"), day.reviews) == ("Mira", [])
    assert "A fault" in day.all_told("gm")


@pytest.mark.parametrize("damage", [{"engine": "uninstalled"}, {"rules": "not json"}])
def test_a_broken_game_stops_neither_its_players_mail_to_another_nor_that_ones_reviews(day, damage):
    day.referee.new_secret = lambda: b"another game"
    create_game(day.referee, Plan("Other", "trekongedommer", [Entrant(n, address_of(n)) for n in PLAYERS]))
    arrives(day, "Erik", "vote Mona or Milo", "Other")
    arrives(day, "Erik", "gm: hello", "Other")
    pending.read_pending(day.referee)
    day.referee.store.games.update(day.referee.store.games.named("Other"), **damage)
    day.receive(
        write_mail(address_of("Hugo"), SETTINGS.address, "vote Mira or Mads", "1", subject="Rehearsal")
    )
    assert "vote Mira or Mads" in day.all_told("gm")


def test_a_long_edit_is_read_before_the_write_lock_is_taken(day, monkeypatch):
    post = Post("1", "Hugo", "Hugo", day.clock.now, words=words_of_bbcode("[b]vote Mira[/b]"))
    day.see(Change("new", post))
    text = "We should think hard today. " * 500 + "\n[b]vote Hans[/b]"
    now, locked, read = replace(post, words=words_of_bbcode(text)), [], LoadedGame.read
    connection = day.referee.store._connection()
    monkeypatch.setattr(
        LoadedGame,
        "read",
        lambda *given, **named: locked.append(connection.in_transaction) or read(*given, **named),
    )
    day.see(Change("edited", now, post, revisions=(Revision(post, now, whole_text=text),)))
    assert (locked, [review.choices for review in day.reviews]) == (
        [False, False],
        [("vote Mira", "vote Hans")],
    )
