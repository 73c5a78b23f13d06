"""Powers over what is ordered and said."""

from datetime import datetime

import msgspec
from markupsafe import Markup

from engines.events import Refused
from parsers.forums import Post
from parsers.markup import words_of_bbcode
from pbp.problem import Problem
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.game.log import done
from pbp.referee.gm.powers import require_running
from pbp.referee.orders import queue, reviews, rulings, settling
from pbp.referee.outgoing import outbox, receipts, reminders
from pbp.referee.outgoing.receipts import Verdict, VerdictKind
from pbp.store.messages import Medium, Message
from pbp.store.moves import Cancel, Decree, Move, Orders
from pbp.store.seats import Seat, Standing
from pbp.texts.plain import plain


def enter_order(game: LoadedGame, name: str, text: str) -> str:
    seat = seat_in_play(game, name)
    orders = settling.read_for(game, seat, text)
    words, private = game.in_words(seat, orders), enter_move(game, Orders(seat.name, orders))
    reviews.close_overtaken(game, seat)
    receipts.answer(
        game, seat, None, Verdict(VerdictKind.COUNTED, game.say("entered_for_you", orders=words), private)
    )
    return done(game, "order", name=seat.name, orders=words)


def cancel_orders(game: LoadedGame, name: str) -> str:
    seat = seat_in_play(game, name)
    enter_move(game, Cancel(seat.name))
    receipts.answer(game, seat, None, Verdict(VerdictKind.REFUSED, game.say("cancelled_for_you")))
    return done(game, "cancel", name=seat.name)


def paste_post(game: LoadedGame, name: str, text: str, at: datetime | None = None) -> str:
    """For a thread that can't be read: the post is taken as if it had been found there."""
    seat, at = seat_in_play(game, name), at or game.now
    if at > game.now:
        raise Problem(f"{game.when(at)} is still to come.")
    post = Post(id="", author=seat.name, author_id=None, posted_at=at, words=words_of_bbcode(text))
    uid = f"paste {game.store.messages.count()}"
    raw = msgspec.json.encode(post)
    game.store.messages.add(
        Message(uid=uid, medium=Medium.PASTE, at=at, raw=raw, game_id=game.id, seat_id=seat.id)
    )
    return done(game, "paste", name=seat.name, at=game.when(at))


def decree(game: LoadedGame, text: str) -> str:
    """A ruling that nobody asked for: narration, with effects in brackets."""
    require_running(game)
    grammar = rulings.effects_grammar(game)
    ruling = rulings.read_ruling(game, text, grammar)
    enter_move(game, Decree(ruling))
    return done(game, "decree", ruling=rulings.in_words(ruling, grammar))


def announce(game: LoadedGame, text: str) -> str:
    if not text.strip():
        raise Problem("the announcement is empty.")
    words = game.say("announcement", text=text.strip(), deadline=outbox.deadline_line(game))
    outbox.tell_all(game, words, privately_too=True)
    return done(game, "announce", text=text.strip())


def prod(game: LoadedGame, name: str | None = None, reason: str = "") -> str:
    """Reminds one player, or all who still owe an order."""
    require_running(game)
    if (closes_at := game.closes_at) and closes_at <= game.now:
        raise Problem(f"{game.phase.name} has closed, so there is nothing to remind anyone of.")
    seats = [seat_in_play(game, one) for one in ([name] if name else sorted(game.waiting_for))]
    for seat in seats:
        if game.is_out(seat):
            raise Problem(f"{seat.name} is out of the game, and owes no order.")
        reminders.remind(game, seat, reason)
    done(game, "prod", reason, macro="did_prod_names", names=[seat.name for seat in seats])
    return plain(game.say("did_prod", count=len(seats)))


def seat_in_play(game: LoadedGame, name: str) -> Seat:
    require_running(game)
    seat = game.player(name)
    if seat.standing not in (Standing.PLAYING, Standing.JOINING):
        raise Problem(f"{seat.name} is not playing in {game.name}.")
    return seat


def enter_move(game: LoadedGame, move: Move) -> list[Markup]:
    if game.present is None:
        raise Problem(f"{game.name} has reached its end, and only waits for its last report.")
    try:
        return queue.enter(game, queue.gm_input(game, move))
    except Refused as refusal:
        raise Problem(plain(game.tell(refusal.note))) from None
