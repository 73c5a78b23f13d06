"""The report and the mails with which a phase opens."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from engines.dice import seed_hash
from engines.events import GM, PUBLIC, Audience, Event
from parsers.orders.wording import examples
from pbp.referee import outbox
from pbp.referee.play import Play
from pbp.store.records import Purpose, Seat


def send_notices(play: Play, events: Sequence[Event], asides: Mapping[str, Sequence[Markup]]) -> Markup:
    """`asides` are the referee's own words for single seats. Returns the public report."""
    report = _told(play, events, PUBLIC)
    # Where turns are reported in the thread, a mail to everyone for each of them would be noise.
    for_all = not (play.game.thread and play.phase.turn_of) or play.phase.number == 1
    if play.game.thread:
        outbox.post(play, Purpose.NOTICE, _notice(play, None, report, Markup()))
    for seat in play.seats():
        private = outbox.paragraphs([_told(play, events, seat.name), *asides.get(seat.name, ())])
        concerned = for_all or private or seat.name == play.phase.turn_of
        if concerned and seat.confirmed and (seat.address or private):
            words = _notice(play, seat, report, private)
            outbox.mail(play, seat, Purpose.NOTICE, words, picture=play.picture(seat.name))
    outbox.relay_answerable(play, events)
    secret = _told(play, events, GM)
    if secret or play.game.over:
        words = play.say("gm_news", game=play.game.name, words=outbox.paragraphs([report, secret]))
        outbox.mail_gm(play.referee, words, picture=play.picture(GM))
    play.store.games.update(play.game, bulletin=str(bulletin(play)), bulletin_at=None)
    return report


def bulletin(play: Play) -> Markup:
    return Markup() if play.game.over else play.show("bulletin", PUBLIC)


def examples_for(play: Play, seat: Seat) -> list[str]:
    return [] if play.game.over or play.in_signup else examples(play.grammar(seat))


def _told(play: Play, events: Sequence[Event], audience: Audience) -> Markup:
    return outbox.paragraphs(play.tell(e.note) for e in events if e.to == audience and e.answer is None)


def _notice(play: Play, seat: Seat | None, report: Markup, private: Markup) -> Markup:
    game, phase = play.game, play.phase
    first = phase.number == 1 and not game.over
    has_turn = seat is not None and phase.turn_of in (None, seat.name)
    return play.say(
        "notice",
        game=game.name,
        title=play.engine.title,
        phase=phase.name,
        name=seat.name if seat else None,
        your_turn=seat is not None and seat.name == phase.turn_of,
        over=game.over,
        signup=play.show("standing" if seat else "call", seat.name if seat else PUBLIC)
        if play.in_signup
        else "",
        first=first,
        report=report,
        private=private,
        examples=examples_for(play, seat) if seat and has_turn else [],
        thread=game.thread,
        address=play.referee.office.address,
        seed_hash=seed_hash(game.seed) if first else "",
        seed=game.seed.hex() if game.over and phase.number else "",
        deadline=outbox.deadline_line(play),
    )
