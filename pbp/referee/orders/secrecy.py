"""When a doubt must hold a deadline untried, since to try it against the game would show a secret."""

from collections.abc import Sequence

from engines.voting import UNVOTE, VOTE
from parsers.orders.order import START_OVER, Order, Orders
from pbp.referee.game.loaded import LoadedGame
from pbp.store.seats import Seat, Standing


def is_in_play(game: LoadedGame, seat: Seat) -> bool:
    """In any game, what such a seat may order can be a secret: its role, its stores, or what it has seen."""
    present = game.present if game.rulebook.has_secrets and seat.standing is Standing.PLAYING else None
    return present is not None and seat.name not in present.out


def turns_on_a_secret(game: LoadedGame, seat: Seat, readings: Sequence[Orders]) -> bool:
    """Where all order at once, what an order would change turns on stores, forces and others' orders.

    Most games count votes in the open, and an order that belongs to no phase holds none. In a game of turns
    a doubt stops its sender's own clock, whatever it would change.
    """
    if not (game.engine.hidden_roles or game.is_simultaneous):
        return False
    verbs = {order.verb for orders in readings if not game.is_anytime(seat.name, orders) for order in orders}
    present = game.present
    in_the_open = set() if present and present.secret_votes else {VOTE.name, UNVOTE.name}
    return bool(verbs - in_the_open or not readings) and is_in_play(game, seat)


def supersedes(game: LoadedGame, seat: Seat, later: Sequence[Order], readings: Sequence[Orders]) -> bool:
    """Whether later orders are meant in the place of a doubt, by their words and whatever the rules say."""

    def lasting(orders: Sequence[Order]) -> list[Order]:
        return [order for order in orders if not game.is_anytime(seat.name, [order])]

    if not (later := lasting(later)):
        return False
    doubts = list(filter(None, map(lasting, readings)))
    return (
        START_OVER in later
        or not doubts
        or any(not any(game.engine.stands_beside(order, later) for order in orders) for orders in doubts)
    )
