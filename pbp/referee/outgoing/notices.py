"""The report and the mails with which a phase opens."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from engines.dice import seed_hash
from engines.events import GM, PUBLIC, Audience, Event
from parsers.orders.wording import examples
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import outbox
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat


def send_notices(game: LoadedGame, events: Sequence[Event], asides: Mapping[str, Sequence[Markup]]) -> Markup:
    """`asides` are the referee's own words for single seats. Returns the public report."""
    report = _told(game, events, PUBLIC)
    # Where turns are reported in the thread, a mail to everyone for each of them would be noise.
    for_all = not (game.thread and game.phase.turn_of) or game.phase.number == 1
    if game.thread:
        outbox.post(game, Purpose.NOTICE, _notice(game, None, report, Markup()))
    for seat in game.seats():
        private = outbox.paragraphs([_told(game, events, seat.name), *asides.get(seat.name, ())])
        concerned = for_all or private or seat.name == game.phase.turn_of
        if concerned and seat.confirmed and (seat.address or private):
            words = _notice(game, seat, report, private)
            outbox.mail(game, seat, Purpose.NOTICE, words, picture=game.picture(seat.name))
    outbox.relay_answerable(game, events)
    secret = _told(game, events, GM)
    if secret or game.over:
        words = game.say("gm_news", game=game.name, words=outbox.paragraphs([report, secret]))
        outbox.mail_gm(game.referee, words, picture=game.picture(GM))
    game.store.games.update(game.record, bulletin=str(bulletin(game)), bulletin_at=None)
    return report


def bulletin(game: LoadedGame) -> Markup:
    return Markup() if game.over else game.show("bulletin", PUBLIC)


def examples_for(game: LoadedGame, seat: Seat) -> list[str]:
    return [] if game.over else examples(game.grammar(seat))


def _told(game: LoadedGame, events: Sequence[Event], audience: Audience) -> Markup:
    return outbox.paragraphs(game.tell(e.note) for e in events if e.to == audience and e.answer is None)


def _notice(game: LoadedGame, seat: Seat | None, report: Markup, private: Markup) -> Markup:
    phase, invitation = game.phase, game.rulebook.invitation(game.state, seat.name if seat else PUBLIC)
    first = phase.number == 1 and not game.over
    has_turn = seat is not None and phase.turn_of in (None, seat.name)
    return game.say(
        "notice",
        game=game.name,
        title=game.engine.title,
        phase=phase.name,
        name=seat.name if seat else None,
        your_turn=seat is not None and seat.name == phase.turn_of,
        over=game.over,
        signup=game.tell(invitation) if invitation else "",
        first=first,
        report=report,
        private=private,
        examples=examples_for(game, seat) if seat and has_turn else [],
        thread=game.thread,
        address=game.referee.settings.address,
        seed_hash=seed_hash(game.record.seed) if first else "",
        seed=game.record.seed.hex() if game.over and phase.number else "",
        deadline=outbox.deadline_line(game),
    )
