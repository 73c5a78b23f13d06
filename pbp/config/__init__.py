"""Reads config.ini."""

import re
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import Annotated, TypeVar
from urllib.parse import quote, urlsplit

from msgspec import Meta

from parsers.limits import Unreadable
from parsers.requests import is_address
from parsers.settings import read_settings, setting_names
from pbp.clock import Clock, system_clock
from pbp.config.ini import Sections, fill_secrets, read_sections
from pbp.files import read_text
from pbp.forums.hosts import host_of
from pbp.forums.settings import ForumSettings
from pbp.mail.settings import ImapSettings, OAuthSettings, SmtpSettings
from pbp.problem import Problem
from pbp.referee import Referee, RefereeSettings
from pbp.referee.game.addresses import Account
from pbp.store import Store
from pbp.texts import Texts

T = TypeVar("T")

PLACEHOLDER = "example.org"
Seconds = Annotated[float, Meta(gt=0, le=86_400)]


@dataclass(frozen=True)
class GeneralSettings:
    database: str = "pbp.db"
    templates: str = ""
    thread: str = ""
    """For a new game that is given none."""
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

    @property
    def gm_addresses(self) -> tuple[str, ...]:
        """The GM's, and then each co-GM's."""
        return _listed(self.gm_address)


@dataclass(frozen=True)
class DeskSettings:
    enabled: bool = True
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(le=65_535)] = 8040
    url: str = ""
    """Where a proxy serves it to the outside."""


_SHAPES = {
    "mail": MailSettings,
    "imap": ImapSettings,
    "oauth": OAuthSettings,
    "forum HOST": ForumSettings,
    "desk": DeskSettings,
    "pbp": GeneralSettings,
}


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
    """Complaints about secrets that are missing. Not every command needs them."""

    @property
    def has_mailbox(self) -> bool:
        return bool(self.mail.address)

    @property
    def gm_addresses(self) -> tuple[str, ...]:
        """Each GM's, by mail and then on the forums."""
        accounts = (Account(name, board_name(f)) for f in self.forums for name in _listed(f.gm_account))
        return *self.mail.gm_addresses, *(account.address for account in accounts)

    @property
    def database(self) -> Path:
        return self.folder / Path(self.general.database).expanduser()

    @property
    def overrides(self) -> Path | None:
        """The GM's own templates."""
        return self.folder / Path(self.general.templates).expanduser() if self.general.templates else None

    def require_secrets(self, section: str = "") -> None:
        for complaint in self.unset:
            if complaint.startswith(f"[{section}"):
                raise Problem(complaint)

    def open_referee(self, clock: Clock = system_clock) -> Referee:
        for key, folder in ("templates", self.overrides), ("database", self.database.parent):
            if folder and not folder.is_dir():
                raise Problem(f"[pbp] {key}: there is no folder {folder}")
        if self.database.is_dir():
            raise Problem(f"[pbp] database must name a file, and {self.database} is a folder.")
        settings = RefereeSettings(
            address=self.mail.address,
            gm_address=self.gm_addresses[0],
            co_gms=self.gm_addresses[1:],
            name=self.mail.name,
            trusted_server=self.mail.trusted_server,
            plus_addresses=self.mail.plus_addresses,
            clock_slack=timedelta(seconds=self.general.clock_slack_seconds),
            gather=timedelta(minutes=self.general.gather_minutes),
            desk_url=self.desk.url,
        )
        return Referee(Store(self.database), clock, settings, Texts(self.overrides))


def board_name(forum: ForumSettings) -> str:
    """Games keep it, so it is the same however the board's address is written."""
    parts = urlsplit(forum.url)
    return parts.netloc.lower() + quote(parts.path.removesuffix("index.php").rstrip("/"), safe="/%")


def _listed(names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", names)))))


def load_config(path: Path) -> Config:
    if not path.is_file():
        raise Problem(f"there is no config at {path}. Write one with: pbp init")
    try:
        return _config(path.parent, read_sections(read_text(path)))
    except (Problem, Unreadable) as problem:
        raise Problem(f"{path}: {problem}") from None


def _config(folder: Path, sections: Sections) -> Config:
    unset = fill_secrets(sections)
    _refuse_placeholders(sections)
    for keys in sections.values():
        if "ca_file" in keys:
            keys["ca_file"] = str(folder / Path(keys["ca_file"]).expanduser())
    forums = tuple(
        _forum(name, sections) for name in sections if name.split()[0] == "forum" and sections[name]
    )
    gm_on_a_forum = any(_listed(forum.gm_account) for forum in forums)
    mail = _read(MailSettings, "mail", sections)
    imap = _read(ImapSettings, "imap", sections, user=mail.address.lower())
    smtp = _read(SmtpSettings, "smtp", sections, user=imap.user)
    if not forums or any(sections.get(name) for name in ("mail", "imap", "smtp", "oauth")):
        mail = checked_mail(mail, needs_gm=not gm_on_a_forum)
        _check_servers(imap, smtp)
        if not imap.password and not sections.get("oauth"):
            unset.append("[imap] needs a password, or else an [oauth] section.")
    elif not gm_on_a_forum:
        raise Problem("with no [mail] section, the forum's needs gm_account: your own name there.")
    return Config(
        folder,
        mail,
        imap,
        replace(smtp, password=smtp.password or imap.password),
        _read(GeneralSettings, "pbp", sections),
        _read(OAuthSettings, "oauth", sections) if sections.get("oauth") else None,
        _read(DeskSettings, "desk", sections),
        forums,
        tuple(unset),
    )


def _check_servers(*servers: ImapSettings | SmtpSettings) -> None:
    for server in servers:
        if not server.host:
            raise Problem(f"[{server.section}] needs a host.")
        if re.search(r"[/@\s]|^[^:]*:\d+$", server.host):
            raise Problem(f"[{server.section}] host must be a server's name alone. The port has its own key.")


def _refuse_placeholders(sections: Sections) -> None:
    """So that no password is ever sent to the example's hosts."""
    left = [
        f"[{section}] {key}"
        for section, keys in sections.items()
        for key in ("address", "gm_address", "host", "url")
        if section != "desk" and re.search(rf"(?i)(^|[@./]){PLACEHOLDER}([:/,; ]|$)", keys.get(key, ""))
    ]
    if left:
        raise Problem(f"the placeholder {PLACEHOLDER} is still in {', '.join(left)}. Put in your own.")


def _read(shape: type[T], section: str, sections: Sections, **defaults: str) -> T:
    for key in sections.get(section, {}).keys() - setting_names(shape):
        if home := next((name for name, other in _SHAPES.items() if key in setting_names(other)), None):
            raise Problem(f"{key} belongs under [{home}], not [{section}].")
    try:
        return shape(**read_settings(shape, defaults | sections.get(section, {})))
    except Unreadable as fault:
        raise Problem(f"[{section}] {fault}") from None


def checked_mail(mail: MailSettings, *, needs_gm: bool = True) -> MailSettings:
    mail = replace(mail, address=mail.address.lower(), gm_address=mail.gm_address.lower())
    gm_addresses = mail.gm_addresses or [""] * needs_gm
    for key, address in ("address", mail.address), *(("gm_address", gm) for gm in gm_addresses):
        if not is_address(address):
            raise Problem(
                f'[mail] {key}: "{address}" is not a mail address.' if address else f"[mail] needs {key}."
            )
    if any(re.sub(r"\+.*@", "@", gm) == re.sub(r"\+.*@", "@", mail.address) for gm in mail.gm_addresses):
        raise Problem("[mail] gm_address must be your own, not the mailbox that pbp reads.")
    return mail


def _forum(section: str, sections: Sections) -> ForumSettings:
    forum = _read(ForumSettings, section, sections, url=f"https://{section.partition(' ')[2]}")
    if not host_of(forum.url):
        raise Problem(f"[{section}] url must be the board's address, such as https://forum.example.org/")
    if forum.gm_account and (forum.by_hand or not (forum.user or forum.api_key)):
        raise Problem(f"[{section}] gm_account needs the bot's own login there, to write to you from.")
    if forum.user.casefold() in map(str.casefold, _listed(forum.gm_account)):
        raise Problem(f"[{section}] gm_account must be your own account, not the bot's.")
    return forum
