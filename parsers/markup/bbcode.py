"""Own words of BBCode, whether it was typed as such or left in a page by broken tags."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from parsers.markup.effects import Effect, effects, stand_in
from parsers.markup.look import Look, plain_on
from parsers.markup.runs import Run, Style, own_words
from parsers.markup.tags import find_tags, without_zero_width
from parsers.words import OwnWords


def words_of_bbcode(text: str, *, background: str = "white") -> OwnWords:
    runs = [Run(without_zero_width(text.replace("\r\n", "\n")))]
    return own_words(apply_tags(runs, plain_on(background), rendered=False))


def apply_tags(runs: list[Run], page: Look, *, rendered: bool) -> list[Run]:
    """Takes the tags out, and styles or leaves out what they enclose. `rendered` text comes from a page."""
    text = "".join(run.text for run in runs)
    if "[" not in text or not (tags := find_tags(text)):
        return runs
    edges = pairwise(accumulate((len(run.text) for run in runs), initial=0))
    styles = [Effect(start, end, run.style) for run, (start, end) in zip(runs, edges, strict=True)]
    cuts = [Effect(tag.start, tag.end, Style.PLAIN) for tag in tags]
    tag_at = {tag.start: tag for tag in tags}
    kept: list[Run] = []
    tag_ends = 0
    for start, end, style in _flattened([*styles, *cuts, *effects(text, tags, page, rendered=rendered)]):
        piece = text[start:end] if start >= tag_ends else ""
        if tag := tag_at.get(start):
            piece, tag_ends = stand_in(tag), tag.end
            if kept and kept[-1].text.endswith("\n"):
                piece = piece.removeprefix("\n")
        if piece and Style.LEFT_OUT not in style:
            kept.append(Run(piece, style))
    return kept


def _flattened(overlapping: Iterable[Effect]) -> Iterator[Effect]:
    """The text cut at every edge, each piece with all the styles that cover it."""
    changes: dict[int, list[tuple[Style, int]]] = defaultdict(list)
    for start, end, style in overlapping:
        changes[start].append((style, 1))
        changes[end].append((style, -1))
    covering: Counter[Style] = Counter()
    for start, end in pairwise(sorted(changes)):
        for style, step in changes[start]:
            covering[style] += step
        combined = Style.PLAIN
        for style in +covering:
            combined |= style
        yield Effect(start, end, combined)
