"""Puts an engine's questions to the GM, and reads the answers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engines.events import GM, Refused
from engines.rulings import Question, Ruling
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order
from parsers.orders.reader import read_effect
from parsers.orders.wording import examples, wording
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.replay import Outcome, Rulebook
from pbp.referee.orders import queue, reviews
from pbp.store.moves import Answer
from pbp.store.reviews import Review, ReviewKind
from pbp.texts.plain import plain

_EFFECT = re.compile(r"[ \t]*\[([^\[\]]*)\]")


def ask(game: LoadedGame, outcome: Outcome) -> None:
    """Makes the open rulings match the questions that the resolution now asks."""
    asked = {review.key: review for review in game.open_reviews() if review.kind is ReviewKind.RULING}
    grammar = effects_grammar(game, outcome) if outcome.questions else None
    for question in outcome.questions:
        assert grammar
        why, choices = str(game.tell(question.note)), (in_words(suggestion(game, question), grammar),)
        if review := asked.pop(question.key, None):
            game.store.reviews.update(review, why=why, choices=choices)
        else:
            reviews.ask_gm(game, ReviewKind.RULING, why, choices, question.key)
    for review in asked.values():
        reviews.close(game, review, "no longer asked")


def answer(game: LoadedGame, review: Review, text: str | None) -> str:
    """Takes the suggested answer if there is no text. Returns the ruling in words."""
    outcome = game.outcome()
    question = next((question for question in outcome.questions if question.key == review.key), None)
    if question is None:
        raise Problem("that question is no longer asked, since an earlier answer changed things.")
    grammar = effects_grammar(game, outcome)
    ruling = suggestion(game, question) if text is None else read_ruling(game, text, grammar)
    queue.enter(game, queue.gm_input(game, Answer(review.key, ruling)))
    try:
        game.outcome()
    except Refused as refusal:
        raise Problem(plain(game.tell(refusal.note))) from None
    return in_words(ruling, grammar)


def suggestion(game: LoadedGame, question: Question) -> Ruling:
    if question.narration is None:
        return question.suggested
    return replace(question.suggested, narration=plain(game.tell(question.narration)))


def effects_grammar(game: LoadedGame, outcome: Outcome | None = None) -> Grammar:
    """A ruling may name what stood before the resolution, and what it brings about."""
    grammars = list(filter(None, [game.rulebook.effects(game.state)]))
    if outcome:
        grammars.append(game.engine.effects(Rulebook(game.engine, game.rulebook.dice).read(outcome.state)))
    if not grammars:
        raise Problem("rulings can be made once the game has started.")
    vocabulary = {
        kind: list({n.value: n for grammar in grammars for n in grammar.vocabulary.get(kind, ())}.values())
        for kind in grammars[0].vocabulary.keys() | grammars[-1].vocabulary.keys()
    }
    return replace(grammars[0], vocabulary=vocabulary)


def effect_examples(game: LoadedGame) -> Sequence[str]:
    try:
        outcome = game.outcome()
    except Refused:
        return []
    return examples(effects_grammar(game, outcome))


def picture_for_rulings(game: LoadedGame) -> bytes | None:
    """The GM's map. While rulings are asked, it is as the orders and the suggested answers would leave it."""
    if all(review.kind is not ReviewKind.RULING for review in game.open_reviews()):
        return game.picture(GM)
    try:
        return game.picture(GM, game.outcome().state)
    except Refused:
        return game.picture(GM)


def read_ruling(game: LoadedGame, text: str, grammar: Grammar) -> Ruling:
    try:
        own = game.rulebook.engine.read_ruling(game.state, text)
    except Refused as refusal:
        raise Problem(plain(game.tell(refusal.note))) from None
    return own or _read_by_grammar(text, grammar)


def _read_by_grammar(text: str, grammar: Grammar) -> Ruling:
    effects: list[Order] = []
    for typed in _EFFECT.findall(text):
        if not (orders := read_effect(typed, grammar)):
            offer = " ".join(f"[{example}]" for example in examples(grammar)) or "none in this game"
            raise Problem(f"I can't be sure of the effect [{typed}]. Effects look like: {offer}")
        effects += orders
    narration = _EFFECT.sub("", text).strip()
    if "[" in narration or "]" in narration:
        raise Problem("a square bracket has no partner. Put each effect inside [ and ].")
    return Ruling(narration, tuple(effects))


def in_words(ruling: Ruling, grammar: Grammar) -> str:
    effects = (f"[{wording(effect, grammar)}]" for effect in ruling.effects)
    return " ".join([ruling.narration, *effects]).strip()
