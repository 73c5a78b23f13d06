"""Cloudflare scrambles whatever looks like a mail address, such as the name "Bo@home"."""

import re

from bs4 import Tag


def restore_addresses(page: Tag) -> None:
    for scrambled in page.select("[data-cfemail]"):
        code = str(scrambled["data-cfemail"])
        if re.fullmatch(r"([0-9a-fA-F]{2})+", code):
            key, *rest = bytes.fromhex(code)
            scrambled.replace_with(bytes(byte ^ key for byte in rest).decode(errors="replace"))
