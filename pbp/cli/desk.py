"""`pbp desk`."""

from pathlib import Path

import click

from pbp.cli.common import config_path, say
from pbp.config import load_config
from pbp.desk import link
from pbp.problem import Problem


@click.command()
@click.option("--renew", is_flag=True, help="Sign every browser out, and make the old link useless.")
@config_path
def desk(renew: bool, path: Path) -> None:
    """Print the link that signs you in to the desk."""
    config = load_config(path)
    store = config.open_referee().store
    if renew:
        link.renew(store)
    if not config.desk.enabled:
        raise Problem(f"the desk is switched off. Set [desk] enabled = yes in {path}.")
    say(link.sign_in_link(config.desk, store))
