"""Powers over whole phases: preview the result, and end the game."""

from dataclasses import dataclass

from engines.events import Refused
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.gm.powers import require_running
from pbp.referee.phases import resolution
from pbp.store.messages import Medium
from pbp.store.outbox import Outgoing
from pbp.texts.plain import plain


@dataclass(frozen=True)
class Preview:
    messages: list[tuple[str, Outgoing]]
    """Each with its reader: a seat's name, "the thread" or "you". Posts are in our markup, mails plain."""
    open_rulings: int
    """The preview takes the suggested answer to each."""


def preview(game: LoadedGame) -> Preview:
    """Every message that resolving now would send. The dice are keyed, so the real one rolls the same."""
    require_running(game)
    with game.store.trial():
        trial = LoadedGame.load(game.referee, game.id)
        last = game.store.outbox.last_id()
        try:
            outcome = trial.outcome()
        except Refused as refusal:
            raise Problem(plain(game.tell(refusal.note))) from None
        resolution.commit(trial, outcome)
        letters = game.store.outbox.after(last)
        return Preview([(reader_of(game, letter), letter) for letter in letters], len(outcome.questions))


def end_game(game: LoadedGame) -> str:
    require_running(game)
    resolution.commit(game, game.rulebook.end(game.phase.state), ended_by_gm=True)
    return done(game, "end")


def reader_of(game: LoadedGame, letter: Outgoing) -> str:
    if letter.seat_id:
        return game.store.seats.get(letter.seat_id).name
    return "the thread" if letter.medium is Medium.POST else "you"
