"""Reads a post."""

from parsers.forums import Post
from parsers.limits import Unreadable
from parsers.orders.reading import Reading
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import newcomers, players
from pbp.referee.intake.understanding import Reader, Said
from pbp.referee.orders import edits, standing
from pbp.referee.phases import conduct
from pbp.referee.sources.threads import first_seen, post_of, revision_of
from pbp.store.messages import Medium, Message
from pbp.store.seats import Seat, Standing


def author_of(game: LoadedGame, message: Message, post: Post) -> Seat | None:
    """By user id. A name serves only for a guest, or for a seat whose account's id is not yet known."""
    if message.medium is Medium.PASTE:
        return game.store.seats.get(message.seat_id)
    seats = game.store.seats.not_removed(game.id)
    if post.author_id:
        if seat := next((seat for seat in seats if seat.forum_id == post.author_id), None):
            return seat
        seats = [seat for seat in seats if not seat.forum_id]
    name = post.author.casefold()
    if seat := next((seat for seat in seats if _has_account(seat, post)), None):
        return seat
    # Nobody has said that this author is the player, so the player will be asked.
    seats = [seat for seat in seats if not (post.author_id and seat.forum_account)]
    return next((seat for seat in seats if (seat.taken_over_by or seat.name).casefold() == name), None)


def said_in(message: Message, post: Post, seat: Seat) -> Said:
    known = message.medium is Medium.PASTE or post.author_id == seat.forum_id or _is_first_seen(seat, post)
    return Said(post.words, authentic=(known and seat.confirmed) or message.vouched)


def read(referee: Referee, message: Message, reader: Reader) -> str:
    game, post = LoadedGame.load(referee, message.game_id), post_of(message)
    seat = author_of(game, message, post)
    if seat is None and message.medium is Medium.POST:
        seat = newcomers.newcomer_in_thread(game, message, post)
    if seat is None:
        return "onlooker"
    if _is_first_seen(seat, post):
        game.store.seats.update(seat, forum_id=post.author_id)
    if game.over or seat.standing is Standing.WAITING:
        return "onlooker"
    if post.fault:
        raise Unreadable(post.fault)
    game.store.messages.update(message, seat_id=seat.id, sender=post.author, text=post.words.text)
    if message.medium is Medium.EDIT:
        first = first_seen(game.store, game.record, post)
        was, now = readings_of_edit(game, seat, message, reader)
        return edits.judge(game, seat, message, first, was, now).value
    game.store.messages.update(message, phase_id=game.phase.id)
    said = said_in(message, post, seat)
    if said.authentic:
        conduct.note_post(game, seat, message)
    return players.take(game, seat, message, said, reader)


def readings_of_edit(game: LoadedGame, seat: Seat, edit: Message, reader: Reader) -> list[Reading]:
    """Of the post as it was, and as it is."""
    revision = revision_of(edit)
    context = standing.context_for(game, seat, first_seen(game.store, game.record, revision.now) or edit)

    def both() -> list[Reading]:
        return [
            game.read(seat, post.words, in_thread=True, context=context)
            for post in (revision.was, revision.now)
        ]

    return reader.kept(both, game, seat, edit)


def _has_account(seat: Seat, post: Post) -> bool:
    return bool(post.author) and seat.forum_account.casefold() == post.author.casefold()


def _is_first_seen(seat: Seat, post: Post) -> bool:
    """The seat's account was known only by name, and this post gives its id."""
    return bool(post.author_id) and not seat.forum_id and _has_account(seat, post)
