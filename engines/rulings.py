"""What the rules leave to the GM."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engines.attachments import Attachment
from engines.events import Audience, Note
from parsers.orders.order import Order


@dataclass(frozen=True)
class Ruling:
    """The GM types it as narration with effects in brackets: `A cave! [gain Ada 3 silver]`."""

    narration: str = ""
    effects: tuple[Order, ...] = ()


@dataclass(frozen=True)
class Question:
    key: str
    """Says what is asked, and is unique within the phase, such as "explore Ada Bors"."""
    note: Note
    """The question, with all that bears on it and any dice already rolled."""
    suggested: Ruling
    narration: Note | None = None
    """Words for the suggested ruling."""
    reader: Audience | None = None
    """Whom the narration is for, which heads its box on the turn's page and names its file in the folder."""
    attachments: tuple[Attachment, ...] = ()
    """Files for the GM to look at."""


@dataclass
class Rulings:
    """The GM's answers so far in one resolution.

    A resolution runs to its end on suggested answers, which gathers its questions into one batch. If any were
    unanswered its outcome is thrown away, and it runs again from the start once the GM has answered them.
    """

    answers: Mapping[str, Ruling] = field(default_factory=dict)
    unanswered: list[Question] = field(default_factory=list)
    answered: list[Question] = field(default_factory=list)
    attachments: Mapping[str, tuple[Attachment, ...]] = field(default_factory=dict)

    def attached(self, key: str) -> tuple[Attachment, ...]:
        """The files that the GM has sent with an answer."""
        return self.attachments.get(key, ())

    def ask(self, question: Question) -> Ruling:
        if question.key in self.answers:
            self.answered.append(question)
            return self.answers[question.key]
        self.unanswered.append(question)
        return question.suggested
