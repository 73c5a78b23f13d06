"""The bot's posts between deadlines: the vote count, and its answers to orders in the thread."""

from datetime import datetime, timedelta

from pbp.referee.game.activity import activity_in
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import notices, outbox
from pbp.store.outbox import Purpose
from pbp.store.phases import READING


def post_if_due(game: LoadedGame) -> datetime | None:
    """Only when there is news, and no more often than the GM allows. Returns when to look again."""
    record, policy = game.record, game.policy
    if game.phase.hold == READING or (game.phase.completed_at and not game.phase.hold):
        take_back_unsent(game)  # the phase is about to resolve, and its report will be the next post
        return None
    bulletin = notices.bulletin(game)
    if bulletin != record.bulletin:
        take_back_unsent(game, failed_too=False)
    changed = bool(bulletin) and bulletin != record.bulletin
    if not changed and not game.store.remarks.any_in(record.id):
        return None
    pause = (
        timedelta(minutes=policy.count_minutes)
        if record.can_post
        else timedelta(hours=policy.mailed_count_hours)
    )
    if record.bulletin_at and game.now < record.bulletin_at + pause:
        return record.bulletin_at + pause
    if pause and _last_is_unsent(game):
        return game.now + pause
    words = game.say(
        "bulletin",
        phase=game.phase.name,
        bulletin=outbox.paragraphs([bulletin, _post_counts(game)]) if changed else "",
        deadline=outbox.deadline_line(game),
    )
    outbox.tell_all(game, words, Purpose.BULLETIN)
    game.store.games.update(record, bulletin=str(bulletin), bulletin_at=game.now)
    return None


def take_back_unsent(game: LoadedGame, *, failed_too: bool = True) -> None:
    """Flood control or an outage can keep a count back until it is out of date."""
    unsent = game.store.outbox.bulletins_to_post(game.id)
    # One from a version that kept no remarks with it would lose its answers.
    if stale := [post for post in unsent if post.markup and (failed_too or not post.error)]:
        outbox.take_back(game, stale)
        game.store.games.update(game.record, bulletin="", bulletin_at=None)


def _post_counts(game: LoadedGame) -> str:
    """They ride with the vote count, and are no reason to post one."""
    players = [
        {
            "name": one.seat.name,
            "posts": one.posts,
            "last": game.when(one.last_at) if one.last_at else "",
            "link": one.last_link,
            "away": one.seat.away_until is not None and one.seat.away_until > game.now,
        }
        for one in (activity_in(game) if game.policy.post_counts else ())
    ]
    return game.say("post_counts", players=players) if players else ""


def _last_is_unsent(game: LoadedGame) -> bool:
    """A moderator may never approve one, so a held post stands in the way only for a while."""
    lately = game.now - timedelta(hours=game.policy.mailed_count_hours)
    return game.store.outbox.has_unsent_bulletin(game.id, lately)
