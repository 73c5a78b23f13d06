"""Own words of BBCode, whether typed as such or left in a page by broken tags."""

import re

from parsers.markup.runs import Run, own_words
from parsers.words import OwnWords


def words_of_bbcode(text: str) -> OwnWords:
    return own_words(apply_tags([Run(text)]))


def apply_tags(runs: list[Run]) -> list[Run]:
    return [Run(re.sub(r"\[/?b\]", "", run.text), run.style) for run in runs]
