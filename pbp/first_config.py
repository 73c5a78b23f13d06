"""Writes a first config, filled in for the providers that are known by their addresses."""

from dataclasses import dataclass

from jinja2 import Template

from pbp.texts import BUILT_IN


@dataclass(frozen=True)
class Provider:
    imap: str
    smtp: str
    trusted_server: str = ""
    per_day: int = 450


GMAIL = Provider("imap.gmail.com", "smtp.gmail.com", "mx.google.com")
OUTLOOK = Provider("outlook.office365.com", "smtp-mail.outlook.com", "microsoft", per_day=270)
FASTMAIL = Provider("imap.fastmail.com", "smtp.fastmail.com", "messagingengine.com")
PROVIDERS = {"gmail.com": GMAIL, "outlook.com": OUTLOOK, "hotmail.com": OUTLOOK, "fastmail.com": FASTMAIL}


def first_config(address: str = "game@example.org", gm_address: str = "you@example.org") -> str:
    domain = address.lower().partition("@")[2]
    provider = PROVIDERS.get(domain, Provider(f"imap.{domain}", f"smtp.{domain}"))
    template = Template((BUILT_IN / "config.ini.j2").read_text(encoding="utf-8"), keep_trailing_newline=True)
    return str(template.render(address=address, gm_address=gm_address, provider=provider))
