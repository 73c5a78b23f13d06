"""What else would follow from a power, so that the GM knows before agreeing to it."""

from collections.abc import Callable

from engines.events import Refused
from pbp.referee import Referee
from pbp.referee.game.loaded import LoadedGame, locked_game
from pbp.store.moves import Answer, Cancel, Orders
from pbp.texts.plain import plain


def foresee(referee: Referee, name: str, act: Callable[[LoadedGame], object]) -> list[str]:
    """Tries the act on the named game, and undoes it. Raises `Problem` if it would fail."""
    with referee.store.trial(), locked_game(referee, name) as game:
        before, seats, reviews = LoadedGame.load(referee, game.id), game.seats(), game.open_reviews()
        unsent = {letter.id for letter in game.store.outbox.unsent()}
        orders = before.inputs()
        act(game)
        same_phase = game.phase.id == before.phase.id
        closes = same_phase and game.phase.completed_at is not None and not before.phase.completed_at
        kept = [(entry.at, entry.move) for entry in game.inputs()]
        rolled_back = game.phase.number < before.phase.number
        earlier = (
            game.store.inputs.of_phase(before.store.phases.resolved(game.id)[-1].id) if rolled_back else []
        )
        words = game.say(
            "consequences",
            phase=before.phase.name,
            closes=closes,
            reopens=same_phase and before.phase.completed_at is not None and not game.phase.completed_at,
            ends=closes and _ends_the_game(game),
            back=[seat.name for seat in game.seats() if seat.id not in {one.id for one in seats}],
            unreachable=[seat.name for seat in game.unreached() if not seat.forum_account],
            undone=sorted(
                {e.move.seat for e in game.inputs() if e.refused and isinstance(e.move, Orders)}
                - {e.move.seat for e in orders if e.refused and isinstance(e.move, Orders)}
            ),
            struck=any((e.at, e.move) not in kept for e in earlier if not isinstance(e.move, Answer)),
            reviews=sum(game.store.reviews.get(review.id).closed_at is not None for review in reviews),
            withdrawn=len(unsent - {letter.id for letter in game.store.outbox.unsent()}),
        )
        again = _owe_again(before, game) if same_phase else []
        return [*plain(words).splitlines(), *plain(game.say("must_order_again", names=again)).splitlines()]


def _owe_again(before: LoadedGame, game: LoadedGame) -> list[str]:
    """Others than the one whose orders are cancelled, and only where it is no secret who owes one."""
    was, now = before.present, game.present
    if was is None or now is None or was.complete or (game.engine.hidden_roles and not now.owed_openly):
        return []
    cancelled = {entry.move.seat for entry in game.inputs()[-1:] if isinstance(entry.move, Cancel)}
    return sorted({*now.waiting_for} - {*was.waiting_for} - cancelled, key=str.casefold)


def _ends_the_game(game: LoadedGame) -> bool:
    try:
        return game.phase_after(game.outcome().state) is None
    except Refused:
        return False
