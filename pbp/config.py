"""Reads config.ini."""

import configparser
import os
import re
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta

from parsers.limits import Unreadable
from parsers.requests import is_address
from parsers.settings import read_settings, unknown
from pbp.clock import Clock, system_clock
from pbp.files import read_text
from pbp.forums.hosts import host_of
from pbp.forums.settings import ForumSettings
from pbp.mail.settings import ImapSettings, OAuthSettings, SmtpSettings
from pbp.problem import Problem
from pbp.referee import Office, Referee
from pbp.store import Store
from pbp.texts import Texts

T = TypeVar("T")
Sections = dict[str, dict[str, str]]

SECTIONS = ("pbp", "mail", "imap", "smtp", "oauth", "desk", "forum")
SECRETS = ("password", "api_key", "client_secret", "refresh_token")
Seconds = Annotated[float, Meta(gt=0, le=86_400)]


@dataclass(frozen=True)
class GeneralSettings:
    database: str = "pbp.db"
    templates: str = ""
    inbox_seconds: Seconds = 60
    thread_seconds: Seconds = 120
    clock_slack_seconds: Annotated[float, Meta(le=3600)] = 20
    gather_minutes: Annotated[float, Meta(le=1440)] = 5


@dataclass(frozen=True)
class MailSettings:
    address: str = ""
    gm_address: str = ""
    name: str = "Game master"
    trusted_server: str = ""
    plus_addresses: bool = True
    per_minute: Annotated[int, Meta(gt=0)] = 30
    per_day: Annotated[int, Meta(gt=0)] = 450


@dataclass(frozen=True)
class DeskSettings:
    enabled: bool = True
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(le=65_535)] = 8040
    url: str = ""
    """Where a proxy serves it to the outside."""


@dataclass(frozen=True)
class Config:
    folder: Path
    """Paths in the config are named from here."""
    mail: MailSettings
    imap: ImapSettings
    smtp: SmtpSettings
    general: GeneralSettings = field(default_factory=GeneralSettings)
    oauth: OAuthSettings | None = None
    desk: DeskSettings = field(default_factory=DeskSettings)
    forums: tuple[ForumSettings, ...] = ()
    unset: tuple[str, ...] = ()
    """Complaints about secrets that are missing from the environment. Not every command needs them."""

    @property
    def database(self) -> Path:
        return self.folder / Path(self.general.database).expanduser()

    def require_secrets(self, section: str = "") -> None:
        for complaint in self.unset:
            if complaint.startswith(f"[{section}"):
                raise Problem(complaint)

    def open_referee(self, clock: Clock = system_clock) -> Referee:
        overrides = (
            self.folder / Path(self.general.templates).expanduser() if self.general.templates else None
        )
        if overrides and not overrides.is_dir():
            raise Problem(f"[pbp] templates: there is no folder {overrides}")
        office = Office(
            address=self.mail.address,
            gm_address=self.mail.gm_address,
            name=self.mail.name,
            trusted_server=self.mail.trusted_server,
            plus_addresses=self.mail.plus_addresses,
            clock_slack=timedelta(seconds=self.general.clock_slack_seconds),
            gather=timedelta(minutes=self.general.gather_minutes),
            desk_url=self.desk.url,
        )
        return Referee(Store(self.database), clock, office, Texts(overrides))


def load_config(path: Path) -> Config:
    if not path.is_file():
        raise Problem(f"there is no config at {path}. Write one with: pbp init")
    try:
        return _config(path.parent, _sections(read_text(path)))
    except (Problem, Unreadable) as problem:
        raise Problem(f"{path}: {problem}") from None


def _config(folder: Path, sections: Sections) -> Config:
    unset = [complaint for name, keys in sections.items() for complaint in _fill_secrets(name, keys)]
    for keys in sections.values():
        if "ca_file" in keys:
            keys["ca_file"] = str(folder / keys["ca_file"])
    mail = _mail(_read(MailSettings, "mail", sections))
    imap = _read(ImapSettings, "imap", sections, user=mail.address)
    smtp = _read(SmtpSettings, "smtp", sections, user=imap.user)
    for server in imap, smtp:
        if not server.host:
            raise Problem(f"[{server.section}] needs a host.")
    return Config(
        folder,
        mail,
        imap,
        replace(smtp, password=smtp.password or imap.password),
        _read(GeneralSettings, "pbp", sections),
        _read(OAuthSettings, "oauth", sections) if sections.get("oauth") else None,
        _read(DeskSettings, "desk", sections),
        tuple(_forum(name, sections) for name in sections if name.split()[0] == "forum" and sections[name]),
        tuple(unset),
    )


def _sections(text: str) -> Sections:
    parser = configparser.ConfigParser(interpolation=None, default_section="\0")
    try:
        # Left in, an indent would make a line part of the value above it.
        parser.read_file(line.strip() for line in text.splitlines())
    except configparser.MissingSectionHeaderError as fault:
        raise Problem(f"line {fault.lineno} comes before any [section].") from None
    except configparser.ParsingError as fault:  # its own message would quote the line, password and all
        raise Problem(f"line {fault.errors[0][0]} is neither a [section] nor a key = value.") from None
    except (configparser.DuplicateOptionError, configparser.DuplicateSectionError) as fault:
        raise Problem(f"line {fault.lineno} repeats {getattr(fault, 'option', fault.section)}.") from None
    sections: Sections = {}
    for title in parser.sections():
        name = " ".join(title.lower().split())
        if name.partition(" ")[0] not in SECTIONS or (" " in name and not name.startswith("forum ")):
            raise Problem(unknown("section", title, SECTIONS))
        keys = {re.sub(r"[ -]", "_", key): value for key, value in parser[title].items()}
        values = {key: value if key in SECRETS else _bare(value) for key, value in keys.items()}
        sections.setdefault(name, {}).update({key: value for key, value in values.items() if value})
    return sections


def _bare(value: str) -> str:
    """Less a comment after it and quotes around it. A password is taken as it is written."""
    value = re.sub(r"(^|\s+)[#;](\s.*|$)", "", value)
    return value[1:-1] if re.fullmatch(r"\"[^\"]*\"|'[^']*'", value) else value


def _fill_secrets(section: str, keys: dict[str, str]) -> list[str]:
    unset = []
    for secret in SECRETS:
        if variable := keys.pop(f"{secret}_env", ""):
            keys[secret] = os.environ.get(variable) or keys.get(secret, "")
            if not keys[secret]:
                unset.append(f"[{section}] {secret}_env: the environment has no variable {variable}.")
    return unset


def _read(shape: type[T], section: str, sections: Sections, **defaults: str) -> T:
    try:
        return shape(**read_settings(shape, defaults | sections.get(section, {})))
    except Unreadable as fault:
        raise Problem(f"[{section}] {fault}") from None


def _mail(mail: MailSettings) -> MailSettings:
    mail = replace(mail, address=mail.address.lower(), gm_address=mail.gm_address.lower())
    for key, address in ("address", mail.address), ("gm_address", mail.gm_address):
        if not is_address(address):
            raise Problem(f'[mail] {key} must be a mail address, and is "{address}".')
    if re.sub(r"\+.*@", "@", mail.gm_address) == mail.address:
        raise Problem("[mail] gm_address must be your own, not the mailbox that pbp reads.")
    return mail


def _forum(section: str, sections: Sections) -> ForumSettings:
    forum = _read(ForumSettings, section, sections, url=f"https://{section.partition(' ')[2]}")
    if not host_of(forum.url):
        raise Problem(f"[{section}] url must be the board's address, such as https://forum.example.org/")
    return forum
