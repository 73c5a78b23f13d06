import pytest

from parsers.subject_orders import read_with_subject
from parsers.words import OwnWords
from tests.parsers.orders.games import grammar_of
from tests.parsers.orders.grammars import written


@pytest.mark.parametrize("subject", ["Orders", "Night 2 orders", "N2 action", "my night action"])
@pytest.mark.parametrize(("body", "orders"), [("kill Hugo", "kill(Hugo)"), ("Lovely weather", "")])
def test_a_heading_is_no_part_of_the_orders(subject, body, orders):
    text, reading = read_with_subject(subject, OwnWords(body), grammar_of("trekongedommer"))
    assert (text, written(reading.orders), reading.doubt) == (body, orders, None)
