"""Our markup, as it stands on a web page."""

import html
import re

from markupsafe import Markup, escape

from pbp.forums.hosts import host_of
from pbp.texts.plain import printable

_TAG = re.compile(r'<a href="([^"]*)">(.*?)</a>|(</?b>)|\n?(</?(?:pre|blockquote)>)\n?', re.DOTALL)
_LINK = Markup('<a href="{}" rel="noreferrer">{}</a>')


def our_markup(markup: str) -> Markup:
    """Only our four tags survive, whatever a game's or a GM's own template let through."""
    parts, end = [], 0
    for tag in _TAG.finditer(markup):
        parts.append(_text(markup[end : tag.start()]))
        if tag[1] is None:
            parts.append(Markup(tag[3] or tag[4]))
        else:
            address, words = web_link(html.unescape(tag[1])), our_markup(tag[2])
            parts.append(_LINK.format(address, words) if address else words)
        end = tag.end()
    return Markup().join([*parts, _text(markup[end:])])


def web_link(address: str) -> str:
    """Empty unless a browser would open it as a web page."""
    return address if re.match("https?://", address, re.IGNORECASE) and host_of(address) else ""


def _text(escaped: str) -> Markup:
    return escape(printable(html.unescape(escaped)))
