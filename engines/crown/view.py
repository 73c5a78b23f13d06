"""What each audience may know. The board is open to all; orders and the decoy are not."""

from string import ascii_uppercase
from typing import Any

from msgspec import to_builtins

from engines.contract import View
from engines.crown.grammar import grammar
from engines.crown.guarded_hallows import MAP_POINTS
from engines.crown.rolls import total
from engines.crown.squares import COLUMNS, square_at
from engines.crown.state import Contender, Match
from engines.crown.stats import speed, terms
from engines.events import GM, Audience
from parsers.orders.wording import wording


def view(match: Match, audience: Audience) -> View:
    known = [name for name in match.contenders if audience in (name, GM)]
    secrets = {name: _secrets(match, match.contenders[name]) for name in known}
    return _public(match) | {"me": audience if isinstance(audience, str) else None, "secrets": secrets}


def _public(match: Match) -> dict[str, Any]:
    board, crown = match.board, match.crown
    letters = _letters(match.initiative)
    return {
        "round": match.round,
        "rounds": match.rules.rounds,
        "turn_of": None if match.guarding or match.over else match.actor.name,
        "winners": match.winners,
        "sudden_death": match.sudden_death,
        "king": crown.wearer,
        "crown": crown.square,
        "dies_at": _moment(match, crown.dies_at),
        "wins_at": _moment(match, crown.wins_at),
        "columns": COLUMNS[: board.width],
        "rows": [[square_at(x, y) for x in range(board.width)] for y in reversed(range(board.height))],
        "wall": board.wall,
        "difficult": board.difficult,
        "dark": () if match.rules.radiance else board.dark,
        "traps": {square: to_builtins(trap) for square, trap in match.traps.items()},
        "hallows": {square: side for side in range(len(match.rounds_held)) for square in board.hallows[side]},
        "contenders": [_in_sight(match, match.contenders[name], letters[name]) for name in match.initiative],
        "rounds_held": match.rounds_held if match.rules.the_king_and_i else None,
        "wind": to_builtins(match.setup.wind),
        "market": _market(match) if match.guarding else None,
    }


def _in_sight(match: Match, contender: Contender, letter: str) -> dict[str, Any]:
    return {
        "name": contender.name,
        "letter": letter,
        "side": contender.side,
        "hallow": match.hallow(contender),
        "squares": [figure.square for figure in match.figures(contender.name)],
        "hp": contender.hp,
        "max_hp": contender.block.numbers["HP"],
        "temporary_hp": contender.temporary_hp,
        "ac": total(terms(contender, "AC")),
        "speed": speed(match, contender),
        "modifiers": [to_builtins(modifier) for modifier in contender.modifiers],
    }


def _secrets(match: Match, contender: Contender) -> dict[str, Any]:
    orders = contender.plan.orders if contender.plan else ()
    declared = grammar(match, contender.name) if orders else None
    return {
        "square": contender.square,
        "block": to_builtins(contender.block),
        "holding": contender.holding,
        "orders": [wording(order, declared) for order in orders] if declared else [],
    }


def _market(match: Match) -> dict[str, Any]:
    elements = {name: to_builtins(element) for name, element in match.setup.elements.items()}
    return {"points": MAP_POINTS, "feet": match.setup.end_feet, "elements": elements}


def _moment(match: Match, turn: int | None) -> dict[str, Any] | None:
    if turn is None:
        return None
    rounds, place = divmod(turn, len(match.initiative))
    return {"round": rounds + 1, "turn_of": match.initiative[place]}


def _letters(names: list[str]) -> dict[str, str]:
    """A different letter for each, from their own name if it can be."""
    letters: dict[str, str] = {}
    for name in sorted(names):
        letters[name] = next(
            letter
            for letter in name.upper() + ascii_uppercase
            if letter in ascii_uppercase and letter not in letters.values()
        )
    return letters
