"""Mail out, over one SMTP connection."""

import asyncio
import re
from contextlib import suppress
from typing import Self

import aiosmtplib

from parsers.mail.bounces import ACCOUNT_BLOCKED
from pbp.mail.compose import checked_address
from pbp.mail.oauth import Tokens
from pbp.mail.settings import SmtpSettings
from pbp.mail.trouble import (
    Deferred,
    MailTrouble,
    Undeliverable,
    connection_trouble,
    login_trouble,
    one_line,
)

CLOSING = 421
LOGIN_NEEDED = 530
QUIT_SECONDS = 1
# Servers also wait until RCPT or DATA to say that the fault is the account's: its quota, login or address.
ABOUT_THE_ACCOUNT = re.compile(
    r"""\b(?: 5\.1\.[78] | 5\.7\.(?:8|9|57|60) | 5\.2\.25\d )\b
    | \bsender\ (?:address|verify|rejected|denied|is\ not|not) | client\ host
    | relay(?:ing)?\ (?:access|denied|not) | (?:not\ permitted|unable)\ to\ relay
    | authenticat(?:ion\ (?:is\ )?required|e\ first) | not\ authenticated
    | (?:sending|daily|hourly|rate|submission)\ ?(?:limit|quota|rate) | too\ many\ (?:messages|e?mails)
    | ^551\ 5\.7\. | not\ (?:authori[sz]ed|allowed|permitted)\ to\ send | \bfrom\ (?:address|header)
    | STOREDRV\.Submission | SendAsDenied""",
    re.IGNORECASE | re.VERBOSE,
)


class Courier:
    """Connects and logs in on entry. For one thread at a time."""

    def __init__(self, smtp: SmtpSettings, tokens: Tokens | None = None) -> None:
        self._smtp = smtp
        self._tokens = tokens if smtp.login == "auto" else None

    def __enter__(self) -> Self:
        smtp = self._smtp
        if not smtp.host:
            raise MailTrouble("[smtp] has no host")
        self._client = aiosmtplib.SMTP(
            hostname=smtp.host,
            port=smtp.port,
            local_hostname="[127.0.0.1]",  # the machine's own name would be shown to every player
            timeout=smtp.timeout_seconds,
            use_tls=smtp.security == "tls",
            start_tls=smtp.security == "starttls",  # True requires it, where None would only try
            tls_context=None if smtp.security == "none" else smtp.tls_context(),
        )
        self._loop = asyncio.new_event_loop()
        try:
            self._loop.run_until_complete(self._connect())
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.run_until_complete(self._quit())
        self._loop.close()

    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        """Return once the server has taken the mail. After a plain MailTrouble it may have taken it too."""
        self._loop.run_until_complete(self._send(sender, checked_address(recipient), raw))

    async def _connect(self) -> None:
        smtp = self._smtp
        try:
            await self._client.connect()
            await self._client.ehlo()
            if smtp.login == "none" or not (
                smtp.login == "password" or self._client.supports_extension("auth")
            ):
                return
            if self._tokens:
                await self._client.auth_xoauth2(smtp.user, self._tokens.access_token())
            elif smtp.password:
                await self._client.login(smtp.user, smtp.password)
        except (aiosmtplib.SMTPException, OSError, ValueError, MailTrouble) as error:
            self._client.close()
            raise self._why_not_connected(error) from None

    def _why_not_connected(self, error: Exception) -> MailTrouble:
        smtp = self._smtp
        match error:
            case MailTrouble():
                return error
            case aiosmtplib.SMTPAuthenticationError() if error.code >= 500:
                if self._tokens:
                    self._tokens.forget()
                return login_trouble(smtp.title, smtp.section, _reply(error), by_token=bool(self._tokens))
            case aiosmtplib.SMTPResponseException():
                return MailTrouble(f"{smtp.title} turned the connection away ({_reply(error)})")
            case OSError() | ValueError():
                return connection_trouble(error, smtp.title, smtp.section)
        return MailTrouble(
            f"{smtp.title} can't be used ({one_line(error)}): check port and security in [smtp]"
        )

    async def _send(self, sender: str, recipient: str, raw: bytes) -> None:
        if not self._client.is_connected:
            await self._connect()
        options = ["BODY=8BITMIME"] if self._client.supports_extension("8bitmime") else []
        if not (sender + recipient).isascii():
            options.append("SMTPUTF8")
        try:
            await self._client.sendmail(sender, [recipient], raw, mail_options=options)
        except aiosmtplib.SMTPRecipientsRefused as error:
            raise self._refusal(error.recipients[0], sender, recipient) from None
        except aiosmtplib.SMTPResponseException as error:
            raise self._refusal(error, sender, recipient) from None
        except (aiosmtplib.SMTPNotSupported, ValueError) as error:
            self._client.close()
            raise Undeliverable(f"can't send to {one_line(recipient)}: {one_line(error)}") from None
        except (aiosmtplib.SMTPException, OSError) as error:
            self._client.close()  # else a late answer would be taken for the next mail's
            raise connection_trouble(error, self._smtp.title, self._smtp.section) from None

    def _refusal(self, error: aiosmtplib.SMTPResponseException, sender: str, recipient: str) -> MailTrouble:
        server, reply = self._smtp.title, _reply(error)
        if error.code == CLOSING or not 400 <= error.code < 600:
            self._client.close()
            return MailTrouble(f"{server} broke off ({reply}); this usually passes")
        if (
            isinstance(error, aiosmtplib.SMTPSenderRefused)
            or error.code == LOGIN_NEEDED
            or ABOUT_THE_ACCOUNT.search(reply)
            or ACCOUNT_BLOCKED.search(reply)
        ):
            return MailTrouble(
                f"{server} takes no mail from {sender} just now ({reply}): "
                "check the account's sending limit, and that [smtp] user may send from that address"
            )
        if error.code < 500:
            return Deferred(f"{server} put off the mail to {recipient} ({reply})")
        return Undeliverable(f"{server} refused the mail to {recipient} ({reply})")

    async def _quit(self) -> None:
        with suppress(aiosmtplib.SMTPException, OSError):
            await self._client.quit(timeout=QUIT_SECONDS)
        if isinstance(transport := self._client.transport, asyncio.WriteTransport):
            transport.abort()
        self._client.close()
        await asyncio.sleep(0)  # the socket closes on the loop's next turn


def _reply(error: aiosmtplib.SMTPResponseException) -> str:
    return one_line(f"{error.code} {error.message}")
