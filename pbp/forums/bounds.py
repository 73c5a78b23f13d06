"""Bounds an answer in size and in time. A socket's own timeout starts again with every byte."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import requests

from parsers.forums.source import MAX_PAGE_BYTES
from pbp.forums.trouble import ForumTrouble

T = TypeVar("T")


def within(seconds: float, exchange: Callable[[], T]) -> T:
    """Raises TimeoutError. Dripping headers can't be interrupted, so their thread is left behind."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(exchange())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="forum request", daemon=True).start()
    return outcome.result(seconds)


def whole_body(response: requests.Response, host: str, timeout: float) -> bytes:
    give_up = time.monotonic() + timeout
    body = bytearray()
    while chunk := response.raw.read1(65_536, decode_content=True):
        body += chunk
        if len(body) > MAX_PAGE_BYTES:
            raise ForumTrouble(f"{host} sent a page larger than {MAX_PAGE_BYTES:,} bytes")
        if time.monotonic() > give_up:
            raise TimeoutError
    # With no length, only the page itself shows that it was cut off.
    has_length = "Content-Length" in response.headers or "Transfer-Encoding" in response.headers
    if not has_length and b"<html" in (page := body.lower()) and b"</html" not in page:
        raise requests.ConnectionError
    return bytes(body)
