"""`pbp desk`."""

from pathlib import Path

import click

from pbp.cli.common import config_path, open_referee, say
from pbp.config import load_config
from pbp.daemon.clock_watch import is_running
from pbp.desk import link
from pbp.problem import Problem
from pbp.referee.game.addresses import account_at


@click.command()
@click.option("--renew", is_flag=True, help="Sign every browser out, and make the old links useless.")
@click.option(
    "--gm", metavar="ADDRESS-OR-NAME", help="Print a co-GM's link, which logs their acts in their name."
)
@config_path
def desk(renew: bool, gm: str | None, path: Path) -> None:
    """Print the link that signs you in to the desk.

    Whoever has the link is the GM, so keep it as you would a password.
    """
    config = load_config(path)
    if not config.desk.enabled:
        raise Problem(f"the desk is switched off. Set [desk] enabled = yes in {path}.")
    referee = open_referee(config)
    known = referee.settings.gm_addresses
    typed = (gm or known[0]).strip().casefold()
    address = next((one for one in known if typed in (one.casefold(), _forum_name(one))), None)
    if address is None:
        raise Problem(f"{gm} is not a GM. The config names {', '.join(known)}.")
    if renew:
        link.renew(referee.store)
    say(link.sign_in_link(config.desk, referee.store, "" if address == known[0] else address))
    if not is_running(referee):
        click.echo("The daemon is not running, and the desk is served only by: pbp run", err=True)


def _forum_name(address: str) -> str | None:
    return account.user.casefold() if (account := account_at(address)) else None
