"""Reads a post for orders."""

from parsers.forums import Post
from parsers.limits import Unreadable
from parsers.orders.reader import read_orders
from parsers.orders.reading import Reading
from parsers.requests import Ask, read_requests
from parsers.words import OwnWords
from pbp.referee import Referee, outbox, receipts, requests, reviews, signup
from pbp.referee.orders import Case, judge, readings_of
from pbp.referee.play import Play
from pbp.referee.receipts import Fate
from pbp.referee.threads import change_of, post_of, uid_of
from pbp.store.records import Matter, Medium, Message, Progress, Seat, Standing


def author_of(play: Play, post: Post) -> Seat | None:
    """By user id. A name serves only until the account's id is known, and for a guest, who must confirm."""
    seats = play.store.seats.all("game_id = ? AND standing != ?", play.game.id, Standing.REMOVED)
    name = post.author.casefold()
    if not post.author_id:
        return next((s for s in seats if name in (s.forum_account.casefold(), s.name.casefold())), None)
    seat = next((seat for seat in seats if seat.forum_id == post.author_id), None)
    if seat is None and (
        seat := next((s for s in seats if not s.forum_id and s.forum_account.casefold() == name), None)
    ):
        play.store.seats.update(seat, forum_id=post.author_id)
    return seat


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
        return _read_edit(play, seat, message)
    known = (bool(post.author_id) or message.medium is Medium.PASTE) and seat.confirmed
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


def _read_edit(play: Play, seat: Seat, edit: Message) -> str:
    """The text first seen stands. If the change is to an order, the GM is shown both versions."""
    change = change_of(edit)
    first = play.store.messages.first("uid = ?", uid_of(play.game.id, change.post))
    deleted = change.kind == "deleted"
    now = _reading(play, seat, OwnWords("") if deleted else change.post.words)
    was = _reading(play, seat, (post_of(first) if first else change.before or change.post).words)
    if readings_of(now) == readings_of(was) and now.is_talk == was.is_talk:
        return Fate.TALK.value
    if first is None or first.phase_id != play.phase.id or first.progress is not Progress.DONE:
        if not now.is_talk:
            words = play.say("edit_too_late")
            outbox.remark(play, seat.name, play.say("remark", name=seat.name, link=edit.link, words=words))
        return Fate.REFUSED.value
    for review in play.open_reviews():
        if review.message_id == first.id and review.matter is Matter.EDIT:
            reviews.close(play, review, "changed again")
    why = play.say("why_edit", deleted=deleted, text=edit.text)
    reviews.open_review(play, Matter.EDIT, seat, first, why, [first.orders, *(readings_of(now) or [()])])
    reviews.close_overtaken(play, seat)
    words = play.say("edit_with_the_gm", deleted=deleted)
    outbox.remark(play, seat.name, play.say("remark", name=seat.name, link=edit.link, words=words))
    return Fate.UNSURE.value
