"""Powers over who sits where."""

from parsers.requests import is_address
from pbp.problem import Problem
from pbp.referee.game.addresses import medium_of
from pbp.referee.game.keys import derive_key
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.gm.new_game import check_account, check_address
from pbp.referee.gm.powers.orders import enter_move, seat_in_play
from pbp.referee.intake import letters, requests
from pbp.referee.orders import reviews
from pbp.referee.outgoing import notices, outbox
from pbp.store.messages import Medium, Progress
from pbp.store.moves import Remove
from pbp.store.nicknames import Nickname
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat, Standing


def remove_player(game: LoadedGame, name: str) -> str:
    """From the game, or from its waiting list."""
    seat = game.player(name)
    if seat.standing is not Standing.WAITING:
        enter_move(game, Remove(seat_in_play(game, name).name))
    _drop_what_waits(game, seat, "player removed")
    game.store.outbox.withdraw_failed(seat.id)
    outbox.write_to(game, seat, Purpose.NEWS, game.say("removed", game=game.name))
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
    letters.leave_with_their_writer(game, seat)
    for waiting in game.store.seats.of_game(game.id, Standing.WAITING):
        if (address and waiting.address == address) or (account_id and waiting.forum_id == account_id):
            game.store.seats.update(waiting, standing=Standing.REMOVED)
            for letter in game.store.letters.of_holder(waiting.id):
                game.store.letters.update(letter, seat_id=seat.id)
    _drop_what_waits(game, seat, "player replaced")
    if address or not (game.record.board and account_id):
        _check_address(game, seat, address)
    former = game.address_of(seat)
    _set_account(game, seat, account.strip(), account_id)
    game.store.seats.update(seat, address=address, channel=Medium.MAIL, confirmed=True)
    if former not in ("", *(game.address_of(seat, way) for way in (Medium.MAIL, Medium.PM))):
        farewell = game.say("left_the_seat", game=game.name, name=seat.name, newcomer=newcomer)
        outbox.write_to_outsider(game.referee, former, farewell)
    _renew(game, seat)
    game.store.seats.update(
        seat,
        taken_over_by=newcomer,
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
    outbox.write_to(game, seat, Purpose.LOOKUP, words, picture=game.picture(seat.name), as_a_result=True)
    outbox.tell_all(game, outbox.news(game, game.say("replaced", name=seat.name, newcomer=newcomer)))
    return done(game, "replace", name=seat.name, newcomer=newcomer)


def change_address(game: LoadedGame, name: str, address: str) -> str:
    seat, address = seat_in_play(game, name), address.strip().lower()
    if address == "none" and medium_of(game.address_of(seat, Medium.PM)) is Medium.PM:
        address = ""
    else:
        _check_address(game, seat, address)
    game.store.seats.update(seat, address=address, channel=Medium.MAIL, confirmed=True)
    _renew(game, seat)
    words = game.say("new_key" if address else "by_pm_from_now", deadline=outbox.deadline_line(game))
    outbox.write_to(game, seat, Purpose.NEWS, words)
    return done(game, "address", name=seat.name, address=address or "none")


def change_account(game: LoadedGame, name: str, account: str, account_id: str = "") -> str:
    """With no id, the first post by a member of that name gives it."""
    seat = seat_in_play(game, name)
    _check_account(game, seat, account, account_id)
    was_reached, former = game.can_reach(seat), game.address_of(seat, Medium.PM)
    _set_account(game, seat, account, account_id)
    if was_reached and game.engine.hidden_roles and not game.can_reach(seat):
        raise Problem(f'the forum has no member called "{account}", and {seat.name} has no other address.')
    if game.address_of(seat, Medium.PM) != former:
        _forward_unsent(game, seat, seat.key)
    return done(game, "account", name=seat.name, account=account)


def renew_key(game: LoadedGame, name: str) -> str:
    seat = seat_in_play(game, name)
    if not (seat.address and game.referee.settings.address):
        raise Problem(f"{seat.name} gets no mail, and so has no key that could leak.")
    game.store.seats.update(seat, confirmed=True)
    _renew(game, seat)
    if medium_of(game.address_of(seat)) is Medium.MAIL:
        outbox.write_to(game, seat, Purpose.NEWS, game.say("new_key", deadline=outbox.deadline_line(game)))
    return done(game, "renew_key", name=seat.name)


def _check_account(game: LoadedGame, seat: Seat, account: str, account_id: str) -> None:
    check_account(game.referee, seat.name, game.record.board, account_id)
    for other in game.seats():
        same = other.forum_account.casefold() == account.casefold() or (
            account_id and other.forum_id == account_id
        )
        if same and account and other.id != seat.id:
            raise Problem(f"{other.name} already posts as {account}.")


def _set_account(game: LoadedGame, seat: Seat, account: str, account_id: str) -> None:
    game.store.seats.update(seat, forum_account=account, forum_id=account_id, account_guessed=False)


def _check_address(game: LoadedGame, seat: Seat, address: str) -> None:
    if not game.referee.settings.address:
        raise Problem("pbp has no mailbox, so a player needs an account that the forum knows.")
    if not address and game.record.board:
        raise Problem("give a mail address, or an account that the forum knows.")
    if not is_address(address):
        raise Problem(f'"{address}" is not a mail address.')
    check_address(game.referee, seat.name, address)
    for other in game.store.seats.at_address(address):
        if other.game_id == game.id and other.id != seat.id:
            raise Problem(f"{address} is {other.name}'s address.")


def _renew(game: LoadedGame, seat: Seat) -> None:
    """The old key stops working."""
    old = seat.key
    game.store.seats.update(seat, key=derive_key(game.record.secret, seat.name, old))
    _forward_unsent(game, seat, old)


def _forward_unsent(game: LoadedGame, seat: Seat, old_key: str) -> None:
    """What has yet to be sent follows the seat."""
    for letter in game.store.outbox.unsent_to(seat.id):
        outbox.redirect(game.store, letter, game.address_of(seat), letter.tag.replace(old_key, seat.key))
    game.store.seats.update(seat, bouncing=False)


def _drop_what_waits(game: LoadedGame, seat: Seat, outcome: str) -> None:
    for review in game.open_reviews():
        if review.seat_id == seat.id:
            reviews.close(game, review, outcome)
    for message in game.store.messages.parked(game.id):
        if message.seat_id == seat.id:  # read again, it would be a stranger's
            game.store.messages.update(message, progress=Progress.DONE, orders=(), outcome=outcome)
