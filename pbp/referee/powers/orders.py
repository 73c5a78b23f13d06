"""Powers over what is ordered and said."""

from datetime import datetime

import msgspec
from markupsafe import Markup

from engines.events import Refused
from parsers.forums import Post
from parsers.markup import words_of_bbcode
from pbp.problem import Problem
from pbp.referee import deadlines, outbox, queue, receipts, reviews, rulings, settling
from pbp.referee.play import Play
from pbp.referee.powers import done, require_running
from pbp.referee.receipts import Fate, Verdict
from pbp.store.moves import Cancel, Decree, Move, Orders
from pbp.store.records import Medium, Message, Seat, Standing
from pbp.texts.plain import plain


def enter_order(play: Play, name: str, text: str) -> str:
    seat = seat_in_play(play, name)
    orders = settling.read_for(play, seat, text)
    words, private = play.in_words(seat, orders), enter_move(play, Orders(seat.name, orders))
    reviews.close_overtaken(play, seat)
    receipts.answer(
        play, seat, None, Verdict(Fate.COUNTED, play.say("entered_for_you", orders=words), private)
    )
    return done(play, "order", name=seat.name, orders=words)


def cancel_orders(play: Play, name: str) -> str:
    seat = seat_in_play(play, name)
    enter_move(play, Cancel(seat.name))
    receipts.answer(play, seat, None, Verdict(Fate.REFUSED, play.say("cancelled_for_you")))
    return done(play, "cancel", name=seat.name)


def paste_post(play: Play, name: str, text: str, at: datetime | None = None) -> str:
    """For a thread that can't be read: the post is taken as if it had been found there."""
    seat, at = seat_in_play(play, name), at or play.now
    if at > play.now:
        raise Problem(f"{play.when(at)} is still to come.")
    post = Post(id="", author=seat.name, author_id=None, posted_at=at, words=words_of_bbcode(text))
    uid = f"paste {play.store.messages.count('1')}"
    raw = msgspec.json.encode(post)
    play.store.messages.add(
        Message(uid=uid, medium=Medium.PASTE, at=at, raw=raw, game_id=play.game.id, seat_id=seat.id)
    )
    return done(play, "paste", name=seat.name, at=play.when(at))


def decree(play: Play, text: str) -> str:
    """A ruling that nobody asked for: narration, with effects in brackets."""
    require_running(play)
    grammar = rulings.effects_grammar(play)
    ruling = rulings.read_ruling(text, grammar)
    enter_move(play, Decree(ruling))
    return done(play, "decree", ruling=rulings.in_words(ruling, grammar))


def announce(play: Play, text: str) -> str:
    if not text.strip():
        raise Problem("the announcement is empty.")
    words = play.say("announcement", text=text.strip(), deadline=outbox.deadline_line(play))
    outbox.tell_all(play, words, mail_too=True)
    return done(play, "announce", text=text.strip())


def prod(play: Play, name: str | None = None) -> str:
    """Reminds one player, or all who still owe an order."""
    require_running(play)
    seats = [seat_in_play(play, one) for one in ([name] if name else sorted(play.waiting_for))]
    for seat in seats:
        deadlines.remind(play, seat)
    return done(play, "prod", count=len(seats))


def seat_in_play(play: Play, name: str) -> Seat:
    require_running(play)
    seat = play.seat(name)
    if seat.standing not in (Standing.PLAYING, Standing.JOINING):
        raise Problem(f"{seat.name} is not playing in {play.game.name}.")
    return seat


def enter_move(play: Play, move: Move) -> list[Markup]:
    try:
        return queue.enter(play, queue.gm_input(play, move))
    except Refused as refusal:
        raise Problem(plain(play.tell(refusal.note))) from None
