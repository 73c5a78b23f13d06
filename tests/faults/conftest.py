import re

import pytest

from tests.faults.rig import Rig

# What these tests' players order, and the titles that are dealt to them.
GAME_WORDS = re.compile(r"\b(?:vote|kill|scan|protect) [A-Z]|\b(?:Dod|Himmel|Erde|Meer|Jester|Baron)\b")


@pytest.fixture
def rig(tmp_path):
    """Servers and a config, with no game and no daemon yet. Whatever a test does, the logs are checked."""
    with Rig(tmp_path) as rig:
        yield rig
        check_logs(rig)


@pytest.fixture
def day_one(rig):
    """A running daemon, which has sent the opening of a game of Trekongedommer in a thread."""
    rig.create()
    rig.start()
    rig.until_sent()
    return rig


def check_logs(rig):
    store, log = rig.referee.store, "".join(process.log for process in rig.processes)
    secrets = [seat.key for seat in store.seats.all()] + [store.recall("gm key")]
    secrets += [game.seed.hex() for game in store.games.all()]
    for keys in rig.sections.values():
        secrets += [keys.get(name) for name in ("password", "client_secret", "refresh_token")]
    assert [secret for secret in secrets if secret and secret in log] == []
    assert not GAME_WORDS.search(log)
    assert "Traceback" not in log
    assert '  File "' not in log
