"""Scores the reader on batches of messages that were written without sight of it. docs/orders.md explains."""

import re
import sys
import tomllib
from collections import Counter
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path

from parsers.orders.values import FREE_TEXT
from pbp.referee.orders import settling
from pbp.rehearsal.scenarios.run import Run
from pbp.rehearsal.scenarios.script import read_scenarios
from pbp.rehearsal.scenarios.stage import GM, PUBLIC
from pbp.store.reviews import ReviewKind
from pbp.texts import Texts
from tests.stages import copy_of

HERE = Path(__file__).parent
BATCHES = sorted((HERE / "batches").glob("*.toml"))
ASK, NO_ORDER = "ASK", "NONE"
NOT_TAKEN = ("I can't take", "I found no order")
SAME = {
    "take the east tunnel": "go to Mines",
    "sneak through the east tunnel": "sneak to Mines",
    "take the west tunnel, then go to Pit": "take the west tunnel, then return",
    ": (hold|stays)": ": no orders",
    ": no order, so will Patrol": ": Patrol",
    "Those who leave you take no new commands.*": "",
    "The Mafia have (no kill ordered|chosen not to kill).*": "no kill",
    "Pursuit: (?!none).*": "Pursuit",
    "pursuits = (?!none).*": "pursuits",
    "no orders, then ": "",
}
"""Two ways in which a receipt may word the same thing, in these openings."""


class Verdict(StrEnum):
    RIGHT = "right"
    ASKED = "asked"
    TOLD = "told that nothing counted"
    DROPPED = "dropped"
    WRONG = "wrong"


FAULTS = Verdict.DROPPED, Verdict.WRONG


@cache
def scenarios():
    return {scenario.title.partition(":")[0]: scenario for scenario in read_scenarios(HERE / "openings.txt")}


@cache
def stage_of(opening):
    return Run(scenarios()[opening], Texts()).stage


@cache
def opened(opening):
    """The game, and the seat that writes."""
    game = stage_of(opening).game
    return game, game.seat(scenarios()[opening].title.partition(": ")[2])


class Sent:
    """All that comes of one message, or of none."""

    def __init__(self, opening, text="", by="mail"):
        self.opened, seat = opened(opening)
        self.sender = seat.name
        self.stage = stage = copy_of(stage_of(opening))
        if text:
            getattr(stage, by)(self.sender, text)
        game = stage.game
        self.state = game.phase.state
        self.orders = game.store.messages.all()[-1].orders if text else ()
        remarks = game.store.remarks.take(game.id)
        self.answer = "\n".join(one.text for one in (*remarks, *stage.told))
        self.hearers = {told.reader for told in stage.told} - {self.sender, GM, PUBLIC}
        self.asked = any(review.kind is not ReviewKind.RULING for review in game.open_reviews())
        self.told = any(words in self.answer for words in NOT_TAKEN)

    @cached_property
    def ending(self):
        """How things are once the phase has resolved, and how many rulings that took."""
        stage, lines, rulings = self.stage, [f"{name} hears" for name in self.hearers], 0
        if not self.opened.phase.turn_of:
            lines += stage.game.show("standing", self.sender).unescape().splitlines()  # A scan is no fact.
            stage.run_to_deadline()
        while waiting := stage.referee.store.reviews.waiting_for_gm():
            rulings += 1
            settling.pick(stage.referee, waiting[0].id, 1)
            stage.settle()
        lines += [f"{fact} = {value}" for fact, value in stage.game.engine.facts(stage.game.state).items()]
        text = "\n".join(lines)
        for words in self.free_words():
            text = text.replace(words, "")
        for one, other in SAME.items():
            text = re.sub(one, other, text)
        return {" ".join(re.findall(r"[\w+-]+", line)) for line in text.splitlines()} - {""}, rulings

    def free_words(self):
        """A ping's text or a spell's name is the player's own, and its label may put it otherwise."""
        grammar = self.opened.declared(self.sender)
        slots = [
            (verb.name, slot) for verb in (*grammar.verbs, grammar.fallback) if verb for slot in verb.slots
        ]
        free = {(verb, slot.name) for verb, slot in slots if slot.takes in FREE_TEXT}
        words = [value for one in self.orders for slot, value in one.args.items() if (one.verb, slot) in free]
        return sorted(
            [*words, *(re.sub("(?i)^(?:the|an?|with name) ", "", one) for one in words)],
            key=len,
            reverse=True,
        )


@lru_cache(maxsize=64)
def labelled(opening, means):
    return Sent(opening, "" if means in (ASK, NO_ORDER) else means)


def judge(message):
    opening, means = message["opening"], message["means"]
    sent, meant = Sent(opening, message["text"], message["by"]), labelled(opening, means)
    if sent.asked:
        return Verdict.RIGHT if means == ASK else Verdict.ASKED
    if means != ASK and (sent.state, sent.hearers) == (meant.state, meant.hearers):
        return Verdict.RIGHT
    (got, rulings), (wanted, due) = sent.ending, meant.ending
    if means == ASK and rulings > due:
        return Verdict.RIGHT
    if got - wanted - labelled(opening, NO_ORDER).ending[0]:
        return Verdict.WRONG
    if rulings > due:
        return Verdict.ASKED
    if means != ASK and sent.ending == meant.ending:
        return Verdict.RIGHT
    return Verdict.TOLD if sent.told else Verdict.DROPPED


def messages_in(batch):
    return tomllib.loads(batch.read_text(encoding="utf-8"))["message"]


def check_labels(batch):
    """Plays the labels and never the texts, so a batch's writer learns nothing of the reader."""
    for message in messages_in(batch):
        meant = labelled(message["opening"], message["means"])
        if meant.asked or meant.told:
            print(f"The label {message['means']!r} is not taken:\n{meant.answer}\n")
    print(f"{batch.stem}: {len(messages_in(batch))} labels were checked")


def report(batch, verbose):
    judged = [(message, judge(message)) for message in messages_in(batch)]
    for message, verdict in judged:
        if verdict in FAULTS or (verbose and verdict is not Verdict.RIGHT):
            print("  {}, {opening}, {by}: {text!r} => {means}".format(verdict, **message))
    faults = sum(verdict in FAULTS for _, verdict in judged)
    orders = Counter(verdict for message, verdict in judged if message["means"] not in (ASK, NO_ORDER))
    right = f"{orders[Verdict.RIGHT]} of {orders.total()}"
    print(f"{batch.stem}: {faults} of {len(judged)} wrong or dropped; {right} orders right without asking")


if __name__ == "__main__":
    for path in [Path(arg) for arg in sys.argv[1:] if not arg.startswith("-")] or BATCHES:
        check_labels(path) if "--labels" in sys.argv else report(path, "-v" in sys.argv)
