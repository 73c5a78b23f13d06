"""An HTML mail as lines, with each client's way of quoting brought to the plain-text way."""

import re
from collections.abc import Iterator
from html import unescape

from bs4 import BeautifulSoup, Tag

from parsers.mail.lines import QUOTE_CLOSES, QUOTE_OPENS, SIGNATURE_OPENS, Line, lines_of
from parsers.mail.mime import INVISIBLE
from parsers.markup import parse_html, words_of_html

# Not Gmail's or Thunderbird's wrappers: people type their answers inside those.
HOLDS_QUOTE = re.compile(r"yahoo_quoted|OLK_SRC_BODY_SECTION|AOLMsgPart")
HEADS_QUOTE = re.compile(r"(?:^|\s)(?:divRplyFwdMsg|_MailOriginal)\b")
HOLDS_SIGNATURE = re.compile(r"(?:^|\s)(?:gmail_signature|moz-signature|protonmail_signature_block)(?:\s|$)")
# The indent button of Gmail and Apple Mail makes a blockquote with no bar beside it.
INDENT = re.compile(r"margin:\s*0(?:px)? 0(?:px)? 0(?:px)? 40px;\s*border:\s*(?:none|medium)")
# Laying the text out would drop the space that makes these dashes a signature's.
SIGNATURE_DASHES = re.compile(
    "(?<=>)\\s*+--(?: |\xa0|&nbsp;)(?=\\s*+(?:</span>)?<(?:br|/div|/p)\\b)", re.IGNORECASE
)
ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|lrm|rlm)\b;?", re.IGNORECASE)
UNSEEN_OR_TEXT = re.compile(
    r"<(head|style|script|title)\b.*?(?:</\1[^>]*+>|\Z)|<!--.*?(?:-->|\Z)|<[^>]*+>?|([^<]++)",
    re.IGNORECASE | re.DOTALL,
)
WORD = re.compile(r"[^\W_]+")


def visible_words(html: str) -> Iterator[str]:
    """Roughly, and only as far as they are asked for, which is far quicker than parsing it."""
    for piece in UNSEEN_OR_TEXT.finditer(html):
        yield from (word[0] for word in WORD.finditer(unescape(piece[2] or "")))


def lines_of_html(html: str) -> list[Line]:
    html = ENTITY.sub(lambda entity: entity[0] if _is_text(unescape(entity[0])) else "", html)
    soup = parse_html(SIGNATURE_DASHES.sub(f"<div>{SIGNATURE_OPENS}</div>", html))
    _simplify(soup, soup)
    return lines_of(words_of_html(soup))


def _is_text(character: str) -> bool:
    return bool(character) and not INVISIBLE.match(character)


def _simplify(parent: Tag, soup: BeautifulSoup) -> None:
    for child in parent.contents:
        if isinstance(child, Tag):
            _simplify_element(child, soup)


def _simplify_element(tag: Tag, soup: BeautifulSoup) -> None:
    names = " ".join([*tag.get_attribute_list("class"), str(tag.get("id", "")), str(tag.get("name", ""))])
    if _is_quote(tag, names):
        tag.name, tag.attrs, tag.string = "div", {}, ">"
        return
    if tag.name == "blockquote":
        tag.name = "div"
    _simplify(tag, soup)
    if HOLDS_QUOTE.search(names):
        tag.insert(0, _mark(QUOTE_OPENS, soup))
        tag.append(_mark(QUOTE_CLOSES, soup))
    elif HEADS_QUOTE.search(names):
        tag.insert(0, _mark(QUOTE_OPENS, soup))
    elif HOLDS_SIGNATURE.search(names):
        tag.insert(0, _mark(SIGNATURE_OPENS, soup))


def _is_quote(tag: Tag, names: str) -> bool:
    if tag.get("type") == "cite" or tag.get("name") == "quote":  # the second is GMX's and mail.com's
        return True
    return tag.name == "blockquote" and ("quote" in names or not INDENT.search(str(tag.get("style"))))


def _mark(text: str, soup: BeautifulSoup) -> Tag:
    return soup.new_tag("div", string=text)
