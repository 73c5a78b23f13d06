"""Answers that go wrong below HTTP, from a server that writes the bytes itself."""

import gzip
import socketserver
import threading
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

import pytest

from pbp.forums.board import Board
from pbp.forums.trouble import ForumTrouble
from pbp.rehearsal.board.server import Request
from tests.boards.blogger import FEED, BloggerBoard
from tests.boards.discourse import DiscourseBoard
from tests.boards.watcher import fill
from tests.servers.certificates import make_certificate

HEAD = b"HTTP/1.1 200 OK\r\nConnection: close\r\n"


@contextmanager
def raw_server(write, tls=None):
    """Yields its address and the requests that reached it. `write` gets a `send` and a `pause`."""
    requests, stopped = [], threading.Event()

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), ExitStack() as stack:
                line = stack.enter_context(tls.wrap_socket(self.request, True)) if tls else self.request
                requests.append(line.recv(65_536))
                write(line.sendall, lambda: not stopped.wait(0.01))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_address[1]}/", requests
        finally:
            stopped.set()
            server.shutdown()


def read(stand_in, url, path="viewtopic.php?t=1", **settings):
    guest = {"user": "", "password": "", "api_key": "", "ignore_robots": True}
    return Board(replace(stand_in.settings, url=url, **guest | settings), stand_in.clock).posts(url + path)


def page_of(phpbb):
    fill(phpbb, 8)
    return phpbb.answer(Request("/viewtopic.php", {"t": "1"}, None, {})).body.encode()


def answering(body, head=HEAD):
    return lambda send, pause: send(head + b"\r\n" + body)


@pytest.mark.parametrize("fault", ["unknown authority", "another host's"])
def test_no_request_goes_to_a_board_with_a_bad_certificate(phpbb, tmp_path, monkeypatch, fault):
    certificate = make_certificate(tmp_path, "forum.example" if fault == "another host's" else "127.0.0.1")
    if fault == "another host's":
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", certificate.ca_file)
    with raw_server(answering(page_of(phpbb)), certificate.server_context()) as (url, requests):
        with pytest.raises(ForumTrouble, match="no valid certificate"):
            read(phpbb, url, user="Botty", password="open sesame")
        assert requests == []


def test_a_board_with_a_good_certificate_is_read(phpbb, tmp_path, monkeypatch):
    certificate = make_certificate(tmp_path)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", certificate.ca_file)
    with raw_server(answering(page_of(phpbb)), certificate.server_context()) as (url, _):
        assert len(read(phpbb, url)) == 9


@pytest.mark.parametrize(
    ("opening", "drop"),
    [
        (b"\r\n<html>", b" "),
        (b"Content-Length: 1000000\r\n\r\n", b" "),
        (b"Transfer-Encoding: chunked\r\n\r\n", b"1\r\n \r\n"),
        (b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(b"")[:10], b"\x00\x00\x00\xff\xff"),
        (b"X-Slow: ", b"x"),
    ],
    ids=["no length", "a length", "chunks", "empty gzip blocks", "in the headers"],
)
def test_an_answer_that_drips_without_end_times_out(phpbb, opening, drop):
    def drip(send, pause):
        send(HEAD + opening)
        for _ in range(6000):
            if pause():
                send(drop)

    with raw_server(drip) as (url, _), pytest.raises(ForumTrouble, match=r"within 0\.1 seconds"):
        read(phpbb, url, timeout_seconds=0.1)


@pytest.mark.parametrize("form", ["plain", "capitals", "gzip"])
def test_a_page_with_no_length_that_is_cut_off_between_two_posts_is_an_error(phpbb, form):
    whole, head = page_of(phpbb), HEAD
    if form == "capitals":
        whole = whole.replace(b"html>", b"HTML>")
    cut = whole[: whole.index(b'<div class="post" id="p5"')]
    if form == "gzip":
        whole, cut, head = gzip.compress(whole), gzip.compress(cut)[:-8], HEAD + b"Content-Encoding: gzip\r\n"
    with raw_server(answering(whole, head)) as (url, _):
        assert len(read(phpbb, url)) == 9
    with raw_server(answering(cut, head)) as (url, _), pytest.raises(ForumTrouble, match="broke off"):
        read(phpbb, url)


@pytest.mark.parametrize(("kind", "path"), [(BloggerBoard, FEED), (DiscourseBoard, "t/4")])
def test_a_feed_or_json_with_no_length_that_is_cut_off_is_an_error(start, kind, path):
    forum = start(kind)
    fill(forum, 8)
    keys = {"Api-Key": forum.settings.api_key, "Api-Username": forum.settings.user}
    whole = forum.answer(Request(f"/{path}", {}, None, keys)).body.encode()
    with raw_server(answering(whole)) as (url, _):
        assert len(read(forum, url, path)) == 9
    with raw_server(answering(whole[: len(whole) // 2])) as (url, _), pytest.raises(ForumTrouble):
        read(forum, url, path)
