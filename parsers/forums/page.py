"""Recognises a page's software and reads it, or says why it is no thread."""

import re
from collections.abc import Mapping
from copy import copy
from dataclasses import fields, replace
from datetime import datetime, tzinfo

import soupsieve

from parsers.forums.forum import Forum
from parsers.forums.paged import PagedForum, Selectors
from parsers.forums.post import ThreadPage
from parsers.forums.software import forums
from parsers.forums.source import Source, first, text_of
from parsers.limits import Unreadable

CAPTCHA = (
    ".g-recaptcha, .h-captcha, .cf-turnstile, #challenge-form, #challenge-error-text, "
    "script[src*=challenge-platform][src*=chl_page], img[src*=captcha], input[name*=captcha], "
    "input[name=confirm_code], input[name=qa_answer]"
)


class LoginWall(Unreadable):
    """The board shows this page to members only."""


def read_page(
    raw: bytes,
    *,
    charset: str | None = None,
    zone: tzinfo | None = None,
    now: datetime | None = None,
    selectors: Mapping[str, str] | None = None,
    software: str = "",
    url: str = "",
) -> ThreadPage:
    """Reads a saved page. `now` dates its "Today" and "Yesterday"."""
    source = Source(raw, charset, url, zone, now)
    forum = forum_named(software) if software else recognise(source)
    return read_source(source, with_selectors(forum, selectors or {}))


def read_source(source: Source, forum: Forum | None) -> ThreadPage:
    try:
        page = forum.read(source) if forum else None
    except Unreadable:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise Unreadable(f"the page is not laid out as expected ({error!r:.80})") from error
    if page is None:
        raise why_no_thread(source, forum)
    return page


def recognise(source: Source) -> Forum | None:
    return next((forum for forum in forums().values() if forum.recognises(source)), None)


def forum_named(name: str) -> Forum:
    if name.lower() not in forums():
        raise Unreadable(f'"{name}" is not a known forum software: choose from {", ".join(forums())}')
    return forums()[name.lower()]


def with_selectors(forum: Forum | None, selectors: Mapping[str, str]) -> Forum | None:
    """The GM's selectors in place of a known forum's own, or as all that we know of another."""
    if not selectors:
        return forum
    names = [field.name for field in fields(Selectors)]
    for name, selector in selectors.items():
        if name not in names:
            raise Unreadable(f'there is no "{name}" selector: choose from {", ".join(names)}')
        try:
            soupsieve.compile(selector)
        except (soupsieve.SelectorSyntaxError, NotImplementedError):
            raise Unreadable(f'the {name} selector "{selector}" is not valid CSS') from None
    changed = copy(forum) if isinstance(forum, PagedForum) else PagedForum()
    changed.selectors = replace(changed.selectors, **selectors)
    changed.leave_out = ", ".join(filter(None, [changed.leave_out, changed.selectors.leave_out]))
    if missing := [n for n in ("post", "author", "time", "body") if not getattr(changed.selectors, n)]:
        raise Unreadable(f"this forum also needs selectors for: {', '.join(missing)}")
    return changed


def notice_on(source: Source, forum: Forum | None) -> str:
    """What the board itself says went wrong, as one short line."""
    found = (first(source.soup, selector) for selector in (forum.notices if forum else ()))
    said = next((" ".join(element.get_text(" ").split()) for element in found if element), "")
    return "".join(filter(str.isprintable, said))[:200]


def asks_for_captcha(source: Source, notice: str) -> bool:
    said = f"{notice} {text_of(source.soup.title)}"
    return bool(first(source.soup, CAPTCHA) or re.search("captcha|just a moment", said, re.I))


def why_no_thread(source: Source, forum: Forum | None) -> Unreadable:
    notice = notice_on(source, forum)
    says = f' (it says "{notice}")' if notice else ""
    title = text_of(source.soup.title)
    if asks_for_captcha(source, notice):
        return Unreadable(f"the board asks for a CAPTCHA instead of showing the thread{says}")
    # Many themes have a login box on every page, so a password field alone proves little.
    if first(source.soup, "input[type=password]") and re.search(
        r"log(ged)?[ -]?[io]n|sign(ed)?[ -]?in|regist|permission", notice or title or "login", re.I
    ):
        return LoginWall(f"the board asks for a login instead of showing the thread{says}")
    if notice:
        return Unreadable(f"the board shows no thread{says}")
    if forum:
        return Unreadable(f"this {forum.title} page has no posts: it is no thread, or the theme has changed")
    return Unreadable("this is not a thread of any known forum software: for another forum, set selectors")
