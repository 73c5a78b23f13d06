"""Writes a first config, filled in for the providers that are known by their addresses."""

from dataclasses import dataclass

from jinja2 import Template

from pbp.config import PLACEHOLDER
from pbp.texts import BUILT_IN

ADDRESS, GM_ADDRESS = f"game@{PLACEHOLDER}", f"you@{PLACEHOLDER}"


@dataclass(frozen=True)
class Provider:
    imap: str
    smtp: str
    trusted_server: str = ""
    per_day: int = 450
    login: str = "the password"


GMAIL = Provider("imap.gmail.com", "smtp.gmail.com", "mx.google.com", login="an app password")
FASTMAIL = Provider("imap.fastmail.com", "smtp.fastmail.com", "messagingengine.com", login="an app password")
OUTLOOK = Provider(
    "outlook.office365.com",
    "smtp-mail.outlook.com",
    "microsoft",
    per_day=270,
    login="the [oauth] section that `pbp authorize` prints",
)
PROVIDERS = {
    **dict.fromkeys(["gmail.com", "googlemail.com"], GMAIL),
    **dict.fromkeys(["outlook.com", "hotmail.com", "live.com"], OUTLOOK),
    "fastmail.com": FASTMAIL,
}
UNKNOWN = Provider(f"imap.{PLACEHOLDER}", f"smtp.{PLACEHOLDER}")
"""No host is guessed, since the password would be sent to it."""


def first_config(address: str = ADDRESS, gm_address: str = GM_ADDRESS) -> str:
    template = Template((BUILT_IN / "config.ini.j2").read_text(encoding="utf-8"), keep_trailing_newline=True)
    return str(template.render(address=address, gm_address=gm_address, provider=_provider(address)))


def left_to_fill_in(address: str, gm_address: str) -> list[str]:
    provider = _provider(address)
    gaps = {
        "the mailbox's address": address == ADDRESS,
        "your own address": gm_address == GM_ADDRESS,
        "the IMAP and SMTP hosts": provider is UNKNOWN,
        provider.login: True,
    }
    return [what for what, missing in gaps.items() if missing]


def _provider(address: str) -> Provider:
    return PROVIDERS.get(address.lower().partition("@")[2], UNKNOWN)
