from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from pbp.clock import SetClock
from pbp.rehearsal.board import StandInBoard


@pytest.fixture
def clock():
    return SetClock(datetime(2026, 3, 4, 12, 0, 20, tzinfo=UTC))


@pytest.fixture
def start(clock):
    with ExitStack() as running:
        yield lambda kind: running.enter_context(kind(clock))


@pytest.fixture
def phpbb(start):
    return start(StandInBoard)
