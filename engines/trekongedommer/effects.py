"""What the GM can do by a ruling, and the one question that the game asks."""

from dataclasses import replace
from functools import partial

from engines.effects import NOBODY_WINS, apply_effects, end_for_one
from engines.events import PUBLIC, Event, Note, Refused
from engines.rulings import Question, Ruling, Rulings
from engines.trekongedommer.ending import finish
from engines.trekongedommer.keys import hand_over
from engines.trekongedommer.roles import DRAGON, KINGDOMS
from engines.trekongedommer.state import Contest
from parsers.names import Name
from parsers.orders.grammar import PLAYERS, Grammar, Slot, Takes, Verb
from parsers.orders.order import Order

_WHO = Slot("who")
_STONES = Slot("stones", Takes.NUMBER)

EFFECTS = (
    Verb("kill", ("kill",), (_WHO,), examples=("kill {player}",)),
    Verb("revive", ("revive", "resurrect"), (_WHO,), examples=("revive {player}",)),
    Verb("gain", ("gain", "give"), (_WHO, _STONES), examples=("gain {player} 1 stone",)),
    Verb("lose", ("lose",), (_WHO, _STONES), examples=("lose {player} 1 stone",)),
    Verb(
        "transfer",
        ("transfer", "attune"),
        (Slot("kingdom", among="kingdom"), Slot("who", after=("to",))),
        examples=("transfer {kingdom} to {player}",),
    ),
    Verb("reveal", ("reveal",), (_WHO,), examples=("reveal {player}",)),
    replace(end_for_one("winner", among="side"), words=("end the game", "draw")),
)


def effects_grammar(contest: Contest) -> Grammar:
    kingdoms = [Name(kingdom) for kingdom in KINGDOMS]
    players = [Name(name) for name in contest.contestants]
    return Grammar(EFFECTS, {PLAYERS: players, "kingdom": kingdoms, "side": [*kingdoms, Name(DRAGON)]})


def ask_about_stalemate(contest: Contest, rulings: Rulings) -> list[Event]:
    days = contest.rules.stalemate_days
    if contest.quiet_phases < 2 * days:
        return []
    contest.quiet_phases = 0
    question = Question("stalemate", Note("stalemate", days=days), NOBODY_WINS, Note("stalemate_narration"))
    return apply_ruling(contest, rulings.ask(question))


def apply_ruling(contest: Contest, ruling: Ruling) -> list[Event]:
    events = [Event(PUBLIC, Note("proclaimed", words=ruling.narration))] if ruling.narration else []
    return events + apply_effects(
        ruling, partial(_apply, contest), end=lambda sides: finish(contest, sides[0] if sides else None)
    )


def strike_orders(contest: Contest, name: str) -> None:
    contest.ballot.votes.pop(name, None)
    if contest.tonight:
        contest.tonight.drop_requests(name)
        if name == contest.dod:
            contest.tonight.own_kill = None


def strike_down(contest: Contest, name: str) -> None:
    """A death in mid-phase, which takes the player's orders and the votes for them with it."""
    contest.contestants[name].alive = False
    contest.quiet_phases = 0
    strike_orders(contest, name)
    for voter in contest.ballot.wagons().get(name, []):
        del contest.ballot.votes[voter]


def _apply(contest: Contest, effect: Order) -> list[Event]:
    name = effect.text("who")
    match effect.verb:
        case "kill" | "revive":
            return _set_alive(contest, name, alive=effect.verb == "revive")
        case "gain":
            return _change_stones(contest, name, effect.number("stones"))
        case "lose":
            return _change_stones(contest, name, -effect.number("stones"))
        case "transfer" if name == contest.dod:
            raise Refused("no_keys_for_dod", name=name)
        case "transfer":
            return hand_over(contest, {name: [effect.text("kingdom")]})
        case _:
            return [Event(PUBLIC, Note("revealed", name=name, title=contest.contestants[name].title))]


def _set_alive(contest: Contest, name: str, *, alive: bool) -> list[Event]:
    contestant = contest.contestants[name]
    if contestant.alive == alive:
        raise Refused("already_so", name=name, alive=alive)
    if not alive:
        strike_down(contest, name)
        return [
            Event(PUBLIC, Note("struck_down", name=name, rank=contestant.rank_in_death)),
            Event(name, Note("you_died", how="ruling")),
        ]
    if contestant.removed:
        raise Refused("beyond_resurrection", target=name)
    contestant.alive = True
    return [
        Event(PUBLIC, Note("revived", name=name)),
        Event(name, Note("you_live_again", died_tonight=False)),
    ]


def _change_stones(contest: Contest, name: str, change: int) -> list[Event]:
    contestant, night = contest.contestants[name], contest.tonight
    if contestant.stones + change < 0:
        raise Refused("too_few_stones", name=name, stones=contestant.stones)
    contestant.stones += change
    events = [Event(name, Note("stones_changed", stones=contestant.stones))]
    if night and len(night.requests_by(name)) > contestant.stones:
        night.drop_requests(name)
        events.append(Event(name, Note("requests_dropped")))
    return events
