"""`pbp letters`, `pbp write` and `pbp explain`."""

import pytest

from pbp.referee.gm.new_game import Plan
from pbp.rehearsal.world import NAME
from tests.players import PLAYERS, fact, texts


@pytest.fixture
def game(world):
    world.create(Plan(NAME, "trekongedommer"), PLAYERS)
    world.pass_time(minutes=1)
    return world


def test_a_letter_is_listed_and_answered_and_the_gm_writes_unasked(pbp, game):
    game.mail("Hugo", "Can the dead be pinged?")
    game.pass_time(minutes=1)
    assert "pbp letters" in pbp("review").said
    listed = pbp("letters").said
    assert all(words in listed for words in ("Letter 1: Hugo", "dead be pinged?", "goes to Hugo alone"))
    assert "Answered Hugo" in pbp("letters 1 They cannot.").said
    assert "already answered" in pbp("letters 1 close").said
    assert not pbp("write Demo erik Are you there?").failed
    game.pass_time(minutes=1)
    assert "They cannot." in texts(game, "Hugo")[-1]
    assert "Are you there?" in texts(game, "Erik")[-1]


def test_explain_shows_each_stretch_and_the_answer_and_changes_nothing(pbp, game):
    store = game.referee.store
    before = store.messages.count(), store.outbox.count(), store.reviews.count(), game.game().seat("Hugo")
    said = pbp("explain Demo Hugo 'Mira has been very quiet. Vote Mira. V/LA until 3 May'").said
    kinds = [line.split()[0] for line in said.partition("\n\n")[0].splitlines()]
    assert kinds == ["talk", "order", "absence"]
    assert "It would count." in said
    assert "go to review" in pbp("explain Demo Hugo --thread '[b]vote Mi[/b]'").said
    after = store.messages.count(), store.outbox.count(), store.reviews.count(), game.game().seat("Hugo")
    assert (after, fact(game, "Hugo.vote")) == (before, "none")
