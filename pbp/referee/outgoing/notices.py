"""The report and the private messages with which a phase opens."""

from collections.abc import Collection, Mapping, Sequence, Set
from functools import cache, partial

from markupsafe import Markup

from engines.dice import seed_hash
from engines.events import GM, PUBLIC, Audience, Event
from parsers.orders.wording import examples
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.outgoing import outbox
from pbp.store.moves import Orders
from pbp.store.outbox import Purpose
from pbp.store.seats import Seat
from pbp.texts.plain import without_boards


def send_notices(
    game: LoadedGame,
    events: Sequence[Event],
    asides: Mapping[str, Sequence[Markup]],
    movers: Set[str] = frozenset(),
) -> Markup:
    """`asides` are the referee's own words for single seats. Returns the public report."""
    report = _told(game, events, PUBLIC)
    if game.thread:
        outbox.post(game, Purpose.NOTICE, _notice(game, None, report, Markup()))
    told = {event.to for event in events if not event.answer} | set(asides) | movers
    missed_since = cache(partial(_missed_news, game, report))
    for seat in readers(game, game.phase.number, game.phase.turn_of, told):
        private = outbox.paragraphs([_told(game, events, seat.name), *asides.get(seat.name, ())])
        words = _notice(game, seat, outbox.paragraphs([missed_since(seat.last_notice), report]), private)
        files = outbox.attached_for(events, seat.name, PUBLIC)
        outbox.write_to(game, seat, Purpose.NOTICE, words, picture=game.picture(seat.name), attachments=files)
        game.store.seats.update(seat, last_notice=game.phase.number)
    game.store.phases.update(game.phase, told_deadline=game.phase.deadline)
    outbox.relay_answerable(game, events)
    secret = _told(game, events, GM)
    if secret or game.over:
        words = game.say("gm_news", game=game.name, words=outbox.paragraphs([report, secret]))
        outbox.write_to_gm(
            game.referee, words, picture=game.picture(GM), attachments=outbox.attached_for(events, GM)
        )
    game.store.games.update(game.record, bulletin=str(bulletin(game)), bulletin_at=None)
    return report


def readers(game: LoadedGame, number: int, turn_of: str | None, told: Collection[object]) -> list[Seat]:
    """Who is sent a phase's opening. `told` are those with private news."""
    # Where turns are reported in the thread, a mail to everyone for each of them would be noise.
    for_all = not (game.thread and turn_of) or number == 1
    return [
        seat
        for seat in game.seats()
        if seat.confirmed
        and (seat.name in told or (game.can_reach(seat) and (for_all or seat.name == turn_of)))
    ]


def movers(game: LoadedGame) -> set[str]:
    """Whoever's turn is ending is sent its result, unless they played it in the thread."""
    turn_of = game.phase.turn_of
    moves = [entry.move for entry in game.inputs()] if turn_of else []
    posted = any(isinstance(move, Orders) and move.seat == turn_of and move.link for move in moves)
    return {turn_of} if turn_of and not posted and game.can_reach(game.seat(turn_of)) else set()


def bulletin(game: LoadedGame) -> Markup:
    return Markup() if game.over else game.show("bulletin", PUBLIC)


def examples_for(game: LoadedGame, seat: Seat) -> list[str]:
    return [] if game.over or game.is_out(seat) else examples(game.grammar(seat))


def _told(game: LoadedGame, events: Sequence[Event], audience: Audience) -> Markup:
    return outbox.paragraphs(game.tell(e.note) for e in events if e.to == audience and e.answer is None)


def _missed_news(game: LoadedGame, report: str, last_notice: int) -> Markup:
    """In a game of turns, all that the thread was told since a seat's last notice, less what is retold."""
    if not (game.thread and last_notice and (game.phase.turn_of or game.over)):
        return Markup()
    phases = [
        one for one in game.store.phases.past_from(game.id, last_notice) if one.turn_of or not game.over
    ]
    missed = [without_boards(words) for phase in phases for words in (phase.news, phase.report)]
    return outbox.paragraphs(
        Markup(words)
        for place, words in enumerate(missed, 1)
        if not any(words in later and words != later for later in [*missed[place:], without_boards(report)])
    )


def _notice(game: LoadedGame, seat: Seat | None, report: Markup, private: Markup) -> Markup:
    phase, audience = game.phase, seat.name if seat else PUBLIC
    invitation = None if game.over else game.rulebook.invitation(game.state, audience)
    first = phase.number == 1 and not game.over
    has_turn = seat is not None and phase.turn_of in (None, seat.name)
    if (present := game.present) and present.resumes:
        words = outbox.paragraphs([private, report])
        return game.say("goes_on", phase=phase.name, words=words, deadline=outbox.deadline_line(game))
    if seat is None and (first or invitation):
        ways = game.say("ways_to_write", address=game.referee.settings.address, by_pm=bool(game.record.board))
        report = outbox.paragraphs([report, ways])
    examples = examples_for(game, seat) if seat and has_turn else []
    if seat and not (examples or invitation or game.over or game.is_out(seat)):
        private = outbox.paragraphs([private, _nothing_to_do(game, seat, private)])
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
        examples=examples,
        thread=game.thread,
        address=game.referee.settings.address,
        seed_hash=seed_hash(game.record.seed) if first else "",
        seed=game.record.seed.hex() if game.over and phase.number else "",
        deadline=outbox.deadline_line(game),
    )


def _nothing_to_do(game: LoadedGame, seat: Seat, private: Markup) -> Markup:
    if turn_of := game.phase.turn_of:
        is_news = game.phase.number == 1 and turn_of != seat.name
        return game.say("not_your_turn", turn_of=turn_of) if is_news else Markup()
    return Markup() if private else game.show("standing", seat.name)
