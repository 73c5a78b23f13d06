import pytest

from pbp.texts.plain import plain
from tests.pbp.chronicle.games import Game


@pytest.mark.parametrize("kind", ["underdark", "crown"])
def test_a_player_on_turn_is_told_all_that_happened_since_their_last_notice(kind):
    game = Game(kind)
    game.play_to(4)
    phase = game.game.phase
    notices = [
        told.letter for told in game.told if told.reader == phase.turn_of and told.letter.purpose == "notice"
    ]
    since = [one for one in game.game.past_phases() if one.id >= notices[-2].phase_id]
    assert len(since) > 1
    places = [notices[-1].body.index(plain(one.report).partition("\n\n")[0]) for one in since]
    assert places == sorted(places)
