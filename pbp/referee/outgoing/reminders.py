"""Tells a player that they still owe an order."""

from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import notices, outbox
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat


def remind(game: LoadedGame, seat: Seat, reason: str = "") -> None:
    words = game.say(
        "reminder",
        phase=game.phase.name,
        standing=game.show("standing", seat.name),
        examples=notices.examples_for(game, seat),
        deadline=outbox.with_reason(game, reason),
    )
    if game.can_reach(seat):
        outbox.write_to(game, seat, Purpose.NEWS, words)
    elif (present := game.present) and present.thread_orders:
        quoted = game.say("gm_writes", text=reason.strip()) if reason.strip() else ""
        outbox.remark(
            game, seat.name, outbox.paragraphs([game.say("reminder_in_thread", name=seat.name), quoted])
        )
