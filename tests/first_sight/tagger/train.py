"""Trains the tagger, and writes its weights into the package. It needs the `train` extra."""

import random
from collections import Counter, defaultdict
from importlib.resources import files
from itertools import pairwise

import msgspec
import torch
from torch import nn

from parsers.orders.network import ONE, Direction, Weights
from parsers.orders.tagger import WEIGHTS
from tests.first_sight.score import BATCHES
from tests.first_sight.tagger.examples import ANY, DOUBT, WRAPPERS, Example, examples
from tests.test_no_game_is_named import A_GAME

SIZE, EPOCHS, BATCH = 56, 15, 48
RAREST = 4
DROPOUT = 0.3
JOINED = 0.3
"""The share of examples that are given another's sentences, or the tagger learns to expect just one order."""
FORGOTTEN = 0.15
"""The share of words that are shown by their parts alone, as a word that was never met will be."""
SHORTEST_DOUBT = 4
LIMIT = 127 / ONE


class Tagger(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.features = features
        self.embedding = nn.EmbeddingBag(len(features), SIZE, mode="sum")
        self.lstm = nn.LSTM(SIZE, SIZE, bidirectional=True, batch_first=True)
        self.hidden, self.scores = nn.Linear(2 * SIZE, SIZE), nn.Linear(SIZE, len(ANY))
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.normal_(self.embedding.weight, std=0.15)

    def forward(self, batch):
        numbers, starts = [], []
        for word in (word for example in batch for word in example.words):
            starts.append(len(numbers))
            shown = filter(str.isupper, word) if random.random() < FORGOTTEN else word
            numbers += sorted(self.features[one] for one in shown if one in self.features)
        words = self.embedding(torch.tensor(numbers), torch.tensor(starts)).view(len(batch), -1, SIZE)
        states = self.dropout(self.lstm(self.dropout(words))[0])
        return self.scores(self.hidden(states).relu()).log_softmax(2)


def loss_of(batch, log_odds):
    allowed = torch.tensor(
        [[[role in roles for role in sorted(ANY)] for roles in one.roles] for one in batch]
    )
    loss = -log_odds.masked_fill(~allowed, -torch.inf).logsumexp(2).sum()
    for at in (at for at, one in enumerate(batch) if one.has_a_doubt):
        doubts = log_odds[at, allowed[at].all(1), DOUBT]
        loss -= doubts.topk(min(SHORTEST_DOUBT, len(doubts))).values.sum()
    return loss


def joined(example, other):
    """With a sentence of the other's before or after it, if that leaves every role as it was."""
    ends = [at + 1 for at, word in enumerate(other.words) if "." in word]
    start, end = random.choice([*pairwise([0, *ends])] or [(0, 0)])
    words, roles = other.words[start:end], other.roles[start:end]
    if example.has_a_doubt or any(DOUBT in one for one in (*other.roles, *example.roles)):
        return example
    if "." in example.words[-1] and random.random() < 0.5:
        return Example(example.words + words, example.roles + roles)
    return Example(words + example.words, roles + example.roles)


def batches_of(examples):
    """Each is of one length, so nothing is padded."""
    by_length = defaultdict(list)
    for example in random.sample(examples, len(examples)):
        if random.random() < JOINED:
            example = joined(example, random.choice(examples))
        by_length[len(example.words)].append(example)
    batches = [some[at : at + BATCH] for some in by_length.values() for at in range(0, len(some), BATCH)]
    return random.sample(batches, len(batches))


def train(examples):
    random.seed(0)
    torch.manual_seed(0)
    counts = Counter(one for example in examples for word in example.words for one in word)
    common = sorted(one for one in counts if counts[one] >= RAREST and not A_GAME.search(one))
    tagger = Tagger({one: at for at, one in enumerate(common)})
    optimiser = torch.optim.AdamW(tagger.parameters(), weight_decay=0.1, fused=True)
    batches = [batch for _ in range(EPOCHS) for batch in batches_of(examples)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.008, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        optimiser.zero_grad()
        # Two passes with different words left out must agree, which curbs sure mistakes.
        one, other = tagger(batch * 2).chunk(2)
        disagreement = ((one.exp() - other.exp()) * (one - other)).sum()
        ((loss_of(batch, one) + loss_of(batch, other) + disagreement) / (16 * BATCH)).backward()
        nn.utils.clip_grad_norm_(tagger.parameters(), 1)
        optimiser.step()
        schedule.step()
        for weights in tagger.parameters():
            weights.data.clamp_(-LIMIT, LIMIT)
    return tagger


def rows_of(*parts):
    matrix = (torch.vstack(parts).clamp(-LIMIT, LIMIT) * ONE).round().int()
    return [bytes(row) for row in (matrix % 256).tolist()]


def weights_of(tagger):
    lstm = tagger.lstm.state_dict()
    directions = [
        Direction(
            rows_of(lstm[f"weight_ih_{name}"].T, lstm[f"bias_ih_{name}"] + lstm[f"bias_hh_{name}"]),
            rows_of(lstm[f"weight_hh_{name}"].T),
        )
        for name in ("l0", "l0_reverse")
    ]
    layers = [rows_of(layer.weight.T, layer.bias) for layer in (tagger.hidden, tagger.scores)]
    features = dict(zip(tagger.features, rows_of(tagger.embedding.weight), strict=True))
    return Weights(features, *directions, *layers)


if __name__ == "__main__":
    torch.set_num_threads(1)
    weights = weights_of(train(examples(BATCHES, WRAPPERS)))
    (files("parsers.orders") / WEIGHTS).write_bytes(msgspec.msgpack.encode(weights))
