"""The first refresh token, for which the GM must agree in a browser."""

from urllib.parse import parse_qsl

from requests_oauthlib import OAuth2Session

from pbp.mail.oauth import explained
from pbp.mail.providers import PROVIDERS
from pbp.mail.settings import OAuthSettings
from pbp.mail.trouble import one_line
from pbp.problem import Problem

# Nothing listens there. The GM's browser is often on another machine, so they bring the address back by hand.
REDIRECT_PORT = 8765


class Consent:
    def __init__(self, oauth: OAuthSettings) -> None:
        provider = PROVIDERS[oauth.provider]
        self._oauth = oauth
        self.redirect = f"http://{provider.redirect_host}:{REDIRECT_PORT}"
        self._session = OAuth2Session(
            oauth.client_id, scope=provider.scopes, redirect_uri=self.redirect, pkce="S256"
        )
        self.url, self._state = self._session.authorization_url(
            provider.consent_url, **provider.consent_options
        )
        self._session.scope = None  # else it is an error that Microsoft reports fewer scopes than were asked

    def refresh_token(self, landed_at: str) -> str:
        """Trade the address that the browser landed at for a token."""
        answer = dict(parse_qsl(landed_at.strip().partition("?")[2].partition("#")[0]))
        if "error" in answer:
            raise Problem(
                f"permission was not given ({one_line(answer.get('error_description', answer['error']))})"
            )
        if "code" not in answer or answer.get("state") != self._state:
            raise Problem(
                f"that is not the whole address from this attempt, which starts with {self.redirect}"
            )
        with explained(self._oauth), self._session:
            grant = self._session.fetch_token(
                self._oauth.endpoint,
                code=answer["code"],
                include_client_id=True,
                client_secret=self._oauth.client_secret or None,
                timeout=self._oauth.timeout_seconds,
                verify=self._oauth.ca_file or True,
            )
        if "refresh_token" not in grant:
            raise Problem(
                "the provider gave no refresh token: check that the client is a desktop application"
            )
        return str(grant["refresh_token"])
