"""Finds our own mail where it has come back with no quote marks, whole or in part, however it is wrapped."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

# Nobody retypes this much of a sentence of ours.
LONG_PROSE_WORDS = 12
# Anything shorter may be a label on a form, which players copy to fill in.
SHORT_PROSE_WORDS = 3
# Clients rewrite links, and add them after the words that they belong to.
LINK = re.compile(r"<(?:mailto|https?):[^\s<>]*>|https?://\S*")
WORD = re.compile(r"\w+")
ONLY_WORDS = {code: code if WORD.match(chr(code)) else ord(" ") for code in range(128)}
LISTED = re.compile(r"\s|[-*•>]|\d+[.)]")


def wording(text: str) -> str:
    """The words alone, each followed by one space."""
    text = (LINK.sub("", text) if "://" in text or "<" in text else text).lower()
    # The same words either way, but the pattern takes five times as long.
    words = text.translate(ONLY_WORDS).split() if text.isascii() else WORD.findall(text)
    return " ".join([*words, ""])


class Sent:
    def __init__(self, text: str) -> None:
        self._text = text
        self.words = f" {wording(text)}"

    def find(self, words: str) -> int:
        """Where those words begin, or 0 if nowhere."""
        return self.words.find(f" {words}") + 1

    @cached_property
    def _lines(self) -> list[tuple[str, str]]:
        return [(line, words) for line in self._text.splitlines() if (words := wording(line))]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(words) for _, words in self._lines), initial=1))

    def starts_line(self, at: int) -> bool:
        return self._starts[bisect_right(self._starts, at) - 1] == at

    def is_ours_alone(self, start: int, end: int) -> bool:
        """Whether no player would type this stretch. Examples and listed orders are there to be copied."""
        numbers = range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1))
        for number in filter(self._is_prose, numbers):
            line_start, line_end = self._starts[number : number + 2]
            if self.words.count(" ", max(start, line_start), min(end, line_end)) >= LONG_PROSE_WORDS:
                return True
            if len(numbers) > 1 and start <= line_start and line_end <= end:
                return True
        return False

    def _is_prose(self, number: int) -> bool:
        if number in (0, len(self._lines) - 1):
            return True  # the heading and the deadline
        line, words = self._lines[number]
        is_sentence = words.count(" ") >= SHORT_PROSE_WORDS and line.rstrip().endswith((".", ":", "!", "?"))
        return is_sentence and not LISTED.match(line)


class Echo(NamedTuple):
    lines: set[int]
    whole: bool
    """One mail of ours is there from its first word to its last, beginning at the first line."""


class SentBefore:
    """The texts that we sent this person, fetched only if they are needed."""

    def __init__(self, fetch: Callable[[], Iterable[str]]) -> None:
        self._fetch = fetch

    @cached_property
    def _sent(self) -> list[Sent]:
        return [Sent(text) for text in dict.fromkeys(self._fetch())]

    @property
    def exist(self) -> bool:
        return bool(self._sent)

    def echo_in(self, texts: Sequence[str]) -> Echo:
        numbered = [(number, words) for number, text in enumerate(texts) if (words := wording(text))]
        lines = [words for _, words in numbered]
        if len(lines) < 2 and "".join(lines).count(" ") < LONG_PROSE_WORDS:
            return Echo(set(), whole=False)
        echoes = [_echo_of(sent, lines) for sent in self._sent]
        indexes = {index for echo in echoes for index in echo.lines}
        found = {numbered[index][0] for index in indexes}
        for index in indexes & {index - 1 for index in indexes}:
            found.update(range(numbered[index][0], numbered[index + 1][0]))  # links and rules between
        return Echo(found, any(echo.whole for echo in echoes))

    def is_spill(self, quoted: str, text: str) -> bool:
        """Whether `text` is the end of the quoted line above it, which a client wrapped without marking."""
        before, words = wording(quoted), wording(text)
        if before.count(" ") < LONG_PROSE_WORDS // 2 or not words:
            return False
        return any(
            (start := sent.find(before + words)) and not sent.starts_line(start + len(before))
            for sent in self._sent
        )


def _echo_of(sent: Sent, lines: list[str]) -> Echo:
    found: set[int] = set()
    reached = 0  # once an echo has begun, it may go on from here after each thing that the player put in
    unbroken = False
    index = 0
    while index < len(lines):
        if reached and sent.words.startswith(lines[index], reached):
            found.add(index)
            reached += len(lines[index])
            index += 1
            continue
        start, end, count = _longest_run(sent, lines, index)
        if count and sent.is_ours_alone(start, end):
            found.update(range(index, index + count))
            unbroken = (index, start) == (0, 1)
            reached = end
            index += count
        else:
            index += max(1, count - 1)  # the last line may also be the first of a real echo
    return Echo(found, unbroken and reached == len(sent.words))


def _longest_run(sent: Sent, lines: list[str], first: int) -> tuple[int, int, int]:
    """Where the most lines from `first` on stand together in what we sent, and how many they are."""
    start, words, count = 0, "", 0
    for index in range(first, len(lines)):
        if not (start and sent.words.startswith(lines[index], start + len(words))):
            if not (elsewhere := sent.find(words + lines[index])):
                break
            start = elsewhere
        words += lines[index]
        count += 1
    return start, start + len(words), count
