"""Gathers what happens, for each audience, in the sequence that it happens."""

from collections import defaultdict
from dataclasses import dataclass, field

from engines.events import PUBLIC, Audience, Event, Note


@dataclass
class Chronicle:
    news: dict[Audience, list[Note]] = field(default_factory=lambda: defaultdict(list))
    warnings: list[Note] = field(default_factory=list)
    """The news of orders that failed and of wants that were not met, which a forecast repeats."""

    def tell(self, audience: Audience, macro: str, /, **facts: object) -> None:
        self.news[audience].append(Note(macro, **facts))

    def warn(self, seat: str, macro: str, /, **facts: object) -> None:
        self.tell(seat, macro, **facts)
        self.warnings.append(self.news[seat][-1])

    def announce(self, macro: str, /, **facts: object) -> None:
        self.tell(PUBLIC, macro, **facts)

    def events(self) -> list[Event]:
        return [Event(audience, Note("tidings", items=notes)) for audience, notes in self.news.items()]
