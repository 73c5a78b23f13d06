"""Lets only the GM in, and only forms that the desk itself served."""

import secrets
from datetime import timedelta
from urllib.parse import urlsplit

from flask import Blueprint, Flask, make_response, redirect, render_template, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from itsdangerous import URLSafeTimedSerializer
from werkzeug import Response

from pbp.desk import link
from pbp.desk.context import Desk, Page, referee, this_desk

LOOPBACK = ("localhost", "127.0.0.1", "::1")
OPEN_TO_ALL = ("static", "health.health", "guard.sign_in")
SESSION_LENGTH = timedelta(days=30)
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

pages = Blueprint("guard", __name__)


class Sessions(SecureCookieSessionInterface):
    """Signed with the secret that the store holds now, which another process may have renewed."""

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer:
        return URLSafeTimedSerializer(link.secret(this_desk().referee.store), self.salt, self.serializer)


def keep_sessions(app: Flask, desk: Desk) -> None:
    address = urlsplit(link.address(desk.config.desk, desk.referee.store))
    secure = address.scheme == "https"
    app.session_interface = Sessions()
    app.config.update(
        # Browsers share a host's cookies between its ports, so a demo would otherwise sign the GM out.
        SESSION_COOKIE_NAME=f"{'__Secure-' if secure else ''}desk{address.port or ''}",
        SESSION_COOKIE_PATH=address.path or "/",
        SESSION_COOKIE_SECURE=secure,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SESSION_LENGTH,
    )


@pages.before_app_request
def check() -> Page | None:
    own_name = urlsplit(link.address(this_desk().config.desk, referee().store)).hostname
    if urlsplit(f"//{request.host}").hostname not in (*LOOPBACK, own_name):
        return make_response(render_template("wrong_host.txt"), 400, {"Content-Type": "text/plain"})
    if request.endpoint in OPEN_TO_ALL:
        return None
    _forget_if_ended()
    if "token" not in session:
        return render_template("signed_out.html"), 403
    if request.method == "POST" and not _same(request.form.get("token", ""), session["token"]):
        return render_template("error.html", kind="forged"), 403
    return None


@pages.after_app_request
def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


@pages.get("/sign-in")
def sign_in() -> Response:
    """Even a wrong key leaves the address bar, since it may be a right one with a slip in it."""
    _forget_if_ended()
    for co_gm in "", *referee().settings.co_gms:
        if _same(request.args.get("key", ""), link.key_for(referee().store, co_gm)):
            session.permanent, session["co_gm"] = True, co_gm
            session.setdefault("token", secrets.token_urlsafe(32))
    if game_id := request.args.get("turn", type=int):
        return redirect(url_for("turn.turn", game_id=game_id), 303)
    return redirect(url_for("home.home"), 303)


@pages.post("/sign-out")
def sign_out() -> Response:
    """The cookie is the browser's to delete, so a copy of it must be known when it comes."""
    referee().store.memos.remember(_ended(session["token"]), "yes")
    session.clear()
    return redirect(url_for("home.home"), 303)


def _forget_if_ended() -> None:
    dismissed = session.get("co_gm", "") not in ("", *referee().settings.co_gms)
    if dismissed or ("token" in session and referee().store.memos.recall(_ended(session["token"]))):
        session.clear()


def _ended(token: str) -> str:
    return f"desk session {token} ended"


def _same(given: str, known: str) -> bool:
    return secrets.compare_digest(given.encode(), known.encode())
