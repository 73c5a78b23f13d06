import gc
import os

import pytest

# No proxy stands between a test and its own servers. Else each request also searches the environment for one.
os.environ["no_proxy"] = "127.0.0.1"


def pytest_collection_modifyitems(items):
    """The fault tests mostly wait, so they start first, while the other workers have something to do."""
    items.sort(key=lambda item: not item.get_closest_marker("faults"))


@pytest.fixture(scope="session", autouse=True)
def collect_only_new_garbage():
    """All that is loaded by now lasts for the whole run."""
    gc.freeze()
    gc.set_threshold(20_000)
