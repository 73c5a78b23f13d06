"""Emoji reactions, which a mail program sends at a tap. They say nothing, in whatever language."""

import re

from parsers.mail.html import visible_words
from parsers.mail.leaves import GMAIL_REACTION, Leaves
from parsers.mail.mime import text_of

# Outlook's has no header or part of its own. It opens with a picture, whose name is "0" for one taken back.
OUTLOOK_PICTURE = re.compile(r"cdn\.office\.net/assets/reaction/")
OUTLOOK_BANNER = re.compile(
    r"\[(?:like|heart|celebrate|laugh|surprised|sad|0)\]\s[^\n]{1,200}(?:\n[^\n]{1,100})?[:：]"
)
ENGLISH_BANNER = re.compile(r"[^\n.!?]{1,100} reacted to your message:")


def is_reaction(leaves: Leaves, own_text: str) -> bool:
    """RFC 9078 lets a reaction stand beside a real message. Gmail's has only a made-up text beside it."""
    if leaves.reactions:
        return not own_text or any(part.get_content_type() == GMAIL_REACTION for part in leaves.reactions)
    return bool(
        OUTLOOK_BANNER.fullmatch(own_text)
        or ENGLISH_BANNER.fullmatch(own_text)
        or (leaves.html and _opens_with_a_reaction(text_of(leaves.html[0])))
    )


def _opens_with_a_reaction(html: str) -> bool:
    picture = OUTLOOK_PICTURE.search(html)
    return picture is not None and not any(visible_words(html[: picture.start()]))
