"""What the maps say."""

import pytest

from engines.echo_deep import ENGINE, picture
from engines.events import GM
from tests.engines.random_play import play_randomly


@pytest.mark.parametrize(("next_day", "when"), [(1, "at the start"), (2, "after day 1"), (5, "after day 4")])
def test_the_whole_map_is_titled_by_the_day_that_was_last_played(monkeypatch, next_day, when):
    monkeypatch.setattr(picture, "draw_map", lambda title, *rest: title)
    view = ENGINE.view(next(iter(play_randomly(ENGINE, 0))).after, GM)
    assert ENGINE.picture({**view, "day": next_day}) == f"The Echo Deep {when}"
