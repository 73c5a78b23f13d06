"""Once Upon a Kingdom, as the referee sees it."""

from collections.abc import Mapping, Sequence

from engines.contract import Engine, Phase, Step, Submission, View
from engines.dice import Dice
from engines.events import GM, PUBLIC, Audience, Event, Note, Refused
from engines.paigeturne.cast import Rulers
from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.effect_verbs import EFFECT_VERBS
from engines.paigeturne.effects import apply_ruling
from engines.paigeturne.entry import entry_of
from engines.paigeturne.facts import facts_of
from engines.paigeturne.founding import found_realm, settle_claims
from engines.paigeturne.orders.intake import are_apart, concerns, take_orders, withdraw
from engines.paigeturne.portraits import ledger_portrait, realm_portrait
from engines.paigeturne.rulebook import HouseRules
from engines.paigeturne.setup import Setup, read_atlas
from engines.paigeturne.sheet.reading import read_texts
from engines.paigeturne.state import Kingdom
from engines.paigeturne.turn.sequence import play_turn
from engines.paigeturne.verbs import ATTEMPT, VERBS
from engines.paigeturne.views import gm_view, public_view, seat_view
from engines.paigeturne.vocabulary import vocabulary_of, vocabulary_of_gm
from engines.rulings import Ruling, Rulings
from engines.table import BadSetup, Entry, Table
from parsers.orders.grammar import Grammar
from parsers.orders.order import Order, Orders


class Paigeturne(Engine[Kingdom]):
    id = "paigeturne"
    title = "Once Upon a Kingdom"
    version = 2
    state_type = Kingdom
    rules_type = HouseRules
    cast = Rulers()

    def seat_counts(self, table: Table) -> Sequence[int]:
        rules = table.read_rules(HouseRules)
        if rules.turn_hours <= 0:
            raise BadSetup("turn_hours must be more than 0")
        if rules.knight_wounds < 0:
            raise BadSetup("knight_wounds must be 0 or more")
        return range(1, len(read_atlas(table).realms) + 1)

    def read_entry(self, table: Table, texts: Sequence[str]) -> Entry:
        return entry_of(table.setup, tuple(texts))

    def start(self, table: Table, dice: Dice, rulings: Rulings) -> Step[Kingdom]:
        atlas, setup, chronicle = read_atlas(table), table.read_setup(Setup), Chronicle()
        kingdom = Kingdom(
            table.read_rules(HouseRules), atlas, setup.armaments, setup.hero_names, table.players
        )
        for seat in table.players:
            kingdom.realms[seat] = found_realm(seat, read_texts(table.entries[seat], atlas))
        settle_claims(kingdom, rulings, chronicle)
        opening = Event(PUBLIC, Note("founding", view=public_view(kingdom)))
        return Step(kingdom, [opening, *chronicle.events(), *_reports(kingdom)])

    def phase(self, state: Kingdom) -> Phase | None:
        if state.over:
            return None
        idle = [
            seat for seat, realm in state.realms.items() if not (realm.orders.plans or realm.orders.commands)
        ]
        return Phase(f"Turn {state.turn}", state.rules.turn_hours, waiting_for=idle)

    def grammar(self, state: Kingdom, seat: str) -> Grammar:
        if seat not in state.realms:
            return Grammar(verbs=(), vocabulary={})
        realm = state.realms[seat]
        return Grammar(VERBS, vocabulary_of(state, realm), me=realm.ruler.name, fallback=ATTEMPT)

    def submit(self, state: Kingdom, submission: Submission) -> Step[Kingdom]:
        if submission.seat not in state.realms:
            raise Refused("no_realm")
        return Step(state, take_orders(state, state.realms[submission.seat], submission.orders))

    def concerns(self, state: Kingdom, seat: str, orders: Orders, standing: Orders) -> list[set[str]]:
        return concerns(state.realms[seat], orders) if seat in state.realms else [set() for _ in orders]

    def stands_beside(self, earlier: Order, later: Sequence[Order]) -> bool:
        return all(are_apart(earlier, order) for order in later)

    def resolve(self, state: Kingdom, dice: Dice, rulings: Rulings) -> Step[Kingdom]:
        chronicle = Chronicle()
        play_turn(state, dice, rulings, chronicle)
        events = chronicle.events()
        for seat, realm in state.realms.items():
            events.append(Event(seat, Note("ledger", turn=state.turn, ledger=ledger_portrait(realm))))
            realm.ledger = realm.ledger.carried_forward()
        state.turn += 1
        return Step(state, [*events, *_reports(state), *_ending(state)])

    def cancel(self, state: Kingdom, seat: str) -> Step[Kingdom]:
        return Step(state, withdraw(state.realms[seat]) if seat in state.realms else ())

    def effects(self, state: Kingdom) -> Grammar:
        return Grammar(EFFECT_VERBS, vocabulary_of_gm(state))

    def decree(self, state: Kingdom, ruling: Ruling, dice: Dice) -> Step[Kingdom]:
        chronicle = Chronicle()
        apply_ruling(state, ruling, chronicle, hearers=())
        return Step(state, [*chronicle.events(), *_ending(state)])

    def remove(self, state: Kingdom, seat: str, dice: Dice) -> Step[Kingdom]:
        fallen = state.realms.pop(seat)
        for realm in state.realms.values():
            realm.orders.gifts.pop(seat, None)
            realm.orders.offers.pop(seat, None)
        state.over = not state.realms
        news = Event(PUBLIC, Note("realm_fell", realm=fallen.name, region=fallen.court))
        return Step(state, [news, *_ending(state)])

    def end(self, state: Kingdom) -> Step[Kingdom]:
        state.over = True
        return Step(state, _ending(state))

    def view(self, state: Kingdom, audience: Audience) -> View:
        if isinstance(audience, str):
            return seat_view(state, audience)
        return gm_view(state) if audience is GM else public_view(state)

    def picture(self, view: View) -> bytes | None:
        from engines.paigeturne.picture import draw

        return draw(view)

    def facts(self, state: Kingdom) -> Mapping[str, str]:
        return facts_of(state)


def _reports(kingdom: Kingdom) -> list[Event]:
    return [
        Event(PUBLIC, Note("kingdom_map", view=public_view(kingdom))),
        *(
            Event(seat, Note("holdings", realm=realm_portrait(kingdom, realm)))
            for seat, realm in kingdom.realms.items()
        ),
    ]


def _ending(kingdom: Kingdom) -> list[Event]:
    if not kingdom.over:
        return []
    realms = [realm_portrait(kingdom, realm) for realm in kingdom.realms.values()]
    return [Event(PUBLIC, Note("ending", winners=kingdom.winners, turns=kingdom.turn - 1, realms=realms))]
