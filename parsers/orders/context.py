"""What a message is read against, beside the grammar."""

from collections.abc import Sequence
from dataclasses import dataclass

from parsers.orders.order import Order, Orders


@dataclass(frozen=True)
class Context:
    """Like the grammar, it must hold nothing that the sender may not know."""

    history: Sequence[Orders] = ()
    """All that stood after each of the sender's accepted messages of this phase, oldest first."""
    last_time: Sequence[Order] = ()
    """What stood when the last phase of this kind closed."""
    phase: str = ""
    """The present phase's name, such as "Night 2"."""
    my_turn: bool = False
    """One player acts at a time, and it is the sender."""
    asked: Sequence[Orders] = ()
    """The readings of an open question of ours, which the message may be answering."""

    @property
    def standing(self) -> Orders:
        return self.history[-1] if self.history else ()
