"""A stand-in for a provider's OAuth2 server (RFC 6749 with PKCE), over TLS on loopback."""

import base64
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from pbp.mail.settings import OAuthSettings


class OAuthServer:
    """Grants "access-1", "access-2" and so on. If it `rotates`, each refresh token works only once."""

    def __init__(self, certificate, *, client_secret="shh", rotates=False, expires_in=3600):
        self.client_secret = client_secret
        self.rotates = rotates
        self.expires_in = expires_in
        self.refresh_token = "refresh-0"
        self.other_accounts = {}
        """The access token for each refresh token of theirs, which like Microsoft's outlives its use."""
        self.grants = 0
        self.outage = None
        """A status and a body to answer with instead."""
        self._certificate = certificate
        self._consent = {}

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.socket = self._certificate.server_context().wrap_socket(
            self._http.socket, server_side=True
        )
        self._http.oauth = self
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"https://127.0.0.1:{self._http.server_port}"
        self.settings = OAuthSettings(
            token_url=f"{self.url}/token",
            client_id="pbp",
            client_secret=self.client_secret,
            refresh_token=self.refresh_token,
            ca_file=self._certificate.ca_file,
        )
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def consent(self, url):
        """Where the browser lands once the GM has opened `url` and agreed."""
        self._consent = dict(parse_qsl(urlsplit(url).query))
        return (
            f"{self._consent['redirect_uri']}/?{urlencode({'code': 'c0de', 'state': self._consent['state']})}"
        )

    def answer(self, form):
        if self.outage:
            return self.outage
        if (form.get("client_id"), form.get("client_secret")) != ("pbp", self.client_secret or None):
            return 401, json.dumps({"error": "invalid_client"})
        if access := self.other_accounts.get(old := form.get("refresh_token")):
            self.other_accounts[f"{old}+"] = access
            return 200, json.dumps(
                {"access_token": access, "token_type": "Bearer", "refresh_token": f"{old}+"}
            )
        is_first = form["grant_type"] == "authorization_code"
        if not (self._matches_consent(form) if is_first else form["refresh_token"] == self.refresh_token):
            return 400, json.dumps({"error": "invalid_grant", "error_description": f"Bad request: {form}"})
        self.grants += 1
        grant = {
            "access_token": f"access-{self.grants}",
            "token_type": "Bearer",
            "expires_in": self.expires_in,
        }
        if is_first or self.rotates:
            grant["refresh_token"] = self.refresh_token = f"refresh-{self.grants}"
        # Microsoft leaves offline_access out of the scopes that it reports.
        grant["scope"] = self._consent.get("scope", "mail").replace(" offline_access", "")
        return 200, json.dumps(grant)

    def _matches_consent(self, form):
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        expected = ("c0de", self._consent["redirect_uri"], self._consent["code_challenge"])
        return (form["code"], form["redirect_uri"], challenge) == expected


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = self.rfile.read(int(self.headers["Content-Length"])).decode()
        status, body = self.server.oauth.answer(dict(parse_qsl(form, keep_blank_values=True)))
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
