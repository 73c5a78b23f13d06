"""`pbp authorize`: the [oauth] section for a Gmail or Microsoft mailbox."""

from contextlib import suppress

import click

from pbp.mail.consent import Consent
from pbp.mail.providers import PROVIDERS
from pbp.mail.settings import OAuthSettings

with suppress(ImportError):
    import readline  # noqa: F401  Without it, a terminal cuts a long pasted line short.


@click.command()
@click.option("--provider", type=click.Choice(list(PROVIDERS), case_sensitive=False), required=True)
@click.option(
    "--client-id", required=True, help="From the application that you registered with the provider."
)
def authorize(provider: str, client_id: str) -> None:
    """Get a refresh token for a Gmail or Microsoft mailbox."""
    secret = click.prompt("Client secret", hide_input=True).strip() if PROVIDERS[provider].has_secret else ""
    consent = Consent(OAuthSettings(provider=provider, client_id=client_id, client_secret=secret))
    click.echo(
        f"Open this in a browser on any machine, and sign in as the game's mailbox:\n\n{consent.url}\n\n"
        f"You will end at {consent.redirect}, on a page that fails to load. That is as it should be."
    )
    token = consent.refresh_token(click.prompt("Paste that page's whole address"))
    click.echo(f"\nPut this in your config:\n\n[oauth]\nprovider = {provider}\nclient_id = {client_id}")
    if secret:
        click.echo("client_secret = (the one that you just typed)")
    click.echo(f"refresh_token = {token}")
