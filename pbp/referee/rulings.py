"""Puts an engine's questions to the GM, and reads the answers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engines.events import GM, Refused
from engines.rulings import Question, Ruling
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.orders.wording import examples, wording
from parsers.words import OwnWords
from pbp.problem import Problem
from pbp.referee import queue, reviews
from pbp.referee.play import Play
from pbp.referee.replay import Outcome, Rulebook
from pbp.referee.resolution import outcome_of
from pbp.store.moves import Answer
from pbp.store.records import Matter, Review
from pbp.texts.plain import plain

_EFFECT = re.compile(r"[ \t]*\[([^\[\]]*)\]")


def ask(play: Play, outcome: Outcome) -> None:
    """Makes the open rulings match the questions that the resolution now asks."""
    asked = {review.key: review for review in play.open_reviews() if review.matter is Matter.RULING}
    grammar = effects_grammar(play, outcome) if outcome.questions else None
    for question in outcome.questions:
        assert grammar
        why, choices = str(play.tell(question.note)), (in_words(suggestion(play, question), grammar),)
        if review := asked.pop(question.key, None):
            play.store.reviews.update(review, why=why, choices=choices)
        else:
            reviews.ask_gm(play, Matter.RULING, why, choices, question.key)
    for review in asked.values():
        reviews.close(play, review, "no longer asked")


def answer(play: Play, review: Review, text: str | None) -> str:
    """Takes the suggested answer if there is no text. Returns the ruling in words."""
    outcome = outcome_of(play)
    question = next((question for question in outcome.questions if question.key == review.key), None)
    if question is None:
        raise Problem("that question is no longer asked, since an earlier answer changed things.")
    grammar = effects_grammar(play, outcome)
    ruling = suggestion(play, question) if text is None else read_ruling(text, grammar)
    queue.enter(play, queue.gm_input(play, Answer(review.key, ruling)))
    try:
        outcome_of(play)
    except Refused as refusal:
        raise Problem(plain(play.tell(refusal.note))) from None
    return in_words(ruling, grammar)


def suggestion(play: Play, question: Question) -> Ruling:
    if question.narration is None:
        return question.suggested
    return replace(question.suggested, narration=plain(play.tell(question.narration)))


def effects_grammar(play: Play, outcome: Outcome | None = None) -> Grammar:
    """A ruling may name what stood before the resolution, and what it brings about."""
    grammars = [] if play.in_signup else [play.engine.effects(play.state)]
    if outcome:
        grammars.append(play.engine.effects(Rulebook(play.engine, play.rulebook.dice).read(outcome.state)))
    if not grammars:
        raise Problem("rulings can be made once the game has started.")
    vocabulary = {
        kind: list({n.value: n for grammar in grammars for n in grammar.vocabulary.get(kind, ())}.values())
        for kind in grammars[0].vocabulary.keys() | grammars[-1].vocabulary.keys()
    }
    return replace(grammars[0], vocabulary=vocabulary)


def effect_examples(play: Play) -> Sequence[str]:
    try:
        outcome = outcome_of(play)
    except Refused:
        return []
    return examples(effects_grammar(play, outcome))


def picture_for_rulings(play: Play) -> bytes | None:
    """The GM's map. Before the start there is only the one that the suggested answers would give."""
    if not play.in_signup or not play.referee.draws:
        return play.picture(GM)
    try:
        state = Rulebook(play.engine, play.rulebook.dice).read(outcome_of(play).state)
    except Refused:
        return None
    return play.engine.picture(play.engine.view(state, GM))


def read_ruling(text: str, grammar: Grammar) -> Ruling:
    effects: list[Order] = []
    for typed in _EFFECT.findall(text):
        reading = read_orders(OwnWords(typed), grammar)
        if not reading.orders:
            offer = " ".join(f"[{example}]" for example in examples(grammar)) or "none in this game"
            raise Problem(f"I can't be sure of the effect [{typed}]. Effects look like: {offer}")
        effects += reading.orders
    narration = _EFFECT.sub("", text).strip()
    if "[" in narration or "]" in narration:
        raise Problem("a square bracket has no partner. Put each effect inside [ and ].")
    return Ruling(narration, tuple(effects))


def in_words(ruling: Ruling, grammar: Grammar) -> str:
    effects = (f"[{wording(effect, grammar)}]" for effect in ruling.effects)
    return " ".join([ruling.narration, *effects]).strip()
