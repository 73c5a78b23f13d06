"""What an HTML element means for the text in it."""

import re

from bs4 import Tag

from parsers.markup.look import declarations
from parsers.markup.tree import Element

BLOCKS = frozenset(
    """
    address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul
    """.split()  # noqa: SIM905
)
CELLS = frozenset({"td", "th"})
NOT_TEXT = frozenset(
    {"button", "iframe", "noscript", "rp", "rt", "script", "select", "style", "svg", "template", "title"}
)
NOT_OWN = frozenset({"blockquote", "code", "del", "s", "strike"})
BOLD = frozenset({"b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"})

# phpBB's usual spoiler tag borrows the class "quotecontent" for its fold.
FOLD = re.compile("spoil|hider|collaps|quotecontent", re.IGNORECASE)
SMILEY = re.compile("smil|emoji|emoticon", re.IGNORECASE)
SMILEY_CODE = re.compile(r":[\w+-]+:|[:;=8]\S{1,3}|\W{1,8}")
PRESENTATION = {"color": "color", "bgcolor": "background-color"}
STYLING = frozenset({*PRESENTATION, "hidden", "style"})


def css_of(tag: Tag | Element) -> dict[str, str]:
    """Its inline style, over what its name and its attributes imply."""
    css: dict[str, str] = {}
    if tag.name in BOLD:
        css["font-weight"] = "bold"
    if tag.name == "pre":
        css["white-space"] = "pre"
    if STYLING.isdisjoint(tag.attrs):
        return css
    css |= {css: attribute(tag, name).lower() for name, css in PRESENTATION.items() if name in tag.attrs}
    if "hidden" in tag.attrs:
        css["display"] = "none"
    return css | declarations(attribute(tag, "style"))


def is_block(tag: Tag | Element, css: dict[str, str]) -> bool:
    display = css.get("display", "")
    return display == "block" or (tag.name in BLOCKS and not display.startswith("inline"))


def is_own(tag: Tag | Element, css: dict[str, str]) -> bool:
    decoration = css.get("text-decoration", "") + css.get("text-decoration-line", "")
    return tag.name not in NOT_OWN and "line-through" not in decoration


def is_fold(tag: Tag | Element, parent: Tag | Element) -> bool:
    """A spoiler or a hider, or its body: folded away, but any reader can open it."""
    return any(FOLD.search(attribute(part, "class")) for part in (tag, parent))


def replaced_text(tag: Tag | Element) -> str | None:
    """What the author typed, where the forum or its proxy has put an element in its place."""
    if "data-cfemail" in tag.attrs:
        return _deobfuscated(attribute(tag, "data-cfemail"))
    if tag.name == "img":
        alt = attribute(tag, "alt")
        is_smiley = SMILEY.search(attribute(tag, "class") + attribute(tag, "src")) or SMILEY_CODE.fullmatch(
            alt
        )
        return alt if is_smiley else ""
    return None


def attribute(tag: Tag | Element, name: str) -> str:
    value = tag.attrs.get(name) or ""
    return value if isinstance(value, str) else " ".join(value)


def _deobfuscated(digits: str) -> str | None:
    """Cloudflare hides whatever looks like a mail address: in hex, each byte XORed with the first."""
    try:
        key, *hidden = bytes.fromhex(digits)
    except ValueError:
        return None
    return bytes(byte ^ key for byte in hidden).decode(errors="replace")
