"""Queues what is to be sent, in the transaction that causes it. A mail's first line is its title."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from markupsafe import Markup

from engines.events import PUBLIC, Event
from parsers.orders.order import Order
from pbp.referee import Referee
from pbp.referee.keys import Tag, derive_key, gm_key
from pbp.referee.play import Play
from pbp.store.records import Medium, Message, Outgoing, Purpose, Remark, Seat
from pbp.texts.plain import plain

RANKS = {purpose: rank for rank, purpose in enumerate(Purpose)}


def paragraphs(parts: Iterable[str]) -> Markup:
    return Markup("\n\n").join(part for part in parts if part)


def mail(
    play: Play,
    seat: Seat,
    purpose: Purpose,
    words: str,
    *,
    in_reply_to: str = "",
    picture: bytes | None = None,
    answer: Order | None = None,
    review_ids: tuple[int, ...] = (),
) -> None:
    """Mail goes only to the seat's registered address. With none, it is kept for the GM to read out."""
    play.store.seats.update(seat, mails=seat.mails + 1)
    letter = _letter(play.referee, purpose, seat.address, Tag(seat.key, str(seat.mails)), words)
    letter.title = f"[{play.game.name}] {letter.title}"
    letter.game_id, letter.seat_id, letter.phase_id = play.game.id, seat.id, play.phase.id
    letter.in_reply_to, letter.picture = in_reply_to, picture
    letter.answer, letter.review_ids = answer, review_ids
    play.store.outbox.add(letter)


def mail_gm(
    referee: Referee, words: str, *, review_ids: tuple[int, ...] = (), picture: bytes | None = None
) -> None:
    address = referee.office.gm_address
    number = int(referee.store.recall("mails to gm") or 0) + 1
    referee.store.remember("mails to gm", str(number))
    letter = _letter(referee, Purpose.GM, address, Tag(gm_key(referee), str(number)), words)
    letter.review_ids, letter.picture = review_ids, picture
    referee.store.outbox.add(letter)


def mail_outsider(referee: Referee, address: str, words: str, in_reply_to: str) -> None:
    """To an address that belongs to no one seat. Its tag opens nothing."""
    tag = Tag(derive_key(referee.new_secret(), address, referee.clock().isoformat()), "0")
    letter = _letter(referee, Purpose.SHRUG, address, tag, words)
    letter.in_reply_to = in_reply_to
    referee.store.outbox.add(letter)


def sent_lately(referee: Referee, address: str, purpose: Purpose, period: timedelta) -> int:
    where = "recipient = ? AND purpose = ? AND created_at > ?"
    return referee.store.outbox.count(where, address, purpose, referee.clock() - period)


def post(play: Play, purpose: Purpose, words: str) -> None:
    """Posts in the thread, with the answers that were kept for the bot's next post."""
    remarks = play.store.remarks.all("game_id = ? ORDER BY id", play.game.id)
    play.store.remarks.delete("game_id = ?", play.game.id)
    body = play.say(
        "post",
        words=words,
        noted=[Markup(remark.text) for remark in remarks if remark.routine],
        remarks=[Markup(remark.text) for remark in remarks if not remark.routine],
    )
    play.store.outbox.add(
        Outgoing(
            medium=Medium.POST,
            purpose=purpose,
            rank=RANKS[purpose],
            game_id=play.game.id,
            phase_id=play.phase.id,
            recipient=play.game.thread,
            title=f"[{play.game.name}] {play.phase.name}",
            body=str(body),
            created_at=play.now,
        )
    )


def remark(play: Play, name: str, words: str, *, routine: bool = False, about: Message | None = None) -> None:
    """It takes the place of an answer about the same message that has not been posted yet."""
    message_id = about.id if about else None
    play.store.remarks.delete("game_id = ? AND (text = ? OR message_id = ?)", play.game.id, words, message_id)
    play.store.remarks.add(
        Remark(game_id=play.game.id, seat=name, text=str(words), routine=routine, message_id=message_id)
    )
    play.wake()


def tell_all(play: Play, words: str, purpose: Purpose = Purpose.NEWS, *, mail_too: bool = False) -> None:
    """Public words go in the thread, or to each player where there is none."""
    if play.game.thread:
        post(play, purpose, words)
    if mail_too or not play.game.thread:
        for seat in play.seats():
            if seat.address and seat.confirmed:
                mail(play, seat, purpose, words)


def deadline_line(play: Play) -> Markup:
    """What every mail to a player ends with."""
    phase, closes_at = play.phase, play.closes_at
    return play.say(
        "deadline",
        phase=phase.name,
        deadline=play.when(phase.deadline),
        over=play.game.over,
        paused=play.game.paused_at is not None,
        closed=closes_at is not None and closes_at <= play.now,
    )


def news(play: Play, words: str) -> Markup:
    return play.say("news", phase=play.phase.name, words=words, deadline=deadline_line(play))


def publish(play: Play, events: Sequence[Event]) -> None:
    """Sends events that happen between deadlines, each to its audience alone."""
    for audience in dict.fromkeys(event.to for event in events if event.answer is None):
        words = paragraphs(play.tell(e.note) for e in events if e.to == audience and e.answer is None)
        if isinstance(audience, str):
            mail(play, play.seat(audience), Purpose.RELAY, news(play, words))
        elif audience is PUBLIC:
            tell_all(play, news(play, words))
        else:
            mail_gm(play.referee, play.say("gm_news", game=play.game.name, words=words))
    relay_answerable(play, events)


def relay_answerable(play: Play, events: Sequence[Event]) -> None:
    """Each gets a mail of its own, so that a reply can mean only one of them."""
    for event in events:
        if event.answer and isinstance(event.to, str):
            words = play.say("answerable", words=play.tell(event.note), deadline=deadline_line(play))
            mail(play, play.seat(event.to), Purpose.RELAY, words, answer=event.answer)


def _letter(referee: Referee, purpose: Purpose, address: str, tag: Tag, words: str) -> Outgoing:
    text = plain(words)
    return Outgoing(
        medium=Medium.MAIL,
        purpose=purpose,
        rank=RANKS[purpose],
        recipient=address,
        tag=str(tag),
        title=text.partition("\n")[0],
        body=text,
        created_at=referee.clock(),
    )
