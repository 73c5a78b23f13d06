"""OAuth2 access tokens, kept fresh."""

import hashlib
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from oauthlib.oauth2 import InvalidGrantError, OAuth2Error
from requests_oauthlib import OAuth2Session

from pbp.mail.settings import OAuthSettings
from pbp.mail.trouble import MailTrouble, connection_trouble, one_line

RENEW_EARLY_SECONDS = 120
USUAL_LIFE_SECONDS = 3600
CURES = {
    "invalid_grant": "the permission has expired or was withdrawn, so run `pbp authorize` again",
    "invalid_client": "check the client id and client secret",
    "unauthorized_client": "check the client id and client secret",
}


class Tokens:
    """Access tokens for the mailbox, shared between threads.

    Some providers replace the refresh token as it is used. Each new one is passed to `remember`, marked with
    the config's token that it descends from, and is expected back as `remembered` after a restart.
    """

    def __init__(
        self, oauth: OAuthSettings, remembered: str = "", remember: Callable[[str], None] = lambda token: None
    ) -> None:
        self._oauth = oauth
        self._remember = remember
        self._origin = hashlib.sha256(oauth.refresh_token.encode()).hexdigest()[:16]
        origin, _, descendant = remembered.rpartition(" ")
        if origin == self._origin:
            tokens = [descendant, oauth.refresh_token]
        else:
            # The GM has authorized again, perhaps as another user. Version 0.1 didn't mark its tokens.
            tokens = [oauth.refresh_token, "" if origin else descendant]
        self._refresh_tokens = list(dict.fromkeys(filter(None, tokens)))
        """In the order of trying."""
        self._access_token = ""
        self._good_until = 0.0
        """By the system clock, since the monotonic one stops while a laptop sleeps."""
        self._lock = threading.Lock()

    def access_token(self) -> str:
        with self._lock:
            if not self._access_token or time.time() >= self._good_until:
                self._renew()
            return self._access_token

    def forget(self) -> None:
        """Drop an access token that a server has refused, so that the next login gets a new one."""
        with self._lock:
            self._access_token = ""

    def _renew(self) -> None:
        if not self._refresh_tokens:
            raise MailTrouble("[oauth] has no refresh_token: run `pbp authorize` to get one")
        with explained(self._oauth):
            try:
                grant = self._ask(self._refresh_tokens[0])
            except InvalidGrantError:
                if len(self._refresh_tokens) == 1:
                    raise
                grant = self._ask(self._refresh_tokens[1])
            life = float(grant.get("expires_in") or USUAL_LIFE_SECONDS)
        if (newest := grant["refresh_token"]) != self._refresh_tokens[0]:
            self._refresh_tokens = list(dict.fromkeys(filter(None, [newest, self._oauth.refresh_token])))
            self._remember(f"{self._origin} {newest}")
        self._access_token = grant["access_token"]
        self._good_until = time.time() + life - RENEW_EARLY_SECONDS

    def _ask(self, refresh_token: str) -> dict[str, str]:
        oauth = self._oauth
        with OAuth2Session(oauth.client_id) as session:
            grant: dict[str, str] = session.refresh_token(
                oauth.endpoint,
                refresh_token=refresh_token,
                client_id=oauth.client_id,
                client_secret=oauth.client_secret or None,
                timeout=oauth.timeout_seconds,
                verify=oauth.ca_file or True,
            )
        return grant


@contextmanager
def explained(oauth: OAuthSettings) -> Iterator[None]:
    """Turn the failure of a request for tokens into one line that holds no secret."""
    server = f"the OAuth2 server {urlsplit(oauth.endpoint).netloc}"
    try:
        yield
    except OAuth2Error as error:
        cure = CURES.get(error.error, "check [oauth] if this lasts")
        raise MailTrouble(f"{server} gave no token ({one_line(error.error)}): {cure}") from None
    except OSError as error:
        raise connection_trouble(error, server, "oauth") from None
    except (AttributeError, TypeError, ValueError):  # as oauthlib meets JSON of another shape
        raise MailTrouble(f"{server} did not answer with a token: check [oauth] if this lasts") from None
