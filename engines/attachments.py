"""A file that goes with a message. The referee keeps its bytes, so an engine only passes it on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Attachment:
    name: str
    """On one line, and with no folder. It is the sender's text."""
    size: int
    digest: str
    """The SHA-256 of its bytes, in hex."""
