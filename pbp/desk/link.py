"""The desk's address, and the secret that signs the GM in."""

import hmac
import secrets
from urllib.parse import urlsplit

from pbp.config import DeskSettings
from pbp.forums.hosts import host_of
from pbp.problem import Problem
from pbp.store import Store

_SECRET, _PORT = "desk secret", "desk port"


def sign_in_link(settings: DeskSettings, store: Store, co_gm: str = "") -> str:
    """The secret is in the query, which neither Flask nor waitress ever logs."""
    return f"{address(settings, store)}/sign-in?key={key_for(store, co_gm)}"


def key_for(store: Store, co_gm: str = "") -> str:
    """A co-GM's key tells nothing of the secret, so nobody can sign in under another's name."""
    return hmac.new(secret(store).encode(), co_gm.encode(), "sha256").hexdigest() if co_gm else secret(store)


def address(settings: DeskSettings, store: Store) -> str:
    """Where a browser finds the desk, with no slash at the end."""
    if settings.url:
        if not host_of(settings.url):
            raise Problem("[desk] url must be the desk's address, such as https://desk.example.org/")
        parts = urlsplit(settings.url)
        return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.port or store.memos.recall(_PORT) or 0}"


def note_port(store: Store, port: int) -> None:
    """With `port = 0`, this is how another process learns which one was picked."""
    store.memos.remember(_PORT, str(port))


def secret(store: Store) -> str:
    if known := store.memos.recall(_SECRET):
        return known
    with store.transaction():
        return store.memos.recall(_SECRET) or renew(store)


def renew(store: Store) -> str:
    """Sessions are signed with the secret, so this ends them as well as the old link."""
    fresh = secrets.token_urlsafe(32)
    store.memos.remember(_SECRET, fresh)
    return fresh
