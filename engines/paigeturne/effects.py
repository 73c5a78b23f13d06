"""Applies the GM's rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from engines.effects import apply_effects
from engines.events import GM, PUBLIC, Audience, Note, Refused
from engines.paigeturne.chronicle import Chronicle
from engines.paigeturne.muster import muster, perish
from engines.paigeturne.portraits import realm_portrait
from engines.paigeturne.rulebook import MAGICIAN, PRODUCE, SPECIALIZATIONS, Goods
from engines.paigeturne.state import Kingdom, Modifier, Realm, Unit
from engines.paigeturne.vocabulary import full_title
from engines.rulings import Ruling
from parsers.orders.order import ALL, HALF, Order

ABOUT_NARRATION = ("tell", "announce")


def apply_ruling(
    kingdom: Kingdom,
    ruling: Ruling,
    chronicle: Chronicle,
    hearers: Sequence[Audience],
    venture: Note | None = None,
) -> None:
    """The narration goes to `hearers` and to any whom the effects add.

    A decree has none of its own. It goes to the seats that its effects touch, or else to the thread.
    With no narration, the hearers are still told how their `venture` came out.
    """
    outcome = Chronicle()
    added = [effect.text("seat") or PUBLIC for effect in ruling.effects if effect.verb in ABOUT_NARRATION]
    apply_effects(
        ruling, lambda effect: _Effect(kingdom, effect, outcome).apply(), end=partial(_end, kingdom)
    )
    touched = [audience for audience in outcome.news if isinstance(audience, str)]
    if ruling.narration:
        for audience in dict.fromkeys([*(hearers or touched), *added] or [PUBLIC]):
            chronicle.tell(audience, "narration", text=ruling.narration)
    elif venture:
        for audience in hearers:
            chronicle.tell(audience, "came_out", venture=venture, to_something=audience in outcome.news)
    for audience, notes in outcome.news.items():
        chronicle.news[audience] += notes


def _end(kingdom: Kingdom, winners: list[str]) -> None:
    kingdom.over, kingdom.winners = True, winners


@dataclass
class _Effect:
    kingdom: Kingdom
    order: Order
    chronicle: Chronicle

    def apply(self) -> None:
        on_units = {"wound": self.wound, "heal": self.heal, "kill": self.kill, "move": self.move}
        on_units |= {"grant": self.grant, "modify": self.modify}
        on_realms = {"gain": self.gain, "lose": self.lose, "transfer": self.transfer, "create": self.create}
        on_realms |= {"reveal": self.reveal, "court": self.court}
        verb = self.order.verb
        if verb in on_realms:
            on_realms[verb](self.kingdom.realms[self.order.text("seat")])
        elif verb == "capital":
            self.kingdom.capital = self.order.text("region")
            self.chronicle.announce("capital_placed", region=self.kingdom.capital)
        elif verb in ABOUT_NARRATION:
            return
        elif found := self._unit():
            on_units[verb](*found)
        else:
            # An earlier step of this same turn took the unit away, which the GM could not know.
            self.chronicle.tell(GM, "unit_gone", name=self.order.text("who"), effect=verb)

    def wound(self, realm: Realm, unit: Unit) -> None:
        unit.wounds += self._positive("wounds")
        survives = realm.wounds_survived(unit, self.kingdom.rules)
        if unit.wounds > survives:
            self.kill(realm, unit)
        else:
            self.chronicle.tell(realm.seat, "wounded", name=unit.name, wounds=unit.wounds, survives=survives)

    def heal(self, realm: Realm, unit: Unit) -> None:
        unit.wounds = max(0, unit.wounds - self._positive("wounds"))
        self.chronicle.tell(realm.seat, "healed", name=unit.name, wounds=unit.wounds)

    def kill(self, realm: Realm, unit: Unit) -> None:
        if unit is realm.ruler:
            raise Refused("ruler_cannot_die", name=unit.name, seat=realm.seat)
        perish(realm, unit, self.chronicle)

    def move(self, realm: Realm, unit: Unit) -> None:
        if unit is realm.ruler:
            raise Refused("ruler_stays", name=unit.name, seat=realm.seat)
        unit.region = self.order.text("region")
        realm.orders.plans.pop(unit.name, None)
        self.chronicle.tell(realm.seat, "moved", name=unit.name, region=unit.region)

    def grant(self, realm: Realm, unit: Unit) -> None:
        unit.relics.append(self.order.text("relic"))
        self.chronicle.tell(realm.seat, "equipped", name=unit.name, item=unit.relics[-1])

    def modify(self, realm: Realm, unit: Unit) -> None:
        attribute = self.order.text("attribute")
        of_realm = attribute in PRODUCE and unit is realm.ruler
        if not of_realm and attribute not in unit.attributes:
            raise Refused("no_such_attribute", name=unit.name, attribute=attribute)
        who = "" if of_realm else unit.name
        realm.modifiers.append(Modifier(who, attribute, self.order.number("amount"), self._positive("turns")))
        self.chronicle.tell(realm.seat, "modified", modifier=replace(realm.modifiers[-1]))

    def gain(self, realm: Realm) -> None:
        self._receive(realm, self._goods(realm))

    def lose(self, realm: Realm) -> None:
        self._take(realm, self._goods(realm))

    def transfer(self, realm: Realm) -> None:
        goods = self._goods(realm)
        self._take(realm, goods)
        self._receive(self.kingdom.realms[self.order.text("to")], goods)

    def create(self, realm: Realm) -> None:
        kind, name, art = (self.order.text(slot) for slot in ("kind", "name", "specialization"))
        if kind == MAGICIAN and not art:
            raise Refused("which_specialization", name=name, specializations=SPECIALIZATIONS)
        muster(self.kingdom, realm, self.chronicle, kind, name, art if kind == MAGICIAN else "")

    def reveal(self, realm: Realm) -> None:
        self.chronicle.tell(self.order.text("to"), "revealed", realm=realm_portrait(self.kingdom, realm))

    def court(self, realm: Realm) -> None:
        region = self.order.text("region")
        holders = [other.seat for other in self.kingdom.realms.values() if other.court == region]
        if region not in self.kingdom.atlas.realms:
            raise Refused("court_in_wilderness", region=region)
        # Until the capital is placed, claims are still being shuffled.
        if self.kingdom.capital and holders not in ([], [realm.seat]):
            raise Refused("still_contested", region=region, seats=[*holders, realm.seat])
        for unit in [unit for unit in realm.everyone if unit.region == realm.court]:
            unit.region = region
            realm.orders.plans.pop(unit.name, None)
        self.chronicle.tell(realm.seat, "court_moved", region=region)

    def _unit(self) -> tuple[Realm, Unit] | None:
        """A seat's name stands for its Ruler."""
        who = self.order.text("who")
        for realm in self.kingdom.realms.values():
            for unit in realm.everyone:
                if who in (realm.seat, full_title(realm, unit)):
                    return realm, unit
        return None

    def _positive(self, slot: str) -> int:
        if (number := self.order.number(slot, 1)) < 1:
            raise Refused("say_how_many")
        return number

    def _goods(self, realm: Realm) -> Goods:
        goods = {}
        for good, amount in self.order.amounts("goods").items():
            held = realm.ledger.stores.get(good, 0)
            goods[good] = {ALL: held, HALF: held // 2}[amount] if isinstance(amount, str) else amount
        if min(goods.values()) < 0:
            raise Refused("say_how_many")
        return goods

    def _receive(self, realm: Realm, goods: Goods) -> None:
        realm.ledger.gain(goods, "ruling")
        self.chronicle.tell(realm.seat, "gained", goods=goods)

    def _take(self, realm: Realm, goods: Goods) -> None:
        if not realm.ledger.pay(goods, "ruling"):
            raise Refused("holds_too_little", seat=realm.seat, held=realm.ledger.held(goods))
        self.chronicle.tell(realm.seat, "lost", goods=goods)
