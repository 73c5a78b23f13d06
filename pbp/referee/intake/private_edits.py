"""Reads the change to a private message, or to a post in a team's thread."""

from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.intake import team_posts
from pbp.referee.orders import edits, standing
from pbp.referee.outgoing.receipts import VerdictKind
from pbp.referee.sources.threads import revision_of
from pbp.store.messages import Medium, Message


def read(referee: Referee, edit: Message) -> str:
    game, revision = LoadedGame.load(referee, edit.game_id), revision_of(edit)
    first = game.store.messages.with_uid(edit.uid.partition(" changed ")[0])
    if first is None or first.seat_id is None or game.over:
        return "onlooker"
    seat = game.store.seats.get(first.seat_id)
    if seat.forum_id != revision.was.author_id or game.is_anytime(seat.name, first.orders):
        return VerdictKind.TALK.value  # It has been passed on, or its writer has left the seat.
    game.store.messages.update(edit, seat_id=seat.id, sender=first.sender, text=revision.now.words.text)
    was, now = (
        team_posts.reading_of(game, seat, first, each.words)
        if first.medium is Medium.TEAM_POST
        else game.read(seat, each.words, context=standing.context_for(game, seat, first))
        for each in (revision.was, revision.now)
    )
    return edits.judge(game, seat, edit, first, was, now).value
