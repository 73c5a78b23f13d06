import pytest

from engines.table import BadSetup, Table
from engines.trekongedommer import ENGINE


def test_thirteen_or_sixteen_can_play():
    assert list(ENGINE.seat_counts(Table())) == [13, 16]


@pytest.mark.parametrize("rule", ["day_hours", "night_hours", "stalemate_days"])
def test_a_length_of_nothing_is_refused_by_name(rule):
    with pytest.raises(BadSetup, match=rule):
        ENGINE.seat_counts(Table(rules={rule: 0}))
