"""Our markup as plain text, for mail and the terminal."""

import html
import re
import textwrap

_LINK = re.compile(r'<a href="([^"]*)">(.*?)</a>', re.DOTALL)
_QUOTE = re.compile(r"\n?<blockquote>(.*?)</blockquote>\n?", re.DOTALL)
_TAG = re.compile(r"<pre>\n?|\n</pre>|</pre>|</?b>")  # with an optional start, it is searched for slowly
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(markup: str) -> str:
    text = _LINK.sub(lambda link: link[1] if link[1] == link[2] else f"{link[2]} ({link[1]})", markup)
    if "<blockquote>" in text:
        text = _QUOTE.sub(lambda quote: "\n" + textwrap.indent(quote[1].strip("\n"), "    ") + "\n", text)
    return printable(html.unescape(_TAG.sub("", text))).strip("\n")


def unlinked(markup: str) -> str:
    """Less the links that hide behind words. As plain text, each would trail its whole address."""
    return _LINK.sub(lambda link: link[0] if link[1] == link[2] else link[2], markup)


def without_boards(markup: str) -> str:
    """Each goes with its key, which is the lines straight below it."""
    return re.sub("<pre>.*?</pre>(?:\n[^\n]+)*", "", markup, flags=re.DOTALL).strip()


def printable(text: str) -> str:
    """Drops the characters with which a player could steer a terminal or reorder a line."""
    return _CONTROL.sub("", text)
