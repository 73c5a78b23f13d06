"""`pbp run` as a process, with 1,000 games open: how soon it answers, and how much memory it then holds."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.bench import games
from tests.servers.dovecot import HOST, Dovecot, free_ports

GAMES, MAILS = 1000, 100
SECONDS_APART = 0.3
IDLE_SECONDS = 5


class Stopwatch:
    """An SMTP handler that notes when each address gets its first answer."""

    def __init__(self):
        self.answered = {}

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if b"\nIn-Reply-To:" in envelope.original_content:
            self.answered.setdefault(envelope.rcpt_tos[0], time.monotonic())
        return "250 OK"

    def wait_for(self, orders):
        give_up = time.monotonic() + 90
        while not all(order.sender in self.answered for order in orders):
            assert time.monotonic() < give_up, "a receipt never came"
            time.sleep(0.05)


def measure():
    stopwatch, delivered = Stopwatch(), {}
    with tempfile.TemporaryDirectory() as scratch, Dovecot(games.ADDRESS) as imap, smtp(stopwatch) as port:
        config = games.write_config(Path(scratch), imap.imap, port)
        first, *orders = games.write_orders(games.open_games(config, GAMES), MAILS + 1)
        with daemon(config.folder) as process:
            imap.deliver(first.raw)
            stopwatch.wait_for([first])  # Now it has started.
            for order in orders:
                time.sleep(SECONDS_APART)
                delivered[order.sender] = time.monotonic()
                imap.deliver(order.raw)
            stopwatch.wait_for(orders)
            time.sleep(IDLE_SECONDS)
            status = Path(f"/proc/{process.pid}/status").read_text()
    waits = [stopwatch.answered[sender] - at for sender, at in delivered.items()]
    kibibytes = int(re.search(r"VmRSS:\s*(\d+)", status)[1])
    return {"receipt_p95_s": quantiles(waits, n=20)[-1], "idle_mb": kibibytes * 1024 / 1e6}


@contextmanager
def smtp(handler):
    [port] = free_ports(1)
    anyone = {"authenticator": lambda *_: AuthResult(success=True), "auth_require_tls": False}
    controller = Controller(handler, HOST, port, server_hostname="localhost", ready_timeout=30, **anyone)
    controller.start()
    try:
        yield port
    finally:
        controller.stop()


@contextmanager
def daemon(folder):
    with subprocess.Popen(
        [sys.executable, "-m", "pbp", "run"], cwd=folder, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
