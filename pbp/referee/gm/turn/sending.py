"""Shows what a turn's drafts would send, and sends just that."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec
from markupsafe import Markup

from engines.events import Refused
from engines.rulings import Ruling
from pbp.problem import Problem
from pbp.referee.game import log
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.powers import phases
from pbp.referee.gm.turn.drafts import Box, boxes_of, clash_line
from pbp.referee.orders import queue, reviews, rulings
from pbp.referee.phases import deadlines
from pbp.store.inputs import Input
from pbp.store.moves import Answer
from pbp.store.outbox import Outgoing
from pbp.store.reviews import ReviewKind
from pbp.texts.plain import plain

WAITS_FOR_THE_GM = ("rulings", "approval", "refused")
"""The holds that sending the turn ends."""


@dataclass(frozen=True)
class TurnPreview:
    boxes: list[Box]
    messages: list[tuple[str, Outgoing]]
    """Each with its reader."""
    doubts: list[Markup]
    """What looks like a slip."""
    seal: str
    """Changes if anything that was shown does."""


def obstacle(game: LoadedGame) -> str:
    """Why the turn cannot be sent yet, if so."""
    if game.phase.hold in WAITS_FOR_THE_GM and not game.record.paused_at:
        return ""
    closed = game.closes_at is not None and game.closes_at <= game.now
    facts = {
        "paused": game.record.paused_at is not None,
        "closed": closed,
        "why": Markup(game.phase.hold_text),
    }
    return plain(
        game.say("turn_not_ready", phase=game.phase.name, deadline=game.when(game.phase.deadline), **facts)
    )


def preview(game: LoadedGame) -> TurnPreview:
    """Raises `Problem`, with the box that is at fault, if the drafts cannot be carried out."""
    boxes = boxes_of(game)
    answers = _answers(game, boxes)
    with game.store.trial():
        for answer in answers:
            game.store.inputs.add(queue.gm_input(game, answer))
        messages = phases.preview(game).messages
    doubts = [
        doubt
        for box, answer in zip(boxes, answers, strict=True)
        for doubt in _doubts(game, box, answer.ruling)
    ]
    if empty := [box.seat for box in boxes if box.is_empty]:
        doubts.append(game.say("boxes_empty", names=list(filter(None, empty)), report="" in empty))
    return TurnPreview(boxes, messages, doubts, _seal(game, answers))


def send(game: LoadedGame, seal: str) -> str:
    """`seal` is that of the preview which the GM has seen."""
    answers, phase = _answers(game, boxes_of(game)), game.phase
    if seal != _seal(game, answers):
        raise Problem(plain(game.say("turn_changed")))
    if why := obstacle(game):
        raise Problem(why)
    for entry in game.inputs():
        if isinstance(entry.move, Answer):
            game.store.inputs.delete(entry)
    for answer in answers:
        queue.enter(game, queue.gm_input(game, answer))
    grammar = rulings.effects_grammar(game)
    said = {answer.key: rulings.in_words(answer.ruling, grammar) for answer in answers}
    for review in game.open_reviews():
        if review.kind in (ReviewKind.RULING, ReviewKind.APPROVAL):
            reviews.close(game, review, said.get(review.key, "sent"))
    game.store.phases.update(phase, approved=True)
    log.done(game, "ruling", macro="did_send_turn", phase=phase.name)
    return plain(game.say("turn_sent", phase=phase.name, at_once=deadlines.tend(game)))


def _answers(game: LoadedGame, boxes: Sequence[Box]) -> list[Answer]:
    grammar, answers = rulings.effects_grammar(game), list[Answer]()
    for box in boxes:
        try:
            if clash_line(game) in box.draft.text:
                raise Problem(plain(game.say("two_versions")))
            ruling = rulings.read_ruling(game, box.draft.text, grammar)
            answers.append(Answer(box.question.key, ruling, box.draft.attachments))
            if ruling.effects:
                _try(game, [queue.gm_input(game, answer) for answer in answers])
        except Problem as problem:
            raise Problem(plain(game.say("box_at_fault", name=box.seat, why=str(problem)))) from None
    return answers


def _try(game: LoadedGame, answers: Sequence[Input]) -> None:
    try:
        game.rulebook.resolve(game.phase.state, answers)
    except Refused as refusal:
        raise Problem(plain(game.tell(refusal.note))) from None


def _seal(game: LoadedGame, answers: Sequence[Answer]) -> str:
    readers = [(seat.name, seat.address, seat.forum_id) for seat in game.seats()]
    shown = game.id, game.phase.id, game.phase.state, answers, readers
    return hashlib.sha256(msgspec.json.encode(shown, order="deterministic")).hexdigest()


def _doubts(game: LoadedGame, box: Box, ruling: Ruling) -> Iterator[Markup]:
    """The signs of words that were put in the wrong box, or the wrong turn."""
    names = [seat.name for seat in game.seats()]
    touched = {name for effect in ruling.effects for name in names if name in effect.args.values()}
    greeted = {name for name in names if _greets(ruling.narration, name)}
    for others in touched, greeted:
        if others and (box.seat not in others if box.seat else others is greeted):
            yield game.say(
                "meant_for_another", name=box.seat, others=sorted(others), greeted=others is greeted
            )
            break
    before = game.store.drafts.of_turn(game.id, game.phase.number - 1).get(box.question.key)
    if before and box.draft.text and before.text == box.draft.text:
        yield game.say("same_as_last_turn", name=box.seat)


def _greets(text: str, name: str) -> bool:
    greeting = rf"(?i)\W*(?:(?:dear|hi|hello|to|for|results? for) )?{re.escape(name)}\W*?(?:[,:\n]|$)"
    return bool(re.match(greeting, text[:200]))
