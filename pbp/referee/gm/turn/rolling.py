"""The GM's own roll. It is a decree, and so is on the record."""

from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.powers import orders
from pbp.referee.orders import rulings
from pbp.store.moves import Decree
from pbp.texts.plain import plain

ROLL = "roll"


def can_roll(game: LoadedGame) -> bool:
    return any(verb.name == ROLL for verb in rulings.effects_grammar(game).verbs)


def roll(game: LoadedGame, dice: str) -> str:
    """Returns the result in words."""
    text = f"[{ROLL} {dice.strip().removeprefix(ROLL).strip()}]"
    ruling = rulings.read_ruling(game, text, rulings.effects_grammar(game))
    if ruling.narration or [effect.verb for effect in ruling.effects] != [ROLL]:
        raise Problem(plain(game.say("no_dice", typed=dice)))
    before = game.phase.state
    orders.decree(game, text)
    told = game.rulebook.apply(game.rulebook.read(before), Decree(ruling)).events
    return "\n".join(plain(game.tell(event.note)) for event in told)
