"""Powers over who sits where."""

from parsers.requests import is_address
from pbp.problem import Problem
from pbp.referee import notices, outbox, requests, reviews
from pbp.referee.founding import check_address
from pbp.referee.keys import derive_key
from pbp.referee.play import Play
from pbp.referee.powers import done
from pbp.referee.powers.orders import enter_move, seat_in_play
from pbp.store.moves import Remove
from pbp.store.records import Nickname, Purpose, Seat, Standing


def remove_player(play: Play, name: str) -> str:
    seat = seat_in_play(play, name)
    enter_move(play, Remove(seat.name))
    _drop_reviews(play, seat, "player removed")
    play.store.outbox.delete("seat_id = ? AND sent_at IS NULL AND error != ''", seat.id)
    outbox.mail(play, seat, Purpose.NEWS, play.say("removed", game=play.game.name))
    play.store.seats.update(seat, standing=Standing.REMOVED)
    return done(play, "remove", name=seat.name)


def replace_player(
    play: Play, name: str, newcomer: str, address: str, account: str = "", account_id: str = ""
) -> str:
    """The seat keeps its name, and answers to the newcomer's too. Someone on the waiting list leaves it."""
    seat, newcomer, address = seat_in_play(play, name), " ".join(newcomer.split()), address.strip().lower()
    if not newcomer:
        raise Problem("the new player needs a name.")
    if any(other.name.casefold() == newcomer.casefold() and other.id != seat.id for other in play.seats()):
        raise Problem(f"{newcomer} already plays in {play.game.name}.")
    waiting = "game_id = ? AND standing = ? AND address = ?"
    play.store.seats.update_all(waiting, play.game.id, Standing.WAITING, address, standing=Standing.REMOVED)
    _drop_reviews(play, seat, "player replaced")
    _readdress(play, seat, address)
    play.store.seats.update(
        seat,
        taken_over_by=newcomer,
        forum_account=account.strip(),
        forum_id=account_id,
        away_until=None,
        missed=[],
    )
    play.store.nicknames.add(Nickname(game_id=play.game.id, seat_id=None, typed=newcomer, value=seat.name))
    words = play.say(
        "take_over",
        newcomer=newcomer,
        name=seat.name,
        status=play.show("status", seat.name),
        examples=notices.examples_for(play, seat),
        thread=play.game.thread,
        history=requests.history(play, seat),
        deadline=outbox.deadline_line(play),
    )
    outbox.mail(play, seat, Purpose.LOOKUP, words, picture=play.picture(seat.name))
    outbox.tell_all(play, outbox.news(play, play.say("replaced", name=seat.name, newcomer=newcomer)))
    return done(play, "replace", name=seat.name, newcomer=newcomer)


def change_address(play: Play, name: str, address: str) -> str:
    seat = seat_in_play(play, name)
    _readdress(play, seat, address.strip().lower())
    outbox.mail(play, seat, Purpose.NEWS, play.say("new_key", deadline=outbox.deadline_line(play)))
    return done(play, "address", name=seat.name, address=seat.address)


def change_account(play: Play, name: str, account: str, account_id: str = "") -> str:
    """With no id, the first post by a member of that name gives it."""
    seat = seat_in_play(play, name)
    for other in play.seats():
        same = other.forum_account.casefold() == account.casefold() or (
            account_id and other.forum_id == account_id
        )
        if same and account and other.id != seat.id:
            raise Problem(f"{other.name} already posts as {account}.")
    play.store.seats.update(seat, forum_account=account, forum_id=account_id)
    return done(play, "account", name=seat.name, account=account)


def renew_key(play: Play, name: str) -> str:
    seat = seat_in_play(play, name)
    _readdress(play, seat, seat.address)
    outbox.mail(play, seat, Purpose.NEWS, play.say("new_key", deadline=outbox.deadline_line(play)))
    return done(play, "renew_key", name=seat.name)


def _readdress(play: Play, seat: Seat, address: str) -> None:
    """The old address and key stop working, and unsent mail follows the seat."""
    if not is_address(address):
        raise Problem(f'"{address}" is not a mail address.')
    check_address(play.referee, seat.name, address)
    taken = "game_id = ? AND address = ? AND id != ? AND standing != ?"
    if other := play.store.seats.first(taken, play.game.id, address, seat.id, Standing.REMOVED):
        raise Problem(f"{address} is {other.name}'s address.")
    key = derive_key(play.game.secret, seat.name, seat.key)
    for letter in play.store.outbox.all("seat_id = ? AND sent_at IS NULL", seat.id):
        tag = letter.tag.replace(seat.key, key)
        play.store.outbox.update(letter, recipient=address, tag=tag, retry_at=None, error="", attempts=0)
    play.store.seats.update(seat, address=address, key=key, bouncing=False, confirmed=True)


def _drop_reviews(play: Play, seat: Seat, outcome: str) -> None:
    for review in play.open_reviews():
        if review.seat_id == seat.id:
            reviews.close(play, review, outcome)
