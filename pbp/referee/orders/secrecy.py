"""When a doubt must hold a deadline untried, since to try it against the game would show a secret."""

from collections.abc import Sequence

from engines.voting import UNVOTE, VOTE
from parsers.orders.order import Orders
from pbp.referee.game.loaded import LoadedGame
from pbp.store.seats import Seat, Standing


def is_in_play(game: LoadedGame, seat: Seat) -> bool:
    """In any game, what such a seat may order can be a secret: its role, its stores, or what it has seen."""
    present = game.present if game.rulebook.has_secrets and seat.standing is Standing.PLAYING else None
    return present is not None and seat.name not in present.out


def turns_on_a_secret(game: LoadedGame, seat: Seat, readings: Sequence[Orders]) -> bool:
    """Most games count votes in the open, and an order that belongs to no phase holds none."""
    if not game.engine.hidden_roles:
        return False
    verbs = {order.verb for orders in readings if not game.is_anytime(seat.name, orders) for order in orders}
    present = game.present
    in_the_open = set() if present and present.secret_votes else {VOTE.name, UNVOTE.name}
    return bool(verbs - in_the_open) and is_in_play(game, seat)
