"""An IMAP and an SMTP server on loopback, holding one mailbox in memory."""

import asyncio
import logging
import re
import secrets
import threading
from argparse import Namespace
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, Self

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, DictBackend
from pymap.backend.dict.filter import FilterSet
from pymap.backend.dict.mailbox import MailboxSet
from pymap.concurrent import Subsystem
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pysasl import SASLAuth
from pysasl.hashing import BuiltinHash
from pysasl.mechanism.plain import PlainMechanism

from pbp.mail.settings import ImapSettings, SmtpSettings

HOST = "127.0.0.1"
SPAM = "Junk"
HANG = "hang"
Stage = Literal["MAIL", "RCPT", "DATA", "TAKEN"]

logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd's, which tells of every command
logging.getLogger("pymap").setLevel(logging.ERROR)


class Delivery(NamedTuple):
    recipient: str
    raw: bytes


class _Config(Config):
    tls_auth = SASLAuth([PlainMechanism()])


class MailServers:
    """Runs in a background thread while the `with` block lasts. `now` stamps the mail that arrives.

    To make SMTP misbehave, set `interfere`. It is called with each stage and its address (the sender for
    MAIL, else the recipient), and returns a reply such as "451 Try later", `HANG`, or None to carry on.
    At TAKEN the mail has already been received.

    To have it accept a mail and then return it, set `bounce`. It gives the bounce for a mail, or None.
    """

    imap: ImapSettings
    smtp: SmtpSettings

    def __init__(
        self, address: str = "gm@pbp.example", now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.address = address
        self.received: list[Delivery] = []
        self.interfere: Callable[[Stage, str], str | None] = lambda stage, address: None
        self.bounce: Callable[[Delivery], bytes | None] = lambda delivery: None
        self._now = now
        self._password = secrets.token_hex(16)

    def __enter__(self) -> Self:
        started: Future[None] = Future()
        self._thread = threading.Thread(
            target=asyncio.run, args=(self._serve(started),), name="mail-servers", daemon=True
        )
        self._thread.start()
        started.result()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def deliver(self, raw: bytes, at: datetime | None = None, folder: str = "INBOX") -> None:
        """Put a mail in the GM's mailbox, with `at` as its INTERNALDATE."""
        asyncio.run_coroutine_threadsafe(self._append(raw, at or self._now(), folder), self._loop).result()

    async def _append(self, raw: bytes, at: datetime, folder: str) -> None:
        if folder != "INBOX":
            with suppress(ValueError):  # it is there already
                await self._folders.add_mailbox(folder)
        mailbox = await self._folders.get_mailbox(folder)
        await mailbox.append(AppendMessage(raw, at))

    async def _accept(self, delivery: Delivery) -> None:
        if bounce := self.bounce(delivery):
            await self._append(bounce, self._now(), "INBOX")
            return
        if re.sub(r"\+[^@]*", "", delivery.recipient).lower() == self.address.lower():
            await self._append(delivery.raw, self._now(), "INBOX")
        self.received.append(delivery)

    async def _serve(self, started: Future[None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._stop = asyncio.Event()
        try:
            imap, smtp = await self._start_imap(), await self._start_smtp()
        except Exception as error:
            started.set_exception(error)
            return
        self.imap = ImapSettings(HOST, _port(imap), self.address, self._password, "none")
        self.smtp = SmtpSettings(HOST, _port(smtp), self.address, self._password, "none")
        started.set_result(None)
        await self._stop.wait()
        imap.close()
        smtp.close()

    async def _start_imap(self) -> asyncio.Server:
        options = Namespace(
            host=HOST, port=0, debug=False, cert=None, key=None, tls=False, proxy_protocol=None,
            demo_data=False, demo_user=self.address, demo_password=self._password,
        )  # fmt: skip
        backend, config = await DictBackend.init(
            options,
            hash_context=BuiltinHash(rounds=1),
            cpu_subsystem=Subsystem.for_asyncio(),
            invalid_user_sleep=0,
        )
        # Else pymap searches every installed package for ways to log in, at each connection.
        config.__class__ = _Config
        self._folders = MailboxSet()
        await self._folders.add_mailbox(SPAM)
        config.set_cache[self.address] = (self._folders, FilterSet())
        server = IMAPServer(backend.login, config)

        async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            with suppress(ConnectionError, asyncio.CancelledError):
                await server(reader, writer, SocketInfoLocal(writer))

        return await asyncio.start_server(converse, HOST, 0)

    async def _start_smtp(self) -> asyncio.Server:
        login = LoginPassword(self.address.encode(), self._password.encode())
        handler = _SmtpHandler(lambda stage, address: self.interfere(stage, address), self._accept)
        return await self._loop.create_server(
            lambda: SMTP(
                handler,
                hostname="localhost",
                enable_SMTPUTF8=True,
                auth_require_tls=False,
                authenticator=lambda *asked: AuthResult(success=asked[-1] == login, handled=False),
            ),
            HOST,
            0,
        )


class _SmtpHandler:
    """The hooks that aiosmtpd calls by name."""

    def __init__(
        self,
        interfere: Callable[[Stage, str], str | None],
        accept: Callable[[Delivery], Coroutine[Any, Any, None]],
    ) -> None:
        self._interfere = interfere
        self._accept = accept

    async def handle_MAIL(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if refusal := await self._interference("MAIL", address):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if refusal := await self._interference("RCPT", address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:  # noqa: N802
        if refusal := await self._interference("DATA", envelope.rcpt_tos[0]):
            return refusal
        for recipient in envelope.rcpt_tos:
            await self._accept(Delivery(recipient, envelope.original_content or b""))
        return await self._interference("TAKEN", envelope.rcpt_tos[0]) or "250 OK"

    async def _interference(self, stage: Stage, address: str) -> str | None:
        reply = self._interfere(stage, address)
        if reply == HANG:
            await asyncio.Event().wait()  # cancelled when the client gives up
        return reply


def _port(server: asyncio.Server) -> int:
    return int(server.sockets[0].getsockname()[1])
