"""Powers over who sits where."""

from parsers.requests import is_address
from pbp.problem import Problem
from pbp.referee.game.keys import derive_key
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.gm.new_game import check_address
from pbp.referee.gm.powers.orders import enter_move, seat_in_play
from pbp.referee.intake import requests
from pbp.referee.orders import reviews
from pbp.referee.outgoing import notices, outbox
from pbp.store.moves import Remove
from pbp.store.nicknames import Nickname
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat, Standing


def remove_player(game: LoadedGame, name: str) -> str:
    seat = seat_in_play(game, name)
    enter_move(game, Remove(seat.name))
    _drop_reviews(game, seat, "player removed")
    game.store.outbox.withdraw_failed(seat.id)
    outbox.mail(game, seat, Purpose.NEWS, game.say("removed", game=game.name))
    game.store.seats.update(seat, standing=Standing.REMOVED)
    return done(game, "remove", name=seat.name)


def replace_player(
    game: LoadedGame, name: str, newcomer: str, address: str, account: str = "", account_id: str = ""
) -> str:
    """The seat keeps its name, and answers to the newcomer's too. Someone on the waiting list leaves it."""
    seat, newcomer, address = seat_in_play(game, name), " ".join(newcomer.split()), address.strip().lower()
    if not newcomer:
        raise Problem("the new player needs a name.")
    if any(
        newcomer.casefold() in (other.name.casefold(), other.taken_over_by.casefold())
        for other in game.seats()
        if other.id != seat.id
    ):
        raise Problem(f"{newcomer} already plays in {game.name}.")
    _check_account(game, seat, account.strip(), account_id)
    for waiting in game.store.seats.of_game(game.id, Standing.WAITING):
        if waiting.address == address:
            game.store.seats.update(waiting, standing=Standing.REMOVED)
    _drop_reviews(game, seat, "player replaced")
    if seat.address not in ("", address):
        farewell = game.say("left_the_seat", game=game.name, name=seat.name, newcomer=newcomer)
        outbox.mail_outsider(game.referee, seat.address, farewell, "")
    _readdress(game, seat, address)
    game.store.seats.update(
        seat,
        taken_over_by=newcomer,
        forum_account=account.strip(),
        forum_id=account_id,
        away_until=None,
        missed=[],
        ready_in=None,
        quiet_since=game.now,
        prods=0,
    )
    game.store.nicknames.add(Nickname(game_id=game.id, seat_id=None, typed=newcomer, value=seat.name))
    words = game.say(
        "take_over",
        newcomer=newcomer,
        name=seat.name,
        status=game.show("status", seat.name),
        examples=notices.examples_for(game, seat),
        thread=game.thread,
        history=requests.history(game, seat),
        deadline=outbox.deadline_line(game),
    )
    outbox.mail(game, seat, Purpose.LOOKUP, words, picture=game.picture(seat.name))
    outbox.tell_all(game, outbox.news(game, game.say("replaced", name=seat.name, newcomer=newcomer)))
    return done(game, "replace", name=seat.name, newcomer=newcomer)


def change_address(game: LoadedGame, name: str, address: str) -> str:
    seat = seat_in_play(game, name)
    _readdress(game, seat, address.strip().lower())
    outbox.mail(game, seat, Purpose.NEWS, game.say("new_key", deadline=outbox.deadline_line(game)))
    return done(game, "address", name=seat.name, address=seat.address)


def change_account(game: LoadedGame, name: str, account: str, account_id: str = "") -> str:
    """With no id, the first post by a member of that name gives it."""
    seat = seat_in_play(game, name)
    _check_account(game, seat, account, account_id)
    game.store.seats.update(seat, forum_account=account, forum_id=account_id)
    return done(game, "account", name=seat.name, account=account)


def renew_key(game: LoadedGame, name: str) -> str:
    seat = seat_in_play(game, name)
    _readdress(game, seat, seat.address)
    outbox.mail(game, seat, Purpose.NEWS, game.say("new_key", deadline=outbox.deadline_line(game)))
    return done(game, "renew_key", name=seat.name)


def _check_account(game: LoadedGame, seat: Seat, account: str, account_id: str) -> None:
    for other in game.seats():
        same = other.forum_account.casefold() == account.casefold() or (
            account_id and other.forum_id == account_id
        )
        if same and account and other.id != seat.id:
            raise Problem(f"{other.name} already posts as {account}.")


def _readdress(game: LoadedGame, seat: Seat, address: str) -> None:
    """The old address and key stop working, and unsent mail follows the seat."""
    if not is_address(address):
        raise Problem(f'"{address}" is not a mail address.')
    check_address(game.referee, seat.name, address)
    for other in game.store.seats.at_address(address):
        if other.game_id == game.id and other.id != seat.id:
            raise Problem(f"{address} is {other.name}'s address.")
    key = derive_key(game.record.secret, seat.name, seat.key)
    for letter in game.store.outbox.unsent_to(seat.id):
        tag = letter.tag.replace(seat.key, key)
        game.store.outbox.update(letter, recipient=address, tag=tag, retry_at=None, error="", attempts=0)
    game.store.seats.update(seat, address=address, key=key, bouncing=False, confirmed=True)


def _drop_reviews(game: LoadedGame, seat: Seat, outcome: str) -> None:
    for review in game.open_reviews():
        if review.seat_id == seat.id:
            reviews.close(game, review, outcome)
