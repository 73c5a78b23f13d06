"""What was read for one slot, and for one clause."""

from dataclasses import dataclass

from parsers.orders.order import Order, Value
from parsers.orders.reading import Why
from parsers.words import Span

Orders = tuple[Order, ...]


@dataclass(slots=True)
class Found:
    """A slot's value, or the values that it may have, likeliest first."""

    options: list[Value]
    start: int
    end: int
    """The tokens that it took."""
    exact: bool = True
    why: Why | None = None
    span: Span = (0, 0)
    """The text that `why` is about."""

    @property
    def quality(self) -> tuple[bool, bool, int]:
        return self.why is None, self.exact, self.end


@dataclass(slots=True)
class Step:
    """A clause's orders, or the ways to read it, likeliest first. It has none if a part is missing."""

    options: list[Orders]
    span: Span
    why: Why | None = None
    doubtful: Span | None = None

    @property
    def orders(self) -> Orders:
        return self.options[0] if self.options else ()

    def doubt(self, why: Why, *, maybe_talk: bool = True) -> None:
        self.why = self.why or why
        if maybe_talk and self.options and () not in self.options:
            self.options.append(())
