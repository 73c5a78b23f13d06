"""`pbp run`, `pbp backup` and `pbp restore`."""

import logging
import signal
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import click

from pbp import backups
from pbp.cli.common import config_path, open_referee, say
from pbp.clock import system_clock
from pbp.config import load_config
from pbp.daemon import Daemon
from pbp.daemon.clock_watch import steady_clock
from pbp.desk import serving
from pbp.desk.link import address
from pbp.faults import log
from pbp.problem import Problem
from pbp.referee import sources
from pbp.store.lock import daemon_lock


@click.command()
@click.option("--once", is_flag=True, help="Do all that is due, and exit. For cron and the like.")
@config_path
def run(once: bool, path: Path) -> None:
    """Run the daemon, until it is stopped.

    With --once it serves no desk, prints only trouble, and exits with 1 if the mail or a forum is failing.
    """
    signals: SimpleQueue[int] = SimpleQueue()  # unlike an Event, safe to use in a signal handler
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda number, _: signals.put(number))
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.WARNING if once else logging.INFO)  # ours alone: the libraries' logs can hold mail
    config = load_config(path)
    config.require_secrets()
    referee = config.open_referee()
    with daemon_lock(config.database):
        if backups.take_up(referee):
            log.warning("The database is a backup, so its games are paused until you resume them.")
    daemon = Daemon(config, referee, steady_clock())
    if once:
        _run_once(daemon, signals)
        return
    with daemon.running(), ExitStack() as stack:
        if config.desk.enabled:
            stack.enter_context(serving(config, referee, lambda: daemon.troubles))
            log.info(
                "The desk is at %s/. For a link that signs you in: pbp desk",
                address(config.desk, referee.store),
            )
        log.info("Running, as %s. Stop with Ctrl-C.", config.mail.address or "the forum's bot")
        _wait_for(signals)
        log.info("Stopping, once the steps under way are done.")
    log.info("Stopped.")


def _run_once(daemon: Daemon, signals: SimpleQueue[int]) -> None:
    def stop_on_a_signal() -> None:
        signals.get()
        daemon.stop()

    threading.Thread(target=stop_on_a_signal, daemon=True).start()
    daemon.run_once()
    if failing := sources.failing(daemon.referee):
        raise Problem(
            f"failing: {', '.join(source.name for source in failing)}. For the cause, run: pbp status"
        )


def _wait_for(signals: SimpleQueue[int]) -> int:
    """A signal that lands in another thread is handled only when this one wakes."""
    while True:
        with suppress(Empty):
            return signals.get(timeout=1)


@click.command()
@click.argument("target", type=click.Path(path_type=Path))
@config_path
def backup(target: Path, path: Path) -> None:
    """Copy the database, even while the daemon runs.

    If TARGET is a folder, the copy is named by the time.
    """
    config = load_config(path)
    if not config.database.exists():
        raise Problem(f"there is no database at {config.database} to back up.")
    referee = open_referee(config)
    if target.is_dir():
        target /= f"pbp-{referee.clock():%Y%m%d-%H%M%S}.db"
    backups.back_up(referee, target)
    say(f"Wrote {target}. It holds every game's secrets, so keep it private.")


@click.command()
@click.argument("source", metavar="BACKUP", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@config_path
def restore(source: Path, path: Path) -> None:
    """Put a backup in the database's place, with its games paused."""
    config = load_config(path)
    with daemon_lock(config.database):
        kept = backups.put_back(source, config.database, system_clock())
        paused = backups.take_up(config.open_referee())
    say(f"Restored {source}." + (f" The database that was there is now {kept}." if kept else ""))
    if paused:
        say(f"Paused: {', '.join(paused)}. Start the daemon, check each game, then: pbp resume GAME")
