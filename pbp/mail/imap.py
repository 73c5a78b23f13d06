"""One logged-in IMAP connection."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from imapclient import IMAPClient
from imapclient.exceptions import CapabilityError, IMAPClientAbortError, IMAPClientError, LoginError

from pbp.mail.oauth import Tokens
from pbp.mail.settings import ImapSettings
from pbp.mail.trouble import MailTrouble, connection_trouble, login_trouble, one_line


@contextmanager
def logged_in(imap: ImapSettings, tokens: Tokens | None) -> Iterator[IMAPClient]:
    """Whatever goes wrong with the server inside the block is raised as MailTrouble."""
    if not imap.host:
        raise MailTrouble("[imap] has no host")
    tls = None if imap.security == "none" else imap.tls_context()
    try:
        client = IMAPClient(
            imap.host, imap.port, ssl=imap.security == "tls", ssl_context=tls, timeout=imap.timeout_seconds
        )
        try:
            client.normalise_times = False  # else INTERNALDATE is an hour out across daylight saving
            if imap.security == "starttls":
                _start_tls(client, imap)
            _log_in(client, imap, tokens)
            yield client
        finally:
            # No LOGOUT: nothing was changed, and a stalled server would make us wait for its answer.
            with suppress(OSError):
                client.shutdown()
    except (OSError, IMAPClientError, ValueError) as error:  # a garbled reply is a ValueError
        raise connection_trouble(error, imap.title, imap.section) from error


def open_folder(client: IMAPClient, imap: ImapSettings, folder: str) -> dict[bytes, int]:
    """Select a folder read-only, and return its counters."""
    try:
        counters: dict[bytes, int] = client.select_folder(folder, readonly=True)
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        raise MailTrouble(
            f'{imap.title} can\'t open the folder "{folder}" ({one_line(error)}): check its name in [imap]'
        ) from error
    return counters


def _start_tls(client: IMAPClient, imap: ImapSettings) -> None:
    try:
        client.starttls(imap.tls_context())
    except CapabilityError as error:
        raise MailTrouble(f"{imap.title} offers no STARTTLS: try security = tls with port 993") from error


def _log_in(client: IMAPClient, imap: ImapSettings, tokens: Tokens | None) -> None:
    try:
        if tokens:
            client.oauth2_login(imap.user, tokens.access_token())
        elif (imap.user + imap.password).isascii():
            client.login(imap.user, imap.password)
        else:
            client.plain_login(imap.user, imap.password)  # LOGIN takes ASCII only
    except LoginError as error:
        if isinstance(error.__context__, IMAPClientAbortError):
            raise error.__context__ from None  # a dropped connection is no reason to doubt the password
        if tokens:
            tokens.forget()
        raise login_trouble(imap.title, imap.section, error, by_token=bool(tokens)) from None
