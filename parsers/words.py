"""What an author wrote themself: no quotes, code blocks, struck-out text or signatures."""

from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True)
class OwnWords:
    text: str
    marked: tuple[Span, ...] = ()
    """Bold text and vote tags."""
    hidden: tuple[Span, ...] = ()
    """Text styled so that other readers cannot see it."""
    maybe_quoted: tuple[Span, ...] = ()
    """Text around a broken quote, which may be the author's or somebody else's."""
