"""An HTTP server on loopback, with the faults that a real one has."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC
from email import message_from_bytes
from email.utils import format_datetime
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

from pbp.clock import Clock


@dataclass(frozen=True)
class Request:
    path: str
    query: Mapping[str, str]
    form: Mapping[str, str] | None
    """None for a GET."""
    headers: Mapping[str, str]
    target: str = ""
    """The path and the query, as they were sent."""
    files: Mapping[str, tuple[str, bytes]] = field(default_factory=dict)
    """The name and the content of each, by its field."""
    method: str = "GET"

    def cookie(self, name: str) -> str:
        morsel = SimpleCookie(self.headers.get("Cookie", "")).get(name)
        return morsel.value if morsel else ""


@dataclass(frozen=True)
class Reply:
    body: str = ""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    withheld: bool = False
    """The client is left waiting for it."""


class LoopbackServer:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.requests = 0
        self.down = False
        """Every request gets a 503."""
        self.hanging = False
        """No request is answered."""
        self.cut_off = False
        """Every answer stops half way."""
        self.lock = threading.RLock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *args: _Handler(self, *args))
        self.url = f"http://127.0.0.1:{self._server.server_port}/"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request: Request) -> Reply:
        raise NotImplementedError

    def reply_to(self, request: Request) -> Reply:
        with self.lock:
            self.requests += 1
            if self.hanging:
                return Reply(withheld=True)
            return Reply("Down for maintenance", 503) if self.down else self.answer(request)


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, board: LoopbackServer, *args: Any) -> None:
        self._board = board
        with suppress(ConnectionError):  # A client may give up or be killed at any point.
            super().__init__(*args)

    def do_GET(self) -> None:
        self._serve(None, {})

    def do_POST(self) -> None:
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) == length:
            self._serve(*_form(self.headers.get("Content-Type", ""), body))

    do_PUT = do_POST  # noqa: N815

    def _serve(self, form: Mapping[str, str] | None, files: Mapping[str, tuple[str, bytes]]) -> None:
        url = urlsplit(self.path)
        request = Request(
            url.path, dict(parse_qsl(url.query)), form, dict(self.headers), self.path, files, self.command
        )
        reply = self._board.reply_to(request)
        if reply.withheld:
            self.rfile.read(1)  # Until the client hangs up.
            return
        body = reply.body.encode()
        self.send_response_only(reply.status)
        headers = {
            "Date": format_datetime(self._board.clock().astimezone(UTC), usegmt=True),
            "Content-Type": "text/html; charset=UTF-8",
            "Content-Length": str(len(body)),
        }
        for name, value in {**headers, **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if self._board.cut_off else body)


def _form(kind: str, body: bytes) -> tuple[dict[str, str], dict[str, tuple[str, bytes]]]:
    if not kind.startswith("multipart/"):
        return dict(parse_qsl(body.decode())), {}
    fields, files = {}, {}
    for part in message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body).walk():
        name, content = (
            str(part.get_param("name", header="Content-Disposition")),
            part.get_payload(decode=True),
        )
        if isinstance(content, bytes) and (file_name := part.get_filename()):
            files[name] = file_name, content
        elif isinstance(content, bytes):
            fields[name] = content.decode()
    return fields, files
