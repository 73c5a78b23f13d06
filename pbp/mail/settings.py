"""How to reach the mailbox: the [imap], [smtp] and [oauth] sections of the config."""

import ipaddress
import ssl
from dataclasses import dataclass, field
from typing import ClassVar, Literal, get_args

from pbp.mail.providers import PROVIDERS
from pbp.mail.trouble import MailTrouble
from pbp.problem import Problem

Security = Literal["tls", "starttls", "none"]
NO_SPAM_FOLDER = "none"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class ServerSettings:
    section: ClassVar[str]

    host: str = ""
    port: int = 0
    user: str = ""
    password: str = field(default="", repr=False)
    security: Security = "tls"
    ca_file: str = ""
    """Certificates to trust in place of the system's, for a server of one's own."""
    timeout_seconds: int = 30

    def __post_init__(self) -> None:
        if self.security not in get_args(Security):
            raise Problem(f"[{self.section}] security must be tls, starttls or none")
        if self.security == "none" and not is_loopback(self.host):
            raise Problem(
                f"[{self.section}] security = none would send the password to {self.host} unencrypted: "
                "use tls or starttls"
            )
        if not 0 < self.port < 65536:
            raise Problem(f"[{self.section}] port must be from 1 to 65535")
        if self.timeout_seconds <= 0:
            raise Problem(f"[{self.section}] timeout_seconds must be more than 0")

    @property
    def title(self) -> str:
        return f"the {self.section.upper()} server {self.host}:{self.port}"

    def tls_context(self) -> ssl.SSLContext:
        try:
            return ssl.create_default_context(cafile=self.ca_file or None)
        except OSError as error:
            raise MailTrouble(
                f"[{self.section}] ca_file {self.ca_file} is not a readable file of PEM certificates"
            ) from error


@dataclass(frozen=True)
class ImapSettings(ServerSettings):
    section: ClassVar[str] = "imap"

    port: int = 993
    folder: str = "INBOX"
    spam_folder: str = ""
    """Left empty, it is the folder that the server marks as junk. `NO_SPAM_FOLDER` reads none."""


@dataclass(frozen=True)
class SmtpSettings(ServerSettings):
    section: ClassVar[str] = "smtp"

    port: int = 587
    security: Security = "starttls"
    login: Literal["auto", "password", "none"] = "auto"
    """`auto` is by [oauth] if there is one, else by password, and not at all if the server offers none."""


@dataclass(frozen=True)
class OAuthSettings:
    provider: str = ""
    token_url: str = ""
    """In place of the provider's own."""
    client_id: str = ""
    client_secret: str = field(default="", repr=False)
    refresh_token: str = field(default="", repr=False)
    ca_file: str = ""
    timeout_seconds: int = 30

    def __post_init__(self) -> None:
        if self.provider and self.provider.lower() not in PROVIDERS:
            raise Problem(f"[oauth] provider must be {' or '.join(PROVIDERS)}; for another, set token_url")
        if self.token_url and not self.token_url.startswith("https://"):
            raise Problem("[oauth] token_url must start with https://")
        if (self.client_id or self.refresh_token) and not (self.provider or self.token_url):
            raise Problem("[oauth] needs a provider or a token_url")

    @property
    def endpoint(self) -> str:
        return self.token_url or PROVIDERS[self.provider.lower()].token_url
