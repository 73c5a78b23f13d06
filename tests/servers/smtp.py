"""An SMTP server on loopback that speaks TLS and XOAUTH2, as the large providers' do."""

import base64
from contextlib import contextmanager

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import MISSING, AuthResult

from pbp.mail.settings import SmtpSettings
from tests.servers.dovecot import HOST, free_ports

USER, PASSWORD = "gm@pbp.example", "open-sesame"


class _Handler:
    def __init__(self, access_token, offers_login, refusal):
        self.received = []
        self._login = f"user={USER}\1auth=Bearer {access_token}\1\1".encode()
        self._offers_login, self._refusal = offers_login, refusal

    async def handle_EHLO(self, server, session, envelope, name, replies):  # noqa: N802
        session.host_name = name
        return [reply for reply in replies if self._offers_login or "AUTH" not in reply]

    async def handle_AUTH(self, server, session, envelope, arguments):  # noqa: N802
        return self._refusal or MISSING

    async def auth_XOAUTH2(self, server, arguments):  # noqa: N802
        if base64.b64decode(arguments[1]) == self._login:
            return AuthResult(success=True)
        await server.challenge_auth('{"status": "401"}')
        return AuthResult(success=False, handled=False)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(envelope.original_content)
        return "250 OK"


@contextmanager
def secure_smtp(
    certificate, security="starttls", access_token="access-1", *, offers_login=True, refuses_logins=""
):
    """Yields its settings, and the list of the mails that it has received."""
    handler, [port] = _Handler(access_token, offers_login, refuses_logins), free_ports(1)
    tls = {"ssl_context" if security == "tls" else "tls_context": certificate.server_context()}
    controller = Controller(
        handler,
        HOST,
        port,
        server_hostname="localhost",
        ready_timeout=30,
        auth_require_tls=security == "starttls",
        authenticator=lambda *asked: AuthResult(
            success=asked[-1].password == PASSWORD.encode(), handled=False
        ),
        **tls,
    )
    controller.start()
    try:
        yield SmtpSettings(HOST, port, USER, PASSWORD, security, certificate.ca_file), handler.received
    finally:
        controller.stop()
