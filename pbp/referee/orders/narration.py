"""Finds out who would read a ruling's narration. That is up to the engine, so the ruling is tried on it."""

from collections.abc import Iterable
from dataclasses import replace

from engines.events import GM, Audience, Event, Refused, Team, addressed
from engines.rulings import Ruling
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.orders import queue, rulings
from pbp.store.moves import Answer, Decree
from pbp.store.reviews import Review

_TRACER = "Qzx7tracer"


def readers_of_answer(game: LoadedGame, review: Review, text: str | None = None) -> list[Audience] | None:
    """With no text, it has the suggested effects. None if the rules would not take it."""
    try:
        outcome = game.outcome()
        suggested = (question.suggested for question in outcome.questions if question.key == review.key)
        ruling = (
            next(suggested, Ruling())
            if text is None
            else rulings.read_ruling(game, text, rulings.effects_grammar(game, outcome))
        )
        answer = queue.gm_input(game, Answer(review.key, replace(ruling, narration=_TRACER)))
        return _readers(game, game.rulebook.resolve(game.phase.state, [*game.inputs(), answer]).events)
    except Refused:
        return None


def readers_of_decree(game: LoadedGame, text: str) -> list[Audience] | None:
    ruling = replace(rulings.read_ruling(game, text, rulings.effects_grammar(game)), narration=_TRACER)
    try:
        step = game.rulebook.apply(game.rulebook.read(game.phase.state), Decree(ruling))
    except Refused:
        return None
    return _readers(game, step.events)


def _readers(game: LoadedGame, events: Iterable[Event]) -> list[Audience]:
    carrying = (event for event in addressed(events) if _TRACER in game.tell(event.note))
    return list(dict.fromkeys(e.to for e in carrying if e.to is not GM and not isinstance(e.to, Team)))
