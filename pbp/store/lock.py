"""The lock that a daemon holds on its database for as long as it runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pbp.problem import Problem


@contextmanager
def daemon_lock(database: Path, if_held: str = "") -> Iterator[None]:
    """Two daemons on one file would send everything twice, and a migration would break a running one."""
    try:
        lock = FileLock(f"{database.resolve()}.lock", mode=0o600).acquire(timeout=0)
    except Timeout:
        raise Problem(if_held or f"another pbp daemon is already running on {database}.") from None
    with lock:
        yield
