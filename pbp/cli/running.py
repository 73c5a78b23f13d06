"""`pbp run` and `pbp backup`."""

import logging
import signal
import threading
from contextlib import ExitStack
from pathlib import Path

import click

from pbp.cli.common import config_path, say
from pbp.config import load_config
from pbp.daemon import Daemon
from pbp.daemon.clock_watch import steady_seconds
from pbp.desk import serving
from pbp.desk.link import address
from pbp.faults import log
from pbp.problem import Problem


@click.command()
@config_path
def run(path: Path) -> None:
    """Run the daemon, until it is stopped."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)  # ours alone: the libraries' own logs can hold mail
    config = load_config(path)
    config.require_secrets()
    referee, stop = config.open_referee(), threading.Event()
    daemon = Daemon(config, referee, steady_seconds)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: stop.set())
    with daemon.running(), ExitStack() as stack:
        if config.desk.enabled:
            stack.enter_context(serving(config, referee, lambda: daemon.troubles))
            log.info(
                "The desk is at %s/. For a link that signs you in: pbp desk",
                address(config.desk, referee.store),
            )
        log.info("Running, as %s. Stop with Ctrl-C.", config.mail.address)
        while not stop.wait(1):
            pass
        log.info("Stopping, once the steps under way are done.")


@click.command()
@click.argument("target", type=click.Path(path_type=Path))
@config_path
def backup(target: Path, path: Path) -> None:
    """Copy the database, even while the daemon runs."""
    config = load_config(path)
    if target.exists():
        raise Problem(f"{target} is already there, and is left as it is.")
    config.open_referee().store.back_up(target)
    say(f"Wrote {target}. It holds every game's secrets, so keep it private.")
