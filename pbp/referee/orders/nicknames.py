"""When a typed name that fitted nobody is settled, the game remembers it."""

import re

from parsers.orders.order import Order
from parsers.orders.reader import read_orders
from parsers.words import OwnWords
from pbp.referee.game.loaded import LoadedGame, with_nicknames
from pbp.referee.sources.threads import post_of
from pbp.store.nicknames import Nickname
from pbp.store.reviews import Review
from pbp.store.seats import Seat

LONGEST = 40
LONGEST_MESSAGE = 2000
"""It is read once for every name in the game."""
# These point at somebody else each time.
POINTER = re.compile(
    r"(?i)(an?|any(one|body)?|he|her|him|his|it|my|our|she|some(one|body)?"
    r"|that|the(ir|m|se|y)|this|those|us|whoever|your?)\b"
)


def learn(game: LoadedGame, seat: Seat, review: Review, chosen: tuple[Order, ...]) -> None:
    typed = review.nickname
    if not 0 < len(typed) <= LONGEST or POINTER.match(typed) or len(review.text) > LONGEST_MESSAGE:
        return
    grammar = game.grammar(seat)
    secret = {verb.name for verb in grammar.verbs if not verb.in_thread} & {order.verb for order in chosen}
    # If another player could use it, their receipt would show whom this secret order named.
    owner = seat.id if secret else None
    message = game.store.messages.get(review.message_id)
    in_thread = message.in_thread
    words = post_of(message).words if in_thread else OwnWords(message.text)
    for value in dict.fromkeys(name.value for names in grammar.vocabulary.values() for name in names):
        nickname = Nickname(game_id=game.id, seat_id=owner, typed=typed, value=value)
        if read_orders(words, with_nicknames(grammar, [nickname]), in_thread=in_thread).orders == chosen:
            game.store.nicknames.add(nickname)
            return
