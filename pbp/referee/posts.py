"""Reads a post for orders."""

from parsers.forums import Post
from parsers.limits import Unreadable
from parsers.orders.reader import read_orders
from parsers.orders.reading import Reading
from parsers.requests import Ask, read_requests
from parsers.words import OwnWords
from pbp.referee import Referee, edits, outbox, receipts, requests, signup
from pbp.referee.orders import Case, judge
from pbp.referee.play import Play
from pbp.referee.receipts import Fate
from pbp.referee.threads import post_of, revision_of
from pbp.store.records import Medium, Message, Seat, Standing


def author_of(play: Play, post: Post) -> Seat | None:
    """By user id. A name serves only for a guest, or for a seat whose account's id is not yet known."""
    seats = play.store.seats.all("game_id = ? AND standing != ?", play.game.id, Standing.REMOVED)
    if post.author_id:
        if seat := next((seat for seat in seats if seat.forum_id == post.author_id), None):
            return seat
        seats = [seat for seat in seats if not seat.forum_id]
    name = post.author.casefold()
    if seat := next((seat for seat in seats if name and seat.forum_account.casefold() == name), None):
        if post.author_id:
            play.store.seats.update(seat, forum_id=post.author_id)
        return seat
    # Nobody has said that this author is the player, so the player will be asked.
    seats = [seat for seat in seats if not (post.author_id and seat.forum_account)]
    return next((seat for seat in seats if (seat.taken_over_by or seat.name).casefold() == name), None)


def read(referee: Referee, message: Message) -> str:
    play, post = Play.load(referee, message.game_id), post_of(message)
    seat = play.store.seats.get(message.seat_id) if message.medium is Medium.PASTE else author_of(play, post)
    if seat is None and message.medium is Medium.POST:
        seat = signup.newcomer_in_thread(play, message, post)
    if seat is None or seat.standing is Standing.WAITING or play.game.over:
        return "onlooker"
    if post.fault:
        raise Unreadable(post.fault)
    play.store.messages.update(message, seat_id=seat.id, sender=post.author, text=post.words.text)
    if message.medium is Medium.EDIT:
        was, now = (_reading(play, seat, each.words) for each in (revision_of(message).was, post))
        return edits.judge(play, seat, message, was, now).value
    if message.vouched and post.author_id and not seat.forum_id:
        play.store.seats.update(seat, forum_account=post.author, forum_id=post.author_id)
    known = (post.author_id == seat.forum_id or message.medium is Medium.PASTE) and seat.confirmed
    case = Case(play, seat, message, _reading(play, seat, post.words), known)
    verdict = None if case.reading.is_talk else judge(case)
    play.store.messages.update(message, phase_id=play.phase.id)
    if verdict and verdict.fate is Fate.COUNTED and play.in_signup:
        signup.follow_up(play, seat, message)
    if verdict:
        receipts.answer(play, seat, message, verdict)
    if known and play.policy.early_end and (verdict is None or verdict.fate is Fate.COUNTED):
        asked = [r for r in read_requests(post.words.text) if r.ask in (Ask.READY, Ask.NOT_READY)]
        for words in requests.serve(case, asked, orders_stand=True):
            outbox.remark(play, seat.name, play.say("remark", name=seat.name, link=post.link, words=words))
    return verdict.fate.value if verdict else Fate.TALK.value


def _reading(play: Play, seat: Seat, words: OwnWords) -> Reading:
    if play.in_signup:
        return signup.read_application(play, words.text)
    return read_orders(words, play.grammar(seat), in_thread=True)
