"""What the rules leave to the GM: the price of monsters, orders with no rule, and a round of passes."""

from engines.effects import NOBODY_WINS
from engines.events import Event, Note, Refused
from engines.rulings import Question, Ruling, Rulings
from engines.underdark.effects import apply_ruling
from engines.underdark.marches import own_area
from engines.underdark.state import War
from engines.underdark.troops import MONSTERS
from parsers.orders.order import Order

_ACT_AGAIN = Ruling(effects=(Order("again"),))


def asks_for_monsters(war: War, order: Order) -> bool:
    if order.text("creature"):
        return True
    kinds = order.amounts("troops")
    return (
        bool(kinds)
        and not order.text("owner")
        and all(kind in (MONSTERS, *war.setup.monsters) for kind in kinds)
    )


def hire_monsters(war: War, name: str, order: Order, rulings: Rulings) -> list[Event]:
    area = own_area(war, name, order.text("area")).name
    amounts = order.amounts("troops") or {_creature(order): order.number("count", 1)}
    wanted = {kind: count for kind, count in amounts.items() if isinstance(count, int) and count > 0}
    if wanted != amounts:
        raise Refused("give_numbers")
    price = sum(
        count * war.setup.monsters.get(kind, war.setup.prices.monster) for kind, count in wanted.items()
    )
    treasury = war.players[name].treasury
    note = Note("price_monsters", player=name, wanted=wanted, area=area, price=price, treasury=treasury)

    if price > treasury:
        question = Question(f"monsters {name}", note, _ACT_AGAIN, Note("monsters_too_dear", price=price))
    else:
        payment = Order("lose", {"who": name, "gold": price})
        arrival = Order("create", {"troops": {MONSTERS: sum(wanted.values())}, "area": area})
        question = Question(
            f"monsters {name}", note, Ruling(effects=(payment, arrival)), Note("monsters_come")
        )
    asked = war.record("sought_monsters", player=name, wanted=wanted)
    return [asked, *_outcome(war, rulings.ask(question))]


def _outcome(war: War, ruling: Ruling) -> list[Event]:
    return apply_ruling(war, ruling) or [war.record("nothing_comes_of_it")]


def _creature(order: Order) -> str:
    return order.text("creature").removeprefix("a ").removeprefix("an ")


def rule_on_attempts(war: War, name: str, rulings: Rulings) -> list[Event]:
    attempts, war.players[name].attempts = war.players[name].attempts, []
    events = []
    for deed in attempts:
        note = Note("rule_on_attempt", player=name, deed=deed)
        ruling = rulings.ask(
            Question(f"attempt {name} {deed}", note, _ACT_AGAIN, Note("nothing_comes_of_it"))
        )
        events.append(war.record("attempted", player=name, deed=deed))
        events += _outcome(war, ruling)
    return events


def ask_whether_to_end(war: War, rulings: Rulings) -> list[Event]:
    question = Question("all passed", Note("all_passed", round=war.round), NOBODY_WINS, Note("peace_falls"))
    return apply_ruling(war, rulings.ask(question))
