"""Writes a first config, filled in for the providers that are known by their addresses."""

from dataclasses import dataclass, field

from jinja2 import Template

from pbp.config import PLACEHOLDER
from pbp.forums.hosts import host_of
from pbp.forums.settings import ForumSettings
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


@dataclass(frozen=True)
class Answers:
    address: str = ADDRESS
    """Empty for no mailbox."""
    gm_address: str = GM_ADDRESS
    provider: Provider | None = None
    password: str = field(default="", repr=False)
    thread: str = ""
    forum: ForumSettings | None = None


def first_config(answers: Answers) -> str:
    text = (BUILT_IN / "config.ini.j2").read_text(encoding="utf-8")
    template = Template(text, keep_trailing_newline=True, trim_blocks=True)
    facts = vars(answers) | {"provider": answers.provider or provider_of(answers.address)}
    return str(template.render(facts, host=host_of(answers.forum.url) if answers.forum else ""))


def left_to_fill_in(answers: Answers) -> list[str]:
    provider = answers.provider or provider_of(answers.address)
    gaps = {
        "the mailbox's address": answers.address == ADDRESS,
        "your own address": answers.gm_address == GM_ADDRESS,
        "the IMAP and SMTP hosts": provider is UNKNOWN,
        provider.login: not answers.password,
    }
    return [what for what, missing in gaps.items() if missing and answers.address]


def provider_of(address: str) -> Provider:
    return PROVIDERS.get(address.lower().partition("@")[2], UNKNOWN)
