"""Reads the change to a private message, or to a post in a team's thread."""

from parsers.orders.reading import Reading
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import team_posts
from pbp.referee.intake.understanding import Reader
from pbp.referee.orders import edits, standing
from pbp.referee.outgoing.receipts import VerdictKind
from pbp.referee.sources.threads import revision_of
from pbp.store.messages import Medium, Message
from pbp.store.seats import Seat


def read(referee: Referee, edit: Message, reader: Reader) -> str:
    game, revision = LoadedGame.load(referee, edit.game_id), revision_of(edit)
    first = _first_of(game, edit)
    if first is None or first.seat_id is None or game.over:
        return "onlooker"
    seat = game.store.seats.get(first.seat_id)
    if seat.forum_id != revision.was.author_id or game.is_anytime(seat.name, first.orders):
        return VerdictKind.TALK.value  # It has been passed on, or its writer has left the seat.
    game.store.messages.update(edit, seat_id=seat.id, sender=first.sender, text=revision.now.words.text)
    was, now = _readings(game, seat, first, edit, reader)
    return edits.judge(game, seat, edit, first, was, now).value


def read_ahead(game: LoadedGame, edit: Message, reader: Reader) -> None:
    if (first := _first_of(game, edit)) and first.seat_id:
        _readings(game, game.store.seats.get(first.seat_id), first, edit, reader)


def _first_of(game: LoadedGame, edit: Message) -> Message | None:
    return game.store.messages.with_uid(edit.uid.partition(" changed ")[0])


def _readings(game: LoadedGame, seat: Seat, first: Message, edit: Message, reader: Reader) -> list[Reading]:
    revision = revision_of(edit)

    def both() -> list[Reading]:
        return [
            team_posts.reading_of(game, seat, first, each.words)
            if first.medium is Medium.TEAM_POST
            else game.read(seat, each.words, context=standing.context_for(game, seat, first))
            for each in (revision.was, revision.now)
        ]

    return reader.kept(both, game, seat, edit)
