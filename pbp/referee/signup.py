"""People who ask to join a game, by mail or in its thread."""

from collections.abc import Sequence

from parsers.forums import Post
from parsers.mail import Mail
from parsers.orders.order import Order
from parsers.orders.reading import Reading
from parsers.requests import Ask, address_in, is_address, read_requests
from pbp.referee import Referee, outbox, reviews
from pbp.referee.keys import derive_key
from pbp.referee.lobby import ADMIT, APPLY, LEAVE, SHEET
from pbp.referee.play import Play
from pbp.referee.senders import Sender, names_game
from pbp.store.records import Matter, Message, Seat

MOST_APPLICANTS = 100
LONGEST_NAME = 40


def read_application(play: Play, text: str, subject: str = "") -> Reading:
    asks = {request.ask for request in read_requests(f"{subject}\n{text}")}
    if text.strip() and play.engine.read_entry(play.state.table, [text]).understood:
        return Reading((Order(SHEET.name, {"text": text}),))
    if Ask.LEAVE in asks:
        return Reading((Order(LEAVE.name),))
    return Reading((Order(APPLY.name),) if Ask.JOIN in asks else ())


def newcomer_by_mail(
    referee: Referee, message: Message, mail: Mail, senders: Sequence[Sender]
) -> Seat | None:
    """Seats in the sign-up someone who asks to join. A player in another game must name this one."""
    envelope, text = mail.envelope, f"{mail.envelope.subject}\n{mail.words.text}"
    if any(sender.answered or sender.seat is None for sender in senders) or not is_address(envelope.sender):
        return None
    seated_in = {sender.seat.game_id for sender in senders if sender.seat}
    signing_up = "id IN (SELECT game_id FROM phases WHERE number = 0 AND resolved_at IS NULL) AND NOT over"
    games = [game for game in referee.store.games.all(signing_up) if game.id not in seated_in]
    if not games:
        return None
    in_a_game = any(not referee.store.games.get(game_id).over for game_id in seated_in)
    named = [game for game in games if names_game(text, game)]
    plays = [Play(referee, game) for game in named or ([] if in_a_game else games)]
    plays = [play for play in plays if _takes(play, message, text)]
    if len(plays) != 1 or envelope.dmarc == "fail":
        return None
    # Some clients give the address as the name too, and a seat's name is public.
    name = (_asked_name(text) or envelope.sender_name or envelope.sender).partition("@")[0]
    return _add_seat(plays[0], name, address=envelope.sender)


def newcomer_in_thread(play: Play, message: Message, post: Post) -> Seat | None:
    if not play.in_signup or not _takes(play, message, post.words.text):
        return None
    address = address_in(post.words.text)
    taken = address in (play.referee.office.address, *(seat.address for seat in play.seats()))
    address = "" if taken or not is_address(address) else address
    if not address and (play.engine.hidden_roles or post.author_id is None):
        words = play.say(
            "join_by_mail", address=play.referee.office.address, game=play.game.name, name=post.author
        )
        outbox.remark(play, post.author, play.say("remark", name=post.author, link=post.link, words=words))
        return None
    return _add_seat(play, post.author, address=address, forum_id=post.author_id or "")


def follow_up(play: Play, seat: Seat, message: Message) -> None:
    """Once an application counts, it goes to the GM. If it is withdrawn, so is the question."""
    asked = [r for r in play.open_reviews() if r.seat_id == seat.id and r.matter is Matter.SIGNUP]
    if seat.name not in play.state.applicants:
        for review in asked:
            reviews.close(play, review, "withdrawn by the sender")
    elif not asked:
        why = play.say("why_signup", seat=seat)
        reviews.open_review(play, Matter.SIGNUP, seat, message, why, [(Order(ADMIT.name),)])


def _takes(play: Play, message: Message, text: str) -> bool:
    in_time = play.game.created_at <= message.at <= play.phase.deadline
    if not (in_time and play.state.open_to_all) or len(play.seats()) >= MOST_APPLICANTS:
        return False
    return any(order.verb != LEAVE.name for order in read_application(play, text).orders)


def _asked_name(text: str) -> str:
    joins = [request for request in read_requests(text) if request.ask is Ask.JOIN]
    return joins[0].detail if joins else ""


def _add_seat(play: Play, wanted: str, *, address: str, forum_id: str = "") -> Seat:
    account = " ".join("".join(filter(str.isprintable, wanted)).split())[:LONGEST_NAME] or "Player"
    taken = {seat.name.casefold() for seat in play.store.seats.all("game_id = ?", play.game.id)}
    names = (account, *(f"{account} {number}" for number in range(2, len(taken) + 3)))
    name = next(name for name in names if name.casefold() not in taken)
    seat = Seat(
        game_id=play.game.id,
        name=name,
        address=address,
        forum_account=account if forum_id or name == account else "",
        forum_id=forum_id,
        key=derive_key(play.game.secret, name),
        confirmed=not address,
    )
    return play.store.seats.add(seat)
