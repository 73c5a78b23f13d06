import threading
import time
from contextlib import contextmanager

import pytest

from pbp.mail import idle
from pbp.mail.inbox import Inbox
from pbp.rehearsal.mail_servers import MailServers
from tests.servers.dovecot import Dovecot
from tests.servers.line import BadLine

PATIENCE = 20


@pytest.fixture(params=[MailServers, pytest.param(Dovecot, marks=pytest.mark.faults)])
def server(request):
    with request.param() as running:
        yield running


@contextmanager
def watching(imap):
    hints, stop = threading.Semaphore(0), threading.Event()
    watcher = threading.Thread(target=Inbox(imap).watch, args=(hints.release, stop), daemon=True)
    watcher.start()
    try:
        yield hints
    finally:
        stop.set()
        watcher.join(PATIENCE)
    assert not watcher.is_alive()


def test_new_mail_is_hinted_at_even_after_the_line_has_dropped(server, monkeypatch):
    monkeypatch.setattr(idle, "FIRST_PAUSE_SECONDS", 0.01)
    # imapclient hangs up on half a line in IDLE, and the hint would then come from connecting once more.
    with BadLine(server.imap, whole_lines=True) as line, watching(line.settings) as hints:
        assert hints.acquire(timeout=PATIENCE), "on connecting"
        assert not hints.acquire(timeout=0.6), "while all is quiet"
        line.cut()
        assert hints.acquire(timeout=PATIENCE), "on connecting again"
        server.deliver(b"Subject: vote Bo\r\n\r\n")
        assert hints.acquire(timeout=PATIENCE), "for the mail"
    assert line.connections == 2


def test_a_server_that_keeps_failing_is_tried_less_and_less_often(monkeypatch):
    monkeypatch.setattr(idle, "FIRST_PAUSE_SECONDS", 0.1)
    with MailServers() as servers, BadLine(servers.imap, b"OK") as line, watching(line.settings):
        time.sleep(1)
    assert 1 <= line.connections <= 6


def test_stopping_does_not_wait_for_a_server_that_hangs():
    with MailServers() as servers, BadLine(servers.imap, b"", hangs=True) as line:
        assert line.settings.timeout_seconds > PATIENCE
        with watching(line.settings) as hints:
            assert not hints.acquire(timeout=0.1)
