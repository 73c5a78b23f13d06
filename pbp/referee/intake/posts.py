"""Reads a post for orders."""

from parsers.forums import Post
from parsers.limits import Unreadable
from parsers.requests import Ask, read_requests
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import newcomers, requests
from pbp.referee.orders import edits
from pbp.referee.orders.admission import Case, judge
from pbp.referee.outgoing import outbox, receipts
from pbp.referee.outgoing.receipts import VerdictKind
from pbp.referee.phases import conduct
from pbp.referee.sources.threads import post_of, revision_of
from pbp.store.messages import Medium, Message
from pbp.store.seats import Seat, Standing


def author_of(game: LoadedGame, post: Post) -> Seat | None:
    """By user id. A name serves only for a guest, or for a seat whose account's id is not yet known."""
    seats = game.store.seats.not_removed(game.id)
    if post.author_id:
        if seat := next((seat for seat in seats if seat.forum_id == post.author_id), None):
            return seat
        seats = [seat for seat in seats if not seat.forum_id]
    name = post.author.casefold()
    if seat := next((seat for seat in seats if name and seat.forum_account.casefold() == name), None):
        if post.author_id:
            game.store.seats.update(seat, forum_id=post.author_id)
        return seat
    # Nobody has said that this author is the player, so the player will be asked.
    seats = [seat for seat in seats if not (post.author_id and seat.forum_account)]
    return next((seat for seat in seats if (seat.taken_over_by or seat.name).casefold() == name), None)


def read(referee: Referee, message: Message) -> str:
    game, post = LoadedGame.load(referee, message.game_id), post_of(message)
    seat = game.store.seats.get(message.seat_id) if message.medium is Medium.PASTE else author_of(game, post)
    if seat is None and message.medium is Medium.POST:
        seat = newcomers.newcomer_in_thread(game, message, post)
    if seat is None or seat.standing is Standing.WAITING or game.over:
        return "onlooker"
    if post.fault:
        raise Unreadable(post.fault)
    game.store.messages.update(message, seat_id=seat.id, sender=post.author, text=post.words.text)
    if message.medium is Medium.EDIT:
        was, now = (game.read(seat, each.words, in_thread=True) for each in (revision_of(message).was, post))
        return edits.judge(game, seat, message, was, now).value
    if message.vouched and post.author_id and not seat.forum_id:
        game.store.seats.update(seat, forum_account=post.author, forum_id=post.author_id)
    known = (post.author_id == seat.forum_id or message.medium is Medium.PASTE) and seat.confirmed
    if known:
        conduct.note_post(game, seat, message)
    case = Case(game, seat, message, game.read(seat, post.words, in_thread=True), known)
    verdict = None if case.reading.is_talk else judge(case)
    game.store.messages.update(message, phase_id=game.phase.id)
    if verdict and verdict.kind is VerdictKind.COUNTED:
        newcomers.follow_up(game, seat, message)
    if verdict:
        receipts.answer(game, seat, message, verdict)
    if known and game.policy.early_end and (verdict is None or verdict.kind is VerdictKind.COUNTED):
        asked = [r for r in read_requests(post.words.text) if r.ask in (Ask.READY, Ask.NOT_READY)]
        for words in requests.serve(case, asked, orders_stand=True):
            outbox.remark(game, seat.name, game.say("remark", name=seat.name, link=post.link, words=words))
    return verdict.kind.value if verdict else VerdictKind.TALK.value
