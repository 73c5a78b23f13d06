import pytest

from tests.faults.rig import Rig


@pytest.fixture
def rig(tmp_path):
    """Servers and a config, with no game and no daemon yet. Whatever a test does, the logs are checked."""
    with Rig(tmp_path) as rig:
        yield rig
        rig.check_logs()


@pytest.fixture
def day_one(rig):
    """A running daemon, which has sent the opening of a game of Trekongedommer in a thread."""
    rig.create()
    rig.start()
    rig.until_sent()
    rig.skip(seconds=2)  # IMAP counts whole seconds, so a mail sent at once would be older than the game
    return rig
