"""A bound on the work of a library that trusts its input."""

import itertools
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from parsers.limits import Unreadable


class _Spent(BaseException):
    """Not an Exception, which the library might catch and carry on from."""


@contextmanager
def at_most(calls: int) -> Iterator[None]:
    """Counts this thread's function calls, which unlike time are the same on every machine."""
    made, profiler = itertools.count(), sys.getprofile()

    def count(*_: object) -> None:
        if next(made) > 2 * calls:  # each is reported as it begins and as it ends
            raise _Spent

    sys.setprofile(count)
    try:
        yield
    except _Spent:
        raise Unreadable("it takes too much work to read") from None
    finally:
        sys.setprofile(profiler if callable(profiler) else None)
