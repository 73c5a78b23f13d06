"""Reads the text of a config, as people type it, into sections of keys."""

import configparser
import os
import re

from parsers.settings import unknown
from pbp.problem import Problem

Sections = dict[str, dict[str, str]]

SECTIONS = ("pbp", "mail", "imap", "smtp", "oauth", "desk", "forum")
SECRETS = ("password", "api_key", "client_secret", "refresh_token")


def read_sections(text: str) -> Sections:
    """Names come out in lower case. A key with no value is left out, and so keeps its default."""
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
        if name not in SECTIONS and not name.startswith("forum "):
            raise Problem(unknown("section", title, SECTIONS))
        if name in sections:
            raise Problem(f"[{name}] stands there twice.")
        keys = {re.sub(r"[ -]", "_", key): value for key, value in parser[title].items()}
        values = {key: _bare(value, secret=key in SECRETS) for key, value in keys.items()}
        sections[name] = {key: value for key, value in values.items() if value}
    return sections


def fill_secrets(sections: Sections) -> list[str]:
    """Takes each `..._env` from the environment. Returns a complaint for each that isn't there."""
    unset = []
    for section, keys in sections.items():
        for secret in SECRETS:
            if variable := keys.pop(f"{secret}_env", "").removeprefix("$"):
                keys[secret] = os.environ.get(variable) or keys.get(secret, "")
                if not keys[secret]:
                    unset.append(f"[{section}] {secret}_env: the environment has no variable {variable}.")
    return unset


def _bare(value: str, *, secret: bool) -> str:
    """Less quotes around it, and a comment after it. A password may hold what looks like a comment."""
    if not secret:
        value = re.sub(r"(^|\s+)[#;](\s.*|$)", "", value).replace("\N{NO-BREAK SPACE}", " ")
    return value[1:-1] if re.fullmatch(r"\".*\"|'.*'|“.*”|‘.*’", value) else value
