"""`pbp read`: what the daemon takes as the author's own words in a saved mail or thread page."""

import json
import logging
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import click

from parsers.forums import ThreadPage, read_page
from parsers.limits import MAX_MAIL_BYTES, Unreadable
from parsers.mail import Mail, read_mail
from parsers.words import OwnWords
from pbp.problem import Problem
from pbp.texts.plain import printable

STARTS_WITH_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:From .*\n)?[A-Za-z][\w.-]*:")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@click.option("--time-zone", metavar="ZONE", help="The zone that the board shows times in, as Europe/Oslo.")
@click.option("--software", default="", metavar="NAME", help="The board's software, if it isn't recognised.")
@click.option("--select", multiple=True, metavar="NAME=CSS", help="Where a part of each post is. Repeatable.")
def read(
    files: tuple[Path, ...], as_json: bool, time_zone: str | None, software: str, select: tuple[str, ...]
) -> None:
    """Show the own words in a saved mail (.eml) or thread page."""
    logging.getLogger("flufl.bounce").setLevel(logging.CRITICAL)  # it logs errors that we handle
    zone, selectors = _zone(time_zone), _selectors(select)
    failed = False
    for file in files:
        try:
            found = _read_file(file, zone, software, selectors)
        except (Unreadable, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            click.echo(printable(f"pbp: {file}: {cause}").replace("\n", " "), err=True)
            failed = True
            continue
        if as_json:
            click.echo(json.dumps(_mail_json(found) if isinstance(found, Mail) else _page_json(found)))
        else:
            lines = _mail_lines(found) if isinstance(found, Mail) else _page_lines(found)
            click.echo(printable("\n".join([f"== {file}", *lines])))
    if failed:
        raise SystemExit(1)


def _zone(name: str | None) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        raise Problem(f"{name!r} is not a time zone: give a name such as Europe/Oslo") from None


def _selectors(options: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in option for option in options):
        raise Problem("--select takes a name and a CSS selector, as in --select body=.content")
    return {name.strip(): css for name, _, css in (option.partition("=") for option in options)}


def _read_file(
    file: Path, zone: ZoneInfo | None, software: str, selectors: dict[str, str]
) -> Mail | ThreadPage:
    with file.open("rb") as opened:
        raw = opened.read(MAX_MAIL_BYTES + 1)
    if len(raw) > MAX_MAIL_BYTES:
        raise Unreadable(f"the file is larger than {MAX_MAIL_BYTES // 1_000_000} MB")
    if not raw.strip():
        raise Unreadable("the file is empty")
    if STARTS_WITH_HEADER.match(raw):
        return read_mail(raw)
    if file.suffix.lower() in (".eml", ".msg"):
        raise Unreadable(
            "it does not begin with mail headers: save the original message as .eml, unconverted"
        )
    saved = datetime.fromtimestamp(file.stat().st_mtime, UTC)
    return read_page(raw, zone=zone, now=saved, selectors=selectors, software=software)


def _mail_json(mail: Mail) -> dict[str, object]:
    return {"kind": "automatic" if mail.envelope.automatic else "message", "text": mail.words.text}


def _page_json(page: ThreadPage) -> dict[str, object]:
    posts = [
        {
            "id": post.id,
            "author": post.author,
            "author_id": post.author_id,
            "posted_at": f"{post.posted_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "edited": post.edited,
            "text": post.words.text,
        }
        | ({"fault": post.fault} if post.fault else {})
        for post in page.posts
    ]
    return {"kind": "thread", "software": page.software, "posts": posts}


def _mail_lines(mail: Mail) -> Iterator[str]:
    yield f"From: {mail.envelope.sender or '(no single address)'}"
    yield f"Subject: {mail.envelope.subject}"
    if mail.envelope.automatic:
        yield "Automatic mail, which is never answered or obeyed."
    if mail.bounced:
        yield f"Could not be delivered to: {', '.join(mail.bounced)}"
    if mail.bounce and mail.bounce.of_account:
        yield f"The provider blocked the account: {mail.bounce.reason}"
    if mail.unread:
        yield f"Not read: {', '.join(attachment.name for attachment in mail.unread)}"
    yield from _words_lines(mail.words)


def _page_lines(page: ThreadPage) -> Iterator[str]:
    yield f"Software: {page.software}"
    for post in page.posts:
        who = "guest" if post.author_id is None else f"user {post.author_id}"
        when = f"{post.posted_at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC{', edited' if post.edited else ''}"
        yield f"Post {post.id} by {post.author} ({who}), {when}"
        yield from [f"Can't be read: {post.fault}"] if post.fault else _words_lines(post.words)


def _words_lines(words: OwnWords) -> Iterator[str]:
    """Indented, so that an author's text can't pass for a line of ours."""
    yield from (f"    {line}".rstrip() for line in words.text.splitlines())
    if not words.text:
        yield "No own words."
    for label, spans in ("Perhaps not their own", words.maybe_quoted), ("Hidden from readers", words.hidden):
        if spans:
            yield f"{label}: {' / '.join(' '.join(words.text[start:end].split()) for start, end in spans)}"
    yield ""
