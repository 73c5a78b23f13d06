"""Runs the tagger's network: an LSTM each way over the words, and a score for each role at each word.

The sums are of whole numbers, so they are alike on every machine. NumPy would add an eighth to the daemon's
memory, so each row of a matrix is packed into one long integer, which Python adds and scales all at once.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import tanh
from operator import mul
from struct import Struct as Layout

from msgspec import Struct

ONE = 64
"""A weight is a signed byte, in which this stands for 1."""
_LANE_BITS = 32
Rows = list[bytes]
"""A matrix, with a row for each input. One more row, if there is one, is its bias."""


class Direction(Struct):
    """The gates are in PyTorch's order: input, forget, cell, output."""

    from_word: Rows
    from_state: Rows


class Weights(Struct):
    features: dict[str, bytes]
    forwards: Direction
    backwards: Direction
    to_hidden: Rows
    to_scores: Rows


class _Matrix:
    def __init__(self, rows: Rows) -> None:
        self._layout = Layout(f"<{len(rows[0])}i")
        self._signs = sum(1 << (_LANE_BITS * lane - 1) for lane in range(1, len(rows[0]) + 1))
        self._rows = [
            sum(weight << (_LANE_BITS * lane) for lane, weight in enumerate(array("b", row))) for row in rows
        ]

    def times(self, vector: Iterable[int], plus: int = 0) -> int:
        packed: int = sum(map(mul, vector, self._rows), plus)
        return packed

    def unpack(self, packed: int) -> tuple[int, ...]:
        """Adding the sign bits keeps a negative lane from borrowing from the next."""
        return self._layout.unpack(
            ((packed + self._signs) ^ self._signs).to_bytes(self._layout.size, "little")
        )


class _Pass:
    def __init__(self, features: dict[str, bytes], weights: Direction) -> None:
        self._features, self._size = features, len(weights.from_state)
        self._from_word, self._from_state = _Matrix(weights.from_word), _Matrix(weights.from_state)
        self._blank = [0] * (len(weights.from_word) - 1)
        self._gates_for = lru_cache(maxsize=512)(self._gates)

    def _gates(self, word: frozenset[str]) -> int:
        known = (array("b", self._features[one]) for one in word if one in self._features)
        return self._from_word.times([*map(sum, zip(self._blank, *known, strict=True)), ONE])

    def states(self, words: Iterable[frozenset[str]]) -> Iterator[list[int]]:
        size, whole, half = self._size, 1 / ONE**2, 0.5 / ONE**2
        state, cells = [0] * size, [0.0] * size
        for word in words:
            gates = self._from_state.unpack(self._from_state.times(state, self._gates_for(word)))
            # A sigmoid is (1 + tanh(x / 2)) / 2.
            cells = [
                ((1 + tanh(forget * half)) * cell + (1 + tanh(take * half)) * tanh(new * whole)) / 2
                for cell, take, forget, new in zip(
                    cells, gates, gates[size:], gates[2 * size :], strict=False
                )
            ]
            state = [
                round((1 + tanh(give * half)) * tanh(cell) * ONE / 2)
                for cell, give in zip(cells, gates[3 * size :], strict=True)
            ]
            yield state


class Network:
    def __init__(self, weights: Weights) -> None:
        self.features = weights.features.keys()
        self._forwards = _Pass(weights.features, weights.forwards)
        self._backwards = _Pass(weights.features, weights.backwards)
        self._to_hidden, self._to_scores = _Matrix(weights.to_hidden), _Matrix(weights.to_scores)

    def scores(self, words: Sequence[frozenset[str]]) -> list[list[float]]:
        """Each word is given as its features."""
        from_the_end = [*self._backwards.states(reversed(words))]
        return [self._scores(state + from_the_end.pop()) for state in self._forwards.states(words)]

    def _scores(self, state: list[int]) -> list[float]:
        hidden = self._to_hidden.unpack(self._to_hidden.times([*state, ONE]))
        scores = self._to_scores.times([*(one if one > 0 else 0 for one in hidden), ONE**2])
        return [one / ONE**3 for one in self._to_scores.unpack(scores)]
