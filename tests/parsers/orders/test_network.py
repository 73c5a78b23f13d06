"""The packed arithmetic gives what the textbook's does."""

from math import exp, tanh
from random import Random

import pytest

from parsers.orders.network import ONE, Direction, Network, Weights

SIZE = 5


def random_matrix(random, rows, columns):
    return [[random.randint(-127, 127) for _ in range(columns)] for _ in range(rows)]


def as_bytes(matrix):
    return [bytes(weight % 256 for weight in row) for row in matrix]


def times(vector, matrix):
    return [
        sum(x * row[at] / ONE for x, row in zip(vector, matrix, strict=True)) for at in range(len(matrix[0]))
    ]


def sigmoid(x):
    return 1 / (1 + exp(-x))


def lstm(words, from_word, from_state):
    state, cells = [0] * SIZE, [0] * SIZE
    for word in words:
        gates = times([*word, 1, *state], from_word + from_state)
        take, forget, new, give = (gates[at : at + SIZE] for at in range(0, 4 * SIZE, SIZE))
        cells = [sigmoid(forget[n]) * cells[n] + sigmoid(take[n]) * tanh(new[n]) for n in range(SIZE)]
        state = [round(sigmoid(give[n]) * tanh(cells[n]) * ONE) / ONE for n in range(SIZE)]
        yield state


@pytest.mark.parametrize("seed", range(5))
def test_the_scores_are_those_of_an_lstm_each_way_and_two_layers(seed):
    random = Random(seed)
    features = dict(zip("abc", random_matrix(random, 3, SIZE), strict=True))
    passes = [[random_matrix(random, rows, 4 * SIZE) for rows in (SIZE + 1, SIZE)] for _ in range(2)]
    to_hidden, to_scores = random_matrix(random, 2 * SIZE + 1, SIZE), random_matrix(random, SIZE + 1, 3)
    network = Network(
        Weights(
            dict(zip(features, as_bytes(features.values()), strict=True)),
            *(Direction(*map(as_bytes, one)) for one in passes),
            as_bytes(to_hidden),
            as_bytes(to_scores),
        )
    )
    text = [frozenset(word) for word in ("ab", "c", "z", "abcz", "a")]  # z was never met

    words = [times([name in word for name in features], [*features.values()]) for word in text]
    states = zip(lstm(words, *passes[0]), reversed([*lstm(words[::-1], *passes[1])]), strict=True)
    hidden = [[max(one, 0) for one in times([*left, *right, 1], to_hidden)] for left, right in states]
    assert network.scores(text) == [pytest.approx(times([*one, 1], to_scores)) for one in hidden]
