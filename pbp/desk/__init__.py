"""The GM's desk: web pages over the referee's operations."""

import logging
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import wasyncore
from waitress.server import create_server

from pbp.config import Config
from pbp.desk import link
from pbp.problem import Problem
from pbp.referee import Referee

THREADS = 4
LARGEST_REQUEST = 500_000
LARGEST_UPLOAD = 30_000_000
"""On the turn's page, which takes files."""


@contextmanager
def serving(config: Config, referee: Referee, troubles: Callable[[], list[str]] = list) -> Iterator[str]:
    """Serves the desk in the background until the block ends. Yields a link that signs the GM in."""
    prefix = urlsplit(link.address(config.desk, referee.store)).path
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, Any] = {}
    with _listen(config.desk.host, config.desk.port) as listener:
        link.note_port(referee.store, listener.getsockname()[1])
        server: Any = create_server(
            _built_on_first_visit(config, referee, troubles),
            map=channels,
            sockets=[listener],
            threads=THREADS,
            url_prefix=prefix,
            # Up to here the desk refuses a request with a page of its own. Past it, waitress hangs up.
            max_request_body_size=2 * LARGEST_UPLOAD,
            ident="pbp",
        )
        stop = threading.Event()
        thread = threading.Thread(target=_serve, args=(channels, stop), name="desk", daemon=True)
        thread.start()
        try:
            yield link.sign_in_link(config.desk, referee.store)
        finally:
            server.task_dispatcher.shutdown()
            stop.set()
            server.pull_trigger()
            thread.join()
            wasyncore.close_all(channels)


def _serve(channels: dict[int, Any], stop: threading.Event) -> None:
    """Waitress's own `run` can be ended only by a signal."""
    while not stop.is_set():
        wasyncore.loop(timeout=1, use_poll=True, map=channels, count=1)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except OSError as fault:
        why = (fault.strerror or str(fault)).partition(" (while attempting")[0]
        raise Problem(
            f"the desk cannot listen on {host}:{port}: {why}. Change [desk] host or port."
        ) from None


def _built_on_first_visit(
    config: Config, referee: Referee, troubles: Callable[[], list[str]]
) -> WSGIApplication:
    """A daemon whose desk nobody opens never loads Flask."""
    building = threading.Lock()

    @cache
    def app() -> WSGIApplication:
        from pbp.desk.app import create_app
        from pbp.desk.context import Desk

        return create_app(Desk(config, referee, troubles))

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with building:  # Python 3.11 can fail when two threads compile the routes at once
            built = app()
        return built(environ, start_response)

    return answer
