"""The bot's posts between deadlines: the vote count, and its answers to orders in the thread."""

from datetime import datetime, timedelta

from pbp.referee import holds, notices, outbox
from pbp.referee.play import Play
from pbp.store.records import Medium, Purpose


def post_if_due(play: Play) -> datetime | None:
    """Only when there is news, and no more often than the GM allows. Returns when to look again."""
    game, policy = play.game, play.policy
    if play.phase.hold == holds.READING or (play.phase.completed_at and not play.phase.hold):
        return None  # the phase is about to resolve, and its report will be the next post
    bulletin = notices.bulletin(play)
    changed = bool(bulletin) and bulletin != game.bulletin
    if not changed and not play.store.remarks.count("game_id = ?", game.id):
        return None
    pause = (
        timedelta(minutes=policy.count_minutes)
        if game.can_post
        else timedelta(hours=policy.mailed_count_hours)
    )
    if game.bulletin_at and play.now < game.bulletin_at + pause:
        return game.bulletin_at + pause
    if pause and _last_is_unsent(play):
        return play.now + pause
    words = play.say(
        "bulletin",
        phase=play.phase.name,
        bulletin=bulletin if changed else "",
        deadline=outbox.deadline_line(play),
    )
    outbox.tell_all(play, words, Purpose.BULLETIN)
    play.store.games.update(game, bulletin=str(bulletin), bulletin_at=play.now)
    return None


def _last_is_unsent(play: Play) -> bool:
    """A moderator may never approve one, so a held post stands in the way only for a while."""
    unsent = "sent_at IS NULL AND medium = ? AND game_id = ? AND purpose = ? AND (NOT held OR created_at > ?)"
    lately = play.now - timedelta(hours=play.policy.mailed_count_hours)
    return bool(play.store.outbox.count(unsent, Medium.POST, play.game.id, Purpose.BULLETIN, lately))
