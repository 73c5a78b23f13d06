"""Games of every kind in one database, and their players' mail."""

from datetime import UTC, datetime, timedelta
from itertools import count, cycle
from random import Random

from parsers.orders.wording import examples
from parsers.roster import Entrant
from parsers.words import OwnWords
from pbp.catalog import find_engine, game_ids
from pbp.clock import SetClock
from pbp.mail.inbox import Arrival
from pbp.referee.game.loaded import LoadedGame
from pbp.referee.gm.new_game import Plan, create_game
from pbp.referee.gm.powers.timing import resolve_now
from pbp.referee.orders import settling
from pbp.referee.outgoing import mail_delivery
from pbp.referee.sources import inbox
from pbp.referee.tick import tick
from pbp.rehearsal.letters import write_mail
from pbp.store.inputs import Input
from pbp.store.moves import Orders
from tests.bench.games import ADDRESS, REPLIES, Order

WRAPPINGS = ("{}", "Hi,\n\n{}\n\nCheers", "{}\n\nThanks")


def open_games(config, number):
    """They began an hour ago, and their notices have gone out."""
    referee, numbers = config.open_referee(SetClock(datetime.now(UTC) - timedelta(hours=1))), count()
    referee.draws = False
    for place, kind in zip(range(number), cycle(game_ids())):
        engine = find_engine(kind)
        roster = [Entrant(name, f"{name.lower()}.{place}@players.example") for name in engine.cast.players]
        rules = {"hammer": "no"} if hasattr(engine.rules_type, "hammer") else {}
        game = create_game(referee, Plan(f"Game {place}", kind, roster, rules=rules))
        if game.signup:
            for seat in game.seats():
                for said in engine.cast.entry(game.signup.table, seat.name, Random(1)):
                    unique = f"sheet{next(numbers)}"
                    raw = write_mail(seat.address, ADDRESS, said.text, unique)
                    inbox.receive_mail(referee, [Arrival(unique, referee.clock(), raw)], "")
            tick(referee)
            resolve_now(LoadedGame.load(referee, game.id), game.phase.name, go_on=True)
    referee.clock.now += timedelta(minutes=1)
    while tick(referee) or referee.store.reviews.waiting_for_gm():
        while waiting := referee.store.reviews.waiting_for_gm():
            settling.pick(referee, waiting[0].id, 1)
    with referee.store.transaction():
        for letter in referee.store.outbox.unsent():
            referee.store.outbox.update(letter, sent_at=referee.clock())
    tick(referee)
    return referee


def write_orders(referee, number):
    """As many for each game, in any sequence. Most are replies that quote the notice."""
    chance, store = Random(1), referee.store
    writers = [writing(LoadedGame(referee, record), chance) for record in store.games.all()]
    orders = []
    for unique, (seat, text) in zip(range(number), map(next, cycle(writers)), strict=False):
        notice = store.outbox.latest_to_seat(seat.id, 1)[0]
        answering = mail_delivery.as_mail(referee, notice) if chance.random() < REPLIES else None
        text = chance.choice(WRAPPINGS).format(text)
        orders.append(Order(seat.address, write_mail(seat.address, ADDRESS, text, str(unique), answering)))
    chance.shuffle(orders)
    return orders


def writing(game, chance):
    """What the demo's players would write, or else the notice's examples. No order ends a phase."""
    assert not game.signup
    for seat in cycle(seat for seat in game.seats() if seat.name != game.phase.turn_of):
        spoken = game.engine.cast.speak(seat.name, game.view(seat.name), chance)
        offered = examples(game.grammar(seat))
        texts = [said.text for said in spoken] + chance.sample(offered, len(offered))
        if text := next((text for text in texts if counts(game, seat, text)), None):
            yield seat, text


def counts(game, seat, text):
    orders = game.read(seat, OwnWords(text)).orders
    if not orders or any(game.is_anytime(seat.name, [order]) for order in orders):
        return False
    fold = game.rulebook.fold(
        game.opening(), [Input(phase_id=0, at=game.now, move=Orders(seat.name, orders))]
    )
    return not (fold.refusals or fold.completed_at) and all(e.to == seat.name for e in fold.events[0])
