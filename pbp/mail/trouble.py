"""What can go wrong with a mail server, in words that a GM can act on."""

import re
import socket
import ssl

from pbp.problem import Problem

MAX_REPLY_CHARACTERS = 200
# Refusals that a new password or token would not mend. Microsoft gives its three the same code.
LOGIN_CURES = [
    (
        r"basic ?auth\w* ?(?:is disabled|blocked)",
        "it takes no password, so set up [oauth] with `pbp authorize`",
    ),
    (
        r"5\.7\.139(?!.*credentials were incorrect)",
        "SMTP login is switched off for this mailbox. An admin must allow Authenticated SMTP for it, "
        "or else send through another server with [smtp] login = password",
    ),
    (
        r"authenticated but not connected",
        "if this lasts, turn on IMAP in the mailbox's settings, or run `pbp authorize` as that user",
    ),
    (r"IMAP access is disabled|not enabled for IMAP", "IMAP is switched off in the mailbox's settings"),
]


class MailTrouble(Problem):
    """The server or the account can't be used just now. Try everything again later."""


class Deferred(MailTrouble):
    """The server asks for this one message again later. Others may still go."""


class Undeliverable(MailTrouble):
    """The server refuses this recipient or message for good. Others may still go."""


def one_line(reply: object) -> str:
    """A server's words, made safe for a log or a terminal."""
    printable = "".join(letter if letter.isprintable() else " " for letter in str(reply))
    return " ".join(printable.split())[:MAX_REPLY_CHARACTERS]


def connection_trouble(error: BaseException, server: str, section: str) -> MailTrouble:
    """Name the cause of a failed connection, which a library may have wrapped in errors of its own."""
    cause: BaseException | None = error
    while cause:
        if explanation := _explain(cause, section):
            return MailTrouble(f"{server} {explanation}")
        cause = cause.__cause__ or cause.__context__
    return MailTrouble(f"the connection to {server} failed ({one_line(error)}); this usually passes")


def _explain(error: BaseException, section: str) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"has a certificate that can't be trusted ({one_line(error.verify_message)}): "
                f"check the host name in [{section}], or set ca_file if the server is your own"
            )
        case ssl.SSLError(reason="WRONG_VERSION_NUMBER" | "RECORD_LAYER_FAILURE"):
            return f"does not speak TLS on that port: check the port and security in [{section}]"
        case socket.gaierror() | UnicodeError():
            return f"was not found: check the host name in [{section}], and the network"
        case ConnectionRefusedError():
            return f"refused the connection: it is down, or the host or port in [{section}] is wrong"
        case TimeoutError():
            return f"did not answer in time: it is down, or the port or security in [{section}] is wrong"
    return ""


def login_trouble(server: str, section: str, reply: object, *, by_token: bool) -> MailTrouble:
    usual = (
        f"check [{section}] user, and run `pbp authorize` again as that user"
        if by_token
        else f"check [{section}] user, and its password (many providers want an app password or OAuth2)"
    )
    cure = next((cure for sign, cure in LOGIN_CURES if re.search(sign, str(reply), re.IGNORECASE)), usual)
    return MailTrouble(f"{server} refused the login ({one_line(reply)}): {cure}")
