"""People who ask to join a game, in private or in its thread."""

from collections.abc import Sequence
from contextlib import suppress

from parsers.forums import Post, PrivateMessage
from parsers.mail import Mail
from parsers.orders.order import Order
from parsers.requests import Ask, address_in, is_address, read_requests
from pbp.referee import Referee
from pbp.referee.game.keys import derive_key
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.signup import ADMIT, LEAVE
from pbp.referee.intake.senders import Sender, is_over, names_game
from pbp.referee.orders import reviews
from pbp.referee.outgoing import outbox
from pbp.referee.sources.private_messages import board_of
from pbp.store.messages import Message
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Seat, Standing

MOST_APPLICANTS = 100
LONGEST_NAME = 40


def newcomer_by_mail(
    referee: Referee, message: Message, mail: Mail, senders: Sequence[Sender]
) -> Seat | None:
    """Seats in the sign-up someone who asks to join."""
    envelope, text = mail.envelope, f"{mail.envelope.subject}\n{mail.words.text}"
    game = _game_asked_for(referee, message, text, senders)
    if game is None or envelope.dmarc == "fail" or not is_address(envelope.sender):
        return None
    # Some clients give the address as the name too, and a seat's name is public.
    name = (_asked_name(text) or envelope.sender_name or envelope.sender).partition("@")[0]
    return _add_seat(game, name, address=envelope.sender)


def newcomer_by_pm(
    referee: Referee, message: Message, pm: PrivateMessage, text: str, senders: Sequence[Sender]
) -> Seat | None:
    game = _game_asked_for(referee, message, text, senders, board_of(message))
    return _add_seat(game, pm.author, address="", forum_id=pm.author_id or "") if game else None


def newcomer_in_thread(game: LoadedGame, message: Message, post: Post) -> Seat | None:
    if not _takes(game, message, post.words.text):
        return None
    address, mailbox = address_in(post.words.text), game.referee.settings.address
    taken = address in (mailbox, *(seat.address for seat in game.seats()))
    address = address if mailbox and is_address(address) and not taken else ""
    if address or (post.author_id and (game.record.board or not game.engine.hidden_roles)):
        return _add_seat(game, post.author, address=address, forum_id=post.author_id or "")
    words = (
        game.say("join_by_mail", address=mailbox, game=game.name, name=post.author)
        if mailbox
        else game.say("join_as_a_member")
    )
    outbox.remark(game, post.author, game.say("remark", name=post.author, link=post.link, words=words))
    return None


def _game_asked_for(
    referee: Referee, message: Message, text: str, senders: Sequence[Sender], board: str = ""
) -> LoadedGame | None:
    """A player in another game must name this one."""
    if any(sender.answered or sender.seat is None for sender in senders):
        return None
    seated_in = {sender.seat.game_id for sender in senders if sender.seat}
    records = [
        r for r in referee.store.games.signing_up() if r.id not in seated_in and board in ("", r.board)
    ]
    if not records:
        return None
    in_a_game = any(not is_over(referee, game_id) for game_id in seated_in)
    named = [record for record in records if names_game(text, record.name)]
    games = []
    for record in named or ([] if in_a_game else records):
        with suppress(Exception):  # A broken sign-up takes nobody, and its own hold tells the GM.
            game = LoadedGame(referee, record)
            games += [game] if _takes(game, message, text) else []
    return games[0] if len(games) == 1 else None


def follow_up(game: LoadedGame, seat: Seat, message: Message) -> None:
    """Once an application counts, it goes to the GM. If it is withdrawn, so is the question."""
    if seat.standing is not Standing.JOINING:
        return
    asked = [r for r in game.open_reviews() if r.seat_id == seat.id and r.kind is ReviewKind.SIGNUP]
    if seat.name not in game.state.applicants:
        for review in asked:
            reviews.close(game, review, "withdrawn by the sender")
    elif not asked:
        why = game.say("why_signup", seat=seat)
        reviews.open_review(game, ReviewKind.SIGNUP, seat, message, why, [(Order(ADMIT.name),)])


def _takes(game: LoadedGame, message: Message, text: str) -> bool:
    in_time = game.record.created_at <= message.at <= game.phase.deadline
    if not (in_time and game.takes_newcomers) or len(game.seats()) >= MOST_APPLICANTS:
        return False
    reading = game.rulebook.own_reading(game.state, text)
    return reading is not None and any(order.verb != LEAVE.name for order in reading.orders)


def _asked_name(text: str) -> str:
    joins = [request for request in read_requests(text) if request.ask is Ask.JOIN]
    return joins[0].detail if joins else ""


def _add_seat(game: LoadedGame, wanted: str, *, address: str, forum_id: str = "") -> Seat:
    account = " ".join("".join(filter(str.isprintable, wanted)).split())[:LONGEST_NAME] or "Player"
    taken = {seat.name.casefold() for seat in game.store.seats.of_game(game.id)}
    names = (account, *(f"{account} {number}" for number in range(2, len(taken) + 3)))
    name = next(name for name in names if name.casefold() not in taken)
    seat = Seat(
        game_id=game.id,
        name=name,
        address=address,
        forum_account=account if forum_id or name == account else "",
        forum_id=forum_id,
        account_guessed=not forum_id,
        key=derive_key(game.record.secret, name),
        confirmed=not address,
    )
    return game.store.seats.add(seat)
