"""Finds the square or the figure that an order names, from what everyone can see."""

from engines.crown.board import Board
from engines.crown.squares import Square, square_at
from engines.crown.state import Contender, Figure, Match
from engines.crown.verbs import THE_KING
from engines.events import Refused
from parsers.orders.order import Order


def square_named(board: Board, typed: str) -> Square:
    square = f"{typed[0].upper()}{int(typed[1:])}"
    if not board.has(square):
        raise Refused("off_board", square=square, last=square_at(board.width - 1, board.height - 1))
    return square


def figures_named(match: Match, name: str) -> list[Figure]:
    if name == THE_KING and not match.king:
        raise Refused("no_king", square=match.crown.square)
    figures = match.figures(match.crown.wearer if name == THE_KING else name)
    if not figures:
        raise Refused("has_fallen", name=name)
    return figures


def target_of(match: Match, order: Order) -> Figure:
    name = order.text("target")
    figures = figures_named(match, name) if name else match.figures()
    if order.text("square"):
        square = square_named(match.board, order.text("square"))
        if not (there := [figure for figure in figures if figure.square == square]):
            raise Refused("not_there", square=square, figures=_as_seen(figures))
        return there[0]
    if len(figures) > 1:
        raise Refused("which_figure", figures=_as_seen(figures))
    return figures[0]


def other_than_actor(match: Match, order: Order) -> Figure:
    target = target_of(match, order)
    if target.name == match.actor.name:
        raise Refused("not_yourself")
    return target


def subject_of(match: Match, order: Order) -> Contender:
    """The one on whom a Royal Command falls."""
    require_crown(match)
    return match.contenders[other_than_actor(match, order).name]


def require_crown(match: Match) -> None:
    if match.actor is not match.king:
        raise Refused("not_king", king=match.crown.wearer)


def require_sight(match: Match, name: str, square: Square) -> None:
    if not match.board.in_sight(match.actor.square, square):
        raise Refused("out_of_sight", name=name, square=square, start=match.actor.square)


def _as_seen(figures: list[Figure]) -> list[tuple[str, Square]]:
    return [(figure.name, figure.square) for figure in figures]
