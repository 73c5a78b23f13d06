import pytest

from pbp.rehearsal.scenarios.stage import Stage
from pbp.texts import Texts
from tests.players import PLAYERS

TEXTS = Texts()


class Table(Stage):
    """A stage with the shorthand that these tests need."""

    def last(self, reader):
        return [told for told in self.told if told.reader == reader][-1]

    def all_told(self, reader):
        return "\n".join(told.text for told in self.told if told.reader == reader)

    def count_told(self, reader):
        return sum(told.reader == reader for told in self.told)

    def use(self, power, *args, **options):
        with self.referee.store.transaction():
            outcome = power(self.game, *args, **options)
        self.settle()
        return outcome

    @property
    def reviews(self):
        return self.game.open_reviews()


@pytest.fixture
def table():
    def start(settings=None, **rules):
        table = Table(TEXTS, settings) if settings else Table(TEXTS)
        table.start("trekongedommer", PLAYERS, {name: str(value) for name, value in rules.items()}, None)
        return table

    return start


@pytest.fixture
def day(table):
    return table()


@pytest.fixture
def night(table):
    return table(first_phase="night")


@pytest.fixture
def bare():
    return Table(TEXTS)
